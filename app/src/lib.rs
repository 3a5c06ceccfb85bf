//! The Rummage window.
//!
//! Internal to Rummage: this is a library only so that tests can drive it. Nothing here is a stable interface.

mod analysis;
mod app;
pub mod audio;
mod avatar;

pub mod card;
mod card_data;
mod decks;
mod games;
mod history;
mod image_file;
mod keys;
pub mod links;
mod local_time;
mod options;
mod pictures;
mod playmat;
mod screens;
mod settings;
pub mod table;
mod task;
pub mod theme;
pub mod voice;
pub mod widgets;

pub use app::{App, FilePicker, FilePlacer, Launch};
