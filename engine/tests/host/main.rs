//! The table, and the thread that runs one.

mod control;
mod files;
mod loops;
mod pod;
mod politics;
mod quorum;
mod support;
mod tools;
mod undo;
mod warnings;
mod worker;
