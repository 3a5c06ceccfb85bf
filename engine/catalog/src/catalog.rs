//! The cards that Rummage knows: the starter cards, and those of a card file.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rummage_model::{Card, Colors, PrintedCard, TypeLine};

use crate::facts::Record;
use crate::{CardFileError, CustomCard, Facts, Legality, Progress, StoreError, card_file, names, starter, store};

/// Immutable, and cheap to clone and to share between threads. A card is compiled when it is first asked for.
#[derive(Clone)]
pub struct Catalog(Arc<Cards>);

struct Cards {
    entries: Vec<Entry>,
    /// From every folded name that a card goes by to its place in `entries`.
    index: HashMap<String, usize>,
    installed: usize,
}

#[derive(Clone)]
pub struct Entry {
    source: Source,
    facts: Facts,
    card: OnceLock<Arc<Card>>,
    automatic: OnceLock<bool>,
    custom: bool,
}

#[derive(Clone)]
enum Source {
    Starter(Arc<Card>),
    Printed(PrintedCard, Option<Arc<Card>>),
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    File(#[from] CardFileError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl InstallError {
    pub fn is_cancelled(&self) -> bool {
        matches!(self, InstallError::File(CardFileError::Cancelled))
    }
}

impl Catalog {
    /// The starter cards alone.
    pub fn starter() -> Catalog {
        Catalog::new(Vec::new(), starter::cards())
    }

    /// The starter cards and whatever is installed in the data folder `home`.
    pub fn open(home: &Path) -> Result<Catalog, StoreError> {
        Ok(Catalog::new(store::read(home)?, starter::cards()))
    }

    /// The starter cards and those of a Scryfall or MTGJSON file, which is not installed.
    pub fn from_file(file: &Path, progress: &Progress) -> Result<Catalog, CardFileError> {
        Catalog::from_reader(card_file::open(file, progress)?, progress)
    }

    pub fn from_reader(reader: impl Read, progress: &Progress) -> Result<Catalog, CardFileError> {
        Ok(Catalog::new(card_file::read(reader, progress)?, starter::cards()))
    }

    /// Replaces the installed cards by those of a Scryfall or MTGJSON file. After an error the old ones are whole.
    pub fn install_file(home: &Path, file: &Path, progress: &Progress) -> Result<Catalog, InstallError> {
        Catalog::install(home, card_file::open(file, progress)?, progress)
    }

    pub fn install(home: &Path, reader: impl Read, progress: &Progress) -> Result<Catalog, InstallError> {
        let records = card_file::read(reader, progress)?;
        store::write(home, &records)?;
        Ok(Catalog::new(records, starter::cards()))
    }

    fn new(mut records: Vec<Record>, starters: &[Arc<Card>]) -> Catalog {
        crate::new_words::share(&mut records);
        let installed = records.len();
        let mut starters: HashMap<&str, &Arc<Card>> = starters.iter().map(|card| (card.name.as_str(), card)).collect();
        let mut entries = Vec::with_capacity(installed + starters.len());
        for Record { printed, facts } in records {
            let starter = starters.remove(printed.name.as_str()).cloned();
            entries.push(Entry::new(Source::Printed(printed, starter), facts));
        }
        for card in starters.into_values() {
            let facts = Facts { legalities: vec![("commander".into(), Legality::Legal)], ..Facts::default() };
            entries.push(Entry::new(Source::Starter(card.clone()), facts));
        }
        entries.sort_by(|a, b| a.name().cmp(b.name()));
        Catalog(Arc::new(Cards { index: index(&entries), entries, installed }))
    }

    /// With these custom cards in place of any that it had. One that is faulty, or has a real card's name, is left out.
    pub fn with_custom(&self, cards: &[CustomCard]) -> Catalog {
        if cards.is_empty() && !self.entries().iter().any(Entry::is_custom) {
            return self.clone();
        }
        let printed = cards.iter().filter_map(|card| card.printed().ok());
        let custom = printed.filter(|card| self.find(&card.name).is_none_or(Entry::is_custom)).map(|printed| {
            let facts = Facts { legalities: vec![("commander".into(), Legality::NotLegal)], ..Facts::default() };
            Entry { custom: true, ..Entry::new(Source::Printed(printed, None), facts) }
        });
        let mut entries: Vec<Entry> = self.entries().iter().filter(|it| !it.custom).cloned().chain(custom).collect();
        entries.sort_by(|a, b| a.name().cmp(b.name()));
        Catalog(Arc::new(Cards { index: index(&entries), entries, installed: self.installed() }))
    }

    /// These entries of its own, and some more cards.
    pub(crate) fn subset(&self, own: Vec<&Entry>, mut more: Vec<Record>) -> Catalog {
        crate::new_words::share(&mut more);
        // Compiled first, so that every subset shares one copy.
        let own = own.into_iter().inspect(|entry| _ = entry.card()).cloned();
        let more = more.into_iter().map(|Record { printed, facts }| Entry::new(Source::Printed(printed, None), facts));
        let mut entries: Vec<Entry> = own.chain(more).collect();
        entries.sort_by(|a, b| a.name().cmp(b.name()));
        let installed = entries.iter().filter(|entry| entry.printed().is_some()).count();
        Catalog(Arc::new(Cards { index: index(&entries), entries, installed }))
    }

    /// How many cards came from a card file: 0 when there are only the starter cards.
    pub fn installed(&self) -> usize {
        self.0.installed
    }

    /// Every card, by name.
    pub fn entries(&self) -> &[Entry] {
        &self.0.entries
    }

    /// By its whole name, either face's or another printed name, whatever the case, accents and quote style.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let exact = self.0.entries.binary_search_by(|entry| entry.name().cmp(name)).ok();
        let exact = exact.map(|at| &self.0.entries[at]);
        if exact.is_some_and(|entry| entry.facts.commander() == Some(Legality::Legal)) {
            return exact;
        }
        self.0.index.get(&names::fold(name)).map(|at| &self.0.entries[*at]).or(exact)
    }

    /// The compiled card of that name. Equal cards are the same `Arc`.
    pub fn card(&self, name: &str) -> Option<Arc<Card>> {
        self.find(name).map(|entry| entry.card().clone())
    }

    /// Up to three names that may have been meant, the likeliest first.
    pub fn close_matches(&self, name: &str) -> Vec<String> {
        let typed = names::fold(name);
        let near = self.0.index.iter().filter_map(|(key, at)| {
            Some((names::distance(&typed, key)?, self.0.entries[*at].facts.edhrec_rank.unwrap_or(u32::MAX), *at))
        });
        let mut near: Vec<_> = near.collect();
        near.sort_unstable();
        let mut seen = std::collections::HashSet::new();
        let best = near.into_iter().filter(|(_, _, at)| seen.insert(*at)).take(3);
        best.map(|(_, _, at)| self.0.entries[at].name().to_owned()).collect()
    }
}

/// Where two cards go by one name, a real card beats a playtest card, and a whole name beats a face's.
fn index(entries: &[Entry]) -> HashMap<String, usize> {
    let mut claims = Vec::with_capacity(entries.len() * 11 / 10);
    for (at, entry) in entries.iter().enumerate() {
        let real = entry.facts.commander() > Some(Legality::NotLegal);
        let faces = entry.name().split(" // ").filter(|face| *face != entry.name());
        let names = std::iter::once(entry.name()).chain(faces).enumerate();
        claims.extend(names.map(|(order, name)| (Reverse(real), order, at, name)));
        claims.extend(entry.facts.other_names.iter().map(|name| (Reverse(real), usize::MAX, at, name.as_str())));
    }
    claims.sort_unstable();
    claims.into_iter().rev().map(|(_, _, at, name)| (names::fold(name), at)).collect()
}

impl Entry {
    fn new(source: Source, facts: Facts) -> Entry {
        Entry { source, facts, card: OnceLock::new(), automatic: OnceLock::new(), custom: false }
    }

    /// Whether the player made it up.
    pub fn is_custom(&self) -> bool {
        self.custom
    }

    /// Compiles it on the first call, but keeps only the answer, so it can be asked of every card.
    pub fn is_automatic(&self) -> bool {
        *self.automatic.get_or_init(|| match (self.card.get(), &self.source) {
            (Some(card), _) | (_, Source::Starter(card) | Source::Printed(_, Some(card))) => card.is_automatic(),
            (None, Source::Printed(printed, None)) => rummage_oracle::compile(printed).is_automatic(),
        })
    }

    /// Whether [`Entry::is_automatic`] would answer at once.
    pub(crate) fn is_judged(&self) -> bool {
        self.automatic.get().is_some()
    }

    /// Both faces' rules text in lower case, with `~` for the card's name.
    pub fn plain_text(&self) -> String {
        let faces: Vec<String> = match self.printed() {
            Some(printed) => printed.faces.iter().map(|face| face.text.replace(&face.name, "~")).collect(),
            None => self.card().faces().flat_map(|face| face.text_lines()).map(|line| line.text).collect(),
        };
        faces.join("\n").to_lowercase()
    }

    /// The whole name: `Fire // Ice`.
    pub fn name(&self) -> &str {
        match &self.source {
            Source::Starter(card) => card.name.as_str(),
            Source::Printed(printed, _) => &printed.name,
        }
    }

    pub fn front_name(&self) -> &str {
        names::front(self.name())
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// `None` for a starter card that no card file gave.
    pub fn printed(&self) -> Option<&PrintedCard> {
        match &self.source {
            Source::Starter(_) => None,
            Source::Printed(printed, _) => Some(printed),
        }
    }

    /// Compiles it on the first call. An installed card replaces a starter card only if it is automatic.
    pub fn card(&self) -> &Arc<Card> {
        self.card.get_or_init(|| match &self.source {
            Source::Starter(card) => card.clone(),
            Source::Printed(printed, starter) => {
                let card = rummage_oracle::compile(printed);
                starter.clone().filter(|_| !card.is_automatic()).unwrap_or_else(|| Arc::new(card))
            }
        })
    }

    /// CR 903.4. Compiles nothing.
    pub fn identity(&self) -> Colors {
        match &self.source {
            Source::Starter(card) => card.identity,
            Source::Printed(printed, _) => printed.identity,
        }
    }

    /// The front face's types. Compiles nothing.
    pub fn types(&self) -> TypeLine {
        match &self.source {
            Source::Starter(card) => card.front.types.clone(),
            Source::Printed(printed, _) => TypeLine::parse(printed.faces.first().map_or("", |face| &face.type_line)),
        }
    }
}

impl std::fmt::Debug for Catalog {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Catalog of {} cards", self.0.entries.len())
    }
}

#[cfg(test)]
mod tests {
    use rummage_model::PrintedFace;

    use super::*;

    fn bear(power: &str, text: &str) -> PrintedCard {
        let (name, stat) = ("Moss Bear".to_owned(), Some(power.to_owned()));
        let face = PrintedFace {
            name: name.clone(),
            type_line: "Creature — Bear".into(),
            text: text.into(),
            power: stat.clone(),
            toughness: stat,
            ..PrintedFace::default()
        };
        PrintedCard { name, faces: vec![face], ..PrintedCard::default() }
    }

    fn power_with(installed: Option<PrintedCard>) -> i32 {
        let records = installed.map(|printed| Record { printed, facts: Facts::default() });
        let catalog = Catalog::new(Vec::from_iter(records), &[Arc::new(rummage_oracle::compile(&bear("2", "")))]);
        assert_eq!(catalog.entries().len(), 1);
        catalog.card("moss bear").unwrap().front.power.unwrap().base()
    }

    #[test]
    fn an_installed_card_replaces_a_starter_card_only_if_it_is_automatic() {
        assert_eq!(power_with(None), 2);
        assert_eq!(power_with(Some(bear("3", ""))), 3);
        assert_eq!(power_with(Some(bear("3", "Whistle a tune."))), 2);
    }
}
