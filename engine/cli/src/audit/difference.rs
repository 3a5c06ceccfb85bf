//! Compares two wordings of a card by their numbers and their telling words.

use std::collections::BTreeMap;

use rummage_model::{Keyword, Subtype};

/// The terms that one text has and the other lacks.
#[derive(Debug, PartialEq)]
pub(super) struct Difference {
    /// Only in the Oracle text.
    pub lost: Vec<String>,
    /// Only in the printed text.
    pub gained: Vec<String>,
}

/// Words that change what a card does, in the singular or the infinitive. Keywords, subtypes, symbols and "non" words do too.
const TELLING: &str = "may another target opponent until tapped untapped instead unless random only attacking blocking \
    token legendary basic combat graveyard library hand exile sacrifice destroy discard draw mill scry surveil counter \
    copy search reveal shuffle gain lose prevent tap untap top bottom power toughness owner upkeep end damage life \
    white blue black red green colorless multicolored artifact enchantment planeswalker instant sorcery land creature \
    less greater half twice each can't x up next without";
/// From two on, since "one" is as often "a".
const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";

const REWORDINGS: &str = include_str!("rewordings.txt");

/// `None` if they agree.
pub(super) fn difference(name: &str, oracle: &str, printed: &str) -> Option<Difference> {
    let (oracle, printed) = (terms(name, oracle), terms(name, printed));
    let only = |these: &BTreeMap<String, usize>, those: &BTreeMap<String, usize>| {
        let surplus = these.iter().filter(|(term, count)| those.get(*term).is_none_or(|other| other < count));
        surplus.map(|(term, _)| term.clone()).collect()
    };
    (oracle != printed).then(|| Difference { lost: only(&oracle, &printed), gained: only(&printed, &oracle) })
}

/// Each "target" counts. Any other term may be said more or less often, so it counts once.
fn terms(name: &str, text: &str) -> BTreeMap<String, usize> {
    let mut text = text.lines().map(rules_of).collect::<Vec<_>>().join(" ");
    let short = name.split(',').next().and_then(|short| short.split(" the ").next()).unwrap_or(name);
    for name in [name, short].into_iter().filter(|name| !name.is_empty() && Subtype::listed(name).is_none()) {
        text = text.replace(name, "~");
    }
    let spaced = text.to_lowercase().replace('{', " {").replace('}', "} ").replace('−', "-");
    let words = spaced.split(|letter: char| letter.is_whitespace() || ",.:;\"—•![]".contains(letter));
    let mut text = format!(" {} ", words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("  "));
    for (from, to) in REWORDINGS.lines().filter_map(|line| line.split_once(" =>")) {
        // Each word has its own spaces, so that two matches can stand side by side.
        let apart = |words: &str| words.split_whitespace().map(|word| format!(" {word} ")).collect::<String>();
        text = text.replace(&apart(from), &apart(to));
    }
    let mut terms = BTreeMap::new();
    for term in text.split_whitespace().filter_map(term) {
        let counted = term == "target";
        terms.entry(term).and_modify(|count| *count += usize::from(counted)).or_insert(1);
    }
    terms
}

/// A line without its reminder text, and without its ability word (CR 207.2).
fn rules_of(line: &str) -> String {
    let mut depth = 0;
    let outside = |letter: &char| {
        depth += i32::from(*letter == '(');
        let outside = depth <= 0;
        depth -= i32::from(*letter == ')');
        outside
    };
    let line: String = line.chars().filter(outside).collect();
    match line.split_once(" — ") {
        Some((label, rules)) if !label.contains(['{', ':']) && !label.to_lowercase().contains("choose") => rules.into(),
        _ => line,
    }
}

fn term(word: &str) -> Option<String> {
    let word = word.trim_end_matches("'s").trim_matches('\'');
    let singulars =
        [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten().map(String::from);
    let irregular = [("ies", "y"), ("ves", "f")].map(|(many, one)| Some(word.strip_suffix(many)?.to_owned() + one));
    let is_telling = |word: &String| {
        let mut telling = TELLING.split(' ').chain(Keyword::ALL.map(Keyword::name));
        let (initial, rest) = word.split_at_checked(1).unwrap_or_default();
        telling.any(|term| term == word) || Subtype::listed(&(initial.to_uppercase() + rest)).is_some()
    };
    if word.starts_with("non") && word != "none" {
        Some(word.replace("non-", "non").trim_end_matches('s').into())
    } else if word.contains(|letter: char| letter.is_ascii_digit() || "{+".contains(letter)) {
        (word != "1").then(|| word.into())
    } else if let Some(place) = NUMBERS.split(' ').position(|number| number == word) {
        Some((place + 2).to_string())
    } else {
        singulars.chain(irregular.into_iter().flatten()).find(is_telling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_word_or_a_changed_number_is_found() {
        let found = difference("Purge", "You may destroy two target nonblack Elves.", "Destroy three target Elves.");
        let (lost, gained) = (["2", "may", "nonblack"].map(String::from).into(), vec!["3".into()]);
        assert_eq!(found, Some(Difference { lost, gained }));
        assert!(difference("Duel", "Target Elf fights target Elf.", "Target Elf fights an Elf.").is_some());
    }

    #[test]
    fn names_reminders_and_rewordings_make_no_difference() {
        let oracle = "Landfall — Red Two deals 2 damage to all other creatures. (Not to lands.)";
        assert_eq!(difference("Red Two", oracle, "This land deals two damage to each other creature."), None);
    }
}
