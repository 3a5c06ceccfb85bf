//! Looking for uses that pay one mana due.
//!
//! A source with one way, which takes no mana and nothing that another wants, is simply used. The others are
//! searched: first the ways whose order does not matter, and then the rest in each order. A branch is cut as soon as
//! even its best case can't pay.

use std::collections::BTreeSet;

use rummage_model::ManaTypes;
use smallvec::SmallVec;

use super::mana_due::Pip;
use super::matching::{ANY_COST, ManaBalance, Unit, total};
use super::needs::{Allocation, Consumable, Need};
use super::planner::{Conflicts, Plan, Source, Supply, Usable, Use, Verdict};

/// The most work that one search does, in sources looked at. It bounds the depth of the search too.
const WORK_LIMIT: usize = 250_000;

/// A source that is yet to be decided.
#[derive(Clone, Copy)]
struct Open {
    source: usize,
    /// Those of one class are interchangeable.
    class: usize,
}

pub(super) struct Search<'s, 'a> {
    supply: &'s Supply<'a>,
    conflicts: &'s Conflicts,
    pips: SmallVec<[Pip; 8]>,
    generic: u32,
    /// Sources with their ways, in the order of use.
    chosen: Vec<(usize, Usable<'a>)>,
    /// The next is the last.
    open: Vec<Open>,
    /// Those that were passed over, but have a way whose order matters.
    deferred: Vec<Open>,
    pub work: usize,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        supply: &'s Supply<'a>,
        conflicts: &'s Conflicts,
        pips: SmallVec<[Pip; 8]>,
        generic: u32,
        work: usize,
    ) -> Self {
        let chosen = Vec::with_capacity(supply.sources.len());
        let mut search =
            Search { supply, conflicts, pips, generic, chosen, open: Vec::new(), deferred: Vec::new(), work };
        for (place, source) in supply.sources.iter().enumerate() {
            match source.options[..] {
                [] => {}
                [option] if !source.is_ordered(option) && !search.is_contested(place) => {
                    search.chosen.push((place, option))
                }
                _ => search.open.push(Open { source: place, class: place }),
            }
        }
        search
    }

    fn source(&self, place: usize) -> &'s Source<'a> {
        &self.supply.sources[place]
    }

    fn is_contested(&self, source: usize) -> bool {
        self.conflicts.get(source).is_some_and(|conflicts| !conflicts.is_empty())
    }

    pub fn run(&mut self) -> Verdict<()> {
        let is_paid = self.is_paid().unwrap_or_else(|| {
            self.sort_into_classes();
            self.decide_next(None)
        });
        match is_paid {
            true => Verdict::Payable(()),
            false if self.work > WORK_LIMIT => Verdict::Unknown,
            false => Verdict::Unpayable,
        }
    }

    fn sort_into_classes(&mut self) {
        let sources = &self.supply.sources;
        let can_be_removed =
            |option: &Usable| sources.iter().any(|it| it.waits && it.slot == Some(Consumable::Object(option.mana.by)));
        let any_waits = sources.iter().any(|it| it.waits);
        let are_alike = |a: usize, b: usize| {
            let is_same = |(x, y): (&Usable, &Usable)| {
                (&x.mana.takes, x.mana.cost) == (&y.mana.takes, y.mana.cost)
                    && x.gives().eq(y.gives())
                    && !(any_waits && sources[a].is_ordered(*x) && (can_be_removed(x) || can_be_removed(y)))
            };
            self.conflicts.get(a) == self.conflicts.get(b)
                && (sources[a].options.len(), sources[a].waits) == (sources[b].options.len(), sources[b].waits)
                && sources[a].options.iter().zip(&sources[b].options).all(is_same)
        };
        let mut classes: Vec<usize> = Vec::new();
        for open in &mut self.open {
            open.class = classes.iter().copied().find(|class| are_alike(*class, open.source)).unwrap_or(open.source);
            classes.extend((open.class == open.source).then_some(open.class));
        }
        // What needs a choice of others is decided first, as it says how many of those are left.
        let chooses = |option: &Usable| option.mana.needs.iter().any(|need| matches!(need, Need::Choice { .. }));
        self.open.sort_by_key(|it| {
            (sources[it.class].options.iter().any(chooses), std::cmp::Reverse((it.class, it.source)))
        });
        self.settle_large_classes();
    }

    /// Of many that are alike, only as many can have to do other than their best as there are pips and needs.
    fn settle_large_classes(&mut self) {
        let asks = |open: &Open, with_needs: bool| {
            let source = self.source(open.source);
            let needs = |option: Usable<'a>| source.needs(option).map(|it| it.size() as usize).sum::<usize>();
            source
                .options
                .iter()
                .map(|option| option.mana.takes.len() + if with_needs { needs(*option) } else { 0 })
                .max()
        };
        let demanded: usize = self.supply.demands.iter().map(|need| need.size() as usize).sum();
        let (mut open, mut settled) = (Vec::new(), Vec::new());
        for class in self.open.chunk_by(|a, b| a.class == b.class) {
            let (first, least) = (self.source(class[0].source), self.pips.len() + demanded);
            let is_own = |need: &Need| matches!(need, Need::Amount { held: 1, .. });
            let is_simple =
                first.options.iter().all(|option| !first.is_ordered(*option) && option.mana.needs.iter().all(is_own));
            let kept = match is_simple && class.len() > least {
                true => least + self.open.iter().filter_map(|it| asks(it, it.class != class[0].class)).sum::<usize>(),
                false => class.len(),
            };
            let (undecided, rest) = class.split_at(kept.min(class.len()));
            open.extend(undecided);
            settled.extend(rest.iter().map(|it| (it.source, self.source(it.source).options[0])));
        }
        self.open = open;
        self.chosen.extend(settled);
    }

    /// `last` is the class and the rank of the way that was last decided on.
    fn decide_next(&mut self, last: Option<(usize, usize)>) -> bool {
        if let Some(is_paid) = self.is_paid() {
            return is_paid;
        }
        let Some(open) = self.open.pop() else { return self.try_each_order() };
        let source = self.source(open.source);
        // Those that are alike take their ways in order, so that each mix is tried once.
        let first = last.filter(|(class, _)| *class == open.class).map_or(0, |(_, rank)| rank);
        for (rank, option) in source.options.iter().enumerate().skip(first) {
            if !source.is_ordered(*option) && self.try_using(open.source, *option, Some((open.class, rank))) {
                return true;
            }
        }
        let can_wait = source.options.iter().any(|option| source.is_ordered(*option));
        if can_wait || self.is_contested(open.source) {
            let before = self.deferred.len();
            self.deferred.extend(can_wait.then_some(open));
            if self.decide_next(Some((open.class, usize::MAX))) {
                return true;
            }
            self.deferred.truncate(before);
        }
        self.open.push(open);
        false
    }

    fn try_each_order(&mut self) -> bool {
        for place in 0..self.deferred.len() {
            if place > 0 && self.deferred[place - 1].class == self.deferred[place].class {
                continue;
            }
            let open = self.deferred.remove(place);
            let source = self.source(open.source);
            for option in source.options.iter().filter(|option| source.is_ordered(**option)) {
                let gone = Some(Consumable::Object(option.mana.by));
                let is_gone = self.chosen.iter().any(|(earlier, _)| self.source(*earlier).slot == gone);
                if !is_gone && self.try_using(open.source, *option, None) {
                    return true;
                }
            }
            self.deferred.insert(place, open);
        }
        false
    }

    fn try_using(&mut self, source: usize, option: Usable<'a>, decided: Option<(usize, usize)>) -> bool {
        self.chosen.push((source, option));
        let is_paid = self.decide_next(decided);
        if !is_paid {
            self.chosen.pop();
        }
        is_paid
    }

    /// The mana that the chosen uses give and take, each at a stage of its own.
    fn balance(&self) -> ManaBalance {
        let mut balance =
            ManaBalance { units: self.supply.pool.iter().map(|unit| (*unit, 0)).collect(), ..ManaBalance::default() };
        for (stage, (_, option)) in (1..).zip(&self.chosen) {
            balance.units.extend(option.gives().map(|unit| (unit, stage)));
            balance.owe(&option.mana.takes, option.mana.cost, stage);
        }
        balance
    }

    /// The same with like mana taken together, so that a wide board makes a small matching.
    fn summed_balance(&self) -> ManaBalance {
        let (mut balance, mut stage) = (ManaBalance::default(), 0);
        self.supply.pool.iter().for_each(|unit| balance.add(*unit, stage));
        for (_, option) in &self.chosen {
            stage += usize::from(!option.mana.takes.is_empty());
            option.gives().for_each(|unit| balance.add(unit, stage));
            balance.owe(&option.mana.takes, option.mana.cost, stage);
        }
        balance
    }

    /// Whether the chosen uses pay the mana due. `None` if they don't, but more might.
    #[inline(never)]
    fn is_paid(&mut self) -> Option<bool> {
        self.work += self.supply.sources.len() + 1;
        let mut balance = self.summed_balance();
        if self.work > WORK_LIMIT || (!balance.pips.is_empty() && balance.matching().is_none()) || !self.has_its_needs()
        {
            return Some(false);
        }
        balance.owe_mana_due(&self.pips);
        if balance.matching().is_some_and(|it| it.spare() >= self.generic) {
            return Some(true);
        }
        (!self.could_succeed(balance)).then_some(false)
    }

    /// The slots that uses have taken, and their other needs. Only those that matter, unless `all` are wanted.
    fn needs(&self, all: bool) -> (Vec<Need>, impl Iterator<Item = &'a Need>) {
        let uses = self.chosen.iter().filter(move |(source, _)| all || self.is_contested(*source));
        let slots = uses.clone().filter_map(|(source, _)| self.source(*source).slot).map(Need::whole).collect();
        (slots, uses.flat_map(|(source, option)| self.source(*source).needs(*option)).chain(self.supply.demands))
    }

    /// By how much the needs would not be met without these.
    fn shortage(&self, withheld: impl IntoIterator<Item = Consumable>) -> Option<u32> {
        if self.conflicts.is_empty() {
            return Some(0);
        }
        let (slots, others) = self.needs(false);
        Allocation::of(slots.iter().chain(others.collect::<Vec<_>>()), withheld).map(|it| it.short)
    }

    /// What there is one of, and a chosen use or the rest of the cost has for certain.
    fn taken(&self) -> BTreeSet<Consumable> {
        if self.conflicts.is_empty() {
            return BTreeSet::new();
        }
        let (slots, others) = self.needs(false);
        let whole = |need: &Need| if let Need::Amount { of, amount: 1, held: 1 } = need { Some(*of) } else { None };
        slots.iter().filter_map(whole).chain(others.filter_map(whole)).collect()
    }

    fn has_its_needs(&self) -> bool {
        self.shortage([]) == Some(0)
    }

    /// Whether the mana due could be paid if every undecided source gave its most, of all its types, for nothing.
    fn could_succeed(&self, mut balance: ManaBalance) -> bool {
        let mut most = balance.units.iter().map(|(unit, _)| u64::from(unit.count)).sum::<u64>();
        let (mut gainful, taken) = (Vec::new(), self.taken());
        let is_left = |need: &Need| !matches!(need, Need::Amount { of, .. } if taken.contains(of));
        for (place, open) in self.open.iter().chain(&self.deferred).enumerate() {
            let source = self.source(open.source);
            let options = source.options.iter().filter(|option| {
                (place < self.open.len() || source.is_ordered(**option))
                    && source.slot.is_none_or(|slot| !taken.contains(&slot))
                    && source.needs(**option).all(is_left)
            });
            let mut best = Unit { count: 0, pays: 0, ..Unit::of(ManaTypes::NONE) };
            let mut gain = 0;
            for option in options {
                (best.count, gain) = (best.count.max(total(&option.mana.gives)), option.mana.gain().max(gain));
                for unit in option.gives() {
                    best = Unit {
                        types: best.types.union(unit.types),
                        snow: best.snow | unit.snow,
                        pays: best.pays | unit.pays,
                        ..best
                    };
                }
            }
            balance.add(best, 0);
            most += u64::from(gain);
            gainful.extend(source.slot.filter(|_| gain > 0 && self.is_contested(open.source)));
        }
        // Each slot that the needs can't do without is a source that goes unused.
        let unused = if gainful.is_empty() { 0 } else { self.shortage(gainful).unwrap_or(0) };
        self.open.len() + self.deferred.len() > 0
            && most >= balance.pips.len() as u64 + u64::from(self.generic) + u64::from(unused)
            && balance.matching().is_some_and(|it| it.spare() >= self.generic)
    }

    pub fn plan(&self) -> Option<Plan> {
        let mut balance = self.balance();
        balance.owe_mana_due(&self.pips);
        let matching = balance.matching()?;
        let (slots, others) = self.needs(true);
        let mut allocation = Allocation::of(slots.iter().chain(others.collect::<Vec<_>>()), [])?;
        let mut uses = Vec::new();
        for (place, option) in &self.chosen {
            let source = self.source(*place);
            let picks = option.mana.needs.iter().filter_map(|need| match need {
                Need::Choice { among, count } => Some(allocation.hand_out(among, *count)),
                Need::Amount { .. } => None,
            });
            let (spend, make, picks) = (Vec::new(), Vec::new(), picks.collect());
            uses.push(Use {
                option: option.number,
                slot: source.slot,
                is_ordered: source.is_ordered(*option),
                spend,
                make,
                picks,
            });
        }
        for (place, (unit, made)) in balance.units.iter().enumerate() {
            let paid = balance.pips.iter().zip(&matching.payers).filter(|(_, payer)| **payer == Some(place));
            let mut types = Vec::new();
            for ((pip, _, stage), _) in paid {
                types.push(unit.type_for(*pip));
                if let Some(spender) = uses.get_mut(stage - 1) {
                    spender.spend.push((unit.type_for(*pip), unit.pays != ANY_COST));
                }
            }
            if let Some(maker) = made.checked_sub(1) {
                types.resize(unit.count as usize, unit.type_for(Pip::Any));
                uses[maker].make.extend(types);
            }
        }
        Some(Plan { uses, consumed: allocation.used() })
    }
}
