//! Carrying out one-shot effects (CR 608.2c, 610).

mod cards;
mod control_flow;
mod lasting;
mod permanents;
mod players;
mod select;
mod spells;

use rummage_model::{Effect, Zone};

pub(crate) use self::select::Selected;
use crate::gate::{Cause, Destruction, Proposal, To};
use crate::referee::{Flow, Referee};
use crate::state::{Context, Done};
use crate::{Entity, Verb};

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
            Effect::ForEach(group, effect) => self.run_for_each(group, effect, cx),
            Effect::Repeat(times, effect) => self.repeat(times, effect, cx),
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
            Effect::FlipCoin { win, lose } => {
                let won = self.flip_coin(cx.you);
                self.run(if won { win } else { lose }, cx)
            }
            Effect::RollDie(sides) => Ok(self.roll_die(cx.you, *sides)),
            Effect::Apply(effects, duration) => Ok(self.game.start_effects(effects, duration, cx)),

            Effect::Damage { source, parts } => self.deal_damage(source, parts, cx),
            Effect::Fight(first, second) => self.fight(first, second, cx),
            Effect::GainLife { who, amount } => self.change_life(who, amount, cx, |_, amount| amount.max(0)),
            Effect::LoseLife { who, amount } => self.change_life(who, amount, cx, |_, amount| -amount.max(0)),
            Effect::SetLife { who, amount } => self.change_life(who, amount, cx, |life, new| new.saturating_sub(life)),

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
            Effect::ExileUntilThisLeaves(what) => {
                // CR 610.3a-b
                if !self.object(cx.source).is_permanent() {
                    return Ok(Done::default());
                }
                let selected = self.select(what, cx.chooser(), Verb::Move(Zone::Exile), cx.scope())?;
                let to = To::Exile { by: Some(cx.source), adventurer: None };
                let done =
                    self.move_things(selected.objects().map(|id| Proposal::moving(id, to.clone())).collect(), cx)?;
                self.banish(&done, cx)?;
                Ok(done)
            }
            Effect::Choose { who, choice } => self.choose_for_each(who, choice, Verb::Choose, cx),
            Effect::Search { who, choice } => self.choose_for_each(who, choice, Verb::Search, cx),
            Effect::Reveal { who, what } => self.reveal_selection(who, what, cx),
            Effect::Look { who, at } => Ok(self.look(who, at, cx)),
            Effect::Shuffle(who) => {
                self.players_in(who, cx.scope()).into_iter().for_each(|player| self.shuffle(player));
                Ok(Done::simply())
            }
            Effect::Name { who, naming } => self.name(who, naming, cx),

            Effect::Tap(what) => self.affect(what, Verb::Tap, cx, |_, it| it.object().map(Proposal::Tap)),
            Effect::Untap(what) => self.affect(what, Verb::Untap, cx, |_, it| it.object().map(Proposal::Untap)),
            Effect::SkipNextUntap(what) => Ok(self.game.mark(what, cx, |permanent| permanent.skips_untap = true)),
            Effect::PutCounters { kind, amount, on } => self.affect(on, Verb::PutCounters(*kind), cx, |game, on| {
                let count = game.quantity(amount, cx.scope().receiving(on));
                Some(Proposal::Counters { on, kind: *kind, count, by: cx.chooser() })
            }),
            Effect::RemoveCounters { kind, amount, from } => {
                self.affect(from, Verb::RemoveCounters(*kind), cx, |game, from| {
                    let count = game.quantity(amount, cx.scope().receiving(from));
                    Some(Proposal::RemoveCounters { from, kind: *kind, count })
                })
            }
            Effect::Proliferate => self.proliferate(cx),
            Effect::Attach { what, to } => self.attach(what, to, cx),
            Effect::Transform(what) => self.transform(what, cx),
            Effect::Regenerate(what) => Ok(self.game.mark(what, cx, |permanent| permanent.regeneration_shields += 1)),
            Effect::RemoveFromCombat(what) => Ok(self.game.mark(what, cx, |permanent| permanent.combat.remove())),
            Effect::Designate(what, name) => {
                let members = self.reachable(what, cx.scope());
                self.happen(members.iter().map(|member| Proposal::Designate(*member, *name)))?;
                Ok(Done::to(members))
            }
            Effect::Create { who, amount, token, arrival } => self.create_tokens(who, amount, token, arrival, cx),
            Effect::Emblem { who, abilities } => Ok(self.give_emblems(who, abilities, cx)),

            Effect::AddMana { who, mana, terms } => self.add_mana(who, mana, terms, cx),
            Effect::Counter { what, to } => self.counter(what, to, cx),
            Effect::CopySpell { what, new_targets } => self.copy_spells(what, *new_targets, cx),
            Effect::ChooseNewTargets(what) => {
                let spells = self.objects_in(what, cx.scope());
                for spell in &spells {
                    let added = self.offer_new_targets(cx.you, *spell)?;
                    self.announce_targets(*spell, added)?;
                }
                Ok(Done::to(spells))
            }
            Effect::CopyCard(what) => Ok(self.game.copy_cards(what, cx)),
            Effect::Cast { who, what, free, exile_after } => self.cast_by_effect(who, what, *free, *exile_after, cx),

            Effect::BecomeMonarch(who) => {
                let monarch = self.players_in(who, cx.scope()).first().copied();
                monarch.inspect(|monarch| self.crown(*monarch));
                Ok(Done::to(monarch))
            }
            Effect::ExtraTurn(who) => Ok(self.grant_extra_turns(who, cx)),
            Effect::ExtraCombat { then_main } => {
                self.game.add_combat_phase(*then_main);
                Ok(Done::simply())
            }
            Effect::Win(who) => self.win(who, cx),
            Effect::Lose(who) => self.lose(who, cx),

            Effect::EnterTapped => Ok(self.game.change_entering(cx, |permanent| permanent.tapped = true)),
            Effect::EnterWithCounters(kind, amount) => {
                let count = self.quantity(amount, cx.scope());
                Ok(self.game.change_entering(cx, |permanent| permanent.counters.add(*kind, count, 0)))
            }
            Effect::EnterAsCopy { of, except } => {
                let selected = self.select(of, cx.chooser(), Verb::Copy, cx.scope())?;
                let Some(model) = selected.entities.into_iter().find_map(Entity::object) else {
                    return Ok(Done::default());
                };
                let face = self.copiable_values(&self.object(model).now.face, except, cx.scope());
                Ok(self.game.change_entering(cx, |permanent| permanent.set_face(face)))
            }
        }
    }
}
