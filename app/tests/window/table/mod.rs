//! The table, first with made-up snapshots and then in whole games.

mod boards;
mod combat;
mod games;
mod prompts;
mod sample;
mod seat;
