//! Supplementary decks (CR 100.2d): the planes, phenomena, schemes and Attractions in the command zone, and sticker sheets.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rummage_model::{Card, CardType, Face, Zone};
use serde::{Deserialize, Serialize};

use super::{Kind, Object, RandomStream};
use crate::{Entrant, Game, ObjectId, PlayerId, SetupError};

/// Each card with its owner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Supplements {
    /// All the decks in one list, each from its top. These cards are no objects, so no view can show them.
    pub face_down: Vec<(PlayerId, Arc<Card>)>,
    /// Their abilities work as an emblem's do (CR 901.7, 904.8), so they are kept as emblems that have a card.
    pub face_up: Vec<(PlayerId, ObjectId)>,
    /// The sticker sheets that their owners have access to (CR 123.2). Their other sheets stay face down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<(PlayerId, Arc<Card>)>,
}

pub(crate) fn is_planar(face: &Face) -> bool {
    face.types.is(CardType::Plane) || face.types.is(CardType::Phenomenon)
}

pub(crate) fn is_scheme(face: &Face) -> bool {
    face.types.is(CardType::Scheme)
}

/// What the rules need of the decks. Their sizes are for the deck check.
pub(crate) fn check_supplements(entrant: &Entrant) -> Result<(), SetupError> {
    let faces = || entrant.supplementary.iter().map(|card| &*card.front);
    if let Some(misplaced) = faces().find(|face| !is_planar(face) && !is_scheme(face) && !face.is_extra()) {
        return Err(SetupError::NotSupplementary(misplaced.name.to_string()));
    }
    if faces().any(is_planar) && !faces().any(|face| face.types.is(CardType::Plane)) {
        return Err(SetupError::NoPlane(entrant.name.clone()));
    }
    Ok(())
}

/// A card that is turned face up doesn't enter the battlefield, but one that says that it "enters with" counters has them.
fn starting_counters(face: &Face) -> Vec<(rummage_model::CounterKind, u32)> {
    use rummage_model::{AbilityKind, Amount, Continuous, Effect, Group, Replacement};
    let effects = face.abilities.iter().flat_map(|ability| match &ability.kind {
        AbilityKind::Static(ability) => &ability.effects[..],
        _ => &[],
    });
    let counters = effects.filter_map(|effect| match effect {
        Continuous::Replace(Replacement::Enters(Group::This, Effect::EnterWithCounters(kind, Amount::Is(count)))) => {
            Some((*kind, count.unsigned_abs()))
        }
        _ => None,
    });
    counters.collect()
}

impl Supplements {
    pub fn take_top(&mut self, player: PlayerId, deck: fn(&Face) -> bool) -> Option<Arc<Card>> {
        let top = self.face_down.iter().position(|(owner, card)| *owner == player && deck(&card.front))?;
        Some(self.face_down.remove(top).1)
    }

    /// Gives a player every planar card, of which this one is face up.
    pub fn hand_planes_to(&mut self, player: PlayerId, plane: ObjectId) {
        self.face_down.iter_mut().filter(|(_, card)| is_planar(&card.front)).for_each(|(owner, _)| *owner = player);
        self.face_up.iter_mut().filter(|(_, id)| *id == plane).for_each(|(owner, _)| *owner = player);
    }
}

impl Object {
    /// Whether it is a face-up plane, phenomenon or scheme.
    pub fn is_supplement(&self) -> bool {
        self.kind == Kind::Emblem && self.card.is_some()
    }
}

impl Game {
    /// It leaves the stream of the player's library alone, so that the same seed deals the same hands in any variant.
    pub(crate) fn add_supplements(&mut self, player: PlayerId, mut cards: Vec<Arc<Card>>) {
        cards.shuffle(self.chance.stream(player, RandomStream::Roll));
        self.supplements.face_down.extend(cards.into_iter().map(|card| (player, card)));
        self.draw_sheets(player);
    }

    /// Face up or not.
    pub(crate) fn supplements_of(&self, player: PlayerId) -> Vec<Arc<Card>> {
        let up =
            self.supplements.face_up.iter().filter_map(|(owner, id)| Some((*owner, self.object(*id).card.clone()?)));
        let all = up.chain(self.supplements.sheets.iter().chain(&self.supplements.face_down).cloned());
        all.filter(|(owner, _)| *owner == player).map(|(_, card)| card).collect()
    }

    pub(crate) fn turn_up_supplement(&mut self, card: Arc<Card>, owner: PlayerId, controller: PlayerId) -> ObjectId {
        let mut object = Object { kind: Kind::Emblem, ..Object::of_card(card, controller, Zone::Command) };
        object.reset();
        for (kind, count) in starting_counters(&object.face) {
            object.counters.add(kind, count, 0);
        }
        let id = self.register(object);
        self.place(id, 0);
        self.supplements.face_up.push((owner, id));
        self.derive_again();
        id
    }

    /// To the bottom of its owner's deck.
    pub(crate) fn turn_down_supplement(&mut self, id: ObjectId) {
        let Some(place) = self.supplements.face_up.iter().position(|(_, it)| *it == id) else { return };
        let (owner, _) = self.supplements.face_up.remove(place);
        let card = self.object(id).card.clone().filter(|_| self.is_playing(owner));
        self.supplements.face_down.extend(card.map(|card| (owner, card)));
        self.take_from_zone(id, None);
        self.derive_again();
    }

    /// Leaves only what the seat knows of the decks: which cards are in its own.
    pub(crate) fn forget_supplements(&mut self, seat: Option<PlayerId>) {
        let mut cards = std::mem::take(&mut self.supplements.face_down);
        cards.retain(|(owner, _)| Some(*owner) == seat);
        cards.sort_by_key(|(_, card)| card.name.as_str());
        seat.inspect(|seat| self.add_supplements(*seat, cards.into_iter().map(|(_, card)| card).collect()));
    }
}
