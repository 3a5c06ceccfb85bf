//! Checks on a whole game: its invariants, and its hash.

use std::hash::Hasher;

use rummage_model::Zone;
use serde::Serialize;

use super::{Game, Kind, Object};
use crate::PlayerId;

/// The same on every machine and in every run.
pub(crate) fn fingerprint(value: &impl Serialize) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(value).unwrap_or_default());
    hasher.finish()
}

impl Game {
    /// Covers the players, every object in its place, and the generators.
    pub fn state_hash(&self) -> u64 {
        let objects = self.all_present().map(|id| self.object(id)).map(|object| {
            let size = (object.now.power, object.now.toughness, object.damage);
            (object.id, object.name(), object.controller(), object.tapped, size, &object.counters, object.attached_to)
        });
        let turn = (self.turn.number, self.turn.active, self.turn.step);
        fingerprint(&(objects.collect::<Vec<_>>(), &self.players, turn, &self.chance, &self.outcome))
    }

    /// It stays the same while players only pass, when there is nothing new to check.
    pub fn change_counts(&self) -> (u32, usize, u32) {
        (self.turn.number, self.turn.history.len(), self.last_timestamp)
    }

    /// The first thing found wrong at a checkpoint, if anything is: each card of each player still in the game is
    /// in exactly one zone, and that zone is the one it says.
    pub fn broken_invariant(&self) -> Option<String> {
        let mut seen = vec![false; self.objects.len()];
        let mut cards = vec![0; self.players.len()];
        let zones = Zone::ALL.into_iter().chain([Zone::Outside]);
        for (zone, holder) in zones.flat_map(|zone| self.holders(zone).map(move |seat| (zone, seat))) {
            for id in self.zone(zone, holder) {
                let object = self.object(*id);
                let wrong = |what: &str| Some(format!("{} in the {} {what}", object.name(), zone.name()));
                if !object.present || object.zone != zone {
                    return wrong("is not there by its own record");
                }
                if std::mem::replace(&mut seen[id.0 as usize], true) {
                    return wrong("is listed twice");
                }
                if self.outcome.is_none() && !(self.is_playing(object.owner) && self.is_playing(object.controller())) {
                    return wrong("belongs to a player who has left");
                }
                if is_personal(zone) && object.owner != holder {
                    return wrong("is with a player who doesn't own it");
                }
                cards[object.owner.index()] += object.cards();
            }
        }
        for object in self.phased_out.iter().map(|id| self.object(*id)) {
            cards[object.owner.index()] += object.cards();
        }
        if let Some(lost) = self.objects.iter().find(|object| object.present && !seen[object.id.0 as usize]) {
            return Some(format!("{} is in no zone", lost.name()));
        }
        if let Some(stale) = self.stale_permanent() {
            return Some(stale);
        }
        // The long way is slow, so the players take turns.
        if let Some(player) = self.turn_order().cycle().nth(self.turn.history.len())
            && self.outcome.is_none()
            && self.index.is_some()
            && let Some(action) = self.misjudged_offer(player)
        {
            return Some(format!("a quick look misjudges {action:?}, of {}", self.object(action.object()).name()));
        }
        let (player, count) =
            self.players.iter().zip(cards).find(|(player, count)| player.lost.is_none() && *count != player.cards)?;
        Some(format!("{} brought {} cards and now has {count}", player.name, player.cards))
    }

    /// Works everything out afresh, to find what the shortcuts of the layers and of state-based actions have missed.
    fn stale_permanent(&self) -> Option<String> {
        if self.outcome.is_some() || self.index.is_none() {
            return None;
        }
        let mut fresh = Game { index: None, ..self.clone() };
        self.battlefield.iter().for_each(|id| fresh.edit(*id, |_| ()));
        fresh.refresh();
        let derived = |it: &Object| {
            let now = &it.now;
            (
                now.controller,
                now.types.clone(),
                now.colors,
                now.power,
                now.toughness,
                now.keywords,
                now.numbered_abilities().count(),
            )
        };
        let stale = self.permanents().find(|it| derived(it) != derived(fresh.object(it.id)));
        let stale = stale
            .map(|it| format!("{} is {:?}, and should be {:?}", it.name(), derived(it), derived(fresh.object(it.id))));
        stale.or_else(|| Some(format!("state-based actions overlook {}", self.overlooked_permanent()?.name())))
    }

    fn holders(&self, zone: Zone) -> impl Iterator<Item = PlayerId> {
        self.seats().take(if is_personal(zone) { usize::MAX } else { 1 })
    }
}

impl Object {
    fn cards(&self) -> usize {
        match &self.merged[..] {
            [] => usize::from(self.kind == Kind::Card),
            parts => parts.iter().filter(|part| part.kind == Kind::Card).count(),
        }
    }
}

fn is_personal(zone: Zone) -> bool {
    matches!(zone, Zone::Library | Zone::Hand | Zone::Graveyard | Zone::Outside)
}
