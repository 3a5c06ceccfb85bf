//! The network code, against servers on loopback.

mod processes;
mod scryfall;
mod server;
