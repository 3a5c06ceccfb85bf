//! Backtracking over the open decisions, fewest departures from the first line first.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rummage_model::Card;

use crate::line::{self, Played};
use crate::{Names, Scenario};

const LINE_LIMIT: usize = 100;

/// Past this, no further line is begun and the one being played fails.
const TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    /// A card in it is unknown, or not automatic.
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// How many were tried.
    pub lines: usize,
    /// Empty for a pass. For a failure, what went wrong in the first line.
    pub why: String,
    /// The first line's, for a failure.
    pub log: Vec<String>,
    /// Without compiling the cards.
    pub time: Duration,
}

/// Where a line leaves the first one: the number of a decision, and the option taken there.
pub(crate) type Departures = Vec<(usize, usize)>;

/// How seldom a kind of decision is what a failed line got wrong. It orders lines with as many departures.
#[derive(Clone, Copy)]
pub(crate) enum Doubt {
    Choice = 0,
    Order = 1,
    Payment = 4,
}

/// The open decisions of one line.
#[derive(Default)]
pub(crate) struct Decisions {
    pub departures: Departures,
    /// Each with its number of options.
    pub met: Vec<(usize, Doubt)>,
}

impl Decisions {
    /// The place of the option that this line takes.
    pub fn choose(&mut self, options: usize, doubt: Doubt) -> usize {
        if options < 2 {
            return 0;
        }
        let here = self.departures.iter().find(|(decision, _)| *decision == self.met.len());
        self.met.push((options, doubt));
        here.map_or(0, |(_, option)| *option % options)
    }

    pub fn take<T>(&mut self, options: Vec<T>, doubt: Doubt) -> Option<T> {
        let place = self.choose(options.len(), doubt);
        options.into_iter().nth(place)
    }
}

impl Scenario {
    /// `cards` gives the card of a name, or of a face's name.
    pub fn play(&self, cards: impl Fn(&str) -> Option<Arc<Card>>) -> Report {
        let mut names = Names { seats: self.players.iter().map(|it| it.seat.clone()).collect(), ..Names::default() };
        let mut lacking = Vec::new();
        for name in self.cards().map(|it| &it.card).collect::<BTreeSet<_>>() {
            match cards(name) {
                Some(card) if card.is_automatic() => drop(names.cards.insert(name.clone(), card)),
                Some(card) => lacking.push(format!("{} is not automatic", card.name)),
                None => lacking.push(format!("{name} is unknown")),
            }
        }
        if !lacking.is_empty() {
            let why = lacking.join("; ");
            return Report { verdict: Verdict::Unsupported, lines: 0, why, log: Vec::new(), time: Duration::ZERO };
        }
        let started = Instant::now();
        let (lines, failure) = self.search(&names, started + TIME_LIMIT);
        let time = started.elapsed();
        let Some(why) = failure else {
            return Report { verdict: Verdict::Pass, lines, why: String::new(), log: Vec::new(), time };
        };
        let log = line::play(self, &names, Departures::new(), Instant::now() + TIME_LIMIT, true).log;
        Report { verdict: Verdict::Fail, lines, why, log, time }
    }

    /// How many lines were tried, and the first one's failure if none passed.
    fn search(&self, names: &Names, deadline: Instant) -> (usize, Option<String>) {
        let limit = if self.exact { 1 } else { LINE_LIMIT };
        // By the number of departures, then by how unlikely they are.
        let mut waiting = BTreeSet::from([(0, 0, Departures::new())]);
        let (mut tried, mut first_failure) = (0, None);
        while let Some((_, unlikeliness, departures)) = waiting.pop_first() {
            let Played { result, decisions, .. } = line::play(self, names, departures.clone(), deadline, false);
            tried += 1;
            let Err(why) = result else { return (tried, None) };
            first_failure.get_or_insert(why);
            if tried == limit || Instant::now() > deadline {
                break;
            }
            let later = departures.last().map_or(0, |(decision, _)| decision + 1);
            for (decision, (options, doubt)) in decisions.met.into_iter().enumerate().skip(later) {
                for option in 1..options.min(limit) {
                    let further = [&departures[..], &[(decision, option)]].concat();
                    waiting.insert((further.len(), unlikeliness + option + doubt as usize, further));
                    if waiting.len() > limit {
                        waiting.pop_last();
                    }
                }
            }
        }
        (tried, first_failure)
    }
}
