//! Finding a way to a pod: every address at once, then a punched hole, then the relay.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Link, Pipe, Endpoint};
use crate::limits::{ADDRESSES, PATIENCE};
use crate::wire::{FromServer, Hello, ToServer, ServerHello};
use crate::{Ending, Invite, Key, ServerAddress};

/// How long the ways that cost the server nothing are given first.
const HEAD_START: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    Direct,
    /// Direct too, once a server had introduced the two.
    Punched,
    Relayed,
}

/// Where a caller binds: on loopback, if it calls nothing else.
pub(crate) fn local_address(addresses: &[SocketAddr], server: Option<&ServerAddress>) -> SocketAddr {
    let mut targets = addresses.iter().map(|it| Some(it.ip())).chain(server.map(|server| server.name.parse().ok()));
    let is_local = targets.all(|ip| matches!(ip, Some(IpAddr::V4(ip)) if ip.is_loopback()));
    if is_local { (Ipv4Addr::LOCALHOST, 0).into() } else { (Ipv6Addr::UNSPECIFIED, 0).into() }
}

/// The first to succeed, or else the failure that says the most.
async fn race<T: 'static>(mut tries: JoinSet<Result<T, Ending>>) -> Result<T, Ending> {
    let mut failure = Ending::Unreachable;
    while let Some(outcome) = tries.join_next().await {
        match outcome {
            Ok(Ok(won)) => return Ok(won),
            Ok(Err(why))
                if matches!(failure, Ending::Unreachable | Ending::WrongFingerprint) && why != Ending::Unreachable =>
            {
                failure = why
            }
            _ => {}
        }
    }
    Err(failure)
}

async fn call_after(
    endpoint: Endpoint,
    wait: Duration,
    address: SocketAddr,
    key: Option<Key>,
    route: Route,
) -> Result<(Link, Route), Ending> {
    sleep(wait).await;
    Ok((endpoint.call(address, key).await?, route))
}

pub(crate) async fn visit(endpoint: &Endpoint, server: &ServerAddress) -> Result<Link, Ending> {
    let addresses = tokio::net::lookup_host((server.name.as_str(), server.port)).await.or(Err(Ending::NoSuchServer))?;
    let call = |address| call_after(endpoint.clone(), Duration::ZERO, address, server.key, Route::Direct);
    Ok(race(addresses.take(ADDRESSES).map(call).collect()).await?.0)
}

pub(crate) async fn dial(endpoint: Endpoint, invite: Invite) -> Result<(Link, Route), Ending> {
    let call =
        |address: &SocketAddr| call_after(endpoint.clone(), Duration::ZERO, *address, Some(invite.host), Route::Direct);
    let mut tries: JoinSet<_> = invite.addresses.iter().map(call).collect();
    if let Some(server) = invite.via.clone() {
        tries.spawn(by_way_of(endpoint, server, invite));
    }
    race(tries).await
}

async fn by_way_of(endpoint: Endpoint, server: ServerAddress, invite: Invite) -> Result<(Link, Route), Ending> {
    let link = visit(&endpoint, &server).await?;
    if link.key == invite.host {
        return Ok((link, Route::Direct));
    }
    let relay = link.address();
    let mut pipe: Pipe<FromServer, ToServer> = link.greet(Hello::Server(ServerHello::Call(invite.host, invite.pod)));
    let answer = timeout(PATIENCE, pipe.next()).await.or(Err(Ending::Unreachable))??;
    let FromServer::Meet(host, ticket) = answer else { return Err(Ending::Garbled) };
    let ways =
        [(Duration::ZERO, host, Route::Punched), (HEAD_START, endpoint.tunnel(ticket, relay, host), Route::Relayed)];
    let call = |(wait, address, route)| call_after(endpoint.clone(), wait, address, Some(invite.host), route);
    race(ways.into_iter().map(call).collect()).await
}
