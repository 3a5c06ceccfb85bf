//! An internet in memory, with lag, loss and routers.

use std::collections::{HashMap, HashSet};
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::client::lock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Router {
    None,
    /// Lets in only those that the machine has sent to.
    Cone,
    /// No hole in it can be guessed, so only a machine with no router is ever heard from.
    Symmetric,
}

#[derive(Debug)]
pub struct Internet {
    /// Each packet takes any time up to this, so they overtake one another.
    pub lag: Duration,
    pub loss: f64,
    /// Addresses that nothing reaches or leaves.
    pub cut: HashSet<IpAddr>,
    /// Addresses that reach one another and no others.
    pub apart: HashSet<IpAddr>,
    /// Every packet that was sent.
    pub tap: Option<Vec<Vec<u8>>>,
    pub lost: u64,
    pub sent: u64,
    rng: ChaCha8Rng,
    sockets: HashMap<SocketAddr, Weak<Socket>>,
}

#[derive(Debug)]
struct Socket {
    internet: Arc<Mutex<Internet>>,
    this: Weak<Socket>,
    /// The machine's.
    ip: Arc<Mutex<IpAddr>>,
    outer: Mutex<SocketAddr>,
    router: Router,
    called: Mutex<HashSet<SocketAddr>>,
    arrivals: UnboundedSender<(SocketAddr, Vec<u8>)>,
    inbox: Mutex<UnboundedReceiver<(SocketAddr, Vec<u8>)>>,
}

impl Internet {
    pub fn new(seed: u64) -> Arc<Mutex<Internet>> {
        let (lag, loss, cut, tap, lost, sent, sockets) = Default::default();
        Arc::new(Mutex::new(Internet {
            lag,
            loss,
            cut,
            apart: HashSet::new(),
            tap,
            lost,
            sent,
            rng: ChaCha8Rng::seed_from_u64(seed),
            sockets,
        }))
    }
}

pub fn bind(
    internet: &Arc<Mutex<Internet>>,
    ip: Arc<Mutex<IpAddr>>,
    port: u16,
    router: Router,
) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    let mut net = lock(internet);
    let outer = SocketAddr::new(*lock(&ip), if port == 0 { 10_000 + net.sockets.len() as u16 } else { port });
    let (arrivals, inbox) = mpsc::unbounded_channel();
    let socket = Arc::new_cyclic(|this| Socket {
        internet: internet.clone(),
        this: this.clone(),
        ip,
        outer: Mutex::new(outer),
        router,
        called: Mutex::default(),
        arrivals,
        inbox: Mutex::new(inbox),
    });
    // It takes the place of any socket of a program that has crashed.
    net.sockets.insert(outer, Arc::downgrade(&socket));
    Ok(socket)
}

impl Socket {
    /// Where it is now: it follows a machine that has moved.
    fn outer(&self, net: &mut Internet) -> SocketAddr {
        let (mut outer, ip) = (lock(&self.outer), *lock(&self.ip));
        if outer.ip() != ip && net.sockets.get(&outer).is_some_and(|socket| socket.ptr_eq(&self.this)) {
            net.sockets.insert(*outer, Weak::new());
            outer.set_ip(ip);
            net.sockets.insert(*outer, self.this.clone());
        }
        *outer
    }
}

#[derive(Debug)]
struct Writable;

impl UdpPoller for Writable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Writable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let (mut net, to, packet) = (lock(&self.internet), transmit.destination, transmit.contents.to_vec());
        let outer = self.outer(&mut net);
        lock(&self.called).insert(to);
        net.tap.iter_mut().for_each(|tap| tap.push(packet.clone()));
        let is_current = net.sockets.get(&outer).is_some_and(|socket| std::ptr::eq(socket.as_ptr(), self));
        let is_cut = !is_current || net.cut.contains(&to.ip()) || net.cut.contains(&outer.ip());
        let is_cut = is_cut || net.apart.contains(&to.ip()) != net.apart.contains(&outer.ip());
        let Some(target) = net.sockets.get(&to).and_then(Weak::upgrade).filter(|_| !is_cut) else { return Ok(()) };
        let lets_in = match (self.router, target.router) {
            (_, Router::None) => true,
            (Router::None, _) | (Router::Cone, Router::Cone) => lock(&target.called).contains(&outer),
            _ => false,
        };
        let (lag, loss) = (net.lag, net.loss);
        let (is_lost, delay) = (net.rng.random_bool(loss), lag.mul_f64(net.rng.random()));
        (net.sent, net.lost) = (net.sent + 1, net.lost + u64::from(is_lost));
        if lets_in && !is_lost {
            let (from, arrivals) = (outer, target.arrivals.clone());
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                _ = arrivals.send((from, packet));
            });
        }
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let (addr, packet) = ready!(lock(&self.inbox).poll_recv(context)).unwrap();
        buffers[0][..packet.len()].copy_from_slice(&packet);
        metas[0] = RecvMeta { addr, len: packet.len(), stride: packet.len(), ecn: None, dst_ip: None };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        let outer = *lock(&self.outer);
        Ok(if self.router == Router::None { outer } else { ([192, 168, 0, 2], outer.port()).into() })
    }
}
