//! The one gate that changes the game: propose simultaneous events, apply replacement and prevention effects
//! (CR 614-616), commit, collect triggers.

mod commit;
mod damage;
mod enter;
mod moving;
mod proposal;
mod replace;
mod replaceable;
mod triggers;

use std::collections::{BTreeMap, VecDeque};

use rummage_model::{Deed, Effect, LibraryPlace, Zone};

pub(crate) use self::enter::last_chapter;
pub(crate) use self::proposal::*;
use crate::layers::Sway;
use crate::referee::{Flow, Referee, Unwind};
use crate::state::{Context, Event, EventKind, Key};
use crate::{OBJECT_LIMIT, ObjectId, Outcome, PlayerId};

/// One batch on its way through the gate.
#[derive(Default)]
struct Batch {
    /// Still to be replaced, each with the effects that it has already been through (CR 614.5).
    proposed: VecDeque<(Proposal, Vec<Key>)>,
    settled: Vec<Proposal>,
    /// The damage dealt by each source with lifelink, which is one gain of life (CR 702.15e).
    lifelink: BTreeMap<ObjectId, u32>,
    /// The damage dealt to each player, which is one loss of life (CR 120.4c).
    life_lost: BTreeMap<PlayerId, u32>,
    /// What replacement effects do besides, straight afterwards (CR 615.5).
    afterwards: Vec<(Effect, Context, Vec<Key>)>,
    /// The effects that have added tokens to a player's.
    additions: Vec<(Option<Key>, PlayerId)>,
    /// Shields that cover one whole batch, and are then used up.
    spent: Vec<Key>,
    /// That takes a creature out of combat, which is no event.
    has_regenerated: bool,
}

impl Batch {
    fn propose(&mut self, proposal: Proposal) {
        self.proposed.push_back((proposal, Vec::new()));
    }
}

impl Referee<'_> {
    /// Makes things happen at once, and gives the events that really did.
    pub fn happen(&mut self, proposals: impl IntoIterator<Item = Proposal>) -> Flow<Vec<Event>> {
        let mut batch = Batch::default();
        proposals.into_iter().for_each(|proposal| batch.propose(proposal));
        if batch.proposed.is_empty() {
            return Ok(Vec::new());
        }
        self.cancellably(false, |referee| referee.pass_through_gate(batch))
    }

    pub fn announce(&mut self, events: impl IntoIterator<Item = Event>) -> Flow {
        self.happen(events.into_iter().map(Proposal::Announce)).map(drop)
    }

    fn pass_through_gate(&mut self, mut batch: Batch) -> Flow<Vec<Event>> {
        self.game.refresh();
        while let Some((proposal, applied)) = batch.proposed.pop_front() {
            if let Some(proposal) = self.replace(proposal, applied, &mut batch)? {
                self.settle(proposal, &mut batch)?;
            }
            if batch.proposed.is_empty() {
                for (player, life) in std::mem::take(&mut batch.life_lost) {
                    batch.propose(Proposal::LoseLife(player, life));
                }
                for (source, life) in std::mem::take(&mut batch.lifelink) {
                    batch.propose(Proposal::GainLife(self.object(source).controller(), life));
                }
            }
        }

        let before = self.index.clone().unwrap_or_default();
        let mut events = Vec::new();
        let shuffled = self.libraries_to_shuffle(&batch.settled);
        for proposal in batch.settled {
            self.game.commit(proposal, &mut events);
        }
        self.game.release_bestowed(&mut events);
        for player in shuffled {
            self.game.shuffle_library(player);
            events.push(Event::did(Deed::Shuffle, player, None));
        }
        self.game.lasting.retain(|lasting| !batch.spent.contains(&Key::Lasting(lasting.timestamp)));
        self.game.turn.history.extend(&events);
        self.game.stir(if batch.has_regenerated { Sway::UNSTEADY } else { Sway::stirred_by(&events) });
        self.game.refresh();

        self.log_events(&events);
        self.game.collect_triggers(&events, &before);
        self.game.end_effects_waiting_for(&events);
        self.check_size(0)?;

        for (effect, mut context, applied) in batch.afterwards {
            let outer = self.replacing.len();
            self.replacing.extend(applied);
            let result = self.run(&effect, &mut context);
            self.replacing.truncate(outer);
            result?;
        }
        self.return_the_banished()?;
        self.free_captives(&events)?;
        if moves(&events).any(|(_, zone, _)| zone == Zone::Battlefield) {
            self.bless_the_ascended()?;
        }
        self.set_up_assisted(&events)?;
        Ok(events)
    }

    /// Accepts a proposal that nothing more replaces, or turns it into what it consists of.
    fn settle(&mut self, proposal: Proposal, batch: &mut Batch) -> Flow {
        match proposal {
            Proposal::Move(Move { object, to: To::Battlefield(entering), cause }) => {
                self.prepare_move_to_battlefield(object, *entering, cause, batch)?;
            }
            Proposal::Mill(player, count) => {
                let cards = self.top_cards(player, count as usize);
                cards.for_each(|card| batch.propose(Proposal::to_graveyard(card, Cause::Mill)));
            }
            Proposal::PayLife(player, life) => {
                batch.propose(Proposal::LoseLife(player, life));
                let paid = Event::did(Deed::PayLife, player, None).of_amount(i32::try_from(life).unwrap_or(i32::MAX));
                batch.settled.push(Proposal::Announce(paid));
            }
            Proposal::Tokens { face, card, count, entering } => {
                self.check_size(count as usize + batch.proposed.len())?;
                for _ in 0..count {
                    self.prepare_token(face.clone(), card.clone(), (*entering).clone(), batch)?;
                }
            }
            Proposal::Enter { .. } => self.settle_entering(proposal, batch)?,
            Proposal::Damage(damage) => self.game.settle_damage(damage, batch),
            Proposal::Destroy(permanent, how) => self.game.settle_destruction(permanent, how, batch),
            Proposal::Draw(player) => match self.top_cards(player, 1).next() {
                Some(object) => batch.settled.push(Proposal::Move(Move { object, to: To::Hand, cause: Cause::Draw })),
                None => batch.settled.push(proposal),
            },

            other => batch.settled.push(other),
        }
        Ok(())
    }

    fn libraries_to_shuffle(&self, settled: &[Proposal]) -> std::collections::BTreeSet<PlayerId> {
        let shuffled_in = settled.iter().filter_map(|proposal| match proposal {
            Proposal::Move(Move { object, to: To::Library(LibraryPlace::Shuffled), .. }) => Some(*object),
            _ => None,
        });
        shuffled_in.map(|object| self.object(object).owner).collect()
    }

    /// Ends the game if this many more objects would be too many.
    pub fn check_size(&mut self, more: usize) -> Flow {
        let stack = self.stack.len() + self.pending.len();
        if self.battlefield.len().max(stack).saturating_add(more) > OBJECT_LIMIT {
            return self.end_game(Outcome::TooManyObjects);
        }
        Ok(())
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
