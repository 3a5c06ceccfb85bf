//! Combat (CR 506-511).

mod attack;
mod block;
mod costs;
mod damage;
mod limits;
mod requirements;
mod teams;
