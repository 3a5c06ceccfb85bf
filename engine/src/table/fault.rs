//! Getting past a panic in the rules.

use rummage_bot::catch_panic;
use rummage_model::Word;
use rummage_rules::{Answer, Game, Host, LogEntry, Prompt, Record, Span, Stop};

use super::Table;
use super::requests::Handled;
use super::seating::Progress;
use crate::{Fault, Update};

/// The most cards that are tried as the cause of one fault.
const MAX_SUSPECTS: usize = 200;

/// The game as it was at a fault.
pub(super) struct FaultState {
    pub fault: Fault,
    pub record: Record,
    pub progress: Progress,
    /// How many cards had been made assisted.
    pub assisted: usize,
}

impl Table {
    /// Goes back to the last checkpoint. With no person to ask, the card at fault is treated as assisted at once.
    pub(super) fn fail(&mut self, cause: String) {
        let fault_state = self.record.clone();
        let card = catch_panic(|| card_at_fault(&fault_state)).ok().flatten().map(|name| name.to_string());
        let at_fault = self.seating.progress.clone();
        let progress = &mut self.seating.progress;
        progress.decisions = progress.decisions.saturating_sub(fault_state.answers().count() as u64);
        self.history.forget_after(progress.decisions);
        self.return_to(Record::new(fault_state.checkpoint().clone()), self.seating.progress.settled_lines);
        let is_again = self.assisted.iter().any(|name| Some(name) == card.as_ref());
        let fault = Fault { cause: cause.clone(), card: card.filter(|_| !is_again) };
        self.fault = Some(fault.clone());
        self.fault_state =
            Some(FaultState { fault, record: fault_state, progress: at_fault, assisted: self.assisted.len() });
        if self.people().is_empty() && self.play_on(true).is_err() {
            self.tell_all(&Update::Broke(cause));
        }
    }

    pub(super) fn play_on(&mut self, assisted: bool) -> Handled {
        let fault = self.fault.as_ref().ok_or("Nothing has gone wrong.")?;
        if assisted {
            let name = fault.card.clone().ok_or("No card was found to be at fault.")?;
            let mut game = self.record.checkpoint().clone();
            catch_panic(|| game.treat_as_assisted(name.as_str().into()))?;
            (self.record, self.seating.journal.unsaved) = (Record::new(game), None);
            self.seating
                .log
                .push(LogEntry::announcement(vec![Span::Text(format!("{name} is played by hand from now on"))]));
            self.seating.progress.settled_lines = self.seating.log.len();
            self.assisted.push(name);
            (self.seating.transcript, self.seating.since_save) = (None, None);
        }
        self.fault = None;
        self.show();
        Ok(())
    }

    /// What holds the game up, if the rules have failed.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }
}

/// Found by trial: a card with whose text switched off the same answers lead to no panic. The card being played is
/// the last resort, since switching it off hides the fault of any card that reacts to it.
fn card_at_fault(fault_state: &Record) -> Option<Word> {
    let in_play = fault_state.card_in_play();
    let survives = |suspect: Option<Word>| {
        let mut game = fault_state.checkpoint().clone();
        let mut trial = Trial { answers: fault_state.answers().rev().collect(), strayed: false };
        let ended = catch_panic(|| {
            suspect.inspect(|name| game.treat_as_assisted(*name));
            game.advance(&mut trial)
        });
        ended.is_ok() && !trial.strayed && trial.answers.is_empty()
    };
    // A fault that the rules alone don't repeat lies with the table, and every trial would clear it.
    let suspects = if survives(None) { Vec::new() } else { fault_state.checkpoint().names_at_work() };
    let mut bystanders = suspects.into_iter().filter(|name| Some(*name) != in_play).take(MAX_SUSPECTS);
    bystanders.find(|name| survives(Some(*name))).or(in_play)
}

struct Trial<'a> {
    /// The next one last.
    answers: Vec<&'a Answer>,
    /// An answer did not fit, so the trial shows nothing.
    strayed: bool,
}

impl Host for Trial<'_> {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let answer = self.answers.pop().ok_or(Stop)?;
        self.strayed = prompt.check(answer).is_err();
        Ok(answer.clone())
    }

    fn keeps_log(&self) -> bool {
        true
    }
}
