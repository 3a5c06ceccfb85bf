//! A pod that a player's own machine runs.

use super::seat::Way;
use super::{OpenError, Pod, PodState, Remembered, Runner};
use crate::client::Shared;
use crate::host::HostState;
use crate::peers::Peers;
use crate::quic::Caller;
use crate::wire::Hello;
use crate::{Client, Ending};

pub(super) struct Hosting {
    pub runner: Runner,
}

/// With no state, it is read from the pod's folder.
pub(super) fn open(client: &Client, mut remembered: Remembered, state: Option<HostState>) -> Result<Pod, OpenError> {
    let (player, network) = (client.player.clone(), &client.network);
    let folder = remembered.folder(&player);
    let pod = state.map_or_else(|| folder.load(), |state| Ok((state, None)))?;
    let shared = Shared::new(client, PodState::default());
    let peers = Peers::open(client, &mut remembered, &shared)?;
    let runner = Runner::spawn(network, pod, client.catalog.clone(), folder, Some(player.home().to_owned()));
    let (admission, id) = (runner.clone(), remembered.invite.pod);
    peers.answer(move |Caller { link, origin, hello }| match hello {
        _ if player.read(|details| details.blocked.contains_key(&link.key)) => link.refuse(Ending::Banned),
        Hello::Pod(join) if join.pod == id => admission.admit(link, origin, join),
        Hello::Server(_) => link.refuse(Ending::NoSuchServer),
        _ => link.refuse(Ending::Vanished),
    });
    peers.publish(runner.listing.clone());
    Ok(Pod::seated(client, shared, remembered, Some(peers), Way::Here(Hosting { runner })))
}
