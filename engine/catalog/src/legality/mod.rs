//! What is wrong with a Commander deck, and why (CR 903.5).

mod commander;
mod companion;
mod identity;
mod likely;
mod rules;

use std::collections::HashMap;

use rummage_model::{CardType, Colors};

pub(crate) use self::commander::leadership;
pub(crate) use self::companion::is_companion;
pub use self::identity::Allowance;
use crate::deck::NEEDS_CARDS;
use crate::{Catalog, Deck, DeckCard, Entry, Legality};

/// CR 903.5a
pub(crate) const DECK_SIZE: u32 = 100;
/// Each search compares the name with every card's.
const MAX_SEARCHES: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Commanders and main deck, unknown names included.
    pub total: u32,
    pub distinct: usize,
    /// The commanders' colour identity.
    pub identity: Colors,
    pub unknown: Vec<Unknown>,
    /// The whole names of the cards that are not automatic.
    pub assisted: Vec<String>,
    /// Empty for a legal deck. Unknown names are one problem together.
    pub problems: Vec<Problem>,
    /// Whether names are unknown and only the starter cards are installed: the time to offer the download.
    pub needs_cards: bool,
}

/// A name that no card has. Prints as a sentence with its line and close matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub name: String,
    /// `None` once the deck has been stored.
    pub line: Option<usize>,
    /// The likeliest first. [`Deck::replace`] accepts one.
    pub close_matches: Vec<String>,
}

/// Prints as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A sentence for the player.
    pub text: String,
    /// The cards at fault, if it is about some.
    pub cards: Vec<String>,
}

impl std::fmt::Display for Unknown {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: no card is named \"{}\".", self.name)?,
            None => write!(f, "No card is named \"{}\".", self.name)?,
        }
        match &self.close_matches[..] {
            [] => Ok(()),
            names => write!(f, " Did you mean {}?", names.join(" or ")),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Problem {
    fn new(text: impl Into<String>) -> Problem {
        Problem { text: text.into(), cards: Vec::new() }
    }

    fn about(entries: &[&Entry], text: String) -> Problem {
        Problem { text, cards: entries.iter().map(|entry| entry.name().to_owned()).collect() }
    }

    /// One problem for all these cards, if there are any.
    fn listing(entries: &[&Entry], lead: &str) -> Option<Problem> {
        let names: Vec<&str> = entries.iter().take(12).map(|entry| entry.front_name()).collect();
        let more = entries.len() - names.len();
        let more = if more > 0 { format!("; and {more} more") } else { String::new() };
        (!entries.is_empty()).then(|| Problem::about(entries, format!("{lead}: {}{more}.", names.join("; "))))
    }
}

/// Each different card once, in the order of the list.
#[derive(Default)]
struct Tally<'a> {
    known: Vec<(&'a Entry, u32)>,
    unknown: Vec<&'a DeckCard>,
}

impl<'a> Tally<'a> {
    fn of(cards: impl Iterator<Item = &'a DeckCard>, catalog: &'a Catalog) -> Tally<'a> {
        let mut tally = Tally::default();
        let mut places = HashMap::new();
        let mut unknown = std::collections::HashSet::new();
        for card in cards {
            match catalog.find(&card.name) {
                Some(entry) => {
                    let at = *places.entry(entry.name()).or_insert(tally.known.len());
                    match tally.known.get_mut(at) {
                        Some((_, count)) => *count = count.saturating_add(card.count),
                        None => tally.known.push((entry, card.count)),
                    }
                }
                None if unknown.insert(crate::names::fold(&card.name)) => tally.unknown.push(card),
                None => {}
            }
        }
        tally
    }

    fn entries(&self) -> Vec<&'a Entry> {
        self.known.iter().map(|(entry, _)| *entry).collect()
    }
}

impl Deck {
    /// Compiles the deck's cards and looks for close matches, so keep the result: it is too slow for every frame.
    pub fn check(&self, catalog: &Catalog) -> Report {
        let starting = Tally::of(self.cards(), catalog);
        // A companion obeys the same rules as the hundred.
        let all = Tally::of(self.cards().chain(&self.companion), catalog);
        let leaders = self.commanders.iter().flat_map(|card| std::iter::repeat_n(card, card.count.min(3) as usize));
        let leaders: Vec<Option<&Entry>> = leaders.map(|card| catalog.find(&card.name)).collect();
        let known_leaders: Vec<&Entry> = leaders.iter().copied().flatten().collect();
        let needs_cards = !all.unknown.is_empty() && catalog.installed() == 0;

        let mut problems = Vec::from_iter(unknown_names(&all.unknown, needs_cards));
        problems.extend(leadership(&leaders));
        problems.extend(size(self.total(), &known_leaders));
        let (identity, outside) = identity::check(&known_leaders, &all.entries());
        if matches!(leaders[..], [Some(_)] | [Some(_), Some(_)]) {
            problems.extend(outside);
        }
        problems.extend(all.known.iter().flat_map(|(entry, count)| copies(entry, *count)));
        problems.extend(all.known.iter().flat_map(|(entry, _)| allowed(entry)));
        let companion = self.companion.as_ref().and_then(|card| catalog.find(&card.name));
        problems.extend(companion.and_then(|entry| companion::check(entry, &starting.known, self.total())));

        let unknown = all.unknown.iter().enumerate().map(|(at, card)| Unknown {
            name: card.name.clone(),
            line: card.line,
            close_matches: if at < MAX_SEARCHES { catalog.close_matches(&card.name) } else { Vec::new() },
        });
        let assisted = all.known.iter().filter(|(entry, _)| !entry.card().is_automatic());
        Report {
            total: self.total(),
            distinct: starting.known.len() + starting.unknown.len(),
            identity,
            unknown: unknown.collect(),
            assisted: assisted.map(|(entry, _)| entry.name().to_owned()).collect(),
            problems,
            needs_cards,
        }
    }
}

fn unknown_names(unknown: &[&DeckCard], needs_cards: bool) -> Option<Problem> {
    let text = match unknown {
        [] => return None,
        [one] => format!("No card is named \"{}\".", one.name),
        many => format!("{} card names are unknown.", many.len()),
    };
    let text = if needs_cards { format!("{text} {NEEDS_CARDS}") } else { text };
    Some(Problem { text, cards: unknown.iter().map(|card| card.name.clone()).collect() })
}

/// CR 903.5a
fn size(total: u32, leaders: &[&Entry]) -> Option<Problem> {
    let no_maximum = leaders.iter().any(|leader| rules::says(leader.card(), "commander has no maximum deck size"));
    let (fits, wanted) = if no_maximum { (total >= DECK_SIZE, "at least") } else { (total == DECK_SIZE, "exactly") };
    let cards = if total == 1 { "card" } else { "cards" };
    (!fits).then(|| Problem::new(format!("The deck has {total} {cards}, and must have {wanted} {DECK_SIZE}.")))
}

/// CR 903.5b
fn copies(entry: &Entry, count: u32) -> Option<Problem> {
    let limit = rules::copy_limit(entry.card());
    let text = || format!("The deck has {count} copies of {}, and may have only {limit}.", entry.front_name());
    (count > limit).then(|| Problem::about(&[entry], text()))
}

fn allowed(entry: &Entry) -> Option<Problem> {
    use CardType::*;
    let types = entry.types();
    let apart = [Dungeon, Phenomenon, Plane, Scheme, Vanguard].into_iter().any(|kind| types.is(kind));
    let reason = match entry.facts().commander() {
        _ if entry.is_custom() => "is a card of your own",
        Some(Legality::Banned) => "is banned in Commander",
        Some(Legality::NotLegal) => "is not legal in Commander",
        _ if entry.facts().meld_result => "is the back of two meld cards, and not a card of its own",
        // CR 717.2, 123.2: Attractions and sticker sheets, which have no card type, are kept apart too.
        _ if apart || types.has_subtype("Attraction") || types.types.is_empty() => "can't be shuffled into a deck",
        _ => return None,
    };
    Some(Problem::about(&[entry], format!("{} {reason}.", entry.front_name())))
}
