//! The table's votes. The game stands still during one, a single no ends it, and it leaves its lines in the log.

use std::time::Duration;

use rummage_rules::{Answer, PlayerId, Tool};

use super::Table;
use super::consent::Consent;
use super::requests::{Handled, require};
use crate::{Update, Vote};

/// How long the others have to answer.
pub const VOTE_TIME: Duration = Duration::from_secs(60);

/// What happens if all agree.
#[derive(Clone, PartialEq)]
pub(super) enum Proposal {
    /// To the mark at this place.
    GoBack(usize),
    Tool(Tool, Consent),
    GiveSeat(PlayerId),
    Draw,
    MoveOn(PlayerId),
    GoOn,
}

#[derive(Default)]
pub(super) struct Votes {
    open: Option<(Vote, Proposal)>,
    /// What was declined at the current decision, and to whom. They may ask again once the game has moved on.
    declined: Vec<(PlayerId, Proposal)>,
    declined_at: u64,
    pub agreed_seat: Option<PlayerId>,
}

impl Proposal {
    /// Whether a no to this is a no to the other too.
    fn settles(&self, other: &Proposal) -> bool {
        match (self, other) {
            (Proposal::GoBack(_), Proposal::GoBack(_)) => true,
            // The game may be unable to move on without these.
            (Proposal::MoveOn(_) | Proposal::GoOn | Proposal::GiveSeat(_), _) => false,
            _ => self == other,
        }
    }
}

impl Votes {
    pub fn open(&self) -> Option<&Vote> {
        self.open.as_ref().map(|(vote, _)| vote)
    }

    pub fn tick(&mut self, passed: Duration) {
        self.open.iter_mut().for_each(|(vote, _)| vote.time_left = vote.time_left.saturating_sub(passed));
    }
}

impl Table {
    /// The other people in the game whose seat no bot holds.
    pub(super) fn voters(&self, by: PlayerId) -> Vec<PlayerId> {
        let people = self.seating.seats(|seat_state| !seat_state.is_bots());
        people.filter(|seat| *seat != by && self.is_in_game(*seat)).collect()
    }

    /// `what` follows "asks". With no voter it is carried out at once.
    pub(super) fn propose(&mut self, by: PlayerId, proposal: Proposal, what: String, voters: Vec<PlayerId>) -> Handled {
        require(self.votes.open.is_none(), "The table is already voting.")?;
        let is_settled = |(whose, declined): &(PlayerId, Proposal)| *whose == by && declined.settles(&proposal);
        let was_declined = self.votes.declined_at == self.decisions() && self.votes.declined.iter().any(is_settled);
        require(!was_declined, "The table has just declined that.")?;
        if voters.is_empty() {
            return self.carry(by, proposal);
        }
        self.announce_for_good(by, &format!(" asks {what}"));
        let silence_agrees = matches!(proposal, Proposal::MoveOn(_));
        let shows_secrets = matches!(proposal, Proposal::Tool(_, Consent::NeededForSecrets) | Proposal::GiveSeat(_));
        let vote = Vote { by, what, undecided: voters, time_left: VOTE_TIME, silence_agrees, shows_secrets };
        self.votes.open = Some((vote, proposal));
        Ok(())
    }

    pub(super) fn vote(&mut self, seat: PlayerId, yes: bool) -> Handled {
        let (vote, _) = self.votes.open.as_mut().ok_or("There is no vote.")?;
        require(vote.by == seat || vote.undecided.contains(&seat), "You have no vote to give.")?;
        vote.undecided.retain(|other| *other != seat);
        let (is_own, is_carried) = (vote.by == seat, vote.undecided.is_empty());
        if !yes {
            self.announce_for_good(seat, if is_own { " withdraws that" } else { " declines" });
            self.decline(format!("{} would rather play on as it is.", self.seat_name(seat)));
        } else if is_carried {
            self.carry_open_vote();
        }
        self.show();
        Ok(())
    }

    pub(super) fn close_vote_if_late(&mut self) {
        let Some(&Vote { by, silence_agrees, .. }) = self.votes.open().filter(|vote| vote.time_left.is_zero()) else {
            return;
        };
        if silence_agrees {
            self.carry_open_vote();
        } else {
            self.announce_for_good(by, " did not get everyone's answer in time");
            self.decline("Not everyone agreed in time.".to_owned());
        }
    }

    pub(super) fn end_vote(&mut self) {
        if self.votes.open.take().is_some() {
            self.show();
        }
    }

    fn decline(&mut self, reason: String) {
        let decisions = self.decisions();
        if std::mem::replace(&mut self.votes.declined_at, decisions) != decisions {
            self.votes.declined.clear();
        }
        self.votes.declined.extend(self.votes.open.take().map(|(vote, proposal)| (vote.by, proposal)));
        self.tell_all(&Update::Notice(reason));
    }

    fn carry_open_vote(&mut self) {
        let Some((Vote { by, .. }, proposal)) = self.votes.open.take() else { return };
        if let Err(reason) = self.carry(by, proposal) {
            self.tell_all(&Update::Notice(reason));
        }
        self.show();
    }

    fn carry(&mut self, by: PlayerId, proposal: Proposal) -> Handled {
        match proposal {
            Proposal::GoBack(place) => {
                self.votes.declined.clear();
                self.go_back(by, place);
            }
            Proposal::Tool(tool, _) => self.act(by, Answer::Tool(tool)),
            Proposal::GiveSeat(seat) => self.votes.agreed_seat = Some(seat),
            Proposal::Draw => self.end_in_draw(by)?,
            Proposal::MoveOn(seat) => self.excuse(seat, self.now),
            Proposal::GoOn => self.go_on()?,
        }
        Ok(())
    }
}
