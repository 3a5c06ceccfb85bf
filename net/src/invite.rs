//! One line of text that takes a friend to a pod.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::limits::ADDRESSES;
use crate::{Key, PodId, Secret, Token};

/// The UDP port of a server that names none.
pub const SERVER_PORT: u16 = 47470;
/// The UDP port that a host tries first.
pub(crate) const HOST_PORT: u16 = 47471;

const SCHEME: &str = "rummage:";
const FORMAT: u8 = 1;
/// More than any invite, with room for the message that it was pasted in.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    /// The fingerprint of the player or server that runs the pod.
    pub host: Key,
    pub pod: PodId,
    /// `None` for a pod that was found in a list.
    pub secret: Option<Secret>,
    pub addresses: Vec<SocketAddr>,
    /// A server that introduces guests to the host, and relays for them.
    pub via: Option<ServerAddress>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("That is not an invite. An invite starts with \"{SCHEME}\".")]
    NotAnInvite,
    #[error("The invite is cut short or mistyped. Copy the whole of it again.")]
    Damaged,
    #[error("The invite is from a newer Rummage. Update Rummage to use it.")]
    Newer,
}

impl Invite {
    /// The loopback address from which to call it, if it leads nowhere but to this machine.
    pub(crate) fn loopback(&self) -> Option<IpAddr> {
        let named = self.via.iter().filter(|via| via.name != "localhost").map(|via| via.name.parse().ok());
        let ips: Option<Vec<IpAddr>> = self.addresses.iter().map(|address| Some(address.ip())).chain(named).collect();
        let ips = ips.filter(|ips| ips.iter().all(|ip| ip.to_canonical().is_loopback()))?;
        Some(ips.first().copied().filter(|ip| ip.to_canonical().is_ipv6()).unwrap_or(IpAddr::from([127, 0, 0, 1])))
    }
}

fn checksum(body: &[u8]) -> [u8; 3] {
    Token::hash("invite", &[body]).0
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_extend(self, vec![FORMAT]).or(Err(fmt::Error))?;
        bytes.extend(checksum(&bytes));
        write!(f, "{SCHEME}{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

/// Finds the invite in a message, even if a mail program has broken it into quoted lines.
impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Invite, InviteError> {
        let start = text.to_ascii_lowercase().rfind(SCHEME).ok_or(InviteError::NotAnInvite)? + SCHEME.len();
        let rest: String = text[start..].chars().take(LONGEST).collect();
        let mut code = String::new();
        for piece in rest.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)) {
            code += piece;
            let bytes = URL_SAFE_NO_PAD.decode(&code).unwrap_or_default();
            match bytes.split_last_chunk().filter(|(body, sum)| **sum == checksum(body)) {
                Some(([FORMAT, body @ ..], _)) => {
                    let invite = postcard::from_bytes::<Invite>(body).ok();
                    return invite.filter(|invite| invite.addresses.len() <= ADDRESSES).ok_or(InviteError::Damaged);
                }
                Some(_) => return Err(InviteError::Newer),
                None => {}
            }
        }
        Err(InviteError::Damaged)
    }
}

/// Where a server is: `example.org`, `example.org:47470` or `[::1]:47470`, and after a `#` its fingerprint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerAddress {
    pub name: String,
    pub port: u16,
    /// Without one, the server is held to the key that it had on the first visit.
    pub key: Option<Key>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is not a server's address. Write it as NAME, NAME:PORT or NAME:PORT#FINGERPRINT.")]
pub struct NotAnAddress;

impl ServerAddress {
    /// Without the fingerprint.
    pub fn place(&self) -> String {
        let ServerAddress { name, port, .. } = self;
        if name.contains(':') { format!("[{name}]:{port}") } else { format!("{name}:{port}") }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.place())?;
        self.key.iter().try_for_each(|key| write!(f, "#{key}"))
    }
}

impl FromStr for ServerAddress {
    type Err = NotAnAddress;

    fn from_str(text: &str) -> Result<ServerAddress, NotAnAddress> {
        ServerAddress::parse(text, SERVER_PORT)
    }
}

impl ServerAddress {
    fn parse(text: &str, usual_port: u16) -> Result<ServerAddress, NotAnAddress> {
        let (place, key) = text.trim().split_once('#').map_or((text.trim(), None), |(place, key)| (place, Some(key)));
        let key = key.map(str::parse).transpose().or(Err(NotAnAddress))?;
        if let Ok(address) = place.parse::<SocketAddr>() {
            return Ok(ServerAddress { name: address.ip().to_string(), port: address.port(), key });
        }
        if let Ok(address) = place.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(ServerAddress { name: address.to_string(), port: usual_port, key });
        }
        let (name, port) = place.split_once(':').map_or((place, Ok(usual_port)), |(name, port)| (name, port.parse()));
        let is_name = (1..=253).contains(&name.len())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-_".contains(letter));
        let port = port.ok().filter(|_| is_name).ok_or(NotAnAddress)?;
        Ok(ServerAddress { name: name.to_ascii_lowercase(), port, key })
    }
}

/// Where the internet reaches this machine, by a port that was forwarded by hand: `NAME` or `NAME:PORT`.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicAddress {
    pub name: String,
    pub port: u16,
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicAddress, &'static str> {
        match ServerAddress::parse(text, HOST_PORT) {
            Ok(ServerAddress { name, port: port @ 1.., key: None }) => Ok(PublicAddress { name, port }),
            _ => Err("That is not a public address. Write a name or an IP address, and perhaps :PORT."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_on_loopback_only_if_its_addresses_and_its_server_are() {
        let is_loopback = |address: &str, server: &str| {
            let (addresses, via) = (vec![address.parse().unwrap()], server.parse().ok());
            Invite { host: Token([1; 32]), pod: Token([2; 8]), secret: None, addresses, via }.loopback().is_some()
        };
        assert!(is_loopback("[::1]:1", "") && is_loopback("127.0.0.1:1", "localhost:2"));
        assert!(!is_loopback("192.0.2.1:1", "localhost") && !is_loopback("127.0.0.1:1", "example.org"));
    }
}
