//! Everything that touches the network.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod fetch;
mod scryfall;

pub use scryfall::{DownloadError, Scryfall};
