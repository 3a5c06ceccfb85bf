//! The signed votes with which a new host proves that it was elected.

use serde::{Deserialize, Serialize};

use super::{Secrets, Term, majority};
use crate::player::Signature;
use crate::{Digest, Key, PodId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mandate {
    pub term: Term,
    pub votes: Vec<Signature>,
}

/// What a voter signs.
pub(super) fn ballot(pod: PodId, term: Term, candidate: Key) -> Digest {
    Digest::hash("vote", &[&pod.0, &term.game.to_be_bytes(), &term.number.to_be_bytes(), &candidate.0])
}

impl Mandate {
    /// Adds the proof that the votes have opened the game.
    pub fn sign_as_opened(&mut self, secrets: &Secrets, pod: PodId, host: Key) {
        self.votes.extend(secrets.game_keys().signature(ballot(pod, self.term, host)));
    }

    /// Whether `me`, who knows of these holders, should follow `host`. The holders may have changed since, so short
    /// of a majority one vote will do: that of a third player, or their own if the host has opened the game with it.
    pub(super) fn convinces(&self, me: Key, holders: &[Key], game_key: Option<Key>, pod: PodId, host: Key) -> bool {
        let ballot = ballot(pod, self.term, host);
        let has_signed =
            |key: &&Key| self.votes.iter().find(|it| it.signer() == **key).is_some_and(|it| it.is_of(ballot));
        let voters: Vec<Key> = holders.iter().filter(has_signed).copied().collect();
        voters.len() >= majority(holders.len())
            || voters.iter().any(|voter| ![me, host].contains(voter))
            || (voters.contains(&me) && game_key.iter().any(|key| has_signed(&key)))
    }
}
