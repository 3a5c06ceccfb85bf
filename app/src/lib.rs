//! The Rummage window, in layers that point one way: `ui` ← `store`, `media` ← `table` ← `screens` ← `app`.
//!
//! Internal to Rummage: this is a library only so that tests can drive it. Nothing here is a stable interface.

mod app;
pub mod media;
mod screens;
pub mod store;
pub mod table;
pub mod ui;

pub use app::{App, Launch};
pub use store::files::{FilePicker, FilePlacer};
