//! Combat (CR 506-511).

mod attack;
mod block;
mod damage;
