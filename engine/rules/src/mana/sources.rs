//! What a player could pay with, in the planner's terms.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use rummage_model::{
    Activated, Amount, CardType, Color, Cost, Effect, Group, Keyword, Limit, ManaTerms, ManaType, ManaTypes, Naming,
    Production, Selection, Spending, Supertype, Zone,
};
use smallvec::{SmallVec, smallvec};

use super::Bill;
use super::bill::Pip;
use super::planner::{Supply, Unit, Yield};
use crate::state::{Chosen, Context, Mana, Object, Scope};
use crate::{Action, Game, ObjectId, PlayerId};

/// What mana is being spent on.
#[derive(Clone, Copy)]
pub(crate) enum Spend<'a> {
    Cast(&'a Object),
    Activate(&'a Object),
    Other,
}

/// A player's mana sources. A mana ability that needs a choice of what to sacrifice, discard or tap, or of X, is not
/// here: it is activated by hand.
#[derive(Clone)]
pub(crate) struct Wallet {
    pub(super) player: PlayerId,
    /// In one that is [unopened](Wallet::unopened), they are listed only if plain sources do not settle a question.
    sources: OnceCell<Vec<Source>>,
}

#[derive(Clone)]
pub(super) struct Source {
    pub object: ObjectId,
    pub ways: SmallVec<[Way; 1]>,
}

#[derive(Clone, Default)]
pub(super) struct Way {
    pub mana: Yield,
    /// What to do to get each type: a dual land's two abilities are one way.
    actions: SmallVec<[(ManaTypes, Action); 2]>,
    /// It sacrifices, exiles, hurts, or does anything else that a player would want to be asked about.
    pub costly: bool,
    terms: Option<Arc<ManaTerms>>,
}

impl Way {
    pub fn action(&self, make: &[ManaType]) -> Option<Action> {
        let makes_it = |(types, _): &&(ManaTypes, Action)| make.first().is_none_or(|mana| types.contains(*mana));
        self.actions.iter().find(makes_it).or(self.actions.first()).map(|(_, action)| *action)
    }

    /// A way for each type, if it gives one mana that can be of several.
    pub fn each_type(self) -> Vec<Way> {
        let [unit] = self.mana.gives[..] else { return vec![self] };
        let only = |kind| Yield {
            takes: self.mana.takes.clone(),
            gives: smallvec![Unit { types: ManaTypes::only(kind), ..unit }],
        };
        unit.types.iter().map(|kind| Way { mana: only(kind), ..self.clone() }).collect()
    }

    fn is_one_plain_mana(&self) -> bool {
        self.mana.takes.is_empty() && self.mana.gives.len() == 1 && self.terms.is_none()
    }
}

impl Source {
    fn add(&mut self, way: Way) {
        let joins =
            |other: &&mut Way| other.is_one_plain_mana() && way.is_one_plain_mana() && other.costly == way.costly;
        match self.ways.iter_mut().find(joins) {
            Some(other) => {
                other.mana.gives[0].types = other.mana.gives[0].types.union(way.mana.gives[0].types);
                other.actions.extend(way.actions);
            }
            None => self.ways.push(way),
        }
    }
}

/// Whether it can be activated in the middle of paying a cost (CR 605.3a).
pub(crate) fn pays_at_once(ability: &Activated) -> bool {
    ability.is_mana() && !ability.limits.contains(&Limit::AsInstant)
}

impl Game {
    pub(crate) fn wallet(&self, player: PlayerId) -> Wallet {
        Wallet { player, sources: self.mana_sources(player).into() }
    }

    /// Whether the player's untapped plain sources pay the bill by themselves.
    fn plain_sources_pay(&self, player: PlayerId, bill: &Bill, reserved: &[ObjectId]) -> bool {
        let free = self.activators_of(player).filter(|it| !reserved.contains(&it.id));
        let units = free.map(Object::ready_mana).filter(|types| !types.is_empty()).map(Unit::of);
        super::planner::covers(units, bill)
            && !self.any_rule(&[], |rule, _| matches!(rule, rummage_model::Rule::CantActivate { .. }))
    }

    fn mana_sources(&self, player: PlayerId) -> Vec<Source> {
        let (mut sources, mut life, bonuses) = (Vec::with_capacity(16), self.life(player), self.has_mana_bonuses());
        for permanent in self.activators_of(player) {
            let mut source = Source { object: permanent.id, ways: SmallVec::new() };
            for (place, whole, ability) in permanent.now.activated_abilities() {
                let taps = ability.taps();
                if !(taps && permanent.tapped)
                    && pays_at_once(ability)
                    && self.may_activate(player, permanent, place, whole)
                {
                    match self.plain_way(permanent, place, ability).filter(|_| !bonuses) {
                        Some(way) => source.add(way),
                        None => {
                            let ways = self.ways_of(permanent, (place, ability), bonuses && taps, &mut life);
                            ways.into_iter().flatten().for_each(|way| source.add(way));
                        }
                    }
                }
            }
            sources.extend((!source.ways.is_empty()).then_some(source));
        }
        sources
    }

    /// As `ways_of`, for the commonest ability: tapping for one mana, with no strings attached.
    fn plain_way(&self, permanent: &Object, place: u16, ability: &Activated) -> Option<Way> {
        let Effect::AddMana { who: Group::You, mana, terms } = &ability.body.clauses().first()?.effect else {
            return None;
        };
        let types = match mana {
            Production::Exactly(mana, Amount::Is(1)) if mana.len() == 1 => ManaTypes::only(mana[0]),
            Production::OneType(palette, Amount::Is(1)) => self.palette(palette, Scope::of(permanent)),
            _ => return None,
        };
        let is_plain = matches!(ability.cost[..], [Cost::Tap]) && terms.only.is_empty() && !types.is_empty();
        (is_plain && !permanent.is_summoning_sick()).then(|| {
            let unit = Unit { snow: permanent.now.types.supertypes.contains(Supertype::Snow), ..Unit::of(types) };
            let action = Action::Activate { source: permanent.id, ability: place };
            let mana = Yield { takes: SmallVec::new(), gives: smallvec![unit] };
            Way { mana, actions: smallvec![(types, action)], costly: false, terms: None }
        })
    }

    /// `life` is what is left to pay with, after the sources before this one.
    fn ways_of(
        &self,
        permanent: &Object,
        (place, ability): (u16, &Activated),
        bonuses: bool,
        life: &mut i32,
    ) -> Option<Vec<Way>> {
        let scope = Scope::of(permanent).acting(permanent.controller());
        let (mut base, mut bill) = (Way::default(), Bill::default());
        for cost in &ability.cost {
            let is_this = |what: &Selection| *what == Selection::All(Group::This);
            match cost {
                Cost::Tap => {}
                Cost::Mana(mana) if mana.x_count() == 0 => bill.add(mana, 1, 0),
                Cost::Life(Amount::Is(amount)) if amount <= life => {
                    *life -= amount;
                    base.costly = true;
                }
                Cost::Sacrifice(what) | Cost::Move(what, _) if is_this(what) => base.costly = true,
                Cost::RemoveCounters(_, Amount::Is(_), what) if is_this(what) => base.costly = true,
                _ => return None,
            }
            if !self.can_pay_part(cost, permanent.controller(), scope, &[]) {
                return None;
            }
        }
        let (pips, generic) = bill.readings().next()?;
        base.mana.takes = pips.into_iter().chain(std::iter::repeat_n(Pip::Any, generic.min(100) as usize)).collect();
        let mut ways = self.extend_ways(vec![base], &ability.body.clauses().first()?.effect, scope)?;
        ways.retain(|way| !way.mana.gives.is_empty());
        if bonuses {
            ways = ways.into_iter().flat_map(|way| self.with_bonuses(way, permanent)).collect();
        }
        let snow = permanent.now.types.supertypes.contains(Supertype::Snow);
        for way in &mut ways {
            way.mana.gives.iter_mut().for_each(|unit| unit.snow = snow);
            way.actions =
                smallvec![(way.mana.gives[0].types, Action::Activate { source: permanent.id, ability: place })];
        }
        Some(ways)
    }

    /// Adds what the effect gives the scope's actor to each way. `None` if that can't be foreseen.
    pub(super) fn extend_ways(&self, mut ways: Vec<Way>, effect: &Effect, scope: Scope) -> Option<Vec<Way>> {
        match effect {
            Effect::AddMana { who, mana, terms }
                if scope.actor.is_some_and(|payer| self.includes(who, payer, scope)) =>
            {
                let restricted = !terms.only.is_empty();
                let outputs = self.outputs(mana, scope);
                let with = |way: &Way, output: &Vec<ManaTypes>| {
                    let mut way = way.clone();
                    way.mana
                        .gives
                        .extend(output.iter().map(|types| Unit { bill_only: restricted, ..Unit::of(*types) }));
                    way.terms = restricted.then(|| terms.clone()).or(way.terms);
                    way
                };
                Some(ways.iter().flat_map(|way| outputs.iter().map(|output| with(way, output))).collect())
            }
            Effect::Sequence(parts) if let [Effect::Name { naming: Naming::Color, .. }, rest @ ..] = &parts[..] => {
                let of_color = |color| {
                    let context =
                        Context { chosen: Chosen { color: Some(color), ..Chosen::default() }, ..scope.to_context() };
                    rest.iter().try_fold(ways.clone(), |ways, part| {
                        self.extend_ways(ways, part, Scope { context: &context, ..scope })
                    })
                };
                Some(Color::ALL.into_iter().map(of_color).collect::<Option<Vec<_>>>()?.concat())
            }
            Effect::Sequence(parts) => parts.iter().try_fold(ways, |ways, part| self.extend_ways(ways, part, scope)),
            Effect::If { condition, then, otherwise } => {
                self.extend_ways(ways, if self.holds(condition, scope) { then } else { otherwise }, scope)
            }
            Effect::Remember(_, effect) => self.extend_ways(ways, effect, scope),
            Effect::WithX(x, effect) => {
                let context = crate::state::Context { x: Some(self.amount(x, scope)), ..scope.to_context() };
                self.extend_ways(ways, effect, Scope { context: &context, ..scope })
            }
            other if other.any(&|effect| matches!(effect, Effect::AddMana { .. })) => None,
            _ => {
                ways.iter_mut().for_each(|way| way.costly = true);
                Some(ways)
            }
        }
    }

    /// What tapping or exiling this object would pay toward the spell (CR 702.51, 702.66, 702.126).
    pub(super) fn contribution(&self, helper: &Object, spell: &Object) -> Option<Unit> {
        let can_tap = helper.is_permanent() && !helper.tapped;
        let types = if spell.now.has(Keyword::Convoke) && can_tap && helper.is_creature() {
            helper.now.colors.into()
        } else if (spell.now.has(Keyword::Improvise) && can_tap && helper.now.is(CardType::Artifact))
            || (spell.now.has(Keyword::Delve) && helper.zone == Zone::Graveyard && helper.id != spell.id)
        {
            ManaTypes::NONE
        } else {
            return None;
        };
        Some(Unit { bill_only: true, ..Unit::of(types) })
    }

    /// CR 106.6
    pub(super) fn may_spend(&self, terms: &ManaTerms, source: ObjectId, player: PlayerId, spend: Spend) -> bool {
        let allows = |spending: &Spending| match (spending, spend) {
            (Spending::Cast(group), Spend::Cast(it)) | (Spending::Activate(group), Spend::Activate(it)) => {
                self.describes(group, it, Scope::new(source, player))
            }
            (Spending::Other, Spend::Other) => true,
            _ => false,
        };
        terms.only.is_empty() || terms.only.iter().any(allows)
    }

    /// The mana in the player's pool that may be spent so, with its place there.
    pub(super) fn spendable(&self, player: PlayerId, spend: Spend) -> Vec<(usize, Unit)> {
        let unit = |mana: &Mana| Unit {
            types: ManaTypes::only(mana.kind),
            snow: mana.snow,
            bill_only: !mana.terms.only.is_empty(),
        };
        let pool = self.player(player).pool.iter().enumerate();
        pool.filter(|(_, mana)| self.may_spend(&mana.terms, mana.source, player, spend))
            .map(|(place, mana)| (place, unit(mana)))
            .collect()
    }

    /// The most mana that the player could pay for anything.
    pub(crate) fn most_mana(&self, player: PlayerId) -> u32 {
        let wallet = self.wallet(player);
        let supply = wallet.supply(self, Spend::Other, &[]);
        let affordable = |amount: &u32| {
            let mut bill = Bill::default();
            bill.add_generic(*amount);
            supply.can_pay(&bill)
        };
        (0..=supply.ceiling()).rev().find(affordable).unwrap_or(0)
    }
}

impl Wallet {
    /// For questions about a game that does not change meanwhile.
    pub fn unopened(player: PlayerId) -> Wallet {
        Wallet { player, sources: OnceCell::new() }
    }

    pub(super) fn sources(&self, game: &Game) -> &[Source] {
        self.sources.get_or_init(|| game.mana_sources(self.player))
    }

    /// With convoke, improvise and delve, if the spell has any of them.
    pub(super) fn with_helpers(&self, game: &Game, spend: Spend) -> Cow<'_, Wallet> {
        let wallet = Cow::Borrowed(self);
        let Spend::Cast(spell) = spend else { return wallet };
        if ![Keyword::Convoke, Keyword::Improvise, Keyword::Delve].into_iter().any(|keyword| spell.now.has(keyword)) {
            return wallet;
        }
        let mut sources = self.sources(game).to_vec();
        let graveyard = game.player(self.player).graveyard.iter().map(|id| game.object(*id));
        for helper in game.permanents_of(self.player).chain(graveyard) {
            let Some(unit) = game.contribution(helper, spell) else { continue };
            let mana = Yield { takes: SmallVec::new(), gives: smallvec![unit] };
            let way = Way {
                mana,
                actions: smallvec![(unit.types, Action::Contribute(helper.id))],
                costly: true,
                terms: None,
            };

            match sources.iter_mut().find(|source| source.object == helper.id) {
                Some(source) => source.ways.push(way),
                None => sources.push(Source { object: helper.id, ways: smallvec![way] }),
            }
        }
        Cow::Owned(Wallet { player: self.player, sources: sources.into() })
    }

    pub(super) fn supply(&self, game: &Game, spend: Spend, reserved: &[ObjectId]) -> Supply<'_> {
        let usable = |source: &Source, way: &Way| {
            let allowed =
                way.terms.as_ref().is_none_or(|terms| game.may_spend(terms, source.object, self.player, spend));
            allowed && !reserved.contains(&source.object)
        };
        let sources = self
            .sources(game)
            .iter()
            .map(|source| source.ways.iter().map(|way| usable(source, way).then_some(&way.mana)).collect());
        Supply {
            pool: game.spendable(self.player, spend).into_iter().map(|(_, unit)| unit).collect(),
            sources: sources.collect(),
        }
    }

    /// `reserved` are objects that the rest of the cost needs.
    pub fn can_pay(&self, game: &Game, bill: &Bill, spend: Spend, reserved: &[ObjectId]) -> bool {
        bill.is_free()
            || (self.sources.get().is_none() && game.plain_sources_pay(self.player, bill, reserved))
            || self.with_helpers(game, spend).supply(game, spend, reserved).can_pay(bill)
    }
}
