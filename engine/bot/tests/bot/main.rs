//! Small positions with one plainly right play.

mod bounds;
mod combat;
mod levels;
mod payment;
mod position;
mod spells;
