//! Finding what a scenario names in a game.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rummage_model::{Card, Layout, Zone};
use rummage_rules::{Entity, Game, Inspected, ObjectId, PlayerId};

use crate::{Failure, Moment, Thing};

/// What a scenario's names stand for.
#[derive(Clone, Default)]
pub struct Names {
    /// In turn order.
    pub seats: Vec<String>,
    /// By the name that the scenario gives.
    pub cards: BTreeMap<String, Arc<Card>>,
    pub(crate) labels: BTreeMap<String, Vec<ObjectId>>,
}

impl Names {
    pub fn seat(&self, name: &str) -> Result<PlayerId, Failure> {
        let seat = (0..u8::MAX).zip(&self.seats).find(|(_, seat)| *seat == name);
        seat.map(|(place, _)| PlayerId(place)).ok_or_else(|| format!("there is no seat {name}"))
    }

    pub fn seat_name(&self, player: PlayerId) -> &str {
        self.seats.get(player.index()).map_or("?", String::as_str)
    }

    /// To be done at each checkpoint, as the game forgets what has left a zone.
    pub(crate) fn follow_labels(&mut self, game: &Game) {
        self.labels.values_mut().flatten().for_each(|id| *id = game.inspect_successor(*id));
    }
}

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub game: &'a Game,
    pub names: &'a Names,
}

/// Whether that is the card's whole name, or one face's.
pub(crate) fn goes_by(card: &Card, name: &str) -> bool {
    card.name == name || card.faces().any(|face| face.name == name)
}

/// Whether it has that name now, or is a card or an ability of a card that goes by it.
pub(crate) fn comes_from(object: Inspected, name: &str) -> bool {
    object.name() == name || object.card().is_some_and(|card| goes_by(card, name))
}

fn is_named(object: Inspected, name: &str) -> bool {
    match object.card().filter(|_| !matches!(object.zone(), Zone::Battlefield | Zone::Stack)) {
        Some(card) if card.layout == Layout::Split => goes_by(card, name),
        Some(card) => card.front.name == name || card.name == name,
        None => !object.is_ability() && !object.is_face_down() && object.name() == name,
    }
}

impl Board<'_> {
    pub fn moment(self) -> Moment {
        let seen = self.game.seen_by(None, None);
        Moment { turn: seen.turn(), step: seen.step() }
    }

    fn labelled(self, label: &str) -> impl Iterator<Item = ObjectId> {
        self.names.labels.get(label).into_iter().flatten().map(|id| self.game.inspect_successor(*id))
    }

    /// All but `nth`.
    fn describes(self, thing: &Thing, entity: Entity) -> bool {
        let is_seat = |name: &String, player| self.names.seat(name) == Ok(player);
        let id = match entity {
            Entity::Player(player) => return thing.player.as_ref().is_some_and(|name| is_seat(name, player)),
            Entity::Object(id) => id,
        };
        let it = self.game.inspect(id);
        let is_ability_of = |name: &String| {
            let source = self.game.seen_by(None, None).source_of(*it).map(|source| self.game.inspect(source.id()));
            it.is_ability() && (it.name() == name || source.is_some_and(|source| comes_from(source, name)))
        };
        thing.player.is_none()
            && thing.name.as_ref().is_none_or(|name| is_named(it, name))
            && thing.token.as_ref().is_none_or(|name| it.is_token() && it.name().trim_end_matches(" Token") == name)
            && thing.face_down.is_none_or(|down| down == it.is_face_down())
            && thing.copy.is_none_or(|copy| copy == it.is_copy())
            && thing.controller.as_ref().is_none_or(|name| is_seat(name, it.controller()))
            && thing.ability_of.as_ref().is_none_or(is_ability_of)
            && thing.label.as_ref().is_none_or(|label| self.labelled(label).any(|labelled| labelled == id))
    }

    /// A test of whether something fits.
    pub fn fitter(self, thing: &Thing) -> impl Fn(Entity) -> bool {
        let ranked = thing.nth.map(|_| Roster::of(self).fitting(thing));
        move |entity| match &ranked {
            Some(ranked) => entity.object().is_some_and(|id| ranked.contains(&id)),
            None => self.describes(thing, entity),
        }
    }

    pub fn find(self, zone: Zone, thing: &Thing) -> Vec<ObjectId> {
        let fits = self.fitter(thing);
        self.game.inspect_zone(zone).into_iter().filter(|id| fits((*id).into())).collect()
    }

    /// A number for each, the same for those that are alike.
    pub(crate) fn likeness(self, entities: &[Entity]) -> Vec<u64> {
        let labelled: BTreeSet<ObjectId> = self.names.labels.keys().flat_map(|label| self.labelled(label)).collect();
        let alike = self.game.inspect_likeness(entities.iter().map(|entity| entity.object().unwrap_or_default()));
        let number = |(entity, alike): (&Entity, u64)| match entity {
            Entity::Player(player) => u64::from(player.0),
            Entity::Object(id) if labelled.contains(id) => u64::MAX - u64::from(id.0),
            Entity::Object(_) => alike,
        };
        entities.iter().zip(alike).map(number).collect()
    }

    /// The places of those that are alike, in the order of their first.
    pub(crate) fn kinds(self, entities: &[Entity]) -> Vec<Vec<usize>> {
        group(self.likeness(entities))
    }
}

/// The places of each key, in the order of their first.
pub(crate) fn group<K: Eq + std::hash::Hash>(keys: impl IntoIterator<Item = K>) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (place, key) in keys.into_iter().enumerate() {
        let at = *places.entry(key).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[at].push(place);
    }
    groups
}

/// The battlefield by name, so that thousands of entries don't each search all of it.
pub(crate) struct Roster<'a> {
    board: Board<'a>,
    all: Vec<ObjectId>,
    by_name: HashMap<&'static str, Vec<ObjectId>>,
    /// What fits a description that has no `nth`, for each controller.
    ranks: BTreeMap<Thing, BTreeMap<PlayerId, Vec<ObjectId>>>,
}

impl<'a> Roster<'a> {
    pub fn of(board: Board<'a>) -> Roster<'a> {
        let all = board.game.inspect_zone(Zone::Battlefield);
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        all.iter().for_each(|id| by_name.entry(board.game.inspect(*id).name()).or_default().push(*id));
        Roster { board, all, by_name, ranks: BTreeMap::new() }
    }

    /// The permanents that fit, oldest first.
    pub fn fitting(&mut self, thing: &Thing) -> Vec<ObjectId> {
        let board = self.board;
        let search = || {
            let mut found = match (&thing.label, &thing.name) {
                (Some(label), _) => board.labelled(label).collect(),
                (None, Some(name)) => self.by_name.get(name.as_str()).cloned().unwrap_or_default(),
                (None, None) => self.all.clone(),
            };
            found.retain(|id| {
                board.game.inspect(*id).zone() == Zone::Battlefield && board.describes(thing, (*id).into())
            });
            found
        };
        let Some(nth) = thing.nth else { return search() };
        let ranks = self.ranks.entry(Thing { nth: None, ..thing.clone() }).or_insert_with(|| {
            let mut ranks: BTreeMap<_, Vec<_>> = BTreeMap::new();
            search().into_iter().for_each(|id| ranks.entry(board.game.inspect(id).controller()).or_default().push(id));
            ranks
        });
        ranks.values().filter_map(|own| own.get(nth.checked_sub(1)?)).copied().collect()
    }
}
