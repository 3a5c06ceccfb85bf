//! Drives the window as a player does, finding controls by their accessible names.

mod builder;
mod card_data;
mod cards;
mod command_line;
mod import;
mod library;
mod menu;
mod pods;
mod setup;
mod table;
mod window;
