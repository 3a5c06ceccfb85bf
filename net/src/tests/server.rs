use rummage_engine::Variant;

use super::*;
use crate::chat::Channel;

pub fn serve(world: &World, machine: &Machine) -> (Server, ServerAddress) {
    let (home, listen) = (world.folder.path().join("server"), SocketAddr::new(machine.ip(), SERVER_PORT));
    world.seed_key(&home.join("server/key.json"));
    (
        Server::start(&machine.client.network, &home, ServerSettings::at(listen), STARTERS.clone()).unwrap(),
        machine.ip().to_string().parse().unwrap(),
    )
}

pub async fn enter(world: &World, machine: &Machine, address: &ServerAddress) -> Lobby {
    let lobby = Lobby::enter(&machine.client, address);
    world.until(|| lobby.state().people.contains_key(&machine.client.player.key())).await;
    lobby
}

pub async fn follow(world: &World, machine: &Machine, lobby: &Lobby) -> Pod {
    let invite = world.find(|| lobby.take_invite()).await;
    world.entered(Pod::join(&machine.client, invite, JoinOptions::default())).await.unwrap()
}

#[test]
fn players_behind_routers_meet_through_a_hole_or_else_a_relay_that_sees_no_text() {
    for (router, route) in [(Router::Cone, Route::Punched), (Router::Symmetric, Route::Relayed)] {
        simulate(0, async |world| {
            let (_server, address) = serve(world, &world.machine("Server"));
            world.net().lag = Duration::from_millis(40);
            world.net().tap = Some(Vec::new());
            let host = world.host_via(&world.behind("Ana", router), settings(2), Some(address)).await;
            world.until(|| host.state().reach.unwrap().to_string().starts_with("Anyone with the invite")).await;
            let mut pilots = [pilot(world.join(&world.behind("Bo", router), &host).await), pilot(host)];
            pilots[0].pod.say(Channel::Table, "a plain secret");
            world.start(&[&pilots[1].pod, &pilots[0].pod]).await;
            let views = world.finish(&mut pilots).await;
            assert_eq!((&views[0].outcome, pilots[0].pod.state().route), (&views[1].outcome, Some(route)));
            assert!(lines(&pilots[1].pod).contains(&"<Bo> a plain secret".to_owned()));

            let tap = world.net().tap.take().unwrap();
            assert_eq!(
                tap.iter().filter(|packet| packet.len() > 9 && packet[0] == 0).count() > 20,
                route == Route::Relayed
            );
            assert!(!tap.iter().any(|packet| packet.windows(12).any(|bytes| bytes == b"plain secret")));
        });
    }
}

#[test]
fn the_lobby_lists_public_pods_and_tells_where_friends_are() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        world.net().lag = Duration::from_millis(100);
        let [ana, bo, cy] = ["Ana", "Bo", "Cy"].map(|name| world.machine(name));
        let public = world
            .host_via(&ana, PodSettings { name: "Dragons".into(), public: true, ..settings(2) }, Some(address.clone()))
            .await;
        let _private = world.host_via(&cy, settings(2), Some(address.clone())).await;
        let lobby = enter(world, &bo, &address).await;
        world.pause(2).await;
        let (state, all) = (lobby.state(), Filter::default());
        let [listing] = &state.pods(&all)[..] else { panic!("{state:?}") };
        assert!(listing.ping > state.ping && !state.ping.is_zero());
        assert_eq!(state.pods(&Filter { words: "drag ana".into(), open_only: true, ..all.clone() }).len(), 1);
        assert_eq!(state.pods(&Filter { seats: Some(4), ..all.clone() }), []);
        let presence = [&ana, &bo, &cy].map(|machine| state.presence(machine.client.player.key()));
        assert!(matches!(presence, [Presence::InPod(_), Presence::InLobby, Presence::Away]));

        lobby.say(Channel::Table, "anyone?");
        world.pause(1).await;
        let later = enter(world, &cy, &address).await;
        world.until(|| later.chat().search("<Bo> anyone?").count() == 1).await;
        let invite = state.invite(listing);
        let _guest = world.entered(Pod::join(&bo.client, invite.clone(), JoinOptions::default())).await.unwrap();
        world.until(|| lobby.state().pods(&Filter { open_only: true, ..all.clone() }).is_empty()).await;
        drop(public);
        world.until(|| lobby.state().pods(&all).is_empty()).await;
        assert_eq!(
            world.entered(Pod::join(&cy.client, invite, JoinOptions::default())).await.err(),
            Some(Ending::Vanished)
        );
    });
}

#[test]
fn quick_join_fills_one_pod_before_it_opens_another() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        let machines: Vec<Machine> = (0..6).map(|number| world.machine(&format!("P{number}"))).collect();
        let lobbies: Vec<Lobby> = machines.iter().map(|machine| Lobby::enter(&machine.client, &address)).collect();
        lobbies.iter().for_each(|lobby| lobby.quick_join(Variant::Commander));
        let mut pods = Vec::new();
        for (machine, lobby) in machines.iter().zip(&lobbies) {
            pods.push(follow(world, machine, lobby).await);
        }
        world.pause(1).await;
        assert_eq!(lobbies[0].state().pods(&Filter::default()).iter().map(|pod| pod.taken).collect::<Vec<_>>(), [2, 4]);
        pods.clear();
        world.until(|| lobbies[0].state().pods(&Filter::default()).is_empty()).await;
    });
}

#[test]
fn a_servers_pod_passes_to_the_longest_present_player_and_outlasts_a_restart() {
    simulate(0, async |world| {
        let (place, ana) = (world.machine("Server"), world.machine("Ana"));
        let (server, address) = serve(world, &place);
        let lobby = enter(world, &ana, &address).await;
        lobby.create(settings(4), None);
        let owner = follow(world, &ana, &lobby).await;
        let _watcher = world.watch(&world.machine("Watcher"), &owner).await.unwrap();
        let mut pilots = [
            pilot(world.join(&world.machine("Bo"), &owner).await),
            pilot(world.join(&world.machine("Cy"), &owner).await),
        ];
        assert!(room(&owner).trust().starts_with("A server runs this pod"));
        drop(owner);
        world.until(|| room(&pilots[1].pod).owner == pilots[0].pod.me()).await;
        world.start(&[&pilots[0].pod, &pilots[1].pod]).await;

        drop(server);
        world.until(|| matches!(pilots[0].pod.state().connection, Connection::Reconnecting(_))).await;
        let _server = serve(world, &place);
        let views = world.finish(&mut pilots).await;
        assert_eq!(views[0].outcome, views[1].outcome);
        assert_eq!(pilots[0].pod.state().shuffle, Some(ShuffleCheck::Fair));
    });
}

#[test]
fn a_server_is_held_to_its_first_key_and_limits_the_pods_of_one_address() {
    simulate(0, async |world| {
        let (place, ana) = (world.machine("Server"), world.machine("Ana"));
        let (server, address) = serve(world, &place);
        let lobby = enter(world, &ana, &address).await;
        (0..9).for_each(|_| lobby.create(settings(4), None));
        assert!(world.find(|| lobby.take_notice()).await.ends_with("8 from one address."));
        drop((server, lobby));
        world.pause(1).await;
        std::fs::remove_dir_all(world.folder.path().join("server")).unwrap();
        let _impostor = serve(world, &place);
        let lobby = Lobby::enter(&ana.client, &address);
        world.until(|| lobby.state().connection == Connection::Ended(Ending::WrongFingerprint)).await;
    });
}

#[test]
fn quick_join_and_the_list_keep_the_ways_to_play_apart() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        let mut seated = Vec::new();
        for (name, variant) in [("Ana", Variant::Commander), ("Bo", Variant::Star), ("Cy", Variant::Star)] {
            let machine = world.machine(name);
            let lobby = enter(world, &machine, &address).await;
            lobby.quick_join(variant);
            seated.push((follow(world, &machine, &lobby).await, lobby));
        }
        world.pause(1).await;
        let listed = |variant| {
            let pods = seated[0].1.state().pods(&Filter { variant: Some(variant), ..Filter::default() });
            pods.iter().map(|pod| (pod.taken, pod.seats)).collect::<Vec<_>>()
        };
        assert_eq!((listed(Variant::Commander), listed(Variant::Star)), (vec![(1, 4)], vec![(2, 5)]));
        assert_eq!(room(&seated[2].0).settings.rules.variant, Variant::Star);
    });
}

#[test]
fn a_servers_password_guards_its_lobby_but_not_an_invite_which_has_its_public_address() {
    simulate(0, async |world| {
        let (server, address) = serve(world, &world.machine("Server"));
        let text = format!("password = 'fish'\nname = 'Inn'\npublic_address = '[::ffff:{}]'", address.name);
        server.configure(text.parse().unwrap()).await;
        let ana = world.machine("Ana");
        let give =
            |word: &str| ana.client.player.edit(|it| _ = it.server_passwords.insert(address.place(), word.into()));
        give("fowl").unwrap();
        for why in [Ending::ServerPassword; 5].into_iter().chain([Ending::TooManyTries]) {
            let lobby = Lobby::enter(&ana.client, &address);
            world.until(|| lobby.state().connection == Connection::Ended(why)).await;
        }
        world.pause(60).await;
        give("fish").unwrap();
        let lobby = enter(world, &ana, &address).await;
        assert_eq!(ana.client.player.details().server_names[&address.place()], "Inn");
        lobby.create(settings(2), None);
        let pods = [follow(world, &ana, &lobby).await, world.host_via(&ana, settings(2), Some(address.clone())).await];
        world.pause(1).await;
        for pod in &pods {
            let invite = Invite { addresses: Vec::new(), ..pod.state().invite.unwrap() };
            assert!(invite.via.as_ref().unwrap().name.starts_with("::ffff:"));
            world.entered(Pod::join(&world.machine("Bo").client, invite, JoinOptions::default())).await.unwrap();
        }
    });
}

#[test]
fn new_settings_hold_at_once_and_a_stopped_server_tells_everyone() {
    simulate(0, async |world| {
        let (server, address) = serve(world, &world.machine("Server"));
        let (ana, eve) = (world.machine("Ana"), world.machine("Eve"));
        let lobby = enter(world, &ana, &address).await;
        lobby.create(settings(4), None);
        let owner = follow(world, &ana, &lobby).await;
        let banned = world.join(&eve, &owner).await;
        let status = server.status().await.unwrap();
        assert_eq!((status.connections, &status.lobby[0].name[..], status.pods.len()), (3, "Ana", 1));

        let text = format!("notice = 'Back at six'\nbans = ['{}']\n[limits]\npods = 1", banned.me());
        server.configure(text.parse().unwrap()).await;
        assert_eq!(world.ending(&banned).await, Ending::ServerBan);
        assert_eq!(world.try_join(&eve, &owner, JoinOptions::default()).await.err(), Some(Ending::ServerBan));
        assert_eq!(lobby.state().notice, "Back at six");
        assert!(lines(&owner).iter().any(|line| line.ends_with("From the server: Back at six")));
        lobby.create(settings(4), None);
        assert!(world.find(|| lobby.take_notice()).await.starts_with("This server has at most 1 pods"));

        server.stop().await;
        assert_eq!(lobby.state().connection, Connection::Reconnecting(Ending::ServerStopped));
        assert_eq!(owner.state().connection, Connection::Reconnecting(Ending::Suspended));
    });
}

#[test]
fn a_client_of_the_first_release_is_told_to_update_in_words_that_it_reads() {
    simulate(0, async |world| {
        let (place, bo) = (world.machine("Server"), world.machine("Bo"));
        let (_server, host) = (serve(world, &place), world.host(&world.machine("Ana"), settings(2)).await);
        let endpoint = quic::Endpoint::open(&bo.client.network, (bo.ip(), 0).into(), bo.client.player.keys(), false);
        for address in [host.state().invite.unwrap().addresses[0], (place.ip(), SERVER_PORT).into()] {
            let link = endpoint.as_ref().unwrap().call(address, None).await.unwrap();
            let connection = link.connection.clone();
            link.write_and_never_read(b"RMGE\0\0\0\x01").await;
            let quinn::ConnectionError::ApplicationClosed(close) = connection.closed().await else { panic!() };
            assert_eq!(close.reason, format!(r#"{{"Version":{PROTOCOL}}}"#));
        }
    });
}
