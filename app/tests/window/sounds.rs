use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rummage::media::audio::Cues;
use rummage::ui::options::Sound;
use rummage_engine::Snapshot;
use rummage_engine::rules::{LogKind, LogLine};

use crate::window::Window;

/// The loudest sample of each sound that has played.
pub type Heard = Arc<Mutex<Vec<f32>>>;

pub fn listening() -> (Window, Heard) {
    let heard = Heard::default();
    let ear = heard.clone();
    let window = Window::with(|launch| {
        launch.audio = Arc::new(move |mixer| {
            let mut second = vec![0.0; 48_000];
            mixer.fill(&mut second);
            ear.lock().unwrap().push(second.into_iter().fold(0.0, |peak, sample| sample.abs().max(peak)));
            mixer.close();
        })
    });
    (window, heard)
}

#[test]
fn a_game_sounds_the_players_move_an_attack_and_damage_but_not_what_is_muted() {
    let (mut window, heard) = listening();
    let mut peaks = Vec::new();
    window.click("Settings");
    window.click("Sound");
    for sound in ["Your move", "An attack", "Damage"] {
        window.click(&format!("{sound}: Off"));
        window.click(&format!("{sound}: On"));
        peaks.extend(heard.lock().unwrap().drain(..));
    }
    assert!(peaks.len() == 3 && peaks[0] != peaks[1] && peaks[1] != peaks[2], "{peaks:?}");
    window.click("Done");
    window.click("Play Token Triumph");
    window.start_game("1");
    while !peaks.iter().all(|peak| heard.lock().unwrap().contains(peak)) {
        let asked = window.next_question().expect("the game ended without some sound");
        window.play_on(&asked, &mut Default::default());
    }

    window.reopen();
    window.click("Settings");
    window.click("Sound");
    window.click("Your move: Off");
    window.reopen();
    heard.lock().unwrap().clear();
    window.click("Play Token Triumph");
    window.start_game("1");
    window.play_until("To combat");
    assert!(!heard.lock().unwrap().contains(&peaks[0]));
}

#[test]
fn a_log_that_is_old_or_sent_again_is_silent() {
    let (mut cues, now) = (Cues::default(), Instant::now());
    let mut hear = |log_start, lines| {
        let log = vec![LogLine::new(LogKind::Harm, Vec::new()); lines];
        let snapshot =
            Snapshot { view: Default::default(), log_start, log, question: None, status: Default::default() };
        cues.hear(&snapshot, now + Duration::from_secs(9))
    };
    assert_eq!([hear(0, 5), hear(5, 1), hear(0, 6), hear(0, 3)], [vec![], vec![Sound::Damage], vec![], vec![]]);
}
