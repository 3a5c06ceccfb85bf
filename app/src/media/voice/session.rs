//! Voice while it is on. One thread keeps the devices open and one speaks; the speakers' callback mixes.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::Context;
use rummage_net::chat::Channel;
use rummage_net::{Key, VoiceLine};
use rummage_voice::{Cleaning, Frame, Gate, Microphone, Placement, QUIETEST};

use super::open_device::{LastCall, OpenDevice};
use super::{Devices, Play, Record, Side, lock};
use crate::media::audio::Mixer;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A microphone that has given nothing for this long is silent.
const SILENT: Duration = Duration::from_millis(200);
/// Blocks of samples that may wait for the speaking thread: a third of a second, from each device.
const BACKLOG: usize = 64;
/// How long the microphone test records, and then plays.
const TEST: Duration = Duration::from_secs(4);

/// What the window wants of the microphone.
#[derive(Clone, Copy)]
pub struct Speech {
    pub gate: Gate,
    /// For the test, in which the key counts as held.
    pub test_gate: Gate,
    pub channel: Channel,
    pub cleaning: Cleaning,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Recording,
    Playing,
}

/// What the window shows. It is woken when this changes.
#[derive(Clone, Default, PartialEq)]
pub struct Status {
    pub is_sending: bool,
    pub speaking: Vec<(Key, Channel)>,
    pub test: Option<Test>,
    /// Of the microphone, and of the speakers.
    pub errors: [Option<String>; 2],
}

/// Who is heard: `None` is the player, in the test, and anyone not yet placed is heard like them.
pub type Placements = BTreeMap<Option<Key>, Placement>;

#[derive(Default)]
struct Hearing {
    mixer: rummage_voice::Mixer<Option<Key>>,
    placements: Placements,
    channels: BTreeMap<Key, Channel>,
}

struct State {
    speech: Speech,
    status: Status,
    level: f32,
    test_began: Option<Instant>,
}

struct SessionState {
    state: Mutex<State>,
    hearing: Mutex<Hearing>,
    /// The game's sounds go out with the voices, so that they duck and their echo is cancelled.
    sounds: Mixer,
    ctx: Context,
}

enum Block {
    Recorded(Vec<f32>),
    Played(Vec<f32>),
}

/// The microphone's and the speakers'.
pub type Names = [Option<String>; 2];

/// Dropping it closes the devices.
pub struct Session {
    hub: Arc<SessionState>,
    names: Names,
    new_names: Sender<Names>,
}

impl Session {
    /// With no line, only the meter and the test work.
    pub fn start(
        ctx: &Context,
        devices: Arc<dyn Devices>,
        names: Names,
        speech: Speech,
        line: Option<VoiceLine>,
    ) -> Session {
        let state = Mutex::new(State { speech, status: Status::default(), level: QUIETEST, test_began: None });
        let hub =
            Arc::new(SessionState { state, hearing: Mutex::default(), sounds: Mixer::default(), ctx: ctx.clone() });
        let ((new_names, changes), (blocks, inbox)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
        let (plugs, mouth, first) = (hub.clone(), hub.clone(), names.clone());
        let thread = |name: &str| std::thread::Builder::new().name(name.into());
        let started = thread("voice")
            .spawn(move || mouth.speak(inbox, line))
            .and_then(|_| thread("voice devices").spawn(move || plugs.keep_devices(&*devices, first, changes, blocks)));
        lock(&hub.state).status.errors[0] = started.err().map(|cause| format!("Voice can't start: {cause}."));
        Session { hub, names, new_names }
    }

    /// For [`rummage_net::Pod::listen`].
    pub fn sink(&self) -> impl Fn(Key, Channel, Frame) + use<> {
        let hub = self.hub.clone();
        move |speaker, channel, frame| {
            let mut hearing = lock(&hub.hearing);
            hearing.channels.insert(speaker, channel);
            hearing.mixer.hear(Some(speaker), frame);
        }
    }

    pub fn set(&mut self, names: Names, speech: Speech, placements: Placements) {
        lock(&self.hub.state).speech = speech;
        lock(&self.hub.hearing).placements = placements;
        if names != self.names {
            self.names = names.clone();
            _ = self.new_names.send(names);
        }
    }

    pub fn status(&self) -> Status {
        lock(&self.hub.state).status.clone()
    }

    /// Of the microphone, in decibels below full scale.
    pub fn level(&self) -> f32 {
        lock(&self.hub.state).level
    }

    pub fn begin_test(&self) {
        let mut state = lock(&self.hub.state);
        (state.test_began, state.status.test) = (Some(Instant::now()), Some(Test::Recording));
    }

    /// While the speakers work.
    pub fn sounds(&self) -> Option<&Mixer> {
        lock(&self.hub.state).status.errors[1].is_none().then_some(&self.hub.sounds)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        lock(&self.hub.state).speech.gate = Gate::Shut;
    }
}

impl SessionState {
    fn report(&self, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        let before = state.status.clone();
        change(&mut state);
        let is_news = state.status != before;
        drop(state);
        if is_news {
            self.ctx.request_repaint();
        }
    }

    fn keep_devices(
        self: Arc<Self>,
        devices: &dyn Devices,
        mut names: Names,
        changes: Receiver<Names>,
        blocks: SyncSender<Block>,
    ) {
        let [mut microphone, mut speakers] = [Side::Microphone, Side::Speakers].map(OpenDevice::new);
        loop {
            let record = |pulse| devices.record(names[0].as_deref(), recorder(pulse, blocks.clone()));
            let play = |pulse| devices.play(names[1].as_deref(), self.clone().player(pulse, blocks.clone()));
            let errors = [microphone.look(devices, &names[0], record), speakers.look(devices, &names[1], play)];
            self.report(|state| state.status.errors = errors);
            match changes.recv_timeout(LOOK_EVERY) {
                Ok(changed) => names = changed,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn player(self: Arc<Self>, pulse: LastCall, blocks: SyncSender<Block>) -> Play {
        // What came while nothing played is old.
        lock(&self.hearing).mixer = rummage_voice::Mixer::default();

        Box::new(move |out| {
            pulse.store(true, Ordering::Relaxed);
            self.sounds.fill_stereo(out);
            let Hearing { mixer, placements, .. } = &mut *lock(&self.hearing);
            let usual = placements.get(&None).copied().unwrap_or(Placement { gain: 0.0, pan: 0.0 });
            mixer.mix(out, |who| placements.get(&who).copied().unwrap_or(usual));
            _ = blocks.try_send(Block::Played(out.chunks_exact(2).map(|sides| (sides[0] + sides[1]) / 2.0).collect()));
        })
    }

    /// Until the devices are closed.
    fn speak(&self, inbox: Receiver<Block>, line: Option<VoiceLine>) {
        let mut microphone = Microphone::new(lock(&self.state).speech.cleaning);
        let (mut tape, mut recorded_at, mut audience) = (VecDeque::new(), Instant::now(), None);
        loop {
            let block = inbox.recv_timeout(SILENT);
            let (speech, tested) = {
                let mut state = lock(&self.state);
                state.test_began.take_if(|began| began.elapsed() > 2 * TEST + SILENT);
                (state.speech, state.test_began.map(|began| began.elapsed()))
            };
            let test = tested.map(|time| if time < TEST { Test::Recording } else { Test::Playing });
            let is_silent = recorded_at.elapsed() > SILENT;
            if audience.replace((speech.channel, test)) != Some((speech.channel, test)) || is_silent {
                microphone.cut();
            }
            microphone.set_cleaning(speech.cleaning);
            line.iter().filter_map(VoiceLine::take_congestion).for_each(|congestion| microphone.adapt(congestion));
            match block {
                Ok(Block::Played(samples)) => microphone.played(&samples),
                Ok(Block::Recorded(samples)) => {
                    recorded_at = Instant::now();
                    let gate = match test {
                        None => speech.gate,
                        Some(Test::Recording) => speech.test_gate,
                        Some(Test::Playing) => Gate::Shut,
                    };
                    for frame in microphone.record(&samples, gate) {
                        match (tested, &line) {
                            (Some(time), _) => tape.push_back((time + TEST, frame)),
                            (None, Some(line)) => line.say(speech.channel, frame),
                            (None, None) => {}
                        }
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let speaking = {
                let Hearing { mixer, channels, .. } = &mut *lock(&self.hearing);
                while let Some((_, frame)) = tape.pop_front_if(|(due, _)| tested.is_none_or(|time| *due <= time)) {
                    mixer.hear(None, frame);
                }
                mixer.speaking().filter_map(|who| Some((who?, *channels.get(&who?)?))).collect()
            };
            self.report(|State { status, level, test_began, .. }| {
                *level = if is_silent { QUIETEST } else { microphone.level() };
                (status.is_sending, status.speaking) = (microphone.is_sending() && test.is_none(), speaking);
                // A test may have begun meanwhile.
                status.test = test.or(test_began.map(|_| Test::Recording));
            });
        }
    }
}

fn recorder(pulse: LastCall, blocks: SyncSender<Block>) -> Record {
    Box::new(move |samples| {
        pulse.store(true, Ordering::Relaxed);
        _ = blocks.try_send(Block::Recorded(samples.to_vec()));
    })
}
