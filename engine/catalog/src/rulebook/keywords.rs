//! From the keywords in a card's text to their rules. The book's own headings name them, so new ones need no code.

use super::{Rule, Rulebook, fold};

/// The titles of the sections that have a rule for each keyword (CR 701, 702).
const SECTIONS: [&str; 2] = ["Keyword Actions", "Keyword Abilities"];
/// Keyword actions that nearly every card has, or whose word is mostly something else.
const EVERYDAY: [&str; 8] = ["activate", "cast", "counter", "create", "double", "play", "tap", "untap"];

impl Rulebook {
    /// The heading of each keyword's rule, in the order in which the text names them.
    pub fn keywords_in(&self, text: &str) -> Vec<&Rule> {
        let text = words(text);
        let sections = self.rules.iter().filter(|rule| rule.depth() == 1 && SECTIONS.contains(&rule.text.as_str()));
        let headings = sections.flat_map(|section| self.under(&section.number));
        let headings = headings.filter(|rule| rule.depth() == 2 && rule.is_heading());
        let mut found: Vec<_> = headings.filter_map(|rule| Some((place_of(&rule.text, &text)?, rule))).collect();
        found.sort_by_key(|(place, _)| *place);
        found.into_iter().map(|(_, rule)| rule).collect()
    }
}

/// Where a text first names a heading's keyword. "Daybound and Nightbound" names two.
fn place_of(heading: &str, text: &[String]) -> Option<usize> {
    let names = heading.split(" and ").filter(|name| !EVERYDAY.contains(&fold(name).as_str())).map(words);
    let place = |name: Vec<String>| {
        let is_named = |run: &[String]| run.iter().zip(&name).all(|(word, keyword)| is_form_of(word, keyword));
        text.windows(name.len()).position(is_named)
    };
    names.filter(|name| !name.is_empty()).filter_map(place).min()
}

fn is_form_of(word: &str, keyword: &str) -> bool {
    match keyword {
        // CR 702.14a, 702.29e
        "landwalk" => word.ends_with("walk") && word != "planeswalk",
        "cycling" => word.ends_with("cycling"),
        _ => word.strip_prefix(keyword).is_some_and(|ending| ["", "s", "es", "d", "ed"].contains(&ending)),
    }
}

fn words(text: &str) -> Vec<String> {
    let text = fold(text);
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
