//! Activating abilities (CR 602, 605, 606).

use std::ops::Deref;
use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, Activated, Cost, Limit, ManaType, Rule, Zone};

use super::costs::{CANT_PAY, Charge};
use super::targets::Aim;
use crate::mana::{Spend, Wallet};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Characteristics, Context, Event, EventKind, Key, Kind, Object, Scope, Stacked};
use crate::{Game, ObjectId, PlayerId, Purpose};

impl Game {
    /// Whether timing, limits and prohibitions allow it, whatever it costs.
    pub(crate) fn may_activate(&self, player: PlayerId, source: &Object, place: u16, ability: &Activated) -> bool {
        let uses = |key| self.turn.used.iter().filter(|used| **used == key).count();
        let within = |limit: &Limit| match limit {
            Limit::AsSorcery => self.is_sorcery_time(player),
            Limit::If(condition) => self.holds(condition, Scope::of(source)),
            Limit::EachTurn(times) => uses(Key::ability(source.id, place)) < usize::from(*times),
            Limit::Once => !source.spent_abilities.contains(&place),
        };
        (ability.zone == source.zone || source.kind == Kind::Emblem)
            && ability.limits.iter().all(within)
            // CR 606.3
            && (!ability.is_loyalty() || (self.is_sorcery_time(player) && uses(Key::Loyalty(source.id)) == 0))
            && !self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::CantActivate { source: what, mana_too }
                    if (*mana_too || !ability.is_mana()) && self.describes(what, source, scope))
            })
    }

    fn charge_to_activate<'a>(
        &self,
        player: PlayerId,
        source: &'a Object,
        ability: &Ability,
        cost: &[Cost],
    ) -> Charge<'a> {
        let rules = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::AbilitiesCost { who, source: what, keyword, .. }
                if (keyword.is_none() || *keyword == ability.keyword)
                    && self.includes(who, player, scope)
                    && self.describes(what, source, scope))
        });
        let prices = rules.iter().filter_map(|rule| self.price_of(rule, source.id, player)).collect();
        Charge { prices, ..Charge::new(player, cost.to_vec(), Spend::Activate(source)) }
    }

    /// The wallet is looked into only if the ability costs more than tapping.
    pub(super) fn can_activate(
        &self,
        player: PlayerId,
        source: &Object,
        place: u16,
        ability: &Ability,
        wallet: &impl Deref<Target = Wallet>,
    ) -> bool {
        let AbilityKind::Activated(activated) = &ability.kind else { return false };
        let can_tap = || self.can_pay_part(&Cost::Tap, player, Scope::of(source), &[]);
        if (activated.cost.contains(&Cost::Tap) && !can_tap()) || !self.may_activate(player, source, place, activated) {
            return false;
        }
        if activated.cost == [Cost::Tap] && activated.is_mana() {
            return true;
        }
        let charge = self.charge_to_activate(player, source, ability, &activated.cost);
        let (aim, cx) = (Aim { source, itself: None }, Context::new(source.id, player));
        self.workable_x(&charge, std::slice::from_ref(&activated.body), aim, &cx, wallet).is_some()
    }

    /// Puts an ability of this source on the stack, with nothing chosen for it yet.
    pub(crate) fn stack_ability(&mut self, source: ObjectId, player: PlayerId, stacked: Stacked) -> ObjectId {
        let face = self.object(source).now.face.clone();
        let mut ability = Object::new(Kind::Ability, face.clone(), player, Zone::Stack);
        // It shows its source's face, but has none of its characteristics (CR 113.7).
        ability.now = Characteristics {
            face,
            controller: player,
            silenced: true,
            types: Default::default(),
            all_creature_types: false,
            colors: Default::default(),
            power: 0,
            toughness: 0,
            keywords: Default::default(),
            land_colors: Default::default(),
            granted: Vec::new(),
        };
        ability.stacked = Some(Arc::new(stacked));
        let id = self.register(ability);
        self.place(id, 0);
        id
    }

    fn count_use(&mut self, source: ObjectId, place: u16, ability: &Activated) {
        for limit in &ability.limits {
            match limit {
                Limit::EachTurn(_) => self.turn.used.push(Key::ability(source, place)),
                Limit::Once => self.edit(source, |source| source.spent_abilities.push(place)),
                Limit::AsSorcery | Limit::If(_) => {}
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
        let charge = self.charge_to_activate(player, &source, ability, &activated.cost);
        let mut cx = Context::new(source.id, player);
        let id = (!activated.is_mana()).then(|| {
            let stacked = Stacked { context: cx.clone(), activated: true, ..Stacked::default() };
            self.game.stack_ability(source.id, player, stacked)
        });
        let aim = Aim { source: &source, itself: id };
        let parts = self.attempt(player, |referee| referee.propose_and_pay_for(activated, charge, aim, &mut cx));
        let Some(parts) = parts? else {
            id.inspect(|id| _ = self.game.lift(*id, None));
            return Ok(false);
        };
        self.game.count_use(source.id, place, activated);
        let Some(id) = id else {
            // CR 605.3b: a mana ability doesn't use the stack.
            return self.cancellably(false, |referee| referee.run_mana_ability(activated, cx)).map(|()| true);
        };
        let stacked = Stacked { parts, context: cx, activated: true, ..Stacked::default() };
        let mut events =
            vec![Event::about(EventKind::Activated { keyword: ability.keyword }, player, source.id).and(id)];
        events.extend(self.targeting_events(id, stacked.targets().collect()));
        self.game.edit(id, |ability| ability.stacked = Some(Arc::new(stacked)));
        self.announce(events).map(|()| true)
    }

    fn propose_and_pay_for(
        &mut self,
        ability: &Activated,
        charge: Charge,
        aim: Aim,
        cx: &mut Context,
    ) -> Flow<Vec<crate::state::Part>> {
        if charge.has_x() {
            let bodies = std::slice::from_ref(&ability.body);
            let (least, most) = self.workable_x(&charge, bodies, aim, cx, &self.wallet(cx.you)).ok_or(CANT_PAY)?;
            cx.x = Some(self.ask_number(Asking::new(cx.you, cx.source, Purpose::X), least, most)? as i32);
        }
        let mut parts = Vec::new();
        for clause in self.choose_modes(&ability.body, aim, cx)? {
            parts.push(self.choose_targets(clause, aim, cx)?);
        }
        if let Some(id) = aim.itself {
            let so_far = Stacked { parts: parts.clone(), context: cx.clone(), activated: true, ..Stacked::default() };
            self.game.edit(id, |ability| ability.stacked = Some(Arc::new(so_far)));
        }
        self.pay(charge, cx)?;
        Ok(parts)
    }

    /// A step of the planner's: any mana that it costs has been taken already.
    pub fn activate_as_planned(&mut self, player: PlayerId, source: ObjectId, place: u16, make: Vec<ManaType>) -> Flow {
        let object = self.object(source);
        let Some((_, ability)) = object.now.activated(place).filter(|_| object.present) else { return Ok(()) };
        let (ability, mut cx) = (ability.clone(), Context { mana_wanted: make, ..Context::new(source, player) });
        if !ability.cost.iter().all(|cost| self.can_pay_part(cost, player, cx.scope(), &[])) {
            return Err(Unwind::Reverse(Some("A mana source could no longer be used.")));
        }
        let itself = |cost: &Cost| (*cost != Cost::Tap).then_some(source.into()).into_iter().collect();
        self.pay_other_parts(&ability.cost, ability.cost.iter().map(itself).collect(), player, &mut cx)?;
        self.game.count_use(source, place, &ability);
        self.run_mana_ability(&ability, cx)
    }

    fn run_mana_ability(&mut self, ability: &Activated, mut cx: Context) -> Flow {
        ability.body.clauses().iter().try_for_each(|clause| self.run(&clause.effect, &mut cx).map(drop))
    }
}
