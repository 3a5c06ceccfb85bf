//! Windows that talk on loopback, with made-up devices that keep time like real ones.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use egui::Key;
use rummage::media::voice::{Devices, Play, Record, Side, Stream};

use crate::window::Window;

/// One headset, into which someone hums without end.
#[derive(Clone, Default)]
pub struct Desk(Arc<Mutex<Headset>>);

#[derive(Default)]
struct Headset {
    is_plugged: bool,
    open_streams: usize,
    /// The loudest samples that were played left and right, since they were last taken.
    peaks: [f32; 2],
}

impl Desk {
    fn headset(&self) -> MutexGuard<'_, Headset> {
        self.0.lock().unwrap()
    }

    fn stream(&self, mut tick: impl FnMut() + Send + 'static) -> Option<Stream> {
        self.headset().is_plugged.then_some(())?;
        self.headset().open_streams += 1;
        let (desk, (stream, closed), mut due) = (self.clone(), mpsc::channel::<()>(), Instant::now());
        std::thread::spawn(move || {
            while closed.recv_timeout(due.saturating_duration_since(Instant::now())) == Err(RecvTimeoutError::Timeout) {
                due += Duration::from_millis(10);
                if desk.headset().is_plugged {
                    tick();
                }
            }
            desk.headset().open_streams -= 1;
        });
        Some(Box::new(stream))
    }

    fn take_peaks(&self) -> [f32; 2] {
        std::mem::take(&mut self.headset().peaks)
    }

    fn has_heard(&self) -> bool {
        self.headset().peaks[0] > 0.05
    }
}

impl Devices for Desk {
    fn names(&self, _: Side) -> Vec<String> {
        self.headset().is_plugged.then(|| "Headset".to_owned()).into_iter().collect()
    }

    fn record(&self, _: Option<&str>, mut record: Record) -> Option<Stream> {
        let hum: Vec<f32> = (0..480).map(|at| (at % 240) as f32 / 600.0 - 0.2).collect();
        self.stream(move || record(&hum))
    }

    fn play(&self, _: Option<&str>, mut play: Play) -> Option<Stream> {
        let desk = self.clone();
        self.stream(move || {
            let mut out = [0.0; 960];
            play(&mut out);
            let peaks = &mut desk.headset().peaks;
            out.iter().enumerate().for_each(|(at, sample)| peaks[at % 2] = peaks[at % 2].max(sample.abs()));
        })
    }
}

/// A steady hum would be taken for noise or an echo, so nothing is cleaned.
fn at_desk(more_options: &str) -> (Window, Desk) {
    let desk = Desk::default();
    desk.headset().is_plugged = true;
    let window = Window::with(|launch| {
        launch.devices = Arc::new(desk.clone());
        let cleaning = r#""cleaning": { "cancel_echo": false, "suppress_noise": false, "automatic_gain": false }"#;
        let settings = format!(r#"{{ "rummage_settings": 1, "voice": {{ {cleaning} {more_options} }} }}"#);
        std::fs::create_dir_all(&launch.home).unwrap();
        std::fs::write(launch.home.join("settings.json"), settings).unwrap();
    });
    (window, desk)
}

fn pod<const N: usize>(people: [(&str, &str); N]) -> [(Window, Desk); N] {
    let mut invite = None::<String>;
    people.map(|(name, options)| {
        let (mut window, desk) = at_desk(options);
        window.click("Play with friends");
        window.type_in("Your name", name);
        invite.iter().for_each(|invite| window.type_in("Invite", invite));
        window.click(if invite.is_some() { "Join" } else { "Host" });
        invite = Some(window.invite());
        (window, desk)
    })
}

impl Window {
    fn hold(&mut self, key: Key, is_held: bool) {
        if is_held {
            self.harness.key_down(key)
        } else {
            self.harness.key_up(key)
        }
        self.harness.run_steps(2);
    }

    fn await_gone(&mut self, words: &str) {
        self.wait(|window| !window.shows(words));
    }
}

#[test]
fn voice_is_off_until_turned_on_and_then_heard_while_its_key_is_held() {
    let [(mut ana, anas), (mut ben, bens)] = pod([("Ana", ""), ("Ben", "")]);
    ana.expect("Voice: off");
    assert_eq!(anas.headset().open_streams, 0);
    ana.pick_all(&["Voice: off", "Turn voice on", "Voice settings", "=Keys", "Hold to talk: V"]);
    ana.press_key(Key::G);
    ana.pick("=Done");
    ben.await_words("Voice: off, and on for 1 here");
    ben.pick_all(&["Voice: off", "Turn voice on"]);
    ben.press_key(Key::Escape);
    ana.get_ready("=Token Triumph");
    ben.get_ready("=First Flight");
    ana.await_words("Everyone is ready.");
    ana.pick("Start game");
    ana.await_words("Opponent: Ben");
    ben.await_words("Opponent: Ana");
    assert!(!ben.shows("Ana is speaking"));

    ana.hold(Key::G, true);
    ben.await_words("Ana is speaking");
    ana.await_words("Voice: talking to Table");
    assert!(bens.has_heard() && ana.shows("Ana is speaking") && !ana.shows("Ben is speaking"));
    ben.pick_all(&["Voice: set to Table", "Mute Ana's voice"]);
    ben.await_gone("Ana is speaking");
    ben.pick("Mute Ana's voice");
    ben.await_words("Ana is speaking");
    ana.hold(Key::G, false);
    ben.await_gone("Ana is speaking");

    ben.pick_all(&["Mute Ana's voice", "Turn voice off"]);
    ben.wait(|_| bens.headset().open_streams == 0);
    ben.settle();
    let settings = std::fs::read_to_string(ben.launch.home.join("settings.json")).unwrap();
    let voice = &serde_json::from_str::<serde_json::Value>(&settings).unwrap()["voice"];
    assert_eq!(voice["people"].as_object().unwrap().values().map(|it| &it["muted"]).collect::<Vec<_>>(), [true]);
    ben.reopen();
    ben.await_words("Continue the unfinished game");
    ben.click("Continue the unfinished game");
    ben.await_words("Voice: off, and on for 1 here");
    ben.pick_all(&["Voice: off", "Turn voice on"]);
    ben.await_words("Mute Ana's voice");
    let mute = egui_kittest::kittest::Queryable::get_by_label(&ben.harness, "Mute Ana's voice");
    assert_eq!(egui_kittest::kittest::NodeT::accesskit_node(&mute).toggled(), Some(egui::accesskit::Toggled::True));
}

#[test]
fn a_whisper_is_heard_by_one_from_its_seat_and_never_turns_into_table_talk() {
    let [(mut ana, _), (mut ben, bens), (mut cleo, cleos)] = pod([
        ("Ana", r#", "on": true, "mode": "activated", "muted": true"#),
        ("Ben", r#", "on": true, "place_by_seat": true"#),
        ("Cleo", r#", "on": true"#),
    ]);
    ana.await_words("Voice: muted");
    ana.pick("Voice: muted");
    ana.await_words("Whisper to Ben");
    ana.pick_all(&["Whisper to Ben", "Mute me"]);
    ben.await_words("Ana whispers to you");
    ben.wait_once(|_| matches!(bens.take_peaks(), [left, right] if right > 0.05 && right > 3.0 * left));

    ben.pick_all(&["Voice: set to Table", "Turn voice off"]);
    ana.await_words("Nobody hears you: Ben is out of reach");
    cleo.harness.run_steps(3);
    assert_eq!(cleos.take_peaks(), [0.0; 2]);
    ana.pick("Talk to: Table");
    cleo.await_words("Ana is speaking");
}

#[test]
fn a_missing_or_unplugged_device_gives_a_message_and_works_when_it_is_back() {
    let [(mut ana, anas), (mut ben, bens)] =
        pod([("Ana", r#", "on": true, "mode": "open", "microphone": "Headset""#), ("Ben", "")]);
    bens.headset().is_plugged = false;
    ben.pick_all(&["Voice: off", "Turn voice on"]);
    ben.await_words("No microphone is working, so nobody hears you.");
    ben.await_words("No speakers are working, so you hear nobody.");
    bens.headset().is_plugged = true;
    ben.await_words("Ana is speaking");

    anas.headset().is_plugged = false;
    ana.await_words("“Headset” is unplugged or not working, so nobody hears you.");
    ana.await_words("No speakers are working");
    ben.await_gone("Ana is speaking");
    ana.get_ready("=Token Triumph");
    ben.await_words("Ana: ✓ Ready");
    anas.headset().is_plugged = true;
    ben.await_words("Ana is speaking");
    ana.await_words("Voice: talking to Table");
}

#[test]
fn the_microphone_test_plays_back_what_was_said_and_closes_the_devices() {
    let (mut window, desk) = at_desk("");
    window.pick_all(&["=Settings", "=Voice"]);
    window.await_words("Microphone: Headset");
    window.pick("Microphone: Headset");
    assert_eq!(desk.headset().open_streams, 0);
    window.pick("Test the microphone");
    window.wait_once(|_| desk.has_heard());
    window.await_words("Test the microphone");
    window.wait(|_| desk.headset().open_streams == 0);
}
