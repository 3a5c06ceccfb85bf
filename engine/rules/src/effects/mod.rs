//! Carrying out one-shot effects (CR 608.2c, 610).

mod archenemy;
mod attractions;
mod bidding;
mod cards;
mod chance;
mod choices;
mod commanders;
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
mod keyword_hooks;
mod naming;
mod permanents;
mod phase_out_until;
mod plan;
mod planar_deck;
mod planechase;
mod players;
mod possible;
mod redistribute;
mod revealing_draws;
mod runs;
mod search;
mod select;
mod spells;
mod stickers;
mod tokens;
mod votes;

use rummage_model::{Effect, EntersWith, Face, PREPARED, Step, Zone};

use self::plan::Plan;
use crate::gate::{Cause, Destruction, Proposal};
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Object};
use crate::{LogKind, Verb};

pub(crate) use self::emblems::SPEED;
pub(crate) use self::plan::Planning;
pub(crate) use self::search::Search;

impl Referee<'_> {
    fn run_after_batch(&mut self, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let mut plan = self.plan_or_perform(effect, false, cx)?;
        let events = self.happen(std::mem::take(&mut plan.proposals))?;
        plan.finish(self, &events, cx)
    }

    /// Plans the events of an instruction that can share a batch. Any other is put off while one `is_planning`, and is
    /// else carried out at once.
    fn plan_or_perform<'e>(&mut self, effect: &'e Effect, is_planning: bool, cx: &mut Context) -> Flow<Plan<'e>> {
        let outcome = match effect {
            Effect::Damage { source, parts } => return Ok(self.plan_damage(source, parts, cx)),
            Effect::Fight(first, second) => return Ok(self.plan_fight(first, second, cx)),
            Effect::GainLife { who, amount } => {
                return Ok(self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, life| life.max(0)));
            }
            Effect::LoseLife { who, amount } if self.radiation_gives_life(cx) => {
                return Ok(self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, life| life.max(0)));
            }
            Effect::LoseLife { who, amount } => {
                return Ok(self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, life| -life.max(0)));
            }
            Effect::SetLife { who, amount } => {
                let players = self.choose_one_of_each_team(who, cx)?;
                return Ok(self.plan_life_change(players, amount, cx, |life, new| new.saturating_sub(life)));
            }

            Effect::Mill { who, amount } => {
                let amounts = self.amount_for_each(who, amount, cx).into_iter();
                return Ok(Plan::moving(amounts.map(|(player, count)| Proposal::Mill(player, count)).collect()));
            }
            Effect::Scry { who, amount } => return self.plan_scry(who, amount, Verb::Scry, cx),
            Effect::Surveil { who, amount } => return self.plan_scry(who, amount, Verb::Surveil, cx),
            Effect::Discard { who, what } => {
                return Ok(self.select_each(who, what, Verb::Discard, cx)?.into_graveyard(Cause::Discard));
            }
            Effect::Sacrifice { who, what } => {
                return Ok(self.select_each(who, what, Verb::Sacrifice, cx)?.into_graveyard(Cause::Sacrifice));
            }
            Effect::Destroy { what, can_regenerate } => {
                let how = if *can_regenerate { Destruction::ByEffect } else { Destruction::BeyondRegeneration };
                let selected = self.select(what, cx.chooser(), Verb::Destroy, cx.scope())?;
                return Ok(Plan::moving(selected.objects().map(|id| Proposal::Destroy(id, how)).collect()));
            }
            Effect::Move { who, what, to } => return self.plan_move(who, what, to, cx),
            Effect::Reveal { who, what } => return self.plan_reveal(who, what, cx),
            Effect::ExileUntilThisLeaves(what) => return self.plan_exile_until_source_leaves(what, cx),
            Effect::ExileUntil(what, event) => return self.plan_exile_until(what, event, cx),
            Effect::Counter { what, to } => return self.plan_counter(what, to, cx),
            Effect::Create { who, amount, token, enters_with } => {
                return self.plan_tokens(who, amount, token, enters_with, cx);
            }

            Effect::Tap(what) => {
                let plan = self.plan_each(what, Verb::Tap, cx, |_, it| it.object().map(Proposal::Tap))?;
                return Ok(plan.tapped_by(cx.chooser()));
            }
            Effect::Untap(what) => {
                return self.plan_each(what, Verb::Untap, cx, |_, it| it.object().map(Proposal::Untap));
            }
            Effect::Attach { what, to } => return self.plan_attach(what, to, cx),
            Effect::PutCounters { kind, amount, on } => {
                return self.plan_each(on, Verb::PutCounters(*kind), cx, |game, on| {
                    let count = game.quantity(amount, cx.scope().receiving(on));
                    Some(Proposal::counters(on, *kind, count, cx.chooser()))
                });
            }
            Effect::RemoveCounters { kind, amount, from } => {
                return self.plan_each(from, Verb::RemoveCounters(*kind), cx, |game, from| {
                    let count = game.quantity(amount, cx.scope().receiving(from));
                    Some(Proposal::RemoveCounters { from, kind: *kind, count })
                });
            }
            Effect::RemoveAnyCounters { amount, from } => return self.plan_removing_any(amount.as_ref(), from, cx),
            Effect::MoveCounters { kind, amount, from, to } => {
                return self.plan_moving_counters(*kind, amount.as_ref(), from, to, cx);
            }
            Effect::MoveNewKinds { from, to } => return self.plan_moving_new_kinds(from, to, cx),
            Effect::MoveSomeCounters { kind, from, to } => return self.plan_moving_some_counters(*kind, from, to, cx),
            Effect::CopyCounters { of, to } => return Ok(self.plan_copying_counters(of, to, cx)),

            _ if is_planning => return Ok(Plan::after_batch(effect, cx.member)),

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
            | Effect::Simultaneous(_)
            | Effect::CopySpell { .. } => self.run(effect, cx),

            Effect::Perform { keyword_action, what, process } => self.perform(*keyword_action, what, process, cx),
            Effect::VillainousChoice { who, options } => self.face_villainous_choice(who, options, cx),
            Effect::RepeatWhileDone(effect) => self.repeat_while_done(effect, cx),
            Effect::InTurn { who, order, effect } => self.run_in_turn(who, *order, effect, cx),
            Effect::PayTimes { who, cost, most } => self.offer_repeated_payment(who, cost, *most, cx),
            Effect::RevealChoices => Ok(self.reveal_choices(cx)),
            Effect::ShufflePile(cards) => Ok(self.shuffle_pile(cards, cx)),
            Effect::ChooseSecretly { who, choice } => self.choose_secretly(who, choice, cx),
            Effect::Divide { who, total, among, effect } => self.run_divided(who, total, among, effect, cx),
            Effect::ForEachKindOfCounter(on, effect) => self.run_for_each_kind_of_counter(on, effect, cx),
            Effect::PutChosenCounter(on) => self.put_chosen_counter(on, cx),
            Effect::PutSameCounters(on) => self.put_same_counters(on, i32::MAX, cx),
            Effect::Bid { who, opening } => self.bid(who, *opening, cx),
            Effect::ReorderGraveyard(at_random) => {
                self.reorder_graveyard(cx.you, *at_random).map(|()| EffectOutcome::simply())
            }
            Effect::PutSameKinds(on) => self.put_same_counters(on, 1, cx),
            Effect::Reselect { attacker, players_only } => self.reselect(attacker, *players_only, cx),
            Effect::UnlockDoor(rooms) => self.turn_chosen_door(self.locked_doors(rooms, cx.scope()), cx),
            Effect::LockOrUnlockDoor(rooms) => self.turn_chosen_door(self.doors(rooms, cx.scope()), cx),
            Effect::JoinAttack(creatures, whom) => self.join_attack_on(creatures, whom, cx),
            Effect::OnceEachTurn(effect) => self.run_once_each_turn(effect, cx),
            Effect::PayAny { who, what } => self.offer_any_payment(who, *what, cx),
            Effect::Announce { who, keyword_action, what, other } => {
                self.report(who, *keyword_action, what.as_ref(), other.as_ref(), cx)
            }
            Effect::Bind(group) => Ok(EffectOutcome::to(self.members(group, cx.scope()))),
            Effect::Delayed { ability, repeats, duration } => Ok(self.game.delay(ability, *repeats, duration, cx)),
            Effect::Reflexive(clause) => {
                let clause = self.within_resolving_ability(clause);
                Ok(self.game.trigger_reflexively(rummage_model::Body::Plain(clause), cx.clone()))
            }
            Effect::ReflexiveModal(modal) => {
                Ok(self.game.trigger_reflexively(rummage_model::Body::Modal(modal.clone()), cx.clone()))
            }
            Effect::FlipCoin { win, lose } => self.flip_coin(win, lose, cx),
            Effect::FlipForHeads => self.flip_for_heads(cx),
            Effect::KeepChoice(chosen) => {
                let chosen = self.reachable(chosen, cx.scope()).to_vec();
                let face = chosen.iter().find_map(|it| it.object()).map(|id| self.object(id).now.copiable().clone());
                self.game.edit(cx.source, |source| (source.kept_choice, source.kept_face) = (chosen, face));
                self.game.note_change();
                self.game.refresh();
                Ok(EffectOutcome::simply())
            }
            Effect::AfterSecondMain(effect) => Ok(self.game.wait_for_second_main(effect, cx)),
            Effect::RedistributeLife(who) => self.redistribute_life(who, cx),
            Effect::RemoveSomeCounters { kind, from } => self.remove_some_counters(*kind, u32::MAX, from, cx),
            Effect::RemoveCountersUpTo { kind, most, from } => {
                self.remove_some_counters(*kind, self.quantity(most, cx.scope()), from, cx)
            }
            Effect::RemoveChosenCounter(from) => self.remove_chosen_counter(from, cx),
            Effect::ReturnAsYouUntap(what) => {
                Ok(self.game.mark(what, cx, |permanent| permanent.returns_as_untaps = Some(cx.you)))
            }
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
            Effect::BecomeUnblocked(what) => Ok(self.game.mark(what, cx, |attacker| {
                attacker.combat.blocked = attacker.combat.blocked.map(|_| false);
            })),
            Effect::Block { blocker, attacker } => self.begin_blocking(blocker, attacker, cx),
            Effect::ExchangeBlockers(attackers) => self.exchange_blockers(attackers, cx),
            Effect::PutKeywordCounters { keywords, of, on } => self.put_keyword_counters(keywords, of, on, cx),
            Effect::BecomeBlocked(what) => self.block_by_effect(self.permanents_in(what, cx.scope())),
            Effect::Regenerate(what) => Ok(self.game.mark(what, cx, |permanent| permanent.regeneration_shields += 1)),
            Effect::RemoveFromCombat(what) => Ok(self.game.mark(what, cx, |permanent| permanent.combat.remove())),
            Effect::Designate(what, name) => self.designate(self.reachable_or_entering(what, cx.scope()), *name),
            Effect::Undesignate(what, name) => Ok(self.game.undesignate(what, *name, cx)),
            Effect::Emblem { who, name, abilities } => Ok(self.give_emblems(who, *name, abilities, cx)),

            Effect::AddMana { who, mana, terms } => self.add_mana(who, mana, terms, cx),
            Effect::AllowAction(action) => Ok(self.game.allow_action(action, cx)),
            Effect::DoubleX(spells) => Ok(self.game.change_x(spells, cx, |x| x.saturating_mul(2))),
            Effect::SetX(spells, value) => {
                let value = self.amount(value, cx.scope()).max(0);
                Ok(self.game.change_x(spells, cx, |_| value))
            }
            Effect::ReselectTargetsAtRandom(what) => {
                self.retarget(what, cx, |referee, spell| referee.reselect_at_random(cx.chooser(), spell))
            }
            Effect::CounterLike { like, each, on, or_remove } => self.counter_like(like, *each, on, *or_remove, cx),
            Effect::LoseUnspentMana(who) => self.lose_unspent_mana(who, cx),
            Effect::ActivateManaAbilities(of) => self.activate_mana_abilities(of, cx),
            Effect::ChangeTarget { what, to } => self.retarget(what, cx, |referee, spell| {
                let only = to.as_ref().map(|to| referee.reachable(to, cx.scope()));
                referee.change_one_target(cx.chooser(), spell, only)
            }),
            Effect::ChangeEachTarget { what, to } => self.retarget(what, cx, |referee, spell| {
                let only = to.as_ref().map(|to| referee.reachable(to, cx.scope()));
                referee.change_each_target(cx.chooser(), spell, only)
            }),
            Effect::ChooseNewTargets(what) => {
                self.retarget(what, cx, |referee, spell| referee.offer_new_targets(cx.chooser(), spell))
            }
            Effect::CopyCard(what) => Ok(self.game.copy_cards(what, cx)),
            Effect::CreateCard(card) => {
                Ok(EffectOutcome::to([self.game.add_copy(Object::of_card(card.clone(), cx.you, Zone::Exile), cx.you)]))
            }
            Effect::Cast { who, what, lands, terms } => {
                self.act_on_cascade(cx)?;
                self.cast_by_effect(who, what, *lands, terms, cx)
            }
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
            Effect::EndEffect => Ok(self.game.end_paid_effects(cx.source)),
            Effect::ReverseTurnOrder => {
                self.game.reversed = !self.reversed;
                self.say(LogKind::Plain, |line| line.text("The turn order is reversed"));
                Ok(EffectOutcome::simply())
            }
            Effect::RollPlanarDie => self.roll_planar_die(cx.you),
            Effect::Planeswalk => self.planeswalk(cx.you),
            Effect::Chaos => self.cause_chaos(cx.you),
            Effect::BecomeCommander(what) => Ok(self.game.make_commanders(what, cx)),
            Effect::ResetCommanderCasts => Ok(self.game.reset_commander_casts()),
            Effect::StartEngines(who) => {
                let mut players = self.players_in(who, cx.scope());
                players.retain(|player| self.player(*player).tallies.get(SPEED.into()) == 0);
                players.iter().for_each(|player| self.game.start_engines(*player));
                Ok(EffectOutcome::to(players))
            }
            Effect::SetInMotion => self.set_in_motion(cx.you),
            Effect::PutSticker(what) => self.put_stickers(what, cx),
            Effect::OpenAttractions(amount) => self.open_attractions(amount, cx),
            Effect::RollToVisit => self.roll_to_visit(cx),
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
            Effect::ExtraTurnAfterNext(who) => {
                Ok(self.game.mark_players(who, cx, |player| player.turns_after_next += 1))
            }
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
            Effect::NotePlayers(word, who) => Ok(self.keep_players(*word, who, cx)),
            Effect::EnterWithKindsOn(holders) => Ok(self.game.enter_with_kinds_on(holders, cx)),
            Effect::EnterWithCountersOf(holders) => Ok(self.game.enter_with_counters_of(holders, cx)),
            Effect::EnterChanged(changes, duration) => Ok(self.game.enter_changed(changes, duration.as_ref(), cx)),
            Effect::EnterWithCounters(kind, amount) => self.enter_with_counters(*kind, amount, cx),
            Effect::EnterAsCopy { of, except } => self.enter_as_copy(of, except, cx),
        };
        Ok(Plan::giving(Vec::new(), outcome?))
    }
}
