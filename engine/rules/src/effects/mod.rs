//! Carrying out one-shot effects (CR 608.2c, 610).

mod archenemy;
mod cards;
mod chance;
mod continuous_effect;
mod control_flow;
mod copies;
mod counters;
mod dungeons;
mod emblems;
mod entering;
mod exile_until;
mod for_each;
mod forms;
mod naming;
mod permanents;
mod phase_out_until;
mod plan;
mod planar_deck;
mod planechase;
mod players;
mod possible;
mod runs;
mod revealing_draws;
mod search;
mod select;
mod spells;
mod tokens;
mod votes;

use rummage_model::{Effect, EntersWith, Face, PREPARED, Step, Zone};

use crate::LogKind;
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Object};

pub(crate) use self::emblems::SPEED;
pub(crate) use self::plan::Planning;
pub(crate) use self::search::Search;

impl Referee<'_> {
    pub fn run(&mut self, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        match effect {
            Effect::Sequence(_)
            | Effect::If { .. }
            | Effect::May { .. }
            | Effect::Pay { .. }
            | Effect::IfDone { .. }
            | Effect::OneOf { .. }
            | Effect::ForEach(..)
            | Effect::Repeat(..)
            | Effect::WithX(..)
            | Effect::Remember(..)
            | Effect::Keyword(..)
            | Effect::CopySpell { .. } => self.run_alone(effect, cx),
            // Each of these has a plan.
            Effect::Simultaneous(_)
            | Effect::Damage { .. }
            | Effect::Fight(..)
            | Effect::GainLife { .. }
            | Effect::LoseLife { .. }
            | Effect::SetLife { .. }
            | Effect::Mill { .. }
            | Effect::Scry { .. }
            | Effect::Surveil { .. }
            | Effect::Discard { .. }
            | Effect::Sacrifice { .. }
            | Effect::Destroy { .. }
            | Effect::Move { .. }
            | Effect::Reveal { .. }
            | Effect::ExileUntilThisLeaves(_)
            | Effect::ExileUntil(..)
            | Effect::Counter { .. }
            | Effect::Create { .. }
            | Effect::Tap(_)
            | Effect::Untap(_)
            | Effect::Attach { .. }
            | Effect::PutCounters { .. }
            | Effect::RemoveCounters { .. }
            | Effect::RemoveAnyCounters { .. }
            | Effect::MoveCounters { .. }
            | Effect::CopyCounters { .. } => self.run_alone(effect, cx),

            Effect::Perform { keyword_action, what, process } => self.perform(*keyword_action, what, process, cx),
            Effect::VillainousChoice { who, options } => self.face_villainous_choice(who, options, cx),
            Effect::RepeatWhileDone(effect) => self.repeat_while_done(effect, cx),
            Effect::InTurn { who, order, effect } => self.run_in_turn(who, *order, effect, cx),
            Effect::PayTimes { who, cost, most } => self.offer_repeated_payment(who, cost, *most, cx),
            Effect::RevealChoices => Ok(self.reveal_choices(cx)),
            Effect::ShufflePile(cards) => Ok(self.shuffle_pile(cards, cx)),
            Effect::OnceEachTurn(effect) => self.run_once_each_turn(effect, cx),
            Effect::PayAny { who, what } => self.offer_any_payment(who, *what, cx),
            Effect::Announce { who, keyword_action, what, other } => {
                self.report(who, *keyword_action, what.as_ref(), other.as_ref(), cx)
            }
            Effect::Bind(group) => Ok(EffectOutcome::to(self.members(group, cx.scope()))),
            Effect::Delayed { ability, repeats, duration } => Ok(self.game.delay(ability, *repeats, duration, cx)),
            Effect::Reflexive(clause) => {
                Ok(self.game.trigger_reflexively(rummage_model::Body::Plain(clause.clone()), cx.clone()))
            }
            Effect::ReflexiveModal(modal) => {
                Ok(self.game.trigger_reflexively(rummage_model::Body::Modal(modal.clone()), cx.clone()))
            }
            Effect::FlipCoin { win, lose } => self.flip_coin(win, lose, cx),
            Effect::FlipForHeads => self.flip_for_heads(cx),
            Effect::RollDice(count, sides) => self.roll_dice(count, *sides, cx),
            Effect::Vote { vote_options, secret } => self.vote(vote_options, *secret, cx),
            Effect::Apply(effects, duration) => {
                let effects = self.choose_words(effects, cx)?;
                Ok(self.game.start_effects(&effects, duration, cx))
            }

            Effect::ExchangeLife(who) => self.exchange_life(who, cx),
            Effect::Draw { who, amount } => self.draw_each(who, amount, cx),
            Effect::Choose { who, choice } => self.choose_for_each(who, choice, cx),
            Effect::ChoosePile { who, piles } => self.choose_pile(who, piles, cx),
            Effect::Search { who, choice } => self.search(who, choice, cx),

            Effect::Look { who, at } => Ok(self.look(who, at, cx)),
            Effect::Shuffle(who) => {
                self.players_in(who, cx.scope()).into_iter().try_for_each(|player| self.shuffle(player))?;
                Ok(EffectOutcome::simply())
            }
            Effect::Name { who, naming } => self.name(who, naming, cx),

            Effect::SkipNextUntap(what) => Ok(self.game.mark(what, cx, |permanent| permanent.skips_untap = true)),
            Effect::Tally(what, name, amount) => Ok(self.game.tally(what, *name, amount, cx)),
            Effect::Proliferate => self.proliferate(cx),
            Effect::Unattach(what) => self.unattach(what, cx),
            Effect::Link { what, to } => Ok(self.game.link(what, to, cx)),
            Effect::Pair(first, second) => Ok(self.pair(first, second, cx)),
            Effect::ExchangeControl(what) => Ok(self.game.exchange_control(what, cx)),
            Effect::Transform(what) => self.transform(what, cx),
            Effect::TurnFaceUp(what) => self.turn_face_up(what, cx),
            Effect::TurnFaceDown(what) => Ok(self.turn_face_down(what, &Face::face_down(Vec::new()).into(), cx)),
            Effect::TurnFaceDownAs(what, face) => Ok(self.turn_face_down(what, face, cx)),
            Effect::Flip(what) => Ok(self.flip(what, cx)),
            Effect::Meld(what, face) => self.meld(what, face, &EntersWith::default(), cx),
            Effect::MeldEntering(what, face, enters_with) => self.meld(what, face, enters_with, cx),
            Effect::PhaseOutUntilThisLeaves { what, tapped } => self.phase_out_until_source_leaves(what, *tapped, cx),
            Effect::PhaseOutUntil(what, event) => self.phase_out_until_event(what, event, cx),
            Effect::PhaseIn(what) => {
                let named = self.members(what, cx.scope()).into_iter().filter_map(crate::Entity::object);
                self.phase(Vec::new(), named.filter(|id| self.object(*id).phased_out).collect())
            }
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
            Effect::Emblem { who, name, abilities } => Ok(self.give_emblems(who, *name, abilities, cx)),

            Effect::AddMana { who, mana, terms } => self.add_mana(who, mana, terms, cx),
            Effect::LoseUnspentMana(who) => self.lose_unspent_mana(who, cx),
            Effect::ChangeTarget { what, to } => self.retarget(what, cx, |referee, spell| {
                let only = to.as_ref().map(|to| referee.reachable(to, cx.scope()));
                referee.change_one_target(cx.chooser(), spell, only)
            }),
            Effect::ChooseNewTargets(what) => {
                self.retarget(what, cx, |referee, spell| referee.offer_new_targets(cx.chooser(), spell))
            }
            Effect::CopyCard(what) => Ok(self.game.copy_cards(what, cx)),
            Effect::CreateCard(card) => {
                Ok(EffectOutcome::to([self.game.add_copy(Object::of_card(card.clone(), cx.you, Zone::Exile), cx.you)]))
            }
            Effect::Cast { who, what, lands, terms } => self.cast_by_effect(who, what, *lands, terms, cx),
            Effect::Venture(dungeons) => self.venture(cx.chooser(), dungeons),
            Effect::TakeInitiative(who, dungeon) => self.give_initiative(who, dungeon, cx),
            Effect::BecomeDay(day) => self.set_daytime(*day).map(|()| EffectOutcome::simply()),
            Effect::SkipNextTurn(who) => Ok(self.game.mark_players(who, cx, |player| player.skipped_turns += 1)),
            Effect::SkipNextStep(who, step) => {
                Ok(self.game.mark_players(who, cx, |player| player.skipped_steps.push(*step)))
            }
            Effect::ExtraSteps(steps) => Ok(self.game.add_steps(steps.iter().copied())),
            Effect::ExtraStep(step) => {
                self.game.turn.steps_left.push(*step);
                Ok(EffectOutcome::simply())
            }
            Effect::EndTurn => self.end_turn().map(|()| EffectOutcome::simply()),
            Effect::StillResolves => Ok(EffectOutcome::default()),
            Effect::ReverseTurnOrder => {
                self.game.reversed = !self.reversed;
                self.say(LogKind::Plain, |line| line.text("The turn order is reversed"));
                Ok(EffectOutcome::simply())
            }
            Effect::RollPlanarDie => self.roll_planar_die(cx.you),
            Effect::Planeswalk => self.planeswalk(cx.you),
            Effect::Chaos => self.cause_chaos(cx.you),
            Effect::SetInMotion => self.set_in_motion(cx.you),
            Effect::SortPlanes(cards, sorting) => self.sort_planes(*cards, *sorting, cx),
            Effect::ExchangeText(first, second) => Ok(self.game.exchange_text(first, second, cx)),
            Effect::Abandon(what) => Ok(self.abandon(self.objects_in(what, cx.scope()))),
            Effect::Subgame => self.play_subgame().map(EffectOutcome::to),
            Effect::Restart(exempt) => self.restart(cx.you, &self.objects_in(exempt, cx.scope())),
            Effect::BecomeMonarch(who) => {
                let monarch = self.players_in(who, cx.scope()).first().copied();
                monarch.iter().try_for_each(|monarch| self.become_monarch(*monarch))?;
                Ok(EffectOutcome::to(monarch))
            }
            Effect::ExtraTurn(who) => Ok(self.grant_extra_turns(who, cx)),
            Effect::ExtraTurnAfterNext(who) => Ok(self.game.mark_players(who, cx, |player| player.turns_after_next += 1)),
            Effect::ControlNextTurn { who, whom } => Ok(self.game.control_next_turn(who, whom, cx)),
            Effect::EndCombatPhase => self.end_combat_phase(),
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
