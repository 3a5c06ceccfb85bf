//! Every card that a deck can hold, ready to be searched.

mod query;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError, Weak};

use rummage_model::{CardType, Colors, Layout, ManaCost};

use self::query::{Query, Trait};
use crate::{Allowance, Catalog, Entry, Legality, names};

const SIMILAR: usize = 24;
/// How many cards [`Index::find_so_far`] compiles in one call.
const JUDGED_AT_ONCE: usize = 250;

pub struct Index {
    pub catalog: Catalog,
    /// The most played first.
    rows: Vec<Row>,
    /// The last search's allowance, and which rows it lets in. A Rulebreaker's is slow to work out.
    allowed: Mutex<Option<(Allowance, Vec<bool>)>>,
}

/// Its words are in lower case.
struct Row {
    entry: usize,
    name: String,
    types: String,
    text: String,
    /// Hashes of the text's different words, in order.
    words: Vec<u32>,
    colors: Colors,
    identity: Colors,
    can_lead: bool,
    /// The place of its type line in the alphabet.
    type_rank: usize,
    mana_value: u32,
    power: Option<u32>,
    toughness: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Popularity,
    Name,
    ManaValue,
    Type,
    Power,
}

#[derive(Clone, Default, PartialEq)]
pub struct Search {
    pub typed: String,
    pub within: Option<Allowance>,
    pub automatic: bool,
    pub order: Order,
    pub reversed: bool,
    /// In place of what is typed: automatic cards that do a job like this one's.
    pub like: Option<String>,
}

pub struct Found {
    /// Places in the catalog's entries.
    pub places: Vec<usize>,
    /// If not, the same search will find more next time.
    pub is_whole: bool,
}

/// Tells which cards are automatic. That takes compiling them, so it gives up after some.
struct Judge {
    /// How many more it will compile, or `None` once it has given up.
    patience: Cell<Option<usize>>,
}

impl Judge {
    fn is_automatic(&self, entry: &Entry) -> bool {
        if !entry.is_judged() {
            self.patience.set(self.patience.get().and_then(|left| left.checked_sub(1)));
        }
        self.goes_on() && entry.is_automatic()
    }

    fn goes_on(&self) -> bool {
        self.patience.get().is_some()
    }
}

/// A name's words without case, accents or quotes.
fn folded(name: &str) -> String {
    name.split_whitespace().map(names::fold).collect::<Vec<_>>().join(" ")
}

fn words(text: &str) -> Vec<u32> {
    let hash = |word: &str| {
        let mut hasher = DefaultHasher::new();
        word.hash(&mut hasher);
        hasher.finish() as u32
    };
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 2);
    let mut words: Vec<u32> = words.map(hash).collect();
    words.sort_unstable();
    words.dedup();
    words
}

impl Row {
    /// Compiles nothing.
    fn new(place: usize, entry: &Entry) -> Row {
        let (types, colors, cost, [power, toughness]) =
            match entry.printed().and_then(|it| Some((it, it.faces.first()?))) {
                Some((printed, front)) => {
                    let types: Vec<&str> = printed.faces.iter().map(|face| face.type_line.as_str()).collect();
                    let stats =
                        [&front.power, &front.toughness].map(|stat| stat.as_ref().map(|it| it.parse().unwrap_or(0)));
                    // CR 709.4: a split card has the colours and the cost of both halves.
                    let halves = || printed.faces.iter().take(if printed.layout == Layout::Split { 2 } else { 1 });
                    let colors = halves().fold(Colors::NONE, |colors, half| colors.union(half.colors));
                    let cost: String = halves().map(|half| half.mana_cost.as_str()).collect();
                    (types.join(" // "), colors, cost.parse().ok(), stats)
                }
                None => {
                    let front = &entry.card().front;
                    let stats =
                        [front.power, front.toughness].map(|stat| stat.map(|it| it.base().max(0).unsigned_abs()));
                    (front.types.to_string(), front.colors, front.cost.clone(), stats)
                }
            };
        let (name, types, text) = (folded(entry.name()), types.to_lowercase(), entry.plain_text());
        let mana_value = cost.as_ref().map_or(0, ManaCost::mana_value);
        // CR 903.3
        let front = types.split(" // ").next().unwrap_or_default();
        let body = front.contains("creature") || front.contains("background") || power.is_some();
        let can_lead = front.contains("legendary") && body || text.contains("can be your commander");
        let (words, identity) = (words(&text), entry.identity());
        Row {
            entry: place,
            name,
            types,
            text,
            words,
            colors,
            identity,
            can_lead,
            type_rank: 0,
            mana_value,
            power,
            toughness,
        }
    }
}

impl Index {
    pub fn new(catalog: Catalog) -> Index {
        let playable = |(_, entry): &(usize, &Entry)| {
            entry.is_custom()
                || entry.facts().commander().is_none_or(|it| it == Legality::Legal) && !entry.facts().meld_result
        };
        let mut entries: Vec<_> = catalog.entries().iter().enumerate().filter(playable).collect();
        entries.sort_by_key(|(_, entry)| entry.facts().edhrec_rank.unwrap_or(u32::MAX));
        let mut rows: Vec<Row> = entries.into_iter().map(|(at, entry)| Row::new(at, entry)).collect();
        let lines: BTreeSet<String> = rows.iter().map(|row| row.types.clone()).collect();
        let lines = Vec::from_iter(lines);
        rows.iter_mut().for_each(|row| row.type_rank = lines.partition_point(|line| *line < row.types));
        Index { catalog, rows, allowed: Mutex::default() }
    }

    fn entry(&self, row: &Row) -> &Entry {
        &self.catalog.entries()[row.entry]
    }

    /// Finds out which cards are automatic, so that no search has to. It is slow, and ends early if the index goes.
    pub fn warm(index: &Weak<Index>) {
        for at in 0.. {
            let Some(index) = index.upgrade().filter(|index| at < index.rows.len()) else { return };
            index.entry(&index.rows[at]).is_automatic();
        }
    }

    fn within(&self, allowance: Option<&Allowance>) -> Vec<&Row> {
        let Some(allowance) = allowance else { return self.rows.iter().collect() };
        let mut allowed = self.allowed.lock().unwrap_or_else(PoisonError::into_inner);
        allowed.take_if(|(last, _)| last != allowance);
        let (_, allowed) = allowed.get_or_insert_with(|| {
            (allowance.clone(), self.rows.iter().map(|row| allowance.allows(self.entry(row))).collect())
        });
        self.rows.iter().zip(allowed).filter(|(_, allowed)| **allowed).map(|(row, _)| row).collect()
    }

    /// Places in the catalog's entries. The error says where the search is broken.
    pub fn find(&self, search: &Search) -> Result<Vec<usize>, String> {
        Ok(self.find_compiling(search, usize::MAX)?.places)
    }

    /// Like [`Index::find`], but it does not wait to learn of every card whether it is automatic.
    pub fn find_so_far(&self, search: &Search) -> Result<Found, String> {
        self.find_compiling(search, JUDGED_AT_ONCE)
    }

    fn find_compiling(&self, search: &Search, at_most: usize) -> Result<Found, String> {
        let judge = Judge { patience: Cell::new(Some(at_most)) };
        let automatic = |row: &&Row| judge.is_automatic(self.entry(row));
        let rows = self.within(search.within.as_ref()).into_iter();
        let mut found: Vec<&Row> = match search.like.as_ref().and_then(|name| self.catalog.find(name)) {
            Some(model) => self.by_likeness(model, rows).into_iter().filter(automatic).take(SIMILAR).collect(),
            None => {
                let query = Query::parse(&search.typed)?;
                let wanted = |row: &&Row| self.matches(row, &query, &judge) && (!search.automatic || automatic(row));
                rows.filter(wanted).take_while(|_| judge.goes_on()).collect()
            }
        };
        match search.order {
            Order::Popularity => {}
            Order::Name => found.sort_by_key(|row| row.entry),
            Order::ManaValue => found.sort_by_key(|row| row.mana_value),
            Order::Type => found.sort_by_key(|row| row.type_rank),
            Order::Power => found.sort_by_key(|row| std::cmp::Reverse((row.power, row.toughness))),
        }
        if search.reversed {
            found.reverse();
        }
        Ok(Found { places: found.into_iter().map(|row| row.entry).collect(), is_whole: judge.goes_on() })
    }

    /// By the share of words that the texts have in common, less a little for each step of mana value.
    fn by_likeness<'a>(&self, model: &Entry, rows: impl Iterator<Item = &'a Row>) -> Vec<&'a Row> {
        let (is_land, model) = (model.types().is(CardType::Land), Row::new(0, model));

        let scored = rows.filter(|row| row.name != model.name && row.types.contains("land") == is_land).map(|row| {
            let common = row.words.iter().filter(|word| model.words.binary_search(word).is_ok()).count();
            let share = common as f32 / (row.words.len() + model.words.len() - common).max(1) as f32;
            (share - 0.03 * row.mana_value.abs_diff(model.mana_value) as f32, row)
        });
        let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 0.0).collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));
        scored.into_iter().map(|(_, row)| row).collect()
    }

    fn matches(&self, row: &Row, query: &Query, judge: &Judge) -> bool {
        match query {
            Query::All(all) => all.iter().all(|query| self.matches(row, query, judge)),
            Query::Any(any) => any.iter().any(|query| self.matches(row, query, judge)),
            Query::Not(query) => !self.matches(row, query, judge),
            Query::Name(words) => row.name.contains(words),
            Query::Type(words) => row.types.contains(words),
            Query::Text(words) => row.text.contains(words),
            Query::Colors(sign, colors) => sign.of_colors(row.colors, *colors),
            Query::Identity(sign, colors) => sign.of_colors(row.identity, *colors),
            Query::ManaValue(sign, number) => sign.of_numbers(Some(row.mana_value), *number),
            Query::Power(sign, number) => sign.of_numbers(row.power, *number),
            Query::Toughness(sign, number) => sign.of_numbers(row.toughness, *number),
            Query::Is(Trait::Commander) => row.can_lead,
            Query::Is(Trait::Automatic) => judge.is_automatic(self.entry(row)),
            Query::Is(Trait::Custom) => self.entry(row).is_custom(),
            Query::Is(Trait::GameChanger) => self.entry(row).facts().game_changer,
            Query::Is(Trait::Multicolor) => row.colors.iter().count() > 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(typed: &str) -> Result<Vec<String>, String> {
        let index = Index::new(Catalog::starter());
        let places = index.find(&Search { typed: typed.into(), ..Search::default() })?;
        Ok(places.into_iter().map(|place| index.catalog.entries()[place].name().to_owned()).collect())
    }

    #[test]
    fn terms_narrow_and_or_widens() {
        assert_eq!(found("is:commander c=gw mv<3").unwrap(), ["Emmara, Soul of the Accord"]);
        assert_eq!(found("\"sol ring\" or (t:basic id:r -t:snow)").unwrap(), ["Mountain", "Sol Ring"]);
        assert_eq!(found("atarka pow>=6 o:\"double strike\" c:m").unwrap(), ["Atarka, World Render"]);
        assert!(found("sol ring -c:c").unwrap().is_empty());
        assert_eq!(found("is:commander id=selesnya émmara").unwrap(), ["Emmara, Soul of the Accord"]);
        assert_eq!(found("commanders sphere").unwrap(), ["Commander's Sphere"]);
    }

    #[test]
    fn a_search_for_automatic_cards_grows_until_it_is_whole() {
        for typed in ["is:automatic", "is:assisted or t:land"] {
            let (index, search) = (Index::new(Catalog::starter()), Search { typed: typed.into(), ..Search::default() });
            let parts: Vec<Found> = (0..index.rows.len()).map(|_| index.find_compiling(&search, 20).unwrap()).collect();
            let whole = index.find(&search).unwrap();
            assert!(!parts[0].is_whole && parts[0].places.len() <= 20);
            assert!(parts.iter().all(|part| whole.starts_with(&part.places)));
            assert_eq!(parts.iter().find(|part| part.is_whole).unwrap().places, whole);
        }
    }

    #[test]
    fn a_broken_search_says_where() {
        for (typed, place) in [("elf (t:a", 5), ("elf)", 4), ("a o:\"b", 5), ("a mv>x", 3), ("a or", 3), ("a zz:b", 3)]
        {
            assert!(found(typed).unwrap_err().starts_with(&format!("At letter {place}:")), "{typed}");
        }
    }
}
