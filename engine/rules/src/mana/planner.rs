//! The one mana planner, for legality, auto-tap and bots. It knows sources only as what they take and give.
//!
//! Which mana pays which pip is a bipartite matching. Only sources with several uses, or with a mana cost of their
//! own, are searched, and a branch is cut as soon as even its best case can't pay.

use rummage_model::{ManaType, ManaTypes};
use smallvec::SmallVec;

use super::bill::{Bill, Pip};

/// The most branches that one search tries. Past it the bill counts as unpayable, and can still be paid by hand.
const SEARCH_LIMIT: u32 = 20_000;

/// One mana, which can be of any of these types. With none it pays only generic mana.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub types: ManaTypes,
    pub snow: bool,
    /// It can go only toward the bill itself, not toward another source's cost.
    pub bill_only: bool,
}

impl Unit {
    pub fn of(types: ManaTypes) -> Unit {
        Unit { types, snow: false, bill_only: false }
    }

    fn pays(self, pip: Pip) -> bool {
        match pip {
            Pip::Any => true,
            Pip::OneOf(types) => self.types.intersects(types),
            Pip::Snow => self.snow,
        }
    }

    /// The type to make it for this pip, or for generic mana.
    fn type_for(self, pip: Option<Pip>) -> ManaType {
        let types = if let Some(Pip::OneOf(types)) = pip { self.types.intersection(types) } else { self.types };
        types.iter().next().unwrap_or(ManaType::Colorless)
    }
}

/// One way to use a source.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Yield {
    pub takes: SmallVec<[Pip; 2]>,
    pub gives: SmallVec<[Unit; 3]>,
}

/// Mana in hand, and sources that can each be used once, in one of their ways.
#[derive(Clone, Default)]
pub(super) struct Supply<'a> {
    pub pool: Vec<Unit>,
    /// A way that is `None` may not be used.
    pub sources: Vec<SmallVec<[Option<&'a Yield>; 2]>>,
}

/// Use this way of this source.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Use {
    pub source: usize,
    pub way: usize,
    pub spend: Vec<ManaType>,
    pub make: Vec<ManaType>,
}

/// Mana that is there from one stage on, or that is needed at one.
type Staged<T> = SmallVec<[(T, usize); 24]>;

const LAST: usize = usize::MAX;

/// For each unit, the pip that it pays; `None` if some pip can't be paid. Earlier units are preferred.
pub(super) fn assign(units: &[(Unit, usize)], pips: &[(Pip, usize)]) -> Option<SmallVec<[Option<usize>; 24]>> {
    fn augment(
        pip: usize,
        fits: &impl Fn(usize, usize) -> bool,
        paid: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        let free = (0..paid.len()).find(|unit| paid[*unit].is_none() && fits(*unit, pip));
        let freed = free.or_else(|| {
            (0..paid.len()).find(|unit| {
                fits(*unit, pip)
                    && !std::mem::replace(&mut tried[*unit], true)
                    && paid[*unit].is_some_and(|other| augment(other, fits, paid, tried))
            })
        });
        freed.inspect(|unit| paid[*unit] = Some(pip)).is_some()
    }
    let fits = |unit: usize, pip: usize| {
        let ((unit, made), (pip, needed)) = (units[unit], pips[pip]);
        unit.pays(pip) && (needed == LAST || (made < needed && !unit.bill_only))
    };
    let mut paid: SmallVec<[_; 24]> = smallvec::smallvec![None; units.len()];
    let mut tried: SmallVec<[bool; 24]> = smallvec::smallvec![false; units.len()];
    let all_paid = (0..pips.len()).all(|pip| {
        tried.fill(false);
        augment(pip, &fits, &mut paid, &mut tried)
    });
    all_paid.then_some(paid)
}

struct Search<'s, 'a> {
    supply: &'s Supply<'a>,
    pips: SmallVec<[Pip; 8]>,
    generic: u32,
    /// Sources with their ways, in the order of use.
    chosen: Vec<(usize, usize, &'a Yield)>,
    /// Sources not yet decided.
    open: Vec<usize>,
    branches: u32,
}

impl<'a> Supply<'a> {
    fn ways(&self, source: usize) -> impl Iterator<Item = (usize, &'a Yield)> + Clone {
        self.sources[source].iter().enumerate().filter_map(|(place, way)| Some((place, (*way)?)))
    }

    fn best_gain(&self, source: usize) -> usize {
        self.ways(source).map(|(_, way)| way.gives.len().saturating_sub(way.takes.len())).max().unwrap_or(0)
    }

    /// No bill larger than this can be paid.
    pub fn ceiling(&self) -> u32 {
        (self.pool.len() + (0..self.sources.len()).map(|source| self.best_gain(source)).sum::<usize>()) as u32
    }

    pub fn can_pay(&self, bill: &Bill) -> bool {
        self.search(bill, |_| ()).is_some()
    }

    /// Uses that pay the bill, in order. They may be more than it needs; see `trim`.
    pub fn uses(&self, bill: &Bill) -> Option<Vec<Use>> {
        self.search(bill, |search| search.uses())
    }

    fn search<T>(&self, bill: &Bill, found: impl Fn(&Search) -> T) -> Option<T> {
        if bill.size() > self.ceiling() {
            return None;
        }
        bill.readings().find_map(|(pips, generic)| {
            let mut search = Search {
                supply: self,
                pips,
                generic,
                chosen: Vec::with_capacity(self.sources.len()),
                open: Vec::new(),
                branches: 0,
            };
            for source in 0..self.sources.len() {
                let mut ways = self.ways(source);
                match (ways.next(), ways.next()) {
                    (Some((place, way)), None) if way.takes.is_empty() => search.chosen.push((source, place, way)),
                    (Some(_), _) => search.open.push(source),
                    (None, _) => {}
                }
            }
            search.run().then(|| found(&search))
        })
    }

    /// Rules out each of these ways (or with `None`, a whole source) in turn, if the bill can be paid without it.
    pub fn trim(&mut self, bill: &Bill, rather_not: impl Iterator<Item = (usize, Option<usize>)>) {
        for (source, way) in rather_not {
            let before = self.sources[source].clone();
            match way {
                Some(way) => self.sources[source][way] = None,
                None => self.sources[source].fill(None),
            }
            if !self.can_pay(bill) {
                self.sources[source] = before;
            }
        }
    }
}

impl Search<'_, '_> {
    fn run(&mut self) -> bool {
        let (units, mut pips) = self.ledger();
        if assign(&units, &pips).is_none() {
            return false;
        }
        pips.extend(self.pips.iter().map(|pip| (*pip, LAST)));
        let short = (pips.len() + self.generic as usize).saturating_sub(units.len());
        if short == 0 && assign(&units, &pips).is_some() {
            return true;
        }
        self.branches += 1;
        if self.branches > SEARCH_LIMIT || !self.could_succeed(units, &pips, short) {
            return false;
        }
        // A source that takes no mana is as well used now as later, so there is no need to try the others first.
        let takes_nothing = |source: &usize| self.supply.ways(*source).all(|(_, way)| way.takes.is_empty());
        if let Some(place) = self.open.iter().position(takes_nothing) {
            return self.try_source(place);
        }
        (0..self.open.len()).any(|place| {
            let sources = &self.supply.sources;
            let is_new = self.open[..place].iter().all(|earlier| sources[*earlier] != sources[self.open[place]]);
            is_new && self.try_source(place)
        })
    }

    fn try_source(&mut self, place: usize) -> bool {
        let source = self.open.remove(place);
        let spending_has_begun = self.chosen.last().is_some_and(|(.., way)| !way.takes.is_empty());
        for (number, way) in self.supply.ways(source).filter(|(_, way)| !(spending_has_begun && way.takes.is_empty())) {
            self.chosen.push((source, number, way));
            if self.run() {
                return true;
            }
            self.chosen.pop();
        }
        self.open.insert(place, source);
        false
    }

    /// The mana that the chosen uses give, and that they take.
    fn ledger(&self) -> (Staged<Unit>, Staged<Pip>) {
        let mut units: Staged<Unit> = self.supply.pool.iter().map(|unit| (*unit, 0)).collect();
        let mut pips = Staged::new();
        for (stage, (.., way)) in (1..).zip(&self.chosen) {
            units.extend(way.gives.iter().map(|unit| (*unit, stage)));
            pips.extend(way.takes.iter().map(|pip| (*pip, stage)));
        }
        (units, pips)
    }

    /// Whether the bill could be paid if every open source gave its most, of all its types, for nothing.
    fn could_succeed(&self, mut units: Staged<Unit>, pips: &[(Pip, usize)], short: usize) -> bool {
        for source in &self.open {
            let ways = self.supply.ways(*source).map(|(_, way)| &way.gives);
            let types = ways.clone().flatten().fold(ManaTypes::NONE, |types, unit| types.union(unit.types));
            let best = Unit { snow: ways.clone().flatten().any(|unit| unit.snow), ..Unit::of(types) };
            units.extend(std::iter::repeat_n((best, 0), ways.map(|gives| gives.len()).max().unwrap_or(0)));
        }
        let gain: usize = self.open.iter().map(|source| self.supply.best_gain(*source)).sum();
        !self.open.is_empty() && gain >= short && assign(&units, pips).is_some()
    }

    fn uses(&self) -> Vec<Use> {
        let (units, mut pips) = self.ledger();
        pips.extend(self.pips.iter().map(|pip| (*pip, LAST)));
        let paid = assign(&units, &pips).unwrap_or_default();
        let made = || {
            units
                .iter()
                .zip(&paid)
                .map(|((unit, stage), pip)| (unit.type_for(pip.map(|pip| pips[pip].0)), *stage, *pip))
        };
        let describe = |(stage, (source, way, _)): (usize, &(usize, usize, &Yield))| Use {
            source: *source,
            way: *way,
            spend: made()
                .filter(|(.., pip)| pip.is_some_and(|pip| pips[pip].1 == stage))
                .map(|(mana, ..)| mana)
                .collect(),
            make: made().filter(|(_, made_at, _)| *made_at == stage).map(|(mana, ..)| mana).collect(),
        };
        (1..).zip(&self.chosen).map(describe).collect()
    }
}

/// Whether these units are enough for the bill.
pub(super) fn covers(units: impl Iterator<Item = Unit>, bill: &Bill) -> bool {
    let units: Staged<Unit> = units.map(|unit| (unit, 0)).collect();
    bill.readings().any(|(pips, generic)| {
        pips.len() + generic as usize <= units.len()
            && assign(&units, &pips.iter().map(|pip| (*pip, LAST)).collect::<Staged<_>>()).is_some()
    })
}

/// Which of these units to spend on the bill, earlier ones first.
pub(super) fn settle(units: &[Unit], bill: &Bill) -> Option<Vec<usize>> {
    let units: Staged<Unit> = units.iter().map(|unit| (*unit, 0)).collect();
    bill.readings().find_map(|(pips, generic)| {
        let paid = assign(&units, &pips.iter().map(|pip| (*pip, LAST)).collect::<Vec<_>>())?;
        let (mut spent, spare): (Vec<usize>, Vec<usize>) = (0..units.len()).partition(|unit| paid[*unit].is_some());
        spent.extend(spare.get(..generic as usize)?);
        Some(spent)
    })
}

#[cfg(test)]
mod tests {
    use rummage_model::ManaCost;

    use super::*;

    fn bill(cost: &str) -> Bill {
        let mut bill = Bill::default();
        bill.add(&cost.parse().unwrap(), 1, 0);
        bill
    }

    /// "{1}>{W}{U}" takes {1} and gives {W}{U}; "|" parts the ways of one source.
    fn can_pay(sources: &[&str], cost: &str) -> bool {
        let way = |text: &str| {
            let (takes, gives) = text.split_once('>').unwrap_or(("", text));
            let (mut takes, generic) = bill(takes).readings().next().unwrap();
            takes.extend(std::iter::repeat_n(Pip::Any, generic as usize));
            let gives = gives.parse::<ManaCost>().unwrap().symbols().map(|it| Unit::of(it.types())).collect();
            Yield { takes: takes.into_iter().collect(), gives }
        };
        let yields: Vec<Vec<Yield>> = sources.iter().map(|source| source.split('|').map(way).collect()).collect();
        let sources = yields.iter().map(|ways| ways.iter().map(Some).collect()).collect();
        Supply { pool: Vec::new(), sources }.can_pay(&bill(cost))
    }

    #[test]
    fn dual_lands_are_matched_to_the_pips_that_need_them() {
        assert!(can_pay(&["{W/U}", "{W}"], "{W}{U}"));
        assert!(!can_pay(&["{W/U}", "{G}"], "{W}{U}"));
    }

    #[test]
    fn signets_cannot_pay_for_each_other() {
        assert!(!can_pay(&["{1}>{W}{U}", "{1}>{B}{R}"], "{1}"));
    }

    #[test]
    fn signets_are_chained_in_the_order_that_leaves_the_right_colors() {
        let sources = ["{G}", "{1}>{W}{U}", "{1}>{B}{R}"];
        assert!(can_pay(&sources, "{W}{U}{B}"));
        assert!(can_pay(&sources, "{B}{R}{W}"));
        assert!(!can_pay(&sources, "{W}{U}{G}{B}"));
    }

    #[test]
    fn filter_land_needs_one_of_its_colors_to_start() {
        let filter = "{C}|{W/U}>{W/U}{W/U}";
        assert!(can_pay(&[filter, "{W}"], "{U}{U}"));
        assert!(!can_pay(&[filter, "{G}"], "{U}"));
        assert!(can_pay(&["{1}>{W}{B}", filter], "{W}{B}"));
    }

    #[test]
    fn three_mana_of_one_color_is_not_split() {
        let lotus = "{W}{W}{W}|{U}{U}{U}";
        assert!(can_pay(&[lotus], "{1}{U}{U}"));
        assert!(!can_pay(&[lotus], "{W}{U}"));
    }

    #[test]
    fn two_or_white_is_paid_either_way() {
        assert!(can_pay(&["{W}", "{G}", "{G}"], "{2/W}{2/W}"));
        assert!(!can_pay(&["{W}", "{G}"], "{2/W}{2/W}"));
    }
}
