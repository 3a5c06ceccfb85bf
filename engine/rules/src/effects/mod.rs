//! Carrying out one-shot effects (CR 608.2c, 610).

mod archenemy;
mod banishing;
mod cards;
mod chance;
mod control_flow;
mod counters;
mod dungeons;
mod emblems;
mod entering;
mod forms;
mod lasting;
mod naming;
mod permanents;
mod planechase;
mod players;
mod select;
mod spells;
mod tokens;
mod votes;

use rummage_model::{Effect, PREPARED, Step, Zone};

use crate::gate::{Cause, Destruction, Proposal};
use crate::referee::{Flow, Referee};
use crate::state::{Context, Done, Object};
use crate::{LogKind, Verb};

pub(crate) use self::emblems::SPEED;
pub(crate) use self::select::Selected;

impl Referee<'_> {
    pub fn run(&mut self, effect: &Effect, cx: &mut Context) -> Flow<Done> {
        match effect {
            Effect::Sequence(parts) => self.run_all(parts.iter(), cx),
            Effect::If { condition, then, otherwise } => {
                self.run(if self.holds(condition, cx.scope()) { then } else { otherwise }, cx)
            }
            Effect::May { who, effect } => self.offer_effect(who, effect, cx),
            Effect::Pay { who, cost } => self.offer_payment(who, cost, None, cx),
            Effect::IfDone { attempt, then, otherwise } => self.run_if_done(attempt, then, otherwise, cx),
            Effect::OneOf { who, options } => self.offer_options(who, options, cx),
            Effect::ForEach(..) if effect.only_creates() => self.create_tokens(effect, cx),
            Effect::ForEach(group, effect) => self.run_for_each(group, effect, cx),
            Effect::Repeat(times, effect) => self.repeat(times, effect, cx),
            Effect::RepeatWhileDone(effect) => self.repeat_while_done(effect, cx),
            Effect::OnceEachTurn(effect) => self.run_once_each_turn(effect, cx),
            Effect::PayAny { who, what } => self.offer_any_payment(who, *what, cx),
            Effect::Announce { who, deed, what, other } => self.report(who, *deed, what.as_ref(), other.as_ref(), cx),
            Effect::WithX(x, effect) => {
                cx.x = Some(self.amount(x, cx.scope()).max(0));
                self.run(effect, cx)
            }
            Effect::Remember(memo, effect) => {
                let done = self.run(effect, cx)?;
                cx.remember(*memo, done.clone());
                Ok(done)
            }
            Effect::Note(group) => Ok(Done::to(self.members(group, cx.scope()))),
            Effect::Keyword(_, effect) => self.run(effect, cx),
            Effect::Delayed { ability, repeats, duration } => Ok(self.game.delay(ability, *repeats, duration, cx)),
            Effect::Reflexive(clause) => Ok(self.game.trigger_reflexively(clause, cx.clone())),
            Effect::FlipCoin { win, lose } => self.flip_coin(win, lose, cx),
            Effect::RollDice(count, sides) => self.roll_dice(count, *sides, cx),
            Effect::Vote { ballot, secret } => self.vote(ballot, *secret, cx),
            Effect::Apply(effects, duration) => Ok(self.game.start_effects(effects, duration, cx)),

            Effect::Damage { source, parts } => self.deal_damage(source, parts, cx),
            Effect::Fight(first, second) => self.fight(first, second, cx),
            Effect::GainLife { who, amount } => {
                self.change_life(self.players_in(who, cx.scope()), amount, cx, |_, amount| amount.max(0))
            }
            Effect::LoseLife { who, amount } => {
                self.change_life(self.players_in(who, cx.scope()), amount, cx, |_, amount| -amount.max(0))
            }
            Effect::SetLife { who, amount } => {
                self.change_life(self.one_for_each_team(who, cx), amount, cx, |life, new| new.saturating_sub(life))
            }

            Effect::ExchangeLife(who) => self.exchange_life(who, cx),
            Effect::Draw { who, amount } => self.each_player(who, amount, cx, Referee::draw),
            Effect::Mill { who, amount } => self.mill(who, amount, cx),
            Effect::Scry { who, amount } => self.each_player(who, amount, cx, Referee::scry),
            Effect::Surveil { who, amount } => self.each_player(who, amount, cx, Referee::surveil),
            Effect::Discard { who, what } => {
                let selected = self.select_each(who, what, Verb::Discard, cx)?;
                self.send_to_graveyard(selected, Cause::Discard, cx)
            }
            Effect::Sacrifice { who, what } => {
                let selected = self.select_each(who, what, Verb::Sacrifice, cx)?;
                self.send_to_graveyard(selected, Cause::Sacrifice, cx)
            }
            Effect::Destroy { what, can_regenerate } => {
                let how = if *can_regenerate { Destruction::ByEffect } else { Destruction::BeyondRegeneration };
                let selected = self.select(what, cx.chooser(), Verb::Destroy, cx.scope())?;
                self.move_things(selected.objects().map(|id| Proposal::Destroy(id, how)).collect(), cx)
            }
            Effect::Move { who, what, to } => self.put(who, what, to, cx),
            Effect::ExileUntilThisLeaves(what) => self.banish(what, cx),
            Effect::ExileUntil(what, event) => self.hold_captive(what, event, cx),
            Effect::Choose { who, choice } => self.choose_for_each(who, choice, cx),
            Effect::ChoosePile { who, piles } => self.choose_pile(who, piles, cx),
            Effect::Search { who, choice } => self.search(who, choice, cx),
            Effect::Reveal { who, what } => self.reveal_selection(who, what, cx),
            Effect::Look { who, at } => Ok(self.look(who, at, cx)),
            Effect::Shuffle(who) => {
                self.players_in(who, cx.scope()).into_iter().try_for_each(|player| self.shuffle(player))?;
                Ok(Done::simply())
            }
            Effect::Name { who, naming } => self.name(who, naming, cx),

            Effect::Tap(what) => self.affect(what, Verb::Tap, cx, |_, it| it.object().map(Proposal::Tap)),
            Effect::Untap(what) => self.affect(what, Verb::Untap, cx, |_, it| it.object().map(Proposal::Untap)),
            Effect::SkipNextUntap(what) => Ok(self.game.mark(what, cx, |permanent| permanent.skips_untap = true)),
            Effect::PutCounters { kind, amount, on } => self.affect(on, Verb::PutCounters(*kind), cx, |game, on| {
                let count = game.quantity(amount, cx.scope().receiving(on));
                Some(Proposal::counters(on, *kind, count, cx.chooser()))
            }),
            Effect::RemoveCounters { kind, amount, from } => {
                self.affect(from, Verb::RemoveCounters(*kind), cx, |game, from| {
                    let count = game.quantity(amount, cx.scope().receiving(from));
                    Some(Proposal::RemoveCounters { from, kind: *kind, count })
                })
            }
            Effect::RemoveAnyCounters { amount, from } => self.remove_any_counters(amount.as_ref(), from, cx),
            Effect::MoveCounters { kind, amount, from, to } => self.move_counters(*kind, amount.as_ref(), from, to, cx),
            Effect::CopyCounters { of, to } => self.copy_counters(of, to, cx),
            Effect::Tally(what, name, amount) => Ok(self.game.tally(what, *name, amount, cx)),
            Effect::Proliferate => self.proliferate(cx),
            Effect::Attach { what, to } => self.attach(what, to, cx),
            Effect::Unattach(what) => self.unattach(what, cx),
            Effect::Link { what, to } => Ok(self.game.link(what, to, cx)),
            Effect::Pair(first, second) => Ok(self.pair(first, second, cx)),
            Effect::ExchangeControl(what) => Ok(self.game.exchange_control(what, cx)),
            Effect::Transform(what) => self.transform(what, cx),
            Effect::TurnFaceUp(what) => self.turn_face_up(what, cx),
            Effect::TurnFaceDown(what) => Ok(self.turn_face_down(what, cx)),
            Effect::Flip(what) => Ok(self.flip(what, cx)),
            Effect::Meld(what, face) => self.meld(what, face, cx),
            Effect::Unlock { right } => self.unlock(cx.source, *right, cx.you),
            Effect::Prepare(what, true) => self.prepare(what, cx),
            Effect::Prepare(what, false) => Ok(self.game.undesignate(what, PREPARED.into(), cx)),
            Effect::PhaseOut(what) => self.phase(self.permanents_in(what, cx.scope()), Vec::new()),
            Effect::Exert(what) => self.exert(what, cx),
            Effect::RemoveDamage(what) => Ok(self.game.mark(what, cx, |permanent| permanent.damage = 0)),
            Effect::BecomeBlocked(what) => self.block_by_effect(self.permanents_in(what, cx.scope())),
            Effect::Regenerate(what) => Ok(self.game.mark(what, cx, |permanent| permanent.regeneration_shields += 1)),
            Effect::RemoveFromCombat(what) => Ok(self.game.mark(what, cx, |permanent| permanent.combat.remove())),
            Effect::Designate(what, name) => self.designate(self.reachable_or_entering(what, cx.scope()), *name),
            Effect::Undesignate(what, name) => Ok(self.game.undesignate(what, *name, cx)),
            Effect::Create { .. } | Effect::AtOnce(_) => self.create_tokens(effect, cx),
            Effect::Emblem { who, name, abilities } => Ok(self.give_emblems(who, *name, abilities, cx)),

            Effect::AddMana { who, mana, terms } => self.add_mana(who, mana, terms, cx),
            Effect::Counter { what, to } => self.counter(what, to, cx),
            Effect::CopySpell { what, new_targets, target, except } => {
                self.copy_spells(what, *new_targets, target.as_ref(), except, cx)
            }
            Effect::ChangeTarget { what, to } => self.retarget(what, cx, |referee, spell| {
                let only = to.as_ref().map(|to| referee.reachable(to, cx.scope()));
                referee.change_one_target(cx.chooser(), spell, only)
            }),
            Effect::ChooseNewTargets(what) => {
                self.retarget(what, cx, |referee, spell| referee.offer_new_targets(cx.chooser(), spell))
            }
            Effect::CopyCard(what) => Ok(self.game.copy_cards(what, cx)),
            Effect::CreateCard(card) => {
                Ok(Done::to([self.game.add_copy(Object::of_card(card.clone(), cx.you, Zone::Exile), cx.you)]))
            }
            Effect::Cast { who, what, lands, terms } => self.cast_by_effect(who, what, *lands, terms, cx),
            Effect::Venture(dungeons) => self.venture(cx.chooser(), dungeons),
            Effect::TakeInitiative(who, dungeon) => self.give_initiative(who, dungeon, cx),
            Effect::BecomeDay(day) => self.set_daytime(*day).map(|()| Done::simply()),
            Effect::SkipNextTurn(who) => Ok(self.game.mark_players(who, cx, |player| player.skipped_turns += 1)),
            Effect::SkipNextStep(who, step) => {
                Ok(self.game.mark_players(who, cx, |player| player.skipped_steps.push(*step)))
            }
            Effect::ExtraSteps(steps) => Ok(self.game.add_steps(steps.iter().copied())),
            Effect::EndTurn => self.end_turn().map(|()| Done::simply()),
            Effect::ReverseTurnOrder => {
                self.game.reversed = !self.reversed;
                self.say(LogKind::Plain, |line| line.text("The turn order is reversed"));
                Ok(Done::simply())
            }
            Effect::RollPlanarDie => self.roll_planar_die(cx.you),
            Effect::Planeswalk => self.planeswalk(cx.you),
            Effect::Chaos => self.cause_chaos(cx.you),
            Effect::SetInMotion => self.set_in_motion(cx.you),
            Effect::Abandon(what) => Ok(self.abandon(self.objects_in(what, cx.scope()))),
            Effect::Subgame => self.play_subgame().map(Done::to),
            Effect::Restart(exempt) => self.restart(cx.you, &self.objects_in(exempt, cx.scope())),
            Effect::BecomeMonarch(who) => {
                let monarch = self.players_in(who, cx.scope()).first().copied();
                monarch.iter().try_for_each(|monarch| self.crown(*monarch))?;
                Ok(Done::to(monarch))
            }
            Effect::ExtraTurn(who) => Ok(self.grant_extra_turns(who, cx)),
            Effect::ExtraCombat { then_main } => {
                let is_added = |step: &Step| step.is_combat() || (*then_main && *step == Step::SecondMain);
                Ok(self.game.add_steps(Step::ALL.into_iter().filter(is_added)))
            }
            Effect::Win(who) => self.win(who, cx),
            Effect::Lose(who) => self.lose(self.players_in(who, cx.scope())),

            Effect::EnterTapped => Ok(self.game.change_entering(cx, |permanent| permanent.tapped = true)),
            Effect::EnterUntapped => Ok(self.game.change_entering(cx, |permanent| permanent.tapped = false)),
            Effect::EnterUnder(who) => self.enter_under(who, cx),
            Effect::EnterChanged(changes, duration) => Ok(self.game.enter_changed(changes, duration.as_ref(), cx)),
            Effect::EnterWithCounters(kind, amount) => self.enter_with_counters(*kind, amount, cx),
            Effect::EnterAsCopy { of, except } => self.enter_as_copy(of, except, cx),
        }
    }
}
