//! The one gate that changes the game: propose simultaneous events, apply replacement and prevention effects
//! (CR 614-616), commit, collect triggers.

mod batch;
mod caused_triggers;
mod choosers;
mod commit;
mod control;
mod damage;
mod damage_results;
mod destruction;
mod enter;
mod excess;
mod first_draw;
mod forecast;
mod graveyard_order;
mod instances;
mod moving;
mod optional_damage;
mod proposal;
mod redirections;
mod replace;
mod replaceable;
mod tokens;
mod triggers;
mod turning_up;

use std::collections::BTreeSet;

use rummage_model::{KeywordAction, LibraryPlace, Zone};

use self::batch::{Batch, FollowUp, Origins};
pub(crate) use self::enter::last_chapter;
pub(crate) use self::proposal::*;
pub(crate) use self::replaceable::ReplacementSort;
use crate::layers::Reads;
use crate::referee::{Flow, Referee, Unwind};
use crate::state::{Event, EventKind, Key};
use crate::{ObjectId, Outcome, PlayerId};

impl Referee<'_> {
    /// Makes things happen at once, and gives the events that really did.
    pub fn happen(&mut self, proposals: impl IntoIterator<Item = Proposal>) -> Flow<Vec<Event>> {
        let mut batch = Batch::default();
        proposals.into_iter().for_each(|proposal| batch.propose(proposal));
        if batch.proposed.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.nested(|referee| referee.pass_through_gate(batch))?.0)
    }

    /// The same for the proposals of several plans, with the events of each.
    pub fn happen_together(&mut self, mut plans: Vec<Vec<Proposal>>) -> Flow<Vec<Vec<Event>>> {
        if let [only] = &mut plans[..] {
            return Ok(vec![self.happen(std::mem::take(only))?]);
        }
        let (mut parted, batch) = (vec![Vec::new(); plans.len()], Batch::of_plans(plans));
        if !batch.proposed.is_empty() {
            let (events, origins) = self.nested(|referee| referee.pass_through_gate(batch))?;
            events.into_iter().zip(origins).for_each(|(event, plan)| parted[plan].push(event));
        }
        Ok(parted)
    }

    /// Gives a keyword action as it is to be performed. `None` if it can't be, or something else has been done instead.
    pub fn propose_action(&mut self, action: ProposedAction) -> Flow<Option<ProposedAction>> {
        self.nested(|referee| {
            let mut batch = Batch::default();
            referee.game.refresh();
            let left = referee.replace(Proposal::Perform(action), Vec::new(), &mut batch)?;
            referee.game.continuous_effects.retain(|it| !batch.spent.contains(&Key::ContinuousEffect(it.timestamp)));
            batch.afterwards.into_iter().try_for_each(|next| referee.run_afterwards(next))?;
            Ok(if let Some(Proposal::Perform(action)) = left { Some(action) } else { None })
        })
    }

    /// Proposes an action and performs what is left of it. What has changed it doesn't apply to its parts (CR 614.5).
    pub fn perform_as_replaced<T>(
        &mut self,
        action: ProposedAction,
        perform: impl FnOnce(&mut Self, ProposedAction) -> Flow<T>,
    ) -> Flow<Option<T>> {
        self.game.refresh();
        let proposal = Proposal::Perform(action);
        let found = self.replacements(ReplacementSort::of_proposal(&proposal), &[], |_, replacement, scope| {
            self.applies(replacement, &proposal, scope)
        });
        let keys: Vec<Key> = found.iter().map(|it| it.key).collect();
        let left = if keys.is_empty() { Some(action) } else { self.propose_action(action)? };
        let outer = self.replacing.len();
        self.replacing.extend(keys);
        let result = left.map(|action| perform(self, action)).transpose();
        self.replacing.truncate(outer);
        result
    }

    /// CR 401.4: their owner orders the cards that replacement effects put in one place in a library.
    fn order_sent_to_library(&mut self, batch: &mut Batch, plans: &mut Origins) -> Flow {
        if batch.sent_to_library.len() < 2 {
            return Ok(());
        }
        for place in [LibraryPlace::Top, LibraryPlace::Bottom] {
            for owner in self.turn_order().collect::<Vec<_>>() {
                let card_of = |proposal: &Proposal| match proposal {
                    Proposal::Move(Move { object, to: To::Library(end), .. }) if *end == place => Some(*object),
                    _ => None,
                };
                let is_sent =
                    |card: &ObjectId| batch.sent_to_library.contains(card) && self.object(*card).owner == owner;
                let (slots, cards): (Vec<usize>, Vec<ObjectId>) = (batch.settled.iter().enumerate())
                    .filter_map(|(slot, proposal)| Some((slot, card_of(proposal).filter(is_sent)?)))
                    .unzip();
                for (slot, card) in slots.into_iter().zip(self.arrange(owner, None, cards, place)?) {
                    let now = batch.settled.iter().position(|it| card_of(it) == Some(card)).unwrap_or(slot);
                    batch.settled.swap(slot, now);
                    plans.swap(slot, now);
                }
            }
        }
        Ok(())
    }

    fn run_afterwards(&mut self, FollowUp { effect, mut context, applied, .. }: FollowUp) -> Flow {
        let outer = self.replacing.len();
        self.replacing.extend(applied);
        let result = self.run(&effect, &mut context);
        self.replacing.truncate(outer);
        result.map(drop)
    }

    pub fn announce(&mut self, events: impl IntoIterator<Item = Event>) -> Flow {
        self.happen(events.into_iter().map(Proposal::Announce)).map(drop)
    }

    /// For events that only the triggered abilities of other objects take note of, so the history may lack them.
    pub fn announce_if_watched(&mut self, events: impl IntoIterator<Item = Event>) -> Flow {
        let is_watched = self.index().has_trigger_for(crate::state::EventFamily::KeywordAction);
        self.announce(events.into_iter().filter(|_| is_watched))
    }

    fn pass_through_gate(&mut self, mut batch: Batch) -> Flow<(Vec<Event>, Origins)> {
        self.game.refresh();
        self.turn_up_before(&batch)?;
        let (mut plans, mut lacks_room) = (Origins::new(), false);
        while let Some((proposal, plan, applied)) = batch.proposed.pop_front() {
            batch.plan = plan;
            if matches!(proposal, Proposal::Tokens { count: 1.., .. }) && !self.has_room_for_token(batch.tokens) {
                lacks_room = true;
            } else if let Some(proposal) = self.replace(proposal, applied, &mut batch)? {
                self.settle(proposal, &mut batch)?;
            }
            plans.resize(batch.settled.len(), plan);
            if batch.proposed.is_empty() {
                for (player, life) in std::mem::take(&mut batch.life_lost) {
                    batch.damaged.push(player);
                    batch.propose(Proposal::LoseLife(player, life));
                }
                for (source, life) in std::mem::take(&mut batch.lifelink) {
                    batch.propose(Proposal::GainLife(self.object(source).controller(), life));
                }
            }
        }
        if lacks_room {
            self.say_no_more_tokens();
        }

        if !batch.prevented.is_empty() && self.is_logging() {
            self.log_prevented(&batch.prevented, &batch.losing_shields());
        }
        self.settle_damage_results(&mut batch);
        plans.resize(batch.settled.len(), batch.plan);
        self.order_sent_to_library(&mut batch, &mut plans)?;

        let before = self.index.clone().unwrap_or_default();
        let (mut events, mut origins) = (Vec::new(), Origins::new());
        let shuffled = self.libraries_to_shuffle(&batch.settled);
        let (leaving, excess) = (self.leaving_permanents(&batch.settled), self.excess_damage_in(&batch.settled));
        self.game.note_goaded(&leaving);
        self.game.note_attachments(&leaving);
        for (proposal, plan) in batch.settled.into_iter().zip(plans) {
            self.game.commit(proposal, &mut events);
            origins.resize(events.len(), plan);
        }
        events.extend(excess);
        self.game.release_bestowed(&mut events);
        for player in shuffled {
            self.game.shuffle_library(player);
            events.push(Event::did(KeywordAction::Shuffle, player, None));
        }
        self.game
            .continuous_effects
            .retain(|continuous_effect| !batch.spent.contains(&Key::ContinuousEffect(continuous_effect.timestamp)));
        // CR 712.20: it is part of transforming, so nothing sees the permanent without it.
        for id in events.iter().filter(|event| event.kind == EventKind::Transformed).filter_map(|it| it.object) {
            self.game.refresh();
            self.finish_transforming(id)?;
        }
        let start = self.turn.history.len();
        self.game.turn.add_to_history(&events);
        self.game.invalidate(if batch.has_regenerated { Reads::UNSTEADY } else { Reads::changed_by(&events) });
        self.game.refresh();

        self.game.take_snapshots(start);
        self.log_events(&events);
        self.game.collect_triggers(&events, &before);
        self.game.end_effects_waiting_for(&events);
        self.drop_excess_triggers();
        self.arrange_graveyards(&events)?;
        self.exile_what_returned_to_a_player_who_left()?;

        let mut created = Vec::new();
        for next in batch.afterwards {
            let (start, plan) = (self.turn.history.len(), next.plan);
            self.run_afterwards(next)?;
            created.extend(
                self.events_since(start).iter().filter(|it| it.kind == EventKind::Created).map(|it| (*it, plan)),
            );
        }
        self.game.turn.used.extend(batch.replaced_draws);
        self.return_exiled_until_leaves()?;
        self.phase_in_after_leaving()?;
        self.return_exiled_until_event(&events)?;
        self.phase_in_after(&events)?;
        if moves(&events).any(|(_, zone, _)| zone == Zone::Battlefield) {
            self.check_ascend()?;
        }
        self.set_up_assisted(&events)?;
        self.part_stickers(&events)?;
        origins.resize(events.len(), 0);
        for (event, plan) in created {
            events.push(event);
            origins.push(plan);
        }
        Ok((events, origins))
    }

    /// Accepts a proposal that nothing more replaces, or turns it into what it consists of.
    fn settle(&mut self, proposal: Proposal, batch: &mut Batch) -> Flow {
        match proposal {
            Proposal::Move(Move { object, to: To::Battlefield(entering), cause }) => {
                self.prepare_move_to_battlefield(object, *entering, cause, batch)?;
            }
            Proposal::Mill(player, count) => {
                // CR 614.13c
                let cards = self.top_cards(player, usize::MAX).filter(|card| !self.about_to_enter.contains(card));
                let cards = cards.take(count as usize);
                cards.for_each(|card| batch.propose(Proposal::to_graveyard(card, Cause::Mill)));
            }
            Proposal::PayLife(player, life) => {
                batch.propose(Proposal::LoseLife(player, life));
                let paid =
                    Event::did(KeywordAction::PayLife, player, None).of_amount(i32::try_from(life).unwrap_or(i32::MAX));
                batch.settled.push(Proposal::Announce(paid));
            }
            Proposal::Tokens { face, card, count, entering } => {
                let count = self.tokens_allowed(count, batch.tokens);
                batch.tokens += count;
                for _ in 0..count {
                    self.prepare_token(face.clone(), card.clone(), (*entering).clone(), batch)?;
                }
            }
            Proposal::Enter { .. } => self.settle_entering(proposal, batch)?,
            Proposal::Damage(damage) => self.game.settle_damage(damage, batch),
            Proposal::Destroy(permanent, how) => self.game.settle_destruction(permanent, how, batch),
            Proposal::Draw(player) => match self.next_draw(player) {
                Some(object) => batch.settled.push(Proposal::Move(Move { object, to: To::Hand, cause: Cause::Draw })),
                None => batch.settled.push(proposal),
            },

            other => batch.settled.push(other),
        }
        Ok(())
    }

    fn leaving_permanents(&self, settled: &[Proposal]) -> BTreeSet<ObjectId> {
        let leaving = settled.iter().filter_map(|proposal| match proposal {
            Proposal::Move(Move { object, .. }) | Proposal::Cease(object) => Some(*object),
            _ => None,
        });
        leaving.filter(|id| self.object(*id).is_permanent()).collect()
    }

    fn libraries_to_shuffle(&self, settled: &[Proposal]) -> BTreeSet<PlayerId> {
        let shuffled_in = settled.iter().filter_map(|proposal| match proposal {
            Proposal::Move(Move { object, to: To::Library(LibraryPlace::Shuffled), .. }) => Some(*object),
            _ => None,
        });
        shuffled_in.map(|object| self.object(object).owner).collect()
    }

    pub fn end_game<T>(&mut self, outcome: Outcome) -> Flow<T> {
        self.log_outcome(&outcome);
        self.game.outcome = Some(outcome);
        Err(Unwind::Interrupted)
    }
}

/// The objects that moved among these events, as they were and as they are.
pub(crate) fn moves(events: &[Event]) -> impl Iterator<Item = (Option<ObjectId>, Zone, ObjectId)> {
    events.iter().filter_map(|event| match event.kind {
        EventKind::Moved { from, to: Some((zone, new)) } => Some((from.map(|(_, old)| old), zone, new)),
        _ => None,
    })
}
