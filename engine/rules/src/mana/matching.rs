//! Which mana pays which pip: a bipartite matching.

use rummage_model::{ManaType, ManaTypes};
use smallvec::{SmallVec, smallvec};

use super::mana_due::{ManaDue, Pip};

/// A set of costs: the mana due, and those of the mana abilities that cost mana.
pub(super) type Costs = u32;

pub(super) const THE_MANA_DUE: Costs = 1;
/// The mana due, but for its generic mana. What is no mana, as in convoke, pays `THE_MANA_DUE` without this.
pub(super) const ITS_SYMBOLS: Costs = 1 << (Costs::BITS - 1);
pub(super) const ANY_COST: Costs = Costs::MAX;

/// So many mana, each of which can be of any of these types. With none it pays only generic mana.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub types: ManaTypes,
    pub snow: bool,
    pub count: u32,
    /// What it may be spent on (CR 106.6).
    pub pays: Costs,
}

impl Unit {
    pub fn of(types: ManaTypes) -> Unit {
        Unit { types, snow: false, count: 1, pays: ANY_COST }
    }

    fn suits(self, pip: Pip) -> bool {
        match pip {
            Pip::Any => true,
            Pip::OneOf(types) => self.types.intersects(types),
            Pip::Snow => self.snow,
            Pip::Substituted { printed, .. } if self.pays == THE_MANA_DUE => self.types.intersects(printed),
            Pip::Substituted { mana, snow, .. } => self.types.intersects(mana) || (snow && self.snow),
        }
    }

    /// The type to make it for this pip.
    pub fn type_for(self, pip: Pip) -> ManaType {
        let types = match pip {
            Pip::OneOf(types) => self.types.intersection(types),
            Pip::Substituted { mana, .. } if self.types.intersects(mana) => self.types.intersection(mana),
            _ => self.types,
        };
        types.iter().next().unwrap_or(ManaType::Colorless)
    }
}

/// Takes neighbours that are alike together.
pub(super) fn in_runs<List: Default + Extend<Unit> + AsMut<[Unit]>>(units: impl Iterator<Item = Unit>) -> List {
    let mut runs = List::default();
    for unit in units {
        match runs.as_mut().last_mut() {
            Some(last) if Unit { count: unit.count, ..*last } == unit => last.count += unit.count,
            _ => runs.extend([unit]),
        }
    }
    runs
}

pub(super) fn total(units: &[Unit]) -> u32 {
    units.iter().fold(0, |total, unit| total.saturating_add(unit.count))
}

/// The stage at which the mana due is paid.
pub(super) const LAST: usize = usize::MAX;

/// Mana that is there after one stage, and mana that is owed at one, for one cost.
#[derive(Default)]
pub(super) struct ManaBalance {
    pub units: SmallVec<[(Unit, usize); 16]>,
    pub pips: SmallVec<[(Pip, Costs, usize); 8]>,
}

pub(super) struct Matching<'a> {
    balance: &'a ManaBalance,
    /// For each pip, the unit that pays it.
    pub payers: SmallVec<[Option<usize>; 8]>,
    /// For each unit, how much of it is not spent.
    pub left: SmallVec<[u32; 16]>,
}

impl ManaBalance {
    /// Together with any like it.
    pub fn add(&mut self, unit: Unit, stage: usize) {
        let is_like = |(held, made): &&mut (Unit, usize)| *made == stage && Unit { count: unit.count, ..*held } == unit;
        match self.units.iter_mut().rev().find(is_like) {
            Some((held, _)) => held.count = held.count.saturating_add(unit.count),
            None => self.units.push((unit, stage)),
        }
    }

    pub fn owe(&mut self, pips: &[Pip], cost: Costs, stage: usize) {
        self.pips.extend(pips.iter().map(|pip| (*pip, cost, stage)));
    }

    pub fn owe_mana_due(&mut self, pips: &[Pip]) {
        self.owe(pips, THE_MANA_DUE | ITS_SYMBOLS, LAST);
    }

    /// `None` if some pip can't be paid. Earlier units are preferred, and all that can be is left for the mana due.
    pub fn matching(&self) -> Option<Matching<'_>> {
        let left = self.units.iter().map(|(unit, _)| unit.count).collect();
        let mut matching = Matching { balance: self, payers: smallvec![None; self.pips.len()], left };
        let mut tried: SmallVec<[bool; 16]> = smallvec![false; self.units.len()];
        // A unit that is spent stays spent, so those that are of no use to the mana due go first.
        if self.units.iter().any(|(unit, _)| unit.pays & THE_MANA_DUE == 0) {
            for pip in 0..self.pips.len() {
                tried.iter_mut().zip(&self.units).for_each(|(tried, (unit, _))| *tried = unit.pays & THE_MANA_DUE != 0);
                matching.pay(pip, &mut tried);
            }
        }
        let all_paid = (0..self.pips.len()).all(|pip| {
            tried.fill(false);
            matching.payers[pip].is_some() || matching.pay(pip, &mut tried)
        });
        all_paid.then_some(matching)
    }
}

impl Matching<'_> {
    /// With spare mana, or else with that of a pip which can make do with other mana.
    fn pay(&mut self, pip: usize, tried: &mut [bool]) -> bool {
        let (units, (wanted, cost, needed)) = (&self.balance.units, self.balance.pips[pip]);
        let fits = |place: &usize| {
            let (unit, made) = units[*place];
            unit.suits(wanted) && unit.pays & cost != 0 && made < needed
        };
        let spare = (0..units.len()).find(|unit| self.left[*unit] > 0 && !tried[*unit] && fits(unit));
        spare.inspect(|unit| self.left[*unit] -= 1);
        let payer = spare.or_else(|| {
            (0..units.len()).filter(fits).find(|unit| {
                !std::mem::replace(&mut tried[*unit], true)
                    && (0..self.payers.len()).any(|other| self.payers[other] == Some(*unit) && self.pay(other, tried))
            })
        });
        payer.inspect(|unit| self.payers[pip] = Some(*unit)).is_some()
    }

    /// What is left for the mana due's generic mana.
    pub fn spare(&self) -> u32 {
        let usable = self.balance.units.iter().zip(&self.left).filter(|((unit, _), _)| unit.pays & THE_MANA_DUE != 0);
        usable.fold(0, |total, (_, left)| total.saturating_add(*left))
    }
}

/// How much of each of these units to spend on the mana due, earlier ones first.
pub(super) fn settle(units: &[Unit], mana_due: &ManaDue) -> Option<SmallVec<[u32; 16]>> {
    (total(units) >= mana_due.size()).then_some(())?;
    let mut balance = ManaBalance { units: units.iter().map(|unit| (*unit, 0)).collect(), ..ManaBalance::default() };
    mana_due.readings().find_map(|(pips, mut generic)| {
        balance.pips.clear();
        balance.owe_mana_due(&pips);
        let matching = balance.matching().filter(|it| it.spare() >= generic)?;
        let spent = units.iter().zip(matching.left).map(|(unit, left)| {
            let on_generic = if unit.pays & THE_MANA_DUE == 0 { 0 } else { left.min(generic) };
            generic -= on_generic;
            unit.count - left + on_generic
        });
        Some(spent.collect())
    })
}

/// Whether so much mana of each type would be enough for a mana cost whose X is 0.
pub(crate) fn would_pay(mana: [u32; 6], cost: &rummage_model::ManaCost) -> bool {
    let held = ManaType::ALL.into_iter().zip(mana).filter(|(_, count)| *count > 0);
    let units: Vec<Unit> = held.map(|(kind, count)| Unit { count, ..Unit::of(ManaTypes::only(kind)) }).collect();
    let mut mana_due = ManaDue::default();
    mana_due.add(cost, 1, 0);
    mana_due.without_phyrexian(0).any(|due| settle(&units, &due).is_some())
}
