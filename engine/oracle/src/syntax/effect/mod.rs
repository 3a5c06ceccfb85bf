//! One-shot effects, from whole sentences down to single verbs.

pub mod action;
pub mod attraction;
pub mod bidding;
pub mod chance;
pub mod choosing;
pub mod clause;
pub mod counter_verb;
pub mod counters;
pub mod damage;
pub mod delayed;
pub mod destination;
pub mod instruction;
pub mod modal;
pub mod movable;
pub mod movement;
pub mod object_action;
pub mod object_clause;
pub mod player_clause;
pub mod search;
pub mod sentence;
pub mod shaping;
pub mod stack_verb;
pub mod sticker;
pub mod text_change;
pub mod token;
pub mod verb;
