//! Looking into a game, secrets and all, for tests and scenarios. Nothing here may reach a seat.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use rummage_model::{Card, Rule, Word, Zone};

use crate::PlayerSet;
use crate::layers::works_elsewhere;
use crate::state::{Kind, Object, RandomStream, Randomness, Stage, fingerprint};
use crate::{Game, ObjectId, Offer, PlayerId, SeenObject};

/// An object as it is now, or as it last was, whoever may see it.
#[derive(Clone, Copy)]
pub struct Inspected<'a>(SeenObject<'a>);

impl<'a> Deref for Inspected<'a> {
    type Target = SeenObject<'a>;

    fn deref(&self) -> &SeenObject<'a> {
        &self.0
    }
}

impl<'a> Inspected<'a> {
    pub fn name(self) -> &'static str {
        self.0.0.name().as_str()
    }

    /// Even if it is face down.
    pub fn card(self) -> Option<&'a Arc<Card>> {
        self.0.0.card.as_ref()
    }

    pub fn abilities(self) -> impl Iterator<Item = &'a rummage_model::Ability> {
        self.0.0.now.abilities()
    }

    /// The ability or special action that [`crate::Action::Activate`] names.
    pub fn ability(self, place: u16) -> Option<&'a rummage_model::Ability> {
        self.0.0.now.activated(place).map(|(ability, _)| ability)
    }

    pub fn is_ability(self) -> bool {
        self.0.0.kind == Kind::Ability
    }

    /// A copy of a spell, a card that shows another's face, or a token that shows a card's (CR 707).
    pub fn is_copy(self) -> bool {
        let (object, face) = (self.0.0, &self.0.0.now.face);
        match (&object.card, object.kind) {
            (_, Kind::Copy) => true,
            (Some(card), Kind::Card) => {
                !object.face_down
                    && object.merged.is_empty()
                    && !object.is_room()
                    && card.name != face.name
                    && card.faces().all(|own| own.name != face.name)
            }
            (card, kind) => {
                kind == Kind::Token && (card.is_some() || face.cost.is_some() || face.oracle_text.is_some())
            }
        }
    }
}

impl Game {
    pub fn inspect(&self, id: ObjectId) -> Inspected<'_> {
        Inspected(SeenObject(self.object(id)))
    }

    /// Every player's objects in a zone, the oldest or lowest first. Of the command zone, only the cards.
    pub fn inspect_zone(&self, zone: Zone) -> Vec<ObjectId> {
        let seats = if zone.is_hidden() || zone == Zone::Graveyard { self.players.len() } else { 1 };
        let all = self.seats_from(PlayerId(0)).take(seats).flat_map(|seat| self.zone(zone, seat)).copied();
        all.filter(|id| zone != Zone::Command || self.object(*id).card.is_some()).collect()
    }

    /// A game that differs only in what the seat may not know: each player's hidden and face-down cards have changed
    /// places, but for those in `shown`, and the generators are new.
    pub fn inspect_redealt(&self, seat: Option<PlayerId>, shown: &[ObjectId], seed: u64) -> Game {
        self.redealt(seat, shown, seed, |_, cards, rng| cards.shuffle(rng))
    }

    /// `deal` is given each owner's cards that the seat doesn't know, and leaves those that take their places.
    pub(crate) fn redealt(
        &self,
        seat: Option<PlayerId>,
        shown: &[ObjectId],
        seed: u64,
        deal: impl Fn(PlayerId, &mut [Arc<Card>], &mut ChaCha8Rng),
    ) -> Game {
        let mut game = Game { chance: Randomness::new(seed.into(), self.players.len()), ..self.clone() };
        let is_any_shown = self
            .any_rule(&[], |rule, _| matches!(rule, Rule::Sees { .. } | Rule::ControlsPlayer(_) | Rule::MayPlay(_)));
        for (owner, player) in self.seat_ids().zip(&self.players) {
            let is_unknown = |card: &&Object| {
                let is_known = card.known_to == PlayerSet::ALL || seat.is_some_and(|seat| card.known_to.contains(seat));
                let is_held = card.zone != Zone::Library && seat == Some(card.controller());
                let is_with_a_teammate =
                    card.zone == Zone::Hand && seat.is_some_and(|seat| self.are_teammates(seat, owner));
                let may_be_shown = is_any_shown || is_with_a_teammate || player.library.last() == Some(&card.id);
                !(is_known || is_held || shown.contains(&card.id) || (may_be_shown && self.can_see_face(seat, card)))
            };
            let cards = self.all_present().chain(self.sideboards()).map(|id| self.object(id));
            let cards = cards.filter(|it| it.owner == owner && it.kind == Kind::Card);
            let hidden = cards.filter(|it| (it.zone.is_hidden() || it.face_down) && it.commander.is_none());
            let places: Vec<&Object> = hidden.filter(is_unknown).collect();
            let mut cards: Vec<_> = places.iter().filter_map(|place| place.card.clone()).collect();
            deal(owner, &mut cards, game.chance.stream(owner, RandomStream::Shuffle));
            for (place, card) in places.into_iter().zip(cards) {
                let Object { card, face, .. } = Object::of_card(card, owner, place.zone);
                game.edit(place.id, |it| {
                    it.card = card;
                    if it.under.is_some() { it.under = Some(face) } else { it.set_face(face) }
                });
            }
        }
        game.forget_supplements(seat);
        game.working_elsewhere.clear();
        game.working_elsewhere = game.all_present().filter(|id| works_elsewhere(game.object(*id))).collect();
        game.index_again();
        game
    }

    pub fn inspect_phased_out(&self) -> &[ObjectId] {
        &self.phased_out
    }

    /// What an object has become through its zone changes. The trail is lost when a turn begins.
    pub fn inspect_successor(&self, id: ObjectId) -> ObjectId {
        std::iter::successors(Some(id), |id| self.object(*id).became).last().unwrap_or(id)
    }

    /// Whether the current step has yet to begin.
    pub fn is_before_step(&self) -> bool {
        self.stage == Stage::StepBegins
    }

    /// Whether all have passed on an empty stack, so that the next advance ends the step.
    pub fn is_after_step(&self) -> bool {
        self.stage == Stage::StepEnds
    }

    /// What the player would be offered if they had priority.
    pub fn inspect_offers(&self, player: PlayerId) -> Vec<Offer> {
        self.offers(player)
    }

    /// The name, if it has one, of each way in which the player could cast that face now.
    pub fn inspect_options(&self, player: PlayerId, card: ObjectId, back: bool) -> Vec<Option<Word>> {
        self.options_at_priority(player, card, back).into_iter().map(|option| option.names.last().copied()).collect()
    }

    /// A number for each object, the same for those that are alike. One that anything refers to is like no other.
    pub fn inspect_likeness(&self, objects: impl IntoIterator<Item = ObjectId>) -> Vec<u64> {
        let stacked = self.stack.iter().filter_map(|id| self.object(*id).stacked.as_deref());
        let continuous_effect =
            self.continuous_effects.iter().map(|it| &*it.context).chain(self.delayed.iter().map(|it| &*it.context));
        let contexts = continuous_effect.chain(stacked.clone().map(|it| &it.context));
        let mut special: BTreeSet<ObjectId> = contexts.flat_map(|context| context.mentions()).collect();
        special.extend(stacked.flat_map(|it| it.targets()).filter_map(|target| target.object()));
        special.extend(self.permanents().filter_map(|it| it.attached_to?.object()));
        special.extend(self.permanents().flat_map(|it| &it.combat.blocking));
        special.extend(self.exile.iter().filter_map(|id| self.object(*id).put_by));
        let mut last = None;
        let likeness = |id: ObjectId| {
            let (it, now) = (self.object(id), &self.object(id).now);
            let alone = (it.zone == Zone::Stack || special.contains(&id)).then_some(id);
            let what = (it.name(), it.card.as_ref().map(|card| card.name), it.kind, it.zone, it.owner, it.commander);
            let shape = (now.controller, now.power, now.toughness, now.colors, now.keywords, now.granted.len());
            let state = (it.tapped, it.damage, it.attached_to, &it.combat, it.newly_controlled, it.face_down);
            let marks = (it.counters.iter().collect::<Vec<_>>(), &it.chosen, &it.designations, &now.types);
            // Tokens come in long runs, and comparing is much quicker than hashing.
            let key = (alone, what, shape, state, marks);
            let hash = last.take().filter(|(known, _)| *known == key).map_or_else(|| fingerprint(&key), |(_, it)| it);
            last = Some((key, hash));
            hash
        };
        objects.into_iter().map(likeness).collect()
    }
}
