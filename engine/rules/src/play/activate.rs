//! Activating abilities (CR 602, 605, 606).

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Activated, ActivatedKind, Cost, Form, Limit, ManaTypes, Rule, Selection, Timing, Zone,
};

use super::costs::selection_of;
use super::modes::mode_costs;
use super::needs::is_picked;
use super::paying::CANT_PAY;
use super::targets::TargetingSource;
use super::total_cost::TotalCost;
use super::x::Attempt;
use crate::mana::{ManaDue, ManaSources, Spend};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{
    Characteristics, Context, Entities, Event, EventKind, Key, Kind, Object, Part, Scope, StackContents, turns_face_up,
};
use crate::{Game, LogKind, ObjectId, PlayerId, Purpose};

static BLANK: std::sync::LazyLock<Arc<rummage_model::Face>> = std::sync::LazyLock::new(Arc::default);

fn is_of_kind(kind: ActivatedKind, whole: &Ability) -> bool {
    let AbilityKind::Activated(ability) = &whole.kind else { return false };
    match kind {
        ActivatedKind::Mana => ability.is_mana(),
        ActivatedKind::Nonmana => !ability.is_mana() && !ability.special,
        ActivatedKind::Loyalty => ability.is_loyalty(),
        ActivatedKind::Keyword(keyword) => whole.keyword == Some(keyword),
    }
}

impl Game {
    /// Whether timing, limits and prohibitions allow it, whatever it costs.
    pub(crate) fn may_activate(&self, player: PlayerId, source: &Object, place: u16, whole: &Ability) -> bool {
        let AbilityKind::Activated(ability) = &whole.kind else { return false };
        let uses = |key| self.turn.used.iter().filter(|used| **used == key).count();
        let has_timing = || {
            self.is_sorcery_time(player) || self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::ActivatesAsInstant { who, source: what, keyword }
                if is_of_kind(*keyword, whole) && self.includes(who, player, scope) && self.describes(what, source, scope))
        })
        };
        let within = |limit: &Limit| match limit {
            Limit::AsSorcery => has_timing(),
            Limit::If(condition) => self.holds(condition, Scope::new(source.id, player)),
            Limit::EachTurn(times) => uses(Key::ability(source.id, place)) < usize::from(*times),
            Limit::Once => !source.spent_abilities.contains(&place),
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
            self.any_rule(&[], |rule, scope| {
        matches!(rule, Rule::CantActivate { source: what, mana_too } if (*mana_too || !ability.is_mana()) && self.describes(what, source, scope))
    })
        };
        (ability.zone == source.zone || source.kind == Kind::Emblem)
        // CR 602.2
        && (source.controller() == player || ability.limits.iter().any(|limit| matches!(limit, Limit::By(_))))
        && ability.limits.iter().all(within)
        // CR 606.3
        && (!ability.is_loyalty() || (has_timing() && uses(Key::Loyalty(source.id)) == 0))
        && if ability.special { source.face_down || !turns_face_up(ability) } else { !is_forbidden() }
    }

    /// How many more times its limits let it be activated, if they count.
    pub(crate) fn activations_left(&self, source: &Object, place: u16, ability: &Activated) -> Option<u32> {
        let used = || self.turn.used.iter().filter(|used| **used == Key::ability(source.id, place)).count() as u32;
        let left = ability.limits.iter().filter_map(|limit| match limit {
            Limit::EachTurn(times) => Some(u32::from(*times).saturating_sub(used())),
            Limit::Once => Some((!source.spent_abilities.contains(&place)).into()),
            Limit::AsSorcery | Limit::If(_) | Limit::AsInstant | Limit::WhenCastable | Limit::By(_) => None,
        });
        left.min()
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
        let (mut open, mut settled) = (vec![self.total_cost_to_activate(player, source, whole, ability)], Vec::new());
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

    fn total_cost_to_activate<'a>(
        &self,
        player: PlayerId,
        source: &'a Object,
        whole: &Ability,
        ability: &Activated,
    ) -> TotalCost<'a> {
        let spend = if ability.special { Spend::Other } else { Spend::Activate(source) };
        self.with_rules(TotalCost::new(player, ability.cost.clone(), spend), |rule, scope| {
        matches!(rule, Rule::AbilitiesCost { who, source: what, keyword, .. }
            if keyword.map_or(!ability.special, |kind| is_of_kind(kind, whole)) && self.includes(who, player, scope) && self.describes(what, source, scope))
    })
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
        if matches!(activated.cost[..], [Cost::Tap]) && activated.is_mana() {
            return true;
        }
        let total_cost = self.total_cost_to_activate(player, source, ability, activated);

        let (aim, cx) = (TargetingSource { source, itself: None }, Context::new(source.id, player));
        let bodies = std::slice::from_ref(&activated.body);
        self.least_x(Attempt { total_cost: &total_cost, bodies, aim, cx: &cx, mana_sources, cast: None }).is_some()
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
                Limit::EachTurn(_) => self.turn.used.push(Key::ability(source, place)),
                Limit::Once => self.edit(source, |source| source.spent_abilities.push(place)),
                Limit::AsSorcery | Limit::If(_) | Limit::AsInstant | Limit::WhenCastable | Limit::By(_) => {}
            }
        }
        self.turn.used.extend(ability.is_loyalty().then_some(Key::Loyalty(source)));
    }
}

impl Referee<'_> {
    /// Says whether it was completed.
    pub fn activate(&mut self, player: PlayerId, source: ObjectId, place: u16) -> Flow<bool> {
        let source = self.object(source).clone();
        let Some((ability, activated)) = source.now.activated(place) else { return Ok(false) };
        let total_cost = self.total_cost_to_activate(player, &source, ability, activated);
        let mut cx = Context::new(source.id, player);
        let id = (!activated.is_mana() && !activated.special).then(|| {
            let stacked =
                StackContents { context: cx.clone(), activated: Some(ability.clone()), ..StackContents::default() };
            self.game.stack_ability(source.id, player, stacked)
        });
        let aim = TargetingSource { source: &source, itself: id };
        let parts = self.attempt(player, |referee| referee.propose_and_pay_for(activated, total_cost, aim, &mut cx));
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

    fn propose_and_pay_for(
        &mut self,
        ability: &Activated,
        total_cost: TotalCost,
        aim: TargetingSource,
        cx: &mut Context,
    ) -> Flow<Vec<Part>> {
        let bodies = std::slice::from_ref(&ability.body);
        if total_cost.has_x() {
            let attempt = Attempt {
                total_cost: &total_cost,
                bodies,
                aim,
                cx,
                mana_sources: &ManaSources::new(cx.you),
                cast: None,
            };
            let (least, most) = self.range_of_x(attempt).ok_or(CANT_PAY)?;
            cx.x = Some(self.ask_number(Asking::new(cx.you, cx.source, Purpose::X), least, most)? as i32);
        }
        let parts = self.choose_parts(&ability.body, Some(&total_cost), aim, None, cx)?;
        // The cost may depend on the targets.
        cx.targets = parts.first().map(|part| part.targets.clone()).unwrap_or_default();
        aim.itself.inspect(|id| self.game.record_choices(*id, parts.clone(), cx));
        self.pay(total_cost.plus(mode_costs(bodies, &parts)), cx)?;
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
        ability.body.clauses().iter().try_for_each(|clause| self.run(&clause.effect, &mut cx).map(drop))?;
        self.report_mana(cx)
    }
}
