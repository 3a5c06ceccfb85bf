//! The sounds, made from sines and noise.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::RATE;
use crate::ui::options::Sound;

/// How long a sound takes to start and to end, so that it does not click.
const EDGE: f32 = 0.004;

impl Sound {
    pub(super) fn samples(self) -> &'static [f32] {
        static ALL: [LazyLock<Vec<f32>>; 4] =
            [LazyLock::new(chime), LazyLock::new(drums), LazyLock::new(blow), LazyLock::new(droplets)];
        &ALL[self as usize]
    }
}

/// Samples `wave`, a function of the time in seconds, and brings it to this peak.
fn render(seconds: f32, peak: f32, mut wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * RATE as f32) as u32).map(|sample| sample as f32 / RATE as f32);
    let samples: Vec<f32> = times.map(|time| wave(time) * ((seconds - time) / (10.0 * EDGE)).min(1.0)).collect();
    let loudest = samples.iter().fold(f32::EPSILON, |loudest, sample| sample.abs().max(loudest));
    samples.into_iter().map(|sample| sample * peak / loudest).collect()
}

/// The loudness of something struck at time 0.
fn struck(time: f32, lasts: f32) -> f32 {
    (time / EDGE).clamp(0.0, 1.0) * (-time.max(0.0) / lasts).exp()
}

/// A tone whose pitch slides from one frequency to another as it dies.
fn glide(time: f32, from: f32, to: f32, lasts: f32) -> f32 {
    let (time, slide) = (time.max(0.0), lasts / 3.0);
    (TAU * (to * time + (from - to) * slide * (1.0 - (-time / slide).exp()))).sin() * struck(time, lasts)
}

/// Noise, the duller the smaller `brightness` is.
fn noise(brightness: f32) -> impl FnMut() -> f32 {
    let (mut state, mut level) = (1u32, 0.0);
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        level += brightness * (state.cast_signed() as f32 / i32::MAX as f32 - level);
        level
    }
}

/// Two soft bells, rising a fifth.
fn chime() -> Vec<f32> {
    let bell = |time: f32, pitch: f32| {
        let partials = [(1.0, 1.0, 0.2), (2.0, 0.25, 0.12), (3.01, 0.08, 0.06)];
        partials
            .map(|(ratio, share, lasts)| share * glide(time, pitch * ratio, pitch * ratio, lasts))
            .iter()
            .sum::<f32>()
    };
    render(0.9, 0.55, |time| 0.8 * bell(time, 587.3) + bell(time - 0.12, 880.0))
}

/// Two beats of a war drum.
fn drums() -> Vec<f32> {
    let mut skin = noise(0.12);
    render(0.6, 0.8, |time| {
        let slap = skin();
        let drum =
            |time| glide(time, 210.0, 110.0, 0.1) + 0.4 * glide(time, 370.0, 240.0, 0.06) + slap * struck(time, 0.03);
        0.7 * drum(time) + drum(time - 0.15)
    })
}

fn blow() -> Vec<f32> {
    let mut crack = noise(0.35);
    render(0.28, 0.7, |time| glide(time, 280.0, 70.0, 0.06) + 1.4 * crack() * struck(time, 0.035))
}

fn droplets() -> Vec<f32> {
    render(0.3, 0.4, |time| glide(time, 700.0, 1050.0, 0.035) + 0.8 * glide(time - 0.09, 900.0, 1320.0, 0.04))
}
