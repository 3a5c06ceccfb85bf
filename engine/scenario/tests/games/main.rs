//! Tests that play cards. `docs/scenarios.md` says how one is written.

#[macro_use]
mod harness;

mod card_hashes;
mod every_card;
mod hard_cards;
mod limits;
mod mechanics;
mod rules;
mod runner;
mod scenarios;
mod shared;
mod staples;
mod text_changes;
mod variants;
