//! A seat that a bot plays from this side of the wire.

use std::time::Duration;

use rummage_engine::bot::Level;
use rummage_engine::rules::View;
use rummage_engine::{Match, Preferences, Request, Snapshot, Update};

use crate::guest::{ANSWER_LOST, OFFLINE};
use crate::{Command, Pod, Stage, Time, now};

/// Gets ready, and gives each question the answer that the table's advisor suggests.
pub struct Autopilot {
    pub pod: Pod,
    /// The last that was seen of the game.
    pub view: Option<View>,
    /// Whether it takes the first vacant seat of a saved game in which it has none.
    pub wants_a_seat: bool,
    asked_for: Option<usize>,
    game: Option<Match>,
    /// The terms and the differences of cards that it has agreed to, and the question that it has answered.
    agreed: Option<(u64, Vec<String>)>,
    answered: Option<u64>,
    /// While the game waits for absent players: since when, and whether it has asked to go on.
    waiting: Option<(Time, bool)>,
}

impl Autopilot {
    /// `pace` is how long it would have each play stay up.
    pub fn new(pod: Pod, level: Level, pace: Duration) -> Autopilot {
        let hides_passing = !pace.is_zero();
        pod.prefer(Preferences { advisor: Some(level), pace, hides_passing, ..Preferences::default() });
        let (view, asked_for, game, agreed, answered, waiting) = (None, None, None, None, None, None);
        Autopilot { pod, view, wants_a_seat: false, asked_for, game, agreed, answered, waiting }
    }

    /// Call it after each wake. The error says why the game can't go on.
    pub fn step(&mut self) -> Result<(), String> {
        self.step_showing(|_| {})
    }

    /// `show` is given each update first.
    pub(crate) fn step_showing(&mut self, mut show: impl FnMut(&Update)) -> Result<(), String> {
        let room = self.pod.state().room;
        if let Some(room) = room.filter(|room| room.stage == Stage::Gathering && room.seat_of(self.pod.me()).is_some())
            && self.agreed.as_ref().is_none_or(|(terms, seen)| (*terms, seen) != (room.terms, &room.differences))
        {
            self.agreed = Some((room.terms, room.differences.clone()));
            self.pod.set_ready(true);
        }
        if let Some(game) = self.pod.take_match() {
            (self.game, self.view, self.answered) = (Some(game), None, None);
        }
        while let Some(update) = self.game.as_ref().and_then(Match::poll) {
            show(&update);
            match update {
                Update::Snapshot(snapshot) => self.answer(*snapshot)?,
                Update::Refused(why) if why == ANSWER_LOST || why == OFFLINE => self.answered = None,
                Update::Refused(_) | Update::Notice(_) => {}
                Update::Broke(cause) => return Err(cause),
            }
        }
        self.ask_for_a_seat();
        self.ask_to_go_on();
        Ok(())
    }

    fn ask_for_a_seat(&mut self) {
        let (true, Some(view)) = (self.wants_a_seat, &self.view) else { return };
        let Some(room) = self.pod.state().room.filter(|room| room.seat_of(self.pod.me()).is_none()) else { return };
        let vacant = room.players().zip(&view.players).position(|(it, seat)| it.vacant && seat.lost.is_none());
        if let Some(seat) = vacant
            && self.asked_for.replace(seat) != Some(seat)
        {
            self.pod.send(Command::Sit(seat));
        }
    }

    /// Once, when the house's time for a dropped player is up and most of the game's people are here.
    fn ask_to_go_on(&mut self) {
        let (Some((since, asked @ false)), Some(game), Some(view)) = (&mut self.waiting, &self.game, &self.view) else {
            return;
        };
        let Some(room) = self.pod.state().room else { return };
        let playing = room.players().zip(&view.players);
        let playing = playing.filter(|(it, seat)| it.bot.is_none() && !it.has_left && seat.lost.is_none());
        let (here, away): (Vec<_>, Vec<_>) = playing.partition(|(member, _)| member.connected);
        let is_first = here.first().is_some_and(|(member, _)| member.key == self.pod.me());
        if is_first && here.len() > away.len() && since.saturating_add(room.settings.rules.grace) <= now() {
            *asked = true;
            game.send(Request::GoOn);
        }
    }

    fn answer(&mut self, Snapshot { view, question, status, .. }: Snapshot) -> Result<(), String> {
        let (Some(game), is_player) = (&self.game, view.seat.is_some()) else { return Ok(()) };
        self.view = Some(view);
        self.waiting = status.waiting.as_ref().map(|_| self.waiting.unwrap_or((now(), false)));
        let vote = status.vote.as_ref().filter(|vote| vote.undecided.iter().any(|seat| Some(*seat) == self.seat()));
        match (&status.fault, question) {
            (Some(fault), _) if fault.card.is_none() => return Err(fault.cause.clone()),
            (Some(_), _) if is_player => game.send(Request::PlayOn { assisted: true }),
            // It can't judge whether hidden cards are asked for on good grounds.
            _ if let Some(vote) = vote => game.send(Request::Agree(!vote.shows_secrets)),
            (_, Some(question)) if !status.is_held() => {
                if self.answered.replace(question.number) != Some(question.number) {
                    let answer = question.advice.unwrap_or_else(|| question.prompt.default_answer());
                    game.send(Request::Answer { question: question.number, answer });
                }
                return Ok(());
            }
            _ => {}
        }
        self.answered = None;
        Ok(())
    }

    fn seat(&self) -> Option<rummage_engine::rules::PlayerId> {
        self.view.as_ref()?.seat
    }

    #[cfg(test)]
    pub(crate) fn game(&self) -> Option<&Match> {
        self.game.as_ref()
    }

    /// The last view, once the game is over and the shuffle has been shown.
    pub fn finished(&self) -> Option<&View> {
        let is_over = self.pod.state().room.is_some_and(|room| room.stage == Stage::Over);
        self.view.as_ref().filter(|view| view.outcome.is_some() && is_over)
    }
}
