//! What is wrong with a deck in its format, and why (CR 100.2, 903.5, 903.12).

mod commander;
mod companion;
mod extra;
mod format;
mod identity;
mod likely;
mod rules;
mod supplement;

use std::collections::HashMap;

use rummage_model::{CardType, Colors};

pub(crate) use self::commander::leadership;
pub(crate) use self::companion::is_companion;
pub(crate) use self::extra::Extra;
pub use self::format::DeckFormat;
pub use self::identity::Allowance;
pub use self::supplement::Supplement;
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
    /// The cards of which the card data does not say whether the format allows them. That is no problem, and no pass.
    pub doubt: Option<Problem>,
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
        let format = self.format;
        let sideboard = if format.sideboard().is_some() { self.part_sideboard(catalog).1 } else { Vec::new() };
        // A companion obeys the same rules as the deck.
        let all = Tally::of(self.cards().chain(&self.companion).chain(&sideboard), catalog);
        let leaders = self.commanders.iter().flat_map(|card| std::iter::repeat_n(card, card.count.min(3) as usize));
        let leaders: Vec<Option<&Entry>> = leaders.map(|card| catalog.find(&card.name)).collect();
        let known_leaders: Vec<&Entry> = leaders.iter().copied().flatten().collect();
        let needs_cards = !all.unknown.is_empty() && catalog.installed() == 0;

        let mut problems = Vec::from_iter(unknown_names(&all.unknown, needs_cards));
        problems.extend(commander::check(format, &leaders));
        problems.extend(size(format, self.total(), &known_leaders));
        problems.extend(sideboard_size(format, crate::deck::count(sideboard.iter().chain(&self.companion))));
        let (identity, outside) = match format {
            DeckFormat::Commander => identity::check(&known_leaders, &all.entries()),
            DeckFormat::Brawl => identity::check_in_brawl(&known_leaders, all.entries()),
            _ => (starting.known.iter().fold(Colors::NONE, |colors, (entry, _)| colors.union(entry.identity())), None),
        };
        if matches!(leaders[..], [Some(_)] | [Some(_), Some(_)]) {
            problems.extend(outside);
        }
        problems.extend(all.known.iter().flat_map(|(entry, count)| copies(format, entry, *count)));
        problems.extend(all.known.iter().flat_map(|(entry, _)| allowed(format, entry)));
        problems.extend(Extra::ALL.into_iter().flat_map(|extra| extra.check(self, catalog)));
        let mut untold = all.entries();
        untold.retain(|entry| {
            format.list().is_some() && legality(format, entry).is_none() && allowed(format, entry).is_none()
        });
        let doubt = Problem::listing(
            &untold,
            &format!("The card data does not tell whether these are legal in {}", format.name()),
        );
        let companion = self.companion.as_ref().and_then(|card| catalog.find(&card.name));
        problems.extend(
            companion.and_then(|entry| companion::check(entry, &starting.known, (self.total(), format.size()))),
        );

        let unknown = all.unknown.iter().enumerate().map(|(at, card)| Unknown {
            name: card.name.clone(),
            line: card.line,
            close_matches: if at < MAX_SEARCHES { catalog.close_matches(&card.name) } else { Vec::new() },
        });
        let extras = Extra::ALL.map(|extra| extra.brought(self, catalog)).concat();
        let assisted = all.known.iter().chain(&extras).filter(|(entry, _)| !entry.card().is_automatic());
        Report {
            total: self.total(),
            distinct: starting.known.len() + starting.unknown.len(),
            identity,
            unknown: unknown.collect(),
            assisted: assisted.map(|(entry, _)| entry.name().to_owned()).collect(),
            problems,
            doubt,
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

fn size(format: DeckFormat, total: u32, leaders: &[&Entry]) -> Option<Problem> {
    let no_maximum = !format.has_commander()
        || leaders.iter().any(|leader| rules::says(leader.card(), "commander has no maximum deck size"));
    let size = format.size();
    let (fits, wanted) = if no_maximum { (total >= size, "at least") } else { (total == size, "exactly") };
    let cards = if total == 1 { "card" } else { "cards" };
    (!fits).then(|| Problem::new(format!("The deck has {total} {cards}, and must have {wanted} {size}.")))
}

fn sideboard_size(format: DeckFormat, total: u32) -> Option<Problem> {
    let most = format.sideboard().filter(|most| total > *most)?;
    Some(Problem::new(format!("The sideboard has {total} cards, and may have only {most}.")))
}

fn legality(format: DeckFormat, entry: &Entry) -> Option<Legality> {
    entry.facts().legality(&format.list()?)
}

fn copies(format: DeckFormat, entry: &Entry, count: u32) -> Option<Problem> {
    let limit = match legality(format, entry) {
        Some(Legality::Restricted) => 1,
        _ => rules::copy_limit(entry.card()).unwrap_or(0).max(format.copies()),
    };
    let text = || format!("The deck has {count} copies of {}, and may have only {limit}.", entry.front_name());
    (count > limit).then(|| Problem::about(&[entry], text()))
}

fn allowed(format: DeckFormat, entry: &Entry) -> Option<Problem> {
    use CardType::*;
    let types = entry.types();
    let apart = [Dungeon, Phenomenon, Plane, Scheme, Vanguard].into_iter().any(|kind| types.is(kind));
    let reason = match legality(format, entry) {
        _ if entry.is_custom() => "is a card of your own",
        Some(Legality::Banned) => &format!("is banned in {}", format.name()),
        Some(Legality::NotLegal) => &format!("is not legal in {}", format.name()),
        _ if entry.facts().meld_result => "is the back of two meld cards, and not a card of its own",
        // CR 717.2, 123.2: Attractions and sticker sheets, which have no card type, are kept apart too.
        _ if apart || types.has_subtype("Attraction") || types.types.is_empty() => "can't be shuffled into a deck",
        _ => return None,
    };
    Some(Problem::about(&[entry], format!("{} {reason}.", entry.front_name())))
}
