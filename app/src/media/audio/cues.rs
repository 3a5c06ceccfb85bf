//! Which sounds a game calls for.

use std::time::{Duration, Instant};

use rummage_engine::Snapshot;
use rummage_engine::rules::LogKind;

use crate::ui::options::Sound;

/// A question that follows the player's answer sooner than this is part of the same move.
const SAME_MOVE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Cues {
    /// The log's length. `None` before the first snapshot, whose log is old news.
    heard: Option<usize>,
    was_fighting: bool,
    /// The last question's number and turn.
    asked: Option<(u64, u32)>,
    answered: Option<Instant>,
}

impl Cues {
    pub fn answered(&mut self, now: Instant) {
        self.answered = Some(now);
    }

    pub fn hear(&mut self, snapshot: &Snapshot, now: Instant) -> Vec<Sound> {
        let Snapshot { view, log_start, log, question, .. } = snapshot;
        let heard = self.heard.replace(log_start + log.len());
        let mut new_lines = log.iter().skip(heard.map_or(usize::MAX, |heard| heard.saturating_sub(*log_start)));
        let is_fighting = view.battlefield.iter().any(|object| object.attacking.is_some());
        let attack = !std::mem::replace(&mut self.was_fighting, is_fighting) && is_fighting && heard.is_some();
        let before = self.asked;
        self.asked = question.as_ref().map(|question| (question.number, view.turn)).or(before);
        let my_turn_begins = view.is_my_turn() && before.is_none_or(|(_, turn)| turn != view.turn);
        let has_waited = self.answered.is_some_and(|answered| now.duration_since(answered) >= SAME_MOVE);
        let your_move = self.asked != before && heard.is_some() && (my_turn_begins || has_waited);
        let damage = new_lines.any(|line| line.kind == LogKind::Harm);
        let cues = [(attack, Sound::Attack), (damage, Sound::Damage), (your_move, Sound::YourMove)];
        cues.into_iter().filter_map(|(holds, sound)| holds.then_some(sound)).collect()
    }
}
