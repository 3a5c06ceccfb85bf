//! A total mana cost (CR 601.2f).

use rummage_model::{Colors, ManaCost, ManaSymbol, ManaTypes, Substitution, Word};
use smallvec::SmallVec;

use super::MANA_LIMIT;

/// What one mana must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pip {
    Any,
    OneOf(ManaTypes),
    /// A symbol of the `printed` types that an effect lets this `mana`, or snow mana, pay for (CR 609.4b).
    Substituted {
        printed: ManaTypes,
        mana: ManaTypes,
        snow: bool,
    },
    Snow,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ManaDue {
    generic: u32,
    /// All but generic and X.
    symbols: SmallVec<[ManaSymbol; 4]>,
    pub substitutions: Vec<Substitution>,
    /// The rest are what the terms of mana may ask of the cost (CR 106.6).
    pub has_x: bool,
    pub keyword: Option<Word>,
    pub purpose: Option<&'static str>,
}

fn is_phyrexian(symbol: &ManaSymbol) -> bool {
    matches!(symbol, ManaSymbol::Phyrexian(_) | ManaSymbol::HybridPhyrexian(..))
}

impl ManaDue {
    pub fn of_generic(amount: u32) -> ManaDue {
        ManaDue { generic: amount, ..ManaDue::default() }
    }

    /// Past what a pool holds nobody can pay, so the rest need not be told apart.
    fn add_symbols(&mut self, symbol: ManaSymbol, count: u32) {
        self.symbols.extend(std::iter::repeat_n(symbol, count.min(MANA_LIMIT) as usize));
        self.add_generic(count.saturating_sub(MANA_LIMIT));
    }

    pub fn add_generic(&mut self, amount: u32) {
        self.generic = self.generic.saturating_add(amount);
    }

    pub fn add(&mut self, cost: &ManaCost, times: u32, x: u32) {
        for symbol in cost.symbols() {
            match symbol {
                ManaSymbol::X => {
                    self.has_x = true;
                    self.add_generic(x.saturating_mul(times));
                }
                ManaSymbol::Generic(amount) => self.add_generic(amount.saturating_mul(times)),
                _ => self.add_symbols(symbol, times),
            }
        }
    }

    /// CR 118.7: generic mana reduces only generic mana; a colour reduces its own, or else generic.
    pub fn reduce(&mut self, by: &ManaCost, times: u32, x: u32) {
        let mut reduction = ManaDue::default();
        reduction.add(by, times, x);
        for symbol in reduction.symbols {
            match self.symbols.iter().position(|own| own.types().intersects(symbol.types())) {
                Some(place) => drop(self.symbols.remove(place)),
                None => reduction.generic = reduction.generic.saturating_add(1),
            }
        }
        self.reduce_generic(reduction.generic);
    }

    pub fn reduce_generic(&mut self, amount: u32) {
        self.generic = self.generic.saturating_sub(amount);
    }

    /// Makes its generic mana payable only with this colour. With none, it takes more than anyone has.
    pub fn confine_to(&mut self, color: Option<rummage_model::Color>) {
        match color {
            Some(color) => {
                let count = std::mem::take(&mut self.generic);
                self.add_symbols(ManaSymbol::Of(color.into()), count);
            }
            None if self.generic > 0 => self.add_generic(MANA_LIMIT),
            None => {}
        }
    }

    /// If it has an X, the type of each symbol that only one type can pay.
    pub fn demanded_beside_x(&self) -> Vec<rummage_model::ManaType> {
        let only_type = |symbol: &ManaSymbol| symbol.types().iter().next().filter(|_| symbol.types().len() == 1);
        self.symbols.iter().filter(|_| self.has_x).filter_map(only_type).collect()
    }
    /// Makes so much of its generic mana payable only with the first or the last of these types.
    pub fn confine_some_to(&mut self, count: u32, types: ManaTypes) {
        let (Some(first), Some(last)) = (types.iter().next(), types.iter().last()) else { return };
        let count = count.min(self.generic);
        self.generic -= count;
        self.add_symbols(if first == last { ManaSymbol::Of(first) } else { ManaSymbol::Hybrid(first, last) }, count);
    }

    fn pip(&self, symbol: ManaSymbol) -> Pip {
        let printed = symbol.types();
        if symbol == ManaSymbol::Snow {
            return Pip::Snow;
        } else if self.substitutions.is_empty() {
            return Pip::OneOf(printed);
        }
        let fitting = || self.substitutions.iter().filter(|it| it.pays.intersects(printed));
        let barring = self.substitutions.iter().filter(|it| it.only && !it.pays.intersects(printed));
        let allowed = fitting().filter(|it| !it.snow).fold(printed, |types, it| types.union(it.mana));
        let mana = barring.fold(allowed, |types, it| types.difference(it.mana));
        Pip::Substituted { printed, mana, snow: fitting().any(|it| it.snow) }
    }

    /// As [`ManaDue::reduce`], but what is left over does not reduce generic mana.
    pub fn reduce_colors(&mut self, by: &ManaCost, times: u32) {
        let generic = self.generic;
        self.reduce(by, times, 0);
        self.generic = generic;
    }

    pub fn generic(&self) -> u32 {
        self.generic
    }

    /// Makes each symbol of these colours Phyrexian.
    pub fn allow_life_for(&mut self, colors: Colors) {
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.colors().intersects(colors)) {
            match *symbol {
                ManaSymbol::Of(mana) => *symbol = ManaSymbol::Phyrexian(mana),
                ManaSymbol::Hybrid(a, b) => *symbol = ManaSymbol::HybridPhyrexian(a, b),
                _ => {}
            }
        }
    }

    /// Adds generic mana until it comes to this much.
    pub fn raise_to(&mut self, least: u32) {
        self.add_generic(least.saturating_sub(self.size()));
    }

    pub fn is_free(&self) -> bool {
        self.generic == 0 && self.symbols.is_empty()
    }

    /// The least mana that could pay it.
    pub fn size(&self) -> u32 {
        self.generic.saturating_add(self.symbols.len() as u32)
    }

    /// Whether it can't be paid with this much mana of these types, nor with life.
    pub(super) fn exceeds(&self, mana: u32, types: ManaTypes) -> bool {
        let is_missing = |symbol: &ManaSymbol| matches!(symbol, ManaSymbol::Of(kind) if !types.contains(*kind));
        self.size() - self.phyrexian_symbols() > mana || self.symbols.iter().any(is_missing)
    }

    pub fn phyrexian_symbols(&self) -> u32 {
        self.symbols.iter().filter(|symbol| is_phyrexian(symbol)).count() as u32
    }

    /// Each way to leave this many Phyrexian symbols to be paid with life (CR 107.4f).
    pub fn without_phyrexian(&self, count: u32) -> impl Iterator<Item = ManaDue> {
        self.choices(is_phyrexian).filter(move |(dropped, _)| *dropped == count).map(|(_, mana_due)| mana_due)
    }

    /// The mana due without each mix of some of its symbols, with how many those are; the whole mana due first.
    fn choices(&self, optional: fn(&ManaSymbol) -> bool) -> impl Iterator<Item = (u32, ManaDue)> {
        let mut kinds: SmallVec<[(ManaSymbol, u64); 2]> = SmallVec::new();
        for symbol in self.symbols.iter().filter(|symbol| optional(symbol)) {
            match kinds.iter_mut().find(|(kind, _)| kind == symbol) {
                Some((_, count)) => *count += 1,
                None => kinds.push((*symbol, 1)),
            }
        }
        (0..kinds.iter().map(|(_, count)| count + 1).fold(1, u64::saturating_mul)).map(move |mut mix| {
            let mut mana_due = self.clone();
            for (kind, count) in &kinds {
                let mut to_drop = mix % (count + 1);
                mix /= count + 1;
                mana_due.symbols.retain(|symbol| {
                    let is_dropped = symbol == kind && to_drop > 0;
                    to_drop -= u64::from(is_dropped);
                    !is_dropped
                });
            }
            ((self.symbols.len() - mana_due.symbols.len()) as u32, mana_due)
        })
    }

    /// Each way to read it as pips and generic mana: {2/W} can go either way (CR 107.4e).
    pub(super) fn readings(&self) -> impl Iterator<Item = (SmallVec<[Pip; 8]>, u32)> {
        self.choices(|symbol| matches!(symbol, ManaSymbol::TwoOr(_))).map(|(as_generic, mana_due)| {
            let pip = |symbol: &ManaSymbol| mana_due.pip(*symbol);
            (mana_due.symbols.iter().map(pip).collect(), mana_due.generic.saturating_add(2 * as_generic))
        })
    }

    pub fn to_cost(&self) -> ManaCost {
        let generic = (self.generic > 0 || self.symbols.is_empty()).then_some(ManaSymbol::Generic(self.generic));
        ManaCost(generic.into_iter().chain(self.symbols.iter().copied()).collect())
    }
}
