//! Carrying out proposals that nothing more replaces.

use std::sync::Arc;

use rummage_model::{CounterKind, Layout, LibraryPlace, Zone};

use super::{Cause, Move, Proposal, To};
use crate::layers::Modification;
use crate::state::{Context, Counters, Event, EventKind, Kind, Lasting, LastingEffect, Until};
use crate::{Entity, Game, ObjectId, PlayerId, PlayerSet};

fn signed(amount: u32) -> i32 {
    i32::try_from(amount).unwrap_or(i32::MAX)
}

impl Game {
    pub(super) fn commit(&mut self, proposal: Proposal, events: &mut Vec<Event>) {
        let about = |game: &Game, kind, id| Event::about(kind, game.object(id).controller(), id);
        match proposal {
            Proposal::Move(moving) => self.commit_move(moving, events),
            Proposal::Enter { from, permanent, changes, cause } => {
                self.commit_entering(from, permanent, changes, cause, events)
            }
            Proposal::Cease(id) => self.commit_ceasing(id, events),
            // Only a draw from an empty library gets here (CR 121.4).
            Proposal::Draw(player) => self.player_mut(player).drew_from_empty_library = true,
            Proposal::Damage(damage) => {
                self.mark_damage(damage);
                let kind = EventKind::Damaged { combat: damage.combat };
                let event = Event::about(kind, self.controller_of(damage.to), damage.source);
                events.push(event.and(damage.to).of_amount(signed(damage.amount)));
            }
            Proposal::GainLife(player, life) => {
                self.change_life(player, signed(life));
                events.push(Event::new(EventKind::GainedLife, player).of_amount(signed(life)));
            }
            Proposal::LoseLife(player, life) => {
                self.change_life(player, -signed(life));
                events.push(Event::new(EventKind::LostLife, player).of_amount(signed(life)));
            }
            Proposal::Counters { on, kind, count, by } if self.is_present(on) => {
                let timestamp = self.next_timestamp();
                let total = self.change_counters(on, kind, |counters| counters.add(kind, count, timestamp));
                events.push(counter_event(EventKind::GotCounters { kind, total }, by, on, count));
            }
            Proposal::RemoveCounters { from, kind, count } if self.is_present(from) => {
                let count = count.min(self.counters_on(self.party(from)).count(kind));
                self.change_counters(from, kind, |counters| counters.remove(kind, count));
                let event = counter_event(EventKind::LostCounters(kind), self.controller_of(from), from, count);
                events.extend((count > 0).then_some(event));
            }
            Proposal::Counters { .. } | Proposal::RemoveCounters { .. } => {}
            Proposal::Tap(id) | Proposal::Untap(id) => {
                let tapped = matches!(proposal, Proposal::Tap(_));
                if self.object(id).tapped != tapped {
                    self.edit(id, |permanent| permanent.tapped = tapped);
                    events.push(about(self, if tapped { EventKind::Tapped } else { EventKind::Untapped }, id));
                }
            }
            Proposal::Attach(id, host) => {
                if self.object(id).attached_to != host {
                    // CR 613.7e
                    let timestamp = self.next_timestamp();
                    self.edit(id, |permanent| (permanent.attached_to, permanent.timestamp) = (host, timestamp));
                    self.index = None;
                    events.push(Event { other: host, ..about(self, EventKind::Attached, id) });
                }
            }
            Proposal::Transform(id) => {
                if self.can_transform(id) {
                    // CR 613.7g
                    let timestamp = self.next_timestamp();
                    self.edit(id, |permanent| {
                        permanent.show_face(!permanent.back_up);
                        permanent.timestamp = timestamp;
                    });
                    self.index = None;
                    events.push(about(self, EventKind::Transformed, id));
                }
            }
            Proposal::Designate(Entity::Player(player), name) => {
                let designations = &mut self.player_mut(player).designations;
                designations.extend((!designations.contains(&name)).then_some(name));
            }
            Proposal::Designate(Entity::Object(id), name) => {
                if !self.object(id).designations.contains(&name) {
                    self.edit(id, |object| object.designations.push(name));
                    events.push(about(self, EventKind::Designated(name), id));
                }
            }
            Proposal::Announce(event) => events.push(event),
            // `settle` has turned these into others.
            Proposal::Destroy(..) | Proposal::Tokens { .. } | Proposal::CountersByRule(..) => {}
        }
    }

    /// CR 701.27c-d
    fn can_transform(&self, id: ObjectId) -> bool {
        let permanent = self.object(id);
        let two_faced = matches!(permanent.layout(), Layout::Transform | Layout::ModalDoubleFaced);
        two_faced && permanent.card.iter().flat_map(|card| card.faces()).all(|face| face.types.is_permanent())
    }

    fn change_life(&mut self, player: PlayerId, change: i32) {
        let team = self.player(player).team;
        self.teams[team].life = self.teams[team].life.saturating_add(change);
    }

    /// Gives how many of the kind there then are.
    fn change_counters(&mut self, on: Entity, kind: CounterKind, change: impl FnOnce(&mut Counters)) -> u32 {
        match on {
            Entity::Player(player) => change(&mut self.player_mut(player).counters),
            Entity::Object(id) => self.edit(id, |object| change(&mut object.counters)),
        }
        if matches!(kind, CounterKind::Boost(..) | CounterKind::Keyword(_)) {
            self.index = None;
        }
        self.counters_on(self.party(on)).count(kind)
    }

    fn commit_move(&mut self, Move { object: id, to, cause }: Move, events: &mut Vec<Event>) {
        let old = self.object(id);
        let (from, zone, owner) = (old.zone, to.zone(), old.owner);
        if !old.present || (from == zone && zone != Zone::Library && zone != Zone::Exile) {
            return;
        }
        if matches!(old.kind, Kind::Ability | Kind::Emblem) {
            return self.commit_ceasing(id, events);
        }
        let depth = match to {
            To::Library(LibraryPlace::Bottom | LibraryPlace::BottomAtRandom) => usize::MAX,
            To::Library(LibraryPlace::FromTop(place)) => usize::from(place.saturating_sub(1)),
            _ => 0,
        };
        let lost_sight_of = matches!(to, To::Library(LibraryPlace::BottomAtRandom));
        if from == Zone::Library && zone == Zone::Library {
            self.lift(id, None);
            self.put_back(id, depth);
            return if lost_sight_of {
                self.hide(id)
            };
        }
        let mut new = old.successor(zone);
        if zone.is_hidden() && !lost_sight_of {
            let holder = if from == Zone::Hand { PlayerSet::only(owner) } else { PlayerSet::NONE };
            let seen_by_all = self.can_see(None, old);
            new.known_to = if seen_by_all { PlayerSet::ALL } else { old.known_to.with(holder) };
        }
        if let To::Exile { by, adventurer } = to {
            (new.exiled_by, new.on_adventure) = (by, adventurer);
        }
        let controller = old.controller();
        let new = self.register(new);
        self.lift(id, Some(new));
        self.place(new, depth);
        if from == Zone::Hand && zone == Zone::Library {
            self.lose_track_of_hand(owner, new);
        }
        events.push(Event::new(EventKind::Moved { from: Some((from, id)), to: Some((zone, new)) }, controller));
        events.extend(cause_event(cause, controller, Some(id), new));
    }

    /// Others can't tell which card went from a hand into a library, even if they knew some of that hand.
    fn lose_track_of_hand(&mut self, player: PlayerId, gone: ObjectId) {
        let keep = |card: &mut crate::state::Object| card.known_to = PlayerSet::only(player);
        self.edit(gone, keep);
        for card in self.player(player).hand.clone() {
            self.hide(card);
        }
    }

    fn commit_entering(
        &mut self,
        from: Option<ObjectId>,
        permanent: ObjectId,
        changes: Vec<Modification>,
        cause: Cause,
        events: &mut Vec<Event>,
    ) {
        if from.is_some_and(|old| !self.object(old).present) {
            return;
        }
        let controller = self.object(permanent).controller();
        if let Some(old) = from {
            self.lift(old, Some(permanent));
            self.carry_effects_over(old, permanent);
        }
        self.place(permanent, 0);
        if !changes.is_empty() {
            let context = Context::new(permanent, controller);
            self.add_lasting(LastingEffect::Modify(vec![permanent], changes), Until::Forever, Arc::new(context));
        }
        let moved = EventKind::Moved {
            from: from.map(|old| (self.object(old).zone, old)),
            to: Some((Zone::Battlefield, permanent)),
        };
        events.push(Event::new(moved, controller));
        events.extend(cause_event(cause, controller, from, permanent));
    }

    /// CR 400.7a: what changed a permanent spell goes on changing the permanent.
    fn carry_effects_over(&mut self, spell: ObjectId, permanent: ObjectId) {
        if self.object(spell).zone != Zone::Stack {
            return;
        }
        for lasting in &mut self.lasting {
            if matches!(&lasting.effect, LastingEffect::Modify(objects, _) if objects.contains(&spell))
                && let LastingEffect::Modify(objects, _) = &mut Arc::make_mut(lasting).effect
            {
                objects.push(permanent);
            }
        }
    }

    fn commit_ceasing(&mut self, id: ObjectId, events: &mut Vec<Event>) {
        let object = self.object(id);
        // CR 603.6c: a permanent that leaves with its owner does leave the battlefield.
        if object.is_permanent() {
            let kind = EventKind::Moved { from: Some((Zone::Battlefield, id)), to: None };
            events.push(Event::new(kind, object.controller()));
        }
        if object.present {
            self.lift(id, None);
        }
    }

    pub(crate) fn add_lasting(&mut self, effect: LastingEffect, until: Until, context: Arc<Context>) {
        let timestamp = self.next_timestamp();
        if matches!(effect, LastingEffect::Modify(..)) || matches!(until, Until::While(_)) {
            self.index = None;
        }
        self.unsettled = true;
        self.lasting.push(Arc::new(Lasting { timestamp, until, context, effect }));
    }
}

fn counter_event(kind: EventKind, player: PlayerId, holder: Entity, count: u32) -> Event {
    Event { kind, player, object: holder.object(), other: holder.player().map(Entity::from), amount: signed(count) }
}

fn cause_event(cause: Cause, player: PlayerId, old: Option<ObjectId>, new: ObjectId) -> Option<Event> {
    let (kind, object) = match cause {
        Cause::Effect => return None,
        Cause::Draw => (EventKind::Drew, new),
        Cause::Discard => (EventKind::Discarded, new),
        Cause::Mill => (EventKind::Milled, new),
        Cause::Sacrifice => (EventKind::Sacrificed, old?),
        Cause::LandPlay => (EventKind::PlayedLand, new),
        Cause::Creation => (EventKind::Created, new),
    };
    Some(Event::about(kind, player, object))
}
