//! The table, and the thread that runs one.

mod control;
mod files;
mod loops;
mod pod;
mod politics;
mod quorum;
mod repeats;
mod replays;
mod support;
mod tools;
mod undo;
mod warnings;
mod what_happened;
mod wide_boards;
mod worker;
