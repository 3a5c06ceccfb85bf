//! Choosing the objects and players that an instruction acts on.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rummage_model::{
    Amount, Characteristic, Choice, ChoiceRestriction, Count, Filter, Group, NamedChoice, Rule, Selection, Zone,
};

use super::plan::Plan;
use crate::gate::{Cause, Proposal};
use crate::query::{ObjectOrPlayer, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Entities, RandomStream, Scope};
use crate::{Candidate, Entity, Game, Item, ObjectId, Pick, PickRule, PlayerId, Purpose, Verb};

#[derive(Default)]
pub(crate) struct Selected {
    pub entities: Entities,
    /// Whether there were as many as the instruction asks for.
    pub complete: bool,
}

impl Selected {
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.entities.iter().filter_map(|entity| entity.object())
    }

    pub(super) fn into_graveyard<'e>(self, cause: Cause) -> Plan<'e> {
        let proposals = self.objects().map(|id| Proposal::to_graveyard(id, cause)).collect();
        Plan::moving(proposals).map(move |moved| EffectOutcome { done: self.complete, ..moved })
    }
}

impl Game {
    /// Whether this player could do that to it.
    pub(crate) fn suits(&self, verb: Verb, player: PlayerId, entity: Entity) -> bool {
        let object = |test: &dyn Fn(&crate::state::Object) -> bool| matches!(self.object_or_player(entity), ObjectOrPlayer::Object(it) if test(it));
        match verb {
            Verb::Sacrifice => object(&|it| {
                it.is_permanent() && it.controller() == player && !self.is_ruled(it, subject!(Rule::CantBeSacrificed))
            }),
            Verb::Discard => object(&|it| it.zone == Zone::Hand && it.owner == player),
            Verb::Destroy | Verb::Untap => object(&|it| it.is_permanent()),
            Verb::Tap => {
                object(&|it| it.is_permanent() && !it.tapped)
                    && !self.cant(entity, &rummage_model::Forbidden::BecomeTapped)
            }
            Verb::PutCounters(kind) => self.can_get_counters(entity, kind),
            Verb::RemoveCounters(kind) if !self.can_lose_counters(entity, kind) => false,
            Verb::RemoveCounters(kind) => self.counters_on(self.object_or_player(entity)).count(kind) > 0,
            Verb::Move(_) | Verb::Reveal | Verb::Copy | Verb::Cast | Verb::Search => object(&|_| true),
            _ => true,
        }
    }

    pub(crate) fn selectable(&self, group: &Group, player: PlayerId, verb: Verb, scope: Scope) -> Entities {
        // A copy is made from last known information too (CR 608.2h).
        // A source of damage may have left its zone as well (CR 609.7a).
        let may_be_gone = verb == Verb::Copy || matches!(group, Group::Sources(_));
        let mut found = if may_be_gone { self.members(group, scope) } else { self.reachable(group, scope) };
        found.retain(|it| self.suits(verb, player, *it) && !self.is_spared_by_trigger(verb, player, *it, scope));
        if self.cant_be_made_to(verb, player, scope.you) {
            found.clear();
        }
        // CR 614.13a
        if matches!(verb, Verb::Move(_) | Verb::Discard) {
            found.retain(|entity| entity.object().is_none_or(|id| !self.about_to_enter.contains(&id)));
        }
        found
    }

    pub(super) fn can_select(&self, selection: &Selection, player: PlayerId, verb: Verb, scope: Scope) -> bool {
        let found = self.selectable(selection.group(), player, verb, scope);
        match selection {
            Selection::All(group) => !found.is_empty() || !self.is_reference(group, scope),
            Selection::Some(choice) => !found.is_empty() && self.pick_among(choice, &found, scope).solve().is_some(),
        }
    }

    /// The least and the most that a count asks for.
    pub(crate) fn bounds(&self, count: &Count, scope: Scope) -> (usize, usize) {
        match count {
            Count::Exactly(amount) => (self.quantity(amount, scope) as usize, self.quantity(amount, scope) as usize),
            Count::UpTo(amount) => (0, self.quantity(amount, scope) as usize),
            Count::Between(least, most) => (usize::from(*least), usize::from(*most)),
            Count::AnyNumber => (0, usize::MAX),
        }
    }

    /// The choice as a prompt. It may have no legal answer.
    pub(crate) fn pick_among(&self, choice: &Choice, among: &[Entity], scope: Scope) -> Pick {
        let (min, max) = self.bounds(&choice.count, scope);
        let mut pick = Pick::new(among.iter().copied().map(Item::Entity), min, max.min(among.len()));
        let mut weigh = |value_kind| {
            let pairs = pick.candidates.iter_mut().zip(among);
            pairs.for_each(|(candidate, entity)| {
                candidate.weight = self.value_of(value_kind, self.object_or_player(*entity))
            });
        };
        pick.rule = match &choice.together {
            None => PickRule::Free,
            Some(ChoiceRestriction::TotalAtLeast(value_kind, total)) => {
                weigh(*value_kind);
                PickRule::TotalAtLeast(self.amount(total, scope))
            }
            Some(ChoiceRestriction::TotalAtMost(value_kind, total)) => {
                weigh(*value_kind);
                PickRule::TotalAtMost(self.amount(total, scope).max(0))
            }
            Some(ChoiceRestriction::OnePer { each, .. }) => {
                self.mark_characteristics(*each, 1, among, &mut pick.candidates);
                if *each == Characteristic::Player { PickRule::Differ } else { PickRule::OnePerTrait }
            }
            Some(ChoiceRestriction::OneOfEach(kinds)) => {
                for (candidate, entity) in pick.candidates.iter_mut().zip(among) {
                    let fitting = kinds.iter().zip(0..u128::BITS).filter(|(it, _)| self.includes(it, *entity, scope));
                    candidate.traits = fitting.fold(0, |traits, (_, bit)| traits | (1 << bit));
                }
                PickRule::OnePerTrait
            }
            Some(ChoiceRestriction::DistinctAtLeast(which, least)) => {
                self.mark_characteristics(*which, 1, among, &mut pick.candidates);
                PickRule::TraitsAtLeast(*least)
            }
            Some(ChoiceRestriction::Share(which)) => {
                self.mark_characteristics(*which, 2, among, &mut pick.candidates);
                PickRule::Share
            }
            Some(ChoiceRestriction::Differ(which)) => {
                self.mark_characteristics(*which, 2, among, &mut pick.candidates);
                PickRule::Differ
            }
        };
        if let Some(ChoiceRestriction::OnePer { must, .. }) = choice.together {
            pick.max = pick.most_together();
            pick.min = if must { pick.max.max(pick.min) } else { 0 };
        }
        pick
    }

    /// Gives a bit to each value that at least so many have, the commonest first.
    fn mark_characteristics(
        &self,
        which: Characteristic,
        least: usize,
        among: &[Entity],
        candidates: &mut [Candidate],
    ) {
        let mut holders: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (place, entity) in among.iter().enumerate() {
            for value in self.characteristic_values(which, self.object_or_player(*entity)) {
                holders.entry(value).or_default().push(place);
            }
        }
        let mut shared: Vec<Vec<usize>> = holders.into_values().filter(|places| places.len() >= least).collect();
        shared.sort_by_key(|places| std::cmp::Reverse(places.len()));
        for (places, bit) in shared.iter().zip(0..u128::BITS) {
            places.iter().for_each(|place| candidates[*place].traits |= 1 << bit);
        }
    }
}

/// Only a search of a hidden zone for a stated quality may find nothing (CR 701.23b, 701.23d).
fn may_fail_to_find(group: &Group) -> bool {
    match group {
        Group::Cards(_, filters) => {
            filters.iter().any(|it| !matches!(it, Filter::OwnedBy(_) | Filter::ControlledBy(_)))
        }
        _ => true,
    }
}

impl Referee<'_> {
    pub fn select(&mut self, selection: &Selection, player: PlayerId, verb: Verb, scope: Scope) -> Flow<Selected> {
        match selection {
            Selection::All(group) => {
                let entities = self.selectable(group, player, verb, scope);
                Ok(Selected { complete: !entities.is_empty() || !self.is_reference(group, scope), entities })
            }
            Selection::Some(choice) => {
                let mut among = self.selectable(&choice.from, player, verb, scope);
                among.retain(|it| it.object().is_none_or(|id| !self.planning.taken.contains(&id)));
                // CR 608.2d
                if verb == Verb::Destroy {
                    let indestructible = |id| self.object(id).now.has(rummage_model::Keyword::Indestructible);
                    among.retain(|it| !it.object().is_some_and(indestructible));
                }
                let selected = self.choose(choice, among, player, verb, scope)?;
                if self.planning.is_shared {
                    self.log_choice(player, &selected.entities);
                }
                Ok(selected)
            }
        }
    }

    /// The subjects of the instruction that is being planned, in the order in which they choose.
    pub(super) fn choosers(&mut self, who: &Group, cx: &Context) -> Vec<PlayerId> {
        let players = self.players_in(who, cx.scope());
        self.planning.is_shared |= players.len() > 1;
        players
    }

    /// Each of the players selects in turn (CR 101.4).
    pub(super) fn select_each(&mut self, who: &Group, what: &Selection, verb: Verb, cx: &Context) -> Flow<Selected> {
        let mut all = Selected::default();
        for player in self.choosers(who, cx) {
            let selected = self.select(what, player, verb, cx.scope().acting(player))?;
            all.entities.extend(selected.entities);
            all.complete |= selected.complete;
        }
        Ok(all)
    }

    pub(super) fn choose_for_each(&mut self, who: &Group, choice: &Choice, cx: &mut Context) -> Flow<EffectOutcome> {
        let selected =
            self.planning(true, |referee| referee.select_each(who, &choice.clone().into(), Verb::Choose, cx))?;
        // CR 609.7a: a permanent spell that is chosen as a source stands for the permanent too.
        if matches!(choice.from, Group::Sources(_)) {
            let spells = selected.objects().map(|id| self.object(id)).filter(|it| it.is_spell());
            cx.followed.extend(spells.filter(|it| it.now.types.is_permanent()).map(|it| it.id));
        }
        Ok(EffectOutcome::to(selected.entities))
    }

    /// Does as much of the choice as can be done (CR 609.3).
    pub fn choose(
        &mut self,
        choice: &Choice,
        among: Entities,
        player: PlayerId,
        verb: Verb,
        scope: Scope,
    ) -> Flow<Selected> {
        self.choose_seeing(choice, among, Vec::new(), player, verb, scope)
    }

    /// The same, with hidden cards in view meanwhile.
    pub(super) fn choose_seeing(
        &mut self,
        choice: &Choice,
        among: Entities,
        shown: Vec<ObjectId>,
        player: PlayerId,
        verb: Verb,
        scope: Scope,
    ) -> Flow<Selected> {
        let mut pick = self.pick_among(choice, &among, scope);
        let complete = pick.solve().is_some();
        pick.min = if verb == Verb::Search && may_fail_to_find(&choice.from) { 0 } else { pick.min.min(pick.max) };
        while pick.solve().is_none() {
            match pick.min.checked_sub(1) {
                Some(fewer) => pick.min = fewer,
                None => return Ok(Selected::default()),
            }
        }
        let purpose = Purpose::Select(verb, Some(Box::new(choice.clone())));
        let forced = shown.is_empty() && (pick.max == 0 || (pick.min == among.len() && !self.cancellable));
        let places = if choice.at_random {
            // The player chooses how many, and chance chooses which.
            if choice.count == Count::AnyNumber {
                let naming = NamedChoice::Number(Amount::Is(0), Amount::Is(pick.max as i32));
                let asking = Asking::new(player, scope.source, Purpose::Name(naming));
                pick.max = self.ask_number(asking, 0, pick.max as u32)? as usize;
            }
            self.pick_at_random(&pick, player)
        } else if forced {
            (0..pick.min).collect()
        } else {
            let asking = self.within(scope, Asking::new(player, scope.source, purpose).showing(shown));
            self.ask_pick(asking, pick)?
        };
        if choice.at_random && verb == Verb::Discard && !places.is_empty() {
            let discard = rummage_model::KeywordAction::Named(rummage_model::DISCARD_AT_RANDOM.into());
            self.announce_if_watched([crate::state::Event::did(discard, player, None)])?;
        }
        Ok(Selected { entities: places.into_iter().map(|place| among[place]).collect(), complete })
    }

    pub fn pick_at_random(&mut self, pick: &Pick, player: PlayerId) -> Vec<usize> {
        let mut order: Vec<usize> = (0..pick.candidates.len()).collect();
        order.shuffle(self.game.chance.stream(player, RandomStream::Roll));
        pick.take(&order, pick.max)
    }

    /// Has a player pick from a list, for a rule rather than for a card's words.
    pub fn pick_objects(&mut self, asking: Asking, among: &[ObjectId], min: usize, max: usize) -> Flow<Vec<ObjectId>> {
        if among.is_empty() || max == 0 {
            return Ok(Vec::new());
        }
        let items = among.iter().map(|id| Item::Entity((*id).into()));
        let places = self.ask_pick(asking, Pick::new(items, min.min(among.len()), max.min(among.len())))?;
        Ok(places.into_iter().map(|place| among[place]).collect())
    }
}
