//! A pod that a player's own machine runs: opening it, taking it over, and giving it up.

use std::time::Duration;

use tokio::sync::watch;

use super::opening::read_store;
use super::seat::{Seat, Way};
use super::standby::Verdict;
use super::{OpenError, Opening, Pod, PodFolder, PodState, Remembered, Runner};
use crate::client::{Shared, lock};
use crate::peers::Peers;
use crate::quic::Caller;
use crate::sealed::{Mandate, Players, Role, SealedSave, SharedStore};
use crate::wire::Hello;
use crate::{Client, Digest, Ending, Invite, Key, Stage, now, text};

/// A game that has had no host for longer than this is adjourned, and waits for all its players.
const OUTAGE: Duration = Duration::from_secs(120);

/// A new pod. With a sealed save, it has that game once a majority of its players has joined.
pub(super) fn open(
    client: &Client,
    remembered: Remembered,
    opening: Opening,
    save: Option<SealedSave>,
) -> Result<Pod, OpenError> {
    let (store, folder) = (opening.store.clone(), remembered.folder(&client.player));
    let (catalog, keys) = (client.catalog.clone(), client.player.keys().clone());
    seat(client, remembered, store, || {
        Way::Here(Runner::spawn(&client.network, (opening, save), catalog, folder, keys))
    })
}

/// From the pod's folder.
pub(super) fn reopen(client: &Client, mut remembered: Remembered) -> Result<Pod, OpenError> {
    let folder = remembered.folder(&client.player);
    let (store, damage) = read_store(&folder);
    // The room is stored after its game, and nobody is sent a game that this disk has not taken.
    let never_began = folder.room().is_ok_and(|room| matches!(room.stage, Stage::Gathering | Stage::Shuffling));
    // The others have the game, and an empty room would have them delete it.
    if remembered.playing && remembered.seated.names.len() > 1 && !never_began && !lock(&store).has_file() {
        return seat(client, remembered, store, Way::sealed);
    }
    let (pod, damage) = match (Opening::load(&folder, client.player.keys(), &store)?, damage) {
        (Some(opening), damage) => (open(client, remembered, opening, None)?, damage),
        (None, Some(damage)) if remembered.seated.names.len() < 2 => return Err(damage.into()),
        (None, damage) => {
            // The disk may have taken the game, and nothing after it.
            if !remembered.playing {
                (remembered.playing, remembered.seated) = (true, players_of(&folder, &store));
            }
            (seat(client, remembered, store, Way::sealed)?, damage)
        }
    };
    damage.into_iter().for_each(|damage| pod.shared.notify(damage.to_string()));
    Ok(pod)
}

fn players_of(folder: &PodFolder, store: &SharedStore) -> Players {
    let (room, store) = (folder.room().ok(), lock(store));
    let name = |key| text::name(&room.as_ref().map(|room| room.name(key)).unwrap_or_default(), "Player");
    let names = store.game().holders().into_iter().map(|key| (key, name(key))).collect();
    Players { game: store.game().position().term.game, began: 0, names }
}

fn seat(
    client: &Client,
    mut remembered: Remembered,
    store: SharedStore,
    way: impl FnOnce() -> Way,
) -> Result<Pod, OpenError> {
    let shared = Shared::new(client, PodState::default());
    let peers = Peers::open(client, &mut remembered, &shared)?;
    Ok(Pod::seated(client, shared, (remembered, store), Some(peers), way()))
}

impl Way {
    fn sealed() -> Way {
        Way::Sealed(watch::Sender::new(None))
    }
}

impl Seat {
    /// Tells the endpoint what this machine is to the pod now.
    pub(super) fn take_calls(&self) {
        let runner = if let Way::Here(runner) = &self.way { Some(runner.clone()) } else { None };
        let (player, id, elect) = (self.client.player.clone(), self.remembered.invite.pod, self.standby.answerer());
        // Those who had a seat before this host took over keep it.
        let seated = self.remembered.seated.names.clone();
        let is_blocked =
            move |key| player.read(|details| details.blocked.contains_key(&key)) && !seated.contains_key(&key);
        self.peers.answer(move |Caller { link, origin, hello }| match (hello, &runner) {
            (Hello::Election(pod), _) if pod == id => elect(link),
            _ if is_blocked(link.key) => link.refuse(Ending::Banned),
            (Hello::Pod(join), Some(runner)) if join.pod == id => runner.admit(link, origin, join),
            (Hello::Pod(join), None) if join.pod == id => link.refuse(Ending::NoHost),
            (Hello::Server(_), _) => link.refuse(Ending::NoSuchServer),
            _ => link.refuse(Ending::Vanished),
        });
        match &self.way {
            Way::Here(runner) => self.peers.publish(runner.listing.clone()),
            Way::Sealed(listing) => self.peers.publish(listing.subscribe()),
            Way::Dial(_) => {}
        }
    }

    /// Does what the election asks. Gives whether the way to the host has changed.
    pub(super) async fn follow_election(&mut self) -> bool {
        let way = match self.standby.step() {
            Some(Verdict::Host(mandate, key)) => self.take_over(mandate, key),
            // A second call could overtake the first, which would then replace it.
            Some(Verdict::Follow(host)) if matches!(self.way, Way::Dial(_)) && host == self.remembered.invite.host => {
                None
            }
            Some(Verdict::Follow(host)) => {
                self.step_down().await;
                self.move_to(host);
                Some(Way::Dial(None))
            }
            Some(Verdict::StepDown) => {
                self.step_down().await;
                Some(Way::sealed())
            }
            Some(Verdict::CannotVote(error)) => {
                self.shared.notify(format!("You can't help to choose a host, since your vote can't be saved. {error}"));
                None
            }
            None => None,
        };
        let waiting = self.standby.waiting().or_else(|| self.host_waits.clone());
        if lock(&self.shared.state).waiting != waiting {
            self.shared.update(|state| state.waiting = waiting);
        }
        let Some(way) = way else { return false };
        (self.way, self.has_moved) = (way, true);
        self.take_calls();
        true
    }

    async fn step_down(&mut self) {
        if let Way::Here(runner) = &self.way {
            runner.step_down().await;
            self.standby.election.set_role(Role::Hostless(now()));
        }
    }

    fn take_over(&mut self, mut mandate: Mandate, key: Option<Digest>) -> Option<Way> {
        let mut opening = match Opening::unseal(&self.standby.store, key, mandate.term.number) {
            Ok(opening) => opening,
            Err(error) => {
                self.shared.notify(error.to_string());
                self.standby.election.stand_back();
                return None;
            }
        };
        let Client { player, network, catalog, .. } = self.client.clone();
        opening.state.take_over(player.key());
        mandate.sign_as_opened(&opening.secrets, opening.state.pod, player.key());
        opening.goes_on = self.played_at.is_some_and(|time| now() < time + OUTAGE);
        self.set_host(player.key());
        self.remembered.exposure = Some(self.peers.exposure());
        self.standby.election.set_role(Role::Host);
        self.standby.election.mandate = Some(mandate);
        let folder = self.remembered.folder(&player);
        Some(Way::Here(Runner::spawn(&network, (opening, None), catalog, folder, player.keys().clone())))
    }

    fn set_host(&mut self, host: Key) {
        let Remembered { invite, founder, .. } = &mut self.remembered;
        founder.get_or_insert(invite.host);
        invite.host = host;
    }

    /// From now on this player is that host's guest.
    pub(super) fn move_to(&mut self, host: Key) {
        self.set_host(host);
        let (addresses, via) = (self.peers.addresses_of(host), self.peers.exposure().server);
        self.remembered.invite = Invite { addresses, via, ..self.remembered.invite.clone() };
        self.remembered.exposure = None;
        self.store();
        self.shared.update(|state| state.invite = Some(self.remembered.invite.clone()));
    }

    /// After quitting. A host whom the game no longer needs is remembered as its guest.
    pub(super) async fn stop_hosting(&mut self, has_left: bool) {
        let Way::Here(runner) = &self.way else { return };
        runner.stop().await;
        let successor = {
            let store = lock(&self.standby.store);
            store.game().holders().first().copied().filter(|_| !store.game().counts(self.client.player.key()))
        };
        if let Some(successor) = successor.filter(|_| self.remembered.playing) {
            self.remembered.playing = !has_left;
            self.move_to(successor);
        }
    }
}
