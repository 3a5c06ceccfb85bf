//! The options of `host` and `join` that say how the internet is used.

use crate::{Access, PublicAddress};

#[derive(Debug, Default, clap::Args)]
pub struct AccessOptions {
    /// Ask the router for a port, by PCP, NAT-PMP and UPnP
    #[arg(long)]
    pub map_port: bool,
    /// Where the internet reaches this machine, by a UDP port that you have forwarded
    #[arg(long, value_name = "NAME[:PORT]")]
    public_address: Option<PublicAddress>,
    /// Contact no STUN server and no DHT
    #[arg(long)]
    no_lookup: bool,
}

impl AccessOptions {
    pub(super) fn access(&self) -> Access {
        let access = if self.no_lookup { Access::default() } else { Access::from_env() };
        Access { map_port: self.map_port, public_address: self.public_address.clone(), ..access }
    }
}
