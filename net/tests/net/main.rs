//! The network code, against servers on loopback.

mod loopback;
mod pictures;
mod precons;
mod processes;
mod rules;
mod scryfall;
mod server;
