//! Picking some of a list.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rummage_model::{Body, Clause, Cost, Effect, ManaType, Word};
use serde::{Deserialize, Serialize};

use super::{Refusal, all_different, require};
use crate::{Entity, ObjectId};

/// Something to pick or to put in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Entity(Entity),
    Word(Word),
    Mana(Vec<ManaType>),
    Mode(Arc<Clause>),
    Effect(Box<Effect>),
    /// A cost, with the name of the way to cast that it belongs to, if that has one.
    Cost(Option<Word>, Vec<Cost>),
    /// A triggered ability, or a replacement effect (which has no body), of this source.
    Ability(ObjectId, Option<Body>),
    /// Objects that are taken together (CR 700.3).
    Pile(Vec<ObjectId>),
    /// A dungeon's room, with its name.
    Room(Word, Body),
    Sticker(rummage_model::Sticker),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub item: Item,
    /// What it adds to a total.
    pub weight: i32,
    /// A bit for each value that it has of the trait to share or differ in.
    pub traits: u128,
}

impl From<Item> for Candidate {
    fn from(item: Item) -> Candidate {
        Candidate { item, weight: 0, traits: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PickRule {
    Free,
    /// The same candidate may be picked more than once.
    Repeats,
    Share,
    Differ,
    /// Each stands for one of its traits, and no two for the same.
    OnePerTrait,
    TotalAtLeast(i32),
    TotalAtMost(i32),
    /// They have at least so many traits among them.
    TraitsAtLeast(u8),
    /// Both `Repeats` and `TotalAtMost`.
    RepeatsUpTo(i32),
}

impl PickRule {
    /// Whether the same candidate may be picked more than once.
    pub fn repeats(self) -> bool {
        matches!(self, PickRule::Repeats | PickRule::RepeatsUpTo(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub candidates: Vec<Candidate>,
    pub min: usize,
    pub max: usize,
    pub rule: PickRule,
}

/// Whether each of these sets of traits can stand for a trait of its own.
fn are_matched(traits: &[u128]) -> bool {
    // It takes a free trait, or one whose holder can move to another.
    fn assign(place: usize, traits: &[u128], holders: &mut [Option<usize>], tried: &mut u128) -> bool {
        for bit in (0..holders.len()).filter(|bit| (traits[place] >> bit) & 1 == 1) {
            let is_new = (*tried >> bit) & 1 == 0;
            *tried |= 1 << bit;
            let holder = holders[bit];
            if is_new && holder.is_none_or(|other| assign(other, traits, holders, tried)) {
                holders[bit] = Some(place);
                return true;
            }
        }
        false
    }
    let mut holders = [None; u128::BITS as usize];
    (0..traits.len()).all(|place| assign(place, traits, &mut holders, &mut 0))
}

impl Pick {
    pub fn new(items: impl IntoIterator<Item = Item>, min: usize, max: usize) -> Pick {
        Pick { candidates: items.into_iter().map(Candidate::from).collect(), min, max, rule: PickRule::Free }
    }

    pub fn check(&self, picked: &[usize]) -> Result<(), Refusal> {
        require(picked.iter().all(|place| *place < self.candidates.len()), Refusal::NotOffered)?;
        require(picked.len() <= self.max, Refusal::TooMany(self.max))?;
        if !self.rule.repeats() {
            all_different(picked.iter())?;
        }
        self.check_together(picked)?;
        require(picked.len() >= self.min, Refusal::TooFew(self.min))?;
        require(self.is_heavy_enough(picked), Refusal::TotalTooLow(self.least_total()))
    }

    /// The part of the rule that more picks can't mend.
    fn check_together(&self, picked: &[usize]) -> Result<(), Refusal> {
        let mut traits = picked.iter().map(|place| self.candidates[*place].traits);
        match self.rule {
            PickRule::Free | PickRule::Repeats | PickRule::TotalAtLeast(_) | PickRule::TraitsAtLeast(_) => Ok(()),
            PickRule::Share => require(picked.len() < 2 || traits.fold(!0, |a, b| a & b) != 0, Refusal::NotTogether),
            PickRule::Differ => {
                let disjoint = traits.try_fold(0, |seen, next| (seen & next == 0).then_some(seen | next));
                require(disjoint.is_some(), Refusal::NotTogether)
            }
            PickRule::OnePerTrait => require(are_matched(&traits.collect::<Vec<_>>()), Refusal::NotTogether),
            PickRule::TotalAtMost(most) | PickRule::RepeatsUpTo(most) => {
                require(self.total(picked) <= most, Refusal::TotalTooHigh(most))
            }
        }
    }

    fn total(&self, picked: &[usize]) -> i32 {
        picked.iter().fold(0, |total, place| total.saturating_add(self.candidates[*place].weight))
    }

    fn least_total(&self) -> i32 {
        match self.rule {
            PickRule::TotalAtLeast(least) => least,
            PickRule::TraitsAtLeast(least) => least.into(),
            _ => i32::MIN,
        }
    }

    fn is_heavy_enough(&self, picked: &[usize]) -> bool {
        let traits = || picked.iter().fold(0, |traits: u128, place| traits | self.candidates[*place].traits);
        match self.rule {
            PickRule::TotalAtLeast(least) => self.total(picked) >= least,
            PickRule::TraitsAtLeast(least) => traits().count_ones() >= least.into(),
            _ => true,
        }
    }

    /// Takes about `wanted` candidates, the earliest in `preference` that go together. Legal whenever any answer is.
    pub fn take(&self, preference: &[usize], wanted: usize) -> Vec<usize> {
        let picked = self.take_greedily(preference.iter().copied(), wanted);
        if self.check(&picked).is_ok() { picked } else { self.default_picks() }
    }

    fn take_greedily(&self, preference: impl Iterator<Item = usize> + Clone, wanted: usize) -> Vec<usize> {
        let wanted = wanted.max(self.min).min(self.max);
        let preference = preference.filter(|place| *place < self.candidates.len());
        if self.rule == PickRule::Repeats {
            return preference.cycle().take(wanted).collect();
        }
        let mut picked = Vec::new();
        let rounds = if self.rule.repeats() { wanted } else { 1 };
        for place in std::iter::repeat_n(preference, rounds).flatten() {
            if picked.len() >= self.max || (picked.len() >= wanted && self.is_heavy_enough(&picked)) {
                break;
            }
            picked.push(place);
            if self.check_together(&picked).is_err() {
                picked.pop();
            }
        }
        picked
    }

    /// How many go together, where they must differ in one trait or each stand for one.
    pub(crate) fn most_together(&self) -> usize {
        self.take_greedily(0..self.candidates.len(), self.max).len()
    }

    /// A legal answer with few picks, if there is one.
    pub(crate) fn solve(&self) -> Option<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.candidates.len()).collect();
        match self.rule {
            PickRule::TotalAtLeast(_) => order.sort_by_key(|place| std::cmp::Reverse(self.candidates[*place].weight)),
            PickRule::TotalAtMost(_) | PickRule::RepeatsUpTo(_) => {
                order.sort_by_key(|place| self.candidates[*place].weight)
            }
            PickRule::Differ => order.sort_by_key(|place| self.candidates[*place].traits.count_ones()),
            PickRule::Free | PickRule::Repeats | PickRule::OnePerTrait => {}
            PickRule::TraitsAtLeast(_) => {
                order.sort_by_key(|place| std::cmp::Reverse(self.candidates[*place].traits.count_ones()));
                let mut seen = 0;
                order.retain(|place| {
                    let is_new = self.candidates[*place].traits & !seen != 0;
                    seen |= self.candidates[*place].traits;
                    is_new
                });
            }
            PickRule::Share if self.min < 2 => {}
            PickRule::Share => {
                return (0..u128::BITS).find_map(|bit| {
                    let sharing = order.iter().copied().filter(|place| self.candidates[*place].traits >> bit & 1 == 1);
                    Some(self.take_greedily(sharing, self.min)).filter(|picked| self.check(picked).is_ok())
                });
            }
        }
        Some(self.take_greedily(order.into_iter(), self.min)).filter(|picked| self.check(picked).is_ok())
    }

    pub(super) fn default_picks(&self) -> Vec<usize> {
        self.solve().unwrap_or_default()
    }

    pub(super) fn random_picks(&self, rng: &mut impl Rng) -> Vec<usize> {
        let count = self.candidates.len();
        let wanted = rng.random_range(self.min..=self.max.max(self.min));
        let mut order: Vec<usize> = (0..count).collect();
        if self.rule == PickRule::Repeats && count > 0 {
            order = (0..wanted).map(|_| rng.random_range(0..count)).collect();
        }
        order.shuffle(rng);
        self.take(&order, wanted)
    }
}
