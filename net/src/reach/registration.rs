//! A host's standing connection to a server, which introduces its guests.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{interval, sleep};

use crate::client::backoff;
use crate::quic::{Pipe, Endpoint, call_server};
use crate::wire::{FromServer, Hello, ToServer, ServerHello};
use crate::{Connection, Ending, Listing, Player, PodId, ServerAddress};

/// The server learns the host's ping and present address this often.
const REFRESH: Duration = Duration::from_secs(10);

pub(crate) async fn keep(
    endpoint: &Endpoint,
    player: &Player,
    server: &ServerAddress,
    pod: PodId,
    mut listing: watch::Receiver<Option<Listing>>,
    report: impl Fn(Connection),
) {
    for failures in 1.. {
        let Err(why) = register(endpoint, player, server, pod, &mut listing, &report).await;
        report(Connection::Reconnecting(why));
        sleep(backoff(failures)).await;
    }
}

async fn register(
    endpoint: &Endpoint,
    player: &Player,
    server: &ServerAddress,
    pod: PodId,
    listing: &mut watch::Receiver<Option<Listing>>,
    report: &impl Fn(Connection),
) -> Result<std::convert::Infallible, Ending> {
    let link = call_server(endpoint, &player.pinned(server)).await?;
    _ = player.pin(server, link.key);
    let (relay, connection) = (link.address(), link.connection.clone());
    let mut pipe: Pipe<FromServer, ToServer> = link.greet(Hello::Server(ServerHello::Host(pod)));
    let mut refresh = interval(REFRESH);
    loop {
        tokio::select! {
            message = pipe.next() => {
                match message? {
                    FromServer::Welcome => report(Connection::Connected),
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
