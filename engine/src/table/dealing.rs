//! Where politics meets the table.

use rummage_bot::{Stance, catch_panic};
use rummage_rules::{Answer, Game, LogEntry, PlayerId, Prompt, Purpose, Span};

use super::Table;
use super::requests::Handled;
use super::seating::{Author, Seating};
use crate::politics::News;
use crate::{DealRule, Dealing, PoliticsView, Update};

impl Seating {
    /// With only bots at the table there are no politics, and the game is the one that `sim` plays.
    fn has_politics(&self) -> bool {
        self.seat_states.iter().any(|seat_state| seat_state.person)
    }

    fn has_personality(&self, seat: PlayerId) -> bool {
        self.has_politics() && !self.seat_states[seat.index()].person
    }

    /// A bot in a person's seat has no personality of its own, and keeps their word.
    pub fn bots_answer(&mut self, game: &Game, prompt: &Prompt) -> Answer {
        let (seen, seat) = (game.seen_by(None, None), prompt.player);
        let (has_personality, rule) = (self.has_personality(seat), self.deal_rule);
        let (bot, politics) = (&mut self.progress.bots[seat.index()], &self.progress.politics);
        let stance =
            || if has_personality { politics.negotiator(seen, seat, rule).stance() } else { Stance::default() };
        let (wanted, fault) = bot.answer(game.seen_by(Some(seat), Some(prompt)), prompt, stance);
        self.bot_fault = self.bot_fault.take().or(fault);
        let keeps = |deal: &_| !has_personality || politics.negotiator(seen, seat, rule).keeps(deal);
        let answer = catch_panic(|| politics.keeping_deals(seen, prompt, wanted, keeps));
        let answer = self.unless_faulty(answer).unwrap_or_else(|| prompt.default_answer());
        if answer == Answer::Cancel {
            self.progress.bots[seat.index()].reversed();
        }
        answer
    }

    /// What a bot thought of politics, unless it panicked.
    fn unless_faulty<T>(&mut self, thought: Result<T, String>) -> Option<T> {
        thought.map_err(|cause| _ = self.bot_fault.get_or_insert(cause)).ok()
    }

    /// Gives the answer that stands: the table never breaks a person's word for them.
    pub fn watch_deals(&mut self, game: &Game, prompt: &Prompt, answer: Answer, author: Author) -> Answer {
        if !self.has_politics() {
            return answer;
        }
        let (seen, politics) = (game.seen_by(None, None), &mut self.progress.politics);
        let answer =
            if author == Author::Table { politics.keeping_deals(seen, prompt, answer, |_| true) } else { answer };
        politics.watch(seen, prompt, &answer);
        answer
    }
}

impl Table {
    pub(super) fn politics_view(&self, seat: Option<PlayerId>) -> PoliticsView {
        let is_bot = |seat: PlayerId| self.seating.has_personality(seat);
        self.seating.progress.politics.politics_view(self.game().seen_by(None, None), seat, self.rules.deals, is_bot)
    }

    pub(super) fn deal(&mut self, seat: PlayerId, dealing: Dealing) -> Handled {
        let Seating { open, progress, seat_states, journal, .. } = &mut self.seating;
        let game = open.as_ref().map_or(self.record.checkpoint(), |open| &open.game);
        if game.outcome().is_some() {
            return Err("The game is over.".to_owned());
        }
        let seen = game.seen_by(None, None);
        progress.politics.deal(seen, self.rules.deals, seat, dealing)?;
        let is_bot = |seat: PlayerId| !seat_states[seat.index()].person;
        let heard = catch_panic(|| progress.politics.hear_bots(seen, self.rules.deals, is_bot));
        // Nobody else may undo it unasked.
        progress.last_acts[seat.index()] = progress.decisions.saturating_add(1);
        journal.unsaved = None;
        self.seating.unless_faulty(heard);
        self.spread_news();
        self.record_frame();
        Ok(())
    }

    /// Refuses an answer that breaks a deal, if the house rule says so.
    pub(super) fn check_deals(&mut self, question: u64, answer: &Answer) -> Handled {
        let Some(open) = self.seating.open.as_ref().filter(|open| open.prompt.purpose != Purpose::Priority) else {
            return Ok(());
        };
        let objection = self.seating.progress.politics.objection(open.game.seen_by(None, None), &open.prompt, answer);
        let Some((partners, is_avoidable)) = objection else { return Ok(()) };
        let attempt = Some((open.prompt.player, question, answer.clone()));
        match self.rules.deals {
            DealRule::Binding if is_avoidable => Err(format!("Your deal with {partners} forbids that.")),
            DealRule::Binding | DealRule::Warned if self.warned != attempt => {
                self.warned = attempt;
                Err(format!("That would break your deal with {partners}. Do it again if you mean it."))
            }
            _ => Ok(()),
        }
    }

    /// At a checkpoint.
    pub(super) fn settle_deals(&mut self, is_new_turn: bool) {
        if !self.seating.has_politics() {
            return;
        }
        let (game, rule) = (self.record.checkpoint(), self.rules.deals);
        let (seen, politics) = (game.seen_by(None, None), &mut self.seating.progress.politics);
        let is_bot = |seat: PlayerId| !self.seating.seat_states[seat.index()].person;
        politics.settle(seen);
        if is_new_turn && game.outcome().is_none() {
            politics.begin_turn(seen);
            let active = seen.active();
            let offered = catch_panic(|| {
                let offer = is_bot(active).then(|| politics.negotiator(seen, active, rule).offer()).flatten();
                if offer.is_some_and(|terms| politics.deal(seen, rule, active, Dealing::Propose(terms)).is_ok()) {
                    politics.hear_bots(seen, rule, is_bot);
                }
            });
            self.seating.unless_faulty(offered);
        }
        self.spread_news();
    }

    /// Of a secret deal the log has no line, and nobody else is even sent a snapshot.
    fn spread_news(&mut self) {
        for News { about, words, parties, secret } in std::mem::take(&mut self.seating.progress.politics.news) {
            let sentence = format!("{}{words}", self.game().seen_by(None, None).name(about));
            for party in parties {
                self.seating.seat_states[party.index()].viewer_state.tell(Update::Notice(sentence.clone()));
            }
            if !secret {
                self.seating.log.push(LogEntry::announcement(vec![Span::Player(about), Span::Text(words)]));
                self.show();
            }
        }
    }
}
