//! Choosing: targets, modes, and the objects of a verb.

use rummage_model::{Body, Clause, Effect, Keyword, Modal, Selection, Zone};
use rummage_rules::SeenObject;

use super::scope::Outcome;
use super::{Evaluator, Scope, Thing};

/// On a wide board, only this many of each side's best and worst are tried as a target.
const SHORT_LIST: usize = 12;

/// Equal ones keep their order.
pub(crate) fn best_first<T>(valued: impl IntoIterator<Item = (T, f32)>) -> Vec<(T, f32)> {
    let mut valued: Vec<(T, f32)> = valued.into_iter().collect();
    valued.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    valued
}

/// The best ones: all that are worth having, within the bounds.
fn worthwhile<T>(valued: impl IntoIterator<Item = (T, f32)>, (least, most): (usize, usize)) -> Vec<(T, f32)> {
    let mut valued = best_first(valued);
    valued.truncate(valued.iter().filter(|(_, value)| *value > 0.0).count().max(least).min(most));
    valued
}

/// Whether a mode does as much the second time: one that removes its target does not.
pub(crate) fn bears_repeating(mode: &Clause) -> bool {
    let removes = |effect: &Effect| {
        matches!(effect, Effect::Destroy { .. } | Effect::Move { .. } | Effect::Counter { .. } | Effect::PhaseOut(_))
    };
    mode.targets.is_empty() || !mode.effect.any(&removes)
}

impl<'a> Evaluator<'a> {
    /// Does something to a whole group, or to those of it that the chooser would pick.
    pub(super) fn select(
        &self,
        what: &Selection,
        scope: &mut Scope<'a>,
        act: impl Fn(Thing<'a>, &mut Scope<'a>) -> f32,
    ) -> Outcome<'a> {
        self.select_among(self.members(what.group(), scope), what, scope, act)
    }

    pub(super) fn select_among(
        &self,
        mut things: Vec<Thing<'a>>,
        what: &Selection,
        scope: &mut Scope<'a>,
        act: impl Fn(Thing<'a>, &mut Scope<'a>) -> f32,
    ) -> Outcome<'a> {
        if let Selection::Some(choice) = what {
            let side = if choice.at_random { 0.0 } else { self.side(scope.chooser()) };
            let trial = &mut scope.clone();
            let valued = things.into_iter().map(|thing| (thing, side * act(thing, trial)));
            things =
                worthwhile(valued, self.bounds(&choice.count, scope)).into_iter().map(|(thing, _)| thing).collect();
        }
        Outcome::of(things.iter().map(|thing| act(*thing, scope)).sum(), things)
    }

    /// With its best modes and targets. `None` if it has no legal ones.
    pub fn body(&self, body: &Body, scope: &Scope<'a>) -> Option<f32> {
        match body {
            Body::Plain(clause) => self.clause(clause, scope),
            Body::Modal(modal) => self.modal(modal, scope),
        }
    }

    fn modal(&self, modal: &Modal, scope: &Scope<'a>) -> Option<f32> {
        let (least, most) = self.bounds(&modal.count, scope);
        let price = |place: usize| modal.costs.get(place).map_or(0.0, |cost| 0.6 * self.mana_in(cost, scope) as f32);
        let valued = modal.modes.iter().enumerate();
        let modes =
            best_first(valued.filter_map(|(place, mode)| Some((mode, self.clause(mode, scope)? - price(place)))));
        if modal.repeats {
            let again = modes.iter().find(|(mode, _)| bears_repeating(mode)).map_or(0.0, |(_, value)| *value);
            return Some(modes.first()?.1 + again * most.clamp(1, 5) as f32 - again);
        }
        (modes.len() >= least).then(|| worthwhile(modes, (least, most)).iter().map(|(_, value)| value).sum())
    }

    pub fn clause(&self, clause: &Clause, scope: &Scope<'a>) -> Option<f32> {
        let mut scope = Scope { targets: Vec::new(), ..scope.clone() };
        for (slot, target) in clause.targets.iter().enumerate() {
            let mut candidates = self.members(&target.choice.from, &scope);
            candidates.retain(|thing| self.can_target(*thing, &scope));
            let bounds = self.bounds(&target.choice.count, &scope);
            if candidates.len() < bounds.0 {
                return None;
            }
            let candidates = self.short_list(candidates);
            let gains = self.gains_by_targeting(clause, slot, &candidates, &scope);
            let picked = worthwhile(candidates.into_iter().zip(gains), bounds);
            if let Some(total) = &target.divided {
                scope.share = self.amount(total, &scope) / picked.len().clamp(1, 2) as i32;
            }
            let most = if target.divided.is_some() { 2 } else { usize::MAX };
            scope.targets.push(picked.into_iter().map(|(thing, _)| thing).take(most).collect());
        }
        Some(self.effect(&clause.effect, &mut scope).value)
    }

    /// What each candidate would add as the only target in that slot. `scope` has the earlier slots' targets.
    pub fn gains_by_targeting(
        &self,
        clause: &Clause,
        slot: usize,
        candidates: &[Thing<'a>],
        scope: &Scope<'a>,
    ) -> Vec<f32> {
        let mut scope = scope.clone();
        scope.targets.resize(slot + 1, Vec::new());
        scope.targets[slot].clear();
        if let Some(total) = clause.targets.get(slot).and_then(|target| target.divided.as_ref()) {
            scope.share = self.amount(total, &scope);
        }
        let without = self.value(&clause.effect, &scope);
        let gain = |thing: &Thing<'a>| {
            scope.targets[slot] = vec![*thing];
            // Where it seems to make no difference, the biggest is the likeliest to matter.
            let size = thing.object().map_or(0.0, |object| self.worth(object).min(20.0));
            let gain = self.value(&clause.effect, &scope) - without;
            if gain == 0.0 { 1e-4 * (size - 25.0) } else { gain }
        };
        candidates.iter().map(gain).collect()
    }

    pub fn short_list(&self, candidates: Vec<Thing<'a>>) -> Vec<Thing<'a>> {
        if candidates.len() <= 4 * SHORT_LIST {
            return candidates;
        }
        let worth = |thing: Thing| thing.object().map_or(1e6, |object| self.worth(object));
        let ranked = best_first(candidates.into_iter().map(|thing| (thing, worth(thing))));
        let (theirs, mine): (Vec<_>, Vec<_>) =
            ranked.into_iter().map(|(thing, _)| thing).partition(|thing| self.is_opponent(thing.controller()));
        let ends = |mut things: Vec<Thing<'a>>| {
            if things.len() > 2 * SHORT_LIST {
                things.drain(2 * SHORT_LIST - 4..things.len() - 4);
            }
            things
        };
        [ends(theirs), ends(mine)].concat()
    }

    /// CR 702.11b, 702.16b, 702.18a
    pub fn can_target(&self, thing: Thing<'a>, scope: &Scope<'a>) -> bool {
        let Some(object) = thing.object().filter(|object| object.zone() == Zone::Battlefield) else { return true };
        let hexproof = object.has(Keyword::Hexproof) && self.seen.are_opponents(scope.you, object.controller());
        let protects = |ability: &rummage_model::Ability| match (&ability.kind, scope.this) {
            (rummage_model::AbilityKind::Protection(from), Some(this)) => self.fits(Thing::Object(this), from, scope),
            _ => false,
        };
        !(hexproof || object.has(Keyword::Shroud) || object.abilities().any(protects))
    }

    /// What it is worth to me that a spell or ability on the stack never resolves.
    pub(super) fn countering(&self, entry: SeenObject<'a>, scope: &mut Scope<'a>) -> f32 {
        // A counterspell is judged by its cost alone.
        let counters = |effect: &Effect| matches!(effect, Effect::Counter { .. });
        let plain = self.moving(Thing::Object(entry), Zone::Graveyard, entry.owner(), scope);
        if self.is_doomed(entry) {
            return 0.0;
        }
        // Only here does judging leave the effect at hand for another, which may lead back to the first.
        if self.is_nested || entry.clauses().next().is_none() || entry.clauses().any(|it| it.effect.any(&counters)) {
            return plain;
        }
        let calm = Evaluator { is_nested: true, ..self.unwarned() };
        -calm.parts(entry).iter().map(|(clause, scope)| calm.value(&clause.effect, scope)).sum::<f32>()
    }
}
