//! "For each ...": all at once where that can be, and else one by one (CR 608.2f).

use rummage_model::{Effect, Group, PlayerOrder};

use super::runs::Runs;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Entities};
use crate::{Entity, Game, Item, PlayerSet, Purpose, Verb};

/// Adds the subject of each instruction that sees what the same player's one before it has left: their library, or
/// what there is to choose.
fn add_subjects<'e>(effect: &'e Effect, actor: &'e Group, subjects: &mut Vec<&'e Group>) {
    let named = |who: &'e Group| if *who == Group::Actor { actor } else { who };
    let mut actor = actor;
    match effect {
        Effect::May { who, .. } | Effect::OneOf { who, .. } => actor = named(who),
        Effect::Move { who, what, .. } if matches!(what.group(), Group::Top(..) | Group::TopUntil(..)) => {
            subjects.push(named(who))
        }
        Effect::Choose { who, .. }
        | Effect::Name { who, .. }
        | Effect::Search { who, .. }
        | Effect::Reveal { who, .. }
        | Effect::Look { who, .. }
        | Effect::Draw { who, .. }
        | Effect::Mill { who, .. }
        | Effect::Scry { who, .. }
        | Effect::Surveil { who, .. }
        | Effect::Cast { who, .. } => subjects.push(named(who)),
        _ => {}
    }
    effect.parts().into_iter().for_each(|part| add_subjects(part, actor, subjects));
}

impl Game {
    fn must_go_one_by_one(&self, members: &[Entity], effect: &Effect, cx: &mut Context) -> bool {
        let (outer, mut subjects) = (cx.member, Vec::new());
        add_subjects(effect, &Group::Actor, &mut subjects);
        let mut acts_twice = |who: &Group| {
            let mut seen = PlayerSet::NONE;
            members.iter().any(|member| {
                cx.member = Some(*member);
                let players = self.players_in(who, cx.scope());
                let again = players.iter().any(|player| seen.contains(*player));
                seen = seen.with(players.into_iter().collect());
                again
            })
        };
        let found = subjects.into_iter().any(&mut acts_twice);
        cx.member = outer;
        found
    }

    /// Whether a player could care which of them goes first.
    fn differ(&self, members: &[Entity]) -> bool {
        let look = |member: &Entity| {
            let it = self.object(member.object()?);
            Some((it.name(), it.now.power, it.now.toughness, it.now.keywords, it.tapped, it.newly_controlled))
        };
        members.windows(2).any(|pair| look(&pair[0]) != look(&pair[1]))
    }
}

impl Referee<'_> {
    pub(super) fn run_for_each(&mut self, group: &Group, effect: &Effect, runs: &mut Runs, cx: &mut Context) -> Flow {
        if !self.has_room_for_token(0) && effect.only_creates() {
            runs.iter_mut().for_each(|run| run.result = EffectOutcome::default());
            self.say_no_more_tokens();
            return Ok(());
        }
        let (mut members, mut one_by_one) = (Vec::<Entities>::new(), false);
        for run in runs.iter_mut() {
            run.within(cx, |cx| {
                let found = self.members(group, cx.scope());
                one_by_one |= self.must_go_one_by_one(&found, effect, cx);
                members.push(found);
            });
        }
        if !one_by_one {
            let act = |referee: &mut Self, runs: &mut Runs| referee.run_together(effect, runs, cx);
            return self.fork(runs, members, |run, member| run.member = Some(member), act);
        }
        for (run, members) in runs.iter_mut().zip(members) {
            run.result = run.within(cx, |cx| self.run_one_by_one(members.into_vec(), effect, cx))?;
        }
        Ok(())
    }

    pub(super) fn run_in_turn(
        &mut self,
        who: &Group,
        order: PlayerOrder,
        effect: &Effect,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let among = self.players_in(who, cx.scope());
        let players = match order {
            PlayerOrder::FromActivePlayer => among.clone(),
            PlayerOrder::FromYou => self.players_from(cx.you),
            PlayerOrder::ToTheLeft => self.players_toward(cx.you, true),
            PlayerOrder::ToTheRight => self.players_toward(cx.you, false),
        };
        let (outer, mut all) = ((cx.member, cx.actor), EffectOutcome::default());
        for player in players.into_iter().filter(|player| among.contains(player)) {
            (cx.member, cx.actor) = (Some(player.into()), Some(player.into()));
            all.absorb(self.run(effect, cx)?);
        }
        (cx.member, cx.actor) = outer;
        Ok(all)
    }

    fn run_one_by_one(&mut self, mut members: Vec<Entity>, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let performs = effect.any(&|part| matches!(part, Effect::Perform { .. }));
        let order_matters = members.iter().all(|member| member.object().is_some())
            && (performs || effect.any(&|part| matches!(part, Effect::Reveal { .. } | Effect::Cast { .. })));
        if order_matters {
            members.sort_by_key(|member| self.turn_order().position(|it| it == self.controller_of(*member)));
        }
        let (outer, mut all) = (cx.member, EffectOutcome::default());
        for next in 0..members.len() {
            if order_matters {
                // CR 701.44d, 701.50c: of permanents that act, their controller chooses.
                let controller = self.controller_of(members[next]);
                let theirs = members[next..].iter().take_while(|it| self.controller_of(**it) == controller).count();
                let theirs = &mut members[next..next + theirs];
                if self.differ(theirs) {
                    let chooser = if performs { controller } else { cx.you };
                    let asking = Asking::new(chooser, cx.source, Purpose::Select(Verb::Next, None));
                    let place = self.ask_which(asking, theirs.iter().copied().map(Item::Entity))?;
                    theirs[..=place].rotate_right(1);
                }
            }
            cx.member = Some(members[next]);
            all.absorb(self.run(effect, cx)?);
        }
        cx.member = outer;
        Ok(all)
    }
}
