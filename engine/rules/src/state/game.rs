//! A whole game.

use std::sync::{Arc, LazyLock};

use rummage_model::{Card, Zone};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::{ContinuousEffect, DelayedTrigger, Object, PendingTrigger, Player, Randomness, Stage, Turn};
use crate::layers::Index;
use crate::{Entity, ObjectId, Outcome, PlayerId, Settings};

/// Everything about a game, secrets included. Seats get a [`crate::Seen`], never this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    pub(crate) settings: Settings,
    pub(crate) players: Vec<Player>,

    pub(crate) commanders: Vec<Commander>,
    pub(crate) objects: super::Records,
    pub(crate) battlefield: Vec<ObjectId>,
    /// Permanents that are treated as though they did not exist (CR 702.26b).
    pub(crate) phased_out: Vec<ObjectId>,
    /// The top is last.
    pub(crate) stack: Vec<ObjectId>,
    pub(crate) exile: Vec<ObjectId>,
    pub(crate) command: Vec<ObjectId>,
    /// Objects outside the battlefield with a static or triggered ability that works where they are.
    pub(crate) working_elsewhere: Vec<ObjectId>,
    /// Objects outside the battlefield that the layers last changed.
    pub(crate) modified_elsewhere: Vec<ObjectId>,
    /// Tokens, copies and commanders in a zone that state-based actions may take them from.
    pub(crate) in_other_zones_to_check: Vec<ObjectId>,
    /// Records that have left their zone, to forget once nothing refers to them.
    pub(crate) departed: Vec<ObjectId>,

    pub(crate) turn: Turn,
    pub(crate) stage: Stage,
    /// The next one last.
    pub(crate) extra_turns: Vec<PlayerId>,
    /// Whether the starting player draws in the first turn (CR 103.8).
    pub(crate) first_draw: bool,
    pub(crate) continuous_effects: Vec<Arc<ContinuousEffect>>,
    pub(crate) delayed: Vec<DelayedTrigger>,
    pub(crate) pending: Vec<PendingTrigger>,
    /// A permanent, and a card that is exiled until it leaves (CR 610.3).
    pub(crate) exiled_until_leaves: Vec<(ObjectId, ObjectId)>,
    /// A permanent, one that is phased out until it leaves, and whether that is tapped as it phases in (CR 610.4).
    #[serde(default)]
    pub(crate) phased_out_until_leaves: Vec<(ObjectId, ObjectId, bool)>,
    #[serde(default)]
    pub(crate) exiled_until_event: Vec<super::ExiledUntil>,
    /// Likewise, permanents that are phased out (CR 610.4).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) phased_out_until_event: Vec<super::ExiledUntil>,
    /// The monarch, and the object that stands for the monarch's two abilities.
    pub(crate) monarch: Option<(PlayerId, ObjectId)>,
    /// Likewise (CR 726).
    pub(crate) initiative: Option<(PlayerId, ObjectId)>,
    #[serde(default)]
    pub(crate) supplements: super::Supplements,
    /// Day, night or neither (CR 731).
    pub(crate) day: Option<bool>,
    /// Turns go the other way round.
    pub(crate) reversed: bool,
    /// How many games this is a subgame of (CR 729).
    pub(crate) subgame: u32,
    /// The number of the first turn, which is not 1 after a restart (CR 727).
    pub(crate) first_turn: u32,
    /// Cards left out of a restart, to enter under the starting player's control.
    pub(crate) exempt: Vec<ObjectId>,
    pub(crate) resolving: Option<ObjectId>,
    /// Something has happened since state-based actions were last checked.
    pub(crate) needs_state_based_check: bool,
    #[serde(default)]
    pub(crate) chain: crate::turn::Chain,
    pub(crate) last_timestamp: u32,
    pub(crate) chance: Randomness,
    pub(crate) spells_cast: u64,
    pub(crate) outcome: Option<Outcome>,
    /// Derived by the layers. `None` when it must be derived again.
    #[serde(skip)]
    pub(crate) index: Option<Arc<Index>>,
    /// The permanents that have changed since state-based actions were last checked, or that may yet need one.
    #[serde(skip)]
    pub(crate) touched: Vec<ObjectId>,
    /// The cards that are entering, while an effect on how they do is applied (CR 614.13).
    #[serde(skip)]
    pub(crate) about_to_enter: Vec<ObjectId>,
    #[serde(skip)]
    pub(crate) asked: super::Asked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Commander {
    pub owner: PlayerId,
    pub card: Arc<Card>,
    /// From the command zone (CR 903.8).
    pub times_cast: u32,
    /// The color that was chosen for it before the game (CR 903.4b).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<rummage_model::Color>,
}

impl Commander {
    pub fn identity(&self) -> rummage_model::Colors {
        self.card.identity.union(self.color.into_iter().collect())
    }

    pub fn tax(&self) -> u32 {
        self.times_cast.saturating_mul(2)
    }
}

/// Stands for an id that names nothing.
static NOTHING: LazyLock<Object> = LazyLock::new(Object::default);

impl Game {
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Player turns so far.
    pub fn turns(&self) -> u32 {
        self.turn.number
    }

    pub fn spells_cast(&self) -> u64 {
        self.spells_cast
    }

    pub(crate) fn object(&self, id: ObjectId) -> &Object {
        self.objects.get(id).unwrap_or_else(|| &NOTHING)
    }

    /// Changes a record, if there is one. The layers are not told.
    pub(crate) fn edit(&mut self, id: ObjectId, change: impl FnOnce(&mut Object)) {
        if let Some(object) = self.objects.get_mut(id) {
            object.is_reset = false;
            change(object);
            if object.zone == Zone::Battlefield && self.touched.last() != Some(&id) {
                self.touched.push(id);
            }
        }
    }

    /// Gives an object its id. It is in no zone until it is placed.
    pub(crate) fn register(&mut self, mut object: Object) -> ObjectId {
        let id = ObjectId(self.objects.len() as u32);
        object.id = id;
        self.objects.push(Some(Arc::new(object)));
        id
    }

    pub(crate) fn permanents(&self) -> impl Iterator<Item = &Object> + Clone {
        self.battlefield.iter().map(|id| self.object(*id))
    }

    pub(crate) fn permanents_of(&self, player: PlayerId) -> impl Iterator<Item = &Object> + Clone {
        self.permanents().filter(move |permanent| permanent.controller() == player)
    }

    pub(crate) fn player(&self, player: PlayerId) -> &Player {
        &self.players[player.index()]
    }

    pub(crate) fn player_mut(&mut self, player: PlayerId) -> &mut Player {
        &mut self.players[player.index()]
    }

    pub(crate) fn life(&self, player: PlayerId) -> i32 {
        self.player(player).life
    }

    pub(crate) fn is_playing(&self, player: PlayerId) -> bool {
        self.players.get(player.index()).is_some_and(|player| player.lost.is_none())
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.players.len() as u8).map(PlayerId)
    }

    /// Every seat in turn order, starting with this one.
    pub(crate) fn seats_from(&self, first: PlayerId) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        let seats = self.players.len() as u8;
        let stride = if self.reversed { seats - 1 } else { 1 };
        (0..seats).map(move |offset| PlayerId((first.0 + offset * stride) % seats))
    }

    /// Those still in the game, the active player first (CR 101.4).
    pub(crate) fn turn_order(&self) -> impl Iterator<Item = PlayerId> + Clone {
        self.seats_from(self.turn.active).filter(|player| self.is_playing(*player))
    }

    pub(crate) fn player_after(&self, player: PlayerId) -> PlayerId {
        self.seats_from(player).skip(1).find(|next| self.is_playing(*next)).unwrap_or(player)
    }

    /// Those still in the game in turn order, "starting with" this one.
    pub(crate) fn players_from(&self, first: PlayerId) -> Vec<PlayerId> {
        self.seats_from(first).filter(|player| self.is_playing(*player)).collect()
    }

    /// A player stands for themself.
    pub(crate) fn controller_of(&self, entity: Entity) -> PlayerId {
        match entity {
            Entity::Player(player) => player,
            Entity::Object(id) => self.object(id).controller(),
        }
    }

    pub(crate) fn is_present(&self, entity: Entity) -> bool {
        match entity {
            Entity::Player(player) => self.is_playing(player),
            Entity::Object(id) => self.object(id).present,
        }
    }

    /// From this length of the turn's history on.
    pub(crate) fn events_since(&self, start: usize) -> &[Event] {
        self.turn.history.get(start..).unwrap_or_default()
    }

    /// CR 613.7
    pub(crate) fn next_timestamp(&mut self) -> u32 {
        self.last_timestamp = self.last_timestamp.saturating_add(1);
        self.last_timestamp
    }
}
