//! What it takes for another machine to go on with a pod.

use rummage_engine::rules::PlayerId;

use super::{Host, HostState};
use crate::{Key, Stage};

impl HostState {
    /// What may lie on the host's disk in the clear. The sealed game has the rest, and guests bring their own decks.
    pub fn public(&self) -> HostState {
        let mut state = self.without_shuffle();
        let is_hosts = |member: &super::Member| member.key == self.host || member.bot.is_some();
        state
            .members
            .iter_mut()
            .filter(|it| self.stage == Stage::Playing || !is_hosts(it))
            .for_each(|it| it.deck = None);
        state
    }

    pub fn without_shuffle(&self) -> HostState {
        HostState { shares: Vec::new(), ..self.clone() }
    }

    pub fn take_over(&mut self, host: Key) {
        (self.host, self.owner) = (host, host);
    }

    /// This pod, with the people and the game of one that was saved.
    pub fn with_game_of(self, mut saved: HostState) -> HostState {
        let HostState { host, pod, secret, password, owner, run_by_server, settings, .. } = self;
        saved.settings.public = settings.public;
        HostState { host, pod, secret, password, owner, run_by_server, ..saved }
    }
}

impl Host {
    pub fn state(&self) -> &HostState {
        &self.state
    }

    pub fn is_run_by_server(&self) -> bool {
        self.state.run_by_server
    }

    /// Tells the pod's games apart.
    pub fn game_number(&self) -> u64 {
        self.state.terms
    }

    pub fn has_outcome(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.game().outcome().is_some())
    }

    /// While it is on, the table is not advanced.
    pub fn withhold(&mut self, on: bool) {
        self.is_withheld = on;
    }

    /// The people with a seat who have not left for good, and whether each is still in the game.
    pub fn people(&self) -> Vec<(Key, bool)> {
        let Some(table) = &self.table else { return Vec::new() };
        let is_in_game = |seat| table.is_in_game(PlayerId(seat as u8));
        let stay = self
            .state
            .players()
            .filter(|it| it.bot.is_none() && !it.vacant && (!it.left_at.is_zero() || self.links.contains_key(&it.key)));
        stay.map(|person| (person.key, self.state.seat_of(person.key).is_some_and(is_in_game))).collect()
    }
}
