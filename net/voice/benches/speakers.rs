//! The share of one core that a player's machine spends on the sound of six others, and on their own.
//!
//! All seven speak without a pause, at the highest bitrate, and one frame in twenty is lost.

#[path = "../src/tests/speech.rs"]
mod speech;

use std::hint::black_box;
use std::time::Instant;

use rummage_voice::{Cleaning, Congestion, Frame, Gate, Microphone, Mixer, Placement, RATE};

const SECONDS: usize = 20;
const RUNS: usize = 5;

fn microphone(cleaning: Cleaning) -> Microphone {
    let mut microphone = Microphone::new(cleaning);
    (0..20).for_each(|_| microphone.adapt(Congestion::default()));
    microphone
}

/// The seconds spent on listening, and on speaking.
fn run(others: &[Vec<Frame>], own: &[f32]) -> [f64; 2] {
    let (mut mixer, mut microphone, mut spent) = (Mixer::default(), microphone(Cleaning::default()), [0.0; 2]);
    let mut sent = 0;
    for (tick, recorded) in own.chunks(RATE / 50).enumerate() {
        let start = Instant::now();
        for (who, frames) in others.iter().enumerate().filter(|(who, _)| !(tick + 3 * who).is_multiple_of(20)) {
            mixer.hear(who, frames[tick].clone());
        }
        let mut out = [0.0; 2 * RATE / 50];
        mixer.mix(&mut out, |who| Placement { gain: 0.5, pan: who as f32 / 3.0 - 0.8 });
        let mixed = Instant::now();
        microphone.played(&out.chunks(2).map(|sides| (sides[0] + sides[1]) / 2.0).collect::<Vec<_>>());
        sent += black_box(microphone.record(recorded, Gate::Above(f32::MIN))).len();
        spent = [spent[0] + (mixed - start).as_secs_f64(), spent[1] + mixed.elapsed().as_secs_f64()];
    }
    assert_eq!((mixer.speaking().count(), sent), (others.len(), 50 * SECONDS));
    spent
}

fn main() {
    let raw = Cleaning { cancel_echo: false, suppress_noise: false, automatic_gain: false, gain: 100 };
    let voices = [95.0, 110.0, 130.0, 170.0, 200.0, 230.0].map(|pitch| speech::speech(SECONDS, pitch));
    let (others, own) = (voices.map(|it| microphone(raw).record(&it, Gate::OPEN)), speech::speech(SECONDS, 150.0));
    let runs = [(); RUNS].map(|()| run(&others, &own));
    let parts = [
        ("hearing six", runs.map(|[listening, _]| listening)),
        ("cleaning and coding one's own", runs.map(|[_, speaking]| speaking)),
        ("both", runs.map(|[listening, speaking]| listening + speaking)),
    ];
    for (name, seconds) in parts {
        let mut shares = seconds.map(|seconds| 100.0 * seconds / SECONDS as f64);
        shares.sort_by(f64::total_cmp);
        println!("{name:30} {:5.2}% of a core, from {:.2} to {:.2}", shares[RUNS / 2], shares[0], shares[RUNS - 1]);
    }
}
