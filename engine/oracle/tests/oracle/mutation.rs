//! No word is ignored: with one meaningful word changed, a line is unread or compiles to something else.

use std::collections::HashSet;

use rummage_model::{AbilityKind, Card, PrintedCard};

use crate::shared;

/// Words, and what each is changed to.
const CHANGES: [(&str, &str); 43] = [
    ("may ", ""),
    ("another ", "a "),
    ("another target", "target"),
    ("other ", ""),
    ("each", "target"),
    ("each opponent", "each player"),
    ("each player", "each opponent"),
    ("an opponent", "a player"),
    ("target opponent", "target player"),
    ("target player", "target opponent"),
    (" you control", ""),
    ("you don't control", "you control"),
    ("your opponents control", "you control"),
    ("card from your graveyard", "card from a graveyard"),
    ("cards in your graveyard", "cards in all graveyards"),
    (" until end of turn", ""),
    ("until end of turn", "until your next turn"),
    (" this turn", ""),
    (" tapped", ""),
    ("tapped", "untapped"),
    ("untapped", "tapped"),
    ("up to ", ""),
    ("or more", "or less"),
    ("or less", "or greater"),
    ("or greater", "or less"),
    (" at random", ""),
    ("combat damage", "damage"),
    ("attacking", "blocking"),
    ("power", "toughness"),
    ("toughness", "power"),
    ("top", "bottom"),
    ("bottom", "top"),
    ("can't", "can"),
    ("without", "with"),
    ("unless", "if"),
    (" instead", ""),
    ("basic ", ""),
    ("legendary ", ""),
    ("first", "second"),
    ("two", "three"),
    ("three", "four"),
    ("upkeep", "end step"),
    ("your upkeep", "each upkeep"),
];

/// Whether changing these words, between those before and after them, leaves the meaning as it was.
fn means_the_same(before: &str, words: &str, after: &str) -> bool {
    let sentence = after.split('.').next().unwrap_or_default();
    match words.trim() {
        // A card is in no graveyard but its owner's (CR 400.3).
        "card from your graveyard" => before.ends_with("this "),
        // What happens instead lasts as long as what it replaces, as Festering Newt words it.
        "until end of turn" if after.starts_with(" instead") || before.contains(", instead ") => {
            words.starts_with(' ') && before.contains(" until end of turn.")
        }
        // The later duration then covers both parts.
        "until end of turn" => words.starts_with(' ') && (sentence.contains(" this turn") || sentence.ends_with(words)),
        // A creature is never paired with itself (CR 702.95a), and no card is discarded twice for one cost (CR 118.3).
        "another" => before.ends_with(" paired with ") || before.contains("discard ") && before.ends_with(" card and "),
        // Such an ability never applies to its own permanent's entering (CR 614.12).
        "other" => sentence.contains(" enters with ") || sentence.contains(" enter "),
        _ => false,
    }
}

/// Where the words stand whole in the line.
fn places<'a>(line: &'a str, words: &'a str) -> impl Iterator<Item = usize> {
    let joins = |a: Option<char>, b: Option<char>| [a, b].iter().all(|it| it.is_some_and(char::is_alphanumeric));
    line.match_indices(words).map(|(at, _)| at).filter(move |at| {
        !joins(line[..*at].chars().next_back(), words.chars().next())
            && !joins(words.chars().next_back(), line[at + words.len()..].chars().next())
    })
}

fn mutants(line: &str) -> Vec<String> {
    let replaced = |at: usize, old: &str, new: &str| format!("{}{new}{}", &line[..at], &line[at + old.len()..]);
    let mut mutants = Vec::new();
    for (old, new) in CHANGES {
        let telling = places(line, old).filter(|at| !means_the_same(&line[..*at], old, &line[at + old.len()..]));
        mutants.extend(telling.map(|at| replaced(at, old, new)));
    }
    for (at, _) in line.match_indices(" non") {
        mutants.push(replaced(at, if line[at..].starts_with(" non-") { " non-" } else { " non" }, " "));
    }
    for (at, digit) in line.match_indices(|letter: char| letter.is_ascii_digit()) {
        mutants.push(replaced(at, digit, if digit == "7" { "8" } else { "7" }));
    }
    for (at, _) in line.match_indices('.') {
        mutants.push(replaced(at, "", " while whistling"));
    }
    mutants.push(format!("{line} Then whistle a tune."));
    mutants
}

/// Without the words that a keyword keeps for showing.
fn meaning(card: &Card) -> Vec<&AbilityKind> {
    card.faces().flat_map(|face| &face.abilities).map(|ability| &ability.kind).collect()
}

/// The face's lines, without reminder text and ability words, which have no meaning (CR 207.2).
fn rules_lines(card: &PrintedCard, face: usize) -> Vec<String> {
    let alone = PrintedCard { faces: vec![card.faces[face].clone()], ..card.clone() };
    rummage_oracle::explain(&alone).into_iter().map(|line| line.rules).collect()
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn a_changed_word_changes_the_card_or_leaves_it_unread() {
    let cards = shared::cards();
    let (mut seen, mut tried, mut ignored) = (HashSet::new(), 0, Vec::new());
    for card in cards.iter().step_by(shared::stride(10)).filter(|card| rummage_oracle::compile(card).is_automatic()) {
        for face in 0..card.faces.len() {
            let lines = rules_lines(card, face);
            let with_line = |place: usize, line: &str| {
                let (mut card, mut lines) = (card.clone(), lines.clone());
                lines[place] = line.to_owned();
                card.faces[face].text = lines.join("\n");
                rummage_oracle::compile(&card)
            };
            for (place, line) in lines.iter().enumerate().filter(|(_, line)| seen.insert((*line).clone())) {
                let original = with_line(place, line);
                for mutant in mutants(line) {
                    let changed = with_line(place, &mutant);
                    tried += usize::from(original.is_automatic());
                    if changed.is_automatic() && meaning(&changed) == meaning(&original) {
                        ignored.push(format!("{}:\n  {line}\n  {mutant}", card.name));
                    }
                }
            }
        }
    }
    eprintln!("{tried} changes to {} lines", seen.len());
    assert!(tried > 10_000, "only {tried} changes were tried");
    assert!(ignored.is_empty(), "{}\n{} changes were ignored", ignored.join("\n"), ignored.len());
}
