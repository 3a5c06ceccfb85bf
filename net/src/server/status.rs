//! What a server's operator is shown of it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::{Key, PodId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerStatus {
    pub name: String,
    pub address: SocketAddr,
    pub fingerprint: Key,
    /// In seconds since 1970.
    pub started: u64,
    pub connections: usize,
    pub relayed: usize,
    pub lobby: Vec<Person>,
    pub pods: Vec<PodStatus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub fingerprint: Key,
    pub address: IpAddr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PodStatus {
    pub id: PodId,
    pub run_by_server: bool,
    /// `None` for a private pod.
    pub name: Option<String>,
}

impl fmt::Display for ServerStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ServerStatus { address, fingerprint, connections, relayed, lobby, pods, .. } = self;
        let minutes = crate::now().as_secs().saturating_sub(self.started) / 60;
        writeln!(f, "Serving on UDP {address}, for {minutes} min. Its fingerprint is {fingerprint}.")?;
        write!(
            f,
            "Connections: {connections}. Relayed: {relayed}. In the lobby: {}. Pods: {}.",
            lobby.len(),
            pods.len()
        )?;
        for Person { name, fingerprint, address } in lobby {
            write!(f, "\n  {fingerprint} {address} {name}")?;
        }
        for PodStatus { id, run_by_server, name } in pods {
            let runner = if *run_by_server { "the server" } else { "a player" };
            write!(f, "\n  pod {id}, run by {runner}: {}", name.as_deref().unwrap_or("private"))?;
        }
        Ok(())
    }
}
