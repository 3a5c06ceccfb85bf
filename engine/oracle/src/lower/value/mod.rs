//! Amounts, conditions and times.

pub mod amount;
pub mod circumstance;
pub mod condition;
pub mod counting;
pub mod history;
pub mod object_condition;
pub mod player_condition;
pub mod result;
pub mod span;
pub mod time;
