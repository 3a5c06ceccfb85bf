//! The Rummage window.
//!
//! Internal to Rummage: this is a library only so that tests can drive it. Nothing here is a stable interface.

pub mod card;
pub mod theme;
pub mod widgets;
