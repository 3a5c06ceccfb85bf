//! Small positions with one plainly right play.

mod bounds;
mod combat;
mod levels;
mod position;
mod spells;
