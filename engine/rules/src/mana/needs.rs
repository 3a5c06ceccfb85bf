//! What mana abilities and the other parts of a cost compete for: nothing pays twice (CR 118.10).

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rummage_model::CounterKind;

use crate::{Entity, ObjectId};

/// Something that paying uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Consumable {
    /// A permanent's being untapped.
    Untapped(ObjectId),
    /// A permanent's being tapped, for a cost that untaps it.
    Tapped(ObjectId),
    /// An object's being in its zone.
    Object(ObjectId),
    /// The times that an ability can still be activated.
    Activations(ObjectId, u16),
    Counters(Entity, CounterKind),
    Life,
    Library,
}

impl Consumable {
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Consumable::Untapped(id) | Consumable::Tapped(id) | Consumable::Object(id) => Some(id),
            Consumable::Activations(id, _) => Some(id),
            Consumable::Counters(holder, _) => holder.object(),
            Consumable::Life | Consumable::Library => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Need {
    /// So much of the `held` that there is.
    Amount { of: Consumable, amount: u32, held: u32 },
    /// So many of these, of which there is one each. The earlier are preferred.
    Choice { among: Rc<[Consumable]>, count: u32 },
}

impl Need {
    pub fn whole(of: Consumable) -> Need {
        Need::Amount { of, amount: 1, held: 1 }
    }

    pub fn candidates(&self) -> &[Consumable] {
        match self {
            Need::Amount { of, .. } => std::slice::from_ref(of),
            Need::Choice { among, .. } => among,
        }
    }

    pub fn size(&self) -> u32 {
        let (Need::Amount { amount: size, .. } | Need::Choice { count: size, .. }) = self;
        *size
    }

    /// How often it could be met, if nothing else needed the same.
    pub(super) fn times(&self) -> u32 {
        let held = if let Need::Amount { held, .. } = self { *held } else { self.candidates().len() as u32 };
        held.checked_div(self.size()).unwrap_or(u32::MAX)
    }
}

/// Which need gets what: a bipartite matching.
pub(super) struct Allocation<'a> {
    /// The choices, with those among the same list taken together.
    choices: Vec<(&'a Rc<[Consumable]>, u32)>,
    /// The place of the choice that has it; `None` if no choice can.
    holders: BTreeMap<Consumable, Option<usize>>,
    /// By how much the needs are not met.
    pub short: u32,
}

pub(crate) fn can_meet(needs: &[Need]) -> bool {
    Allocation::of(needs.iter(), []).is_some_and(|it| it.short == 0)
}

impl<'a> Allocation<'a> {
    /// Does without what is `withheld`. `None` if the amounts alone are more than there is.
    pub fn of(
        needs: impl Iterator<Item = &'a Need>,
        withheld: impl IntoIterator<Item = Consumable>,
    ) -> Option<Allocation<'a>> {
        let holders = withheld.into_iter().map(|it| (it, None)).collect();
        let mut all = Allocation { choices: Vec::new(), holders, short: 0 };
        let mut used: BTreeMap<Consumable, u32> = BTreeMap::new();
        for need in needs {
            match need {
                Need::Amount { of, amount, held } => {
                    let total = used.entry(*of).or_default();
                    *total = total.checked_add(*amount).filter(|total| total <= held)?;
                }
                Need::Choice { among, count } => match all.choices.iter_mut().find(|it| Rc::ptr_eq(it.0, among)) {
                    Some((_, total)) => *total = total.saturating_add(*count),
                    None => all.choices.push((among, *count)),
                },
            }
        }
        for consumable in used.into_keys() {
            all.short += u32::from(all.holders.insert(consumable, None).is_some());
        }
        for choice in 0..all.choices.len() {
            let (among, mut left) = all.choices[choice];
            for candidate in among.iter() {
                if left > 0 && !all.holders.contains_key(candidate) {
                    all.holders.insert(*candidate, Some(choice));
                    left -= 1;
                }
            }
            while left > 0 && all.take_one(choice, &mut BTreeSet::from([choice])) {
                left -= 1;
            }
            all.short = all.short.saturating_add(left);
        }
        Some(all)
    }

    /// A free one, or else one from a choice that can make do with another.
    fn take_one(&mut self, choice: usize, asked: &mut BTreeSet<usize>) -> bool {
        let among = self.choices[choice].0;
        let free = among.iter().find(|it| !self.holders.contains_key(it));
        let found = free.or_else(|| {
            among
                .iter()
                .find(|it| self.holders[it].is_some_and(|other| asked.insert(other) && self.take_one(other, asked)))
        });
        found.inspect(|it| _ = self.holders.insert(**it, Some(choice))).is_some()
    }

    /// All that goes to some need.
    pub fn used(&self) -> BTreeSet<Consumable> {
        self.holders.keys().copied().collect()
    }

    /// What one choice gets. Each call hands out others.
    pub fn hand_out(&mut self, among: &Rc<[Consumable]>, count: u32) -> Vec<Consumable> {
        let choice = self.choices.iter().position(|it| Rc::ptr_eq(it.0, among));
        let held = among.iter().filter(|it| self.holders.get(it) == Some(&choice));
        let picked: Vec<Consumable> = held.take(count as usize).copied().collect();
        self.holders.extend(picked.iter().map(|it| (*it, None)));
        picked
    }
}
