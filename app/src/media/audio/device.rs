//! The system's audio device. It is open only around a sound, so an idle window keeps no device awake.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Mixer;
use crate::media::voice::{Devices, SystemDevices};

const QUIET_SECONDS: usize = 30;
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// With no device, not every sound looks for one.
const RETRY: Duration = Duration::from_secs(15);

/// Plays the mix on the default device, from a thread of its own. With no device it is dropped in silence.
pub fn speakers(mixer: Mixer) {
    let own = mixer.clone();
    let work = move || {
        if play(&own).is_none() {
            own.close();
        }
    };
    if std::thread::Builder::new().name("audio".into()).spawn(work).is_err() {
        mixer.close();
    }
}

/// `None` if the device failed.
fn play(mixer: &Mixer) -> Option<()> {
    let is_alive = Arc::new(AtomicBool::new(false));
    let (mix, beat) = (mixer.clone(), is_alive.clone());
    let fill = move |out: &mut [f32]| {
        beat.store(true, Ordering::Relaxed);
        mix.fill_stereo(out);
    };
    let Some(_stream) = SystemDevices.play(None, Box::new(fill)) else {
        std::thread::sleep(RETRY);
        return None;
    };
    while !mixer.close_if_quiet(QUIET_SECONDS) {
        std::thread::sleep(LOOK_EVERY);
        // An unplugged device stops asking for samples.
        is_alive.swap(false, Ordering::Relaxed).then_some(())?;
    }
    Some(())
}
