//! Whether a proposal can happen, and which replacement effects it is open to (CR 614).

use rummage_model::{Keyword, KeywordAction, KeywordActionChange, ReplaceableEvent, Replacement, Rule, Zone};

use super::{Cause, Move, Proposal};
use crate::query::{ObjectOrPlayer, subject};
use crate::state::{Event, EventFamily, EventKind, EventRoles, Kind, Object, Scope};
use crate::{Entity, Game, PlayerId};

/// What replacement effects are indexed by. One applies only to proposals of its own sort.
#[derive(Clone, Copy)]
pub(crate) enum ReplacementSort {
    Entering,
    Move,
    Damage,
    Life,
    Counters,
    Tokens,
    Other,
}

impl ReplacementSort {
    pub const COUNT: usize = ReplacementSort::Other as usize + 1;

    pub fn of(replacement: &Replacement) -> ReplacementSort {
        use {ReplaceableEvent as E, Replacement as R};
        match replacement {
            R::Enters(..) | R::Instead { event: E::Enter(_), .. } => Self::Entering,
            R::Moves { .. } => Self::Move,
            R::Damage { .. } => Self::Damage,
            R::GainLife(..) | R::LoseLife(..) | R::Instead { event: E::GainLife(_) | E::LoseAllLife(_), .. } => {
                Self::Life
            }
            R::Counters { .. } | R::Instead { event: E::GetCounters(..), .. } => Self::Counters,
            R::Tokens { .. } | R::TokensUnderYou(_) => Self::Tokens,
            R::BecomesAttached(..) => Self::Entering,
            R::Where(inner, _) | R::NextTime(inner) => Self::of(inner),
            R::Transforms(..) | R::TurnsFaceUp(..) | R::Mill(..) | R::Does { .. } | R::Instead { .. } => Self::Other,
        }
    }

    pub fn of_proposal(proposal: &Proposal) -> ReplacementSort {
        match proposal {
            Proposal::Enter { .. } | Proposal::Attach(..) => Self::Entering,
            Proposal::Move(_) => Self::Move,
            Proposal::Damage(_) => Self::Damage,
            Proposal::GainLife(..) | Proposal::LoseLife(..) => Self::Life,
            Proposal::Counters { .. } => Self::Counters,
            Proposal::Tokens { .. } => Self::Tokens,
            _ => Self::Other,
        }
    }
}

impl Game {
    /// "Can't" beats any replacement (CR 614.17).
    pub(super) fn is_possible(&self, proposal: &Proposal) -> bool {
        match proposal {
            Proposal::Move(Move { object, cause, .. }) => {
                let object = self.object(*object);
                // CR 111.8: a token that has left the battlefield moves no further. Nor does a plane (CR 311.2).
                object.present
                    && !object.is_supplement()
                    && (object.kind != Kind::Token || object.zone == Zone::Battlefield)
                    && !(*cause == Cause::Sacrifice && self.is_ruled(object, subject!(Rule::CantBeSacrificed)))
            }
            Proposal::Destroy(id, _) => {
                self.object(*id).is_permanent() && !self.object(*id).now.has(Keyword::Indestructible)
            }
            Proposal::Transform(id) if self.cant(*id, &rummage_model::Forbidden::Transform) => false,
            Proposal::Tap(id) if self.cant(*id, &rummage_model::Forbidden::BecomeTapped) => false,
            Proposal::Untap(id) if self.cant(*id, &rummage_model::Forbidden::BecomeUntapped) => false,
            Proposal::RemoveCounters { from, kind, .. } if !self.can_lose_counters(*from, *kind) => false,
            Proposal::Transform(id) | Proposal::TurnFaceUp(id) | Proposal::Attach(id, _) => {
                self.object(*id).is_permanent()
            }
            Proposal::PhaseOut(id, _) => self.object(*id).is_permanent(),
            Proposal::PhaseIn(id) => self.object(*id).phased_out,
            Proposal::Tokens { count, entering, .. } => *count > 0 && self.is_playing(entering.controller),
            Proposal::Draw(player) => self.is_playing(*player) && self.may_draw(*player, 1),
            Proposal::Perform(it) => {
                it.amount > 0
                    && self.is_playing(it.player)
                    && !(it.keyword_action == KeywordAction::Search
                        && self.is_bound(it.player, subject!(Rule::CantSearch)))
            }
            Proposal::Damage(damage) => damage.amount > 0 && self.can_be_damaged(damage.to),
            Proposal::GainLife(player, life) => {
                *life > 0 && self.is_playing(*player) && !self.is_team_bound(*player, subject!(Rule::CantGainLife))
            }
            Proposal::LoseLife(player, life) => {
                *life > 0 && self.is_playing(*player) && !self.is_team_bound(*player, subject!(Rule::CantLoseLife))
            }
            Proposal::PayLife(player, count) | Proposal::Mill(player, count) => *count > 0 && self.is_playing(*player),
            Proposal::Counters { on, kind, count, .. } => *count > 0 && self.can_get_counters(*on, *kind),
            Proposal::RemoveCounters { count, .. } => *count > 0,
            Proposal::Tap(id) => self.object(*id).is_permanent() && !self.object(*id).tapped,
            Proposal::Untap(id) => self.object(*id).is_permanent() && self.object(*id).tapped,
            Proposal::Cease(id) => self.object(*id).exists(),
            Proposal::Enter { .. }
            | Proposal::Designate(..)
            | Proposal::Announce(_)
            | Proposal::LoseGame(_)
            | Proposal::BeginExtraTurn(_) => true,
        }
    }

    pub(crate) fn may_draw(&self, player: PlayerId, count: u32) -> bool {
        let is_draw = |it: &&Event| it.kind == EventKind::Drew && it.player == player;
        let drawn = || self.turn.events_of(EventFamily::Cards).filter(is_draw).count();
        !self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::DrawsAtMost(who, most) if self.includes(who, player, scope) && drawn() + count as usize > usize::from(*most))
        })
    }

    pub(crate) fn can_get_counters(&self, on: Entity, kind: rummage_model::CounterKind) -> bool {
        let own = on.object().map(|id| self.object(id));
        // CR 810.10c
        let covers = |what: &rummage_model::Group, scope: Scope| match on {
            Entity::Player(player) => self.sharing(player, kind).iter().any(|it| self.includes(what, it, scope)),
            Entity::Object(_) => self.includes(what, on, scope),
        };
        !self.any_rule(own.as_slice(), |rule, scope| {
            matches!(rule, Rule::CantGetCounters(what, cant_have) if cant_have.is_none_or(|it| it == kind) && covers(what, scope))
        })
    }

    pub(crate) fn applies(&self, replacement: &Replacement, proposal: &Proposal, scope: Scope) -> bool {
        use {Proposal as P, Replacement as R};
        let zone_is = |wanted: &Option<Zone>, zone| wanted.is_none_or(|wanted| wanted == zone);
        let has = |group, entity: Entity| self.includes(group, entity, scope);
        match replacement {
            R::Enters(what, _) => matches!(proposal, P::Enter { from, permanent, .. } if has(what, (*permanent).into())
                // What was set up for a card as it was played holds for the land.
                || from.is_some_and(|card| matches!(what, rummage_model::Group::Event(_) | rummage_model::Group::Remembered(_)) && self.object(card).zone != Zone::Stack && has(what, card.into()))
                // What was set up for a spell holds for its permanent.
                || from.is_some_and(|spell| self.resolving == Some(spell) && self.is_reference(what, scope) && has(what, spell.into()))),
            R::TurnsFaceUp(what, _) => matches!(proposal, P::TurnFaceUp(id) if has(what, (*id).into())),
            // It is on the face that is not yet up: see `Referee::finish_transforming`.
            R::Transforms(..) => false,
            R::BecomesAttached(what, _) => match proposal {
                P::Attach(id, host @ Some(_)) => self.object(*id).attached_to != *host && has(what, (*id).into()),
                P::Enter { permanent: id, .. } => self.object(*id).attached_to.is_some() && has(what, (*id).into()),
                _ => false,
            },
            R::TokensUnderYou(who) => {
                matches!(proposal, P::Tokens { entering, .. } if has(who, entering.controller.into()))
            }
            R::NextTime(replacement) => self.applies(replacement, proposal, scope),
            R::Where(replacement, condition) => {
                self.applies(replacement, proposal, scope)
                    && self.roles_in(proposal).is_some_and(|(_, event)| {
                        self.holds(condition, crate::state::Context { event, ..scope.to_context() }.scope())
                    })
            }
            R::Moves { what, from, to, instead, discarded, .. } => matches!(proposal, P::Move(moving)
                if zone_is(from, self.object(moving.object).zone)
                    && zone_is(to, moving.to.zone())
                    && (to.is_some() || instead.zone() != moving.to.zone())
                    && (!discarded || moving.cause == Cause::Discard)
                    && has(what, moving.object.into())),
            R::Damage { source, to, combat, change, .. } => matches!(proposal, P::Damage(damage)
                if combat.is_none_or(|combat| combat == damage.combat) && self.covers_damage((source, to), change, damage, scope)
                    && self.allows_change(change, damage)),
            R::GainLife(who, _) => matches!(proposal, P::GainLife(player, _) if has(who, (*player).into())),
            R::LoseLife(who, _) => matches!(proposal, P::LoseLife(player, _) if has(who, (*player).into())),
            R::Mill(who, _) => matches!(proposal, P::Mill(player, _) if has(who, (*player).into())),
            R::Counters { on: what, kind: wanted, by: who, by_effect: only_effects, .. } => {
                matches!(proposal, P::Counters { on, kind, by, by_effect, .. }
                if wanted.is_none_or(|wanted| wanted == *kind)
                    && (*by_effect || !only_effects)
                    && who.as_ref().is_none_or(|who| has(who, (*by).into()))
                    && has(what, *on))
            }
            R::Tokens { who, what, .. } => matches!(proposal, P::Tokens { face, entering, .. }
                if has(who, entering.controller.into())
                    && self.has_all(what, ObjectOrPlayer::Object(&Object::new(Kind::Token, face.clone(), entering.controller, Zone::Battlefield)), scope)),
            // CR 901.9d: this needs no number, so the planar die is a die like any other.
            R::Does { who, keyword_action: KeywordAction::Roll, change: KeywordActionChange::IgnoringChosen(_) } => {
                matches!(proposal, P::Perform(it)
                    if matches!(it.keyword_action, KeywordAction::Roll | KeywordAction::RollPlanarDie)
                        && has(who, it.player.into()))
            }
            R::Does { who, keyword_action, .. } => {
                matches!(proposal, P::Perform(it) if it.keyword_action == *keyword_action && has(who, it.player.into()))
            }
            R::Instead { event, .. } => match (event, proposal) {
                (ReplaceableEvent::Do(subject, keyword_action), P::Perform(it)) => {
                    it.keyword_action == *keyword_action
                        && (has(subject, it.player.into()) || it.object.is_some_and(|id| has(subject, id.into())))
                }
                (ReplaceableEvent::Draw(who), P::Draw(player))
                | (ReplaceableEvent::GainLife(who), P::GainLife(player, _))
                | (ReplaceableEvent::PayLife(who), P::PayLife(player, _))
                | (ReplaceableEvent::LoseGame(who), P::LoseGame(player))
                | (ReplaceableEvent::BeginExtraTurn(who), P::BeginExtraTurn(player)) => has(who, (*player).into()),
                (ReplaceableEvent::LoseAllLife(who), P::LoseLife(player, life)) => {
                    i64::from(*life) >= i64::from(self.life(*player)) && has(who, (*player).into())
                }
                (ReplaceableEvent::FirstDraw { who, beyond_draw_step }, P::Draw(player)) => {
                    has(who, (*player).into()) && self.is_first_draw(*player, *beyond_draw_step)
                }
                (ReplaceableEvent::GetCounters(who, wanted), P::Counters { on, kind, .. }) => {
                    wanted == kind && has(who, *on)
                }
                (ReplaceableEvent::BeDestroyed(what), P::Destroy(id, _))
                | (ReplaceableEvent::Untap(what), P::Untap(id))
                | (ReplaceableEvent::Enter(what), P::Enter { permanent: id, .. }) => has(what, (*id).into()),
                _ => false,
            },
        }
    }

    /// Who and what a proposal is about, if anything can replace it. The player is the one affected (CR 616.1).
    pub(super) fn roles_in(&self, proposal: &Proposal) -> Option<(PlayerId, EventRoles)> {
        use Proposal as P;
        let of = |object: Option<Entity>, other: Option<Entity>, player: PlayerId, amount: u32| {
            let (object, other) = (object.into_iter().collect(), other.into_iter().collect());
            let amount = i32::try_from(amount).unwrap_or(i32::MAX);
            Some((
                player,
                EventRoles {
                    object,
                    other,
                    player: [player.into()].into_iter().collect(),
                    amount,
                    ..EventRoles::default()
                },
            ))
        };
        match proposal {
            P::Move(Move { object, .. })
            | P::Enter { permanent: object, .. }
            | P::Destroy(object, _)
            | P::Untap(object)
            | P::Attach(object, _)
            | P::TurnFaceUp(object) => of(Some((*object).into()), None, self.object(*object).controller(), 1),
            P::Damage(it) => of(Some(it.source.into()), Some(it.to), self.controller_of(it.to), it.amount),
            P::Draw(player) | P::LoseGame(player) | P::BeginExtraTurn(player) => of(None, None, *player, 1),
            P::GainLife(player, count)
            | P::LoseLife(player, count)
            | P::PayLife(player, count)
            | P::Mill(player, count) => of(None, None, *player, *count),
            P::Counters { on, count, .. } => of(Some(*on), None, self.controller_of(*on), *count),
            P::Perform(it) => of(it.object.map(Entity::from), None, it.player, it.amount.saturating_add(it.ignored)),
            P::Tokens { count, entering, .. } => of(None, None, entering.controller, *count),
            P::RemoveCounters { .. }
            | P::Tap(_)
            | P::Transform(_)
            | P::PhaseOut(..)
            | P::PhaseIn(_)
            | P::Designate(..)
            | P::Cease(_)
            | P::Announce(_) => None,
        }
    }
}
