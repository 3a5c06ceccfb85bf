//! Activating abilities (CR 602, 605, 606).

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Activated, ActivationChange, Clause, Cost, Count, Form, Limit, ManaTypes, Rule, Selection,
    Timing, Zone,
};

use super::activation_rules::{Activation, is_of_kind};

use super::costs::selection_of;
use super::modes::mode_costs;
use super::needs::is_picked;
use super::paying::{CANT_PAY, PaidCosts};
use super::targets::{TargetCheck, TargetingSource};
use super::x::Attempt;
use crate::mana::{ManaDue, ManaSources};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{
    Characteristics, Context, Entities, Event, EventKind, Key, Kind, Object, Part, Scope, StackContents, turns_face_up,
};
use crate::{Entity, Game, Item, LogKind, ObjectId, PlayerId, Purpose};

static BLANK: std::sync::LazyLock<Arc<rummage_model::Face>> = std::sync::LazyLock::new(Arc::default);

impl Game {
    /// Whether timing, limits and prohibitions allow it, whatever it costs.
    pub(crate) fn may_activate(&self, player: PlayerId, source: &Object, place: u16, whole: &Ability) -> bool {
        let AbilityKind::Activated(ability) = &whole.kind else { return false };
        let uses = |key| self.turn.used.iter().filter(|used| **used == key).count();
        let it = Activation { player, source, whole, targets: &[] };
        let has_uses = |key, usual: u8| uses(key) < usize::from(usual) || uses(key) < self.times_each_turn(it, usual);
        let has_timing = || {
            self.is_sorcery_time(player) || self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::ActivatesAsInstant { who, source: what, keyword }
                if is_of_kind(*keyword, whole) && self.includes(who, player, scope) && self.describes(what, source, scope))
        })
        };
        let within = |limit: &Limit| match limit {
            Limit::AsSorcery => has_timing(),
            // This is foretell's timing (CR 702.143a).
            Limit::If(rummage_model::Condition::TurnOf(rummage_model::Group::You)) if ability.special => {
                self.is_active(player) || has_timing()
            }
            Limit::EachTurnUpTo(most) => {
                uses(Key::ability(source.id, place)) < self.quantity(most, Scope::new(source.id, player)) as usize
            }
            Limit::CantBeCopied => true,
            Limit::If(condition) => self.holds(condition, Scope::new(source.id, player)),
            Limit::EachTurn(times) if ability.is_loyalty() => {
                uses(Key::ability(source.id, place)) < usize::from(*times)
            }
            Limit::EachTurn(times) => has_uses(Key::ability(source.id, place), *times),
            Limit::Once => match source.spent_abilities.iter().filter(|spent| **spent == place).count() {
                0 => true,
                spent => {
                    let is_more =
                        |it: &rummage_model::ActivationChange| *it == rummage_model::ActivationChange::OnceMore;
                    spent <= self.activation_changes(it, is_more).count()
                }
            },
            Limit::AsInstant => true,
            Limit::WhenCastable => {
                let spell = self.prospective(player, source, false, &Form::AsPrinted);
                (self.is_sorcery_time(player) || self.has_flash(&spell, Timing::Usual))
                    && !self.is_forbidden(&spell)
                    && !self.is_split_second()
            }
            Limit::By(who) => self.includes(who, player, Scope::of(source)),
        };
        let is_forbidden = || {
            self.any_rule(&[], |rule, scope| match rule {
                Rule::CantActivate { source: what, mana_too } => {
                    (*mana_too || !ability.is_mana()) && self.describes(what, source, scope)
                }
                Rule::Cant(what, rummage_model::Forbidden::BecomeTapped) => {
                    ability.taps() && self.describes(what, source, scope)
                }
                _ => false,
            }) || self.activation_changes(it, |it| matches!(it, ActivationChange::Cant)).next().is_some()
        };
        let works_in_library = || {
            (ability.zone, source.zone) == (Zone::Hand, Zone::Library)
                && self.activation_changes(it, |it| matches!(it, ActivationChange::FromLibrary)).next().is_some()
        };
        (ability.zone == source.zone || source.kind == Kind::Emblem || works_in_library())
        // CR 602.2
        && (source.controller() == player || ability.limits.iter().any(|limit| matches!(limit, Limit::By(_))))
        && ability.limits.iter().all(within)
        && !(self.is_once_each_turn(source, place) && uses(Key::ability(source.id, place)) > 0)
        // CR 606.3
        && (!ability.is_loyalty() || (has_timing() && has_uses(Key::Loyalty(source.id), 1)))
        && if ability.special {
            !turns_face_up(ability) || (source.face_down && !self.cant(source.id, &rummage_model::Forbidden::BeTurnedFaceUp))
        } else {
            !is_forbidden()
        }
    }

    /// How many more times its limits let it be activated, if they count.
    pub(crate) fn activations_left(&self, source: &Object, place: u16, ability: &Activated) -> Option<u32> {
        let used = || self.turn.used.iter().filter(|used| **used == Key::ability(source.id, place)).count() as u32;
        let left = ability.limits.iter().filter_map(|limit| match limit {
            Limit::EachTurn(times) => Some(u32::from(*times).saturating_sub(used())),
            Limit::Once => Some((!source.spent_abilities.contains(&place)).into()),
            Limit::EachTurnUpTo(most) => Some(self.quantity(most, Scope::of(source)).saturating_sub(used())),
            Limit::CantBeCopied => None,
            Limit::AsSorcery | Limit::If(_) | Limit::AsInstant | Limit::WhenCastable | Limit::By(_) => None,
        });
        left.chain(self.is_once_each_turn(source, place).then(|| 1u32.saturating_sub(used()))).min()
    }

    /// Each way to settle the choices in its cost: the parts, and the mana that they come to.
    pub(crate) fn costs_to_activate(
        &self,
        player: PlayerId,
        source: &Object,
        whole: &Ability,
        ability: &Activated,
        scope: Scope,
    ) -> Vec<(Vec<Cost>, ManaDue)> {
        let it = Activation { player, source, whole, targets: &[] };
        let (mut open, mut settled) = (vec![self.total_cost_to_activate(it, &ability.cost)], Vec::new());
        while let Some(total_cost) = open.pop() {
            match (self.spelled_out(&total_cost, scope), total_cost.first_choice()) {
                (Some(plainer), _) => open.push(plainer),
                (None, Some((place, options))) => {
                    open.extend(options.iter().map(|it| total_cost.with_option(place, it)))
                }
                (None, None) => settled.push((total_cost.costs.clone(), self.mana_due(&total_cost, scope))),
            }
        }
        settled
    }

    /// Puts a question about activating the ability for this cost, with this one target or none.
    pub(super) fn attempt_to_activate<T>(
        &self,
        (it, ability): (Activation, &Activated),
        (cost, target): (&[Cost], Option<Entity>),
        mana_sources: &ManaSources,
        question: impl FnOnce(Attempt) -> T,
    ) -> T {
        let total_cost = &self.total_cost_to_activate(Activation { targets: target.as_slice(), ..it }, cost);
        let targets = target.into_iter().map(|target| [target].into_iter().collect()).collect();
        let cx = &Context { targets, ..Context::new(it.source.id, it.player) };
        let (aim, bodies) = (TargetingSource { source: it.source, itself: None }, std::slice::from_ref(&ability.body));
        question(Attempt { total_cost, bodies, aim, cx, mana_sources, cast: None })
    }

    fn can_activate_for(&self, it: Activation, ability: &Activated, cost: &[Cost], mana_sources: &ManaSources) -> bool {
        self.targets_to_weigh(it, ability).into_iter().any(|target| {
            self.attempt_to_activate((it, ability), (cost, target), mana_sources, |it| self.least_x(it).is_some())
        })
    }

    /// Keeps what was paid for an ability on the stack, and has its mana trigger what that says (CR 106.6).
    fn record_payment(&mut self, ability: ObjectId, paid: &PaidCosts, cx: &Context) {
        let mut record = crate::state::CastRecord { x: cx.x.unwrap_or(0).unsigned_abs(), ..Default::default() };
        paid.write_to(&mut record);
        self.edit(ability, |ability| (ability.cast, ability.being_played) = (Some(Arc::new(record)), false));
        for mana in &paid.mana {
            let Some((abilities, clause)) = &mana.terms.when_spent else { continue };
            let context = Context::new(mana.source, cx.you).about(ability);
            if self.includes(abilities, ability, context.scope()) {
                self.trigger_reflexively(rummage_model::Body::Plain(clause.clone()), context);
            }
        }
    }

    pub(super) fn can_activate(
        &self,
        player: PlayerId,
        source: &Object,
        place: u16,
        ability: &Ability,
        mana_sources: &ManaSources,
    ) -> bool {
        let AbilityKind::Activated(activated) = &ability.kind else { return false };
        let can_tap = || !source.tapped && self.can_pay_part(&Cost::Tap, player, Scope::of(source), &[]);
        if (activated.taps() && !can_tap()) || !self.may_activate(player, source, place, ability) {
            return false;
        }
        if matches!(activated.cost[..], [Cost::Tap]) && activated.is_mana() && !self.may_tapping_for_mana_cost_more() {
            return true;
        }
        let it = Activation { player, source, whole: ability, targets: &[] };
        let works = |cost: &[Cost]| self.can_activate_for(it, activated, cost, mana_sources);
        works(&activated.cost) || self.other_costs(it, activated).iter().any(|(_, cost)| works(cost))
    }

    /// Puts an ability of this source on the stack, with nothing chosen for it yet.
    pub(crate) fn stack_ability(&mut self, source: ObjectId, player: PlayerId, stacked: StackContents) -> ObjectId {
        let face = self.object(source).now.face.clone();
        let mut ability = Object::new(Kind::Ability, face.clone(), player, Zone::Stack);
        // It shows its source's face, but has none of its characteristics (CR 113.7).
        ability.now = Characteristics { face, lost_all_abilities: true, ..Characteristics::of(BLANK.clone(), player) };
        ability.stacked = Some(Arc::new(stacked));
        let id = self.register(ability);
        self.place(id, 0);
        id
    }

    /// A record of a mana ability that has been activated, for the abilities that trigger on that.
    fn record_mana_ability(&mut self, ability: &Activated, cx: &Context) -> ObjectId {
        let mut record = Object::new(Kind::Ability, BLANK.clone(), cx.you, Zone::Stack);
        let activated = Some(AbilityKind::Activated(Arc::new(ability.clone())).into());
        let context = Context::new(cx.source, cx.you);
        record.stacked = Some(Arc::new(StackContents { context, activated, ..StackContents::default() }));
        record.cast =
            Some(Arc::new(crate::state::CastRecord { paid_with: cx.paid_with.clone(), ..Default::default() }));
        let id = self.register(record);
        self.departed.push(id);
        id
    }

    /// Writes what has been chosen and paid so far onto a spell or ability.
    pub(super) fn record_choices(&mut self, id: ObjectId, parts: Vec<Part>, cx: &Context) {
        self.edit(id, |object| {
            let stacked = Arc::make_mut(object.stacked.get_or_insert_default());
            (stacked.parts, stacked.context) = (parts, cx.clone());
        });
    }

    fn count_use(&mut self, source: ObjectId, place: u16, ability: &Activated) {
        for limit in &ability.limits {
            match limit {
                Limit::EachTurn(_) | Limit::EachTurnUpTo(_) => self.turn.used.push(Key::ability(source, place)),
                Limit::CantBeCopied => {}
                Limit::Once => self.edit(source, |source| source.spent_abilities.push(place)),
                Limit::AsSorcery | Limit::If(_) | Limit::AsInstant | Limit::WhenCastable | Limit::By(_) => {}
            }
        }
        self.turn.used.extend(ability.is_loyalty().then_some(Key::Loyalty(source)));
        if self.is_once_each_turn(self.object(source), place) {
            self.turn.used.push(Key::ability(source, place));
        }
    }
}

impl Referee<'_> {
    /// Says whether it was completed.
    pub fn activate(&mut self, player: PlayerId, source: ObjectId, place: u16) -> Flow<bool> {
        self.apart_from_resolving(|referee| referee.begin_activation(player, source, place))
    }

    /// What a mana ability costs and does is not caused by the spell or ability that it is activated to pay for.
    pub fn apart_from_resolving<T>(&mut self, act: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let resolving = self.game.resolving.take();
        let result = act(self);
        self.game.resolving = resolving;
        result
    }

    fn begin_activation(&mut self, player: PlayerId, source: ObjectId, place: u16) -> Flow<bool> {
        let source = self.object(source).clone();
        let Some((ability, activated)) = source.now.activated(place) else { return Ok(false) };
        let it = Activation { player, source: &source, whole: ability, targets: &[] };
        let mut cx = Context::new(source.id, player);
        let id = (!activated.is_mana() && !activated.special).then(|| {
            let stacked =
                StackContents { context: cx.clone(), activated: Some(ability.clone()), ..StackContents::default() };
            self.game.stack_ability(source.id, player, stacked)
        });
        id.inspect(|id| self.game.edit(*id, |ability| ability.being_played = true));
        let aim = TargetingSource { source: &source, itself: id };
        let parts = self.attempt(player, |referee| referee.propose_and_pay_for(activated, it, aim, &mut cx));
        let Some(parts) = parts? else {
            id.inspect(|id| _ = self.game.take_from_zone(*id, None));
            return Ok(false);
        };
        self.game.count_use(source.id, place, activated);
        self.game.spend_modes(&activated.body, source.id, &parts);
        let Some(id) = id else {
            if let Some(keyword) = ability.keyword.filter(|_| activated.special && !source.is_supplement()) {
                self.say(LogKind::Play, |line| {
                    line.player(player).text(format!(" takes a special action ({keyword})"))
                });
            }
            return self.cancellably(false, |referee| referee.run_at_once(activated, cx)).map(|()| true);
        };
        self.game.record_choices(id, parts, &cx);
        let activation = Event::about(EventKind::Activated { keyword: ability.keyword }, player, source.id).and(id);
        self.announce([activation].into_iter().chain(self.first_targeting_events(id))).map(|()| true)
    }

    /// What is divided may go by what is to be paid with, so that is chosen first (CR 601.2d).
    fn announce_choices(&mut self, cost: &mut [Cost], cx: &mut Context) -> Flow {
        for part in cost {
            if let Cost::Do(effect) = part
                && let rummage_model::Effect::Sequence(steps) = &mut **effect
                && matches!(steps[..], [rummage_model::Effect::Remember(..), _])
            {
                self.run(&steps.remove(0), cx)?;
            }
        }
        Ok(())
    }

    /// CR 601.2b: the ability's own cost, or an alternative one.
    fn choose_activation_cost(&mut self, it: Activation, ability: &Activated) -> Flow<Vec<Cost>> {
        let others = self.other_costs(it, ability);
        if others.is_empty() {
            return Ok(ability.cost.clone());
        }
        let mana_sources = ManaSources::new(it.player);
        let mut ways: Vec<_> = others.into_iter().map(|(giver, cost)| (Some(giver), cost)).collect();
        ways.insert(0, (None, ability.cost.clone()));
        ways.retain(|(_, cost)| self.can_activate_for(it, ability, cost, &mana_sources));
        let items = ways.iter().map(|(giver, cost)| Item::Cost(*giver, cost.clone()));
        let place = self.ask_which(Asking::new(it.player, it.source.id, Purpose::WayToPay), items)?;
        ways.into_iter().nth(place).map(|(_, cost)| cost).ok_or(CANT_PAY)
    }

    fn propose_and_pay_for(
        &mut self,
        ability: &Activated,
        it: Activation,
        aim: TargetingSource,
        cx: &mut Context,
    ) -> Flow<Vec<Part>> {
        let bodies = std::slice::from_ref(&ability.body);
        let (mut cost, mana_sources) = (self.choose_activation_cost(it, ability)?, ManaSources::new(cx.you));
        if ability.body.clauses().iter().flat_map(|clause| &clause.targets).any(|target| target.divided.is_some()) {
            self.announce_choices(&mut cost, cx)?;
        }
        let (total_cost, weighed) = (self.total_cost_to_activate(it, &cost), self.targets_to_weigh(it, ability));
        if total_cost.has_x() {
            let range = |target: &Option<Entity>| {
                self.attempt_to_activate((it, ability), (&cost[..], *target), &mana_sources, |attempt| {
                    self.range_of_x(Attempt { aim: TargetingSource { itself: aim.itself, ..attempt.aim }, ..attempt })
                })
            };
            let widest = |a: (u32, u32), b: (u32, u32)| (a.0.min(b.0), a.1.max(b.1));
            let (least, most) = weighed.iter().filter_map(range).reduce(widest).ok_or(CANT_PAY)?;
            cx.x = Some(self.ask_number(Asking::new(cx.you, cx.source, Purpose::X), least, most)? as i32);
        }
        let x = cx.x.map(i32::unsigned_abs);
        let admits = |game: &Game, _: &Arc<Clause>, target: Entity| {
            game.attempt_to_activate((it, ability), (&cost[..], Some(target)), &mana_sources, |it| {
                game.can_pay_with_x(it, x)
            })
        };
        let has_one_target =
            |clause: &Arc<Clause>| matches!(&clause.targets[..], [it] if it.choice.count == Count::ONE);
        let admits = (weighed.iter().any(Option::is_some) && ability.body.clauses().iter().all(has_one_target))
            .then_some(&admits as TargetCheck);
        let parts = self.choose_parts(&ability.body, Some(&total_cost), aim, admits, cx)?;
        // The cost may depend on the targets.
        cx.targets = parts.first().map(|part| part.targets.clone()).unwrap_or_default();
        aim.itself.inspect(|id| self.game.record_choices(*id, parts.clone(), cx));
        let targets: Vec<Entity> = parts.iter().flat_map(|part| &part.targets).flatten().copied().collect();
        let total_cost = self.total_cost_to_activate(Activation { targets: &targets, ..it }, &cost);
        let paid = self.pay(total_cost.plus(mode_costs(bodies, &parts)), cx)?;
        match aim.itself {
            Some(id) => self.game.record_payment(id, &paid, cx),
            None => cx.paid_with = paid.mana.iter().map(|mana| mana.source).collect(),
        }
        Ok(parts)
    }

    /// A step of the planner's: any mana that it costs has been taken already. `picks` has what to use up for each
    /// part that has a choice of that.
    pub fn activate_as_planned(&mut self, place: u16, costs: &[Cost], picks: Vec<Entities>, mut cx: Context) -> Flow {
        const GONE: Unwind = Unwind::Reverse(Some("A mana source could no longer be used."));
        let (source, player) = (self.object(cx.source), cx.you);
        let Some((_, ability)) = source.now.activated(place).filter(|_| source.present) else { return Ok(()) };
        let (ability, scope, mut picks) = (ability.clone(), cx.scope().acting(player), picks.into_iter());
        let mut selections = Vec::new();
        for cost in costs {
            self.can_pay_part(cost, player, scope, &[]).then_some(()).ok_or(GONE)?;
            selections.push(match selection_of(cost) {
                _ if is_picked(cost) => {
                    picks.next().filter(|all| all.iter().all(|it| self.is_present(*it))).ok_or(GONE)?
                }
                Some((Selection::Some(choice), verb)) if !choice.at_random => {
                    self.choose(choice, self.usable_for(cost, player, scope, &[]), player, verb, scope)?.entities
                }
                _ => self.usable_for(cost, player, scope, &[]),
            });
        }
        let last = self.pay_other_parts(costs, selections, player, &mut cx)?;
        self.move_things(last, &mut cx)?;
        self.game.count_use(cx.source, place, &ability);
        self.run_at_once(&ability, cx)
    }

    /// A mana ability or a special action doesn't use the stack (CR 605.3b, 116.1).
    fn run_at_once(&mut self, ability: &Activated, mut cx: Context) -> Flow {
        cx.produced = ability.taps().then_some(ManaTypes::NONE);
        for clause in ability.body.clauses() {
            match ability.special {
                true => _ = self.run(&clause.effect, &mut cx)?,
                false => self.resolve_mana_ability(&clause.effect, &mut cx)?,
            }
        }
        if !ability.special && self.index().has_trigger_for(crate::state::EventFamily::KeywordAction) {
            let is_plain = ability.taps() && cx.paid_with.is_empty();
            let other = (!is_plain).then(|| self.game.record_mana_ability(ability, &cx).into());
            let activation = Event::did(rummage_model::KeywordAction::ActivateManaAbility, cx.you, cx.source);
            self.announce([Event { other, ..activation }])?;
        } else if !ability.special && !ability.taps() {
            self.game.turn.history.push(Event::did(
                rummage_model::KeywordAction::ActivateManaAbility,
                cx.you,
                cx.source,
            ));
        }
        self.report_mana(cx)
    }
}
