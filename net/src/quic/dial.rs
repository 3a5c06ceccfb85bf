//! Calling a server, and calling someone to whom a server or a player makes the introduction.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Endpoint, Link, Pipe};
use crate::limits::{ADDRESSES, PATIENCE};
use crate::wire::{FromServer, Hello, ServerHello, ToServer};
use crate::{Ending, Key, PodId, ServerAddress};

/// How long the ways that cost a third party nothing are given first.
pub(crate) const HEAD_START: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    Direct,
    /// Direct too, once each side had opened its router for the other.
    Punched,
    /// By a server or a player.
    Relayed,
}

/// Where a caller binds: on loopback, if it calls nothing else.
pub(crate) fn local_address(addresses: &[SocketAddr], server: Option<&ServerAddress>) -> SocketAddr {
    let mut targets = addresses.iter().map(|it| Some(it.ip())).chain(server.map(|server| server.name.parse().ok()));
    let is_local = targets.all(|ip| matches!(ip, Some(IpAddr::V4(ip)) if ip.is_loopback()));
    if is_local { (Ipv4Addr::LOCALHOST, 0).into() } else { (Ipv6Addr::UNSPECIFIED, 0).into() }
}

/// Of two failures to connect, the one that says more.
pub(crate) fn more_telling(first: Ending, second: Ending) -> Ending {
    let is_vague = matches!(first, Ending::Unreachable | Ending::WrongFingerprint);
    if is_vague && second != Ending::Unreachable { second } else { first }
}

async fn first_success<T: 'static>(mut tries: JoinSet<Result<T, Ending>>) -> Result<T, Ending> {
    let mut failure = Ending::Unreachable;
    while let Some(outcome) = tries.join_next().await {
        match outcome.unwrap_or(Err(Ending::Unreachable)) {
            Ok(won) => return Ok(won),
            Err(why) => failure = more_telling(failure, why),
        }
    }
    Err(failure)
}

pub(crate) async fn call_server(endpoint: &Endpoint, server: &ServerAddress) -> Result<Link, Ending> {
    let addresses = tokio::net::lookup_host((server.name.as_str(), server.port)).await.or(Err(Ending::NoSuchServer))?;
    let call = |address| {
        let (endpoint, key) = (endpoint.clone(), server.key);
        async move { endpoint.call(address, key).await }
    };
    first_success(addresses.take(ADDRESSES).map(call).collect()).await
}

/// The server may be the host itself.
pub(crate) async fn by_server(
    endpoint: &Endpoint,
    server: &ServerAddress,
    host: Key,
    pod: PodId,
) -> Result<(Link, Route), Ending> {
    let link = call_server(endpoint, server).await?;
    if link.key == host {
        return Ok((link, Route::Direct));
    }
    by_introduction(endpoint, link, Hello::Server(ServerHello::Call(host, pod)), host).await
}

/// Asks the other end of `link` for an introduction to `key`. Then it tries a punched hole, and then the relay.
pub(crate) async fn by_introduction(
    endpoint: &Endpoint,
    link: Link,
    hello: Hello,
    key: Key,
) -> Result<(Link, Route), Ending> {
    let relay = link.address();
    let mut pipe: Pipe<FromServer, ToServer> = link.greet(hello);
    let answer = timeout(PATIENCE, pipe.next()).await.or(Err(Ending::Unreachable))??;
    let FromServer::Meet(seen, ticket) = answer else { return Err(Ending::Garbled) };
    let tunnel = endpoint.tunnel(ticket, relay, seen);
    let call = |(wait, address, route)| {
        let endpoint = endpoint.clone();
        async move {
            sleep(wait).await;
            Ok((endpoint.call(address, Some(key)).await?, route))
        }
    };
    let ways = [(Duration::ZERO, seen, Route::Punched), (HEAD_START, tunnel, Route::Relayed)];
    first_success(ways.into_iter().map(call).collect()).await
}
