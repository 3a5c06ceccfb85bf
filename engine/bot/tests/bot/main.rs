//! Small positions with one plainly right play.

mod bounds;
mod combat;
mod position;
mod spells;
