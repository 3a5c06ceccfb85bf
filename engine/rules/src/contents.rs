//! What a game holds, in a few numbers, to tell of a save without playing it.

use rummage_model::Word;
use serde::Serialize;

use crate::{Game, PlayerId};

/// The lists are by seat. `rummage save show` prints these fields, and outside programs rely on their names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contents {
    pub turn: u32,
    pub life: Vec<i32>,
    pub hand: Vec<usize>,
    pub battlefield: usize,
    pub stack: usize,
    pub monarch: Option<PlayerId>,
    pub initiative: Option<PlayerId>,
    pub dungeons: Vec<Option<Word>>,
    /// The continuous effects that resolved spells and abilities left (CR 611.2).
    pub effects: usize,
    /// Delayed triggered abilities (CR 603.7).
    pub delayed: usize,
}

impl Game {
    pub fn contents(&self) -> Contents {
        let view = self.seen_by(None, None).view();
        Contents {
            turn: view.turn,
            life: view.players.iter().map(|player| player.life).collect(),
            hand: view.players.iter().map(|player| player.hand_size).collect(),
            battlefield: view.battlefield.len(),
            stack: view.stack.len(),
            monarch: view.monarch,
            initiative: view.initiative,
            dungeons: self.players.iter().map(|player| player.venture.as_ref().map(|it| it.dungeon.name)).collect(),
            effects: self.continuous_effects.len(),
            delayed: self.delayed.len(),
        }
    }
}
