//! Computer players.
//!
//! Internal to Rummage: nothing here is a stable interface.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    #[default]
    Normal,
}
