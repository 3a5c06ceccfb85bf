//! What an instruction is expected to do, and what that is worth to me.

use rummage_model::{
    Amount, Characteristic, Choice, Cost, Count, Destination, Effect, EntersWith, Filter, Group, Keyword, LibraryPlace,
    Selection, Token, Zone,
};
use rummage_rules::PlayerId;

use super::scope::Outcome;
use super::worth::size_worth;
use super::{CARD, Evaluator, GAME, Scope, Thing, best_first};

/// Where many do the same, only this many are thought through.
const MOST_THOUGHT: usize = 40;

impl<'a> Evaluator<'a> {
    pub fn value(&self, effect: &Effect, scope: &Scope<'a>) -> f32 {
        self.effect(effect, &mut scope.clone()).value
    }

    pub(super) fn effect(&self, effect: &Effect, scope: &mut Scope<'a>) -> Outcome<'a> {
        match effect {
            Effect::Sequence(parts) | Effect::Simultaneous(parts) => {
                parts.iter().fold(Outcome::default(), |done, part| done.and(self.effect(part, scope)))
            }
            Effect::If { condition, then, otherwise } => match self.holds(condition, scope) {
                Some(holds) => self.effect(if holds { then } else { otherwise }, scope),
                None => self.either(then, otherwise, scope),
            },
            Effect::FlipCoin { win, lose } => self.either(win, lose, scope),
            Effect::FlipForHeads => self.either(&Effect::NOTHING, &Effect::NOTHING, scope),
            Effect::May { .. } | Effect::Pay { .. } => self.attempt(effect, &Effect::NOTHING, &Effect::NOTHING, scope),
            Effect::IfDone { attempt, then, otherwise } => self.attempt(attempt, then, otherwise, scope),
            Effect::OneOf { who, options } | Effect::VillainousChoice { who, options } => {
                self.each(who, scope, |player, scope| {
                    let values = options.iter().map(|option| (option, self.side(player) * self.value(option, scope)));
                    best_first(values).first().map_or_else(Outcome::default, |(option, _)| self.effect(option, scope))
                })
            }
            Effect::ForEach(group, effect) => {
                let outer = scope.member;
                let mut done = Outcome::default();
                for member in self.members(group, scope).into_iter().take(MOST_THOUGHT) {
                    scope.member = Some(member);
                    done = done.and(self.effect(effect, scope));
                }
                scope.member = outer;
                done
            }
            Effect::InTurn { who, effect, .. } => self.each(who, scope, |player, scope| {
                let outer = scope.member.replace(Thing::Player(player));
                let done = self.effect(effect, scope);
                scope.member = outer;
                done
            }),
            Effect::ReflexiveModal(modal) => {
                Outcome::worth(self.body(&rummage_model::Body::Modal(modal.clone()), scope).unwrap_or(0.0))
            }
            Effect::ChooseSecretly { who, choice } => {
                self.effect(&Effect::Choose { who: who.clone(), choice: choice.clone() }, scope)
            }
            Effect::Divide { effect, .. } | Effect::ForEachKindOfCounter(_, effect) => self.effect(effect, scope),
            Effect::PutSameKinds(on) => self.all(on, scope, |_| 0.8),
            Effect::PutChosenCounter(on) | Effect::PutSameCounters(on) => self.all(on, scope, |_| 0.8),
            Effect::Reselect { .. } => Outcome::worth(self.side(scope.chooser()) * 0.5),
            Effect::UnlockDoor(_) => Outcome::worth(self.side(scope.chooser()) * CARD),
            Effect::LockOrUnlockDoor(_) | Effect::JoinAttack(..) => Outcome::worth(self.side(scope.chooser()) * 0.5),
            Effect::PayTimes { .. } => Outcome { amount: 1, ..Outcome::default() },
            Effect::ShufflePile(cards) => Outcome::of(0.0, self.members(cards, scope)),
            Effect::Repeat(times, effect) => self.effect(effect, scope).times(self.amount(times, scope).max(0) as f32),
            Effect::WithX(amount, effect) => {
                scope.x = self.amount(amount, scope);
                self.effect(effect, scope)
            }
            Effect::Remember(variable, effect) => {
                let done = self.effect(effect, scope);
                scope.variables.insert(*variable, done.clone());
                done
            }
            Effect::Bind(group) => Outcome::of(0.0, self.members(group, scope)),
            Effect::Keyword(_, effect)
            | Effect::OnceEachTurn(effect)
            | Effect::Perform { process: effect, .. }
            | Effect::RepeatWhileDone(effect) => self.effect(effect, scope),
            Effect::Delayed { ability, .. } => match ability.body.clauses() {
                [clause] if clause.targets.is_empty() => self.effect(&clause.effect, scope).times(0.8),
                _ => Outcome::worth(0.8 * self.body(&ability.body, scope).unwrap_or(0.0)),
            },
            Effect::Reflexive(clause) => Outcome::worth(self.clause(clause, scope).unwrap_or(0.0)),
            Effect::RollDice(dice, sides) => {
                Outcome { amount: self.amount(dice, scope) * (i32::from(*sides) / 2 + 1), ..Outcome::default() }
            }
            Effect::Apply(effects, duration) => {
                Outcome::worth(effects.iter().map(|effect| self.continuous(effect, duration, scope)).sum())
            }
            _ => self.instruction(effect, scope),
        }
    }

    /// An instruction with no other inside it.
    fn instruction(&self, effect: &Effect, scope: &mut Scope<'a>) -> Outcome<'a> {
        let you = self.side(scope.you);
        let sides = |who| self.members(who, scope).iter().map(|thing| self.side(thing.controller())).sum::<f32>();
        match effect {
            Effect::Damage { source, parts } => self.damage(source, parts, scope),
            Effect::Fight(first, second) => self.fight(first, second, scope),
            Effect::GainLife { who, amount } => {
                self.so_much(who, amount, scope, |who, life| self.losing_life(who, -life))
            }
            Effect::LoseLife { who, amount } => {
                self.so_much(who, amount, scope, |who, life| self.losing_life(who, life))
            }
            Effect::SetLife { who, amount } => {
                self.so_much(who, amount, scope, |who, life| self.losing_life(who, self.seen.life(who) - life))
            }
            Effect::Draw { who, amount } => self.so_much(who, amount, scope, |who, cards| self.drawing(who, cards)),
            Effect::Mill { who, amount } => self.so_much(who, amount, scope, |who, cards| self.milling(who, cards)),
            Effect::Scry { who, amount } | Effect::Surveil { who, amount } => {
                self.so_much(who, amount, scope, |who, cards| self.side(who) * 0.4 * cards.min(4) as f32)
            }
            Effect::Discard { who, what } | Effect::Sacrifice { who, what } => {
                self.each(who, scope, |player, scope| self.give_up(player, what, Zone::Graveyard, scope))
            }
            Effect::Destroy { what, .. } => self.select(what, scope, |thing, scope| self.destroying(thing, scope)),
            Effect::Move { who, what, to } => self.each(who, scope, |player, scope| {
                self.select(what, scope, |thing, scope| self.sending(thing, to, player, scope))
            }),
            Effect::ExileUntilThisLeaves(what) | Effect::ExileUntil(what, _) => {
                self.select(what, scope, |thing, scope| self.moving(thing, Zone::Exile, thing.owner(), scope))
            }
            Effect::Choose { .. } if scope.chosen.is_some() => Outcome::of(0.0, scope.chosen.into_iter().collect()),
            // Any number of players are chosen to be helped.
            Effect::Choose { who, choice: Choice { count: Count::AnyNumber, from: from @ Group::Players(_), .. } } => {
                self.each(who, scope, |chooser, scope| {
                    let mut friends = self.members(from, scope);
                    friends.retain(|it| !self.seen.are_opponents(chooser, it.controller()));
                    Outcome::of(0.0, friends)
                })
            }
            Effect::Choose { who, choice } | Effect::Search { who, choice } => self.each(who, scope, |_, scope| {
                let most = self.bounds(&choice.count, scope).1;
                Outcome::of(0.0, self.members(&choice.from, scope).into_iter().take(most).collect())
            }),
            // A bot names its opponents' cards, so looking for the name would take it through its whole library.
            Effect::Reveal { what: Selection::All(Group::TopUntil(whose, filters)), .. }
                if filters.contains(&Filter::Chosen(Characteristic::Name))
                    && self.players(whose, scope).contains(&self.me) =>
            {
                Outcome::worth(-GAME / 4.0)
            }
            Effect::Reveal { what, .. } => self.select(what, scope, |_, _| 0.01 * you).times(0.0),
            Effect::Look { at, .. } | Effect::CopyCard(at) => Outcome::of(0.0, self.members(at, scope)),
            Effect::Tap(what) => self.select(what, scope, |thing, _| self.tapping(thing, true)),
            Effect::Untap(what) => self.select(what, scope, |thing, _| self.tapping(thing, false)),
            Effect::SkipNextUntap(what) => self.all(what, scope, |object| -0.25 * self.worth(object)),
            Effect::PutCounters { kind, amount, on } => self.select(on, scope, |thing, scope| {
                scope.recipient.set(Some(thing));
                self.adding_counters(thing, *kind, self.amount(amount, scope), scope)
            }),
            Effect::RemoveCounters { kind, amount, from } => self.select(from, scope, |thing, scope| {
                let held = self.value_of(rummage_model::Value::Counters(Some(*kind)), thing, scope);
                self.adding_counters(thing, *kind, -self.amount(amount, scope).min(held), scope)
            }),
            Effect::Attach { what, to } => {
                let attachments = self.objects(what, scope);
                self.select(to, scope, |to, _| attachments.iter().map(|what| self.attaching(*what, to)).sum())
            }
            Effect::Transform(what) => self.all(what, scope, |object| {
                let front = object.card().is_some_and(|card| card.front.name == object.face().name);
                if front { 3.0 } else { -1.0 }
            }),
            Effect::Regenerate(what) => {
                Outcome::worth(self.objects(what, scope).into_iter().map(|object| self.saving(object)).sum())
            }
            Effect::RemoveFromCombat(what) => {
                Outcome::worth(self.objects(what, scope).into_iter().map(|object| self.relief(object)).sum())
            }
            Effect::Create { who, amount, token, enters_with } => {
                self.each(who, scope, |player, scope| self.create(player, amount, token, enters_with, scope))
            }
            Effect::Emblem { who, .. } => Outcome::worth(10.0 * if *who == Group::You { you } else { -sides(who) }),
            Effect::Counter { what, .. } => {
                let mut entries = self.objects(what, scope);
                entries.retain(|entry| self.seen.can_be_countered(*entry));
                let value = entries.iter().map(|entry| self.countering(*entry, scope)).sum();
                Outcome::of(value, entries.into_iter().map(Thing::Object).collect())
            }
            Effect::CopySpell { what, .. } => {
                let worth = |spell: &rummage_rules::SeenObject| 1.0 + 0.9 * spell.mana_value() as f32;
                Outcome::worth(you * self.objects(what, scope).iter().map(worth).sum::<f32>())
            }
            Effect::Cast { who, what, terms, .. } => self.each(who, scope, |player, scope| {
                self.select(what, scope, |_, _| self.side(player) * if terms.is_free() { CARD + 1.0 } else { 1.0 })
            }),
            Effect::BecomeMonarch(who) => Outcome::worth(5.0 * sides(who)),
            Effect::ExtraTurn(who) => Outcome::worth(9.0 * sides(who)),
            Effect::ExtraCombat { .. } => {
                Outcome::worth(you * 0.8 * self.creatures_of(scope.you).count().min(8) as f32)
            }
            Effect::Win(who) => Outcome::worth(GAME * sides(who)),
            Effect::Lose(who) => Outcome::worth(-GAME * sides(who)),
            Effect::Proliferate | Effect::Designate(..) => Outcome::worth(you * 0.8),
            Effect::AddMana { .. } | Effect::Planeswalk | Effect::Chaos => Outcome::worth(you * 0.1),
            Effect::SetInMotion => Outcome::worth(you * 6.0),
            Effect::SortPlanes(..) | Effect::ExchangeText(..) | Effect::PhaseIn(_) => Outcome::worth(you * 0.5),
            Effect::Abandon(_) => Outcome::worth(-you * 4.0),
            Effect::EnterTapped => Outcome::worth(-you * if self.could_use_one_more_mana() { 1.5 } else { 0.01 }),
            Effect::EnterWithCounters(_, amount) => Outcome::worth(you * 1.2 * self.amount(amount, scope) as f32),
            Effect::EnterAsCopy { of, .. } => {
                let originals = self.objects(of.group(), scope).into_iter();
                Outcome::worth(you * originals.map(|original| self.face_worth(original.face())).fold(0.0, f32::max))
            }
            _ => self.rare_instruction(effect, scope),
        }
    }

    /// Each as likely as the other.
    fn either(&self, first: &Effect, second: &Effect, scope: &Scope<'a>) -> Outcome<'a> {
        Outcome::worth((self.value(first, scope) + self.value(second, scope)) / 2.0)
    }

    /// Whoever has a choice is expected to take what is better for them.
    fn attempt(&self, attempt: &Effect, then: &Effect, otherwise: &Effect, scope: &mut Scope<'a>) -> Outcome<'a> {
        match attempt {
            Effect::May { who, .. } | Effect::Pay { who, .. } => self.each(who, scope, |player, scope| {
                let mut accepting = scope.clone();
                let yes = self.accepting(attempt, &mut accepting).and(self.effect(then, &mut accepting));
                if self.side(player) * (yes.value - self.value(otherwise, scope)) < 0.0 {
                    return self.effect(otherwise, scope);
                }
                *scope = accepting;
                yes
            }),
            _ => {
                let done = self.effect(attempt, scope);
                let next = if done.amount > 0 { then } else { otherwise };
                done.and(self.effect(next, scope))
            }
        }
    }

    /// The actor says yes to a "may" or a "may pay".
    fn accepting(&self, offer: &Effect, scope: &mut Scope<'a>) -> Outcome<'a> {
        match offer {
            Effect::May { effect, .. } => self.effect(effect, scope),
            Effect::Pay { cost, .. } => Outcome::worth(self.paying_on_resolution(cost, scope)),
            _ => self.effect(offer, scope),
        }
    }

    /// How much better it is that I say yes to the offer in `effect` that passes the test, if there is one.
    pub fn gain_by_accepting(
        &self,
        effect: &Effect,
        is_it: &impl Fn(&Effect) -> bool,
        scope: &Scope<'a>,
    ) -> Option<f32> {
        let (offer, then, otherwise) = match effect {
            Effect::IfDone { attempt, then, otherwise } if attempt.any(is_it) => (&**attempt, &**then, &**otherwise),
            _ if is_it(effect) => (effect, &Effect::NOTHING, &Effect::NOTHING),
            _ => {
                let mut scope = scope.clone();
                return effect.parts().into_iter().find_map(|part| {
                    let gain = self.gain_by_accepting(part, is_it, &scope);
                    self.effect(part, &mut scope);
                    gain
                });
            }
        };
        let mut accepting = Scope { actor: Some(Thing::Player(self.me)), ..scope.clone() };
        let no = self.value(otherwise, &accepting);
        Some(self.accepting(offer, &mut accepting).value + self.effect(then, &mut accepting).value - no)
    }

    fn paying_on_resolution(&self, cost: &[Cost], scope: &mut Scope<'a>) -> f32 {
        let mana = self.mana_in(cost, scope) as f32;
        self.paying(cost, scope) - self.side(scope.chooser()) * mana * self.mana_worth(scope.chooser())
    }

    /// Has each of the players do something as the actor.
    fn each(
        &self,
        who: &Group,
        scope: &mut Scope<'a>,
        mut act: impl FnMut(PlayerId, &mut Scope<'a>) -> Outcome<'a>,
    ) -> Outcome<'a> {
        let outer = scope.actor;
        let mut done = Outcome::default();
        for player in self.players(who, scope) {
            scope.actor = Some(Thing::Player(player));
            done = done.and(act(player, scope));
        }
        scope.actor = outer;
        done
    }

    fn so_much(
        &self,
        who: &Group,
        amount: &Amount,
        scope: &mut Scope<'a>,
        value: impl Fn(PlayerId, i32) -> f32,
    ) -> Outcome<'a> {
        self.each(who, scope, |player, scope| {
            let amount = self.amount(amount, scope).max(0);
            Outcome { value: value(player, amount), things: Vec::new(), amount }
        })
    }

    /// `gain` is to each object's controller.
    pub(super) fn all(
        &self,
        what: &Group,
        scope: &Scope<'a>,
        gain: impl Fn(rummage_rules::SeenObject) -> f32,
    ) -> Outcome<'a> {
        let objects = self.objects(what, scope).into_iter();
        Outcome::worth(objects.map(|object| self.side(object.controller()) * gain(object)).sum())
    }

    fn damage(&self, source: &Group, parts: &[(Amount, Group)], scope: &mut Scope<'a>) -> Outcome<'a> {
        let outer = scope.actor;
        let mut done = Outcome::default();
        for source in self.members(source, scope).into_iter().take(MOST_THOUGHT) {
            scope.actor = Some(source);
            let deathtouch = source.object().is_some_and(|source| source.has(Keyword::Deathtouch));
            for (amount, to) in parts {
                for thing in self.members(to, scope) {
                    scope.recipient.set(Some(thing));
                    let amount = self.amount(amount, scope).max(0);
                    let value = self.damaging(thing, amount, deathtouch, scope);
                    done = done.and(Outcome { value, things: vec![thing], amount });
                }
            }
        }
        scope.actor = outer;
        done
    }

    fn fight(&self, first: &Group, second: &Group, scope: &mut Scope<'a>) -> Outcome<'a> {
        let (&[first, ..], &[second, ..]) = (&self.objects(first, scope)[..], &self.objects(second, scope)[..]) else {
            return Outcome::default();
        };
        let blows = [(first, second), (second, first)].map(|(from, to)| (from, scope.size_of(from).0, to));
        let hit = |(from, power, to): (rummage_rules::SeenObject, i32, _)| {
            self.damaging(Thing::Object(to), power, from.has(Keyword::Deathtouch), scope)
        };
        Outcome::worth(blows.into_iter().map(hit).sum())
    }

    fn sending(&self, thing: Thing<'a>, to: &Destination, actor: PlayerId, scope: &mut Scope<'a>) -> f32 {
        match (to, thing) {
            // A card that is picked for the top is a better draw.
            (Destination::Library(LibraryPlace::Top), Thing::Unseen { zone: Zone::Library, .. }) => {
                self.side(thing.owner()) * 1.5
            }
            (Destination::Battlefield(enters_with), Thing::Unseen { owner, zone, .. })
                if enters_with.face_down.is_some() =>
            {
                self.moving(Thing::Unseen { owner, zone, land: false, worth: 4.0 }, Zone::Battlefield, actor, scope)
            }
            (Destination::Battlefield(enters_with), _) if !enters_with.under_owner => {
                self.moving(thing, Zone::Battlefield, actor, scope)
            }
            _ => self.moving(thing, to.zone(), thing.owner(), scope),
        }
    }

    fn create(
        &self,
        owner: PlayerId,
        amount: &Amount,
        token: &Token,
        how: &EntersWith,
        scope: &mut Scope<'a>,
    ) -> Outcome<'a> {
        let worths: Vec<f32> = match token {
            Token::Described(face) if face.types.is(rummage_model::CardType::Creature) => vec![self.face_worth(face)],
            Token::Described(_) | Token::Card(_) => vec![1.5],
            Token::Sized(face, power, toughness) | Token::OfChosenColorAndType(face, power, toughness) => {
                let size = size_worth(self.amount(power, scope), self.amount(toughness, scope));
                vec![if size > 0.0 { self.face_worth(face) + size } else { 0.0 }]
            }
            Token::CopyOf(originals, _) => {
                let worth = |thing: Thing| thing.object().map_or(CARD, |original| self.face_worth(original.face()));
                let copied = self.select(originals, scope, |thing, _| self.side(owner) * worth(thing));
                copied.things.into_iter().map(worth).collect()
            }
        };
        let count = self.amount(amount, scope).max(0);
        let boost: i32 = how.counters.iter().map(|(_, amount)| self.amount(amount, scope)).sum();
        let token = |worth: f32| (worth + size_worth(boost, boost)) * count as f32;
        let value = self.side(owner) * worths.iter().copied().map(token).sum::<f32>();
        let made = |worth| Thing::Unseen { owner, zone: Zone::Battlefield, land: false, worth: token(worth) };
        Outcome { value, things: worths.into_iter().map(made).collect(), amount: count }
    }

    /// Discards or sacrifices, from what the player has.
    pub(super) fn give_up(&self, player: PlayerId, what: &Selection, to: Zone, scope: &mut Scope<'a>) -> Outcome<'a> {
        let mut theirs = self.members(what.group(), scope);
        theirs.retain(|thing| thing.controller() == player);
        self.select_among(theirs, what, scope, |thing, scope| self.moving(thing, to, thing.owner(), scope))
    }
}
