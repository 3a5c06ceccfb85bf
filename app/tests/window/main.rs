//! Drives the window as a player does, finding controls by their accessible names.

mod builder;
mod card_data;
mod cards;
mod command_line;
mod decor;
mod import;
mod layers;
mod library;
mod menu;
mod own_decks;
mod pods;
mod replays;
mod rules;
mod server;
mod setup;
mod sounds;
mod table;
mod voice;
mod window;
