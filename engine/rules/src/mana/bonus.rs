//! More mana for tapping a permanent: multipliers (CR 106.12b) and triggered mana abilities (CR 605.1b, 605.4).

use rummage_model::{Body, Effect, ManaTypes, Rule, Triggered};

use super::MANA_LIMIT;
use super::abilities::ManaOption;
use super::matching::Unit;
use crate::Game;
use crate::layers::TriggeredAbility;
use crate::query::{InForce, families};
use crate::referee::{Flow, Referee};
use crate::state::{Context, Event, EventFamily, EventKind, Object, PendingTrigger, Scope, Triggering};

/// The effect, if it is a triggered mana ability.
pub(crate) fn mana_effect(ability: &Triggered) -> Option<&Effect> {
    let Body::Plain(clause) = &ability.body else { return None };
    let mut hears_only_mana = true;
    families(&ability.trigger, &mut |family| hears_only_mana &= family == EventFamily::Mana);
    (hears_only_mana && clause.targets.is_empty() && clause.effect.any(&|it| matches!(it, Effect::AddMana { .. })))
        .then_some(&clause.effect)
}

fn tapped_for(mana: ManaTypes, permanent: &Object) -> Event {
    Event::about(EventKind::TappedForMana(mana), permanent.controller(), permanent.id)
}

impl Game {
    pub(super) fn mana_multiplier(&self, permanent: &Object) -> u32 {
        let rules = self
            .rules(&[], |rule, scope| matches!(rule, Rule::ManaTimes(it, _) if self.describes(it, permanent, scope)));
        let factor =
            |rule: &InForce<Rule>| if let Rule::ManaTimes(_, times) = rule.effect { u32::from(*times) } else { 1 };
        rules.iter().map(factor).fold(1, u32::saturating_mul).min(MANA_LIMIT + 1)
    }

    fn mana_triggers(&self) -> impl Iterator<Item = (&Triggered, Scope<'_>)> {
        let printed =
            self.index().triggered_abilities(EventFamily::Mana.into()).filter_map(|(source, triggered_ability)| {
                match triggered_ability {
                    TriggeredAbility::Ability(_, ability) => Some((&**ability, Scope::of(self.object(source)))),
                    TriggeredAbility::Reminder(..) => None,
                }
            });
        let delayed = self.delayed.iter().map(|it| (&*it.ability, it.context.scope()));
        printed.chain(delayed).filter(|(ability, _)| mana_effect(ability).is_some())
    }

    /// Whether tapping something for mana may give more than it says.
    pub(crate) fn has_mana_bonuses(&self) -> bool {
        self.mana_triggers().next().is_some()
            || self.any_rule(&[], |rule, _| matches!(rule, Rule::ManaTimes(..) | Rule::ProducesInstead { .. }))
    }

    /// If effects replace so much mana from tapping the permanent: the types that it may all be, and how much it is.
    /// Its controller orders the effects, so any of them may come last (CR 616.1).
    pub(super) fn produced_instead(&self, permanent: &Object, count: u32) -> Option<(ManaTypes, u32)> {
        let rules = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::ProducesInstead { what, at_least, .. }
                if count >= u32::from(*at_least).max(1) && self.describes(what, permanent, scope))
        });
        let replaced = rules.iter().fold((ManaTypes::NONE, count), |(types, count), rule| match rule.effect {
            Rule::ProducesInstead { mana, just_one, .. } => {
                (types.union(self.type_choice(mana, rule.scope)), if *just_one { 1 } else { count })
            }
            _ => (types, count),
        });
        Some(replaced).filter(|(types, _)| !types.is_empty())
    }

    /// The way, once for each type that its mana may be replaced by.
    fn with_replaced_mana(&self, option: ManaOption, permanent: &Object) -> Vec<ManaOption> {
        let replaced = self.produced_instead(permanent, super::matching::total(&option.mana.gives));
        let Some(((types, count), unit)) = replaced.zip(option.mana.gives.first().copied()) else {
            return option.each_type();
        };
        let of_type = |kind| {
            let mut option = option.clone();
            option.mana.gives = [Unit { types: ManaTypes::only(kind), count, ..unit }].into_iter().collect();
            option
        };
        types.iter().map(of_type).collect()
    }

    /// What one way of tapping the permanent really gives.
    pub(super) fn with_bonuses(&self, option: ManaOption, permanent: &Object) -> Vec<ManaOption> {
        let mut options = Vec::new();
        for mut option in self.with_replaced_mana(option, permanent) {
            let made = option.mana.gives.iter().fold(ManaTypes::NONE, |types, unit| types.union(unit.types));
            let again = self.mana_multiplier(permanent).saturating_sub(1);
            let more = |unit: Unit| Unit { count: unit.count.saturating_mul(again).min(MANA_LIMIT), ..unit };
            option.mana.gives.extend(option.mana.gives.clone().into_iter().map(more).filter(|unit| unit.count > 0));
            let mut richer = vec![option];
            for (ability, scope) in self.mana_triggers() {
                for event in self.occurrences(&ability.trigger, &[tapped_for(made, permanent)], scope, None) {
                    let context = Context { event, ..scope.to_context() };
                    let scope = context.scope().acting(permanent.controller());
                    let holds = self.allows(&ability.only_while, scope) && self.allows(&ability.condition, scope);
                    let effect = mana_effect(ability).filter(|_| holds);
                    richer =
                        effect.and_then(|effect| self.extend_options(richer.clone(), effect, scope)).unwrap_or(richer);
                }
            }
            options.extend(richer);
        }
        options
    }
}

impl Referee<'_> {
    /// Once a mana ability has resolved. `cx` is its context.
    pub fn report_mana(&mut self, mut cx: Context) -> Flow {
        let is_heard = self.index().has_trigger_for(EventFamily::Mana) || !self.delayed.is_empty();
        let Some(made) = cx.produced else { return Ok(()) };
        if !is_heard || made.is_empty() {
            let event = tapped_for(made, self.object(cx.source));
            self.game.turn.history.push(event);
            return Ok(());
        }
        self.announce([tapped_for(made, self.object(cx.source))])?;
        self.resolve_mana_triggers(&mut cx)
    }

    /// For mana that was not made by tapping.
    pub(super) fn report_added_mana(
        &mut self,
        player: crate::PlayerId,
        source: crate::ObjectId,
        made: ManaTypes,
    ) -> Flow {
        if !self.mana_triggers().any(|(ability, _)| matches!(ability.trigger, rummage_model::Trigger::AddsMana { .. }))
        {
            return Ok(());
        }
        self.announce([Event::about(EventKind::AddedMana(made), player, source)])?;
        self.resolve_mana_triggers(&mut Context::new(source, player))
    }

    /// Carries out a mana ability's effect, and reports how much mana that made.
    pub fn resolve_mana_ability(&mut self, effect: &Effect, cx: &mut Context) -> Flow {
        if !self.index().has_trigger_for(EventFamily::KeywordAction) {
            return self.run(effect, cx).map(drop);
        }
        let unspent = |game: &Game| game.players.iter().map(|player| player.pool.len()).sum::<usize>();
        let before = unspent(self.game);
        self.run(effect, cx)?;
        let action = rummage_model::KeywordAction::Named(rummage_model::MANA_ABILITY_RESOLVES.into());
        let made = unspent(self.game).saturating_sub(before) as i32;
        self.announce([Event::did(action, cx.you, cx.source).of_amount(made)])
    }

    /// CR 605.4a
    fn resolve_mana_triggers(&mut self, cx: &mut Context) -> Flow {
        let is_mana = |it: &mut PendingTrigger| matches!(&it.what, Triggering::Ability(ability) if mana_effect(ability).is_some());
        for PendingTrigger { what, mut context } in self.game.pending.extract_if(.., is_mana).collect::<Vec<_>>() {
            let Triggering::Ability(ability) = what else { continue };
            context.mana_wanted = std::mem::take(&mut cx.mana_wanted);
            self.resolve_mana_ability(mana_effect(&ability).unwrap_or(&Effect::NOTHING), &mut context)?;
            cx.mana_wanted = context.mana_wanted;
        }
        Ok(())
    }
}
