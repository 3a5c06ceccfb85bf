//! Voice in the window. The devices are open only while it is on in a pod, or is being set up. See `docs/voice.md`.

mod devices;
mod open_device;
mod session;
pub(crate) mod widgets;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::Context;
use rummage_net::chat::Channel;
use rummage_net::{Connection, Key, Pod, Room, VoiceLine};
use rummage_voice::{Gate, Placement, QUIETEST};

pub use self::devices::{Devices, Play, Record, Side, Stream, SystemDevices};
use self::session::{Placements, Session, Speech};
pub(crate) use self::session::{Status, Test};
use crate::media::audio::Mixer;
use crate::ui::keys::{BINDINGS, Command};
use crate::ui::options::Options;
use crate::ui::options::voice::{Loudness, Mode, VoiceOptions};
use crate::ui::widgets::{Tone, toast};

/// How far to the sides the first and the last of the other seats are heard, of 1.
const WIDEST_PAN: f32 = 0.7;

pub(crate) struct Voice {
    pub devices: Arc<dyn Devices>,
    session: Option<Session>,
    /// Of the pod that the player is in, and whether voice is on there.
    line: Option<VoiceLine>,
    is_in: bool,
    /// It never changes by itself within a pod, so that a whisper can't become table talk.
    pub channel: Channel,
    pub status: Status,
    /// What the last frame asked for.
    pub asked: Asked,
}

#[derive(Default)]
pub(crate) struct Asked {
    /// The talk button is held.
    pub talk: bool,
    /// The settings show the meter.
    pub meter: bool,
    pub test: bool,
}

impl Voice {
    pub fn new(devices: Arc<dyn Devices>) -> Voice {
        let (session, line, is_in, status, asked) = Default::default();
        Voice { devices, session, line, is_in, channel: Channel::Table, status, asked }
    }

    /// Before each frame, and while the window is hidden too.
    pub fn update(&mut self, ctx: &Context, all: &Options, pod: Option<&Pod>) {
        let (options, asked) = (&all.voice, std::mem::take(&mut self.asked));
        let state = pod.map(Pod::state).filter(|state| !matches!(state.connection, Connection::Ended(_)));
        let room = state.and_then(|state| state.room);
        let pod = pod.filter(|_| room.is_some());
        self.follow(pod, options.on);

        let is_pushed = asked.talk || is_key_held(ctx, all);
        let gate = if options.muted || !self.is_in { Gate::Shut } else { options.gate(is_pushed) };
        let test_gate = options.gate(options.mode == Mode::PushToTalk);
        let speech = Speech { gate, test_gate, channel: self.channel, cleaning: options.cleaning };
        let names = [options.microphone.clone(), options.speakers.clone()];
        if self.is_in || asked.test || (asked.meter && (options.on || self.status.test.is_some())) {
            let session = self.session.get_or_insert_with(|| {
                let pod = pod.filter(|_| self.is_in);
                let line = pod.map(|pod| pod.voice().clone());
                let session = Session::start(ctx, self.devices.clone(), names.clone(), speech, line);
                pod.into_iter().for_each(|pod| pod.listen(session.sink()));
                session
            });
            session.set(names, speech, placements(options, room.as_deref().zip(pod.map(Pod::me))));
            if asked.test {
                session.begin_test();
            }
        } else {
            self.session = None;
        }

        let status = self.session.as_ref().map(Session::status).unwrap_or_default();
        let news = status.errors.iter().filter(|error| !self.status.errors.contains(error));
        news.flatten().for_each(|error| toast(ctx, Tone::Warning, error));
        self.status = status;
        let own = pod.filter(|_| self.status.is_sending).map(|pod| (pod.me(), self.channel));
        let speaking = self.status.speaking.iter().copied().chain(own);
        widgets::light_seats(
            ctx,
            speaking.filter_map(|(key, channel)| Some((room.as_ref()?.seat_of(key)?, channel))).collect(),
        );
    }

    /// A session is for one pod.
    fn follow(&mut self, pod: Option<&Pod>, is_on: bool) {
        let (line, is_in) = (pod.map(|pod| pod.voice().clone()), pod.is_some() && is_on);
        if line != self.line {
            self.channel = Channel::Table;
        }
        if (&line, is_in) != (&self.line, self.is_in) {
            (self.session, self.line, self.is_in) = (None, line, is_in);
            pod.filter(|_| !is_in).into_iter().for_each(Pod::stop_listening);
        }
    }

    /// Of the microphone, in decibels below full scale.
    pub fn level(&self) -> f32 {
        self.session.as_ref().map_or(QUIETEST, Session::level)
    }

    pub fn is_running(&self) -> bool {
        self.session.is_some()
    }

    /// Where the game's sounds go while voices are played.
    pub fn sounds(&self) -> Option<&Mixer> {
        self.session.as_ref()?.sounds()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_key_held(ctx: &Context, options: &Options) -> bool {
    let mut keys = BINDINGS.iter().filter(|binding| binding.command == Command::Talk).map(|it| options.keys.of(it));
    // A hidden window is not told that a key is let go. With Ctrl the key is a shortcut, such as pasting.
    let is_ours = ctx.input(|input| input.raw.focused && !input.modifiers.command) && !ctx.text_edit_focused();
    is_ours && ctx.input(|input| keys.any(|key| input.key_down(key)))
}

fn placements(options: &VoiceOptions, room: Option<(&Room, Key)>) -> Placements {
    let place = |loudness, pan| Placement { gain: options.gain(loudness), pan };
    let mut placements = Placements::from([(None, place(Loudness::default(), 0.0))]);
    placements.extend(options.people.iter().map(|(key, loudness)| (Some(*key), place(*loudness, 0.0))));
    if let Some((room, me)) = room.filter(|_| options.place_by_seat) {
        let players: Vec<Key> = room.players().map(|player| player.key).collect();
        let near = players.iter().position(|key| *key == me).unwrap_or(0);
        let each = players
            .iter()
            .enumerate()
            .map(|(seat, key)| (Some(*key), place(options.loudness(*key), pan(seat, near, players.len()))));
        placements.extend(each);
    }
    placements
}

/// The table shows the other seats from left to right, in turn order from the near one.
fn pan(seat: usize, near: usize, seats: usize) -> f32 {
    match (seat + seats - near) % seats {
        place if place == 0 || seats <= 2 => 0.0,
        place => WIDEST_PAN * (2.0 * (place - 1) as f32 / (seats - 2) as f32 - 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::pan;

    #[test]
    fn seats_are_heard_where_the_table_shows_them() {
        assert_eq!([0, 1, 2, 3].map(|seat| pan(seat, 1, 4)), [0.7, 0.0, -0.7, 0.0]);
        assert_eq!([0, 1].map(|seat| pan(seat, 0, 2)), [0.0, 0.0]);
    }
}
