//! Games that are stopped for the night, and seats that change hands.

use rummage_engine::rules::{Outcome, PlayerId};
use rummage_engine::{Request, WhenDropped};

use super::server::{enter, follow, serve};
use super::*;

const DAY: u64 = 24 * 3600;

/// Gives the default answer to each question until one of the games shows what is wanted.
pub async fn play_until(world: &World, games: &[&Match], wanted: impl Fn(&Snapshot) -> bool) -> Snapshot {
    let step = |game: &&Match| {
        let mut updates = std::iter::from_fn(|| game.poll());
        updates.find_map(|update| match update {
            Update::Snapshot(snapshot) if wanted(&snapshot) => Some(*snapshot),
            Update::Snapshot(snapshot) => {
                let asked = snapshot.question.filter(|_| !snapshot.status.is_held())?;
                game.send(Request::Answer { question: asked.number, answer: asked.prompt.default_answer() });
                None
            }
            _ => None,
        })
    };
    world.find(|| games.iter().find_map(step)).await
}

#[test]
fn a_servers_game_that_everyone_has_left_is_there_weeks_later() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let lobby = enter(world, &ana, &address).await;
        lobby.create(settings(2), None);
        let owner = follow(world, &ana, &lobby).await;
        let guest = world.join(&bo, &owner).await;
        world.start(&[&owner, &guest]).await;
        let game = world.find(|| owner.take_match()).await;
        let before = world.snapshot(&game, |it| it.status.waiting_for.is_some()).await.view;
        drop((owner, guest, lobby, game));
        world.pause(60).await;
        tokio::time::advance(Duration::from_secs(40 * DAY)).await;

        let owner = ana.resume();
        let game = world.find(|| owner.take_match()).await;
        world.pause(600).await;
        let alone = world.snapshot(&game, |_| true).await;
        assert_eq!((alone.view, alone.status.waiting.unwrap().absent), (before, vec![PlayerId(1)]));
        let _guest = bo.resume();
        world.snapshot(&game, |it| !it.status.is_held()).await;
    });
}

#[test]
fn a_game_that_its_host_reopens_first_waits_and_is_still_paused() {
    for when_dropped in [WhenDropped::BotPlays, WhenDropped::Concedes] {
        simulate(0, async |world| {
            let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
            let mut settings = settings(2);
            settings.rules.when_dropped = when_dropped;
            let host = world.host(&ana, settings).await;
            let guest = world.join(&bo, &host).await;
            world.start(&[&host, &guest]).await;
            let game = world.find(|| host.take_match()).await;
            game.send(Request::Pause(true));
            let before = world.snapshot(&game, |it| it.status.paused.is_some()).await.view;
            drop((guest, host));
            world.pause(60).await;

            let host = ana.resume();
            world.pause(1200).await;
            let _guest = bo.resume();
            let game = world.find(|| host.take_match()).await;
            let after = world.snapshot(&game, |it| it.status.waiting.is_none()).await;
            assert_eq!((after.view, after.status.paused), (before, Some(PlayerId(0))));
        });
    }
}

#[test]
fn undoing_the_end_takes_the_room_back_to_its_game_which_outlasts_a_restart_and_counts_once() {
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(2)).await;
        let guest = world.join(&bo, &host).await;
        world.start(&[&host, &guest]).await;
        let began = room(&host).began;
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        play_until(world, &[&games[0], &games[1]], |it| it.view.turn == 2).await;
        games[1].send(Request::Concede);
        world.until(|| room(&host).stage == Stage::Over).await;
        assert_eq!((room(&host).standings[0].name.as_str(), room(&host).standings[0].wins), ("Ana", 1));

        games[1].send(Request::Undo);
        world.snapshot(&games[0], |it| it.status.vote.is_some()).await;
        games[0].send(Request::Agree(true));
        world.until(|| [&host, &guest].iter().all(|pod| room(pod).stage == Stage::Playing)).await;
        assert_eq!(room(&host).standings, []);
        drop((guest, host));
        world.pause(60).await;

        let (host, guest) = (ana.resume(), bo.resume());
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        world.snapshot(&games[0], |it| !it.status.is_held() && it.view.outcome.is_none()).await;
        games[0].send(Request::Concede);
        let end = play_until(world, &[&games[1]], |it| it.view.outcome.is_some()).await.view.outcome;
        world.until(|| room(&guest).stage == Stage::Over).await;
        let room = room(&guest);
        let standings: Vec<_> = room.standings.iter().map(|it| (it.name.as_str(), it.games, it.wins)).collect();
        assert_eq!((end, room.began), (Some(Outcome::Win(vec![PlayerId(1)])), began));
        assert_eq!(standings, [("Bo", 1, 1), ("Ana", 1, 0)]);
    });
}

#[test]
fn the_end_stands_once_a_player_has_left_with_its_secrets() {
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(2)).await;
        let guest = world.join(&bo, &host).await;
        world.start(&[&host, &guest]).await;
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        play_until(world, &[&games[0], &games[1]], |it| it.view.turn == 2).await;
        games[1].send(Request::Concede);
        world.snapshot(&games[0], |it| it.view.outcome.is_some() && it.status.can_undo).await;
        games[0].send(Request::Undo);
        world.snapshot(&games[0], |it| it.status.vote.is_some()).await;
        drop(guest);
        let status = world.snapshot(&games[0], |it| it.status.vote.is_none()).await.status;
        assert!(!status.can_undo && status.moments.is_empty());
    });
}

#[test]
fn a_host_who_is_out_of_the_game_and_restarts_loses_nobody_their_game() {
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(3)).await;
        let guest = world.join(&bo, &host).await;
        host.send(super::room::bot(2));
        world.start(&[&host, &guest]).await;
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        games[0].send(Request::Concede);
        let is_out = |it: &Snapshot| it.view.players[0].lost.is_some() && it.question.is_some();
        let before = play_until(world, &[&games[1]], is_out).await.view;
        drop((guest, host));
        world.pause(60).await;

        let _host = ana.resume();
        world.pause(1200).await;
        let guest = bo.resume();
        let game = world.find(|| guest.take_match()).await;
        assert_eq!(world.snapshot(&game, |it| !it.status.is_held()).await.view, before);
    });
}

#[test]
fn a_latecomer_takes_over_a_bot_and_the_table_gives_an_absent_players_seat_away() {
    simulate(0, async |world| {
        let [ana, bo, cy, di] = ["Ana", "Bo", "Cy", "Di"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(3)).await;
        let guest = world.join(&bo, &host).await;
        host.send(super::room::bot(2));
        world.start(&[&host, &guest]).await;
        let (late, later) = (world.watch(&cy, &host).await.unwrap(), world.watch(&di, &host).await.unwrap());
        late.send(Command::Sit(1));
        assert_eq!(world.notice(&late).await, "Only the players can give you that seat.");
        host.send(Command::Give { seat: 1, to: later.me() });
        assert_eq!(world.notice(&host).await, "That seat's player is here.");
        let name = format!("Cy (for {})", room(&host).seated(2).unwrap().name);
        late.send(Command::Sit(2));
        let game = world.find(|| late.take_match()).await;
        let view = world.snapshot(&game, |it| it.view.seat == Some(PlayerId(2))).await.view;
        assert_eq!((view.players[2].name.as_str(), view.players[2].hand.len()), (name.as_str(), 7));

        drop(guest);
        world.until(|| !room(&host).seated(1).unwrap().connected).await;
        host.send(Command::Give { seat: 1, to: later.me() });
        assert!(world.notice(&host).await.starts_with("Bo may yet come back."));
        world.pause(180).await;
        for yes in [false, true] {
            host.send(Command::Give { seat: 1, to: later.me() });
            let vote = world.snapshot(&game, |it| it.status.vote.is_some()).await.status.vote.unwrap();
            assert_eq!(vote.what, "to give Bo's seat, with its hand, to Di");
            game.send(Request::Agree(yes));
            world.pause(1).await;
            assert_eq!(room(&later).seat_of(later.me()), yes.then_some(1));
        }
        assert_eq!(world.try_join(&bo, &host, JoinOptions::default()).await.err(), Some(Ending::Begun));
        let games = [world.find(|| host.take_match()).await, world.find(|| later.take_match()).await];
        game.send(Request::StandIn(true));
        play_until(world, &[&games[0], &games[1]], |it| it.view.turn == 4).await;
    });
}
