//! Pods that are hosted from a plain save.

use std::path::PathBuf;

use rummage_engine::rules::PlayerId;
use rummage_engine::{Seat, Setup, Table};

use super::*;

/// A game that is about to begin. The seats that are called Bot are bots'.
fn save(world: &World, names: &[&str]) -> PathBuf {
    let seat = |name: &&str| {
        let deck = starter_decks()[0].for_game(&STARTERS).unwrap();
        Seat::new(name.to_string(), deck, (*name == "Bot").then_some(Level::Normal))
    };
    let rules = HouseRules { max_turns: Some(4), life: Some(33), ..HouseRules::default() };
    let setup = Setup { seats: names.iter().map(seat).collect(), rules, seed: 1.into() };
    let file = world.folder.path().join("friday.rummage");
    std::fs::write(&file, Table::new(setup, std::time::Instant::now()).unwrap().save("Friday").unwrap()).unwrap();
    file
}

fn host_save(machine: &Machine, file: &std::path::Path) -> Result<Pod, OpenError> {
    let exposure = Exposure { listen: SocketAddr::new(machine.ip(), 0), ..Exposure::loopback() };
    Pod::host_save(&machine.client, HostOptions { settings: PodSettings::default(), password: None, exposure }, file)
}

#[test]
fn a_saved_game_waits_for_its_people_who_get_the_seats_of_their_names() {
    simulate(0, async |world| {
        let file = save(world, &["Cy", "Bot", "Bo", "Ana"]);
        let host = world.entered(host_save(&world.machine("Ana"), &file).unwrap()).await.unwrap();
        let game = world.find(|| host.take_match()).await;
        let bo = world.join(&world.machine("Bo"), &host).await;
        world.pause(600).await;
        let absent = |it: &Snapshot| it.status.waiting.as_ref().is_some_and(|it| it.absent == [PlayerId(0)]);
        let view = world.snapshot(&game, absent).await.view;
        assert_eq!((view.seat, view.turn, view.players[0].life), (Some(PlayerId(3)), 0, 33));

        let mut di = pilot(world.join(&world.machine("Di"), &host).await);
        world.until(|| di.step().is_ok() && di.view.is_some()).await;
        assert_eq!(di.view.as_ref().unwrap().seat, None);
        di.wants_a_seat = true;
        world.until(|| di.step().is_ok() && di.view.as_ref().is_some_and(|it| it.seat.is_some())).await;
        assert_eq!(Vec::from_iter(room(&di.pod).players().map(|it| it.name.as_str())), ["Di", "Bot", "Bo", "Ana"]);
        world.snapshot(&game, |it| it.status.waiting.is_none()).await;
        game.send(rummage_engine::Request::StandIn(true));
        let views = world.finish(&mut [pilot(bo), di]).await;
        assert_eq!((&views[0].outcome, views[0].players[0].name.as_str()), (&views[1].outcome, "Di (for Cy)"));
    });
}

#[test]
fn the_host_of_a_save_of_bots_watches_and_a_file_that_is_no_save_is_named() {
    simulate(0, async |world| {
        let (ana, file) = (world.machine("Ana"), save(world, &["Bot", "Bot"]));
        let views = world.finish(&mut [pilot(host_save(&ana, &file).unwrap())]).await;
        assert_eq!((views[0].seat, views[0].turn), (None, 4));
        std::fs::write(&file, "scribbles").unwrap();
        assert!(host_save(&ana, &file).err().unwrap().to_string().contains("friday.rummage: the file is damaged"));
    });
}
