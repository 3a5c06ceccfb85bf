//! Leaving and coming back.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_engine::rules::{Outcome, PlayerId};
use rummage_engine::{Request, WhenDropped};

use super::*;

#[derive(Debug, Default)]
struct Faults {
    cuts: u32,
    moves: u32,
    guest_restarts: u32,
    host_restarts: u32,
    packets: u64,
    lost: u64,
}

/// A four-player game: what each seat sees at its end.
fn play(seed: u64, settings: &PodSettings, mut faults: Option<&mut Faults>) -> Vec<View> {
    simulate(seed, async |world| {
        let machines = ["Ana", "Bo", "Cy", "Di"].map(|name| world.machine(name));
        let mut pilots = vec![pilot(world.host(&machines[0], settings.clone()).await)];
        for machine in &machines[1..] {
            pilots.push(pilot(world.join(machine, &pilots[0].pod).await));
        }
        // A shuffle that is called off is made anew, so the faults begin once the seed is fixed.
        world.start(&pilots.iter().map(|pilot| &pilot.pod).collect::<Vec<_>>()).await;
        let Some(faults) = &mut faults else { return world.finish(&mut pilots).await };
        world.net().lag = Duration::from_millis(500);
        world.net().loss = 0.15;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        // The first fault comes early, so that a short game has one too.
        let mut calm_seconds = 1..10;
        loop {
            let calm = Duration::from_secs(rng.random_range(std::mem::replace(&mut calm_seconds, 20..200)));
            if let Ok(views) = timeout(calm, world.finish(&mut pilots)).await {
                faults.packets += world.net().sent;
                faults.lost += world.net().lost;
                return views;
            } else if room(&pilots[0].pod).stage == Stage::Over {
                continue;
            }
            let (seat, kind) = (rng.random_range(0..4), rng.random_range(0..3));
            let (machine, outage) = (&machines[seat], Duration::from_secs(rng.random_range(1..30)));
            world.net().cut.insert(machine.ip());
            if kind == 0 {
                drop(pilots.remove(seat));
                tokio::time::sleep(outage).await;
                pilots.insert(seat, pilot(machine.resume()));
                *if seat == 0 { &mut faults.host_restarts } else { &mut faults.guest_restarts } += 1;
            } else if kind == 1 && seat > 0 {
                *lock(&machine.ip) = world.address();
                faults.moves += 1;
            } else {
                _ = timeout(outage, world.finish(&mut pilots)).await;
                faults.cuts += 1;
            }
            world.net().cut.remove(&machine.ip());
        }
    })
}

/// `RUMMAGE_FAULT_SEEDS=0..200` plays those whole games, in place of one short one.
#[test]
fn games_under_lag_loss_and_disconnects_end_as_they_do_without() {
    let asked = seeds("RUMMAGE_FAULT_SEEDS");
    let settings = if asked.is_some() { PodSettings::default() } else { settings(4) };
    let (mut faults, mut differing) = (Faults::default(), Vec::new());
    for seed in asked.unwrap_or(0..1) {
        let (calm, stormy) = (play(seed, &settings, None), play(seed, &settings, Some(&mut faults)));
        differing.extend((calm != stormy).then_some(seed));
        let View { outcome, turn, .. } = &calm[0];
        println!("seed {seed}: {outcome:?} on turn {turn}, the same: {}; so far {faults:?}", calm == stormy);
    }
    assert_eq!(differing, [0; 0]);
    assert!(faults.lost > 0 && faults.cuts + faults.moves + faults.guest_restarts + faults.host_restarts > 0);
}

struct Duel {
    machines: [Machine; 2],
    host: Pod,
    guest: Pod,
    games: [Match; 2],
}

/// The guest is asked first.
async fn duel(world: &World, when_dropped: WhenDropped) -> Duel {
    let machines = ["Ana", "Bo"].map(|name| world.machine(name));
    let rules = HouseRules { first_player: Some(PlayerId(1)), when_dropped, ..HouseRules::default() };
    let host = world.host(&machines[0], PodSettings { rules, ..settings(2) }).await;
    let guest = world.join(&machines[1], &host).await;
    world.start(&[&host, &guest]).await;
    let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
    Duel { machines, host, guest, games }
}

#[test]
fn a_guest_whose_answer_was_lost_comes_back_from_a_new_address_to_the_same_prompt() {
    simulate(0, async |world| {
        let Duel { machines, host: _host, guest, games } = duel(world, WhenDropped::BotPlays).await;
        let asked = world.snapshot(&games[1], |it| it.question.is_some()).await.question.unwrap();
        world.net().cut.insert(machines[1].ip());
        games[1].send(Request::Answer { question: asked.number, answer: asked.prompt.default_answer() });
        let away = world.snapshot(&games[0], |it| !it.status.away.is_empty()).await.status.away;
        assert_eq!(away, [(PlayerId(1), Duration::from_secs(180))]);
        world.until(|| matches!(guest.state().connection, Connection::Reconnecting(_))).await;

        *lock(&machines[1].ip) = world.address();
        assert_eq!(world.find(|| games[1].poll()).await, Update::Refused(guest::ANSWER_LOST.to_owned()));
        assert_eq!(world.snapshot(&games[1], |_| true).await.question, Some(asked));
        world.snapshot(&games[0], |it| it.status.away.is_empty()).await;
    });
}

#[test]
fn a_bot_holds_the_seat_after_the_countdown_until_its_player_restarts() {
    simulate(0, async |world| {
        let Duel { machines, host: _host, guest, games } = duel(world, WhenDropped::BotPlays).await;
        drop(guest);
        let began = Instant::now();
        world.snapshot(&games[0], |it| it.status.stand_ins == [PlayerId(1)] && it.question.is_some()).await;
        assert_eq!(began.elapsed().as_secs(), 180);
        let _guest = machines[1].resume();
        world.snapshot(&games[0], |it| it.status.stand_ins.is_empty()).await;
    });
}

#[test]
fn a_player_concedes_by_leaving_or_by_staying_away_where_the_house_says_so() {
    for leaves in [true, false] {
        simulate(0, async |world| {
            let Duel { host: _host, guest, games, machines } = duel(world, WhenDropped::Concedes).await;
            if leaves {
                guest.leave();
            }
            drop(guest);
            let began = Instant::now();
            // One who concedes during the mulligans leaves before the first priority.
            let asked = world.snapshot(&games[0], |it| it.question.is_some()).await.question.unwrap();
            games[0].send(Request::Answer { question: asked.number, answer: asked.prompt.default_answer() });
            let outcome = world.snapshot(&games[0], |it| it.view.outcome.is_some()).await.view.outcome;
            assert_eq!(
                (outcome, began.elapsed().as_secs()),
                (Some(Outcome::Win(vec![PlayerId(0)])), if leaves { 0 } else { 180 })
            );
            assert_eq!(Remembered::list(&machines[1].client.player).0[0].playing, !leaves);
        });
    }
}

#[test]
fn a_host_that_crashed_goes_on_under_the_same_invite() {
    simulate(0, async |world| {
        let Duel { machines, host, guest, games } = duel(world, WhenDropped::BotPlays).await;
        let (invite, before) = (host.state().invite, world.snapshot(&games[1], |it| it.question.is_some()).await);
        world.net().cut.insert(machines[0].ip());
        drop(host);
        world.pause(3600).await;
        assert_eq!(guest.state().connection, Connection::Reconnecting(Ending::Unreachable));

        world.net().cut.clear();
        let host = world.entered(machines[0].resume()).await.unwrap();
        assert_eq!(host.state().invite, invite);
        let after = world.snapshot(&games[1], |_| true).await;
        assert_eq!((after.view, after.question), (before.view, before.question));
    });
}
