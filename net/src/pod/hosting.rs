//! A pod that a player's own machine runs.

use std::net::SocketAddr;

use tokio::task::JoinHandle;

use super::seat::Way;
use super::{OpenError, Pod, PodState, Remembered, Runner};
use crate::client::Shared;
use crate::host::HostState;
use crate::limits::HOST_CONNECTIONS;
use crate::quic::{Caller, Endpoint};
use crate::wire::Hello;
use crate::{Client, Ending, Exposure, Invite, SERVER_PORT, reach};

pub(super) struct Hosting {
    pub runner: Runner,
    /// It ends after the runner, once the guests have been told and the router's port is given back.
    pub outside: JoinHandle<()>,
}

/// With no state, it is read from the pod's folder.
pub(super) fn open(client: &Client, mut remembered: Remembered, state: Option<HostState>) -> Result<Pod, OpenError> {
    let (player, network) = (client.player.clone(), &client.network);
    let folder = remembered.folder(&player);
    let pod = state.map_or_else(|| folder.load(), |state| Ok((state, None)))?;
    let mut exposure = remembered.exposure.take().unwrap_or_else(Exposure::loopback).allowed();
    let endpoint = listen(client, exposure.listen)?;
    exposure.listen = endpoint.address();
    remembered.exposure = Some(exposure.clone());

    let runner = Runner::spawn(network, pod, client.catalog.clone(), folder, Some(player.home().to_owned()));
    let shared = Shared::new(client, PodState::default());
    let (admission, id, hosting_player) = (runner.clone(), remembered.invite.pod, player.clone());
    let welcome = move |Caller { link, origin, hello }| match hello {
        _ if hosting_player.read(|details| details.blocked.contains_key(&link.key)) => link.refuse(Ending::Banned),
        Hello::Pod(join) if join.pod == id => admission.admit(link, origin, join),
        Hello::Pod(_) => link.refuse(Ending::Vanished),
        Hello::Server(_) => link.refuse(Ending::NoSuchServer),
    };
    let (state, listing) = (shared.clone(), runner.listing.clone());
    let invite = Invite { via: exposure.server.clone(), ..remembered.invite.clone() };
    let report = move |reach: crate::Reach| {
        let invite = reach.addresses().map(|addresses| Invite { addresses, ..invite.clone() });
        state.update(|state| (state.invite, state.reach) = (invite, Some(reach)));
    };
    let outside = network.links().spawn(async move {
        tokio::select! {
            () = endpoint.answer(HOST_CONNECTIONS, welcome) => {}
            () = reach::publish(&endpoint, &player, id, &exposure, listing, report) => {}
        }
        endpoint.drain().await;
    });
    Ok(Pod::seated(client, shared, remembered, Way::Here(Hosting { runner, outside })))
}

/// With no port given it tries the usual one first, which a firewall may have been opened for.
fn listen(client: &Client, address: SocketAddr) -> Result<Endpoint, OpenError> {
    let open = |address| Endpoint::open(&client.network, address, client.player.keys(), true);
    let usual =
        (address.port() == 0 && !address.ip().is_loopback()).then(|| SocketAddr::new(address.ip(), SERVER_PORT + 1));
    usual
        .and_then(|usual| open(usual).ok())
        .map_or_else(|| open(address), Ok)
        .map_err(|error| OpenError::Listen(address, error))
}
