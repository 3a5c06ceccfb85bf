//! What must hold of every mechanic, and so is checked in every game that the harness plays.

use rummage_bot::{Bot, Level};
use rummage_rules::{Game, Prompt, Purpose, Record, Shape};

/// A game with a longer log is a loop, and shows nothing new.
pub const LINES_WATCHED: usize = 100;

/// The game as it is after being stored and read again.
pub fn saved_and_opened(game: Game) -> Game {
    let stored = serde_json::to_vec(&Record::new(game)).unwrap();
    serde_json::from_slice::<Record>(&stored).unwrap().reopened().unwrap().checkpoint().clone()
}

/// No view changes when only secrets do, the prompt has words, and a bot can answer it.
pub fn fault_in(game: &Game, prompt: &Prompt) -> Option<String> {
    let is_idle = matches!(&prompt.shape, Shape::Action { offers, .. } if offers.iter().all(|offer| offer.mana));
    if prompt.purpose == Purpose::Priority && is_idle && game.seen_by(None, None).stack().next().is_none() {
        return None;
    }
    for seat in game.seat_ids().map(Some).chain([None]) {
        let other = game.inspect_redealt(seat, if seat == Some(prompt.player) { &prompt.shown } else { &[] }, 1);
        if game.seen_by(seat, Some(prompt)).view() != other.seen_by(seat, Some(prompt)).view() {
            return Some(format!("the view of {seat:?} shows a secret"));
        }
    }
    let seen = game.seen_by(Some(prompt.player), Some(prompt));
    if seen.wording(prompt).question.is_empty() {
        return Some(format!("{:?} has no words", prompt.purpose));
    }
    let answer = Bot::new(Level::Normal, 0, prompt.player).decide(seen, prompt);
    prompt.check(&answer).err().map(|refusal| format!("a bot's answer to {:?} is refused: {refusal}", prompt.purpose))
}
