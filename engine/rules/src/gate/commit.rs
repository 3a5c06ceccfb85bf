//! Carrying out proposals that nothing more replaces.

use std::sync::Arc;

use rummage_model::{CounterKind, KeywordAction};

use super::Proposal;
use crate::layers::Modification;
use crate::state::{Context, ContinuousEffect, ContinuousEffectKind, Counters, Event, EventKind, Object, Until};
use crate::{Entity, Game, ObjectId, PlayerId};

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
            Proposal::LoseLife(_, 0) => {}
            Proposal::LoseLife(player, life) => {
                self.change_life(player, -signed(life));
                events.push(Event::new(EventKind::LostLife, player).of_amount(signed(life)));
            }
            Proposal::Counters { on, kind, count, by, .. } if self.is_present(on) => {
                let timestamp = self.next_timestamp();
                let total = self.change_counters(on, kind, |counters| counters.add(kind, count, timestamp));
                events.push(counter_event(EventKind::GotCounters { kind, total }, by, on, count));
            }
            Proposal::RemoveCounters { from, kind, count } if self.is_present(from) => {
                let count = count.min(self.counters_on(self.object_or_player(from)).count(kind));
                let left = self.change_counters(from, kind, |counters| counters.remove(kind, count));
                let event =
                    counter_event(EventKind::LostCounters { kind, left }, self.controller_of(from), from, count);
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
            Proposal::Attach(id, host) => self.commit_attaching(id, host, events),
            Proposal::TurnFaceUp(id) => {
                // CR 613.7f
                let timestamp = self.next_timestamp();
                self.edit(id, |permanent| permanent.timestamp = timestamp);
                self.index = None;
                events.push(about(self, EventKind::Did(KeywordAction::TurnFaceUp), id));
            }
            Proposal::PhaseOut(id, returns_for) => {
                self.battlefield.retain(|other| *other != id);
                self.phased_out.push(id);
                self.edit(id, |it: &mut Object| {
                    (it.present, it.phased_out, it.phases_in_for) = (false, true, returns_for);
                    it.combat.remove();
                });
                self.index = None;
                events.push(about(self, EventKind::Did(KeywordAction::PhaseOut), id));
            }
            Proposal::PhaseIn(id) => {
                self.phased_out.retain(|other| *other != id);
                self.edit(id, |it| it.phased_out = false);
                self.put_back(id, 0);
                events.push(about(self, EventKind::Did(KeywordAction::PhaseIn), id));
            }
            Proposal::LoseGame(player) => events.push(Event::did(KeywordAction::LoseGame, player, None)),
            Proposal::BeginExtraTurn(player) => events.push(Event::new(EventKind::BeganExtraTurn, player)),
            Proposal::Transform(id) => {
                if self.can_transform(id) {
                    // CR 613.7g
                    let timestamp = self.next_timestamp();
                    self.edit(id, |permanent| {
                        permanent.transform();
                        permanent.timestamp = timestamp;
                    });
                    self.index = None;
                    events.push(about(self, EventKind::Transformed, id));
                }
            }
            Proposal::Designate(Entity::Player(player), name) => {
                let designations = &mut self.player_mut(player).designations;
                designations.extend((!designations.contains(&name)).then_some(name));
                // It changes which permanents are watched.
                (self.index, self.needs_state_based_check) = (None, true);
            }
            Proposal::Designate(Entity::Object(id), name) => {
                if !self.object(id).designations.contains(&name) {
                    self.edit(id, |object| object.designations.push(name));
                    events.push(about(self, EventKind::Designated(name), id));
                }
            }
            Proposal::Announce(event) => events.push(event),
            // `settle` has turned these into others.
            Proposal::Destroy(..) | Proposal::Tokens { .. } | Proposal::Mill(..) | Proposal::PayLife(..) => {}
            Proposal::Perform(_) => {}
        }
    }

    fn commit_attaching(&mut self, id: ObjectId, host: Option<Entity>, events: &mut Vec<Event>) {
        let (old, player) = (self.object(id).attached_to, self.object(id).controller());
        if old == host && !self.object(id).bestowed {
            return;
        }
        // CR 613.7e, 702.103f
        let timestamp = if host.is_some() { self.next_timestamp() } else { self.object(id).timestamp };
        self.edit(id, |it| {
            (it.attached_to, it.timestamp, it.bestowed) = (host, timestamp, it.bestowed && host.is_some())
        });
        self.index = None;
        events.extend(old.map(|old| Event::did(KeywordAction::Unattach, player, id).and(old)));
        events.extend(host.map(|host| Event::did(KeywordAction::Attach, player, id).and(host)));
    }

    /// CR 701.27c-d
    pub(crate) fn can_transform(&self, id: ObjectId) -> bool {
        let permanent = self.object(id);
        !permanent.face_down && permanent.components().iter().any(|part| part.other_face().is_some())
    }

    fn change_life(&mut self, player: PlayerId, change: i32) {
        for head in self.heads(player).iter() {
            self.player_mut(head).life = self.life(head).saturating_add(change);
        }
    }

    /// Gives how many of the kind there then are.
    fn change_counters(&mut self, on: Entity, kind: CounterKind, change: impl Fn(&mut Counters)) -> u32 {
        let before = self.counters_on(self.object_or_player(on)).count(kind);
        match on {
            Entity::Player(player) => {
                self.sharing(player, kind).iter().for_each(|it| change(&mut self.player_mut(it).counters))
            }
            Entity::Object(id) => self.edit(id, |object| change(&mut object.counters)),
        }
        let after = self.counters_on(self.object_or_player(on)).count(kind);
        if let (CounterKind::Boost(power, toughness), Entity::Object(id)) = (kind, on) {
            let times = |each: i8| (signed(after) - signed(before)).saturating_mul(each.into());
            self.note_boost(id, times(power), times(toughness));
        } else if kind == CounterKind::Hone || kind.gives_abilities() {
            self.index = None;
        }
        after
    }

    pub(crate) fn add_continuous_effect(&mut self, effect: ContinuousEffectKind, until: Until, context: Arc<Context>) {
        let timestamp = self.next_timestamp();
        match (&effect, &until) {
            (ContinuousEffectKind::Modify(objects, changes), Until::EndOfTurn)
                if let [Modification::Boost(power, toughness)] = changes[..] =>
            {
                objects.iter().for_each(|id| self.note_boost(*id, power, toughness));
                self.invalidate(crate::layers::Reads::NONE);
            }
            (ContinuousEffectKind::Modify(..), _) | (_, Until::While(_)) => self.index = None,
            _ => {}
        }
        self.needs_state_based_check = true;
        self.continuous_effects.push(Arc::new(ContinuousEffect { timestamp, until, context, effect }));
    }
}

fn counter_event(kind: EventKind, player: PlayerId, holder: Entity, count: u32) -> Event {
    Event { object: holder.object(), other: holder.player().map(Entity::from), ..Event::new(kind, player) }
        .of_amount(signed(count))
}
