//! A shuffle that nobody chooses.
//!
//! The host and each player commit to a random share. Once all commitments are known to all, the players give the host
//! their shares, and the seed is the hash of them all. After the game the host shows every share and the transcript,
//! and each player plays the game again from the seed.

use std::sync::Arc;

use rummage_engine::bot::catch_panic;
use rummage_engine::model::{Card, Colors, Face, Layout};
use rummage_engine::rules::{Answer, Entrant, Game, Host, PlayerId, Prompt, Record, Seed, Settings, Stop, View};
use rummage_engine::rules::{LogKind, LogLine};
use rummage_engine::{Seat, Transcript};
use serde::{Deserialize, Serialize};

use crate::Digest;

pub(crate) fn commitment(share: Digest) -> Digest {
    Digest::hash("commitment", &[&share.0])
}

pub(crate) fn seed(shares: &[Digest]) -> Seed {
    Seed(Digest::hash("seed", &shares.iter().map(|share| &share.0[..]).collect::<Vec<_>>()).0)
}

fn library(seat: &Seat) -> impl Iterator<Item = &str> {
    seat.entrant.library.iter().map(|card| card.front.name.as_str())
}

/// Commits to every library in its unshuffled order. The host's share keeps the lists from being guessed.
pub(crate) fn decks_commitment(hosts_share: Digest, seats: &[Seat]) -> Digest {
    let names = seats.iter().flat_map(|seat| library(seat).chain([""])).map(str::as_bytes);
    Digest::hash("decks", &std::iter::once(&hosts_share.0[..]).chain(names).collect::<Vec<_>>())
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
    /// See [`decks_commitment`]. A game without one has no transcript.
    #[serde(default)]
    pub decks: Option<Digest>,
}

/// What a player found when the host showed the shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ShuffleCheck {
    #[error("The shuffle checks out: played again from everyone's shares, every shuffle and draw is as you saw it.")]
    Fair,
    #[error("The shares give the first hand that you drew. The game can't be played again, so no more was checked.")]
    FirstHand,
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
    /// `log` is what this player was told of the game.
    pub fn check(&self, shares: &[Digest], transcript: Option<&Transcript>, log: &[LogLine]) -> ShuffleCheck {
        let kept = shares.iter().copied().map(commitment).eq(self.deal.commitments.iter().copied());
        let is_dealt = |seen: &Vec<String>| {
            // A split card in a hand has both its names (CR 709.4a), and the deal has only the first.
            let seen_names = seen.iter().filter_map(|name| name.split(" // ").next());
            self.deal.first_hand(seed(shares), seen.len()).is_some_and(|dealt| seen_names.eq(&dealt))
        };
        match (&self.first_hand, transcript) {
            _ if !kept || !shares.contains(&self.share) => ShuffleCheck::Unfair,
            (Some(seen), _) if !is_dealt(seen) => ShuffleCheck::Unfair,
            (_, Some(transcript)) if self.deal.gives(log, shares, transcript) => ShuffleCheck::Fair,
            (_, Some(_)) => ShuffleCheck::Unfair,
            (Some(_), None) => ShuffleCheck::FirstHand,
            (None, None) => ShuffleCheck::SharesMatch,
        }
    }
}

pub(crate) fn hand(view: &View, seat: PlayerId) -> Option<Vec<String>> {
    Some(view.players.get(seat.index())?.hand.iter().map(|card| card.face.name.to_string()).collect())
}

impl Deal {
    /// Whether the committed decks, the seed and the answers give every line of this log, which names each card that
    /// the player drew and each that anyone played. The table's own lines are no part of the game.
    fn gives(&self, log: &[LogLine], shares: &[Digest], transcript: &Transcript) -> bool {
        let lines = |log: &[LogLine]| -> Vec<_> {
            let of_the_game = log.iter().filter(|line| line.kind != LogKind::Tool);
            of_the_game.map(|line| (line.to_text(|player| player.0.to_string()), line.thrown.clone())).collect()
        };
        let setup = &transcript.setup;
        // A game that ends by agreement stops short of its next question.
        setup.seed.0 == seed(shares).0
            && shares.first().is_some_and(|hosts| self.decks == Some(decks_commitment(*hosts, &setup.seats)))
            && setup.seats.get(self.seat.index()).is_some_and(|seat| library(seat).eq(&self.library))
            && lines(&transcript.log(self.seat)).starts_with(&lines(log))
    }

    /// Deals blank cards of the same names. Each seat has its own stream of luck, so no other deck is needed.
    fn first_hand(&self, seed: Seed, hand_size: usize) -> Option<Vec<String>> {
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
        let game = Game::new(Settings { hand_size, ..Settings::commander() }, vec![entrant; self.seats], seed).ok()?;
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
        let commitments = vec![commitment(host), commitment(mine)];
        let deal = Deal { commitments, seats: 3, seat: PlayerId(1), library, decks: None };
        let dealt = |shares: &[Digest]| Witness {
            terms: 0,
            first_hand: deal.first_hand(seed(shares), 7),
            deal: deal.clone(),
            share: mine,
        };
        let check = |witness: Witness, shares: &[Digest]| witness.check(shares, None, &[]);
        assert_eq!(check(dealt(&[host, mine]), &[host, mine]), ShuffleCheck::FirstHand);
        let mut with_split_card = dealt(&[host, mine]);
        with_split_card.first_hand.as_mut().unwrap()[0] += " // Right Half";
        assert_eq!(check(with_split_card, &[host, mine]), ShuffleCheck::FirstHand);
        assert_eq!(check(dealt(&[other, mine]), &[other, mine]), ShuffleCheck::Unfair);
        assert_eq!(check(dealt(&[other, mine]), &[host, mine]), ShuffleCheck::Unfair);
        assert_eq!(check(Witness { share: other, ..dealt(&[host, mine]) }, &[host, mine]), ShuffleCheck::Unfair);
    }

    #[test]
    fn a_host_that_deals_a_late_draw_from_elsewhere_or_stacks_its_own_deck_is_caught() {
        use rummage_engine::bot::{Level, STACK_BYTES};
        use rummage_engine::catalog::{Catalog, starter_decks};
        use rummage_engine::rules::Span;
        use rummage_engine::{HouseRules, Setup, Table};

        let test = || {
            let (shares, catalog, me) = ([1, 2].map(|byte| crate::Token([byte; 32])), Catalog::starter(), PlayerId(1));
            let seat = |deck: usize| {
                Seat::new(deck.to_string(), starter_decks()[deck].for_game(&catalog).unwrap(), Some(Level::Easy))
            };
            let rules = HouseRules { max_turns: Some(8), ..HouseRules::default() };
            let honest = Setup { seats: vec![seat(0), seat(1)], rules, seed: seed(&shares) };
            let deal = Deal {
                commitments: shares.map(commitment).to_vec(),
                seats: 2,
                seat: me,
                library: library(&honest.seats[1]).map(str::to_owned).collect(),
                decks: Some(decks_commitment(shares[0], &honest.seats)),
            };
            let witness = Witness { terms: 0, deal, share: shares[1], first_hand: None };
            let play = |setup: &Setup| {
                let now = std::time::Instant::now();
                let mut table = Table::new(setup.clone(), now).unwrap();
                table.keep_transcript(setup.clone());
                while table.game().outcome().is_none() {
                    table.advance(now);
                }
                let transcript = table.transcript().unwrap();
                (transcript.log(me), transcript)
            };
            let (mut log, transcript) = play(&honest);
            assert_eq!(witness.check(&shares, Some(&transcript), &log), ShuffleCheck::Fair);

            let mut stacked = honest.clone();
            stacked.seats[0].entrant.library.reverse();
            let (stacked_log, mut stacked) = play(&stacked);
            assert_eq!(witness.check(&shares, Some(&stacked), &stacked_log), ShuffleCheck::Unfair);
            stacked.setup = honest.clone();
            assert_eq!(witness.check(&shares, Some(&stacked), &stacked_log), ShuffleCheck::Unfair);

            let is_draw = |line: &&mut LogLine| line.to_text(|player| player.0.to_string()).starts_with("1 draws");
            let draw = log.iter_mut().rfind(is_draw).unwrap();
            let card = draw.spans.iter_mut().find(|span| matches!(span, Span::Card(_))).unwrap();
            *card = Span::Card(honest.seats[0].entrant.commanders[0].front.clone());
            assert_eq!(witness.check(&shares, Some(&transcript), &log), ShuffleCheck::Unfair);
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
    }
}
