//! Abilities (CR 113).

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ability {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {}
