//! A player's side of the sealed game: their copy of it, and their saves.

use std::collections::VecDeque;
use std::path::PathBuf;

use rummage_engine::catalog::write_atomically;
use rummage_engine::{GameFolders, Summary, Update};

use super::seat::{Seat, Way};
use crate::client::lock;
use crate::guest::OFFLINE;
use crate::sealed::{Bytes, Entry, FromHolder, Players, Role, Scope, SealedSave, ToHolder, Wait, majority, share_key};
use crate::{Digest, Room, Stage, text};

#[derive(Default)]
pub(super) struct Holding {
    pub outbox: Vec<FromHolder>,
    /// The files of the saves and reports that have been asked for on this connection.
    pub asked: VecDeque<PathBuf>,
    /// While the game is over. An undo can still bring it back, so its saves stay sealed until the pod moves on.
    save_secret: Option<Digest>,
    is_over: bool,
    /// The last snapshot had a vote, which may since have brought a finished game back.
    pub is_voting: bool,
    is_failing: bool,
}

impl Seat {
    /// Whether the room is from before the game that this player has a copy of. Its host's files have lost that game.
    pub(super) fn is_outdated(&self, room: &Room) -> bool {
        let is_guest = matches!(self.way, Way::Dial(_));
        is_guest && self.remembered.playing && room.began < self.remembered.seated.began && self.has_copy()
    }

    /// For each room that comes, before it counts as entered.
    pub(super) fn hold_for(&mut self, room: &Room) {
        let (me, is_host) = (self.client.player.key(), matches!(self.way, Way::Here(_)));
        let has_game = matches!(room.stage, Stage::Playing | Stage::Over);
        let people = room.players().filter(|player| player.bot.is_none() && !player.has_left);
        let names = people.map(|player| (player.key, player.name.clone())).collect();
        let is_player = has_game && !room.run_by_server && room.seat_of(me).is_some();
        self.remembered.seated =
            if is_player { Players { game: room.terms, began: room.began, names } } else { Players::default() };
        self.standby.election.players = self.remembered.seated.clone();
        self.holding.is_over = room.stage == Stage::Over;
        if !has_game {
            self.unseal_saves();
            self.unseal_replay();
        }
        self.holding.save_secret.take_if(|_| room.stage != Stage::Over);
        let mut store = lock(&self.standby.store);
        let is_outdated = !has_game || store.game().position().term.game < room.terms;
        if !is_host && is_outdated && (store.has_file() || store.game().lock().is_some()) {
            store.clear();
        }
        if !self.is_in {
            self.holding.outbox.push(FromHolder::Hello(share_key(self.client.player.keys()), store.progress()));
            self.standby.election.set_role(if is_host { Role::Host } else { Role::Guest });
            self.host_waits = None;
            if !is_host {
                self.remembered.folder(&self.client.player).remove_room();
            }
        }
    }

    pub(super) fn hear_as_holder(&mut self, message: ToHolder) {
        match message {
            ToHolder::Entries(entries) => {
                let is_due = |entry: &Entry| self.is_in && entry.position.term.game == self.remembered.seated.game;
                entries.into_iter().filter(is_due).for_each(|entry| lock(&self.standby.store).add(entry));
                self.write_copy();
            }
            ToHolder::Waiting(waits) => {
                self.standby.election.lacks_majority = waits == Some(Wait::Majority);
                self.host_waits = waits.map(|waits| waits.to_string());
            }
            ToHolder::Saved(saved) => {
                if let Some(file) = self.holding.asked.pop_front() {
                    let written =
                        saved.map_err(|why| text::plain(&why)).and_then(|bytes| self.write_save(file, &bytes));
                    self.post(written.map_or_else(Update::Refused, Update::Notice));
                }
            }
            ToHolder::SaveSecret(secret) => self.holding.save_secret = Some(secret),
            // Joining a pod that is hosted from a save is the player's consent to opening it.
            ToHolder::Unlock(save, shares) if !self.was_in => {
                let (holders, share) = (save.holders().len(), save.share(self.client.player.keys(), Scope::Save));
                self.holding.outbox.extend(share.map(FromHolder::Share));
                self.host_waits = Some(format!(
                    "The saved game is sealed, and opens when {} of its {holders} players have joined. So far: {shares}.",
                    majority(holders)
                ));
            }
            ToHolder::Unlock(..) => {}
        }
    }

    fn write_copy(&mut self) {
        let mut store = lock(&self.standby.store);
        let failure = store.write().err();
        self.holding.outbox.push(FromHolder::Stored(store.progress()));
        if let (false, Some(error)) = (std::mem::replace(&mut self.holding.is_failing, failure.is_some()), failure) {
            self.shared.notify(format!("Your copy of the game can't be saved. {error}"));
        }
    }

    pub(super) fn retry_writes(&mut self) {
        self.store();
        if self.holding.is_failing && matches!(self.way, Way::Dial(_)) {
            self.write_copy();
        }
    }

    /// A save of this name, or with none a bug report. With no file, it goes among the saves.
    pub(super) fn ask_for_save(&mut self, name: Option<String>, file: Option<PathBuf>) {
        if !self.is_in {
            return self.post(Update::Refused(OFFLINE.to_owned()));
        }
        self.holding.asked.push_back(file.unwrap_or_else(|| GameFolders::new(self.client.player.home()).new_save()));
        self.holding.outbox.push(FromHolder::Save(name));
    }

    fn write_save(&mut self, file: PathBuf, Bytes(bytes): &Bytes) -> Result<String, String> {
        write_atomically(&file, bytes).map_err(|error| format!("{} could not be written: {error}", file.display()))?;
        let place = format!("The game is saved in {}.", file.display());
        if !Summary::of(&file).is_ok_and(|summary| summary.sealed) {
            return Ok(format!("{place} It shows every hand and library."));
        }
        self.remembered.sealed_saves.push(file);
        self.store();
        Ok(format!(
            "{place} It is sealed until you leave the finished game, or host it with a majority of its players."
        ))
    }

    fn unseal_saves(&mut self) {
        let Some(secret) = self.holding.save_secret.take() else { return };
        for file in std::mem::take(&mut self.remembered.sealed_saves) {
            if let Err(error) = SealedSave::unseal(&file, secret) {
                self.shared.notify(format!("{} stays sealed: {error}", file.display()));
            }
        }
    }

    /// As the seat ends.
    pub(super) fn stop_holding(&mut self, has_guest_left: bool) {
        if self.holding.is_voting {
            self.holding.save_secret = None;
        } else if self.holding.is_over {
            self.unseal_replay();
        }
        if self.holding.is_over || has_guest_left {
            self.unseal_saves();
            self.remembered.seated = Players::default();
            self.store();
            lock(&self.standby.store).clear();
        }
    }
}
