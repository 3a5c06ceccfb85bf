//! Effects that outlive their resolution.

use std::sync::Arc;

use rummage_model::{
    Body, Change, Clause, Continuous, DamageChange, Duration, Filter, Group, Replacement, Rule, Step, Triggered,
};

use crate::layers::Modification;
use crate::state::{Context, ContinuousEffectKind, DelayedTrigger, EffectOutcome, PendingTrigger, Triggering, Until};
use crate::{Game, ObjectId};

impl Game {
    /// `None` if it is over before it starts (CR 611.2b).
    pub(super) fn until(&self, duration: &Duration, cx: &Context) -> Option<Until> {
        Some(match duration {
            Duration::Forever => Until::Forever,
            Duration::UntilPaid(_) => Until::Paid,
            Duration::EndOfTurn => Until::EndOfTurn,
            Duration::EndOfCombat => Until::EndOfCombat,
            Duration::UntilYourNextTurn => Until::TurnBegins(cx.you),
            Duration::UntilEndOfYourNext(step) => Until::NextStepEnds(cx.you, *step),
            Duration::FromNextTurn => Until::FromNextTurn,
            Duration::UntilEndOfYourNextTurn => Until::NextTurnEnds(cx.you),
            Duration::UntilEndOfNextTurnOf(who) => Until::NextTurnEnds(*self.players_in(who, cx.scope()).first()?),
            Duration::DuringNextTurnOf(who) => Until::DuringNextTurn(*self.players_in(who, cx.scope()).first()?),
            Duration::DuringThatTurn => Until::DuringExtraTurn(self.extra_turns.len().checked_sub(1)?),
            Duration::DuringNextCombatOf(what) => Until::NextCombatOf(*self.permanents_in(what, cx.scope()).first()?),
            Duration::DuringThatCombat => {
                Until::DuringCombat(self.turn.steps_left.iter().rposition(|step| *step == Step::BeginCombat)?)
            }
            Duration::While(condition) => self.holds(condition, cx.scope()).then(|| Until::While(condition.clone()))?,
            Duration::Until(event) => Until::Event { event: event.clone(), this_turn: false },
            Duration::UntilThisTurn(event) => Until::Event { event: event.clone(), this_turn: true },
            Duration::WhileThisRemains => self.object(cx.source).is_permanent().then_some(Until::SourceLeaves)?,
        })
    }

    pub(crate) fn start_effects(&mut self, effects: &[Continuous], duration: &Duration, cx: &Context) -> EffectOutcome {
        let Some(until) = self.until(duration, cx) else { return EffectOutcome::default() };
        // CR 614.10a: "next untap step" is the first that isn't skipped, in whichever turn that comes.
        let until = match until {
            Until::DuringNextTurn(player) if holds_their_permanents(effects, duration) => {
                Until::NextStepEnds(player, Step::Untap)
            }
            other => other,
        };
        let (mut started, mut affected) = (Vec::new(), Vec::new());
        for effect in effects {
            match effect {
                Continuous::Modify(group, changes) => {
                    for (objects, mut modifications) in self.fix_changes(group, changes, cx) {
                        if let Duration::UntilPaid(cost) = duration {
                            modifications.push(Modification::GainAction(action_to_end(cost, cx.you)));
                        }
                        affected.extend(&objects);
                        started.push(ContinuousEffectKind::Modify(objects, modifications));
                    }
                }
                Continuous::Rule(rule) => started.push(ContinuousEffectKind::Rule(rule.clone())),
                Continuous::Replace(replacement) => {
                    let shield = match replacement {
                        Replacement::Damage {
                            change: DamageChange::PreventNext(amount) | DamageChange::RedirectNext(amount, _),
                            ..
                        } => self.amount(amount, crate::state::Scope { recipient: cx.member, ..cx.scope() }),
                        _ => 0,
                    };
                    started.push(ContinuousEffectKind::Replace(replacement.clone(), shield.max(0)));
                }
            }
        }
        let context = Arc::new(Context { host: cx.host.or(self.object(cx.source).attached_to), ..cx.clone() });
        started.into_iter().for_each(|effect| self.add_continuous_effect(effect, until.clone(), context.clone()));
        self.refresh();
        affected.sort_unstable();
        affected.dedup();
        let modifies = effects.iter().any(|effect| matches!(effect, Continuous::Modify(..)));
        if modifies { EffectOutcome::to::<ObjectId>(affected) } else { EffectOutcome::simply() }
    }

    pub(super) fn end_paid_effects(&mut self, source: ObjectId) -> EffectOutcome {
        self.end_effects_if(|_, until, context| matches!(until, Until::Paid) && context.source == source);
        self.needs_state_based_check = true;
        EffectOutcome::simply()
    }

    /// CR 611.2c, 608.2h: which objects it changes, and by how much, is settled now.
    fn fix_changes(&self, group: &Group, changes: &[Change], cx: &Context) -> Vec<(Vec<ObjectId>, Vec<Modification>)> {
        let mut fixed: Vec<(Vec<ObjectId>, Vec<Modification>)> = Vec::new();
        for id in self.objects_in(group, cx.scope()) {
            let scope = cx.scope().receiving(id);
            let is_allowed = |it: &Modification| {
                !matches!(it, Modification::Controller(player) if *player != self.object(id).controller()
                    && self.cant(id, &rummage_model::Forbidden::BeGainedByOthers))
            };
            let modifications: Vec<_> =
                changes.iter().filter_map(|change| self.modification(change, scope)).filter(is_allowed).collect();
            match fixed.last_mut() {
                Some((objects, alike)) if *alike == modifications => objects.push(id),
                _ => fixed.push((vec![id], modifications)),
            }
        }
        fixed
    }

    pub(super) fn delay(
        &mut self,
        ability: &Arc<Triggered>,
        repeats: bool,
        duration: &Duration,
        cx: &Context,
    ) -> EffectOutcome {
        let Some(until) = self.until(duration, cx) else { return EffectOutcome::default() };
        self.delayed.push(DelayedTrigger { ability: ability.clone(), context: Arc::new(cx.clone()), repeats, until });
        EffectOutcome::simply()
    }

    /// In a reflexive ability, "this ability" is the whole of the one that creates it.
    pub(super) fn within_resolving_ability(&self, clause: &Arc<Clause>) -> Arc<Clause> {
        let whole = self.resolving.and_then(|id| self.object(id).stacked.as_ref()).and_then(|stacked| {
            let triggered = stacked.triggered.clone().map(|it| rummage_model::AbilityKind::Triggered(it).into());
            stacked.activated.clone().or(triggered)
        });
        whole.map_or_else(|| clause.clone(), |ability| Arc::new(clause.with_this_ability(&ability)))
    }

    pub(crate) fn trigger_reflexively(&mut self, body: Body, context: Context) -> EffectOutcome {
        let context = Context { actor: None, ..context };
        self.pending.push(PendingTrigger { what: Triggering::Reflexive(body), context });
        self.needs_state_based_check = true;
        EffectOutcome::simply()
    }
}

/// "During that player's next untap step, creatures they control don't untap."
fn holds_their_permanents(effects: &[Continuous], duration: &Duration) -> bool {
    match (effects, duration) {
        ([Continuous::Rule(Rule::DoesntUntap(Group::Permanents(filters)))], Duration::DuringNextTurnOf(who)) => {
            filters.iter().any(|filter| matches!(filter, Filter::ControlledBy(controller) if controller == who))
        }
        _ => false,
    }
}

/// CR 116.2c. It stays with the player who made the effect, whoever comes to control the permanent.
fn action_to_end(cost: &[rummage_model::Cost], player: crate::PlayerId) -> rummage_model::Ability {
    use rummage_model::{Activated, Effect, Limit};
    let body = Body::Plain(Arc::new(Clause { targets: Vec::new(), effect: Effect::EndEffect }));
    let limits = vec![Limit::By(Group::Particular(Vec::new(), vec![player.0], "the effect's controller".into()))];
    crate::state::with_keyword(
        "end an effect",
        Activated { limits, special: true, ..Activated::new(cost.to_vec(), body) },
    )
}
