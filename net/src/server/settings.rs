//! What a server's operator decides, in `settings.toml`. `docs/server.md` describes it.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::limits::{ADDRESS_CONNECTIONS, ADDRESS_PODS, CHAT_BYTES, PASSWORD_BYTES, SERVER_CONNECTIONS, SERVER_PODS};
use crate::quic::origin_of;
use crate::wire::ServerInfo;
use crate::{Key, SERVER_PORT, ServerAddress};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSettings {
    /// Read only at the start.
    pub listen: SocketAddr,
    pub(super) name: String,
    #[serde(deserialize_with = "address")]
    pub(super) public_address: Option<ServerAddress>,
    /// An empty one is none.
    pub(super) password: String,
    pub(super) notice: String,
    bans: Vec<Ban>,
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Limits {
    pub connections: usize,
    pub connections_per_address: usize,
    pub pods: usize,
    pub pods_per_address: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
enum Ban {
    Key(Key),
    Origin(IpAddr),
}

impl Default for ServerSettings {
    fn default() -> ServerSettings {
        ServerSettings::at((Ipv6Addr::UNSPECIFIED, SERVER_PORT).into())
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            connections: SERVER_CONNECTIONS,
            connections_per_address: ADDRESS_CONNECTIONS,
            pods: SERVER_PODS,
            pods_per_address: ADDRESS_PODS,
        }
    }
}

impl TryFrom<String> for Ban {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Ban, &'static str> {
        let by_address = |_| text.parse().map(|ip| Ban::Origin(origin_of(ip)));
        text.parse().map(Ban::Key).or_else(by_address).or(Err("a ban is a fingerprint of 64 digits, or an IP address"))
    }
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ServerAddress>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

impl ServerSettings {
    /// The defaults, but for the address.
    pub fn at(listen: SocketAddr) -> ServerSettings {
        let (name, public_address, password, notice, bans, limits) = Default::default();
        ServerSettings { listen, name, public_address, password, notice, bans, limits }
    }

    pub(super) fn is_banned(&self, key: Key, origin: IpAddr) -> bool {
        self.bans.contains(&Ban::Key(key)) || self.bans.contains(&Ban::Origin(origin))
    }

    pub(super) fn info(&self) -> ServerInfo {
        let address = self.public_address.as_ref().map(ServerAddress::place);
        ServerInfo { name: self.name.clone(), notice: self.notice.clone(), address }
    }
}

impl FromStr for ServerSettings {
    type Err = String;

    fn from_str(text: &str) -> Result<ServerSettings, String> {
        let settings: ServerSettings = toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        // Clients take no more than these.
        let bounds = [
            ("limits.connections", settings.limits.connections, SERVER_CONNECTIONS),
            ("limits.pods", settings.limits.pods, SERVER_PODS),
            ("the length of `password`", settings.password.len(), PASSWORD_BYTES),
            ("the length of `notice`", settings.notice.len(), CHAT_BYTES),
        ];
        match bounds.into_iter().find(|(_, value, most)| value > most) {
            Some((what, value, most)) => Err(format!("{what} is {value}, and can be at most {most}")),
            None => Ok(settings),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_setting_is_named_with_its_line() {
        let error = |text: &str| text.parse::<ServerSettings>().unwrap_err();
        assert_eq!("".parse(), Ok(ServerSettings::default()));
        assert!(error("name = 'A'\npasword = 'B'").starts_with("line 2: unknown field `pasword`"));
        assert!(error("\n\nbans = ['Eve']").starts_with("line 3: a ban is a fingerprint"));
        assert!(error("public_address = 'a b'").starts_with("line 1: That is not a server's address"));
        assert_eq!(error("[limits]\npods = 501"), "limits.pods is 501, and can be at most 500");
    }

    #[test]
    fn the_example_in_the_operators_page_is_read() {
        let page = include_str!("../../../docs/server.md");
        let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
        let settings: ServerSettings = example.parse().unwrap();
        assert!(settings.is_banned(Key::random(), origin_of("2001:db8:0:1::99".parse().unwrap())));
        assert_eq!(settings.limits, Limits::default());
    }
}
