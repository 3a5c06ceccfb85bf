//! The starter decks and the player's own, checked and made ready to show.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use egui::Context;
use rummage_engine::catalog::{Catalog, Deck, DeckCard, DeckId, DeckLibrary, Report, starter_decks};
use rummage_engine::model::{Card, CardType, Face, Layout, ManaCost, TextLine};

use crate::store::bracket::BracketCards;
use crate::store::card_data::CardData;
use crate::ui::card::CardLook;
use crate::ui::task::Task;
use crate::ui::{Failure, failure};

/// How often the library's files are looked at.
const WATCH: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum DeckKey {
    Starter(usize),
    Stored(DeckId),
}

/// A card with the text of its front, which is too slow to print every frame.
pub struct ShownCard {
    pub card: Arc<Card>,
    /// The front face, or the whole of a split card.
    face: Arc<Face>,
    text: Vec<TextLine>,
    other_text: Vec<TextLine>,
}

impl ShownCard {
    pub fn new(card: Arc<Card>) -> ShownCard {
        let (mut face, mut text) = (card.front.clone(), card.front.text_lines());
        let other_text = card.back.as_ref().map(|back| back.text_lines()).unwrap_or_default();
        // CR 709.4
        if card.layout == Layout::Split {
            let symbols = card.faces().filter_map(|half| half.cost.as_ref()).flat_map(|cost| cost.0.iter().copied());
            let cost = ManaCost(symbols.collect());
            face = Arc::new(Face { name: card.name, colors: cost.colors(), cost: Some(cost), ..Face::clone(&face) });
            text.extend(other_text.iter().cloned());
        }
        ShownCard { card, face, text, other_text }
    }

    /// The known cards among these names.
    pub fn all<'a>(names: impl IntoIterator<Item = &'a String>, catalog: &Catalog) -> Vec<ShownCard> {
        let cards = names.into_iter().filter_map(|name| catalog.card(name));
        cards.map(ShownCard::new).collect()
    }

    pub fn look(&self) -> CardLook<'_> {
        let other = self.card.back.as_deref().map(|back| (back, &self.other_text[..]));
        CardLook { assisted: !self.card.is_automatic(), other, ..CardLook::of_face(&self.face, &self.text) }
    }
}

/// All copies of one card in a deck's list.
pub struct Row {
    pub count: u32,
    pub name: String,
    /// `None` for an unknown name.
    pub card: Option<Arc<Card>>,
    /// Whether one of the deck's problems is about it.
    pub at_fault: bool,
}

pub struct Group {
    pub title: &'static str,
    pub rows: Vec<Row>,
}

/// The last bar of the mana curve also counts everything dearer.
pub const CURVE_BARS: usize = 8;

/// A card of several types stands under the first of them here.
const TYPE_GROUPS: [(CardType, &str); 8] = [
    (CardType::Creature, "Creatures"),
    (CardType::Planeswalker, "Planeswalkers"),
    (CardType::Battle, "Battles"),
    (CardType::Instant, "Instants"),
    (CardType::Sorcery, "Sorceries"),
    (CardType::Artifact, "Artifacts"),
    (CardType::Enchantment, "Enchantments"),
    (CardType::Land, "Lands"),
];

pub struct CheckedDeck {
    pub deck: Deck,
    pub report: Report,
    pub commanders: Vec<ShownCard>,
    pub groups: Vec<Group>,
    /// How many cards other than lands have each mana value.
    pub curve: [u32; CURVE_BARS],
    pub bracket: BracketCards,
}

fn mana_value(card: &Card) -> u32 {
    card.front.cost.as_ref().map_or(0, ManaCost::mana_value)
}

fn rows(cards: &[DeckCard], catalog: &Catalog, report: &Report) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    for listed in cards {
        let card = catalog.card(&listed.name);
        let name = card.as_ref().map_or(listed.name.as_str(), |card| card.name.as_str()).to_owned();
        let at_fault = report.problems.iter().any(|problem| problem.cards.contains(&name));
        let order = (card.as_deref().map(mana_value), name.clone());
        let row = rows.entry(order).or_insert(Row { count: 0, name, card, at_fault });
        row.count = row.count.saturating_add(listed.count);
    }
    rows.into_values().collect()
}

impl AsRef<Deck> for CheckedDeck {
    fn as_ref(&self) -> &Deck {
        &self.deck
    }
}

impl CheckedDeck {
    /// Slow: it compiles the cards and looks for close matches.
    pub fn new(deck: Deck, catalog: &Catalog) -> CheckedDeck {
        let report = deck.check(catalog);
        let listed = |cards: &[DeckCard]| rows(cards, catalog, &report);
        let mut main = listed(&deck.main);
        let mut curve = [0; CURVE_BARS];
        for row in &main {
            if let Some(card) = row.card.as_ref().filter(|card| !card.front.types.is(CardType::Land)) {
                curve[(mana_value(card) as usize).min(CURVE_BARS - 1)] += row.count;
            }
        }
        let mut groups = vec![
            Group { title: "Commander", rows: listed(&deck.commanders) },
            Group { title: "Companion", rows: listed(deck.companion.as_slice()) },
        ];
        for (card_type, title) in TYPE_GROUPS {
            let belongs = |row: &mut Row| {
                let types = row.card.as_ref().map(|card| &card.front.types);
                // A land is a land first, whatever else it is.
                types.is_some_and(|types| {
                    types.is(card_type) && types.is(CardType::Land) == (card_type == CardType::Land)
                })
            };
            groups.push(Group { title, rows: main.extract_if(.., belongs).collect() });
        }
        let (other, unknown) = main.into_iter().partition(|row| row.card.is_some());
        groups.push(Group { title: "Other", rows: other });
        groups.push(Group { title: "Unknown", rows: unknown });
        let title = if deck.format.has_commander() { "Sideboard, not played" } else { "Sideboard" };
        let (apart, sideboard) = deck.part_sideboard(catalog);
        groups.push(Group { title: "Kept apart", rows: listed(&apart) });
        groups.push(Group { title, rows: listed(&sideboard) });
        groups.retain(|group| !group.rows.is_empty());
        let commanders = ShownCard::all(deck.commanders.iter().map(|card| &card.name), catalog);
        CheckedDeck { bracket: BracketCards::of(&deck, catalog), deck, report, commanders, groups, curve }
    }
}

pub type ListedDeck = (DeckKey, Arc<CheckedDeck>);

#[derive(Default)]
pub struct DeckListing {
    /// The starter decks, then the player's by name.
    pub decks: Vec<ListedDeck>,
    /// A sentence for each stored deck that can't be read.
    pub errors: Vec<Failure>,
}

impl DeckListing {
    pub fn starters_and_own(&self) -> (&[ListedDeck], &[ListedDeck]) {
        self.decks.split_at(self.decks.partition_point(|(key, _)| matches!(key, DeckKey::Starter(_))))
    }
}

pub struct Decks {
    pub library: DeckLibrary,
    pub listing: DeckListing,
    loading: Task<DeckListing>,
    /// Whether the listing was checked against the present cards.
    current: bool,
    /// Rises when a deck's file changes, whoever changed it.
    changes: Arc<AtomicU64>,
    changes_read: u64,
    /// Whether `loading` only follows the files. No screen waits for that.
    following: bool,
}

impl Decks {
    pub fn new(ctx: &Context, library: DeckLibrary) -> Decks {
        let changes = Arc::new(AtomicU64::new(0));
        let (ctx, watched, count, mut stamp) =
            (ctx.clone(), library.clone(), Arc::downgrade(&changes), library.stamp());
        // If the thread can't start, the library is still read after each of the window's own changes.
        let _ = std::thread::Builder::new().name("decks".into()).spawn(move || {
            while let Some(count) = count.upgrade() {
                let before = std::mem::replace(&mut stamp, watched.stamp());
                if stamp != before {
                    count.fetch_add(1, Ordering::Relaxed);
                    ctx.request_repaint();
                }
                drop(count);
                std::thread::sleep(WATCH);
            }
        });
        Decks {
            library,
            listing: DeckListing::default(),
            loading: Task::default(),
            current: false,
            changes,
            changes_read: 0,
            following: false,
        }
    }

    pub fn changes(&self) -> u64 {
        self.changes.load(Ordering::Relaxed)
    }

    /// Reads the library again if its files have changed.
    pub fn follow_files(&mut self, ctx: &Context, catalog: &Catalog) {
        if self.changes() != self.changes_read && !self.loading.is_running() {
            self.reload(ctx, catalog);
            self.following = true;
        }
    }

    /// The player's own before a starter deck.
    pub fn named(&self, name: &str) -> Option<DeckKey> {
        self.listing.decks.iter().rfind(|(_, checked)| checked.deck.name == name).map(|(key, _)| key.clone())
    }

    /// By its name and the cards that are played.
    pub fn find(&self, deck: &Deck) -> Option<DeckKey> {
        let is_it = |other: &Deck| other.name == deck.name && other.cards().eq(deck.cards());
        self.listing.decks.iter().find(|(_, checked)| is_it(&checked.deck)).map(|(key, _)| key.clone())
    }

    pub fn get(&self, key: &DeckKey) -> Option<&Arc<CheckedDeck>> {
        self.listing.decks.iter().find(|(other, _)| other == key).map(|(_, deck)| deck)
    }

    pub fn cards_changed(&mut self) {
        self.current = false;
    }

    /// Reads the library again, and checks the decks that have changed.
    pub fn reload(&mut self, ctx: &Context, catalog: &Catalog) {
        (self.changes_read, self.following) = (self.changes(), false);
        let (library, catalog) = (self.library.clone(), catalog.clone());
        let checked = if self.current { self.listing.decks.clone() } else { Vec::new() };
        self.loading.start(ctx, move || {
            let listing = library.list();
            let starters = starter_decks().iter().enumerate().map(|(at, deck)| (DeckKey::Starter(at), deck.clone()));
            let stored = listing.decks.into_iter().map(|stored| (DeckKey::Stored(stored.id), stored.deck));
            let decks = starters.chain(stored).map(|(key, deck)| {
                let same = checked.iter().find(|(_, old)| old.deck == deck).map(|(_, old)| old.clone());
                (key, same.unwrap_or_else(|| Arc::new(CheckedDeck::new(deck, &catalog))))
            });
            let errors =
                listing.errors.into_iter().map(|error| failure("A deck can't be read, and is left as it is", error));
            Ok(DeckListing { decks: decks.collect(), errors: errors.collect() })
        });
    }

    /// The same, once there are cards.
    pub fn reload_with(&mut self, ctx: &Context, cards: &CardData) {
        cards.catalog().into_iter().for_each(|catalog| self.reload(ctx, catalog));
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_running() && !self.following
    }

    pub fn poll(&mut self) {
        match self.loading.finished() {
            Some(Ok(listing)) => (self.listing, self.current) = (listing, true),
            Some(Err(error)) => self.listing.errors = vec![error],
            None => {}
        }
    }
}
