//! Costs and mana.

pub mod casting;
pub mod mana;
pub mod payment;
