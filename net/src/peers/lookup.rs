//! Meeting through the DHT. The host writes where it is, whoever is looking writes a note, and each punches to the other.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Peers;
use super::dht::{Dht, Silent};
use super::endorsement::Endorsement;
use super::records::{HostRecord, NOTES, Note, RecordKeys};
use super::state::State;
use crate::reach::{DhtState, Stun};
use crate::{Time, Token, now};

/// Between two readings, and up to as much again, so that two writers don't keep overwriting each other.
const PAUSE: Duration = Duration::from_secs(2);
/// How long the node is kept when nothing needs it, since a guest pauses between calls.
const LINGER: Duration = Duration::from_secs(30);
/// A note that has got through is left alone for this long, which gives other writers their turn.
const REWRITE: Duration = Duration::from_secs(12);
const REPUBLISH: Duration = Duration::from_secs(60);
/// The DHT keeps a record for hours. One this old has no host behind it.
const STALE: Duration = Duration::from_secs(600);

impl Peers {
    pub(super) async fn look_up(&self) {
        let invite = &self.0.invite;
        let (Some(nodes), Some(secret)) = (&self.0.access.dht, invite.secret) else { return };
        loop {
            self.until(|state| state.needs_lookup() && state.reach.dht != DhtState::Off).await;
            if let Ok(dht) = Dht::join(nodes.clone(), RecordKeys::new(invite.pod, secret)).await
                && self.exchange(&dht).await.is_ok()
            {
                continue;
            }
            self.update(|state| state.reach.dht = DhtState::Silent);
            sleep(2 * PAUSE).await;
        }
    }

    /// For as long as it is needed.
    async fn exchange(&self, dht: &Dht) -> Result<(), Silent> {
        let (mut published, mut written) = (None, None);
        self.until(|state| state.reach.stun != Stun::Asking).await;
        while timeout(LINGER, self.until(State::needs_lookup)).await.is_ok() {
            tokio::try_join!(self.exchange_host(dht, &mut published), self.exchange_notes(dht, &mut written))?;
            self.update(|state| state.reach.dht = DhtState::Answers);
            sleep(PAUSE + PAUSE * u32::from(Token::<1>::random().0[0]) / 255).await;
        }
        Ok(())
    }

    async fn exchange_host(&self, dht: &Dht, published: &mut Option<HostRecord>) -> Result<(), Silent> {
        let own = self.read(|state| state.reach.hosting.then(|| self.host_record(state)));
        if own.is_none() && self.read(|state| state.searches == 0) {
            return Ok(());
        }
        let (sequence, record) = dht.get::<HostRecord>().await;
        // An earlier host who was cut off writes once more before they hear of this one.
        let is_anothers = record.as_ref().is_some_and(|record| record.host != self.me());
        let due = own.filter(|new| {
            published.as_ref().filter(|_| !is_anothers).is_none_or(|old| {
                old.written_at + REPUBLISH <= new.written_at
                    || *old != HostRecord { written_at: old.written_at, ..new.clone() }
            })
        });
        self.take_host_record(record, now());
        if let Some(record) = due {
            dht.put(record.clone(), sequence.saturating_add(1).max(now().as_millis() as i64)).await?;
            *published = Some(record);
        }
        Ok(())
    }

    fn host_record(&self, state: &State) -> HostRecord {
        HostRecord {
            host: self.me(),
            chain: state.contacts.chain.clone(),
            addresses: state.reach.addresses(),
            nat: state.reach.nat(),
            relays: state.contacts.players.clone().into_iter().collect(),
            written_at: now(),
        }
    }

    /// Anyone with the invite can write the record, so it is heeded only if its host is known or endorsed.
    fn take_host_record(&self, record: Option<HostRecord>, now: Time) {
        let invite = &self.0.invite;
        let is_endorsed = |record: &HostRecord| Endorsement::leads(&record.chain, invite.pod, invite.host, record.host);
        let Some(record) = record.filter(|it| is_endorsed(it) || self.read(|state| state.is_member(it.host))) else {
            return self.update(|state| state.reach.host_nat = None);
        };
        self.learn(record.host, &record.addresses);
        record.relays.iter().for_each(|(key, addresses)| self.learn(*key, addresses));
        let nat = (now.saturating_sub(record.written_at) < STALE).then_some(record.nat);
        let host = is_endorsed(&record).then_some(record.host);
        self.update(|state| {
            (state.reach.host_nat, state.announced_host) = (nat, host);
            state.announced_relays = record.relays.iter().map(|(key, _)| *key).collect();
        });
    }

    async fn exchange_notes(&self, dht: &Dht, written: &mut Option<(Note, Time)>) -> Result<(), Silent> {
        let (sequence, notes) = dht.get::<Vec<Note>>().await;
        let mut notes = notes.unwrap_or_default();
        let standing = written.take().filter(|(note, time)| notes.contains(note) && now() < *time + REWRITE);
        notes.retain(|note| note.key != self.me());
        notes.truncate(NOTES);
        self.take_notes(notes.clone());
        let Some(addresses) = self.read(|state| (state.searches > 0).then(|| state.reach.addresses())) else {
            return Ok(());
        };
        if standing.as_ref().is_some_and(|(note, _)| note.addresses == addresses) {
            *written = standing;
            return Ok(());
        }
        let note = Note { key: self.me(), addresses, nonce: Token::random() };
        *written = Some((note.clone(), now()));
        notes.insert(0, note);
        notes.truncate(NOTES);
        // One higher and no more, so that a writer who has not read a note can't erase it.
        dht.put(notes, sequence.saturating_add(1)).await
    }

    /// Punches towards whoever has written anew. The host passes the notes on, so that every player does.
    pub(super) fn take_notes(&self, notes: Vec<Note>) {
        let before = self.read(|state| state.notes.clone());
        for note in notes.iter().filter(|note| note.key != self.me() && !before.contains(note)) {
            self.learn(note.key, &note.addresses);
            self.0.endpoint.punch(self.0.invite.pod, self.usable(&note.addresses));
        }
        self.update(|state| state.notes = notes);
    }
}
