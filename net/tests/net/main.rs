//! The network code, against servers on loopback.

mod scryfall;
mod server;
