use rummage_engine::Request;
use rummage_engine::rules::{Answer, PlayerId};

use super::*;
use crate::chat::{Channel, Speech};
use crate::quic::{Endpoint, Link, Pipe};
use crate::wire::{Frame, Hello, Join, ToGuest, ToHost, encode, preface};

pub async fn call(machine: &Machine, pod: &Pod) -> Result<(Link, Hello), Ending> {
    let (Client { network, player, .. }, invite) = (&machine.client, pod.state().invite.unwrap());
    let endpoint = Endpoint::open(network, SocketAddr::new(machine.ip(), 0), player.keys(), false).unwrap();
    let profile = player.details().profile;
    let join = Join {
        pod: invite.pod,
        secret: invite.secret,
        password: None,
        profile,
        spectate: true,
        unaided: false,
        heard: 0,
    };
    Ok((endpoint.call(invite.addresses[0], Some(invite.host)).await?, Hello::Pod(join)))
}

async fn last_word(mut pipe: Pipe<ToGuest, ToHost>) -> Ending {
    loop {
        if let Err(why) = pipe.next().await {
            return why;
        }
    }
}

#[test]
fn each_wrong_invite_gets_its_own_message() {
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let (bo, good) = (world.machine("Bo"), host.state().invite.unwrap());
        let cases = [
            (Invite { host: Token([7; 32]), ..good.clone() }, Ending::WrongFingerprint),
            (Invite { secret: Some(Token([7; 16])), ..good.clone() }, Ending::WrongSecret),
            (Invite { secret: None, ..good.clone() }, Ending::WrongSecret),
            (Invite { pod: Token([7; 8]), ..good.clone() }, Ending::Vanished),
            (Invite { addresses: vec![SocketAddr::new(world.address(), 9)], ..good.clone() }, Ending::Unreachable),
        ];
        for (invite, ending) in cases {
            assert_eq!(world.entered(Pod::join(&bo.client, invite, JoinOptions::default())).await.err(), Some(ending));
        }
        assert_eq!(room(&host).members.len(), 1);
    });
}

#[test]
fn an_invite_is_found_in_a_message_and_a_damaged_one_is_refused() {
    let addresses = vec!["192.0.2.1:47471".parse().unwrap(), "[2001:db8::1]:47471".parse().unwrap()];
    let invite = Invite {
        host: Token([1; 32]),
        pod: Token([2; 8]),
        secret: Some(Token([3; 16])),
        addresses,
        via: "example.org".parse().ok(),
    };
    let text = invite.to_string();
    assert_eq!(format!("Come! <{}\r\n> {}>. See you", &text[..50], &text[50..]).parse(), Ok(invite));
    assert_eq!(text[..text.len() - 1].parse::<Invite>(), Err(InviteError::Damaged));
    assert_eq!(text.replacen("AQ", "AR", 1).parse::<Invite>(), Err(InviteError::Damaged));
    assert_eq!("hello".parse::<Invite>(), Err(InviteError::NotAnInvite));
}

#[test]
fn passwords_can_be_tried_five_times_a_minute() {
    simulate(0, async |world| {
        let (host, bo) = (world.host(&world.machine("Ana"), settings(2)).await, world.machine("Bo"));
        host.send(Command::Password(Some("swordfish".into())));
        let try_join = async |password: Option<&str>| {
            world
                .try_join(&bo, &host, JoinOptions { password: password.map(str::to_owned), spectate: false })
                .await
                .err()
        };
        assert_eq!(try_join(None).await, Some(Ending::PasswordNeeded));
        for _ in 0..5 {
            assert_eq!(try_join(Some("trout")).await, Some(Ending::WrongPassword));
        }
        assert_eq!(try_join(Some("swordfish")).await, Some(Ending::TooManyTries));
        world.pause(60).await;
        assert_eq!(try_join(Some("swordfish")).await, None);
    });
}

#[test]
fn another_version_noise_and_huge_messages_are_refused() {
    simulate(0, async |world| {
        let (host, bo) = (world.host(&world.machine("Ana"), settings(2)).await, world.machine("Bo"));
        let cases = [
            ([&b"RMGE"[..], &(PROTOCOL + 1).to_be_bytes()].concat(), Ending::Version(PROTOCOL)),
            (b"GET / HTTP/1.1\r\n".to_vec(), Ending::Garbled),
            ([preface(), encode(&"hello")].concat(), Ending::Garbled),
            ([preface(), 600_000u32.to_be_bytes().to_vec()].concat(), Ending::TooLarge),
            ([preface(), encode(&" ".repeat(5 << 20))].concat(), Ending::TooLarge),
        ];
        for (bytes, ending) in cases {
            assert_eq!(last_word(call(&bo, &host).await.unwrap().0.spawn(bytes)).await, ending);
        }
        assert!(Ending::Version(PROTOCOL + 1).to_string().ends_with("Update yours."));
        world.join(&bo, &host).await;
    });
}

#[test]
fn a_guest_that_floods_or_stops_reading_is_dropped_and_the_others_play_on() {
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let mut pilots = [pilot(world.join(&world.machine("Bo"), &host).await), pilot(host)];
        let (host, eve) = (&pilots[1].pod, world.machine("Eve"));
        world.start(&[host, &pilots[0].pod]).await;
        let chatter = |bytes| ToHost::Say(Channel::Table, Speech::Text("x".repeat(bytes)));
        for (message, count) in [(chatter(1), 1000), (ToHost::Resend, 20), (chatter(400_000), 20)] {
            let (link, hello) = call(&eve, host).await.unwrap();
            let pipe = link.greet(hello);
            (0..count).for_each(|_| pipe.send(message.clone()));
            assert_eq!(last_word(pipe).await, Ending::Flooded);
        }
        let (link, hello) = call(&eve, host).await.unwrap();
        let connection = link.connection.clone();
        link.write_and_never_read(&[preface(), encode(&Frame::Message(hello))].concat()).await;
        assert_eq!(connection.close_reason().map(|it| crate::quic::ending(&it)), Some(Ending::Silent));
        let views = world.finish(&mut pilots).await;
        assert_eq!(views[0].outcome, views[1].outcome);
    });
}

#[test]
fn one_address_has_only_so_many_connections() {
    simulate(0, async |world| {
        let (host, eve) = (world.host(&world.machine("Ana"), settings(2)).await, world.machine("Eve"));
        let mut held = Vec::new();
        for _ in 0..limits::ADDRESS_CONNECTIONS {
            held.push(call(&eve, &host).await.unwrap());
        }
        assert_eq!(call(&eve, &host).await.err(), Some(Ending::Busy));
        let _guest = world.join(&world.machine("Bo"), &host).await;
        world.pause(25).await;
        assert!(call(&eve, &host).await.is_ok(), "those that never said hello are gone");
    });
}

#[test]
fn answers_out_of_turn_for_another_seat_or_to_an_old_prompt_change_nothing() {
    simulate(0, async |world| {
        let rules = HouseRules { first_player: Some(PlayerId(0)), ..HouseRules::default() };
        let host = world.host(&world.machine("Ana"), PodSettings { rules, ..settings(2) }).await;
        let guest = world.join(&world.machine("Bo"), &host).await;
        world.start(&[&host, &guest]).await;
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        let refused = async |question, answer, before: &Snapshot| {
            games[1].send(Request::Answer { question, answer });
            let why = world.find(|| if let Update::Refused(why) = games[1].poll()? { Some(why) } else { None }).await;
            let after = world.snapshot(&games[1], |_| true).await;
            assert_eq!((&after.view, &after.question), (&before.view, &before.question));
            why
        };
        let waiting = world.snapshot(&games[1], |it| it.status.waiting_for.is_some()).await;
        assert_eq!(refused(0, Answer::YesNo(false), &waiting).await, "You are not being asked.");
        games[0].send(Request::Answer { question: 0, answer: Answer::YesNo(true) });
        world.snapshot(&games[1], |it| it.question.is_some()).await;
        games[1].send(Request::Answer { question: 0, answer: Answer::YesNo(false) });
        let asked = world.snapshot(&games[1], |it| it.question.as_ref().is_some_and(|it| it.number == 1)).await;
        assert_eq!(refused(0, Answer::YesNo(false), &asked).await, "That question is no longer open.");
        assert_eq!(refused(1, Answer::Concede(PlayerId(0)), &asked).await, "You can concede only for yourself.");
    });
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let (key, file) = (Player::open(home.path()).unwrap().key(), home.path().join("players/1/key.json"));
    let (first, second) = (Player::open(home.path()).unwrap(), Player::open(home.path()).unwrap());
    assert!(first.key() == key && second.key() != key);
    drop(first);
    for (text, told) in
        [("{\"version\": 1, \"cont", "is damaged"), ("{\"version\": 2, \"content\": {}}", "a newer Rummage")]
    {
        std::fs::write(&file, text).unwrap();
        let error = Player::open(home.path()).err().unwrap().to_string();
        assert!(error.contains("key.json") && error.contains(told), "{error}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}
