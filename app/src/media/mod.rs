//! Pictures, sound and voice: what the window loads or plays on threads and devices of its own.

pub mod audio;
pub(crate) mod avatar;
pub(crate) mod image_file;
pub(crate) mod pictures;
pub(crate) mod playmat;
pub mod voice;

use std::path::Path;
use std::sync::Arc;

use rummage_net::Scryfall;

use self::audio::{Mixer, Output};
use self::pictures::Pictures;
use self::playmat::Playmats;
use self::voice::{Devices, Voice};
use crate::ui::options::{Sound, SoundOptions};

pub(crate) struct Media {
    pub pictures: Pictures,
    pub playmats: Playmats,
    pub voice: Voice,
    mixer: Mixer,
    output: Output,
}

impl Media {
    pub fn new(home: &Path, scryfall: Scryfall, output: Output, devices: Arc<dyn Devices>) -> Media {
        let (pictures, voice) = (Pictures::new(home, scryfall), Voice::new(devices));
        Media { pictures, playmats: Playmats::default(), voice, mixer: Mixer::default(), output }
    }

    pub fn play(&self, sound: Sound, options: &SoundOptions) {
        match self.voice.sounds() {
            Some(mixer) => mixer.add(sound, options),
            None => self.mixer.play(sound, options, &self.output),
        }
    }
}
