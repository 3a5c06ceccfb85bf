//! What every other part of the window is drawn with. It knows no screen, no stored file and no game in progress.

pub mod card;
mod failure;
pub(crate) mod full_screen;
pub(crate) mod keys;
pub(crate) mod local_time;
pub(crate) mod look_up;
pub mod options;
pub(crate) mod task;
pub mod theme;
pub mod widgets;
pub(crate) mod words;

pub use failure::{Failure, failure};
