//! Load for a server: many four-seat pods at once, every seat a bot on its own connection.
//!
//! `tests/pods/serve.sh` runs it. No game starts until every pod is full.

use std::error::Error;
use std::time::{Duration, Instant};

use clap::Parser;
use rummage_engine::bot::Level;
use rummage_engine::catalog::{Catalog, starter_decks};
use rummage_net::{
    Autopilot, Client, Command, Connection, JoinOptions, Lobby, Player, Pod, PodSettings, Reveal, ServerAddress, Stage,
};

#[derive(Parser)]
struct Arguments {
    server: ServerAddress,
    #[arg(default_value_t = 100)]
    pods: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { server, pods } = Arguments::parse();
    let (home, catalog, main) = (tempfile::tempdir()?, Catalog::starter(), std::thread::current());
    let mut pilots = Vec::new();
    for _ in 0..pods {
        let mut invite = None;
        for _ in 0..4 {
            let (player, main) = (Player::open(&home.path().join(pilots.len().to_string()))?, main.clone());
            let client = Client::new(player, catalog.clone(), move || main.unpark());
            if invite.is_none() {
                let lobby = Lobby::enter(&client, &server);
                lobby.create(PodSettings { public: true, ..PodSettings::default() }, None);
                wait(|| Ok(lobby.take_invite().map(|it| invite = Some(it)).is_some()))?;
            }
            let pod = Pod::join(&client, invite.clone().ok_or("no invite")?, JoinOptions::default());
            wait(|| Ok(pod.state().room.is_some()))?;
            pod.choose_deck(&starter_decks()[pilots.len() % 5], Reveal::Commander);
            pilots.push(Autopilot::new(pod, Level::Normal, Duration::ZERO));
        }
    }
    let is_ready = |pilot: &Autopilot| pilot.pod.state().room.is_some_and(|room| room.obstacle().is_none());
    wait(|| step(&mut pilots).map(|()| pilots.iter().all(is_ready)))?;
    pilots.iter().step_by(4).for_each(|owner| owner.pod.send(Command::Start));

    let (began, mut most_at_once, mut dropped) = (Instant::now(), 0, std::collections::BTreeSet::new());
    wait(|| {
        step(&mut pilots)?;
        let is_playing = |owner: &&Autopilot| owner.pod.state().room.is_some_and(|room| room.stage == Stage::Playing);
        most_at_once = most_at_once.max(pilots.iter().step_by(4).filter(is_playing).count());
        dropped.extend(
            pilots.iter().filter(|it| it.pod.state().connection != Connection::Connected).map(|it| it.pod.me()),
        );
        Ok(pilots.iter().all(|pilot| pilot.finished().is_some()))
    })?;
    let outcome = |pilot: &Autopilot| pilot.finished().map(|view| (view.outcome.clone(), view.turn));
    let agreed = pilots.chunks(4).filter(|pod| pod.iter().all(|pilot| outcome(pilot) == outcome(&pod[0]))).count();
    let mut bytes: Vec<u64> = pilots.iter().map(|pilot| pilot.pod.state().traffic).collect();
    bytes.sort_unstable();
    let turns: u32 = pilots.iter().step_by(4).filter_map(outcome).map(|(_, turns)| turns).sum();
    let report = serde_json::json!({ "pods": pods, "most_at_once": most_at_once, "agreed": agreed, "turns": turns,
        "guests_ever_dropped": dropped.len(), "seconds": began.elapsed().as_secs(),
        "median_guest_bytes": bytes.get(bytes.len() / 2), "most_guest_bytes": bytes.last() });
    println!("{report}");
    if agreed == pods { Ok(()) } else { Err("the guests of a pod disagree on its outcome".into()) }
}

fn step(pilots: &mut [Autopilot]) -> Result<(), String> {
    pilots.iter_mut().try_for_each(|pilot| match pilot.pod.state().connection {
        Connection::Ended(why) => Err(why.to_string()),
        _ => pilot.step(),
    })
}

fn wait(mut is_done: impl FnMut() -> Result<bool, String>) -> Result<(), String> {
    let deadline = Instant::now() + Duration::from_secs(3600);
    while !is_done()? {
        if Instant::now() > deadline {
            return Err("no progress in an hour".to_owned());
        }
        std::thread::sleep(Duration::from_millis(5));
        std::thread::park_timeout(Duration::from_millis(100));
    }
    Ok(())
}
