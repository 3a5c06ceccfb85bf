//! Who plays with and against whom (CR 102, 803, 805, 808, 810, 904).

use rummage_model::CounterKind;
use serde::{Deserialize, Serialize};

use crate::{Game, PlayerId, PlayerSet, SEATS, SetupError};

/// Teammates sit together (CR 808.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sides {
    #[default]
    EachAlone,
    /// The two players across are opponents, and the two neighbours neither opponents nor teammates.
    Star,
    /// This many, as even as the seats allow (CR 808).
    Teams(u8),
    /// CR 810
    TwoHeadedGiant,
    /// This player against a team of all the others (CR 904.13).
    Archenemy(PlayerId),
}

/// CR 803. Left is the next seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Left,
    Right,
}

impl Sides {
    pub fn check(self, seats: usize) -> Result<(), SetupError> {
        let need = match self {
            _ if !SEATS.contains(&seats) => return Err(SetupError::Seats(seats)),
            Sides::Star if seats != 5 => "Star needs five players",
            Sides::TwoHeadedGiant if seats != 4 => "Two-Headed Giant needs four players",
            Sides::Teams(..2) => "a game between teams needs two of them",
            Sides::Teams(teams) if seats <= teams.into() => "a game between teams needs more players than teams",
            Sides::Archenemy(seat) if seat.index() >= seats => "the archenemy has no seat",
            _ => return Ok(()),
        };
        Err(SetupError::Sides(need))
    }

    /// The seat's team, from 0. `None` in a game without teams.
    pub fn team(self, seat: PlayerId, seats: usize) -> Option<usize> {
        match self {
            Sides::EachAlone | Sides::Star => None,
            Sides::Teams(teams) => Some(seat.index() * usize::from(teams) / seats.max(1)),
            Sides::TwoHeadedGiant => Some(seat.index() / 2),
            Sides::Archenemy(archenemy) => Some(usize::from(seat != archenemy)),
        }
    }

    /// Everyone is on their own team.
    pub fn are_teammates(self, a: PlayerId, b: PlayerId, seats: usize) -> bool {
        a == b || self.team(a, seats).is_some_and(|team| self.team(b, seats) == Some(team))
    }

    pub fn are_opponents(self, a: PlayerId, b: PlayerId, seats: usize) -> bool {
        match self {
            Sides::EachAlone => a != b,
            Sides::Star => matches!(a.0.abs_diff(b.0), 2 | 3),
            _ => !self.are_teammates(a, b, seats),
        }
    }

    /// Whether a team has one turn, one life total and one fate (CR 805, 810.8-9).
    pub fn act_as_one(self) -> bool {
        matches!(self, Sides::TwoHeadedGiant | Sides::Archenemy(_))
    }

    /// CR 810.10, 904.13c
    pub fn share_poison(self) -> bool {
        self == Sides::TwoHeadedGiant
    }

    /// CR 704.5c, 810.8d
    pub fn lethal_poison(self) -> u32 {
        if self.share_poison() { 15 } else { 10 }
    }

    /// Who goes first. `roll` gives a number below the one that it is given.
    pub(crate) fn starting_player(self, seats: u8, roll: impl FnOnce(u8) -> u8) -> PlayerId {
        match self {
            Sides::EachAlone | Sides::Star => PlayerId(roll(seats)),
            Sides::TwoHeadedGiant => PlayerId(2 * roll(2)),
            // CR 904.6
            Sides::Archenemy(archenemy) => archenemy,
            // CR 808.4
            Sides::Teams(teams) => {
                let team = Some(usize::from(roll(teams)));
                let members: Vec<_> =
                    (0..seats).map(PlayerId).filter(|it| self.team(*it, seats.into()) == team).collect();
                members[members.len() / 2]
            }
        }
    }

    /// CR 103.8
    pub(crate) fn draw_in_first_turn(self, players: usize) -> bool {
        players > 2 && self != Sides::TwoHeadedGiant
    }
}

impl Game {
    pub(crate) fn are_opponents(&self, a: PlayerId, b: PlayerId) -> bool {
        self.settings.sides.are_opponents(a, b, self.players.len())
    }

    pub(crate) fn are_teammates(&self, a: PlayerId, b: PlayerId) -> bool {
        self.settings.sides.are_teammates(a, b, self.players.len())
    }

    pub(crate) fn team_of(&self, player: PlayerId) -> Vec<PlayerId> {
        self.seats().filter(|other| self.are_teammates(player, *other)).collect()
    }

    /// Whether they have one turn, one life total and one fate.
    pub(crate) fn act_as_one(&self, a: PlayerId, b: PlayerId) -> bool {
        a == b || (self.settings.sides.act_as_one() && self.are_teammates(a, b))
    }

    /// The player, and all who act as one with them.
    pub(crate) fn heads(&self, player: PlayerId) -> PlayerSet {
        match self.settings.sides.act_as_one() {
            true => self.seats().filter(|other| self.are_teammates(player, *other)).collect(),
            false => PlayerSet::only(player),
        }
    }

    /// The player, and all who have the same counters of this kind (CR 810.10).
    pub(crate) fn sharing(&self, player: PlayerId, kind: CounterKind) -> PlayerSet {
        let is_shared = kind == CounterKind::Poison && self.settings.sides.share_poison();
        if is_shared { self.heads(player) } else { PlayerSet::only(player) }
    }

    /// The first in turn order of those who act as one with the player (CR 805.2).
    pub(crate) fn primary_player(&self, player: PlayerId) -> PlayerId {
        let mut from_outside = self.seats_from(player).skip_while(|other| self.act_as_one(player, *other));
        from_outside.find(|other| self.act_as_one(player, *other)).unwrap_or(player)
    }

    /// CR 805.4a
    pub(crate) fn is_active(&self, player: PlayerId) -> bool {
        self.act_as_one(player, self.turn.active)
    }

    /// One, unless a team shares its turn.
    pub(crate) fn active_players(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        self.heads(self.turn.active).iter()
    }

    /// CR 506.2, 801.3, 803.1
    pub(crate) fn may_attack(&self, player: PlayerId, defender: PlayerId) -> bool {
        self.are_opponents(player, defender)
            && self.is_in_range(player, defender)
            && self.settings.attack.is_none_or(|direction| self.neighbor(player, direction) == Some(defender))
    }

    /// The nearest other player who is still in the game, whichever way the turns go.
    pub(crate) fn neighbor(&self, player: PlayerId, direction: Direction) -> Option<PlayerId> {
        let others = self.seats().cycle().skip(player.index() + 1).take(self.players.len() - 1);
        let mut others = others.filter(|it| self.is_playing(*it));
        if direction == Direction::Left { others.next() } else { others.last() }
    }
}
