//! A pod in a list: a server's, or the LAN's.

use std::time::Duration;

use rummage_engine::Variant;
use serde::{Deserialize, Serialize};

use crate::{Key, PodId, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The player or server that runs it.
    pub host: Key,
    pub pod: PodId,
    pub name: String,
    pub variant: Variant,
    pub seats: usize,
    /// By people and bots.
    pub taken: usize,
    /// The people in it, the longest present first. The LAN does not tell.
    pub people: Vec<(Key, String)>,
    pub has_password: bool,
    pub run_by_server: bool,
    pub playing: bool,
    pub bracket_cap: Option<u8>,
    /// The round trip to its host by way of the server, and so seldom too low. Zero on the LAN.
    pub ping: Duration,
}

impl Listing {
    pub fn is_open(&self) -> bool {
        !self.playing && self.taken < self.seats
    }

    /// Within the limits, whoever wrote it.
    pub(crate) fn tidied(mut self) -> Listing {
        self.name = text::name(&self.name, "Commander");
        self.seats = self.seats.min(*rummage_engine::rules::SEATS.end());
        self.taken = self.taken.min(self.seats);
        self.people.truncate(self.seats + crate::limits::SPECTATORS);
        self.people.iter_mut().for_each(|(_, name)| *name = text::name(name, "Player"));
        self.ping = self.ping.min(crate::limits::PATIENCE);
        self
    }
}

/// The default lets every pod through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each must be in the name of the pod or of someone in it.
    pub words: String,
    /// With any number of teams, range or archenemy.
    pub variant: Option<Variant>,
    pub open_only: bool,
    pub no_password: bool,
    pub server_run_only: bool,
    pub seats: Option<usize>,
    /// Only pods that cap the bracket at this or lower.
    pub bracket_cap: Option<u8>,
    pub max_ping: Option<Duration>,
}

impl Filter {
    pub fn allows(&self, pod: &Listing) -> bool {
        let names = pod.people.iter().fold(pod.name.clone(), |all, (_, name)| all + " " + name).to_lowercase();
        self.words.to_lowercase().split_whitespace().all(|word| names.contains(word))
            && self.variant.is_none_or(|variant| variant.name() == pod.variant.name())
            && (!self.open_only || pod.is_open())
            && (!self.no_password || !pod.has_password)
            && (!self.server_run_only || pod.run_by_server)
            && self.seats.is_none_or(|seats| seats == pod.seats)
            && self.bracket_cap.is_none_or(|cap| pod.bracket_cap.is_some_and(|theirs| theirs <= cap))
            && self.max_ping.is_none_or(|ping| pod.ping <= ping)
    }
}
