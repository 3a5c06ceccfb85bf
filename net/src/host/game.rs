//! From the shuffle to the end of the game.

use rummage_engine::rules::{Outcome, PlayerId};
use rummage_engine::{ChangeWriter, Request, Seat, Setup, Table, Update, Viewer};

use super::{Handled, Host, HostState};
use crate::limits::PATIENCE;
use crate::shuffle::{Deal, commitment, decks_commitment, seed};
use crate::time::instant;
use crate::wire::ToGuest;
use crate::{Digest, Key, Stage, Standing, Time};

pub(super) fn millis(time: Time) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}

/// A game that waits for its players' shares.
pub(super) struct Shuffle {
    seats: Vec<Seat>,
    own_share: Digest,
    /// Each person with their commitment, and their share once it has come.
    shares: Vec<(Key, Digest, Option<Digest>)>,
    pub until: Time,
}

impl Host {
    pub(super) fn start(&mut self) -> Handled {
        self.room(self.state.owner).obstacle().map_or(Ok(()), Err)?;
        let own_share = self.secret();
        let (mut seats, mut shares, mut deals) = (Vec::new(), Vec::new(), Vec::new());
        for (place, player) in (0..).zip(self.state.players()) {
            let format = self.state.settings.rules.variant.format();
            let seat = player.deck.as_ref().ok_or("A player has no deck.")?.seat(
                &player.name,
                player.bot,
                format,
                &self.catalog,
            )?;
            if let Some(commitment) = player.commitment {
                shares.push((player.key, commitment, None));
                deals.push((
                    player.key,
                    PlayerId(place),
                    seat.entrant.library.iter().map(|it| it.front.name.to_string()).collect(),
                ));
            }
            seats.push(seat);
        }
        let commitments: Vec<_> = [commitment(own_share)].into_iter().chain(shares.iter().map(|it| it.1)).collect();
        let decks = Some(decks_commitment(own_share, &seats));
        for (key, seat, library) in deals {
            self.send(
                key,
                ToGuest::Deal(Deal { commitments: commitments.clone(), seats: seats.len(), seat, library, decks }),
            );
        }
        self.shuffle = Some(Shuffle { seats, own_share, shares, until: self.now + PATIENCE });
        (self.state.stage, self.stale) = (Stage::Shuffling, true);
        Ok(())
    }

    pub(super) fn take_share(&mut self, key: Key, share: Digest) {
        let mut shares = self.shuffle.iter_mut().flat_map(|shuffle| &mut shuffle.shares);
        if let Some((.., slot)) = shares.find(|(whose, promised, _)| *whose == key && *promised == commitment(share)) {
            *slot = Some(share);
        }
    }

    pub(super) fn advance_game(&mut self) {
        let HostState { settings, seats, stage, .. } = &self.state;
        let is_full = seats.iter().all(Option::is_some) && self.state.players().all(|player| player.is_ready());
        if settings.starts_when_ready && *stage == Stage::Gathering && is_full {
            self.start().unwrap_or_else(|cause| self.call_off(&cause));
        }
        self.advance_shuffle();
        self.give_agreed_seat();
        if let Some(table) = self.table.as_mut().filter(|_| !self.is_withheld) {
            table.advance(instant(self.now));
        }
    }

    /// Sends what is new of the game. The room follows its end, and the undoing of its end.
    pub fn show_views(&mut self) {
        let Some(table) = &mut self.table else { return };
        for link in self.links.values_mut() {
            let Some((viewer, writer)) = &mut link.screen else { continue };
            let updates = std::iter::from_fn(|| table.poll(*viewer));
            self.outbox.extend(updates.map(|update| match update {
                Update::Snapshot(snapshot) => (link.id, Ok(ToGuest::Change(writer.write(*snapshot)))),
                other => (link.id, Ok(ToGuest::Told(other))),
            }));
        }
        match (self.state.stage, table.game().outcome().cloned()) {
            (Stage::Playing, Some(outcome)) => {
                (self.state.stage, self.stale) = (Stage::Over, true);
                self.state.standings.latest = self.results(&outcome);
                self.connected().into_iter().for_each(|key| self.show_shares(key));
            }
            (Stage::Over, None) => {
                (self.state.stage, self.stale) = (Stage::Playing, true);
                self.state.standings.latest.clear();
            }
            _ => {}
        }
        self.show_room();
    }

    /// For each person with a seat.
    fn results(&self, outcome: &Outcome) -> Vec<Standing> {
        let seats = (0..).map(PlayerId).zip(self.state.players());
        let people = seats.filter(|(_, player)| player.bot.is_none() && !player.vacant);
        let result = |(seat, player): (PlayerId, &super::Member)| {
            let (wins, draws) = match outcome {
                Outcome::Win(team) => (u32::from(team.contains(&seat)), 0),
                _ => (0, u32::from(self.table.as_ref().is_some_and(|table| table.is_in_game(seat)))),
            };
            Standing { key: player.key, name: player.name.clone(), games: 1, wins, draws }
        };
        people.map(result).collect()
    }

    fn advance_shuffle(&mut self) {
        let Some(shuffle) = self.shuffle.take() else { return };
        let missing =
            shuffle.shares.iter().filter(|(key, _, share)| share.is_none() || self.state.seat_of(*key).is_none());
        let missing: Vec<Key> = missing.map(|(key, ..)| *key).collect();
        let is_lost =
            |key: &&Key| shuffle.until <= self.now || !self.state.players().any(|it| it.key == **key && it.is_ready());
        if missing.is_empty() {
            self.begin(shuffle).unwrap_or_else(|cause| {
                self.call_off(&cause);
                self.set_new_terms();
            });
        } else if let Some(key) = missing.iter().find(is_lost) {
            let name = Some(self.state.name(*key)).filter(|name| !name.is_empty());
            self.call_off(&format!("{} gave no share of the shuffle.", name.as_deref().unwrap_or("A player")));
        } else {
            self.shuffle = Some(shuffle);
        }
    }

    /// Shares may have been seen, so all must be made anew.
    fn call_off(&mut self, cause: &str) {
        self.state.members.iter_mut().for_each(|member| member.commitment = None);
        (self.state.stage, self.stale) = (Stage::Gathering, true);
        self.announce(format!("The game could not start: {cause}"));
    }

    fn begin(&mut self, Shuffle { seats, own_share, shares, .. }: Shuffle) -> Handled {
        let shares: Vec<Digest> = [own_share].into_iter().chain(shares.into_iter().filter_map(|it| it.2)).collect();
        let mut setup = Setup { seats, rules: self.state.settings.rules.clone(), seed: seed(&shares) };
        // The room names the first player by a seat that may be empty, or come after empty ones.
        let taken = (0..).map(PlayerId).zip(&self.state.seats).filter(|(_, seated)| seated.is_some());
        let first = (0..).map(PlayerId).zip(taken).find(|(_, (seat, _))| Some(*seat) == setup.rules.first_player);
        setup.rules.first_player = first.map(|(player, _)| player);
        setup.deal_supplements(setup.rules.variant.stock(&self.catalog)).map_err(|cause| format!("{cause}."))?;
        let mut table = Table::new(setup.clone(), instant(self.now)).map_err(|cause| format!("{cause}."))?;
        table.keep_transcript(setup);
        for (seat, player) in (0..).zip(self.state.players()).filter(|(_, player)| player.bot.is_none()) {
            table.handle(Viewer::Seat(PlayerId(seat)), Request::Prefer(player.preferences.clone()), instant(self.now));
        }
        self.state.seats.retain(Option::is_some);
        // Hosts' clocks differ, and a later game must have a later time.
        self.state.began = millis(self.now).max(self.state.began.saturating_add(1));
        self.prints.clear();
        self.links.values_mut().for_each(|link| link.cards = None);
        (self.state.shares, self.table) = (shares, Some(table));
        self.pick_up_game();
        self.show_room();
        self.connected().into_iter().for_each(|key| self.show_game(key));
        Ok(())
    }

    /// Counts every person as dropped until they are shown the game. With no game, the pod gathers.
    pub(super) fn pick_up_game(&mut self) {
        let Some(table) = &mut self.table else { return self.gather() };
        table.set_in_pod();
        table.people().into_iter().for_each(|seat| table.dropped(seat, instant(self.now)));
        (self.state.stage, self.stale) = (Stage::Playing, true);
    }

    /// Back to the room.
    pub(super) fn gather(&mut self) {
        self.links.values_mut().for_each(|link| link.screen = None);
        if self.state.stage != Stage::Gathering {
            self.set_new_terms();
        }
        let HostState { settings, seats, members, standings, .. } = &mut self.state;
        members.retain(|member| !member.vacant);
        seats.iter_mut().for_each(|seat| *seat = seat.filter(|key| members.iter().any(|member| member.key == *key)));
        seats.resize(settings.seats, None);
        standings.settle();
        (self.table, self.state.stage, self.stale) = (None, Stage::Gathering, true);
        self.compare_cards();
    }

    /// A member's seat in the game, if there is one of each.
    pub(super) fn seat_viewer(&self, key: Key) -> Option<Viewer> {
        self.table.as_ref().and(self.state.seat_of(key)).map(|seat| Viewer::Seat(PlayerId(seat as u8)))
    }

    /// Sends the whole of it.
    pub(super) fn show_game(&mut self, key: Key) {
        let seat = self.seat_viewer(key);
        let (Some(table), Some(link)) = (&mut self.table, self.links.get_mut(&key)) else { return };
        let viewer = link.screen.take().map(|(viewer, _)| viewer).or(seat).unwrap_or_else(|| table.add_spectator());
        match viewer {
            Viewer::Seat(seat) => table.returned(seat, instant(self.now)),
            Viewer::Spectator(_) => table.resend(viewer),
        }
        link.screen = Some((viewer, ChangeWriter::default()));
        self.send(key, ToGuest::Game(self.state.terms));
        let preferences = self.state.member(key).map(|member| member.preferences.clone());
        _ = self.play(key, Request::Prefer(preferences.unwrap_or_default()));
        if self.state.stage == Stage::Over {
            self.show_shares(key);
        }
    }

    fn show_shares(&mut self, key: Key) {
        let transcript = self.table.as_ref().filter(|_| self.state.seat_of(key).is_some()).and_then(Table::transcript);
        self.send(key, ToGuest::Shares(self.state.shares.clone(), transcript.map(Box::new)));
    }

    pub(super) fn play(&mut self, key: Key, request: Request) -> Handled {
        if let (Request::Prefer(preferences), Some(member)) = (&request, self.state.member(key)) {
            self.unsaved |= member.preferences != *preferences;
            member.preferences = preferences.clone();
        }
        match (&mut self.table, self.links.get(&key).and_then(|link| link.screen.as_ref())) {
            (Some(table), Some((viewer, _))) => table.handle(*viewer, request, instant(self.now)),
            _ if matches!(request, Request::Prefer(_)) => {}
            _ => return Err("No game is being played.".to_owned()),
        }
        Ok(())
    }
}
