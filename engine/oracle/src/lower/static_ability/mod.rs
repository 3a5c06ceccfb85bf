//! Continuous effects, whether a static ability states them or a resolution makes them.

pub mod activation;
pub mod base_size;
pub mod casting_terms;
pub mod change;
pub mod combat;
pub mod cost_change;
pub mod declaration;
pub mod exemption;
pub mod game_rule;
pub mod modification;
pub mod permission;
pub mod predicate;
pub mod prohibition;
pub mod restriction;
pub mod rule;
pub mod statics;
