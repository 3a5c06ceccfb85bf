//! The log. It lives outside the game: the rules word it only if the host keeps one.

mod about;
mod events;
mod line;
mod reasons;
mod second_person;
mod sentence;

pub use self::about::{About, Happening};
pub use self::line::*;
pub(crate) use self::sentence::Sentence;
