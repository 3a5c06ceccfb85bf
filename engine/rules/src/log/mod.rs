//! The log. It lives outside the game: the rules word it only if the host keeps one.

mod events;
mod line;
mod sentence;

pub use self::line::*;
pub(crate) use self::sentence::Sentence;
