//! The deck builder's work apart from its screen: searching the cards, judging a deck, and writing it out.

pub mod analysis;
pub mod export;
pub mod index;
mod query;
