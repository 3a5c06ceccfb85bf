//! What a player could pay with: every mana ability in every zone, and convoke, improvise and delve.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use rummage_model::{CardType, Keyword, ManaTerms, ManaTypes, Rule, SpendingRestriction, Word, Zone};
use smallvec::SmallVec;

use super::abilities::{Loss, ManaAbility, ManaOption, Times, pays_at_once};
use super::matching::{ANY_COST, Costs, ITS_SYMBOLS, THE_MANA_DUE, Unit, in_runs, settle, total};
use super::needs::{Consumable, Need};
use super::planner::{RESTRICTED, Source, Supply, Usable};
use super::{MANA_LIMIT, ManaDue};
use crate::play::largest;
use crate::state::{Mana, Object, Scope};
use crate::{Action, Game, ObjectId, PlayerId};

/// What mana is being spent on.
#[derive(Clone, Copy)]
pub(crate) enum Spend<'a> {
    Cast(&'a Object),
    Activate(&'a Object),
    Other,
}

impl<'a> Spend<'a> {
    /// The only sources whose mana the spell takes, if it says so.
    pub fn only_sources(self) -> Option<&'a Option<rummage_model::Group>> {
        let Spend::Cast(spell) = self else { return None };
        crate::play::casting_abilities(spell)
            .find_map(|it| if let rummage_model::Casting::OnlyManaFrom(sources) = it { Some(sources) } else { None })
    }

    /// The spell, if it has convoke, improvise or delve.
    fn helped_spell(self) -> Option<&'a Object> {
        let Spend::Cast(spell) = self else { return None };
        [Keyword::Convoke, Keyword::Improvise, Keyword::Delve].iter().any(|it| spell.now.has(*it)).then_some(spell)
    }
}

/// A player's mana sources, for questions about a game that does not change meanwhile.
#[derive(Clone)]
pub(crate) struct ManaSources {
    pub(super) player: PlayerId,
    /// They are listed only if plain sources do not settle a question.
    listed: OnceCell<Listed>,
    /// No shortcut is taken.
    is_thorough: bool,
}

#[derive(Clone)]
pub(super) struct Listed {
    pub options: Vec<ManaOption>,
    /// Each way with each slot that it is built on, in order of slot. One that repeats has none.
    slots: Vec<(Option<Consumable>, usize)>,
    /// The objects with an ability that takes mana, or that removes other objects.
    providers: BTreeSet<ObjectId>,
}

impl Listed {
    fn new(game: &Game, mut options: Vec<ManaOption>) -> Listed {
        let removed = |option: &ManaOption| match &option.times {
            Times::Once(slot) => vec![*slot],
            Times::ForEach(among) => among.to_vec(),
            Times::UpTo(_) => Vec::new(),
        };
        let is_object = |it: &Consumable| matches!(it, Consumable::Object(_));
        let removable: BTreeSet<Consumable> =
            options.iter().filter(|option| option.loss >= Loss::Itself).flat_map(removed).filter(is_object).collect();
        let (mut slots, mut providers, mut takers) =
            (Vec::with_capacity(options.len()), BTreeSet::new(), Vec::<Word>::new());
        for (number, option) in options.iter_mut().enumerate() {
            let itself = Consumable::Object(option.mana.by);
            match &option.times {
                // A Treasure is built on the slot that other ways want, which keeps the search's bounds close.
                Times::Once(slot)
                    if removable.contains(&itself) && option.mana.needs.contains(&Need::whole(itself)) =>
                {
                    slots.push((Some(if option.loss == Loss::Contribution { *slot } else { itself }), number))
                }
                Times::Once(slot) => slots.push((Some(*slot), number)),
                Times::ForEach(among) => slots.extend(among.iter().map(|slot| (Some(*slot), number))),
                Times::UpTo(_) => slots.push((None, number)),
            }
            if !option.mana.takes.is_empty() {
                let name = game.object(option.mana.by).name();
                let place = takers.iter().position(|it| *it == name).unwrap_or(takers.len());
                takers.extend((place == takers.len()).then_some(name));
                option.mana.cost = 1 << (place as u32 + 1).min(Costs::BITS - 2);
            }
            if !option.mana.takes.is_empty() || option.loss == Loss::Others {
                providers.insert(option.mana.by);
            }
        }
        slots.sort_by_key(|(slot, number)| (*slot, Reverse(options[*number].mana.gain())));
        Listed { options, slots, providers }
    }
}

impl Game {
    fn mana_options(&self, player: PlayerId) -> Vec<ManaOption> {
        let (mut options, bonuses) = (Vec::<ManaOption>::with_capacity(16), self.has_mana_bonuses());
        let may_cost_more = self.may_tapping_for_mana_cost_more();
        // Filtering is of use only for coloured symbols, and no card in hand asks for more than this.
        let most_taken = || {
            self.cards_to_keep_mana_for(player)
                .map(|(_, mana_due)| mana_due.size() - mana_due.generic())
                .fold(5, u32::max)
        };
        for source in self.with_abilities_for(player) {
            let first = options.len();
            for (place, whole, activated) in source.now.activated_abilities() {
                let taps = activated.taps();
                if (taps && source.tapped)
                    || !pays_at_once(activated)
                    || !self.may_activate(player, source, place, whole)
                    || (!matches!(activated.cost[..], [rummage_model::Cost::Tap])
                        && self.has_passing_cost(player, source, whole))
                {
                    continue;
                }
                let ability = ManaAbility { player, source, place, whole, activated, bonuses: bonuses && taps };
                let mut add = |option: ManaOption| {
                    if !options[first..].iter_mut().take(8).any(|other| other.absorb(&option)) {
                        options.push(option);
                    }
                };
                match self.plain_option(ability).filter(|_| !may_cost_more) {
                    Some(option) => add(option),
                    None => self.options_of(ability, most_taken).into_iter().for_each(add),
                }
            }
        }
        options
    }

    /// What could be tapped or exiled toward the spell, with what it would pay (CR 702.51, 702.66, 702.126).
    pub(super) fn helpers(&self, player: PlayerId, spend: Spend) -> impl Iterator<Item = (Consumable, Unit)> {
        let has = |keyword| spend.helped_spell().is_some_and(|spell| spell.now.has(keyword));
        let (convoke, improvise) = (has(Keyword::Convoke), has(Keyword::Improvise));
        let unit = |types| Unit { pays: THE_MANA_DUE, ..Unit::of(types) };
        let permanents = (convoke || improvise).then(|| self.permanents_of(player)).into_iter().flatten();
        let tapped = permanents
            .filter(move |it| !it.tapped && !self.cant(it.id, &rummage_model::Forbidden::BecomeTapped))
            .filter_map(move |it| {
                let colors = (convoke && it.is_creature()).then(|| it.now.colors.into());
                let types = colors.or((improvise && it.now.is(CardType::Artifact)).then_some(ManaTypes::NONE))?;
                Some((Consumable::Untapped(it.id), unit(types)))
            });
        let spell = spend.helped_spell().map(|spell| spell.id);
        let graveyard = if has(Keyword::Delve) { self.zone(Zone::Graveyard, player) } else { &[] };
        let exiled = graveyard.iter().filter(move |id| Some(**id) != spell);
        tapped.chain(exiled.map(move |id| (Consumable::Object(*id), unit(ManaTypes::NONE))))
    }

    /// CR 106.6
    pub(super) fn may_spend(&self, terms: &ManaTerms, source: ObjectId, player: PlayerId, spend: Spend) -> bool {
        let allows = |spending: &SpendingRestriction| match (spending, spend) {
            (SpendingRestriction::Cast(group), Spend::Cast(it))
            | (SpendingRestriction::Activate(group), Spend::Activate(it)) => {
                self.describes(group, it, Scope::new(source, player))
            }
            (SpendingRestriction::Other, Spend::Other) => true,
            _ => false,
        };
        terms.only.is_empty() || terms.only.iter().any(allows)
    }

    fn takes_mana_from(&self, spend: Spend, source: ObjectId) -> bool {
        let (Some(sources), Spend::Cast(spell)) = (spend.only_sources(), spend) else { return true };
        sources.iter().any(|sources| self.includes(sources, source, Scope::of(spell)))
    }

    /// The parts of the mana due that mana with these terms can pay.
    pub(super) fn parts_paid_by(
        &self,
        (terms, source): (&ManaTerms, ObjectId),
        player: PlayerId,
        mana_due: &ManaDue,
        spend: Spend,
    ) -> Costs {
        let fits_cost = |spending: &SpendingRestriction| match spending {
            SpendingRestriction::Keyword(keyword) => {
                mana_due.keyword == Some(*keyword) || mana_due.purpose == Some(keyword.as_str())
            }
            SpendingRestriction::CostsX => mana_due.has_x,
            _ => false,
        };
        if !self.takes_mana_from(spend, source) {
            0
        } else if self.may_spend(terms, source, player, spend) || terms.only.iter().any(fits_cost) {
            THE_MANA_DUE | ITS_SYMBOLS
        } else if terms.only.contains(&SpendingRestriction::NotGeneric) {
            ITS_SYMBOLS
        } else {
            0
        }
    }

    /// The most mana that the player could pay for anything.
    pub(crate) fn most_mana_at_any_cost(&self, player: PlayerId) -> u32 {
        ManaSources::new(player).most_mana(self, Loss::Others)
    }

    /// The same without giving up other permanents or cards, or life again and again.
    pub(crate) fn most_mana(&self, player: PlayerId) -> u32 {
        ManaSources::new(player).most_mana(self, Loss::Itself)
    }
}

pub(super) fn unit_of(mana: &Mana, pays: Costs) -> Unit {
    Unit { snow: mana.snow, pays, ..Unit::of(ManaTypes::only(mana.kind)) }
}

impl ManaSources {
    pub fn new(player: PlayerId) -> ManaSources {
        ManaSources { player, listed: OnceCell::new(), is_thorough: false }
    }

    /// One that puts every question to the planner, to check the shortcuts by.
    pub fn thorough(player: PlayerId) -> ManaSources {
        ManaSources { is_thorough: true, ..ManaSources::new(player) }
    }

    fn listed(&self, game: &Game) -> &Listed {
        self.listed.get_or_init(|| Listed::new(game, game.mana_options(self.player)))
    }

    /// With convoke, improvise and delve, if the spell has any of them.
    pub(super) fn listed_for(&self, game: &Game, spend: Spend) -> Cow<'_, Listed> {
        let listed = self.listed(game);
        if spend.helped_spell().is_none() {
            return Cow::Borrowed(listed);
        }
        let can_remove = listed.options.iter().any(|option| option.loss >= Loss::Itself);
        let mut options = listed.options.clone();
        for (slot, unit) in game.helpers(self.player, spend) {
            let Some(id) = slot.object() else { continue };
            let mut option =
                ManaOption { loss: Loss::Contribution, ..ManaOption::simple(Action::Contribute(id), slot, unit) };
            // CR 702.51b: it is tapped after all mana abilities, so none of those can sacrifice it.
            let itself = Consumable::Object(id);
            let is_removable = can_remove && listed.slots.binary_search_by_key(&Some(itself), |it| it.0).is_ok();
            option.mana.needs.extend(is_removable.then(|| Need::whole(itself)));
            options.push(option);
        }
        Cow::Owned(Listed::new(game, options))
    }

    pub(super) fn supply<'a>(
        &self,
        game: &Game,
        listed: &'a Listed,
        mana_due: &ManaDue,
        spend: Spend,
        demands: &'a [Need],
    ) -> Supply<'a> {
        let takers = || listed.options.iter().map(|option| &option.mana).filter(|it| !it.takes.is_empty());
        let allowed = |terms: &ManaTerms, source: ObjectId| {
            if terms.only.is_empty() && game.takes_mana_from(spend, source) {
                return ANY_COST;
            }
            let costs = takers().map(|it| (it.cost, Spend::Activate(game.object(it.by))));
            let (may, may_not) = costs.fold((0, 0), |(may, may_not), (cost, spend)| {
                if game.may_spend(terms, source, self.player, spend) {
                    (may | cost, may_not)
                } else {
                    (may, may_not | cost)
                }
            });
            (may & !may_not) | game.parts_paid_by((terms, source), self.player, mana_due, spend)
        };
        let usable = |number: usize| {
            let option = &listed.options[number];
            let restricted = option.terms.as_ref().map_or(0, |terms| allowed(terms, option.mana.by));
            let is_of_use = restricted != 0 || option.mana.gives.iter().any(|unit| unit.pays != RESTRICTED);
            let is_taken = option.loss == Loss::Contribution || game.takes_mana_from(spend, option.mana.by);
            (is_of_use && is_taken).then_some(Usable { number, mana: &option.mana, restricted })
        };
        let mut sources = Vec::with_capacity(listed.slots.len());
        for group in listed.slots.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            let (slot, first) = (group[0].0, &listed.options[group[0].1]);
            let waits = matches!(slot, Some(Consumable::Object(id)) if listed.providers.contains(&id));
            let source =
                Source { slot, waits, options: group.iter().filter_map(|(_, number)| usable(*number)).collect() };
            // No more repeats are listed than the mana due could use, even through the dearest filter.
            let useful = || match first.mana.gain() {
                0 => mana_due.size() - mana_due.generic(),
                _ => mana_due.size().saturating_mul(takers().map(|it| it.takes.len() as u32).fold(1, u32::max)),
            };
            match first.times {
                Times::UpTo(times) => {
                    sources.extend(std::iter::repeat_n(source, times.min(useful()).min(MANA_LIMIT) as usize))
                }
                Times::Once(_) | Times::ForEach(_) => sources.push(source),
            }
        }
        let pool = game.player(self.player).pool.iter().map(|mana| unit_of(mana, allowed(&mana.terms, mana.source)));
        Supply { pool: in_runs(pool.filter(|unit| unit.pays != 0)), sources, demands }
    }

    /// Whether tapping plain sources, other than `kept`, is enough. With `helped`, convoke and the like count too.
    /// A wide board is read only as far as it takes.
    pub fn plainly_pays(&self, game: &Game, mana_due: &ManaDue, helped: Spend, kept: &[ObjectId]) -> bool {
        if self.is_thorough {
            return false;
        }
        let is_free = |it: &Object| !kept.contains(&it.id);
        let plain = game.activators_of(self.player).filter(|it| is_free(it)).map(Object::ready_mana);
        let helpers = game.helpers(self.player, helped).filter(|(slot, _)| {
            slot.object()
                .map(|id| game.object(id))
                .is_some_and(|it| is_free(it) && (!it.is_permanent() || it.ready_mana().is_empty()))
        });
        let mut all = plain.filter(|types| !types.is_empty()).map(Unit::of).chain(helpers.map(|(_, unit)| unit));
        let mut units: SmallVec<[Unit; 16]> = SmallVec::new();
        let mut batch = 16.max(mana_due.size() as usize);
        loop {
            let before = units.len();
            units.extend(all.by_ref().take(batch));
            if settle(&units, mana_due).is_some() {
                let is_hindered = |rule: &Rule| {
                    use rummage_model::ActivationChange::{Cant, OnceEachTurn};
                    matches!(
                        rule,
                        Rule::CantActivate { .. }
                            | Rule::Cant(_, rummage_model::Forbidden::BecomeTapped)
                            | Rule::Activating(_, Cant | OnceEachTurn)
                            | Rule::ProducesInstead { .. }
                    )
                };
                return !game.any_rule(&[], |rule, _| is_hindered(rule)) && !game.may_tapping_for_mana_cost_more();
            } else if units.len() - before < batch {
                return false;
            }
            batch *= 2;
        }
    }

    /// `demands` are what the rest of the cost needs, and can be met by themselves.
    pub fn can_pay(&self, game: &Game, mana_due: &ManaDue, spend: Spend, demands: &[Need]) -> bool {
        mana_due.is_free()
            || self.supply(game, &self.listed_for(game, spend), mana_due, spend, demands).may_pay(mana_due)
    }

    fn most_mana(&self, game: &Game, worst: Loss) -> u32 {
        let listed = self.listed(game);
        let mut supply = self.supply(game, listed, &ManaDue::of_generic(MANA_LIMIT), Spend::Other, &[]);
        supply
            .sources
            .iter_mut()
            .for_each(|source| source.options.retain(|option| listed.options[option.number].loss <= worst));
        supply.pool.retain(|unit| unit.pays != ITS_SYMBOLS);
        let max_mana = supply.max_mana();
        let affordable = |amount: u32| amount <= total(&supply.pool) || supply.may_pay(&ManaDue::of_generic(amount));
        if affordable(max_mana) {
            max_mana
        } else {
            largest(|amount| amount < max_mana && affordable(amount)).unwrap_or(0)
        }
    }
}
