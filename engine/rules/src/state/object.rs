//! Objects (CR 109): cards, tokens, spells, emblems and abilities on the stack.

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Card, CardType, Casting, Clause, Color, CounterKind, FACE_DOWN, Face, Form, Keyword, Layout,
    PREPARED, Subtype, Triggered, Word, Zone,
};
use serde::{Deserialize, Serialize};

use super::{Characteristics, Component, Context, Entities, halves};
use crate::{CommanderId, Entity, ObjectId, PlayerId, PlayerSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    Card,
    Token,
    /// Of a spell or of a card.
    Copy,
    Emblem,
    #[default]
    Ability,
}

/// When an object changes zones its record stays whole, as last known information (CR 608.2h).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Object {
    pub id: ObjectId,
    pub kind: Kind,
    pub owner: PlayerId,
    pub zone: Zone,
    /// False once it has left its zone, and while it is about to enter.
    pub present: bool,
    pub became: Option<ObjectId>,
    pub card: Option<Arc<Card>>,
    /// Its own copiable values, before any effect.
    pub face: Arc<Face>,
    pub back_up: bool,
    /// CR 708, 406.3
    pub face_down: bool,
    /// The face that a face-down spell or permanent hides.
    pub under: Option<Arc<Face>>,
    pub manifested: bool,
    pub bestowed: bool,
    /// A Room's left and right doors.
    pub unlocked: [bool; 2],
    /// The Room that it entered as a copy of, with both halves (CR 709.5b).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copied_room: Option<Arc<Card>>,
    /// Empty unless it is merged or melded.
    pub merged: Vec<Component>,
    /// What the rest of the merged permanent that it was part of became (CR 730.3c).
    pub other_components: Vec<ObjectId>,
    pub phased_out: bool,
    /// In whose untap step it phases in; with none, along with what it is attached to (CR 702.26g).
    pub phases_in_for: Option<PlayerId>,
    pub came_from: Option<Zone>,
    /// The turn in which it came to its zone.
    pub arrived: u32,
    /// A timestamp.
    pub controlled_since: u32,
    /// It doesn't untap in this player's next untap step (CR 701.43a).
    pub exerted_by: Option<PlayerId>,
    /// It returns to its owner's hand in this player's next untap step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub returns_as_untaps: Option<PlayerId>,
    /// What it was exiled with, if it came straight from exile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was_exiled_with: Option<ObjectId>,
    /// Of a permanent that has left: whether no creature of its controller's had greater power.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_strongest: bool,
    /// CR 702.95
    pub paired: Option<ObjectId>,
    pub tallies: Tallies,
    /// The players whom it keeps for its linked abilities, each under a word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub noted_players: Vec<(Word, PlayerId)>,
    /// Those of "choose one that hasn't been chosen".
    pub spent_modes: Vec<Arc<Clause>>,
    /// By [`rummage_model::NamedChoice::Another`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub all_chosen: Vec<Chosen>,
    pub base_controller: PlayerId,
    pub now: Characteristics,
    pub commander: Option<CommanderId>,
    pub timestamp: u32,
    /// In a hidden zone, who knows it.
    pub known_to: PlayerSet,

    pub tapped: bool,
    pub damage: i32,
    pub deathtouched: bool,
    pub counters: Counters,
    pub attached_to: Option<Entity>,
    /// Once it has left the battlefield, what was attached to it then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_attachments: Vec<ObjectId>,
    /// What each of those was like then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachment_snapshots: Vec<super::Snapshot>,
    /// CR 302.6
    pub newly_controlled: bool,
    pub skips_untap: bool,
    pub regeneration_shields: u32,
    /// Who put it onto the battlefield, if it entered under another player's control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub putter: Option<PlayerId>,
    pub combat: CombatRole,
    pub chosen: Chosen,
    /// The objects and players that were chosen for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept_choice: Vec<crate::Entity>,
    /// The copiable values of the first of those, as it was chosen (CR 707.2c).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept_face: Option<Arc<Face>>,
    pub designations: Vec<Word>,
    /// The abilities that can be activated only once, and have been.
    pub spent_abilities: Vec<u16>,

    /// How it, or the spell that it was, was cast.
    pub cast: Option<Arc<CastRecord>>,
    /// On the stack, but not yet paid for (CR 601.2).
    pub being_played: bool,
    pub stacked: Option<Arc<StackContents>>,
    /// What put it into exile or onto the battlefield (CR 607.2).
    pub put_by: Option<ObjectId>,
    /// Who controlled the spell or ability that exiled it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exiler: Option<PlayerId>,
    /// The timestamp of when it last attacked or blocked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fought_at: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_dealt_damage: bool,
    /// Who may cast it from exile (CR 715.3d).
    pub on_adventure: Option<PlayerId>,
    /// The oldest first (CR 123).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stickers: Vec<super::PlacedSticker>,
    /// The layers have reset it, and nothing has changed it since.
    #[serde(skip)]
    pub is_reset: bool,
}

impl Object {
    pub fn new(kind: Kind, face: Arc<Face>, owner: PlayerId, zone: Zone) -> Object {
        Object {
            id: ObjectId(0),
            kind,
            owner,
            zone,
            present: false,
            became: None,
            card: None,
            now: Characteristics::of(face.clone(), owner),
            face,
            back_up: false,
            face_down: false,
            phased_out: false,
            under: None,
            manifested: false,
            bestowed: false,
            unlocked: [false; 2],
            copied_room: None,
            merged: Vec::new(),
            other_components: Vec::new(),
            phases_in_for: None,
            came_from: None,
            arrived: 0,
            controlled_since: 0,
            exerted_by: None,
            returns_as_untaps: None,
            was_exiled_with: None,
            was_strongest: false,
            paired: None,
            tallies: Tallies::default(),
            noted_players: Vec::new(),
            spent_modes: Vec::new(),
            all_chosen: Vec::new(),
            base_controller: owner,
            commander: None,
            timestamp: 0,
            known_to: PlayerSet::NONE,
            tapped: false,
            damage: 0,
            deathtouched: false,
            counters: Counters::default(),
            attached_to: None,
            last_attachments: Vec::new(),
            attachment_snapshots: Vec::new(),
            newly_controlled: true,
            skips_untap: false,
            regeneration_shields: 0,
            putter: None,
            combat: CombatRole::default(),
            chosen: Chosen::default(),
            kept_choice: Vec::new(),
            kept_face: None,
            designations: Vec::new(),
            spent_abilities: Vec::new(),
            cast: None,
            being_played: false,
            stacked: None,
            put_by: None,
            exiler: None,
            fought_at: None,
            has_dealt_damage: false,
            on_adventure: None,
            stickers: Vec::new(),
            is_reset: false,
        }
    }

    pub fn of_card(card: Arc<Card>, owner: PlayerId, zone: Zone) -> Object {
        Object { card: Some(card.clone()), ..Object::new(Kind::Card, resting_face(&card), owner, zone) }
    }

    /// The object that this becomes in another zone, with no memory of it (CR 400.7) but its stickers (CR 123.5).
    pub fn successor(&self, zone: Zone) -> Object {
        let mut new = match self.merged.first() {
            Some(top) => self.successor_of(top, zone),
            None => {
                let face = self.under.as_ref().unwrap_or(&self.face).clone();
                self.successor_of(
                    &Component { kind: self.kind, card: self.card.clone(), face, commander: self.commander },
                    zone,
                )
            }
        };
        if !zone.is_hidden() {
            new.stickers.clone_from(&self.stickers);
        }
        new
    }

    pub fn successor_of(&self, part: &Component, zone: Zone) -> Object {
        let face = part.card.as_deref().map_or_else(|| part.face.clone(), resting_face);
        let was_exiled_with = self.put_by.filter(|_| self.zone == Zone::Exile);
        let new = Object { was_exiled_with, ..Object::new(part.kind, face, self.owner, zone) };
        Object { card: part.card.clone(), commander: part.commander, came_from: Some(self.zone), ..new }
    }

    /// Turns one face of its card up. Does nothing if there is no such face.
    pub fn show_face(&mut self, back: bool) {
        let face = self.card.as_ref().and_then(|card| if back { card.back.clone() } else { Some(card.front.clone()) });
        if let Some(face) = face {
            self.back_up = back;
            self.set_face(face);
        }
    }

    /// CR 710.1c. Nothing changes unless it is a flip card that is not yet flipped.
    pub fn flip(&mut self) {
        if self.layout() == Layout::Flip && !self.back_up {
            let (cost, colors) = (self.face.cost.clone(), self.face.colors);
            self.show_face(true);
            self.set_face(Arc::new(Face { cost, colors, ..Face::clone(&self.face) }));
        }
    }
    pub fn set_face(&mut self, face: Arc<Face>) {
        let controller = self.controller();
        self.face = face;
        self.reset();
        self.now.controller = controller;
    }

    pub fn set_controller(&mut self, player: PlayerId) {
        self.base_controller = player;
        self.now.controller = player;
    }

    pub fn controller(&self) -> PlayerId {
        self.now.controller
    }

    pub fn name(&self) -> Word {
        self.now.face.name
    }

    /// None, one, or both of a split card's (CR 201.2, 709.4a).
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.name().as_str().split(" // ").filter(|name| ![FACE_DOWN, super::LOCKED_ROOM].contains(name))
    }

    /// Whether it is still in its zone, phased out or not.
    pub fn exists(&self) -> bool {
        self.present || self.phased_out
    }

    pub fn is_in_combat(&self) -> bool {
        self.combat.attacking.is_some() || !self.combat.blocking.is_empty()
    }

    pub fn layout(&self) -> Layout {
        self.card.as_ref().map_or(Layout::Normal, |card| card.layout)
    }

    /// CR 712.1
    pub fn is_double_faced(&self) -> bool {
        matches!(self.layout(), Layout::Transform | Layout::ModalDoubleFaced | Layout::Meld)
    }

    /// The spell as it would be with this optional cost paid.
    pub fn with_paid(&self, name: Word) -> Object {
        let mut cast = self.cast.as_deref().cloned().unwrap_or_default();
        cast.paid.push(name);
        Object { cast: Some(Arc::new(cast)), ..self.clone() }
    }

    /// A cost goes by its own name, and by that of the keyword that it is part of: each of two kickers is a kicker
    /// (CR 702.33b).
    pub fn times_paid(&self, name: Word) -> usize {
        let is_part_of_keyword = |paid: Word| {
            self.face.abilities.iter().filter(|it| it.keyword == Some(name)).any(|it| match &it.kind {
                AbilityKind::Casting(casting) => matches!(**casting, Casting::Optional { name, .. } if name == paid),
                _ => false,
            })
        };
        self.cast.iter().flat_map(|cast| &cast.paid).filter(|paid| **paid == name || is_part_of_keyword(**paid)).count()
    }

    pub fn is_prepared(&self) -> bool {
        self.designations.iter().any(|name| *name == PREPARED)
    }

    pub fn is_permanent(&self) -> bool {
        self.present && self.zone == Zone::Battlefield
    }

    pub fn is_creature(&self) -> bool {
        self.now.is(CardType::Creature)
    }

    pub fn is_spell(&self) -> bool {
        self.zone == Zone::Stack && self.kind != Kind::Ability
    }

    pub fn is_summoning_sick(&self) -> bool {
        self.newly_controlled && self.is_creature() && !self.now.has(Keyword::Haste)
    }

    /// The types of which it can certainly be tapped for one mana now, unless an effect forbids that. There may be more.
    pub fn ready_mana(&self) -> rummage_model::ManaTypes {
        let now = &self.now;
        match self.tapped || self.is_summoning_sick() {
            true => rummage_model::ManaTypes::NONE,
            false if now.lost_all_abilities || now.lost != 0 => now.land_colors.into(),
            false => now.ability_summary.plain_mana.union(now.land_colors.into()),
        }
    }

    pub fn is_assisted(&self) -> bool {
        !self.now.face.unread.is_empty()
            || self.card.as_ref().is_some_and(|card| !self.face_down && !card.is_automatic())
    }

    /// CR 202.3
    pub fn mana_value(&self) -> i32 {
        let is_itself = || self.now.copiable().name == self.face.name;
        // CR 712.8g
        if self.layout() == Layout::Meld && is_itself() && self.face.cost.is_none() {
            let fronts = self.merged.iter().filter_map(|part| part.card.as_ref()?.front.cost.as_ref());
            return fronts.map(|cost| cost.mana_value() as i32).sum();
        }
        // CR 712.8e: a transformed permanent has its front face's mana value.
        let transformed = self.back_up && self.layout() == Layout::Transform && is_itself();
        let face = self.card.as_ref().filter(|_| transformed).map_or(&self.now.face, |card| &card.front);
        let x = self.cast.as_ref().filter(|_| self.zone == Zone::Stack).map_or(0, |cast| cast.x);
        let value = face.cost.as_ref().map_or(0, |cost| cost.mana_value().saturating_add(cost.x_count() * x));
        i32::try_from(value).unwrap_or(i32::MAX)
    }
}

/// What a card is outside the stack and the battlefield: its front, or both halves of a split card (CR 709.4).
fn resting_face(card: &Card) -> Arc<Face> {
    if card.layout == Layout::Split { halves(card, [true, true]) } else { card.front.clone() }
}

/// Each kind with its number, and the timestamp of the latest (CR 613.7c).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters(Vec<(CounterKind, u32, u32)>);

impl Counters {
    pub fn count(&self, kind: CounterKind) -> u32 {
        self.iter().find(|(held, _)| *held == kind).map_or(0, |(_, count)| count)
    }

    pub fn iter(&self) -> impl Iterator<Item = (CounterKind, u32)> {
        self.0.iter().map(|(kind, count, _)| (*kind, *count))
    }

    pub fn timestamps(&self) -> impl Iterator<Item = (CounterKind, u32)> {
        self.0.iter().map(|(kind, _, timestamp)| (*kind, *timestamp))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, kind: CounterKind, count: u32, timestamp: u32) {
        match self.0.iter_mut().find(|(held, ..)| *held == kind) {
            Some(entry) => *entry = (kind, entry.1.saturating_add(count).min(i32::MAX as u32), timestamp),
            None if count > 0 => self.0.push((kind, count, timestamp)),
            None => {}
        }
    }

    pub fn remove(&mut self, kind: CounterKind, count: u32) {
        self.0.retain_mut(|(held, number, _)| {
            *number = number.saturating_sub(if *held == kind { count } else { 0 });
            *number > 0
        });
    }
}

/// Numbers that are no counters, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tallies(pub Vec<(Word, i32)>);

impl Tallies {
    pub fn get(&self, name: Word) -> i32 {
        self.0.iter().find(|(held, _)| *held == name).map_or(0, |(_, number)| *number)
    }

    pub fn add(&mut self, name: Word, more: i32) {
        match self.0.iter_mut().find(|(held, _)| *held == name) {
            Some((_, number)) => *number = number.saturating_add(more),
            None => self.0.push((name, more)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CombatRole {
    pub attacking: Option<Entity>,
    /// Stays until combat ends, even if the creature is removed from it (CR 508.5).
    pub defending_player: Option<PlayerId>,
    /// `None` until blockers are declared.
    pub blocked: Option<bool>,
    pub blocking: Vec<ObjectId>,
    /// The first member of its band (CR 702.22c).
    pub band: Option<ObjectId>,
    /// It had first strike or double strike as the first combat damage step began (CR 510.4).
    pub struck_first: bool,
    /// It was attacking or blocking alone as it left the battlefield.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_alone: bool,
}

impl CombatRole {
    /// CR 506.4
    pub fn remove(&mut self) {
        *self = CombatRole { defending_player: self.defending_player, ..CombatRole::default() };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chosen {
    pub color: Option<Color>,
    /// Of "choose two colors".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_color: Option<Color>,
    pub subtype: Option<Subtype>,
    pub player: Option<PlayerId>,
    pub word: Option<Word>,
    pub number: Option<i32>,
    /// The only player who knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_of: Option<PlayerId>,
}

impl Chosen {
    pub fn colors(self) -> rummage_model::Colors {
        self.color.into_iter().chain(self.second_color).collect()
    }

    pub fn card_type(self) -> Option<CardType> {
        CardType::ALL
            .into_iter()
            .find(|card_type| self.word.is_some_and(|word| card_type.name().eq_ignore_ascii_case(&word)))
    }
    /// All but the player.
    pub fn words(self) -> Vec<String> {
        let words =
            [self.color.map(Color::name), self.subtype.map(Subtype::name), self.word.map(|word| word.as_str().trim())];
        let words = words.into_iter().chain([self.second_color.map(Color::name)]);
        words.flatten().map(str::to_owned).chain(self.number.map(|number| number.to_string())).collect()
    }

    pub fn or(self, other: Chosen) -> Chosen {
        Chosen {
            color: self.color.or(other.color),
            second_color: self.second_color.or(other.second_color),
            subtype: self.subtype.or(other.subtype),
            player: self.player.or(other.player),
            word: self.word.or(other.word),
            number: self.number.or(other.number),
            secret_of: self.secret_of.or(other.secret_of),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CastRecord {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caster: Option<PlayerId>,
    /// The other player who paid for it (CR 702.132a).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assistant: Option<PlayerId>,
    /// `None` for a copy that was not cast.
    pub from: Option<Zone>,
    pub x: u32,
    /// The optional and alternative costs paid, once for each time.
    pub paid: Vec<Word>,
    /// Where several optional costs have one name, how often each of those was paid, in order (CR 702.56b).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instances: Vec<(Word, u32)>,
    /// By [`rummage_model::ManaType`].
    pub mana_spent: [u32; 6],
    /// If the cost had an X, the type of each symbol in it that only one type could pay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub demanded: Vec<rummage_model::ManaType>,
    pub exile: ExileAfter,
    /// The sources of the mana.
    pub paid_with: Vec<ObjectId>,
    /// The type of each mana from a snow source.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub snow_spent: Vec<rummage_model::ManaType>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub convoked_by: Vec<ObjectId>,
    /// What its costs sacrificed, discarded, exiled or tapped: in exile as it is there, and else as it was.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paid_objects: Vec<ObjectId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub life_paid: Option<u32>,
    /// By [`rummage_model::Casting::Notes`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub noted: Vec<(rummage_model::Amount, i32)>,
    /// The Phyrexian symbols that were paid with life.
    pub by_life: u32,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum ExileAfter {
    #[default]
    Never,
    InsteadOfGraveyard,
    Always,
}

/// What a spell or ability on the stack will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StackContents {
    pub parts: Vec<Part>,
    pub context: Context,
    pub triggered: Option<Arc<Triggered>>,
    /// The ability, if it was activated.
    pub activated: Option<Ability>,
    /// Unread text, to be carried out by hand.
    pub by_hand: Option<String>,
}

impl StackContents {
    pub fn targets(&self) -> impl Iterator<Item = Entity> {
        self.parts.iter().flat_map(|part| &part.targets).flatten().copied()
    }
}

/// A clause, with the targets chosen for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub clause: Arc<Clause>,
    pub targets: Vec<Entities>,
    pub shares: Vec<(Entity, u32)>,
    /// For each target that another player chose, its slot and that player.
    pub choosers: Vec<(usize, PlayerId)>,
    /// Each target that was chosen for a player, with that player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chosen_for: Vec<(Entity, PlayerId)>,
}
