//! Whole pods over real QUIC, on an internet in memory and under virtual time.

mod bad_input;
mod chat;
mod faults;
mod from_save;
mod group;
mod internet;
mod meeting;
mod room;
mod sealing;
mod secrets;
mod server;
mod succession;
mod versions;
mod voice;
mod waiting;

use std::cell::Cell;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use rummage_engine::bot::{Level, STACK_BYTES};
use rummage_engine::catalog::{Catalog, starter_decks};
use rummage_engine::rules::View;
use rummage_engine::{HouseRules, Match, Snapshot, Update};
use tempfile::TempDir;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use self::internet::{Internet, Router};
use crate::client::lock;
use crate::*;

static STARTERS: LazyLock<Catalog> = LazyLock::new(Catalog::starter);

struct World {
    seed: u64,
    internet: Arc<Mutex<Internet>>,
    folder: TempDir,
    woken: Arc<Notify>,
    addresses: Cell<u32>,
    keys: Cell<u32>,
}

struct Machine {
    client: Client,
    /// Its sockets move with it.
    ip: Arc<Mutex<IpAddr>>,
}

fn simulate<T: Send>(seed: u64, test: impl AsyncFnOnce(&World) -> T + Send) -> T {
    let run = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        let (folder, (woken, addresses, keys)) = (tempfile::tempdir().unwrap(), Default::default());
        runtime.block_on(test(&World { seed, internet: Internet::new(seed), folder, woken, addresses, keys }))
    };
    // Fixes the start of time before any clock is virtual.
    now();
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

fn settings(seats: usize) -> PodSettings {
    PodSettings { seats, rules: HouseRules { max_turns: Some(12), ..HouseRules::default() }, ..PodSettings::default() }
}

fn seeds(variable: &str) -> Option<std::ops::Range<u64>> {
    let range = std::env::var(variable).ok()?;
    let (first, end) = range.split_once("..").expect("seeds are written as 0..200");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

fn room(pod: &Pod) -> Arc<Room> {
    pod.state().room.unwrap()
}

fn lines(pod: &Pod) -> Vec<String> {
    pod.chat().entries().map(|entry| entry.line.to_string()).collect()
}

impl World {
    fn net(&self) -> MutexGuard<'_, Internet> {
        lock(&self.internet)
    }

    fn address(&self) -> IpAddr {
        IpAddr::V4((0xc612_0001 + self.addresses.replace(self.addresses.get() + 1)).into())
    }

    /// Writes the next key that the seed gives, unless there is one.
    fn seed_key(&self, file: &std::path::Path) {
        if !file.exists() {
            let number = self.keys.replace(self.keys.get() + 1);
            stored::write(file, &Digest::hash("key", &[&self.seed.to_le_bytes(), &number.to_le_bytes()])).unwrap();
        }
    }

    fn machine(&self, name: &str) -> Machine {
        self.behind(name, Router::None)
    }

    fn behind(&self, name: &str, router: Router) -> Machine {
        let key_file = |number: u8| self.folder.path().join(format!("{name}/players/{number}/key.json"));
        self.seed_key(&(1..).map(key_file).find(|file| !file.exists()).unwrap());
        let player = Player::open(&self.folder.path().join(name)).unwrap();
        player.edit(|details| details.profile.name = name.to_owned()).unwrap();
        let (ip, internet, woken) = (Arc::new(Mutex::new(self.address())), self.internet.clone(), self.woken.clone());
        let (at, seed) = (ip.clone(), Digest::hash(name, &[&self.seed.to_le_bytes()]));
        let bind = move |address: SocketAddr| internet::bind(&internet, at.clone(), address.port(), router);
        let (network, wake) = (Network::simulated(seed, Arc::new(bind)), Arc::new(move || woken.notify_one()));
        Machine { client: Client { player, catalog: STARTERS.clone(), network, wake }, ip }
    }

    async fn find<T>(&self, mut look: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(1800);
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(Instant::now() < deadline, "it never happened (seed {})", self.seed);
            _ = timeout(Duration::from_millis(500), self.woken.notified()).await;
        }
    }

    async fn until(&self, mut holds: impl FnMut() -> bool) {
        self.find(|| holds().then_some(())).await
    }

    async fn pause(&self, seconds: u64) {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
    }

    async fn entered(&self, pod: Pod) -> Result<Pod, Ending> {
        let outcome = self.find(|| match pod.state() {
            PodState { connection: Connection::Ended(why), .. } => Some(Err(why)),
            state => state.room.and(state.invite).map(|_| Ok(())),
        });
        outcome.await.map(|()| pod)
    }

    async fn host(&self, machine: &Machine, settings: PodSettings) -> Pod {
        self.host_via(machine, settings, None).await
    }

    async fn host_via(&self, machine: &Machine, settings: PodSettings, server: Option<ServerAddress>) -> Pod {
        let exposure = Exposure { listen: SocketAddr::new(machine.ip(), 0), server, ..Exposure::loopback() };
        self.entered(Pod::host(&machine.client, HostOptions { settings, password: None, exposure }).unwrap())
            .await
            .unwrap()
    }

    async fn try_join(&self, machine: &Machine, pod: &Pod, options: JoinOptions) -> Result<Pod, Ending> {
        self.entered(Pod::join(&machine.client, pod.state().invite.unwrap(), options)).await
    }

    async fn join(&self, machine: &Machine, pod: &Pod) -> Pod {
        self.try_join(machine, pod, JoinOptions::default()).await.unwrap()
    }

    async fn watch(&self, machine: &Machine, pod: &Pod) -> Result<Pod, Ending> {
        self.try_join(machine, pod, JoinOptions { spectate: true, password: None }).await
    }

    async fn ending(&self, pod: &Pod) -> Ending {
        self.find(|| if let Connection::Ended(why) = pod.state().connection { Some(why) } else { None }).await
    }

    async fn notice(&self, pod: &Pod) -> String {
        self.find(|| pod.take_notice()).await
    }

    /// The first pod's owner starts a game of starter decks.
    async fn start(&self, pods: &[&Pod]) {
        for (pod, deck) in pods.iter().zip(starter_decks().iter().cycle().skip(self.seed as usize % 5)) {
            pod.choose_deck(deck, Reveal::Commander);
            pod.set_ready(true);
        }
        self.until(|| room(pods[0]).obstacle().is_none()).await;
        pods[0].send(Command::Start);
        self.until(|| pods.iter().all(|pod| room(pod).stage == Stage::Playing)).await;
    }

    async fn snapshot(&self, game: &Match, wanted: impl Fn(&Snapshot) -> bool) -> Snapshot {
        let snapshots = || {
            std::iter::from_fn(|| game.poll())
                .filter_map(|update| if let Update::Snapshot(it) = update { Some(*it) } else { None })
        };
        self.find(|| snapshots().find(&wanted)).await
    }

    async fn finish(&self, pilots: &mut [Autopilot]) -> Vec<View> {
        self.find(|| {
            pilots.iter_mut().for_each(|pilot| pilot.step().unwrap());
            pilots.iter().map(|pilot| pilot.finished().cloned()).collect()
        })
        .await
    }
}

impl Machine {
    fn ip(&self) -> IpAddr {
        *lock(&self.ip)
    }

    fn resume(&self) -> Pod {
        Pod::resume(&self.client, &Remembered::list(&self.client.player).0[0]).unwrap()
    }
}

fn pilot(pod: Pod) -> Autopilot {
    Autopilot::new(pod, Level::Normal, Duration::ZERO)
}
