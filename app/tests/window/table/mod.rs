//! The table, first with made-up snapshots and then in whole games.

mod boards;
mod combat;
pub mod games;
mod hands_on;
mod held;
mod kept;
mod prompts;
mod sample;
pub mod seat;
