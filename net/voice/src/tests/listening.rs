use super::*;
use crate::jitter::{JitterBuffer, Playout};

/// The longest time in ms, once speech has begun, for which the mix is 20 dB below its usual level.
fn longest_hush(mix: &[f32]) -> usize {
    let floor = level(mix) - 20.0;
    let hushed: Vec<bool> = mix.chunks(2 * BLOCK).map(|block| level(block) < floor).skip_while(|it| *it).collect();
    hushed.split(|is_silenced| !is_silenced).map(|run| run.len() * 10).max().unwrap()
}

/// `RUMMAGE_VOICE_SEEDS` asks for more than ten runs of 30 seconds.
#[test]
fn at_15_percent_loss_and_60_ms_of_jitter_no_gap_is_longer_than_100_ms() {
    let mut microphone = Microphone::new(RAW);
    let second = |second| {
        let frames = microphone.record(second, Gate::OPEN);
        microphone.adapt(Congestion { loss: 15, queued: false });
        frames
    };
    let frames: Vec<Frame> = speech(30, 130.0).chunks(RATE).flat_map(second).collect();
    let mut gaps = std::collections::BTreeMap::new();
    for seed in 0..std::env::var("RUMMAGE_VOICE_SEEDS").map_or(10, |seeds| seeds.parse().unwrap()) {
        // Up to 60 ms late, or up to 60 ms either side of the usual time.
        let (mut rng, jitter) = (ChaCha8Rng::seed_from_u64(seed), [60, 120][seed as usize % 2]);
        let mut arrivals = on_time(&frames);
        arrivals.retain(|_| !rng.random_bool(0.15));
        arrivals.iter_mut().for_each(|(time, _)| *time += rng.random_range(0..=jitter));
        let (mix, misses) = play(arrivals, MIDDLE);
        *gaps.entry((misses as usize * 20, longest_hush(&mix))).or_insert(0) += 1;
    }
    println!("runs by their longest (concealment, hush) in ms: {gaps:?}");
    assert!(gaps.keys().all(|(_, hushed)| *hushed <= 100));
    // Seven losses in a row are concealed for longer, and one run in a few hundred has them.
    let long: u32 = gaps.iter().filter(|((concealed, _), _)| *concealed > 100).map(|(_, runs)| runs).sum();
    assert!(100 * long <= gaps.values().sum());
}

#[test]
fn an_outage_is_a_gap_and_speech_goes_on_after_it() {
    let mut arrivals = on_time(&frames(3));
    arrivals.drain(50..75);
    let (mix, misses) = play(arrivals, MIDDLE);
    assert!(misses > 5 && (200..=540).contains(&longest_hush(&mix)), "{misses}, {}", longest_hush(&mix));
}

#[test]
fn a_lost_frame_is_recovered_from_the_next_at_any_bitrate() {
    for loss in [0, 5, 15] {
        let mut microphone = Microphone::new(RAW);
        (0..10).for_each(|_| microphone.adapt(Congestion { loss, queued: false }));
        let frames = microphone.record(&speech(4, 130.0), Gate::OPEN);
        let whole = play(on_time(&frames), MIDDLE).0;
        // A frame of one byte holds no sound, and is concealed.
        let error = |spoil: fn(Frame) -> Option<Frame>| {
            let spoilt = frames.iter().cloned().filter_map(|it| if it.number % 10 == 5 { spoil(it) } else { Some(it) });
            let mix = play(on_time(&spoilt.collect::<Vec<_>>()), MIDDLE).0;
            level(&mix.iter().zip(&whole).map(|(heard, meant)| heard - meant).collect::<Vec<_>>())
        };
        let (recovered, concealed) = (error(|_| None), error(|it| Some(Frame { opus: it.opus[..1].to_vec(), ..it })));
        assert!(recovered < concealed - 3.0, "at {loss}%: {recovered} dB, {concealed} dB");
    }
}

/// The numbers of the frames that are played, with the time of each.
fn cues(arrivals: impl IntoIterator<Item = (i64, u32)>, until: i64) -> Vec<(i64, u32)> {
    let (mut buffer, arrivals, mut played) = (JitterBuffer::new(), Vec::from_iter(arrivals), Vec::new());
    for now in (0..until).step_by(20) {
        for (_, number) in arrivals.iter().filter(|(time, _)| *time == now) {
            buffer.push(Frame { number: *number, last: false, opus: number.to_le_bytes().into() }, now);
        }
        let frames = match buffer.pop(now) {
            Some(Playout::Play(opus)) => vec![opus],
            Some(Playout::Hurry(first, second)) => vec![first, second],
            _ => Vec::new(),
        };
        played.extend(frames.into_iter().map(|opus| (now, u32::from_le_bytes(opus.try_into().unwrap()))));
    }
    played
}

#[test]
fn frames_play_in_order_and_once() {
    let played = cues([(0, 0), (40, 2), (40, 1), (60, 3), (60, 2), (100, 0)], 400);
    assert_eq!(played, [(40, 0), (60, 1), (80, 2), (100, 3)]);
}

#[test]
fn a_stall_loses_nothing_and_its_delay_is_made_up() {
    let arrivals =
        (0..600).map(|number| (i64::from(if (50..58).contains(&number) { 58 } else { number }) * 20, number));
    let played = cues(arrivals, 13_000);
    assert!(played.iter().map(|(_, number)| *number).eq(0..600));
    let delay = |number: usize| played[number].0 - 20 * number as i64;
    assert_eq!([delay(49), delay(60), delay(599)], [40, 160, 60]);
}

#[test]
fn a_speaker_who_starts_counting_again_is_heard() {
    let played = cues([(0, u32::MAX - 1), (20, u32::MAX), (200, 0), (220, 1)], 400);
    assert_eq!(played, [(40, u32::MAX - 1), (60, u32::MAX), (240, 0), (260, 1)]);
}

#[test]
fn a_flood_of_frames_is_not_kept() {
    assert_eq!(cues((0..1000).map(|number| (0, number)), 30_000).len(), 25);
}

#[test]
fn a_speaker_is_placed_and_turned_down() {
    let frames = frames(1);
    let levels = |placement| {
        let mix = play(on_time(&frames), placement).0;
        [0, 1].map(|at| level(&side(&mix, at)).round())
    };
    let [middle, also] = levels(MIDDLE);
    assert!(middle == also && middle > -30.0);
    assert_eq!(levels(Placement { gain: 0.1, pan: 0.0 }), [middle - 20.0; 2]);
    assert_eq!(levels(Placement { gain: 1.0, pan: -1.0 }), [middle + 3.0, QUIETEST]);
}

#[test]
fn other_sounds_duck_while_someone_is_heard() {
    for (gain, expected) in [(1.0, (0.1, 1)), (0.0, (0.4, 0))] {
        let (mut mixer, left) = (Mixer::default(), Placement { gain, pan: -1.0 });
        let tick = |mixer: &mut Mixer<()>| {
            let mut out = [0.4; 2 * FRAME];
            mixer.mix(&mut out, |()| left);
            (out[1], mixer.speaking().count())
        };
        let heard = frames(1).into_iter().map(|frame| {
            mixer.hear((), frame);
            tick(&mut mixer)
        });
        assert_eq!(heard.collect::<Vec<_>>()[40], expected);
        assert_eq!((0..60).map(|_| tick(&mut mixer)).collect::<Vec<_>>()[59], (0.4, 0));
    }
}

#[test]
fn damaged_and_random_frames_play_within_bounds() {
    let (mut rng, good, mut mixer) = (ChaCha8Rng::seed_from_u64(0), frames(1), Mixer::default());
    let mut played = 0;
    for number in 0..20_000 {
        let mut opus = good[number % good.len()].opus.clone();
        opus.resize_with(rng.random_range(0..=FRAME_BYTES + 9), || rng.random());
        let damage = rng.random::<f64>().powi(3);
        opus.iter_mut().for_each(|byte| *byte = if rng.random_bool(damage) { rng.random() } else { *byte });
        // Each kind of 20 ms frame: SILK, hybrid and CELT, in each bandwidth.
        if let Some(first) = opus.first_mut().filter(|_| rng.random_bool(0.7)) {
            *first = [1, 5, 9, 13, 15, 19, 23, 27, 31][rng.random_range(0..9)] << 3;
        }
        let number = if rng.random_bool(0.002) { rng.random() } else { number as u32 };
        let (frame, mut out) = (Frame { number, last: rng.random_bool(0.02), opus }, [0.0; 2 * FRAME]);
        mixer.hear((), frame);
        mixer.mix(&mut out, |()| Placement { gain: 4.0, pan: 0.5 });
        assert!(out.iter().all(|sample| sample.abs() <= 1.0));
        played += usize::from(level(&out) > QUIETEST);
    }
    assert!(played > 10_000, "{played}");
}
