//! A host's standing connection to a server, which introduces its guests.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{interval, sleep};

use crate::client::backoff;
use crate::quic::{Endpoint, Pipe, call_server};
use crate::wire::{FromServer, Hello, ServerHello, ToServer};
use crate::{Connection, Ending, Listing, Player, PodId, ServerAddress};

/// The server learns the host's ping and present address this often.
const REFRESH: Duration = Duration::from_secs(10);

/// `report` is also given the server's public address, if it has one.
pub(crate) async fn keep(
    endpoint: &Endpoint,
    player: &Player,
    server: &ServerAddress,
    pod: PodId,
    mut listing: watch::Receiver<Option<Listing>>,
    report: impl Fn(Connection, Option<ServerAddress>),
) {
    for failures in 1.. {
        let Err(why) = register(endpoint, player, server, pod, &mut listing, &report).await;
        if !why.passes() && why != Ending::TooManyTries {
            report(Connection::Ended(why), None);
            return std::future::pending().await;
        }
        report(Connection::Reconnecting(why), None);
        sleep(backoff(failures)).await;
    }
}

async fn register(
    endpoint: &Endpoint,
    player: &Player,
    server: &ServerAddress,
    pod: PodId,
    listing: &mut watch::Receiver<Option<Listing>>,
    report: &impl Fn(Connection, Option<ServerAddress>),
) -> Result<std::convert::Infallible, Ending> {
    let link = call_server(endpoint, &player.pinned(server)).await?;
    _ = player.pin(server, link.key);
    let (relay, connection, key) = (link.address(), link.connection.clone(), link.key);
    let (password, mut public_address) = (player.server_password(server), None);
    let mut pipe: Pipe<FromServer, ToServer> = link.greet(Hello::Server(ServerHello::Host { pod, password }));
    let mut refresh = interval(REFRESH);
    loop {
        tokio::select! {
            message = pipe.next() => {
                match message? {
                    FromServer::Info(info) => public_address = info.public_address(key),
                    FromServer::Welcome => report(Connection::Connected, public_address.clone()),
                    FromServer::Meet(guest, ticket) => {
                        endpoint.tunnel(ticket, relay, guest);
                        endpoint.punch(pod, vec![guest]);
                    }
                    _ => return Err(Ending::Garbled),
                }
                continue;
            }
            Ok(()) = listing.changed() => {}
            _ = refresh.tick() => {}
        }
        pipe.send(ToServer::List(
            listing.borrow_and_update().clone().map(|it| Listing { ping: connection.rtt(), ..it }),
        ));
    }
}
