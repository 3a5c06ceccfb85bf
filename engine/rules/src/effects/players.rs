//! Effects on players: life, turns, winning and losing.

use rummage_model::{Amount, Continuous, Duration, Group, KeywordAction, Rule};

use super::plan::Plan;
use crate::gate::Proposal;
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, EventKind, Player};
use crate::{Entity, Game, Item, LogKind, Loss, Outcome, PlayerId, Purpose, Verb};

impl Game {
    /// Of those who act as one, only the first (CR 805.8, 810.9e).
    pub(super) fn one_for_each_team(&self, who: &Group, cx: &Context) -> Vec<PlayerId> {
        let mut players = self.players_in(who, cx.scope());
        players.dedup_by(|a, b| self.act_as_one(*a, *b));
        players
    }

    /// CR 723.1
    pub(super) fn control_next_turn(&mut self, who: &Group, whom: &Group, cx: &Context) -> EffectOutcome {
        let first = |group| self.players_in(group, cx.scope()).first().copied();
        let Some((you, other)) = first(who).zip(first(whom)) else { return EffectOutcome::default() };
        let context = Context { you, member: Some(other.into()), ..cx.clone() };
        let control = Continuous::Rule(Rule::ControlsPlayer(Group::Member));
        self.start_effects(&[control], &Duration::DuringNextTurnOf(Group::Member), &context)
    }

    pub(super) fn mark_players(&mut self, who: &Group, cx: &Context, change: impl Fn(&mut Player)) -> EffectOutcome {
        let players = self.players_in(who, cx.scope());
        players.iter().for_each(|player| change(self.player_mut(*player)));
        EffectOutcome::to(players)
    }
}

fn life_change(player: PlayerId, change: i32) -> Proposal {
    match change {
        0.. => Proposal::GainLife(player, change.unsigned_abs()),
        _ => Proposal::LoseLife(player, change.unsigned_abs()),
    }
}

impl Referee<'_> {
    /// `change` gets a player's life total and the amount, and gives the gain or loss.
    pub(super) fn plan_life_change<'e>(
        &self,
        players: Vec<PlayerId>,
        amount: &Amount,
        cx: &Context,
        change: fn(i32, i32) -> i32,
    ) -> Plan<'e> {
        let proposal =
            |player| life_change(player, change(self.life(player), self.amount(amount, cx.scope().acting(player))));
        Plan::new(players.into_iter().map(proposal).collect(), |_, events, _| {
            let changes =
                events.iter().filter(|event| matches!(event.kind, EventKind::GainedLife | EventKind::LostLife));
            let amount = changes.clone().fold(0, |total: i32, event| total.saturating_add(event.amount));
            Ok(EffectOutcome { amount, ..EffectOutcome::to(changes.map(|event| event.player)) })
        })
    }

    /// CR 810.9d: where it names several who share a life total, their team chooses one.
    pub(super) fn choose_one_of_each_team(&mut self, who: &Group, cx: &Context) -> Flow<Vec<PlayerId>> {
        let (named, mut chosen) = (self.players_in(who, cx.scope()), Vec::new());
        for mut team in self.teams_in_turn_order() {
            let asking = Asking::new(self.speaker_of(&team), cx.source, Purpose::Select(Verb::Choose, None));
            team.retain(|player| named.contains(player));
            let place = self.ask_which(asking, team.iter().map(|player| Item::Entity((*player).into())))?;
            chosen.extend(team.get(place));
        }
        Ok(chosen)
    }

    /// CR 701.12c, 119.7-8: all of it or none.
    pub(super) fn exchange_life(&mut self, who: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut players = self.one_for_each_team(who, cx);
        players.sort_by_key(|player| self.life(*player));
        let [lower, higher] = players[..] else { return Ok(EffectOutcome::default()) };
        if self.is_team_bound(lower, subject!(Rule::CantGainLife))
            || self.is_team_bound(higher, subject!(Rule::CantLoseLife))
        {
            return Ok(EffectOutcome::default());
        }
        let gap = self.life(higher).saturating_sub(self.life(lower));
        self.happen([life_change(lower, gap), life_change(higher, -gap)])?;
        Ok(EffectOutcome::to(players))
    }

    pub(super) fn report(
        &mut self,
        who: &Group,
        keyword_action: KeywordAction,
        what: Option<&Group>,
        other: Option<&Group>,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let mut events = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let members = |group| self.members(group, cx.scope().acting(player));
            let objects = what.map_or(vec![None], |what| members(what).into_iter().map(Entity::object).collect());
            let mut others: Vec<_> = other.into_iter().flat_map(&members).map(Some).collect();
            // CR 701.44b: a permanent explores even if there is no card to reveal.
            others.resize(others.len().max(1), None);
            for object in objects {
                events.extend(
                    others.iter().map(|other| Event { other: *other, ..Event::did(keyword_action, player, object) }),
                );
            }
        }
        // CR 701.57a: the amount is the value that they discovered for.
        if let Some(value) = cx.x.filter(|_| keyword_action == KeywordAction::Named("discover".into())) {
            events.iter_mut().for_each(|event| event.amount = value);
        }
        self.announce(events)?;
        Ok(EffectOutcome::default())
    }

    /// CR 500.7
    pub(super) fn grant_extra_turns(&mut self, who: &Group, cx: &Context) -> EffectOutcome {
        let players = self.one_for_each_team(who, cx);
        for player in &players {
            self.game.extra_turns.push(*player);
            self.say(LogKind::Plain, |line| line.player(*player).text(" will take an extra turn"));
        }
        EffectOutcome::to(players)
    }

    /// CR 104.2b
    pub(super) fn win(&mut self, who: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut winners = self.players_in(who, cx.scope());
        winners.retain(|player| !self.is_team_bound(*player, subject!(Rule::CantWin)));
        match winners.first() {
            // CR 801.14
            Some(_) if self.settings.range.is_some() => {
                let is_beaten = |it: &PlayerId| {
                    winners.iter().any(|winner| self.are_opponents(*winner, *it) && self.is_in_range(*winner, *it))
                };
                self.lose(self.turn_order().filter(is_beaten).collect())
            }
            Some(winner) => self.end_game(Outcome::Win(self.team_of(*winner))),
            None => Ok(EffectOutcome::default()),
        }
    }

    /// CR 104.3e
    pub(super) fn lose(&mut self, mut losers: Vec<PlayerId>) -> Flow<EffectOutcome> {
        losers.retain(|player| !self.is_team_bound(*player, subject!(Rule::CantLose)));
        self.remove_players(&losers.iter().map(|player| (*player, Loss::Effect)).collect::<Vec<_>>())?;
        Ok(EffectOutcome::to(losers))
    }
}
