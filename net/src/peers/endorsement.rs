//! What lets an invite lead to a later host: each host signs for the players of its game.

use serde::{Deserialize, Serialize};

use crate::player::Signature;
use crate::{Digest, Key, Keys, PodId};

/// More would not fit in a record. An invite outlasts this many changes of host.
pub(super) const LONGEST_CHAIN: usize = 4;

/// It does not name whom it is for: that is the next signer in the chain, or else the chain's holder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Endorsement(Signature);

fn message(pod: PodId, player: Key) -> Digest {
    Digest::hash("may host", &[&pod.0, &player.0])
}

impl Endorsement {
    pub fn sign(keys: &Keys, pod: PodId, player: Key) -> Option<Endorsement> {
        keys.signature(message(pod, player)).map(Endorsement)
    }

    /// Whether the chain leads from the first host to the last.
    pub fn leads(chain: &[Endorsement], pod: PodId, first: Key, last: Key) -> bool {
        let mut holder = last;
        for Endorsement(signature) in chain.iter().rev().take(LONGEST_CHAIN) {
            if holder == first || !signature.is_of(message(pod, holder)) {
                break;
            }
            holder = signature.signer();
        }
        holder == first
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Token;

    #[test]
    fn only_a_chain_that_the_invites_host_began_leads_to_a_new_host() {
        let [ana, bo, cy, eve] = [1, 2, 3, 4].map(|seed| Keys::from_seed(Token([seed; 32])));
        let pod = Token([0; 8]);
        let sign = |signer, player: &Keys| Endorsement::sign(signer, pod, player.key()).unwrap();
        let chain = [sign(&ana, &bo), sign(&bo, &cy)];
        assert!([&ana, &bo, &cy].iter().all(|first| Endorsement::leads(&chain, pod, first.key(), cy.key())));
        assert!(!Endorsement::leads(&chain, pod, ana.key(), eve.key()));
        assert!(!Endorsement::leads(&chain, Token([1; 8]), ana.key(), cy.key()));
        assert!(!Endorsement::leads(&[sign(&ana, &bo), sign(&eve, &eve)], pod, ana.key(), eve.key()));
        assert!(!Endorsement::leads(&[], pod, ana.key(), eve.key()));
    }
}
