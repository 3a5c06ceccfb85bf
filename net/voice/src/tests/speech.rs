//! A made-up voice that never pauses, so that any gap in it is the network's.

use std::f32::consts::TAU;

const RATE: f32 = 48_000.0;

/// A buzz with a wandering pitch, through three resonances that move from vowel to vowel.
pub fn speech(seconds: usize, pitch: f32) -> Vec<f32> {
    let (mut phase, mut resonances) = (0.0f32, [[0.0f32; 2]; 3]);
    let mut samples: Vec<f32> = (0..seconds * RATE as usize)
        .map(|at| {
            let wave = |hertz: f32| (TAU * hertz * at as f32 / RATE).sin();
            phase = (phase + pitch * (1.0 + 0.2 * wave(1.3) + 0.1 * wave(3.1)) / RATE).fract();
            let formants = [550.0 + 200.0 * wave(2.3), 1500.0 + 500.0 * wave(1.7), 2700.0];
            let ring = |(hertz, [last, before]): (f32, &mut [f32; 2])| {
                let now = phase - 0.5 + 1.98 * (TAU * hertz / RATE).cos() * *last - 0.9801 * *before;
                (*before, *last) = (*last, now);
                now - *before
            };
            formants.into_iter().zip(&mut resonances).map(ring).sum::<f32>() * (1.0 + 0.5 * wave(4.0))
        })
        .collect();
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    samples.iter_mut().for_each(|sample| *sample *= 0.5 / peak);
    samples
}
