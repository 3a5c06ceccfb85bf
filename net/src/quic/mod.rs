//! The thin shell of QUIC around the state machines.

mod datagrams;
mod dial;
mod endpoint;
mod link;
mod side_stream;
mod socket;
mod stun;
mod tls;
mod window;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};

use quinn::{AsyncUdpSocket, Runtime as _};
use socket2::{Domain, Socket, Type};
use tokio::runtime::{Builder, Handle, Runtime};

pub(crate) use self::datagrams::{Datagrams, Inbound, Outbound};
pub use self::dial::Route;
pub(crate) use self::dial::{HEAD_START, by_introduction, by_server, call_server, local_address, more_telling};
pub(crate) use self::endpoint::{Caller, Endpoint, punch_tag};
#[cfg(test)]
pub(crate) use self::link::ending;
pub(crate) use self::link::{Link, Outlet, Pipe, close};
pub(crate) use self::side_stream::SideStream;
pub(crate) use self::socket::{canonical, is_relayed, origin_of};

use crate::{Access, Digest};

type Bind = dyn Fn(SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> + Send + Sync;

/// Where sockets, threads and time come from.
#[derive(Clone)]
pub struct Network {
    pub access: Access,
    simulation: Option<Simulation>,
    seed: Option<Digest>,
}

#[derive(Clone)]
struct Simulation {
    runtime: Handle,
    bind: Arc<Bind>,
}

static LINKS: LazyLock<Runtime> = LazyLock::new(|| runtime("links", 4 << 20, 2));
static GAMES: LazyLock<Runtime> = LazyLock::new(|| runtime("pods", rummage_engine::bot::STACK_BYTES, 8));

fn runtime(name: &str, stack: usize, most_threads: usize) -> Runtime {
    let threads = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, most_threads);
    let mut builder = Builder::new_multi_thread();
    let runtime = builder.worker_threads(threads).thread_name(name).thread_stack_size(stack).enable_all().build();
    runtime.expect("the system should allow a few threads")
}

impl Network {
    /// This machine's, with no public service. Its threads start when it is first used.
    pub fn system() -> Network {
        Network::with(Access::default())
    }

    pub fn with(access: Access) -> Network {
        Network { access, simulation: None, seed: None }
    }

    /// This machine's, for a test that needs the same shuffles each time. Its secrets can be guessed from the seed.
    pub fn seeded(seed: &str) -> Network {
        Network { seed: Some(Digest::hash("seed", &[seed.as_bytes()])), ..Network::system() }
    }

    /// Everything runs on the current tokio runtime, whose clock may be virtual, and over these sockets.
    #[cfg(test)]
    pub(crate) fn simulated(seed: Digest, bind: Arc<Bind>) -> Network {
        Network {
            simulation: Some(Simulation { runtime: Handle::current(), bind }),
            seed: Some(seed),
            ..Network::system()
        }
    }

    /// What the shares of a shuffle are made from.
    pub(crate) fn entropy(&self) -> Digest {
        self.seed.unwrap_or_else(Digest::random)
    }

    /// For work that never takes long.
    pub(crate) fn links(&self) -> &Handle {
        self.simulation.as_ref().map_or_else(|| LINKS.handle(), |simulation| &simulation.runtime)
    }

    /// For games and files, so that they never hold up a packet.
    pub(crate) fn games(&self) -> &Handle {
        self.simulation.as_ref().map_or_else(|| GAMES.handle(), |simulation| &simulation.runtime)
    }

    /// `[::]` is both IPv4 and IPv6, or IPv4 alone where there is no other.
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        if let Some(simulation) = &self.simulation {
            return (simulation.bind)(address);
        }
        let bind = |address: SocketAddr| {
            let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
            if address.is_ipv6() {
                socket.set_only_v6(false)?;
            }
            // Room for a busy server's bursts, if the system grants it.
            _ = socket.set_recv_buffer_size(4 << 20);
            socket.bind(&address.into())?;
            quinn::TokioRuntime.wrap_udp_socket(socket.into())
        };
        bind(address).or_else(|error| match error.kind() {
            io::ErrorKind::AddrInUse => Err(error),
            _ if address.is_ipv6() && address.ip().is_unspecified() => {
                bind((Ipv4Addr::UNSPECIFIED, address.port()).into())
            }
            _ => Err(error),
        })
    }
}
