//! Noun phrases: what instructions act on, and what conditions and events are about.

pub mod coordination;
pub mod filter;
pub mod having;
pub mod noun;
pub mod phrase;
pub mod pool;
pub mod reference;
pub mod target;
pub mod term;
