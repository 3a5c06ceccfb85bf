//! Reading the model against a game: who is in a group, how much an amount is, which rules are in force.
//! Nothing here changes anything or asks anyone.

mod amounts;
mod filters;
mod goaded;
mod groups;
mod history;
mod patterns;
mod range;
mod rulebook;
mod sources;
mod spans;

pub(crate) use self::groups::ObjectOrPlayer;
pub(crate) use self::patterns::{families, is_about_itself, looks_back};
pub(crate) use self::rulebook::{InForce, concerns_only_itself, subject, works_here};

mod forbidden;
