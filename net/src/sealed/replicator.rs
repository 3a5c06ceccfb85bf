//! The host's side: it seals each change, sends it to the holders, and knows when enough of them have it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;

use rummage_engine::{Cause, Unsaved};

use super::contents::{head, pack};
use super::{Entry, Lock, Position, Progress, Scope, SealedGame, SealedSave, Secrets, ShareKey, Term, ToHolder, Wait};
use super::{majority, share_key};
use crate::host::{Host, LinkId};
use crate::{Digest, Key, Keys, Stage};

/// Past this many entries the game is sealed whole again.
const MAX_ENTRIES: usize = 1000;

/// So many disks that every majority has one of them.
fn half(holders: usize) -> usize {
    holders.div_ceil(2)
}

/// Of two, neither can be elected without the other, so the host may go on alone.
fn quorum(holders: usize) -> usize {
    if holders <= 2 { 1 } else { majority(holders) }
}

/// A connected member.
struct Follower {
    link: LinkId,
    share_key: ShareKey,
    progress: Progress,
    sent: Position,
    is_failing: bool,
    waits: Option<Wait>,
    has_save_secret: bool,
}

pub(crate) struct Replicator {
    me: Key,
    share_key: ShareKey,
    followers: BTreeMap<Key, Follower>,
    /// Holders who have left for good. They will vote for nobody, so the game need not wait for them.
    leavers: BTreeSet<Key>,
    /// Leavers who lost their share at once. One who comes back is sent the game, and so votes for no earlier copy.
    dealt_out: BTreeSet<Key>,
    secrets: Secrets,
    /// The number of this host's term.
    term: u64,
    /// That of the latest whole entry, once this host has made one.
    key: Option<Digest>,
    /// As it was last sealed.
    head: Vec<u8>,
    /// The latest entry that no later host can lack.
    committed: Option<Position>,
    /// The host is about to quit.
    is_parting: bool,
    outbox: VecDeque<(LinkId, ToHolder)>,
}

impl Replicator {
    pub fn new(keys: &Keys, term: u64, secrets: Secrets) -> Replicator {
        let (followers, leavers, dealt_out, key, head, committed, is_parting, outbox) = Default::default();
        let (me, share_key) = (keys.key(), share_key(keys));
        Replicator {
            me,
            share_key,
            followers,
            leavers,
            dealt_out,
            secrets,
            term,
            key,
            head,
            committed,
            is_parting,
            outbox,
        }
    }

    /// Makes ready for the pod's next game.
    pub fn end_game(&mut self) {
        self.leavers.clear();
        self.dealt_out.clear();
        (self.secrets, self.term, self.key, self.committed) = (Secrets::new(BTreeMap::new()), 1, None, None);
    }

    /// The game is sealed whole once more, for those still in it: the others may not come when it is reopened.
    pub fn part(&mut self) {
        (self.is_parting, self.key) = (true, None);
    }

    pub fn connected(&mut self, key: Key, link: LinkId, share_key: ShareKey, progress: Progress) {
        self.leavers.remove(&key);
        if self.followers.get(&key).is_none_or(|follower| follower.link != link) {
            let ((is_failing, waits, has_save_secret), sent) = (Default::default(), progress.stored);
            self.followers
                .insert(key, Follower { link, share_key, progress, sent, is_failing, waits, has_save_secret });
        }
    }

    pub fn stored(&mut self, key: Key, progress: Progress) {
        if let Some(follower) = self.followers.get_mut(&key) {
            (follower.progress, follower.is_failing) = (progress, progress.stored == Position::default());
        }
    }

    /// The host's own leaving counts only if another holder is there to hear of it.
    pub fn left(&mut self, key: Key, game: &SealedGame) {
        let is_connected = |key| game.counts(key) && self.follower(key, game).is_some();
        if is_connected(key) && (key != self.me || game.holders().into_iter().any(|it| it != key && is_connected(it))) {
            self.leavers.insert(key);
        }
    }

    pub fn closed(&mut self, link: LinkId) {
        self.followers.retain(|_, follower| follower.link != link);
    }

    pub fn poll(&mut self) -> Option<(LinkId, ToHolder)> {
        self.outbox.pop_front()
    }

    /// One who has voted in a later term can play here, but their copy and their presence don't count.
    fn follower(&self, key: Key, game: &SealedGame) -> Option<&Follower> {
        self.followers.get(&key).filter(|follower| follower.progress.promised <= game.position().term)
    }

    fn is_present(&self, key: Key, game: &SealedGame) -> bool {
        key == self.me || self.follower(key, game).is_some() || self.leavers.contains(&key)
    }

    /// Whether every entry is on enough disks. `own` is how far the host's has come.
    pub fn commit(&mut self, game: &SealedGame, own: Position) -> bool {
        let stored =
            |key| if key == self.me { Some(own) } else { self.follower(key, game).map(|it| it.progress.stored) };
        let has_left = |key| key != self.me && self.leavers.contains(&key);
        if self.key.is_some() && game.has(half, |key| stored(key) == Some(game.position()) || has_left(key)) {
            self.committed = Some(game.position());
        }
        self.committed == Some(game.position())
    }

    /// Why the game can't go on, if it can't. `is_written` says that the host's own disk works.
    pub fn obstacle(&self, game: &SealedGame, is_written: bool) -> Option<Wait> {
        let (holders, is_present) = (game.holders(), |key| self.is_present(key, game));
        if holders.iter().filter(|key| is_present(**key)).count() < quorum(holders.len()) || !game.has(half, is_present)
        {
            return Some(Wait::Majority);
        }
        let can_write = |key| {
            if key == self.me {
                is_written
            } else {
                is_present(key) && self.followers.get(&key).is_none_or(|it| !it.is_failing)
            }
        };
        (!game.has(half, can_write)).then_some(Wait::Disk)
    }

    /// The people still in the game, and those who are out for as long as they stay. A host who is out holds no
    /// share, and so can quit at any time. A server holds its pods' keys itself.
    fn wanted_holders(&self, host: &Host, game: &SealedGame) -> Vec<Key> {
        let (holders, mut people) = (game.holders(), host.people());
        people.retain(|(key, _)| self.secrets.share_keys.contains_key(key) && !host.is_run_by_server());
        if holders.is_empty() {
            return if people.is_empty() { vec![self.me] } else { people.into_iter().map(|(key, _)| key).collect() };
        }
        let is_wanted = |(key, is_in_game): &(Key, bool)| match is_in_game {
            true => holders.contains(key) || self.is_present(*key, game),
            false => *key != self.me && !self.is_parting && self.is_present(*key, game),
        };
        let wanted: Vec<Key> = people.iter().filter(|it| is_wanted(it)).map(|(key, _)| *key).collect();
        let goes_on = people.iter().any(|(key, is_in_game)| *is_in_game && wanted.contains(key));
        if self.can_commit(&wanted, game) && goes_on { wanted } else { holders }
    }

    fn can_commit(&self, holders: &[Key], game: &SealedGame) -> bool {
        holders.iter().filter(|key| self.is_present(**key, game)).count() >= half(holders.len())
    }

    /// The holders of the next entry, and the former ones who count as well.
    fn next_holders(&mut self, host: &Host, game: &SealedGame) -> (Vec<Key>, Vec<Key>) {
        let (before, is_committed) = (game.holders(), self.committed == Some(game.position()));
        // The holders change in two steps, and each waits until all before it is committed.
        let may_change = before.is_empty() || (is_committed && game.former().is_empty() && !host.has_outcome());
        let former = if is_committed { Vec::new() } else { game.former().to_vec() };
        let stay = |keys: &[Key]| Vec::from_iter(keys.iter().copied().filter(|key| !self.leavers.contains(key)));
        let (staying, former_staying) = (stay(&before), stay(&former));
        // With too few here for that, leavers go in one step: no majority can have counted on their votes.
        if staying != before && !self.can_commit(&staying, game) && !host.has_outcome() {
            self.dealt_out.extend(&self.leavers);
            // Nobody else has this entry, so a host who is out must be able to stand with it.
            if may_change && !before.contains(&self.me) {
                return ([&staying[..], &[self.me]].concat(), staying);
            }
            return (staying, former_staying);
        }
        match may_change.then(|| self.wanted_holders(host, game)) {
            Some(wanted) if wanted != before => (wanted, before),
            _ => (before, former),
        }
    }

    /// The next entry, if there is news. `is_changed` says that the host's state may be.
    pub fn seal(&mut self, host: &mut Host, is_changed: bool, game: &SealedGame) -> io::Result<Option<Entry>> {
        let known = self.secrets.share_keys.len();
        self.secrets.share_keys.insert(self.me, self.share_key);
        for (key, follower) in host.people().iter().filter_map(|(key, _)| self.followers.get_key_value(key)) {
            self.secrets.share_keys.entry(*key).or_insert(follower.share_key);
        }
        let (holders, former) = self.next_holders(host, game);
        let needs_lock = self.key.is_none() || holders != game.holders() || game.entries().len() >= MAX_ENTRIES;
        let Some(table) = host.table() else { return Ok(None) };
        table.save_whole_seldom();
        let (is_whole, save) = match table.take_unsaved(needs_lock).inspect_err(|_| self.key = None)? {
            Unsaved::Nothing => (false, Vec::new()),
            Unsaved::More(save) => (false, save),
            Unsaved::Whole(save) => (true, save),
        };
        let may_differ = is_whole || is_changed || self.secrets.share_keys.len() != known;
        let head =
            may_differ.then(|| head(host.state(), &self.secrets)).transpose().inspect_err(|_| self.key = None)?;
        let head = head.filter(|head| is_whole || *head != self.head);
        if head.is_none() && save.is_empty() && former == game.former() {
            return Ok(None);
        }
        let body = pack(head.as_deref(), &save).inspect_err(|_| self.key = None)?;
        if let Some(head) = head {
            self.head = head;
        }
        let key = self.key.filter(|_| !is_whole).unwrap_or_else(Digest::random);
        self.key = Some(key);
        let holders: Vec<_> =
            holders.iter().filter_map(|key| Some((*key, *self.secrets.share_keys.get(key)?))).collect();
        let mut lock = is_whole.then(|| Lock::deal(key, Scope::Game(host.state().pod), &holders));
        lock.iter_mut().for_each(|lock| lock.game_key = Some(self.secrets.game_keys().key()));
        let term = Term { game: host.game_number(), number: self.term };
        Ok(Some(Entry::seal(Position { term, ..game.position().next() }, lock, former, key, body)))
    }

    /// Sends each holder the entries that they lack.
    pub fn send_entries(&mut self, game: &SealedGame) {
        let keeps_copy = |key: Key| key != self.me && (game.counts(key) || self.dealt_out.contains(&key));
        for (_, follower) in self.followers.iter_mut().filter(|(key, _)| keeps_copy(**key)) {
            let entries = game.since(follower.sent);
            if !entries.is_empty() {
                follower.sent = game.position();
                self.outbox.push_back((follower.link, ToHolder::Entries(entries.to_vec())));
            }
        }
    }

    /// Tells everyone why the game waits, and once it is over what opens its saves.
    pub fn tell(&mut self, waits: Option<Wait>, stage: Stage) {
        for follower in self.followers.values_mut() {
            if std::mem::replace(&mut follower.waits, waits) != waits {
                self.outbox.push_back((follower.link, ToHolder::Waiting(waits)));
            }
            if !std::mem::replace(&mut follower.has_save_secret, stage == Stage::Over) && stage == Stage::Over {
                self.outbox.push_back((follower.link, ToHolder::SaveSecret(self.secrets.save_secret)));
            }
        }
    }

    /// The file of a named save, or with no name of a bug report. It is plain only if nobody else has secrets in it.
    pub fn save(&self, host: &mut Host, from: Key, name: Option<&str>) -> Result<Vec<u8>, String> {
        let people: Vec<Key> = host.people().into_iter().map(|(key, _)| key).collect();
        let is_alone =
            host.table().is_some_and(|table| table.people().len() < 2) && people.iter().all(|it| *it == from);
        let table = host.table().ok_or("No game is being played.")?;
        if !(people.contains(&from) || from == self.me) {
            return Err("Only a player can do that.".to_owned());
        }
        let save = match name.map(str::trim) {
            Some("") => table.save(&format!("Turn {}", table.game().turns())),
            Some(name) => table.save(name),
            None => table.report(),
        };
        let seal = |save: Vec<u8>| match is_alone {
            true => Ok(save),
            false => SealedSave::seal(&save, &host.state().without_shuffle(), &self.secrets, &people),
        };
        save.map_err(Cause::from).and_then(seal).map_err(|cause| format!("The game could not be saved: {cause}."))
    }
}
