//! The table, and the thread that runs one.

mod control;
mod files;
mod loops;
mod pod;
mod politics;
mod support;
mod undo;
mod warnings;
mod worker;
