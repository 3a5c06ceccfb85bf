//! Keeps one device open for as long as it is there, and opens it again when it comes back.
//!
//! A chosen device is never swapped for another: a whisper meant for headphones must not reach the room.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Devices, Side, Stream};

/// A device that has moved no samples for this long has stopped.
const STALLED: Duration = Duration::from_secs(2);

/// How long after a device would not open it is tried again.
const RETRY: Duration = Duration::from_secs(4);

/// The device's callback sets it.
pub type LastCall = Arc<AtomicBool>;

pub struct OpenDevice {
    side: Side,
    name: Option<String>,
    stream: Option<Stream>,
    pulse: LastCall,
    alive_at: Instant,
    has_failed: bool,
    refused_at: Option<Instant>,
}

impl OpenDevice {
    pub fn new(side: Side) -> OpenDevice {
        let (name, stream, pulse, has_failed, refused_at) = Default::default();
        OpenDevice { side, name, stream, pulse, alive_at: Instant::now(), has_failed, refused_at }
    }

    /// Gives what the player should be told, while the device does not work.
    pub fn look(
        &mut self,
        devices: &dyn Devices,
        name: &Option<String>,
        open: impl FnOnce(LastCall) -> Option<Stream>,
    ) -> Option<String> {
        if *name != self.name {
            *self = OpenDevice { name: name.clone(), ..OpenDevice::new(self.side) };
        }
        if self.pulse.swap(false, Ordering::Relaxed) && self.stream.is_some() {
            (self.alive_at, self.has_failed) = (Instant::now(), false);
        }
        // Some systems move the stream of an unplugged device to another, so its pulse is not enough.
        let is_there = name.as_ref().is_none_or(|name| devices.names(self.side).contains(name));
        self.has_failed |= self.stream.take_if(|_| !is_there || self.alive_at.elapsed() > STALLED).is_some();
        if self.stream.is_none() && self.refused_at.is_none_or(|time| time.elapsed() > RETRY) {
            self.stream = is_there.then(|| open(self.pulse.clone())).flatten();
            self.refused_at = (is_there && self.stream.is_none()).then(Instant::now);
            (self.alive_at, self.has_failed) = (Instant::now(), self.has_failed || self.stream.is_none());
        }
        self.has_failed.then(|| self.error())
    }

    fn error(&self) -> String {
        let (none, outcome) = match self.side {
            Side::Microphone => ("No microphone is working", "nobody hears you"),
            Side::Speakers => ("No speakers are working", "you hear nobody"),
        };
        let cause = self.name.as_ref().map_or(none.to_owned(), |name| format!("“{name}” is unplugged or not working"));
        format!("{cause}, so {outcome}. Check the plug, or choose a device in the voice settings.")
    }
}
