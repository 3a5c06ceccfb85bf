//! How a group's games have ended.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::Key;
use crate::limits::STANDINGS;

/// One person's record in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub key: Key,
    pub name: String,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standings {
    earlier: Vec<Standing>,
    /// Of the game on show. It is kept apart, because its end can still be undone.
    pub latest: Vec<Standing>,
}

impl Standings {
    /// The most wins first.
    pub fn totals(&self) -> Vec<Standing> {
        let mut totals = self.earlier.clone();
        for latest in &self.latest {
            match totals.iter_mut().find(|total| total.key == latest.key) {
                Some(total) => {
                    total.name.clone_from(&latest.name);
                    total.games = total.games.saturating_add(latest.games);
                    total.wins = total.wins.saturating_add(latest.wins);
                    total.draws = total.draws.saturating_add(latest.draws);
                }
                None => totals.push(latest.clone()),
            }
        }
        totals.sort_by_key(|total| (Reverse(total.wins), Reverse(total.draws), Reverse(total.games)));
        totals.truncate(STANDINGS);
        totals
    }

    /// The latest game's end is final.
    pub fn settle(&mut self) {
        *self = Standings { earlier: self.totals(), latest: Vec::new() };
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.latest.is_empty()
    }
}
