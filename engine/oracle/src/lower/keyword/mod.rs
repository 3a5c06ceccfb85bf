//! Keyword abilities.

pub mod keyword_built;
pub mod keyword_casting;
pub mod keyword_cost;
pub mod keyword_zone;
pub mod keywords;
pub mod new_words;
pub mod protection;
