//! What one seat sees of a game. Built by allow-list: nothing is here unless that seat may know it.

mod alike;
mod attacks;
mod build;
mod cautions;
mod choices;
mod effects;
mod mana;
mod references;
mod sample;
mod seen;
mod why_not;
mod wording;

use std::sync::Arc;

use rummage_model::{Colors, CounterKind, Face, Keywords, ManaType, Step, TypeLine};
use serde::{Deserialize, Serialize};

pub(crate) use self::attacks::Hit;
pub use self::attacks::{AttackTotal, CombatView, Lethal};
pub use self::effects::EffectView;
pub use self::seen::{Seen, SeenObject};
pub(crate) use self::why_not::Reasons;
pub use self::why_not::{Reason, WhyNot};
pub(crate) use self::wording::capitalized;
use crate::{Action, CommanderId, Entity, Loss, ObjectId, Outcome, PlayerId, PlayerSet, Sides};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// `None` is a spectator.
    pub seat: Option<PlayerId>,
    /// Player turns so far; 0 during the mulligans.
    pub turn: u32,
    /// Of a team that shares its turn, the first. See [`View::is_active`].
    pub active: PlayerId,
    pub sides: Sides,
    pub step: Step,
    pub priority: Option<PlayerId>,
    /// The next one first.
    pub extra_turns: Vec<PlayerId>,
    pub monarch: Option<PlayerId>,
    pub initiative: Option<PlayerId>,
    /// Day, night or neither (CR 731).
    pub day: Option<bool>,
    /// How many games this is a subgame of (CR 729).
    pub subgame: u32,
    /// Turns go against the order of `players`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reversed: bool,
    /// The combat damage from one commander that loses the game.
    pub lethal_commander_damage: Option<i32>,
    /// In turn order.
    pub players: Vec<PlayerView>,
    pub commanders: Vec<CommanderView>,
    /// Oldest first, then those that are phased out.
    pub battlefield: Vec<ObjectView>,
    /// The top is last.
    pub stack: Vec<StackView>,
    /// Cards that only the prompt shows: a library being searched, a source that has gone.
    pub shown: Vec<ObjectView>,
    pub effects: Vec<EffectView>,
    /// See [`View::attack_totals`].
    pub combat: CombatView,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerView {
    pub id: PlayerId,
    pub name: String,
    /// The name of their deck, in a game against bots.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub deck: String,
    pub life: i32,
    pub lost: Option<Loss>,
    /// The players whom the format lets them attack.
    pub may_attack: PlayerSet,
    /// CR 801.2
    pub out_of_range: PlayerSet,
    pub counters: Vec<(CounterKind, u32)>,
    pub mana: Vec<(ManaType, u32)>,
    /// Combat damage taken from each commander that has dealt any.
    pub commander_damage: Vec<(CommanderId, i32)>,
    /// Anything else worth knowing, in English: "City's blessing".
    pub notes: Vec<String>,
    pub hand_size: usize,
    /// The cards of the hand that this seat knows.
    pub hand: Vec<ObjectView>,
    pub library_size: usize,
    /// The cards of the library that this seat knows, with their distance from the top.
    pub library: Vec<(usize, ObjectView)>,
    /// Oldest first.
    pub graveyard: Vec<ObjectView>,
    /// The cards outside the game that this seat knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sideboard: Vec<ObjectView>,
    pub exile: Vec<ObjectView>,
    /// Commanders, emblems and face-up schemes; for the planar controller, the plane too.
    pub command: Vec<ObjectView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommanderView {
    pub id: CommanderId,
    pub owner: PlayerId,
    pub face: Arc<Face>,
    /// The mana that it now costs more from the command zone (CR 903.8).
    pub tax: u32,
}

/// An object with its characteristics as they are now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ObjectView {
    pub id: ObjectId,
    pub owner: PlayerId,
    pub controller: PlayerId,
    /// The face that is up, or that it copies: name, cost, text and printed numbers.
    pub face: Arc<Face>,
    /// Its other face, or the right half of a whole split card; or what it is underneath, if it is face down and this seat may look.
    pub other_face: Option<Arc<Face>>,
    pub face_down: bool,
    pub phased_out: bool,
    /// Whether `face` is the card's second face.
    pub back_up: bool,
    pub types: TypeLine,
    pub colors: Colors,
    /// Power and toughness.
    pub size: Option<(i32, i32)>,
    pub keywords: Keywords,
    /// Abilities that it has gained, in English.
    pub granted: Vec<String>,
    /// It has lost its printed abilities.
    pub lost_all_abilities: bool,
    pub counters: Vec<(CounterKind, u32)>,
    pub damage: i32,
    pub tapped: bool,
    /// A creature that can't yet attack or {T} (CR 302.6).
    pub summoning_sick: bool,
    pub token: bool,
    pub emblem: bool,
    pub commander: Option<CommanderId>,
    pub assisted: bool,
    pub attached_to: Option<Entity>,
    pub attacking: Option<Entity>,
    pub blocking: Vec<ObjectId>,
    /// The permanent that exiled it.
    pub exiled_by: Option<ObjectId>,
    /// Those of the [`View::effects`] that apply to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// Of a card in this seat's hand: the opponents who know it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known_to: Vec<PlayerId>,
    /// Anything else worth knowing, in English: "Chosen: Dragon", "Monstrous".
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StackView {
    /// The spell; or the ability, with its own id and controller and its source's face.
    pub object: ObjectView,
    /// For an ability, the object that it came from.
    pub source: Option<ObjectId>,
    /// What it will do, in English.
    pub text: String,
    pub targets: Vec<Entity>,
    pub x: Option<i32>,
}

impl View {
    pub fn are_teammates(&self, a: PlayerId, b: PlayerId) -> bool {
        self.sides.are_teammates(a, b, self.players.len())
    }

    /// Whether they have one turn, one life total and one defence.
    pub fn act_as_one(&self, a: PlayerId, b: PlayerId) -> bool {
        a == b || (self.sides.act_as_one() && self.are_teammates(a, b))
    }

    pub fn is_active(&self, player: PlayerId) -> bool {
        self.act_as_one(player, self.active)
    }

    /// Whether the turn is this seat's, or its team's.
    pub fn is_my_turn(&self) -> bool {
        self.seat.is_some_and(|seat| self.is_active(seat))
    }

    /// Every object in view.
    pub fn objects(&self) -> impl Iterator<Item = &ObjectView> {
        let owned = self.players.iter().flat_map(|player| {
            let library = player.library.iter().map(|(_, card)| card).chain(&player.sideboard);
            player.hand.iter().chain(&player.graveyard).chain(&player.exile).chain(&player.command).chain(library)
        });
        self.battlefield.iter().chain(self.stack.iter().map(|entry| &entry.object)).chain(owned).chain(&self.shown)
    }

    pub fn object(&self, id: ObjectId) -> Option<&ObjectView> {
        self.objects().find(|object| object.id == id)
    }
}

/// A prompt in English. Any of it may hold symbols in braces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wording {
    pub question: String,
    /// What to call the answers of a yes-or-no prompt.
    pub yes: String,
    pub no: String,
    /// One for each candidate, item or share.
    pub items: Vec<String>,
    /// One for each offer: "Cast Fire", "{T}: Add {G}."
    pub offers: Vec<(Action, String)>,
    /// What an answer would bring with it: "A mulligan is free.", "This uses up Treasure."
    pub note: String,
    /// At priority: the mana that the player loses if the step ends.
    pub unspent_mana: String,
    /// See [`Seen::alike_to_come`].
    pub alike_to_come: usize,
    pub why_not: WhyNot,
}
