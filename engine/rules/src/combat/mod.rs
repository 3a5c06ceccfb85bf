//! Combat (CR 506-511).

mod attack;
mod block;
mod damage;

/// How often a player may give up paying for a declaration and make one as dear. Without a limit it might never end.
const TRIES: usize = 5;
