//! The lists of what is in each zone. Only the gate, casting and set-up move things between them.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rummage_model::Zone;

use super::{Game, Kind, RandomStream};
use crate::layers::works_elsewhere;
use crate::{ObjectId, PlayerId, PlayerSet};

impl Game {
    /// `owner` matters only for a library, hand or graveyard.
    pub(crate) fn zone(&self, zone: Zone, owner: PlayerId) -> &[ObjectId] {
        match zone {
            Zone::Library => &self.player(owner).library,
            Zone::Hand => &self.player(owner).hand,
            Zone::Graveyard => &self.player(owner).graveyard,
            Zone::Battlefield => &self.battlefield,
            Zone::Stack => &self.stack,
            Zone::Exile => &self.exile,
            Zone::Command => &self.command,
            Zone::Outside => &self.player(owner).sideboard,
        }
    }

    fn zone_mut(&mut self, zone: Zone, owner: PlayerId) -> &mut Vec<ObjectId> {
        match zone {
            Zone::Library => &mut self.player_mut(owner).library,
            Zone::Hand => &mut self.player_mut(owner).hand,
            Zone::Graveyard => &mut self.player_mut(owner).graveyard,
            Zone::Battlefield => &mut self.battlefield,
            Zone::Stack => &mut self.stack,
            Zone::Exile => &mut self.exile,
            Zone::Command => &mut self.command,
            Zone::Outside => &mut self.player_mut(owner).sideboard,
        }
    }

    /// Every object in a zone.
    pub(crate) fn all_present(&self) -> impl Iterator<Item = ObjectId> {
        let owned = self.players.iter().flat_map(|player| [&player.library, &player.hand, &player.graveyard]);
        owned.chain([&self.battlefield, &self.stack, &self.exile, &self.command]).flatten().copied()
    }

    pub(crate) fn sideboards(&self) -> impl Iterator<Item = ObjectId> {
        self.players.iter().flat_map(|player| &player.sideboard).copied()
    }

    /// The top cards of a library, the topmost first.
    pub(crate) fn top_cards(&self, player: PlayerId, count: usize) -> impl Iterator<Item = ObjectId> {
        // CR 111.6: a token that has been put there is no card.
        let cards = self.player(player).library.iter().rev().filter(|id| self.object(**id).kind != Kind::Token);
        cards.take(count).copied()
    }

    /// Puts a registered object into its zone, under this many others.
    pub(crate) fn place(&mut self, id: ObjectId, depth: usize) {
        let timestamp = self.next_timestamp();
        let turn = self.turn.number;
        self.edit(id, |object| {
            (object.timestamp, object.controlled_since, object.arrived) = (timestamp, timestamp, turn)
        });
        self.put_back(id, depth);
    }

    /// As `place`, but it keeps its timestamp.
    pub(crate) fn put_back(&mut self, id: ObjectId, depth: usize) {
        self.edit(id, |object| (object.present, object.became) = (true, None));
        let object = self.object(id);
        let (zone, owner, works) = (object.zone, object.owner, works_elsewhere(object));
        // CR 400.11c
        let works = works && zone != Zone::Outside;
        let misplaced = match object.kind {
            Kind::Token | Kind::Copy => !matches!(zone, Zone::Battlefield | Zone::Stack),
            Kind::Card => object.commander.is_some() && matches!(zone, Zone::Graveyard | Zone::Exile),
            Kind::Emblem | Kind::Ability => false,
        };
        let is_stickered = !object.stickers.is_empty();
        let list = self.zone_mut(zone, owner);
        list.insert(list.len().saturating_sub(depth), id);
        if misplaced {
            self.in_other_zones_to_check.push(id);
        }
        if works {
            self.working_elsewhere.push(id);
        }
        // The layers find a permanent at the end of the list by themselves.
        if works || is_stickered || (zone == Zone::Battlefield && depth > 0) {
            self.index = None;
        }
    }

    /// Takes an object out of its zone, and says how many lay above it.
    pub(crate) fn take_from_zone(&mut self, id: ObjectId, became: Option<ObjectId>) -> usize {
        let (zone, owner) = (self.object(id).zone, self.object(id).owner);
        let size = self.size_of(self.object(id));
        if zone == Zone::Battlefield {
            self.note_departure(id);
        }
        self.edit(id, |object| {
            (object.present, object.phased_out, object.became) = (false, false, became);
            (object.now.power, object.now.toughness) = size;
        });
        self.phased_out.retain(|other| *other != id);
        self.departed.push(id);
        let working = self.working_elsewhere.len();
        self.working_elsewhere.retain(|other| *other != id);
        if working != self.working_elsewhere.len() || !self.object(id).stickers.is_empty() {
            self.index = None;
        }
        let list = self.zone_mut(zone, owner);
        // Most zones are in order of id.
        let found = list.binary_search(&id).ok().or_else(|| list.iter().rposition(|other| *other == id));
        let Some(place) = found else { return 0 };
        list.remove(place);
        list.len() - place
    }

    pub(crate) fn shuffle_library(&mut self, player: PlayerId) {
        let mut library = std::mem::take(&mut self.player_mut(player).library);
        library.shuffle(self.chance.stream(player, RandomStream::Shuffle));
        for card in &library {
            self.hide(*card);
        }
        self.player_mut(player).library = library;
    }

    pub(crate) fn hide(&mut self, card: ObjectId) {
        if self.object(card).known_to != PlayerSet::NONE {
            self.edit(card, |card| card.known_to = PlayerSet::NONE);
        }
    }

    pub(crate) fn show(&mut self, card: ObjectId, to: PlayerSet) {
        self.edit(card, |card| card.known_to = card.known_to.with(to));
    }

    /// Drops the records that nothing refers to. Between turns, when the stack and the history are empty.
    pub(crate) fn forget_departed(&mut self) {
        let continuous_effect = self.continuous_effects.iter().map(|effect| &effect.context);
        let contexts = continuous_effect.chain(self.delayed.iter().map(|delayed| &delayed.context));
        let mut wanted: BTreeSet<ObjectId> = contexts.flat_map(|context| context.mentions()).collect();
        wanted.extend(self.pending.iter().flat_map(|pending| pending.context.mentions()));
        wanted.extend(self.phased_out_until_event.iter().flat_map(|waiting| waiting.context.mentions()));
        wanted.extend(self.objects_of_earlier_turns());
        wanted.extend(self.permanents().filter_map(|it| it.cast.as_ref()).flat_map(|cast| &cast.paid_with));
        wanted.extend(self.permanents().filter_map(|it| it.cast.as_ref()).flat_map(|cast| &cast.paid_objects));
        wanted.extend(self.permanents().filter(|it| it.back_up).filter_map(|crafted| crafted.put_by));
        wanted.extend(wanted.iter().flat_map(|id| self.object(*id).last_attachments.clone()).collect::<Vec<_>>());
        for id in std::mem::take(&mut self.departed) {
            if self.object(id).exists() {
                continue;
            }
            if wanted.contains(&id) {
                self.departed.push(id);
            } else {
                self.objects.forget(id);
            }
        }
    }
}
