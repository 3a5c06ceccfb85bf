use super::*;

fn scaled(samples: &[f32], gain: f32) -> Vec<f32> {
    samples.iter().map(|sample| sample * gain).collect()
}

/// The level of the last second, once cleaned. The speakers play `played` meanwhile.
fn cleaned(cleaning: Cleaning, recorded: &[f32], played: &[f32]) -> f32 {
    let mut microphone = Microphone::new(cleaning);
    let each = recorded.chunks(FRAME).zip(played.chunks(FRAME)).map(|(recorded, played)| {
        microphone.played(played);
        microphone.record(recorded, Gate::Shut);
        microphone.level()
    });
    each.collect::<Vec<_>>().iter().rev().take(50).sum::<f32>() / 50.0
}

#[test]
fn silence_is_not_sent_and_a_word_is_sent_with_its_edges() {
    let samples = [vec![0.0; RATE], speech(1, 130.0), vec![0.0; RATE]].concat();
    let frames = Microphone::new(RAW).record(&samples, Gate::OPEN);
    let (first, last) = (&frames[0], &frames[frames.len() - 1]);
    assert!(first.number == 50 && (120..=122).contains(&last.number), "{} to {}", first.number, last.number);
    assert!(frames.iter().all(|frame| frame.is_well_formed() && frame.last == (frame == last)));
}

#[test]
fn the_gate_keeps_out_what_is_too_quiet_and_all_that_was_said_while_it_was_shut() {
    let (loud, mut microphone) = (speech(1, 130.0), Microphone::new(RAW));
    assert_eq!(microphone.record(&scaled(&loud, 0.03), Gate::Above(-35.0)), []);
    assert_eq!(microphone.record(&loud, Gate::Shut), []);
    assert_eq!(microphone.record(&loud, Gate::Above(-35.0))[0].number, 101);
    assert!(matches!(microphone.record(&loud, Gate::Shut)[..], [Frame { last: true, .. }]));
}

#[test]
fn frames_after_a_cut_hold_nothing_of_what_came_before() {
    let after = |secret: &[f32]| {
        let mut microphone = Microphone::new(RAW);
        microphone.record(secret, Gate::OPEN);
        microphone.cut();
        microphone.record(&speech(1, 200.0), Gate::OPEN)
    };
    assert!(after(&speech(1, 100.0)) == after(&speech(1, 160.0)));
}

#[test]
fn the_bitrate_follows_the_network_between_16_and_64_kilobits() {
    let (samples, mut microphone) = (speech(2, 130.0), Microphone::new(RAW));
    for (loss, queued, kilobits) in
        [(0, false, 64.0), (6, false, 64.0), (20, false, 16.0), (0, false, 64.0), (0, true, 16.0)]
    {
        (0..12).for_each(|_| microphone.adapt(Congestion { loss, queued }));
        let bytes: usize = microphone.record(&samples, Gate::OPEN).iter().map(|frame| frame.opus.len()).sum();
        let sent = bytes as f32 * 8.0 / 2000.0;
        // The rate is variable, and this voice has no hiss to spend all of the highest on.
        assert!((0.7..1.1).contains(&(sent / kilobits)), "{sent} for {kilobits}");
    }
}

#[test]
fn an_echo_of_the_speakers_is_taken_out() {
    let played = speech(5, 130.0);
    let echo = [vec![0.0; RATE * 6 / 100], scaled(&played, 0.5)].concat();
    let [without, with] = [false, true].map(|cancel_echo| cleaned(Cleaning { cancel_echo, ..RAW }, &echo, &played));
    assert!(with < without - 25.0, "{with} dB, {without} dB");
}

#[test]
fn noise_is_suppressed() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let noise: Vec<f32> = (0..4 * RATE).map(|_| rng.random_range(-0.03..0.03)).collect();
    let [without, with] =
        [false, true].map(|suppress_noise| cleaned(Cleaning { suppress_noise, ..RAW }, &noise, &noise));
    assert!(with < without - 12.0, "{with} dB, {without} dB");
}

#[test]
fn a_quiet_voice_is_raised_by_itself_or_by_hand() {
    let quiet = scaled(&speech(4, 130.0), 0.05);
    let [plain, automatic, by_hand] = [RAW, Cleaning { automatic_gain: true, ..RAW }, Cleaning { gain: 200, ..RAW }]
        .map(|cleaning| cleaned(cleaning, &quiet, &quiet));
    assert!(automatic > plain + 5.0 && (by_hand - plain).round() == 12.0, "{plain}, {automatic}, {by_hand}");
}
