//! A shuffle that nobody chooses.
//!
//! The host and each player commit to a random share. Once all commitments are known to all, the players give the host
//! their shares, and the seed is the hash of them all. After the game the host shows every share.

use std::sync::Arc;

use rummage_engine::bot::catch_panic;
use rummage_engine::model::{Card, Colors, Face, Layout};
use rummage_engine::rules::{Answer, Entrant, Game, Host, PlayerId, Prompt, Record, Seed, Settings, Stop, View};
use serde::{Deserialize, Serialize};

use crate::Digest;

pub(crate) fn commitment(share: Digest) -> Digest {
    Digest::hash("commitment", &[&share.0])
}

pub(crate) fn seed(shares: &[Digest]) -> Seed {
    Seed(Digest::hash("seed", &shares.iter().map(|share| &share.0[..]).collect::<Vec<_>>()).0)
}

/// What is fixed before a player gives up their share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deal {
    /// The host's, and then those of the people in turn order.
    pub commitments: Vec<Digest>,
    pub seats: usize,
    pub seat: PlayerId,
    /// This player's own, unshuffled.
    pub library: Vec<String>,
}

/// What a player found when the host showed the shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ShuffleCheck {
    #[error(
        "The shuffle checks out: it mixed every committed share, yours too, and gives the opening hand that you drew."
    )]
    Fair,
    #[error("The shares match their commitments, yours too. You did not see your first hand, so it was not checked.")]
    SharesMatch,
    #[error("The shuffle does not check out: the host's shares do not give the game that you were dealt.")]
    Unfair,
}

/// What a player keeps in order to check the shuffle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Witness {
    /// Of the game that it is about.
    pub terms: u64,
    pub deal: Deal,
    pub share: Digest,
    pub first_hand: Option<Vec<String>>,
}

impl Witness {
    pub fn check(&self, shares: &[Digest]) -> ShuffleCheck {
        let kept = shares.iter().copied().map(commitment).eq(self.deal.commitments.iter().copied());
        match &self.first_hand {
            _ if !kept || !shares.contains(&self.share) => ShuffleCheck::Unfair,
            None => ShuffleCheck::SharesMatch,
            Some(seen) if self.deal.first_hand(seed(shares)).as_ref() == Some(seen) => ShuffleCheck::Fair,
            Some(_) => ShuffleCheck::Unfair,
        }
    }
}

pub(crate) fn hand(view: &View, seat: PlayerId) -> Option<Vec<String>> {
    Some(view.players.get(seat.index())?.hand.iter().map(|card| card.face.name.to_string()).collect())
}

impl Deal {
    /// Deals blank cards of the same names. Each seat has its own stream of luck, so no other deck is needed.
    fn first_hand(&self, seed: Seed) -> Option<Vec<String>> {
        let blank = |name: &String| {
            let name = name.as_str().into();
            let front = Arc::new(Face { name, ..Face::default() });
            Arc::new(Card {
                name,
                layout: Layout::Normal,
                front,
                back: None,
                identity: Colors::default(),
                overridden: false,
            })
        };
        let entrant = Entrant { library: self.library.iter().map(blank).collect(), ..Entrant::default() };
        let mut reader = HandReader { seat: self.seat, hand: None };
        let game = Game::new(Settings::commander(), vec![entrant; self.seats], seed).ok()?;
        catch_panic(|| _ = Record::new(game).advance(&mut reader)).ok()?;
        reader.hand
    }
}

struct HandReader {
    seat: PlayerId,
    hand: Option<Vec<String>>,
}

impl Host for HandReader {
    fn decide(&mut self, game: &Game, _: &Prompt) -> Result<Answer, Stop> {
        self.hand = hand(&game.seen_by(Some(self.seat), None).view(), self.seat);
        Err(Stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_that_swaps_a_share_or_deals_from_another_seed_is_caught() {
        let [host, mine, other] = [1, 2, 3].map(|byte| crate::Token([byte; 32]));
        let library = (0..99).map(|number| format!("Card {number:02}")).collect();
        let deal = Deal { commitments: vec![commitment(host), commitment(mine)], seats: 3, seat: PlayerId(1), library };
        let dealt = |shares: &[Digest]| Witness {
            terms: 0,
            first_hand: deal.first_hand(seed(shares)),
            deal: deal.clone(),
            share: mine,
        };
        assert_eq!(dealt(&[host, mine]).check(&[host, mine]), ShuffleCheck::Fair);
        assert_eq!(dealt(&[other, mine]).check(&[other, mine]), ShuffleCheck::Unfair);
        assert_eq!(dealt(&[other, mine]).check(&[host, mine]), ShuffleCheck::Unfair);
        assert_eq!(Witness { share: other, ..dealt(&[host, mine]) }.check(&[host, mine]), ShuffleCheck::Unfair);
    }
}
