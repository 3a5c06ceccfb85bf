//! Choosing a new host, as Raft elects a leader.
//!
//! Players who lack a host tell one another their [`Status`]. One who hears from a majority that is free, and has no
//! later copy, asks for their votes. Nobody votes twice in a term, or for an earlier copy than their own, or while
//! they are connected to a host.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::mandate::ballot;
use super::{Lock, Mandate, Position, Scope, SealedGame, Share, Term, majority};
use crate::player::Signature;
use crate::{Digest, Key, Keys, PodId, Time};

/// How long a player tries their host again before they will vote for another.
const LOYALTY: Duration = Duration::from_secs(2);
/// Between the turns of two players to stand, so that votes are seldom split.
const STAGGER: Duration = Duration::from_secs(3);
/// How long a candidate is given to win, and then to be heard of.
const ROUND: Duration = Duration::from_secs(10);
/// A term that is further ahead was not reached by elections.
const MAX_TERMS_AHEAD: u64 = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    Status(Status),
    Ask {
        term: Term,
        position: Position,
        lock: Lock,
    },
    /// A former holder has no share.
    Vote {
        term: Term,
        share: Option<Share>,
        signature: Signature,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub position: Position,
    pub promised: Term,
    /// Whether they would vote.
    pub is_free: bool,
    /// If they are an elected host.
    pub mandate: Option<Mandate>,
}

pub(crate) enum Output {
    /// To be on disk before what follows it is sent.
    Promise(Term),
    Send(Key, Message),
    /// With the key of this player's copy, if its lock is sound.
    Elected(Mandate, Option<Digest>),
    Follow(Key),
    /// This host can't get its majority back without an election.
    StepDown,
}

/// The people of a game, as its room last showed them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Players {
    pub game: u64,
    /// As [`crate::Room::began`].
    #[serde(default)]
    pub began: u64,
    pub names: BTreeMap<Key, String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Since then.
    Hostless(Time),
    Guest,
    Host,
}

struct Candidacy {
    term: Term,
    votes: BTreeMap<Key, Signature>,
    shares: BTreeMap<Key, Share>,
}

pub(crate) struct Election {
    keys: Keys,
    me: Key,
    pod: PodId,
    pub players: Players,
    role: Role,
    /// The host that this player has is waiting for a majority.
    pub lacks_majority: bool,
    /// This player was the last host, and so stands first.
    pub was_host: bool,
    /// This player does not stand before then.
    pub quiet_until: Time,
    pub mandate: Option<Mandate>,
    promised: Term,
    /// The term of the latest host that was found.
    followed: Term,
    peers: BTreeMap<Key, Status>,
    stands_at: Option<Time>,
    candidacy: Option<Candidacy>,
    now: Time,
    outbox: VecDeque<Output>,
}

impl Election {
    pub fn new(keys: Keys, pod: PodId, players: Players, promised: Term, now: Time) -> Election {
        Election {
            me: keys.key(),
            keys,
            pod,
            players,
            role: Role::Hostless(now),
            lacks_majority: false,
            was_host: false,
            quiet_until: now,
            mandate: None,
            promised,
            followed: Term::default(),
            peers: BTreeMap::new(),
            stands_at: None,
            candidacy: None,
            now,
            outbox: VecDeque::new(),
        }
    }

    pub fn set_role(&mut self, role: Role) {
        (self.role, self.lacks_majority, self.stands_at, self.candidacy) = (role, false, None, None);
        if role != Role::Host {
            self.mandate = None;
        }
        if !matches!(role, Role::Hostless(_)) {
            (self.was_host, self.quiet_until) = (role == Role::Host, self.now);
        }
    }

    /// This player was elected but can't open the game, so the others get their turn first.
    pub fn stand_back(&mut self) {
        (self.was_host, self.quiet_until, self.stands_at) = (false, self.now + ROUND * 6, None);
    }

    /// Whether the other players should be called.
    pub fn is_searching(&self) -> bool {
        self.lacks_majority || matches!(self.role, Role::Hostless(_))
    }

    fn is_free(&self) -> bool {
        matches!(self.role, Role::Hostless(since) if since + LOYALTY <= self.now)
    }

    fn promised(&self, game: &SealedGame) -> Term {
        self.promised.max(game.position().term).max(Term { game: self.players.game, number: 0 })
    }

    /// Those of the copy, or without one the people of the room.
    pub fn holders(&self, game: &SealedGame) -> Vec<Key> {
        game.lock().map_or_else(|| self.players.names.keys().copied().collect(), Lock::holders)
    }

    /// Whether this is a player, speaking of a term that this game could have.
    fn is_credible(&self, from: Key, term: Term, game: &SealedGame) -> bool {
        let promised = self.promised(game);
        (self.players.names.contains_key(&from) || game.counts(from))
            && term.game == promised.game
            && term.number.saturating_sub(promised.number) <= MAX_TERMS_AHEAD
    }

    pub fn status(&self, game: &SealedGame) -> Status {
        let (position, promised) = (game.position(), self.promised(game));
        Status { position, promised, is_free: self.is_free(), mandate: self.mandate.clone() }
    }

    pub fn is_present(&self, key: Key) -> bool {
        key == self.me || self.peers.contains_key(&key)
    }

    /// Their last connection has ended.
    pub fn lost(&mut self, peer: Key) {
        self.peers.remove(&peer);
    }

    pub fn handle(&mut self, from: Key, message: Message, game: &SealedGame, now: Time) {
        self.now = now;
        match message {
            Message::Status(mut status) => {
                let (holders, game_key) = (self.holders(game), game.lock().and_then(|lock| lock.game_key));
                let convinces = |mandate: &Mandate| mandate.convinces(self.me, &holders, game_key, self.pod, from);
                status.mandate.take_if(|mandate| mandate.term <= self.followed || !convinces(mandate));
                self.peers.insert(from, status);
            }
            Message::Ask { term, position, lock } => self.vote(from, term, position, &lock, game),
            Message::Vote { term, share, signature } => self.count(from, term, share, signature, game),
        }
    }

    pub fn advance(&mut self, game: &SealedGame, now: Time) {
        self.now = now;
        if !self.is_searching() {
            return;
        }
        let own = game.position().term;
        let hosts = self.peers.iter().filter_map(|(key, status)| Some((status.mandate.as_ref()?.term, *key)));
        let is_news = |(term, _): &(Term, Key)| *term > self.followed && *term >= own && term.game >= self.players.game;
        let is_outvoted = |(key, it): (&Key, &Status)| it.promised > own && self.is_credible(*key, it.promised, game);
        if let Some((term, host)) = hosts.filter(is_news).max() {
            (self.followed, self.quiet_until, self.stands_at, self.candidacy) = (term, now + ROUND, None, None);
            self.outbox.push_back(Output::Follow(host));
        } else if self.role == Role::Host && self.peers.iter().any(is_outvoted) {
            self.outbox.push_back(Output::StepDown);
        } else {
            self.stand_if_due(game);
        }
    }

    pub fn poll(&mut self) -> Option<Output> {
        self.outbox.pop_front()
    }

    pub fn next_wakeup(&self) -> Option<Time> {
        match self.role {
            Role::Hostless(since) if !self.is_free() => Some(since + LOYALTY),
            _ => self.stands_at,
        }
    }

    fn stand_if_due(&mut self, game: &SealedGame) {
        let would_vote = |(key, it): &(&Key, &Status)| {
            it.is_free && it.position <= game.position() && self.is_credible(**key, it.promised, game)
        };
        let voters: BTreeMap<Key, Term> =
            self.peers.iter().filter(would_vote).map(|(key, it)| (*key, it.promised)).collect();
        let can_win = game.counts(self.me) && game.has(majority, |key| key == self.me || voters.contains_key(&key));
        let Some(lock) = game.lock().filter(|_| self.is_free() && can_win) else {
            self.stands_at = None;
            return;
        };
        let place = lock.holders().iter().take_while(|key| **key != self.me).count() as u32 + 1;
        let wait = if self.was_host { Duration::ZERO } else { STAGGER * place };
        if *self.stands_at.get_or_insert(self.now.max(self.quiet_until) + wait) > self.now {
            return;
        }
        let latest = voters.values().copied().fold(self.promised(game), Term::max);
        let term = Term { number: latest.number.saturating_add(1), ..latest };
        self.promise(term);
        self.stands_at = Some(self.now + ROUND + wait);
        self.candidacy = Some(Candidacy { term, votes: BTreeMap::new(), shares: BTreeMap::new() });
        let ask = Message::Ask { term, position: game.position(), lock: lock.clone() };
        self.outbox.extend(voters.into_keys().map(|voter| Output::Send(voter, ask.clone())));
        if let Some(signature) = self.sign(term, self.me) {
            self.count(self.me, term, lock.share(&self.keys, Scope::Game(self.pod)), signature, game);
        }
    }

    fn promise(&mut self, term: Term) {
        self.promised = term;
        self.outbox.push_back(Output::Promise(term));
    }

    fn sign(&self, term: Term, candidate: Key) -> Option<Signature> {
        self.keys.signature(ballot(self.pod, term, candidate))
    }

    fn vote(&mut self, candidate: Key, term: Term, position: Position, lock: &Lock, game: &SealedGame) {
        let is_open = self.is_free() && self.is_credible(candidate, term, game) && term > self.promised(game);
        if !is_open || position < game.position() {
            return;
        }
        let share = lock.share(&self.keys, Scope::Game(self.pod));
        if share.is_none() && lock.holders().contains(&self.me) {
            return;
        }
        self.promise(term);
        (self.quiet_until, self.stands_at, self.candidacy) = (self.now + ROUND, None, None);
        let vote = self.sign(term, candidate).map(|signature| Message::Vote { term, share, signature });
        self.outbox.extend(vote.map(|vote| Output::Send(candidate, vote)));
    }

    fn count(&mut self, voter: Key, term: Term, share: Option<Share>, signature: Signature, game: &SealedGame) {
        let (Some(candidacy), Some(lock)) = (self.candidacy.as_mut().filter(|it| it.term == term), game.lock()) else {
            return;
        };
        let has_share = !lock.holders().contains(&voter) || share.is_some_and(|share| lock.accepts(voter, share));
        if !has_share || signature.signer() != voter || !signature.is_of(ballot(self.pod, term, self.me)) {
            return;
        }
        candidacy.votes.insert(voter, signature);
        candidacy.shares.extend(share.map(|share| (voter, share)));
        if let Some(won) = self.candidacy.take_if(|it| game.has(majority, |key| it.votes.contains_key(&key))) {
            self.followed = term;
            let mandate = Mandate { term, votes: won.votes.into_values().collect() };
            self.outbox.push_back(Output::Elected(mandate, lock.open(&won.shares)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Token;
    use crate::sealed::{Entry, share_key};

    const POD: PodId = Token([0; 8]);
    const LATER: Time = Duration::from_secs(100);
    const TERM: Term = Term { game: 0, number: 2 };

    /// Four players with the same copy, and the last one's election.
    fn table() -> ([Keys; 4], SealedGame, Election) {
        let keys = [1, 2, 3, 4].map(|seed| Keys::from_seed(Token([seed; 32])));
        let mut lock =
            Lock::deal(Token([9; 32]), Scope::Game(POD), &keys.each_ref().map(|it| (it.key(), share_key(it))));
        lock.game_key = Some(Keys::from_seed(Token([8; 32])).key());
        let (mut game, position) = (SealedGame::default(), Position { term: Term { game: 0, number: 1 }, index: 5 });
        game.add(Entry::seal(position, Some(lock), Vec::new(), Token([9; 32]), Vec::new()));
        let election = Election::new(keys[3].clone(), POD, Players::default(), Term::default(), Time::ZERO);
        (keys, game, election)
    }

    #[test]
    fn a_share_goes_only_to_a_player_with_a_copy_as_late_once_a_term_and_never_while_the_host_is_there() {
        let (keys, game, mut voter) = table();
        let gets_share = |voter: &mut Election, from: Key, index| {
            let (position, lock) = (Position { index, ..game.position() }, game.lock().unwrap().clone());
            voter.handle(from, Message::Ask { term: TERM, position, lock }, &game, LATER);
            std::iter::from_fn(|| voter.poll()).count() > 0
        };
        voter.set_role(Role::Guest);
        assert!(!gets_share(&mut voter, keys[1].key(), 5));
        voter.set_role(Role::Hostless(Time::ZERO));
        let asks = [(Token([7; 32]), 5), (keys[1].key(), 4), (keys[1].key(), 5), (keys[2].key(), 5)];
        assert_eq!(asks.map(|(from, index)| gets_share(&mut voter, from, index)), [false, false, true, false]);
    }

    #[test]
    fn nobody_follows_a_host_whom_no_other_player_voted_for() {
        let (keys, game, mut player) = table();
        let mut follows = |signers: &[&Keys], voted_for: usize| {
            let sign = |signer: &&Keys| signer.signature(ballot(POD, TERM, keys[voted_for].key()));
            let mandate = Some(Mandate { term: TERM, votes: signers.iter().filter_map(sign).collect() });
            let status = Status { position: game.position(), promised: TERM, is_free: false, mandate };
            player.handle(keys[1].key(), Message::Status(status), &game, LATER);
            player.advance(&game, LATER);
            matches!(player.poll(), Some(Output::Follow(_)))
        };
        assert!(!follows(&[&keys[1], &keys[1], &keys[3], &Keys::from_seed(Token([7; 32]))], 1));
        assert!(!follows(&[&keys[1], &Keys::from_seed(Token([8; 32]))], 1));
        assert!(!follows(&[&keys[1], &keys[2], &keys[3]], 2));
        assert!(follows(&[&keys[1], &keys[2], &keys[3]], 1));
    }

    #[test]
    fn a_vote_with_a_forged_share_does_not_count() {
        let (keys, game, mut candidate) = table();
        candidate.was_host = true;
        let status = Status { position: game.position(), promised: game.position().term, is_free: true, mandate: None };
        keys[..3].iter().for_each(|it| candidate.handle(it.key(), Message::Status(status.clone()), &game, LATER));
        candidate.advance(&game, LATER);
        let mut key_after_vote = |voter: usize, flipped: u8| {
            let mut share = game.lock()?.share(&keys[voter], Scope::Game(POD))?;
            share.0[3] ^= flipped;
            let signature = keys[voter].signature(ballot(POD, TERM, keys[3].key()))?;
            candidate.handle(
                keys[voter].key(),
                Message::Vote { term: TERM, share: Some(share), signature },
                &game,
                LATER,
            );
            std::iter::from_fn(|| candidate.poll())
                .find_map(|it| if let Output::Elected(_, key) = it { Some(key) } else { None })
        };
        assert_eq!(
            [key_after_vote(0, 1), key_after_vote(1, 0), key_after_vote(2, 0)],
            [None, None, Some(Some(Token([9; 32])))]
        );
    }
}
