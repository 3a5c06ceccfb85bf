//! `cards coverage`: how much is automatic, and what to teach the compiler next.

use std::collections::{BTreeMap, BTreeSet};

use rummage_catalog::{Entry, Legality};
use rummage_model::{CardType, Face};
use serde::Serialize;

use crate::output::{json, say};
use crate::{Failure, Options};

/// Lines that open with the same few words usually fail for the same reason.
const PHRASE_WORDS: usize = 6;

#[derive(Serialize)]
struct Summary {
    cards: usize,
    automatic: usize,
    legal: usize,
    legal_automatic: usize,
    legal_percent: f64,
    top_1000_percent: f64,
    /// Phenomena count as planes.
    planes: usize,
    planes_automatic: usize,
    schemes: usize,
    schemes_automatic: usize,
}

#[derive(Default, Serialize)]
struct Blocker<'a> {
    phrase: String,
    /// How many legal cards have it.
    cards: usize,
    /// How many of those have no other unread phrase.
    only_blocker: usize,
    /// The most played first.
    examples: Vec<&'a str>,
    /// The line on the first example.
    line: &'a str,
    #[serde(skip)]
    weight: f64,
}

pub(crate) fn run(options: &Options, top: usize) -> Result<(), Failure> {
    let catalog = options.catalog()?;
    let all: Vec<&Entry> = catalog.entries().iter().collect();
    let mut legal = all.clone();
    legal.retain(|entry| entry.facts().commander() == Some(Legality::Legal));
    legal.sort_by_key(|entry| rank(entry));
    let of_types = |types: &[CardType]| -> Vec<&Entry> {
        all.iter().copied().filter(|entry| types.iter().any(|it| entry.card().front.types.is(*it))).collect()
    };
    let (planes, schemes) = (of_types(&[CardType::Plane, CardType::Phenomenon]), of_types(&[CardType::Scheme]));
    let summary = Summary {
        cards: all.len(),
        automatic: automatic(&all),
        legal: legal.len(),
        legal_automatic: automatic(&legal),
        legal_percent: percent(&legal),
        top_1000_percent: percent(&legal[..legal.len().min(1000)]),
        planes: planes.len(),
        planes_automatic: automatic(&planes),
        schemes: schemes.len(),
        schemes_automatic: automatic(&schemes),
    };
    let mut blockers = blockers(&legal);
    blockers.truncate(top);
    if options.json {
        json(&summary)?;
        return blockers.iter().try_for_each(json);
    }
    let Summary { cards, automatic, legal, legal_automatic, legal_percent, top_1000_percent, .. } = summary;
    say(format_args!("Automatic: {automatic} of {cards} cards"))?;
    say(format_args!("Legal in Commander: {legal_automatic} of {legal} ({legal_percent}%)"))?;
    say(format_args!("The 1,000 most played: {top_1000_percent}%"))?;
    for (name, entries) in
        [("Planes and phenomena", planes), ("Schemes", schemes)].iter().filter(|(_, it)| !it.is_empty())
    {
        say(format_args!("{name}: {} of {} ({}%)", self::automatic(entries), entries.len(), percent(entries)))?;
    }
    if !blockers.is_empty() {
        say("\ncards  alone  unread phrase, and the most played cards that it blocks")?;
    }
    blockers.iter().try_for_each(|Blocker { phrase, cards, only_blocker, examples, .. }| {
        say(format_args!("{cards:5}  {only_blocker:5}  {phrase}  ({})", examples.join("; ")))
    })
}

pub(crate) fn rank(entry: &Entry) -> u32 {
    entry.facts().edhrec_rank.unwrap_or(40_000)
}

fn automatic(entries: &[&Entry]) -> usize {
    entries.iter().filter(|entry| entry.card().is_automatic()).count()
}

fn percent(entries: &[&Entry]) -> f64 {
    (1000.0 * automatic(entries) as f64 / entries.len().max(1) as f64).round() / 10.0
}

fn blockers<'a>(by_rank: &[&'a Entry]) -> Vec<Blocker<'a>> {
    let mut blockers = BTreeMap::<String, Blocker>::new();
    for entry in by_rank {
        let faces = entry.card().faces();
        let lines = faces.flat_map(|face| face.unread.iter().map(|line| (phrase(&line.text, face), &line.text)));
        let mut seen = BTreeSet::new();
        let lines: Vec<_> = lines.filter(|(phrase, _)| seen.insert(phrase.clone())).collect();
        for (phrase, line) in &lines {
            let new = || Blocker { phrase: phrase.clone(), line, ..Blocker::default() };
            let blocker = blockers.entry(phrase.clone()).or_insert_with(new);
            blocker.cards += 1;
            blocker.only_blocker += usize::from(lines.len() == 1);
            // A card is played about in inverse proportion to its rank.
            blocker.weight += 1.0 / (f64::from(rank(entry)) + 100.0);
            if blocker.examples.len() < 3 {
                blocker.examples.push(entry.front_name());
            }
        }
    }
    let mut blockers: Vec<Blocker> = blockers.into_values().collect();
    blockers.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    blockers
}

/// The opening of a line, without what differs from card to card: its name, numbers, mana and reminder text.
fn phrase(line: &str, face: &Face) -> String {
    let line = if face.name.is_empty() { line.to_owned() } else { line.replace(face.name.as_str(), "~") };
    let line = line.split(" (").next().unwrap_or_default();
    let mut words: Vec<String> = line.split_whitespace().take(PHRASE_WORDS + 1).map(general).collect();
    if let Some(extra) = words.get_mut(PHRASE_WORDS) {
        *extra = "…".into();
    }
    words.join(" ")
}

fn general(word: &str) -> String {
    if let Some(end) = word.rfind('}').filter(|_| word.starts_with('{') && !word.starts_with("{T}")) {
        return format!("{{M{}", &word[end..]);
    }
    let mut letters: Vec<char> =
        word.chars().map(|letter| if letter.is_ascii_digit() { '#' } else { letter }).collect();
    letters.dedup_by(|a, b| *a == '#' && *b == '#');
    letters.into_iter().collect()
}
