//! Noun phrases: what instructions act on, and what conditions and events are about.

pub mod coordination;
pub mod filter;
pub mod having;
pub mod noun;
pub mod phrase;
mod player_filter;
pub mod pool;
mod portion;
pub mod reference;
mod relative;
mod sort;
pub mod target;
pub mod term;
