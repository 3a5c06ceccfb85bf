//! The events that abilities trigger on.

pub mod event;
mod happening;
pub mod indirect;
pub mod keyword_action;
pub mod object_event;
pub mod variant;
