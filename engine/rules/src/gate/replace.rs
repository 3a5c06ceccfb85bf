//! Replacement effects (CR 614, 616).

use rummage_model::{Amount, CounterKind, Effect, LibraryPlace, Replacement, Rule, Zone};

use super::{Batch, Move, Proposal, To};
use crate::query::{InForce, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, ExileAfter, Key, Kind, Object, Parties, Scope};
use crate::{Entity, Game, Item, PlayerId, Purpose};

/// A replacement effect that would apply.
pub(super) struct Applicable {
    pub key: Key,
    pub effect: Replacement,
    pub context: Context,
}

impl Game {
    /// Whether the proposal can happen at all. "Can't" beats any replacement (CR 614.17).
    fn is_possible(&self, proposal: &Proposal) -> bool {
        match proposal {
            // CR 111.8: a token that has left the battlefield moves no further.
            Proposal::Move(Move { object, .. }) => {
                let object = self.object(*object);
                object.present && (object.kind != Kind::Token || object.zone == Zone::Battlefield)
            }
            Proposal::Destroy(permanent, _) | Proposal::Transform(permanent) | Proposal::Attach(permanent, _) => {
                self.object(*permanent).is_permanent()
            }
            Proposal::Tokens { count, entering, .. } => *count > 0 && self.is_playing(entering.controller),
            Proposal::Draw(player) => self.is_playing(*player),
            Proposal::Damage(damage) => damage.amount > 0 && self.can_be_damaged(damage.to),
            Proposal::GainLife(player, life) => {
                *life > 0 && self.is_playing(*player) && !self.is_bound(*player, subject!(Rule::CantGainLife))
            }
            Proposal::LoseLife(player, life) => *life > 0 && self.is_playing(*player),
            Proposal::Counters { count, .. }
            | Proposal::RemoveCounters { count, .. }
            | Proposal::CountersByRule(.., count) => *count > 0,
            Proposal::Tap(permanent) => self.object(*permanent).is_permanent() && !self.object(*permanent).tapped,
            Proposal::Untap(permanent) => self.object(*permanent).is_permanent() && self.object(*permanent).tapped,
            Proposal::Cease(object) => self.object(*object).present,
            Proposal::Enter { .. } | Proposal::Designate(..) | Proposal::Announce(_) => true,
        }
    }

    fn applies(&self, replacement: &Replacement, proposal: &Proposal, scope: Scope) -> bool {
        let zone_is = |wanted: &Option<Zone>, zone| wanted.is_none_or(|wanted| wanted == zone);
        match replacement {
            Replacement::Enters(what, _) => {
                matches!(proposal, Proposal::Enter { permanent, .. } if self.includes(what, *permanent, scope))
            }
            Replacement::Moves { what, from, to, instead } => matches!(proposal, Proposal::Move(moving)
                if zone_is(from, self.object(moving.object).zone)
                    && zone_is(to, moving.to.zone())
                    && (to.is_some() || instead.zone() != moving.to.zone())
                    && self.includes(what, moving.object, scope)),
            Replacement::Damage { source, to, combat, .. } => matches!(proposal, Proposal::Damage(damage)
                if combat.is_none_or(|combat| combat == damage.combat)
                    && self.includes(to, damage.to, scope)
                    && self.includes(source, damage.source, scope)),
            Replacement::Draw(who, _) => {
                matches!(proposal, Proposal::Draw(player) if self.includes(who, *player, scope))
            }
            Replacement::GainLife(who, _) => {
                matches!(proposal, Proposal::GainLife(player, _) if self.includes(who, *player, scope))
            }
            Replacement::Counters { on: what, kind: wanted, .. } => {
                matches!(proposal, Proposal::Counters { on, kind, .. }
                if wanted.is_none_or(|wanted| wanted == *kind) && self.includes(what, *on, scope))
            }
            Replacement::Tokens(who, _) => {
                matches!(proposal, Proposal::Tokens { entering, .. } if self.includes(who, entering.controller, scope))
            }
        }
    }

    /// Who and what a proposal is about, if anything can replace it. The player is the one affected (CR 616.1).
    fn parties_to(&self, proposal: &Proposal) -> Option<(PlayerId, Parties)> {
        let of = |object: Option<Entity>, other: Option<Entity>, player: PlayerId, amount: u32| {
            let (object, other) = (object.into_iter().collect(), other.into_iter().collect());
            let amount = i32::try_from(amount).unwrap_or(i32::MAX);
            Some((player, Parties { object, other, player: [player.into()].into_iter().collect(), amount }))
        };
        match proposal {
            Proposal::Move(Move { object, .. }) | Proposal::Enter { permanent: object, .. } => {
                of(Some((*object).into()), None, self.object(*object).controller(), 1)
            }
            Proposal::Damage(it) => of(Some(it.source.into()), Some(it.to), self.controller_of(it.to), it.amount),
            Proposal::Draw(player) => of(None, None, *player, 1),
            Proposal::GainLife(player, life) => of(None, None, *player, *life),
            Proposal::Counters { on, count, .. } => of(Some(*on), None, self.controller_of(*on), *count),
            Proposal::Tokens { count, entering, .. } => of(None, None, entering.controller, *count),
            _ => None,
        }
    }
}

impl Referee<'_> {
    /// Applies replacement effects one at a time until none is left. `None` if nothing is left of the proposal.
    pub(super) fn replace(
        &mut self,
        mut proposal: Proposal,
        mut applied: Vec<Key>,
        batch: &mut Batch,
    ) -> Flow<Option<Proposal>> {
        loop {
            if !self.is_possible(&proposal) {
                return Ok(None);
            }
            if let Proposal::Damage(damage) = &proposal
                && self.is_protected_from(*damage)
            {
                return Ok(None);
            }
            let Some(next) = self.next_replacement(&proposal, &applied)? else { break };
            applied.push(next.key);
            match self.apply_replacement(next, proposal, &applied, batch)? {
                Some(changed) => proposal = changed,
                None => return Ok(None),
            }
        }
        self.apply_rules_of_replacement(proposal, batch)
    }

    fn next_replacement(&mut self, proposal: &Proposal, applied: &[Key]) -> Flow<Option<Applicable>> {
        let own: Option<&Object> = match proposal {
            Proposal::Move(Move { object, .. }) | Proposal::Enter { permanent: object, .. } => {
                Some(self.object(*object))
            }
            Proposal::Damage(_) | Proposal::Draw(_) | Proposal::GainLife(..) => None,
            Proposal::Counters { .. } | Proposal::Tokens { .. } => None,
            _ => return Ok(None),
        };
        let found = self.replacements(own.as_slice(), |key, replacement, scope| {
            !applied.contains(&key) && !self.replacing.contains(&key) && self.applies(replacement, proposal, scope)
        });
        let Some((affected, event)) = found.first().and_then(|_| self.parties_to(proposal)) else { return Ok(None) };
        let describe = |it: &InForce<Replacement>| Applicable {
            key: it.key,
            effect: it.effect.clone(),
            context: Context { event: event.clone(), ..it.scope.to_context() },
        };
        let mut options: Vec<Applicable> = found.iter().map(describe).collect();
        let place = if let Proposal::Enter { .. } = proposal {
            // CR 616.1c: becoming a copy comes first. The order of the rest changes nothing.
            let copies = |effect: &Effect| matches!(effect, Effect::EnterAsCopy { .. });
            let is_copy = |it: &Applicable| matches!(&it.effect, Replacement::Enters(_, effect) if effect.any(&copies));
            options.iter().position(is_copy).unwrap_or(0)
        } else if options.iter().all(|option| option.effect == options[0].effect) {
            0
        } else {
            let items: Vec<Item> = options.iter().map(|option| Item::Ability(option.context.source, None)).collect();
            let about = event.other.iter().chain(&event.object).find_map(|entity| entity.object());
            self.ask_which(Asking::new(affected, about, Purpose::Replacement), items)?
        };
        Ok(Some(options.swap_remove(place)))
    }

    fn apply_replacement(
        &mut self,
        replacement: Applicable,
        mut proposal: Proposal,
        applied: &[Key],
        batch: &mut Batch,
    ) -> Flow<Option<Proposal>> {
        let Applicable { key, effect, mut context } = replacement;
        let rescale = |amount: &Amount, proposal: &mut Proposal| {
            if let Proposal::GainLife(_, count) | Proposal::Counters { count, .. } | Proposal::Tokens { count, .. } =
                proposal
            {
                *count = self.quantity(amount, context.scope());
            }
        };
        match effect {
            Replacement::GainLife(_, amount)
            | Replacement::Counters { amount, .. }
            | Replacement::Tokens(_, amount) => {
                rescale(&amount, &mut proposal);
            }
            Replacement::Enters(_, effect) => {
                let face =
                    context.event.object.iter().find_map(|it| it.object()).map(|id| (id, self.object(id).face.clone()));
                self.run(&effect, &mut context)?;
                // A copy's own abilities are new ones, whatever places they take (CR 707.5).
                if let Some((id, _)) = face.filter(|(id, face)| !std::sync::Arc::ptr_eq(face, &self.object(*id).face)) {
                    let is_own = |key: &Key| matches!(key, Key::Ability { source, .. } if *source == id);
                    batch.proposed.push_front((proposal, applied.iter().copied().filter(|key| !is_own(key)).collect()));
                    return Ok(None);
                }
            }
            Replacement::Moves { instead, .. } => {
                if let Proposal::Move(moving) = &mut proposal {
                    moving.to = self.destination(&instead, moving.object, context.you, context.scope());
                }
            }
            Replacement::Draw(_, instead) => {
                batch.afterwards.push((instead, context, applied.to_vec()));
                return Ok(None);
            }
            Replacement::Damage { change, then, once, .. } => {
                if let Proposal::Damage(damage) = &mut proposal {
                    context.event.amount = self.game.change_damage(damage, &change, key, &context, batch);
                    batch.spent.extend(once.then_some(key));
                    if then != Effect::NOTHING {
                        batch.add_to_afterwards(then, context, key);
                    }
                }
            }
        }
        Ok(Some(proposal))
    }

    /// The replacements that the rules themselves make. They come after those of cards.
    fn apply_rules_of_replacement(&mut self, mut proposal: Proposal, batch: &mut Batch) -> Flow<Option<Proposal>> {
        match &mut proposal {
            Proposal::Move(moving) => self.redirect_move(moving)?,
            // CR 122.1d
            Proposal::Untap(permanent) if self.object(*permanent).counters.count(CounterKind::Stun) > 0 => {
                proposal = Proposal::RemoveCounters { from: (*permanent).into(), kind: CounterKind::Stun, count: 1 };
            }
            Proposal::Damage(damage) if self.use_shield_counter(*damage, batch) => return Ok(None),
            _ => {}
        }
        Ok(Some(proposal))
    }

    fn redirect_move(&mut self, moving: &mut Move) -> Flow {
        let object = self.object(moving.object);
        let dying = matches!(moving.to, To::Graveyard);
        let exiled = match (object.zone, object.cast.as_ref().map(|cast| cast.exile)) {
            (Zone::Stack, Some(ExileAfter::Always)) => !matches!(moving.to, To::Battlefield(_) | To::Exile { .. }),
            (Zone::Stack, Some(ExileAfter::InsteadOfGraveyard)) => dying,
            // CR 122.1h
            (Zone::Battlefield, _) => dying && object.counters.count(CounterKind::Finality) > 0,
            _ => false,
        };
        if exiled {
            moving.to = To::EXILE;
        }
        // CR 903.9b
        let zone = moving.to.zone();
        if object.commander.is_some() && zone.is_hidden() && zone != object.zone {
            let owner = object.owner;
            if self.ask_yes_no(Asking::new(owner, moving.object, Purpose::CommandZone(zone)), true)? {
                if matches!(moving.to, To::Library(LibraryPlace::Shuffled)) {
                    self.game.shuffle_library(owner);
                }
                moving.to = To::Command;
            }
        }
        Ok(())
    }
}

impl Batch {
    /// What follows one effect's preventing several sources' damage to one recipient happens once, for the total.
    fn add_to_afterwards(&mut self, effect: Effect, context: Context, key: Key) {
        let same = |(_, earlier, keys): &&mut (Effect, Context, Vec<Key>)| {
            keys[..] == [key] && earlier.event.other == context.event.other
        };
        match self.afterwards.iter_mut().find(same) {
            Some((_, earlier, _)) => {
                earlier.event.amount = earlier.event.amount.saturating_add(context.event.amount);
                earlier.event.object.extend(context.event.object);
            }
            None => self.afterwards.push((effect, context, vec![key])),
        }
    }
}
