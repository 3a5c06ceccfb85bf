//! Finds rules by number or by words.

use super::read::is_number;
use super::{Rule, Rulebook, Term, fold};

impl Rulebook {
    /// A number gives that rule and those under it. Words give the rules that have them all: first those under a
    /// heading of just these words, then those with the words together, and then the rest, each in the book's order.
    pub fn search(&self, text: &str) -> Vec<&Rule> {
        if let Some(number) = Rulebook::number_in(text) {
            return self.under(&number).iter().collect();
        }
        let query = Query::new(text);
        let titled = self.rules.iter().filter(|rule| rule.is_heading() && fold(&rule.text) == query.phrase);
        let titled = titled.flat_map(|heading| match heading.depth() {
            2 => self.under(&heading.number),
            _ => std::slice::from_ref(heading),
        });
        let mut found: Vec<&Rule> = titled.collect();
        let others = self.rules.iter().filter(|rule| !found.contains(rule));
        let others = ranked(others.filter_map(|rule| Some((query.rank(&rule.text)?, rule))));
        found.extend(others);
        found
    }

    /// The entries of the glossary whose names have all these words, the one of just this name first.
    pub fn terms(&self, text: &str) -> Vec<&Term> {
        let query = Query::new(text);
        ranked(self.glossary.iter().filter_map(|term| Some((query.rank(&term.name)?, term))))
    }

    /// The number that was typed, if that is all: "CR 702.9A." gives `702.9a`.
    pub fn number_in(text: &str) -> Option<String> {
        let text = text.trim().to_lowercase();
        let number = ["cr", "rule", "section"].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(&text);
        Some(number.trim().trim_end_matches('.').to_owned()).filter(|number| is_number(number))
    }
}

struct Query {
    phrase: String,
}

/// From the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Whole,
    Together,
    Apart,
}

impl Query {
    fn new(text: &str) -> Query {
        Query { phrase: fold(text).trim().trim_matches('"').split_whitespace().collect::<Vec<_>>().join(" ") }
    }

    fn rank(&self, text: &str) -> Option<Rank> {
        let text = fold(text);
        // "ward" finds "warded", and not "toward".
        let has = |words: &str| text.match_indices(words).any(|(at, _)| !text[..at].ends_with(char::is_alphabetic));
        if self.phrase.is_empty() || !self.phrase.split(' ').all(has) {
            None
        } else if text == self.phrase {
            Some(Rank::Whole)
        } else {
            Some(if has(&self.phrase) { Rank::Together } else { Rank::Apart })
        }
    }
}

fn ranked<T>(found: impl Iterator<Item = (Rank, T)>) -> Vec<T> {
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}
