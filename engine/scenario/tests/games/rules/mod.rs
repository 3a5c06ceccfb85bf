//! The core rules, and each part of the model, with made-up cards.

mod combat;
mod constructions;
mod corner_cases;
mod fine_points;
mod illegal_combat;
mod illegal_plays;
mod order;
mod priority;
mod prompts;
mod replaced_actions;
mod the_past;
mod together;
mod why_not;
mod wordings;
