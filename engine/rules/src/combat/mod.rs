//! Combat (CR 506-511).

mod attack;
mod block;
mod costs;
mod damage;
mod defending_player;
mod limits;
mod requirements;
mod teams;
