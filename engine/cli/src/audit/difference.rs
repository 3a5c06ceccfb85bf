//! Compares two wordings of a card by their numbers and their telling words.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rummage_model::{Keyword, Subtype, SubtypeKind};

/// The terms that one text has and the other lacks.
#[derive(Debug, PartialEq)]
pub(super) struct Difference {
    /// Only in the Oracle text.
    pub lost: Vec<String>,
    /// Only in the printed text.
    pub gained: Vec<String>,
}

/// Words that change what a card does, in the singular or the infinitive. Keywords, subtypes, symbols and "non" words do too.
const TELLING: &str = "may another target opponent until tapped untapped instead not random only attacking blocking \
    token legendary basic combat graveyard library hand exile sacrifice destroy discard draw mill scry surveil counter \
    copy search reveal shuffle lose prevent tap untap top bottom power toughness owner upkeep end damage life white \
    blue black red green colorless multicolored artifact enchantment planeswalker instant sorcery land creature less \
    more half each can't x up next still";
/// From two on, since "one" is as often "a".
const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";

const REWORDINGS: &str = include_str!("rewordings.txt");

/// Each phrase, and the words that it counts as.
static EQUIVALENTS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let lines = REWORDINGS.lines().filter_map(|line| line.split_once(" =>"));
    lines.flat_map(|(phrases, words)| phrases.split(" / ").map(|phrase| (apart(phrase), apart(words)))).collect()
});

/// Each phrase, and the terms that may differ where it is said.
static EXCUSES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    REWORDINGS
        .lines()
        .filter_map(|line| line.split_once(" ~> "))
        .map(|(phrase, terms)| (apart(phrase), terms))
        .collect()
});

/// `None` if they agree.
pub(super) fn difference(name: &str, oracle: &str, printed: &str) -> Option<Difference> {
    let (labels, whole) = (apart(&oracle.to_lowercase()), apart(&unpunctuated(&oracle.to_lowercase())));
    let (oracle, printed) = (plain(name, oracle), plain(name, printed));
    let is_excused = |term: &str| {
        let mut excuses = EXCUSES.iter().filter(|(_, terms)| terms.split(' ').any(|it| it == term));
        excuses.any(|(phrase, _)| [&labels, &whole, &oracle, &printed].iter().any(|text| text.contains(phrase)))
    };
    let only = |this: &str, that: &str| -> Vec<String> {
        // A plural does the work of "each".
        let is_plural = |word: &str| {
            term(word).is_some_and(|term| word.len() > term.len())
                || ["cards", "spells", "permanents", "players"].contains(&word)
        };
        let plurals = that.split_whitespace().any(is_plural);
        let those = terms(that);
        let surplus = terms(this).into_iter().filter(|(term, count)| those.get(term).is_none_or(|other| other < count));
        surplus.map(|(term, _)| term).filter(|term| !(is_excused(term) || term == "each" && plurals)).collect()
    };
    let (lost, gained) = (only(&oracle, &printed), only(&printed, &oracle));
    (!lost.is_empty() || !gained.is_empty()).then_some(Difference { lost, gained })
}

/// Each word has its own spaces, so that two phrases can be found side by side.
fn apart(words: &str) -> String {
    words.split_whitespace().map(|word| format!(" {word} ")).collect()
}

fn unpunctuated(text: &str) -> String {
    text.replace(|letter| ",.:;\"—•![]|".contains(letter), " ")
}

/// The words of the rules alone, in lower case and reworded.
fn plain(name: &str, text: &str) -> String {
    let mut text = text.lines().map(rules_of).collect::<Vec<_>>().join(" ");
    // A rebalanced card goes by the name of its original too.
    text = text.replace(name, "~");
    let name = name.strip_prefix("A-").unwrap_or(name);
    text = text.replace("A-", "");
    let short = name.split(',').next().and_then(|short| short.split(" the ").next()).unwrap_or(name);
    let first = name
        .split(' ')
        .next()
        .filter(|first| Subtype::listed(first).is_some_and(|it| it.kind() == SubtypeKind::Planeswalker));
    for name in [name, short].into_iter().chain(first).filter(|name| !name.is_empty()) {
        text = text.replace(name, "~");
    }
    let text = text.to_lowercase().replace('{', " {").replace('}', "} ").replace('−', "-").replace("'s ", " 's ");
    let mut text = apart(&unpunctuated(&text));
    // "+X/+X, where X is the number of" is "+1/+1 for each".
    if text.contains(&apart("where x is")) {
        for (letter, number) in
            [(" x ", " "), ("{x}", "{1}"), ("x/", "1/"), ("/+x", "/+1"), ("/-x", "/-1"), ("/x", "/1")]
        {
            text = text.replace(letter, number);
        }
    }
    EQUIVALENTS.iter().fold(text, |text, (phrase, words)| text.replace(phrase, words))
}

/// Each "target" counts. Any other term may be said more or less often, so it counts once.
fn terms(text: &str) -> BTreeMap<String, usize> {
    let mut terms = BTreeMap::new();
    for word in text.split_whitespace() {
        // A band of levels, "2-6" or "7+", is its numbers.
        let is_band = word.starts_with(|letter: char| letter.is_ascii_digit()) && !word.contains('/');
        for term in word.split(|letter| is_band && "-+".contains(letter)).filter_map(term) {
            let counted = term == "target";
            terms.entry(term).and_modify(|count| *count += usize::from(counted)).or_insert(1);
        }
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
        Some((label, rules))
            if !label.contains(['{', ':'])
                && !label.to_lowercase().contains("choose")
                && !label.contains(" faces ") =>
        {
            rules.into()
        }
        _ => line,
    }
}

fn term(word: &str) -> Option<String> {
    let word = word.trim_matches('\'');
    let singulars =
        [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten().map(String::from);
    let irregular =
        [("ies", "y"), ("ves", "f"), ("gi", "gus")].map(|(many, one)| Some(word.strip_suffix(many)?.to_owned() + one));
    let is_telling = |word: &String| {
        let mut telling = TELLING.split(' ').chain(Keyword::ALL.map(Keyword::name));
        let (initial, rest) = word.split_at_checked(1).unwrap_or_default();
        telling.any(|term| term == word) || Subtype::listed(&(initial.to_uppercase() + rest)).is_some()
    };
    if word.starts_with("non") && word != "none" {
        Some(word.replace("non-", "non"))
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
