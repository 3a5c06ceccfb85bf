//! Instructions that are made of other instructions.

use rummage_model::{Amount, Cost, Effect, Group, Measure, Resource, Selection};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Done, Key, Scope};
use crate::{Entity, Game, Item, OBJECT_LIMIT, Outcome, PlayerId, Purpose, Verb};

impl Referee<'_> {
    pub(super) fn run_all<'e>(&mut self, effects: impl Iterator<Item = &'e Effect>, cx: &mut Context) -> Flow<Done> {
        let mut all = Done::default();
        for effect in effects {
            all.absorb(self.run(effect, cx)?);
        }
        Ok(all)
    }

    pub(super) fn repeat(&mut self, times: &Amount, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        let times = (self.quantity(times, cx.scope()) as usize).min(OBJECT_LIMIT);
        self.run_all(std::iter::repeat_n(effect, times), cx)
    }

    pub(super) fn repeat_while_done(&mut self, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        let mut all = Done::default();
        for _ in 0..OBJECT_LIMIT {
            let once = self.run(effect, cx)?;
            let again = once.done;
            all.absorb(once);
            if !again {
                return Ok(all);
            }
        }
        self.end_game(Outcome::EndlessLoop)
    }

    pub(super) fn run_once_each_turn(&mut self, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        let key = Key::Once(cx.source);
        let done = if self.turn.used.contains(&key) { Done::default() } else { self.run(effect, cx)? };
        self.game.turn.used.extend(done.done.then_some(key));
        Ok(done)
    }

    pub(super) fn offer_any_payment(&mut self, who: &Group, what: Resource, cx: &mut Context) -> Flow<Done> {
        let (payers, mut all) = (self.players_in(who, cx.scope()), Done::default());
        for player in self.players_from(cx.you).into_iter().filter(|player| payers.contains(player)) {
            let amount = self.pay_any_amount(player, what, cx)? as i32;
            all.absorb(Done { amount, ..Done::to((amount > 0).then_some(player)) });
        }
        Ok(all)
    }

    pub(super) fn run_for_each(&mut self, group: &Group, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        let (outer, mut all) = (cx.member, Done::default());
        for member in self.members(group, cx.scope()) {
            cx.member = Some(member);
            all.absorb(self.run(effect, cx)?);
        }
        cx.member = outer;
        Ok(all)
    }

    pub(super) fn run_if_done(
        &mut self,
        attempt: &Effect,
        then: &Effect,
        otherwise: &Effect,
        cx: &mut Context,
    ) -> Flow<Done> {
        let mut done = match attempt {
            Effect::Pay { who, cost } => self.offer_payment(who, cost, Some(otherwise), cx)?,
            _ => self.run(attempt, cx)?,
        };
        done.absorb(self.run(if done.done { then } else { otherwise }, cx)?);
        Ok(done)
    }

    /// Runs `act` for each of the players in turn, with that player as the actor.
    fn as_each(
        &mut self,
        who: &Group,
        cx: &mut Context,
        mut act: impl FnMut(&mut Self, PlayerId, &mut Context) -> Flow<Done>,
    ) -> Flow<Done> {
        let (outer, mut all) = (cx.actor, Done::default());
        for player in self.players_in(who, cx.scope()) {
            cx.actor = Some(player.into());
            all.absorb(act(self, player, cx)?);
        }
        cx.actor = outer;
        Ok(all)
    }

    pub(super) fn offer_effect(&mut self, who: &Group, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        self.as_each(who, cx, |referee, player, cx| {
            let asking = Asking::new(player, cx.source, Purpose::May(Box::new(effect.clone())));
            if !referee.can_do(effect, cx.scope()) || !referee.ask_yes_no(asking, false)? {
                return Ok(Done::default());
            }
            // CR 118.12: "if you do" asks whether the player chose to, not what came of it.
            Ok(Done { done: true, ..referee.run(effect, cx)? })
        })
    }

    pub(super) fn offer_options(&mut self, who: &Group, options: &[Effect], cx: &mut Context) -> Flow<Done> {
        self.as_each(who, cx, |referee, player, cx| {
            let possible: Vec<&Effect> = options.iter().filter(|option| referee.can_do(option, cx.scope())).collect();
            let items = possible.iter().map(|option| Item::Effect(Box::new((*option).clone())));
            let place = referee.ask_which(Asking::new(player, cx.source, Purpose::OneOf), items)?;
            referee.run_all(possible.get(place).copied().into_iter(), cx)
        })
    }

    pub(super) fn offer_payment(
        &mut self,
        who: &Group,
        cost: &[Cost],
        otherwise: Option<&Effect>,
        cx: &mut Context,
    ) -> Flow<Done> {
        let otherwise = otherwise.filter(|effect| **effect != Effect::NOTHING).cloned().map(Box::new);
        self.as_each(who, cx, |referee, player, cx| {
            let paid = referee.pay_if_willing(player, cost, otherwise.clone(), cx)?;
            Ok(if paid {
                Done { entities: cx.paid.clone(), amount: cx.x.unwrap_or(1), ..Done::simply() }
            } else {
                Done::default()
            })
        })
    }
}

impl Game {
    /// A player can't choose to do what is impossible (CR 608.2d).
    pub(crate) fn can_do(&self, effect: &Effect, scope: Scope) -> bool {
        let actor = scope.actor.and_then(Entity::player).unwrap_or(scope.you);
        let can_select = |who: Option<&Group>, what: &Selection, verb| {
            let players = who.map_or_else(|| vec![actor], |who| self.players_in(who, scope));
            players.into_iter().any(|player| self.can_select(what, player, verb, scope.acting(player)))
        };
        match effect {
            Effect::Sequence(parts) => parts.first().is_none_or(|first| self.can_do(first, scope)),
            Effect::OnceEachTurn(effect) => {
                !self.turn.used.contains(&Key::Once(scope.source)) && self.can_do(effect, scope)
            }
            Effect::Unattach(what) => {
                self.permanents_in(what, scope).iter().any(|id| self.object(*id).attached_to.is_some())
            }
            Effect::RemoveAnyCounters { amount, from } => self.reachable(from, scope).into_iter().any(|holder| {
                self.measure(Measure::Counters(None), self.party(holder))
                    >= amount.as_ref().map_or(0, |amount| self.amount(amount, scope))
            }),
            Effect::Keyword(_, effect) if !matches!(**effect, Effect::Sequence(_)) => self.can_do(effect, scope),
            Effect::Remember(_, effect) | Effect::IfDone { attempt: effect, .. } => self.can_do(effect, scope),
            Effect::Sacrifice { who, what } => can_select(Some(who), what, Verb::Sacrifice),
            Effect::Choose { who, choice } if choice.count == rummage_model::Count::ONE => {
                can_select(Some(who), &choice.clone().into(), Verb::Choose)
            }
            Effect::Discard { who, what } => can_select(Some(who), what, Verb::Discard),
            Effect::Move { who, what, to } => can_select(Some(who), what, Verb::Move(to.zone())),
            Effect::Reveal { who, what } => can_select(Some(who), what, Verb::Reveal),
            Effect::Tap(what) => can_select(None, what, Verb::Tap),
            Effect::Planeswalk => self.may_planeswalk(scope.you),
            Effect::Abandon(what) => self.objects_in(what, scope).into_iter().any(|id| self.is_ongoing_scheme(id)),
            Effect::EnterAsCopy { of, .. } => can_select(None, of, Verb::Copy),
            Effect::RemoveCounters { kind, from, .. } => can_select(None, from, Verb::RemoveCounters(*kind)),
            // CR 701.17b
            Effect::Mill { who, amount } => self.players_in(who, scope).into_iter().any(|player| {
                self.player(player).library.len() >= self.quantity(amount, scope.acting(player)) as usize
            }),
            _ => true,
        }
    }
}
