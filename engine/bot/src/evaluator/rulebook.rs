//! The instructions that few cards give: exchanges, faces, dungeons, turns.

use rummage_model::{Amount, CounterKind, Effect, Group, Resource, Step, Value, VoteOptions, Zone};
use rummage_rules::SeenObject;

use super::scope::Outcome;
use super::{CARD, Evaluator, Scope, Thing, is_creature};

/// The kinds of counter that a bot counts on an object when an effect names none.
const COMMON: [CounterKind; 4] =
    [CounterKind::PLUS_ONE, CounterKind::MINUS_ONE, CounterKind::Loyalty, CounterKind::Stun];

impl<'a> Evaluator<'a> {
    pub(super) fn rare_instruction(&self, effect: &Effect, scope: &mut Scope<'a>) -> Outcome<'a> {
        let you = self.side(scope.you);
        let sides = |who| self.members(who, scope).iter().map(|thing| self.side(thing.controller())).sum::<f32>();
        match effect {
            // The others are not expected to top the opening bid.
            Effect::Bid { opening, .. } => Outcome { amount: opening.map_or(0, i32::from), ..Outcome::default() },
            Effect::ReorderGraveyard(_) => Outcome::default(),
            Effect::PayAny { what, .. } => {
                let amount = scope.number.unwrap_or(if *what == Resource::Mana { 3 } else { 2 });
                Outcome { amount, ..Outcome::default() }
            }
            Effect::Vote { vote_options: VoteOptions::Among(group) | VoteOptions::UpToOneOf(group), .. } => {
                let theirs = self.members(group, scope).into_iter().filter(|it| self.is_opponent(it.controller()));
                scope.voted_for = scope.chosen.into_iter().chain(theirs).next();
                Outcome::of(0.0, scope.voted_for.into_iter().collect())
            }
            Effect::ChoosePile { piles, .. } => {
                let piles = piles.iter().map(|pile| self.members(pile, scope));
                Outcome::of(0.0, piles.max_by_key(Vec::len).unwrap_or_default())
            }
            Effect::ExchangeLife(who) => match self.players(who, scope)[..] {
                [a, b] => {
                    let lead = self.seen.life(a).saturating_sub(self.seen.life(b));
                    Outcome::worth(self.losing_life(a, lead) + self.losing_life(b, lead.saturating_neg()))
                }
                _ => Outcome::default(),
            },
            Effect::ExchangeControl(what) => match self.objects(what, scope)[..] {
                [a, b] => {
                    let swing = self.side(b.controller()) - self.side(a.controller());
                    Outcome::worth(swing * (self.worth(a) - self.worth(b)))
                }
                // The other is still to be chosen.
                [a] => Outcome::worth(-self.side(a.controller()) * self.worth(a)),
                _ => Outcome::default(),
            },

            Effect::RemoveAnyCounters { amount, from } => self.shifting(None, amount, from, (true, None), scope),
            Effect::MoveSomeCounters { .. } => Outcome::worth(you * 0.5),
            Effect::MoveCounters { kind, amount, from, to } => {
                self.shifting(*kind, amount, from, (true, Some(to)), scope)
            }
            Effect::CopyCounters { of, to } => {
                let mut done = Outcome::default();
                for thing in self.members(to, scope) {
                    scope.recipient.set(Some(thing));
                    done = done.and(self.shifting(None, &None, of, (false, Some(&Group::Recipient)), scope));
                }
                done
            }
            Effect::Unattach(what) => {
                let loss = |it: SeenObject<'a>| Some(-self.wearing(it, self.thing(it.attached_to()?)?));
                Outcome::worth(self.objects(what, scope).into_iter().filter_map(loss).sum())
            }
            Effect::TurnFaceUp(what) => self.all(what, scope, |object| if object.is_face_down() { 3.5 } else { 0.0 }),
            Effect::TurnFaceDown(what) | Effect::TurnFaceDownAs(what, _) => {
                self.all(what, scope, |object| 3.2 - self.worth(object))
            }
            Effect::PhaseOutUntilThisLeaves { what, .. } => self.all(what, scope, |object| -0.9 * self.worth(object)),
            Effect::ExtraTurnAfterNext(who) => Outcome::worth(6.0 * sides(who)),
            Effect::ControlNextTurn { whom, .. } => Outcome::worth(-6.0 * sides(whom)),
            Effect::EndCombatPhase if self.seen.is_active(self.me) => Outcome::worth(-1.0),
            Effect::EndCombatPhase => Outcome::worth(super::life_loss(self.seen.life(self.me), self.incoming)),
            Effect::Flip(what) | Effect::Prepare(what, true) => self.all(what, scope, |_| 2.0),
            Effect::Meld(_, face) | Effect::MeldEntering(_, face, _) => {
                Outcome::worth(you * 0.5 * self.face_worth(face))
            }
            Effect::Unlock { right } => {
                let card = scope.this.and_then(SeenObject::card);
                let door = card.map(|card| card.back.as_ref().filter(|_| *right).unwrap_or(&card.front));
                Outcome::worth(you * door.map_or(CARD, |door| self.face_worth(door).max(CARD)))
            }
            Effect::PhaseOut(what) | Effect::PhaseOutUntil(what, _) => {
                let away = |it: SeenObject| {
                    self.saving(it) + self.relief(it) - 0.05 * self.side(it.controller()) * self.worth(it)
                };
                Outcome::worth(self.objects(what, scope).into_iter().map(away).sum())
            }
            Effect::Exert(what) => self.all(what, scope, |object| -0.12 * self.worth(object)),
            Effect::RemoveDamage(what) => self.all(what, scope, |object| 0.05 * object.damage() as f32),
            Effect::BecomeUnblocked(what) => {
                Outcome::worth(self.objects(what, scope).into_iter().map(|object| -self.relief(object)).sum())
            }
            Effect::PutKeywordCounters { of, .. } => {
                Outcome::worth(you * 0.3 * self.objects(of, scope).len().min(5) as f32)
            }
            Effect::CounterLike { on, or_remove, .. } => {
                let side = |thing: Thing| if *or_remove { you } else { self.side(thing.controller()) };
                self.select(on, scope, |thing, _| 0.8 * side(thing))
            }
            Effect::RemoveChosenCounter(from) => self.all(from, scope, |_| -0.8),
            Effect::EnterWithCountersOf(of) => {
                let held = |it| self.value_of(Value::Counters(None), it, scope);
                Outcome::worth(you * 1.2 * self.members(of, scope).into_iter().map(held).sum::<i32>() as f32)
            }
            Effect::Block { attacker, .. } => {
                self.select(attacker, scope, |it, _| it.object().map_or(0.0, |attacker| self.relief(attacker)))
            }
            Effect::DoubleX(spells) => self.all(spells, scope, |spell| spell.x().unwrap_or(0).min(20) as f32),
            Effect::SetX(spells, x) => {
                let x = self.amount(x, scope);
                self.all(spells, scope, |spell| x.saturating_sub(spell.x().unwrap_or(x)) as f32)
            }
            Effect::ReselectTargetsAtRandom(what) => self.all(what, scope, |_| -1.0),
            Effect::LoseUnspentMana(who) => Outcome::worth(-0.3 * sides(who)),
            Effect::ActivateManaAbilities(of) => self.all(of, scope, |it| if it.is_tapped() { 0.0 } else { -0.3 }),
            Effect::StartEngines(who) => Outcome::worth(sides(who)),
            Effect::BecomeCommander(what) => self.all(what, scope, |_| 2.0),
            Effect::ExchangeBlockers(_) | Effect::AllowAction(_) | Effect::ResetCommanderCasts => Outcome::worth(you),
            Effect::BecomeBlocked(what) => {
                Outcome::worth(self.objects(what, scope).into_iter().map(|object| self.relief(object)).sum())
            }
            Effect::ChangeTarget { what, .. }
            | Effect::ChangeEachTarget { what, .. }
            | Effect::ChooseNewTargets(what) => {
                let hostile = self.objects(what, scope).into_iter().filter(|it| self.is_opponent(it.controller()));
                let aimed: Vec<_> = hostile.filter(|entry| entry.targets().next().is_some()).collect();
                Outcome::worth(aimed.into_iter().map(|entry| self.countering(entry, scope).max(0.0)).sum())
            }
            Effect::CreateCard(_) => {
                Outcome::of(0.0, vec![Thing::Unseen { owner: scope.you, zone: Zone::Exile, land: false, worth: CARD }])
            }

            Effect::Venture(_) => Outcome::worth(you * 2.0),
            Effect::PutSticker(what) => self.stickering(what, scope),
            Effect::OpenAttractions(_) if scope.you == self.me && !self.seen.can_open_attraction() => {
                Outcome::default()
            }
            Effect::OpenAttractions(amount) => Outcome::worth(you * 2.5 * self.amount(amount, scope).min(10) as f32),
            Effect::RollToVisit => {
                let attractions = self.permanents_of(scope.you).filter(|it| it.types().has_subtype("Attraction"));
                Outcome::worth(you * 0.8 * attractions.count() as f32)
            }
            Effect::TakeInitiative(who, _) => Outcome::worth(6.0 * sides(who)),
            Effect::SkipNextTurn(who) => Outcome::worth(-9.0 * sides(who)),
            Effect::SkipNextStep(who, step) => {
                Outcome::worth(-sides(who) * if *step == Step::Untap { 5.0 } else { CARD })
            }
            Effect::ExtraSteps(steps) => Outcome::worth(you * if steps.contains(&Step::Draw) { 6.0 } else { 1.5 }),
            Effect::ExtraStep(_) => Outcome::worth(you * 1.5),
            Effect::KeepChoice(_) => Outcome::worth(0.0),
            Effect::AfterSecondMain(_) => Outcome::worth(you * 3.0),
            Effect::RedistributeLife(who) => {
                let most = self.players(who, scope).into_iter().map(|player| self.seen.life(player)).max().unwrap_or(0);
                Outcome::worth(you * 0.4 * most.saturating_sub(self.seen.life(scope.you)) as f32)
            }
            Effect::RemoveSomeCounters { .. } => Outcome::worth(you * 0.5),
            Effect::RemoveCountersUpTo { .. } => Outcome { amount: 1, ..Outcome::worth(you * 0.5) },
            Effect::MoveNewKinds { from, to } => self.shifting(None, &Some(Amount::ONE), from, (true, Some(to)), scope),
            Effect::ReturnAsYouUntap(_) => Outcome::worth(you * -0.3),
            Effect::EndTurn if self.seen.is_active(self.me) => Outcome::worth(-1.0),
            Effect::EndTurn => {
                let entries: Vec<_> = self.seen.stack().filter(|it| self.is_opponent(it.controller())).collect();
                let stopped: f32 = entries.into_iter().map(|entry| self.countering(entry, scope)).sum();
                Outcome::worth(stopped + super::life_loss(self.seen.life(self.me), self.incoming))
            }
            // It is worth as much as I am behind.
            Effect::Restart(_) => {
                let board = self.seen.battlefield().map(|it| self.side(it.controller()) * self.worth(it));
                Outcome::worth(-board.sum::<f32>())
            }
            Effect::Tally(..) | Effect::Pair(..) | Effect::Link { .. } | Effect::EnterChanged(..) => {
                Outcome::worth(you * 0.8)
            }
            Effect::EnterUntapped | Effect::EnterWithKindsOn(_) | Effect::NotePlayers(..) => Outcome::worth(you * 0.5),
            _ => Outcome::worth(0.0),
        }
    }

    /// Counters of one kind or of any are counted on `from`, and may be removed from it and put on another.
    fn shifting(
        &self,
        kind: Option<CounterKind>,
        most: &Option<Amount>,
        from: &Group,
        (removed, to): (bool, Option<&Group>),
        scope: &mut Scope<'a>,
    ) -> Outcome<'a> {
        let most = most.as_ref().map_or(i32::MAX, |amount| self.amount(amount, scope).max(0));
        let takers = to.map(|to| self.members(to, scope)).unwrap_or_default();
        let mut done = Outcome::default();
        for giver in self.members(from, scope) {
            for kind in kind.map_or(COMMON.to_vec(), |kind| vec![kind]) {
                let number = self.value_of(Value::Counters(Some(kind)), giver, scope).min(most);
                if number == 0 {
                    continue;
                }
                let lost = if removed { self.adding_counters(giver, kind, -number, scope) } else { 0.0 };
                let useful = takers
                    .iter()
                    .filter(|taker| taker.object().is_some_and(is_creature) || kind == CounterKind::Loyalty);
                let gained: f32 = useful.map(|taker| self.adding_counters(*taker, kind, number, scope)).sum();
                done = done.and(Outcome { value: lost + gained, things: Vec::new(), amount: number });
            }
        }
        done
    }
}
