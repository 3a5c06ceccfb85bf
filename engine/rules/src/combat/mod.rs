//! Combat (CR 506-511).

mod attack;
mod bands;
mod block;
mod changed_blocks;
mod costs;
mod damage;
mod defending_player;
mod limits;
mod other_costs;
mod requirements;
mod teams;
mod why_not;
