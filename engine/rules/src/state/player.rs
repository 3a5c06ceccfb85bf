//! Players (CR 102).

use std::sync::Arc;

use rummage_model::{Dungeon, ManaTerms, ManaType, Step, Word};
use serde::{Deserialize, Serialize};

use super::{Counters, Tallies};
use crate::{CommanderId, Loss, ObjectId, PlayerSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    /// How many cards their starting deck had.
    #[serde(default)]
    pub starting_deck: u32,
    pub name: Word,
    /// Where a team shares its life or its poison counters, each member holds all of it (CR 810.9a, 810.10a).
    pub life: i32,
    /// CR 801.2
    pub out_of_range: PlayerSet,
    pub lands_played: i32,
    /// How many cards they brought.
    pub cards: usize,
    /// The top is last.
    pub library: Vec<ObjectId>,
    pub hand: Vec<ObjectId>,
    pub graveyard: Vec<ObjectId>,
    /// Their cards outside the game (CR 400.11a).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sideboard: Vec<ObjectId>,
    pub pool: Vec<Mana>,
    pub counters: Counters,
    pub designations: Vec<Word>,
    pub commander_damage: Vec<(CommanderId, i32)>,
    pub tallies: Tallies,
    /// The turns that they have begun.
    pub turns: u32,
    pub spells_last_turn: u32,
    /// The timestamps of their last upkeep but one, and of their last.
    pub upkeeps: [u32; 2],
    /// Each creature that attacked a player in their last combat but one, and in their latest, with that player.
    #[serde(default)]
    pub attacks: [Vec<(ObjectId, crate::PlayerId)>; 2],
    /// The next turns and steps to skip (CR 614.10).
    pub skipped_turns: u32,
    pub skipped_steps: Vec<Step>,
    /// The extra turns that follow their next turn.
    #[serde(default)]
    pub turns_after_next: u32,
    pub venture: Option<Venture>,
    pub drew_from_empty_library: bool,
    /// Is asked nothing more, and leaves before the next priority.
    pub conceded: bool,
    pub lost: Option<Loss>,
}

/// Where a player's venture marker is (CR 309.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Venture {
    /// What stands for the dungeon in the command zone.
    pub object: ObjectId,
    pub dungeon: Arc<Dungeon>,
    pub room: usize,
}

impl Player {
    pub fn add_commander_damage(&mut self, from: CommanderId, change: i32) {
        match self.commander_damage.iter_mut().find(|(commander, _)| *commander == from) {
            Some((_, total)) => *total = total.saturating_add(change),
            None => self.commander_damage.push((from, change)),
        }
        self.commander_damage.retain(|(_, total)| *total > 0);
    }
}

/// One mana in a pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mana {
    pub kind: ManaType,
    pub source: ObjectId,
    pub snow: bool,
    pub terms: Arc<ManaTerms>,
}

impl Venture {
    /// The places of the rooms that its room leads to.
    pub fn options_on(&self) -> &[u8] {
        self.dungeon.rooms.get(self.room).map_or(&[], |room| &room.next)
    }
}
