//! A DHT of your own, for `tests/pods/nat.sh`: a node on port 6881 of each address that is given. It knows no others.

use std::net::Ipv4Addr;

use clap::Parser;
use mainline::Dht;

const PORT: u16 = 6881;

#[derive(Parser)]
struct Arguments {
    /// The first is the one to give in RUMMAGE_DHT
    #[arg(required = true)]
    addresses: Vec<Ipv4Addr>,
}

fn main() -> std::io::Result<()> {
    let Arguments { addresses } = Arguments::parse();
    let start = |address: &Ipv4Addr| {
        let first: Vec<_> = addresses.iter().take(1).filter(|first| *first != address).map(|it| (*it, PORT)).collect();
        Dht::builder().server_mode().bootstrap(&first).bind_address(*address).public_ip(*address).port(PORT).build()
    };
    let _nodes = addresses.iter().map(start).collect::<Result<Vec<Dht>, _>>()?;
    loop {
        std::thread::park();
    }
}
