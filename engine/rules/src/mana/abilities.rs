//! Mana abilities in the planner's terms: what each way to activate one takes, needs and gives.

use std::rc::Rc;
use std::sync::Arc;

use rummage_model::{
    Ability, Activated, Amount, Choice, Color, Cost, Effect, Group, Limit, ManaTerms, ManaType, ManaTypeChoice,
    ManaTypes, NamedChoice, Production, Selection, Supertype, Variable, Zone,
};
use smallvec::{SmallVec, smallvec};

use super::mana_due::Pip;
use super::matching::{ANY_COST, Unit, in_runs};
use super::needs::{Consumable, Need, can_meet};
use super::planner::{RESTRICTED, Yield};
use super::{MANA_LIMIT, ManaDue};
use crate::play::has_x;
use crate::state::{Chosen, Context, EffectOutcome, Entities, Object, Scope};
use crate::{Action, Game, PlayerId};

/// What using a way gives up besides its mana and its own tapping, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Loss {
    #[default]
    Nothing,
    /// It taps other permanents.
    Tapping,
    /// Convoke, improvise or delve. From here on the player is asked first.
    Contribution,
    /// It hurts, or does something else besides adding mana.
    SideEffect,
    Counters,
    /// The permanent whose ability it is: a Treasure.
    Itself,
    /// Other permanents, cards, or life for as long as there is any.
    Others,
}

/// How often a way can be used.
#[derive(Clone)]
pub(super) enum Times {
    /// Once, as it uses this up.
    Once(Consumable),
    /// Once for each of these, of which it uses up one.
    ForEach(Rc<[Consumable]>),
    UpTo(u32),
}

/// The cost of one activation, with its choices among costs and its X settled.
pub(super) struct Activation {
    pub costs: Vec<Cost>,
    pub x: Option<i32>,
}

#[derive(Clone)]
pub(super) struct ManaOption {
    pub mana: Yield,
    pub times: Times,
    /// What to do to get each type: a dual land's two abilities are one way.
    pub actions: SmallVec<[(ManaTypes, Action); 2]>,
    pub loss: Loss,
    pub terms: Option<Arc<ManaTerms>>,
    /// `None` if it costs just {T}.
    pub activation: Option<Rc<Activation>>,
}

impl ManaOption {
    /// One mana, for using up one thing.
    pub fn simple(action: Action, slot: Consumable, unit: Unit) -> ManaOption {
        ManaOption {
            mana: Yield { by: action.object(), gives: smallvec![unit], ..Yield::default() },
            times: Times::Once(slot),
            actions: smallvec![(unit.types, action)],
            loss: Loss::Nothing,
            terms: None,
            activation: None,
        }
    }

    pub fn action(&self, make: &[ManaType]) -> Option<Action> {
        let makes_it = |(types, _): &&(ManaTypes, Action)| make.first().is_none_or(|mana| types.contains(*mana));
        self.actions.iter().find(makes_it).or(self.actions.first()).map(|(_, action)| *action)
    }

    /// A way for each type, if it gives one mana that can be of several.
    pub fn each_type(self) -> Vec<ManaOption> {
        let [unit @ Unit { count: 1, .. }] = self.mana.gives[..] else { return vec![self] };
        let only =
            |kind| Yield { gives: smallvec![Unit { types: ManaTypes::only(kind), ..unit }], ..self.mana.clone() };
        unit.types.iter().map(|kind| ManaOption { mana: only(kind), ..self.clone() }).collect()
    }

    /// Takes in another way to tap the same permanent, if both give one mana on the same terms.
    pub fn absorb(&mut self, other: &ManaOption) -> bool {
        let is_plain = |option: &ManaOption| {
            option.activation.is_none()
                && option.terms.is_none()
                && matches!(option.mana.gives[..], [Unit { count: 1, .. }])
        };
        let joins = is_plain(self) && is_plain(other) && self.loss == other.loss;
        if joins {
            self.mana.gives[0].types = self.mana.gives[0].types.union(other.mana.gives[0].types);
            self.actions.extend(other.actions.iter().copied());
        }
        joins
    }
}

/// Whether it can be activated in the middle of paying a cost (CR 605.3a).
pub(crate) fn pays_at_once(ability: &Activated) -> bool {
    ability.adds_mana() && !ability.limits.iter().any(|limit| matches!(limit, Limit::AsInstant | Limit::AsSorcery))
}

fn loss_by(cost: &Cost, source: &Object) -> Loss {
    match cost {
        Cost::TapUntapped(_) => Loss::Tapping,
        Cost::Sacrifice(Selection::All(Group::This)) | Cost::Move(Selection::All(Group::This), _) => {
            if source.zone == Zone::Hand { Loss::Others } else { Loss::Itself }
        }
        Cost::Sacrifice(_) | Cost::Move(..) | Cost::Discard(_) => Loss::Others,
        Cost::Energy(_) | Cost::RemoveCounters(..) | Cost::PutCounters(..) => Loss::Counters,
        Cost::Life(_) | Cost::Mill(_) | Cost::Reveal(_) | Cost::Do(_) => Loss::SideEffect,
        _ => Loss::Nothing,
    }
}

/// What the cost has its payer untap, and the variable that keeps it.
fn untapping(cost: &Cost) -> Option<(&Choice, Option<Variable>)> {
    let Cost::Do(effect) = cost else { return None };
    let (effect, variable) = match &**effect {
        Effect::Remember(variable, inner) => (&**inner, Some(*variable)),
        plain => (plain, None),
    };
    if let Effect::Untap(Selection::Some(choice)) = effect { Some((&**choice, variable)) } else { None }
}

/// Whether the types of the mana that it adds go by some objects.
fn has_types_of_objects(effect: &Effect) -> bool {
    use ManaTypeChoice::{ColorsAmong, ColorsProducedBy, TypesProducedBy};
    let Effect::AddMana { mana: Production::OneType(types, _) | Production::Combination(types, _), .. } = effect else {
        return false;
    };
    matches!(types, ColorsAmong(_) | ColorsProducedBy(_) | TypesProducedBy(_))
}

fn is_snow(source: &Object) -> bool {
    source.now.types.supertypes.contains(Supertype::Snow)
}

/// A mana ability that a player may activate now.
#[derive(Clone, Copy)]
pub(super) struct ManaAbility<'a> {
    pub player: PlayerId,
    pub source: &'a Object,
    pub place: u16,
    pub whole: &'a Ability,
    pub activated: &'a Activated,
    /// Tapping for it may give more than it says.
    pub bonuses: bool,
}

impl ManaAbility<'_> {
    fn action(self) -> Action {
        Action::Activate { source: self.source.id, ability: self.place }
    }
}

impl Game {
    /// As `options_of`, for the commonest ability: tapping for one mana, with no strings attached.
    pub(super) fn plain_option(&self, ability: ManaAbility) -> Option<ManaOption> {
        let ManaAbility { source, activated, .. } = ability;
        let Effect::AddMana { who: Group::You, mana, terms } = &activated.body.clauses().first()?.effect else {
            return None;
        };
        let types = match mana {
            Production::Exactly(mana, Amount::Is(1)) if mana.len() == 1 => ManaTypes::only(mana[0]),
            Production::OneType(type_choice, Amount::Is(1)) => self.type_choice(type_choice, Scope::of(source)),
            _ => return None,
        };
        let is_plain = matches!(activated.cost[..], [Cost::Tap]) && terms.only.is_empty() && !types.is_empty();
        let unit = Unit { snow: is_snow(source), ..Unit::of(types) };
        (is_plain && !ability.bonuses && !source.is_summoning_sick())
            .then(|| ManaOption::simple(ability.action(), Consumable::Untapped(source.id), unit))
    }

    /// `most_taken` is the largest X that could be of use, where X is mana that is only turned into other mana.
    pub(super) fn options_of(&self, ability: ManaAbility, most_taken: impl Fn() -> u32) -> Vec<ManaOption> {
        let ManaAbility { player, source, whole, activated, .. } = ability;
        let mut context = Context::new(source.id, player);
        let is_mana = |cost: &Cost| matches!(cost, Cost::Mana(_));
        let x_is_mana = activated.cost.iter().filter(|cost| has_x(cost)).map(is_mana).min();
        let xs = match x_is_mana {
            None => 0..=0,
            Some(true) => 1..=most_taken(),
            Some(false) => u32::from(activated.cost.contains(&Cost::NonzeroX))..=MANA_LIMIT,
        };
        let mut options = Vec::new();
        for x in xs {
            context.x = x_is_mana.map(|_| x as i32);
            let before = options.len();
            for (costs, mana_due) in
                self.costs_to_activate(player, source, whole, activated, context.scope().acting(player))
            {
                let Some(option) = self.option_of_paying(ability, costs, &mana_due, context.scope().acting(player))
                else {
                    continue;
                };
                options.extend(self.with_each_output(ability, option, &context));
            }
            // Either no more can be paid for, or more would give nothing more.
            if options.get(before).map_or(x > 0, |option| before > 0 && option.mana.gives == options[0].mana.gives) {
                break;
            }
        }
        options
    }

    /// A way that gives nothing yet.
    fn option_of_paying(
        &self,
        ability: ManaAbility,
        costs: Vec<Cost>,
        mana_due: &ManaDue,
        scope: Scope,
    ) -> Option<ManaOption> {
        let ManaAbility { player, source, place, activated, .. } = ability;
        let is_tapped_too = |cost: &Cost| matches!(cost, Cost::TapUntapped(_)) && activated.taps();
        let kept = |cost| if is_tapped_too(cost) { std::slice::from_ref(&source.id) } else { &[] };
        costs.iter().all(|cost| self.can_pay_part(cost, player, scope, kept(cost))).then_some(())?;
        let mut needs: Vec<Need> =
            costs.iter().flat_map(|cost| self.needs_of(cost, player, scope, kept(cost))).collect();
        // These come last, as the player picks them while paying.
        needs.extend(costs.iter().filter_map(untapping).map(|(choice, _)| Need::Choice {
            among: self.objects_in(&choice.from, scope).into_iter().map(Consumable::Tapped).collect(),
            count: u32::try_from(self.bounds(&choice.count, scope).0).unwrap_or(u32::MAX),
        }));
        (needs.len() < 2 || can_meet(&needs)).then_some(())?;

        // What can't be foreseen to work again, or gains nothing by it, is counted on once.
        let is_once = |cost: &Cost| {
            matches!(cost, Cost::Untap | Cost::Do(_) | Cost::PutCounters(..) | Cost::Reveal(_)) || has_x(cost)
        };
        let left = self.activations_left(source, place, activated);
        let left = if costs.iter().any(is_once) { Some(1) } else { left };
        let own = [Consumable::Untapped(source.id), Consumable::Object(source.id)];
        let activations = Consumable::Activations(source.id, place);
        let times = match (own.into_iter().find(|own| needs.contains(&Need::whole(*own))), left, &needs[..]) {
            (Some(own), ..) => Times::Once(own),
            (None, Some(1), _) => Times::Once(activations),
            (None, None, [Need::Choice { among, count: 1 }]) => Times::ForEach(among.clone()),
            (None, ..) => {
                needs.extend(left.map(|held| Need::Amount { of: activations, amount: 1, held }));
                Times::UpTo(needs.iter().map(Need::times).min().unwrap_or(u32::MAX))
            }
        };
        let mut loss = costs.iter().map(|cost| loss_by(cost, source)).max().unwrap_or_default();
        if matches!(times, Times::UpTo(_)) && costs.iter().any(|cost| matches!(cost, Cost::Life(_) | Cost::Mill(_))) {
            loss = Loss::Others;
        }
        let (pips, generic) = mana_due.readings().next().filter(|_| mana_due.size() <= MANA_LIMIT)?;
        let takes: SmallVec<_> = pips.into_iter().chain(std::iter::repeat_n(Pip::Any, generic as usize)).collect();
        let is_just_tap = takes.is_empty() && matches!(costs[..], [Cost::Tap]);
        Some(ManaOption {
            mana: Yield {
                by: source.id,
                takes,
                needs: if is_just_tap { Vec::new() } else { needs },
                ..Yield::default()
            },
            times,
            actions: smallvec![(ManaTypes::NONE, ability.action())],
            loss,
            terms: None,
            activation: (!is_just_tap).then(|| Rc::new(Activation { costs, x: scope.context.x })),
        })
    }

    /// The mana may depend on the one thing that is chosen to pay with, so those that give the same are one way.
    fn with_each_output(&self, ability: ManaAbility, base: ManaOption, context: &Context) -> Vec<ManaOption> {
        let outputs = |paid: Option<Consumable>| {
            let paid: Entities = paid.and_then(Consumable::object).map(Into::into).into_iter().collect();
            let mut context = Context { paid, ..context.clone() };
            if let Some(variable) = ability.activated.cost.iter().find_map(|cost| untapping(cost)?.1) {
                let untapped = EffectOutcome::to(context.paid.clone());
                context.remember(variable, untapped);
            }
            self.outputs_of(ability, &base, context.scope().acting(ability.player))
        };
        let is_single = |need: &Need| matches!(need, Need::Choice { count: 1, .. });
        let Some(choice) = base.mana.needs.iter().position(is_single) else { return outputs(None) };
        let is_fixed = super::MaxMana::of_effect(ability.activated).is_known()
            && !ability.activated.body.clauses().iter().any(|clause| clause.effect.any(&has_types_of_objects));
        let mut groups: Vec<(Vec<ManaOption>, Vec<Consumable>)> = Vec::new();
        for candidate in base.mana.needs[choice].candidates() {
            if is_fixed && let Some((_, members)) = groups.first_mut() {
                members.push(*candidate);
                continue;
            }
            let options = outputs(Some(*candidate));
            let is_same = |others: &[ManaOption]| {
                others.iter().map(|it| &it.mana.gives).eq(options.iter().map(|it| &it.mana.gives))
            };
            match groups.iter_mut().find(|(others, _)| is_same(others)) {
                Some((_, members)) => members.push(*candidate),
                None => groups.push((options, vec![*candidate])),
            }
        }
        let mut all = Vec::new();
        for (options, mut members) in groups {
            members.sort_by_cached_key(|it| it.object().map(|id| self.worth_of(self.object(id))));
            let among: Rc<[Consumable]> = members.into();
            for mut option in options {
                option.mana.needs[choice] = Need::Choice { among: among.clone(), count: 1 };
                match &mut option.times {
                    Times::ForEach(each) => (*each, option.mana.needs) = (among.clone(), Vec::new()),
                    Times::UpTo(times) => *times = (among.len() as u32).min(*times),
                    Times::Once(_) => {}
                }
                all.push(option);
            }
        }
        all
    }

    fn outputs_of(&self, ability: ManaAbility, base: &ManaOption, scope: Scope) -> Vec<ManaOption> {
        let effect = ability.activated.body.clauses().first().map(|clause| &clause.effect);
        let mut options = effect.and_then(|it| self.extend_options(vec![base.clone()], it, scope)).unwrap_or_default();
        options.retain(|option| !option.mana.gives.is_empty());
        options
            .iter_mut()
            .flat_map(|option| &mut option.mana.gives)
            .for_each(|unit| unit.snow = is_snow(ability.source));
        if ability.bonuses {
            options = options.into_iter().flat_map(|option| self.with_bonuses(option, ability.source)).collect();
        }
        options.iter_mut().for_each(|option| option.actions[0].0 = option.mana.gives[0].types);
        options
    }

    /// Adds what the effect gives the scope's actor to each way. `None` if that can't be foreseen.
    pub(super) fn extend_options(
        &self,
        mut options: Vec<ManaOption>,
        effect: &Effect,
        scope: Scope,
    ) -> Option<Vec<ManaOption>> {
        match effect {
            Effect::AddMana { who, mana, terms }
                if scope.actor.is_some_and(|payer| self.includes(who, payer, scope)) =>
            {
                let restricted = !terms.only.is_empty();
                let unit = |types| Unit { pays: if restricted { RESTRICTED } else { ANY_COST }, ..Unit::of(types) };
                let outputs: Vec<Vec<Unit>> =
                    self.outputs(mana, scope).into_iter().map(|output| in_runs(output.into_iter().map(unit))).collect();
                let with = |option: &ManaOption, output: &[Unit]| {
                    let mut option = option.clone();
                    option.mana.gives.extend(output.iter().copied());
                    option.terms = restricted.then(|| terms.clone()).or(option.terms);
                    option
                };
                Some(options.iter().flat_map(|option| outputs.iter().map(|output| with(option, output))).collect())
            }
            Effect::Sequence(parts)
                if let [Effect::Name { naming: NamedChoice::Color, .. }, rest @ ..] = &parts[..] =>
            {
                let of_color = |color| {
                    let context =
                        Context { chosen: Chosen { color: Some(color), ..Chosen::default() }, ..scope.to_context() };
                    rest.iter().try_fold(options.clone(), |options, part| {
                        self.extend_options(options, part, Scope { context: &context, ..scope })
                    })
                };
                Some(Color::ALL.into_iter().map(of_color).collect::<Option<Vec<_>>>()?.concat())
            }
            Effect::Sequence(parts) => {
                parts.iter().try_fold(options, |options, part| self.extend_options(options, part, scope))
            }
            Effect::If { condition, then, otherwise } => {
                self.extend_options(options, if self.holds(condition, scope) { then } else { otherwise }, scope)
            }
            Effect::Remember(_, effect) => self.extend_options(options, effect, scope),
            Effect::WithX(x, effect) => {
                let context = Context { x: Some(self.amount(x, scope)), ..scope.to_context() };
                self.extend_options(options, effect, Scope { context: &context, ..scope })
            }
            other if other.any(&|effect| matches!(effect, Effect::AddMana { .. })) => None,
            _ => {
                options.iter_mut().for_each(|option| option.loss = option.loss.max(Loss::SideEffect));
                Some(options)
            }
        }
    }
}
