//! A deck in the room: as its owner sends it, as the host checks it, and as the others see it.

use rummage_engine::Seat;
use rummage_engine::bot::{Level, catch_panic};
use rummage_engine::catalog::{Catalog, Deck, DeckFormat, LentCard};
use rummage_engine::model::{CardType, Colors, PrintedCard};

use serde::{Deserialize, Serialize};

use super::PodSettings;
use crate::limits::{CARD_NAME_BYTES, CARD_TEXT_BYTES, DECK_CARDS};
use crate::text;

/// How much of a deck the others see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reveal {
    #[default]
    Commander,
    Statistics,
    List,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeckChoice {
    deck: Deck,
    reveal: Reveal,
    lent: Vec<LentCard>,
}

impl DeckChoice {
    /// The host's card data decides. The deck takes along what `catalog` has, for any card that the host lacks.
    pub fn new(deck: &Deck, reveal: Reveal, catalog: &Catalog) -> DeckChoice {
        // CR 903.11: with a commander, only what is kept apart is of use: planes, schemes, sticker sheets, Attractions.
        let sideboard =
            if deck.format.has_commander() { deck.part_sideboard(catalog).0 } else { deck.sideboard.clone() };
        let deck = Deck { sideboard, ..deck.clone() };
        DeckChoice { lent: catalog.lend(&deck), deck, reveal }
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn reveal(&self) -> Reveal {
        self.reveal
    }

    pub(crate) fn within_limits(&self) -> Result<(), String> {
        let lines = || self.deck.cards().chain(&self.deck.companion).chain(&self.deck.sideboard);
        let cards = lines().fold(0u32, |total, line| total.saturating_add(line.count.max(1)));
        let faces = || self.lent.iter().flat_map(|card| &card.printed.faces);
        let names = lines().map(|line| &line.name).chain(self.lent.iter().map(|card| &card.printed.name));
        let mut short = names.chain(faces().flat_map(|face| [&face.name, &face.type_line, &face.mana_cost]));
        if cards > DECK_CARDS || self.lent.len() > DECK_CARDS as usize {
            Err(format!("A deck in a pod has at most {DECK_CARDS} cards."))
        } else if short.any(|name| name.len() > CARD_NAME_BYTES)
            || faces().any(|face| face.text.len() > CARD_TEXT_BYTES)
        {
            Err(format!("A card has at most {CARD_NAME_BYTES} bytes in its name and {CARD_TEXT_BYTES} in its text."))
        } else {
            Ok(())
        }
    }
}

/// What one person is shown of a deck. Its owner is shown everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckSummary {
    pub reveal: Reveal,
    pub commanders: Vec<String>,
    pub identity: Colors,
    /// Whether it breaks no rule of the format or the house.
    pub legal: bool,
    /// The host's card data does not tell whether the format allows some of its cards.
    #[serde(default)]
    pub doubtful: bool,
    /// Whether its owner can be ready with it.
    pub allowed: bool,
    /// How many different cards the host lacks, and takes on its owner's word.
    pub lent: usize,
    pub statistics: Option<DeckStatistics>,
    /// The rest are empty unless the list is shown.
    pub name: String,
    pub list: Vec<(u32, String)>,
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeckStatistics {
    pub cards: usize,
    pub lands: usize,
    pub creatures: usize,
    /// Nonland cards by mana value. The last is 7 or more.
    pub curve: [usize; 8],
    pub game_changers: usize,
    pub assisted: usize,
}

/// A deck that the host has judged by the pod's settings.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CheckedDeck {
    choice: DeckChoice,
    summary: DeckSummary,
}

impl CheckedDeck {
    pub fn new(mut choice: DeckChoice, settings: &PodSettings, catalog: &Catalog) -> Result<CheckedDeck, String> {
        choice.within_limits()?;
        choice.lent.retain(|card| catalog.find(&card.printed.name).is_none());
        let summary = catch_panic(|| summary(&choice, settings, &catalog.borrowing(&choice.deck, &choice.lent)));
        Ok(CheckedDeck { summary: summary.map_err(|cause| format!("The deck can't be read: {cause}"))?, choice })
    }

    pub fn check_again(&mut self, settings: &PodSettings, catalog: &Catalog) {
        match CheckedDeck::new(self.choice.clone(), settings, catalog) {
            Ok(checked) => *self = checked,
            Err(problem) => (self.summary.allowed, self.summary.problems) = (false, vec![problem]),
        }
    }

    /// Why it can't be played, if it can't.
    pub fn obstacle(&self) -> Option<String> {
        (!self.summary.allowed).then(|| format!("That deck can't be played here. {}", self.summary.problems.join(" ")))
    }

    /// Its cards that come from card data, as they would be played.
    pub fn printed(&self, catalog: &Catalog) -> Vec<PrintedCard> {
        let cards = catalog.borrowing(&self.choice.deck, &self.choice.lent);
        cards.entries().iter().filter_map(|entry| entry.printed()).cloned().collect()
    }

    pub fn shown(&self, to_its_owner: bool) -> DeckSummary {
        let reveal = if to_its_owner { Reveal::List } else { self.choice.reveal };
        let mut shown = self.summary.clone();
        shown.statistics.take_if(|_| reveal < Reveal::Statistics);
        if reveal < Reveal::List {
            (shown.name, shown.list, shown.problems) = Default::default();
        }
        shown
    }

    /// With the library in order of name, so that its order is not the host's to choose.
    pub fn seat(&self, name: &str, bot: Option<Level>, format: DeckFormat, catalog: &Catalog) -> Result<Seat, String> {
        let DeckChoice { deck, lent, .. } = &self.choice;
        let cards = deck.in_format(format).for_game(&catalog.borrowing(deck, lent));
        // The error would name cards that may be secret.
        let mut cards = cards.map_err(|_| format!("{name}'s deck has unknown cards."))?;
        cards.library.sort_by_key(|card| card.front.name.as_str());
        // Only a legal deck is known to meet its companion's condition.
        cards.companion.take_if(|_| !self.summary.legal);
        Ok(Seat::new(name.to_owned(), cards, bot))
    }
}

fn summary(choice: &DeckChoice, settings: &PodSettings, catalog: &Catalog) -> DeckSummary {
    let deck = &choice.deck.in_format(settings.rules.variant.format());
    let (report, house) = (deck.check(catalog), settings.rules.check(deck, catalog));
    let leaders: u32 = deck.commanders.iter().map(|card| card.count).sum();
    let can_start = report.unknown.is_empty() && leaders <= 2 && report.total > 0;
    let mut statistics = DeckStatistics { assisted: report.assisted.len(), ..DeckStatistics::default() };
    for (count, entry) in deck.cards().filter_map(|line| Some((line.count as usize, catalog.find(&line.name)?))) {
        let front = &entry.card().front;
        statistics.cards += count;
        statistics.creatures += count * usize::from(front.types.is(CardType::Creature));
        statistics.game_changers += count * usize::from(entry.facts().game_changer);
        if front.types.is(CardType::Land) {
            statistics.lands += count;
        } else {
            statistics.curve[front.cost.as_ref().map_or(0, |cost| cost.mana_value().min(7)) as usize] += count;
        }
    }
    let name = |typed: &str| text::plain(catalog.find(typed).map_or(typed, |entry| entry.name()));
    let unknown = report.unknown.iter().map(|card| format!("\"{}\"", card.name)).take(5).collect::<Vec<_>>();
    let illegal = report.problems.iter().filter(|problem| !settings.rules.excuses(problem, catalog));
    let mut problems: Vec<String> = house.iter().chain(illegal).map(|it| text::plain(&it.text)).collect();
    // A lender could say anything of a card, so only the host's own data can call one legal.
    if let Some(lent) = choice.lent.first().filter(|_| settings.legal_decks_only) {
        let more = if choice.lent.len() > 1 { format!(" and {} more", choice.lent.len() - 1) } else { String::new() };
        problems.push(text::plain(&format!(
            "This pod asks for legal decks, and its host has no card data for {}{more}. The host can download the \
             cards, or the owner can allow any deck.",
            lent.printed.name
        )));
    }
    if !unknown.is_empty() {
        problems =
            vec![text::plain(&format!("Neither the host's card data nor its owner's has {}.", unknown.join(", ")))];
    }
    DeckSummary {
        reveal: choice.reveal,
        commanders: deck.commanders.iter().map(|line| name(&line.name)).collect(),
        identity: report.identity,
        legal: problems.is_empty(),
        doubtful: report.doubt.is_some() || !choice.lent.is_empty(),
        allowed: can_start && house.is_empty() && (problems.is_empty() || !settings.legal_decks_only),
        lent: choice.lent.len(),
        statistics: Some(statistics),
        name: text::name(&deck.name, "Deck"),
        list: deck.cards().map(|line| (line.count, name(&line.name))).collect(),
        problems,
    }
}
