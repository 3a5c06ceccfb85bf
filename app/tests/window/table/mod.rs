//! The table, first with made-up snapshots and then in whole games.

mod boards;
mod combat;
mod comforts;
pub mod games;
mod hands_on;
mod held;
mod kept;
mod keys_alone;
mod looks;
mod politics;
mod prompts;
mod sample;
pub mod seat;
mod slips;
#[cfg(feature = "snapshots")]
mod snapshots;
mod what_happened;
