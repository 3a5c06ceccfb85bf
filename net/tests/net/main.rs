//! The network code, against servers on loopback.

mod pictures;
mod precons;
mod processes;
mod scryfall;
mod server;
