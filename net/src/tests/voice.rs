use rummage_voice::{FRAME_BYTES, Frame};
use tokio::time::sleep;

use super::bad_input::call;
use super::chat::company;
use super::server::{enter, follow, serve};
use super::*;
use crate::chat::Channel;
use crate::quic::Pipe;
use crate::voice::{Down, Recipients, Up};
use crate::wire::{ToGuest, ToHost};

const TICK: Duration = Duration::from_millis(20);
/// The first byte of 20 ms of Opus in one channel.
const MONO: u8 = 9 << 3;

#[derive(Clone, Default)]
struct FrameSink(Arc<Mutex<Vec<(Key, Channel, u32)>>>);

impl FrameSink {
    fn at(pod: &Pod) -> FrameSink {
        let sink = FrameSink::default();
        let heard = sink.0.clone();
        pod.listen(move |key, channel, frame| lock(&heard).push((key, channel, frame.number)));
        sink
    }

    fn take(&self) -> Vec<(Key, Channel, u32)> {
        std::mem::take(&mut lock(&self.0))
    }

    fn numbers(&self) -> Vec<u32> {
        self.take().into_iter().map(|(.., number)| number).collect()
    }
}

/// As large as one at the highest bitrate.
fn frame(number: u32) -> Frame {
    Frame { number, last: false, opus: vec![MONO; 160] }
}

/// The places of the listeners that hear it.
async fn hearers(world: &World, speaker: &Pod, channel: Channel, mixer: &[FrameSink]) -> Vec<usize> {
    world.pause(1).await;
    speaker.voice().say(channel, frame(7));
    world.pause(1).await;
    let heard =
        (speaker.me(), if let Channel::Whisper(_) = channel { Channel::Whisper(speaker.me()) } else { channel }, 7);
    let each = mixer.iter().map(FrameSink::take).enumerate().filter(|(_, all)| !all.is_empty());
    each.inspect(|(_, all)| assert_eq!(*all, [heard])).map(|(place, _)| place).collect()
}

/// Until it is aborted.
fn talk(pod: &Pod) -> tokio::task::JoinHandle<()> {
    let line = pod.voice().clone();
    tokio::spawn(async move {
        for number in 0..u32::MAX {
            line.say(Channel::Table, frame(number));
            sleep(TICK).await;
        }
    })
}

#[test]
fn each_channel_reaches_only_its_listeners() {
    simulate(0, async |world| {
        let pods = company(world).await;
        let (mixer, [ana, bo, cy, di]) = (pods.each_ref().map(FrameSink::at), &pods);
        let heard = async |speaker, channel| hearers(world, speaker, channel, &mixer).await;
        assert_eq!(heard(cy, Channel::Whisper(bo.me())).await, [1]);
        world.start(&[ana, bo]).await;
        let cases: [(_, _, &[usize]); 10] = [
            (ana, Channel::Table, &[1, 2, 3]),
            (cy, Channel::Table, &[0, 1, 3]),
            (bo, Channel::Whisper(ana.me()), &[0]),
            (bo, Channel::Whisper(di.me()), &[3]),
            (bo, Channel::Team, &[]),
            (cy, Channel::Team, &[]),
            (cy, Channel::Spectators, &[3]),
            (ana, Channel::Spectators, &[]),
            (cy, Channel::Whisper(di.me()), &[3]),
            (cy, Channel::Whisper(bo.me()), &[]),
        ];
        for (speaker, channel, expected) in cases {
            assert_eq!(heard(speaker, channel).await, expected, "{channel:?}");
        }
    });
}

#[test]
fn a_team_is_heard_by_its_players_alone_in_voice_and_in_chat() {
    simulate(0, async |world| {
        let mut settings = settings(4);
        settings.rules.variant = rummage_engine::Variant::TwoHeadedGiant;
        let mut pods = vec![world.host(&world.machine("Ana"), settings).await];
        for name in ["Bo", "Cy", "Di"] {
            pods.push(world.join(&world.machine(name), &pods[0]).await);
        }
        world.start(&pods.iter().collect::<Vec<_>>()).await;
        pods.push(world.watch(&world.machine("Eve"), &pods[0]).await.unwrap());
        let mixer: Vec<FrameSink> = pods.iter().map(FrameSink::at).collect();
        pods[2].say(Channel::Team, "plan");
        assert_eq!(hearers(world, &pods[1], Channel::Team, &mixer).await, [0]);
        assert_eq!(hearers(world, &pods[2], Channel::Team, &mixer).await, [3]);
        let readers = pods.iter().map(|pod| lines(pod).contains(&"<Cy> plan".to_owned()));
        assert_eq!(readers.collect::<Vec<_>>(), [false, false, true, true, false]);
        let teammates = pods[0].voice().listeners().into_iter().filter(|it| it.is_teammate).map(|it| it.key);
        assert_eq!(teammates.collect::<Vec<_>>(), [pods[1].me()]);
    });
}

#[test]
fn nobody_hears_with_voice_off_nor_anyone_that_they_have_muted_or_blocked() {
    simulate(0, async |world| {
        let pods = company(world).await;
        let (mixer, [ana, bo, cy, di]) = (pods.each_ref().map(FrameSink::at), &pods);
        bo.say(Channel::Table, "/mute Ana");
        cy.say(Channel::Table, "/block Ana");
        assert_eq!(hearers(world, ana, Channel::Table, &mixer).await, [3]);
        di.stop_listening();
        assert_eq!(hearers(world, bo, Channel::Table, &mixer).await, [0, 2]);
        assert!(hearers(world, di, Channel::Table, &mixer).await.is_empty());
        assert!(hearers(world, bo, Channel::Whisper(di.me()), &mixer).await.is_empty());
        assert_eq!(di.voice().listeners().len(), 3);
    });
}

#[test]
fn a_connection_is_in_voice_only_from_asking_until_it_is_kicked() {
    simulate(0, async |world| {
        let (ana, eve) = (world.host(&world.machine("Ana"), settings(2)).await, world.machine("Eve"));
        let (sink, (link, hello)) = (FrameSink::at(&ana), call(&eve, &ana).await.unwrap());
        let connection = link.connection.clone();
        let pipe: Pipe<ToGuest, ToHost> = link.greet(hello);
        let exchange = async || {
            world.pause(1).await;
            _ = connection.send_datagram(Up(Recipients::Table, frame(1)).bytes().into());
            ana.voice().say(Channel::Table, frame(2));
            let mut came = 0;
            while let Ok(Ok(bytes)) = timeout(Duration::from_secs(1), connection.read_datagram()).await {
                came += usize::from(matches!(Down::read(&bytes), Some(Down::Speech(..))));
            }
            (sink.take().len(), came)
        };
        assert_eq!(exchange().await, (0, 0));
        pipe.send(ToHost::Listen(true));
        assert_eq!(exchange().await, (1, 1));
        // Eve reads nothing. Once her queue is full she misses the host's goodbye, and her connection outlasts the kick.
        for _ in 0..4 {
            (0..5).for_each(|_| ana.say(Channel::Table, "more"));
            world.pause(1).await;
        }
        ana.send(Command::Kick(eve.client.player.key()));
        assert_eq!((exchange().await, connection.close_reason()), ((0, 0), None));
    });
}

#[test]
fn malformed_and_flooding_datagrams_are_dropped_and_the_pod_goes_on() {
    simulate(0, async |world| {
        let (ana, eve) = (world.host(&world.machine("Ana"), settings(2)).await, world.machine("Eve"));
        let (sink, (link, hello)) = (FrameSink::at(&ana), call(&eve, &ana).await.unwrap());
        let connection = link.connection.clone();
        let pipe: Pipe<ToGuest, ToHost> = link.greet(hello);
        pipe.send(ToHost::Listen(true));
        world.pause(1).await;
        let send = |bytes: Vec<u8>| connection.send_datagram(bytes.into()).unwrap();
        let (good, with) =
            (Up(Recipients::Table, frame(1)).bytes(), |opus| Up(Recipients::Table, Frame { opus, ..frame(2) }).bytes());
        let (stereo, too_long) = (MONO | 4, 11 << 3);
        let bad = [
            Vec::new(),
            vec![0xff; 1000],
            good[..good.len() - 1].to_vec(),
            [&good[..], &[0]].concat(),
            with(Vec::new()),
            with(vec![MONO; FRAME_BYTES + 1]),
            with(vec![stereo; 50]),
            with(vec![too_long; 50]),
            Up(Recipients::Whisper(u64::MAX), frame(3)).bytes(),
        ];
        bad.into_iter().chain([good.clone()]).for_each(send);
        world.pause(1).await;
        assert_eq!(sink.numbers(), [1]);

        for _ in 0..100 {
            (0..10).for_each(|_| send(good.clone()));
            sleep(TICK).await;
        }
        let heard = sink.take().len();
        assert!((140..=150).contains(&heard), "{heard} of 1,000 in two seconds");
        pipe.send(ToHost::Say(Channel::Table, crate::chat::Speech::Text("sorry".into())));
        world.until(|| lines(&ana).contains(&"<Eve> sorry".to_owned())).await;
    });
}

#[test]
fn voice_goes_through_the_relay_which_cannot_read_it() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        let ana = world.host_via(&world.behind("Ana", Router::Symmetric), settings(2), Some(address)).await;
        world.until(|| ana.state().reach.unwrap().to_string().starts_with("Anyone with the invite")).await;
        let bo = world.join(&world.behind("Bo", Router::Symmetric), &ana).await;
        world.net().tap = Some(Vec::new());
        let mixer = [&ana, &bo].map(FrameSink::at);
        assert_eq!(hearers(world, &ana, Channel::Table, &mixer).await, [1]);
        assert_eq!(hearers(world, &bo, Channel::Table, &mixer).await, [0]);
        assert_eq!(bo.state().route, Some(Route::Relayed));
        assert!(!world.net().tap.iter().flatten().any(|packet| packet.windows(16).any(|it| it == [MONO; 16])));
    });
}

#[test]
fn voice_goes_through_a_servers_pod_and_comes_back_after_a_lost_connection() {
    simulate(0, async |world| {
        let ((_server, address), [ana, bo]) =
            (serve(world, &world.machine("Server")), ["Ana", "Bo"].map(|it| world.machine(it)));
        let lobby = enter(world, &ana, &address).await;
        lobby.create(settings(2), None);
        let owner = follow(world, &ana, &lobby).await;
        let guest = world.join(&bo, &owner).await;
        let mixer = [&owner, &guest].map(FrameSink::at);
        assert_eq!(hearers(world, &owner, Channel::Table, &mixer).await, [1]);
        world.net().cut.insert(bo.ip());
        world.until(|| owner.voice().listeners().len() == 1 && guest.voice().listeners().is_empty()).await;
        world.net().cut.clear();
        world.until(|| guest.voice().listeners().len() == 2).await;
        assert_eq!(hearers(world, &guest, Channel::Whisper(owner.me()), &mixer).await, [0]);
    });
}

#[test]
fn a_speaker_is_told_the_loss_on_the_way_to_the_listeners() {
    simulate(0, async |world| {
        let pods = company(world).await;
        let _ears = pods.each_ref().map(FrameSink::at);
        let _talking = talk(&pods[1]);
        // There are two hops, and the worse of two listeners counts.
        for (loss, expected) in [(0.0, 0..=0), (0.1, 15..=30)] {
            world.net().loss = loss;
            world.pause(2).await;
            let mut sum = 0;
            for _ in 0..5 {
                sum += u32::from(world.find(|| pods[1].voice().take_congestion()).await.loss);
            }
            assert!(expected.contains(&(sum / 5)), "{}% for {loss}", sum / 5);
        }
    });
}

/// How long ten long lines of chat take from the host to a guest, on the stream that the game uses.
fn stream_time(talkers: usize) -> (Duration, usize) {
    simulate(0, async |world| {
        let ana = world.host(&world.machine("Ana"), settings(2)).await;
        let bo = world.join(&world.machine("Bo"), &ana).await;
        let mut others = Vec::new();
        for number in 0..talkers {
            others.push(world.watch(&world.machine(&format!("T{number}")), &ana).await.unwrap());
        }
        let sink = FrameSink::at(&bo);
        let _talking: Vec<_> = others.iter().map(|pod| (FrameSink::at(pod), talk(pod))).collect();
        world.pause(1).await;
        world.net().lag = Duration::from_millis(100);
        world.net().loss = 0.15;
        world.pause(2).await;
        let (start, _) = (Instant::now(), sink.take());
        for round in 0..10u8 {
            let line: String = (0..30).map(|part| Digest::hash("", &[&[round, part]]).to_string()).collect();
            ana.say(Channel::Table, &line);
            let pace = sleep(Duration::from_millis(200));
            world.until(|| lines(&bo).last().is_some_and(|last| last.ends_with(&line))).await;
            pace.await;
        }
        (start.elapsed(), sink.take().len())
    })
}

#[test]
fn six_speakers_on_a_lossy_line_do_not_hold_up_the_game() {
    let ((quiet, _), (loud, heard)) = (stream_time(0), stream_time(6));
    println!("{quiet:?} in silence, {loud:?} beside {heard} frames");
    assert!(loud <= quiet + quiet / 10);
    assert!(heard as f64 > 0.6 * 6.0 * 50.0 * loud.as_secs_f64());
}
