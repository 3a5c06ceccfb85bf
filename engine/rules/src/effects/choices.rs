//! Instructions that are mostly a choice of their own: a division, a kind of counter, a door, whom a creature attacks.

use std::collections::BTreeSet;

use rummage_model::{Amount, Choice, CounterKind, Effect, Group, Word};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Scope};
use crate::{Divide, Entity, Game, Item, LogKind, ObjectId, Purpose, Share, Verb};

impl Game {
    /// The kinds of counter that are on any of these.
    pub(super) fn kinds_of_counter(&self, holders: &Group, scope: Scope) -> BTreeSet<CounterKind> {
        let mut kinds = BTreeSet::new();
        for holder in self.reachable(holders, scope) {
            let counters = self.counters_on(self.object_or_player(holder));
            kinds.extend(counters.iter().filter(|(_, count)| *count > 0).map(|(kind, _)| kind));
        }
        kinds
    }

    pub(super) fn locked_doors(&self, rooms: &Group, scope: Scope) -> Vec<(ObjectId, Word, bool)> {
        let mut doors = self.doors(rooms, scope);
        doors.retain(|(room, _, right)| !self.object(*room).unlocked[usize::from(*right)]);
        doors
    }

    /// Each door's Room and name, and whether it is the right one.
    pub(super) fn doors(&self, rooms: &Group, scope: Scope) -> Vec<(ObjectId, Word, bool)> {
        let mut doors = Vec::new();
        for room in self.permanents_in(rooms, scope).into_iter().map(|id| self.object(id)).filter(|it| it.is_room()) {
            let halves = room.room().into_iter().flat_map(|card| card.faces()).zip([false, true]);
            doors.extend(halves.map(|(half, right)| (room.id, half.name, right)));
        }
        doors
    }
}

impl Referee<'_> {
    pub(super) fn choose_secretly(&mut self, who: &Group, choice: &Choice, cx: &Context) -> Flow<EffectOutcome> {
        let mut choices = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            let among = self.selectable(&choice.from, player, Verb::Choose, scope);
            choices.push((player, self.choose(choice, among, player, Verb::Choose, scope)?.entities));
        }
        choices.iter().for_each(|(player, chosen)| self.log_choice(*player, chosen));
        Ok(EffectOutcome::to(choices.into_iter().flat_map(|(_, chosen)| chosen).collect::<BTreeSet<Entity>>()))
    }

    /// CR 608.2d
    pub(super) fn run_divided(
        &mut self,
        who: &Group,
        total: &Amount,
        among: &Group,
        effect: &Effect,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let among = self.reachable(among, cx.scope());
        let player = self.players_in(who, cx.scope()).first().copied();
        let Some(player) = player.filter(|_| !among.is_empty()) else { return Ok(EffectOutcome::default()) };
        let shares = among.iter().map(|to| Share { to: *to, lethal: self.lethal_damage(*to) }).collect();
        let divide = Divide { total: self.quantity(total, cx.scope()), least: 0, shares, trample: false };
        let parts = self.ask_division(Asking::new(player, cx.source, Purpose::Divide), divide)?;
        let outer = std::mem::replace(&mut cx.shares, among.into_iter().zip(parts).collect());
        let done = self.run(effect, cx);
        cx.shares = outer;
        done
    }

    pub(super) fn run_for_each_kind_of_counter(
        &mut self,
        on: &Group,
        effect: &Effect,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let mut all = EffectOutcome::default();
        for kind in self.kinds_of_counter(on, cx.scope()) {
            cx.chosen.word = Some(kind.to_string().into());
            all.absorb(self.run(effect, cx)?);
        }
        Ok(all)
    }

    pub(super) fn put_chosen_counter(&mut self, on: &Group, cx: &mut Context) -> Flow<EffectOutcome> {
        let Some(kind) = cx.chosen.word.map(|word| CounterKind::named(&word)) else {
            return Ok(EffectOutcome::default());
        };
        self.run(&Effect::PutCounters { kind, amount: Amount::ONE, on: on.clone().into() }, cx)
    }

    pub(super) fn remove_chosen_counter(&mut self, from: &Group, cx: &mut Context) -> Flow<EffectOutcome> {
        let Some(kind) = cx.chosen.word.map(|word| CounterKind::named(&word)) else {
            return Ok(EffectOutcome::default());
        };
        self.run(&Effect::RemoveCounters { kind, amount: Amount::ONE, from: from.clone().into() }, cx)
    }

    pub(super) fn put_same_counters(&mut self, on: &Group, most: i32, cx: &mut Context) -> Flow<EffectOutcome> {
        let put = |(kind, count): &(CounterKind, i32)| Effect::PutCounters {
            kind: *kind,
            amount: Amount::Is(most.min(*count)),
            on: on.clone().into(),
        };
        self.run(&Effect::Simultaneous(cx.event.counters.iter().map(put).collect()), cx)
    }

    /// CR 508.7
    pub(super) fn reselect(&mut self, attackers: &Group, players_only: bool, cx: &Context) -> Flow<EffectOutcome> {
        let mut attackers = self.permanents_in(attackers, cx.scope());
        attackers.retain(|id| self.object(*id).combat.attacking.is_some());
        for attacker in attackers.iter().copied() {
            let mut defenders = self.defenders_against(self.object(attacker).controller());
            defenders.retain(|whom| !players_only || whom.player().is_some());
            let asking = Asking::new(cx.chooser(), attacker, Purpose::Select(Verb::Attack, None));
            if let Some(whom) = defenders.get(self.ask_which(asking, defenders.iter().copied().map(Item::Entity))?) {
                self.game.set_attacking(attacker, *whom);
                self.say(LogKind::Plain, |line| line.card(attacker).text(" is now attacking ").entities(&[*whom]));
            }
        }
        self.game.derive_again();
        Ok(EffectOutcome::to(attackers))
    }

    /// Only an attacking player's creature can be attacking (CR 506.3a-b). It never attacked (CR 508.4).
    pub(super) fn join_attack_on(&mut self, creatures: &Group, whom: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut creatures = self.permanents_in(creatures, cx.scope());
        creatures.retain(|id| {
            let creature = self.object(*id);
            creature.is_creature() && self.is_active(creature.controller()) && self.turn.step.is_combat()
        });
        for creature in creatures.iter().copied() {
            let mut defenders = self.defenders_against(self.object(creature).controller());
            defenders.retain(|it| self.includes(whom, *it, cx.scope()));
            self.join_the_attack(creature, defenders, cx.chooser())?;
        }
        self.game.derive_again();
        Ok(EffectOutcome::to(creatures))
    }

    /// Unlocks the one of these doors that is chosen, or locks it if it is unlocked (CR 709.5f-g).
    pub(super) fn turn_chosen_door(
        &mut self,
        mut doors: Vec<(ObjectId, Word, bool)>,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let player = cx.chooser();
        let mut rooms: Vec<ObjectId> = doors.iter().map(|(room, ..)| *room).collect();
        rooms.dedup();
        let asking = Asking::new(player, cx.source, Purpose::Select(Verb::Choose, None));
        let place = self.ask_which(asking, rooms.iter().map(|room| Item::Entity((*room).into())))?;
        doors.retain(|(room, ..)| Some(room) == rooms.get(place));
        let names = doors.iter().map(|(_, name, _)| Item::Word(*name));
        match doors.get(self.ask_which(Asking::new(player, cx.source, Purpose::OneOf), names)?) {
            Some((room, _, right)) if self.object(*room).unlocked[usize::from(*right)] => {
                let mut unlocked = self.object(*room).unlocked;
                unlocked[usize::from(*right)] = false;
                self.game.edit(*room, |room| room.set_doors(unlocked));
                self.game.derive_again();
                Ok(EffectOutcome::to([*room]))
            }
            Some((room, _, right)) => self.unlock(*room, *right, player),
            None => Ok(EffectOutcome::default()),
        }
    }
}
