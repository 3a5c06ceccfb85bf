//! What one file of overrides holds.

use std::collections::BTreeMap;

use rummage_model::{Ability, Word};
use serde::{Deserialize, Deserializer};

use crate::bind::Link;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overrides {
    pub name: String,
    /// By the key of each line.
    pub lines: BTreeMap<String, Vec<Part>>,
}

/// A part of what a line means.
#[derive(Deserialize)]
pub enum Part {
    /// Plainer rules English, an ability a line.
    Says(String),
    /// The model's notation.
    Is(Vec<Ability>),
    Gives(#[serde(with = "LinkNotation")] Link),
    Needs(#[serde(with = "LinkNotation")] Link),
}

/// Under this name, serde does not try to borrow it from the file.
type Verb = &'static str;

#[derive(Deserialize)]
#[serde(remote = "Link")]
enum LinkNotation {
    Color,
    CreatureType,
    LandType,
    CardType,
    Name,
    Number,
    Player,
    Word(Word),
    Exiled,
    Cost(Word),
    Paid(#[serde(deserialize_with = "verb")] Verb),
    X,
    KickerX,
    Kickers([Word; 2]),
    CyclingX,
    Haunt,
    Activated,
    Power,
    Toughness,
}

fn verb<'de, D: Deserializer<'de>>(from: D) -> Result<Verb, D::Error> {
    String::deserialize(from).map(|verb| Word::from(&verb).as_str())
}

pub fn parse(text: &str) -> Result<Overrides, String> {
    let overrides: Overrides = ron::from_str(&with_numbers(text)?).map_err(|error| error.to_string())?;
    let has_meaning = |part: &Part| match part {
        Part::Says(text) => !text.trim().is_empty(),
        Part::Is(abilities) => !abilities.is_empty(),
        Part::Gives(_) | Part::Needs(_) => false,
    };
    match overrides.lines.iter().find(|(_, parts)| !parts.iter().any(has_meaning)) {
        Some((key, _)) => Err(format!("the line {key} is given no ability")),
        None if overrides.lines.is_empty() => Err("it has no line".into()),
        None => Ok(overrides),
    }
}

fn without_comment(line: &str) -> &str {
    let is_in_string = |before: &str| before.replace("\\\"", "").matches('"').count() % 2 == 1;
    line.match_indices("//").map(|(at, _)| &line[..at]).find(|before| !is_in_string(before)).unwrap_or(line)
}

/// Gives each `$name` the lowest number that no other variable of the file has, and drops the comments.
fn with_numbers(text: &str) -> Result<String, String> {
    let code = text.lines().map(without_comment).collect::<Vec<_>>().join("\n");
    let unspaced = code.replace(char::is_whitespace, "");
    let mut free = (0..=u8::MAX).filter(|number| !unspaced.contains(&format!("(({number})")));
    let mut pieces = code.split('$');
    let mut numbered = pieces.next().unwrap_or_default().to_owned();
    // Each name's number, and how often it is said.
    let mut variables: BTreeMap<&str, (u8, usize)> = BTreeMap::new();
    for piece in pieces {
        let end = piece.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
        let (number, uses) = match variables.get(name) {
            Some(known) => *known,
            None => (free.next().ok_or("it has too many variables")?, 0),
        };
        variables.insert(name, (number, uses + 1));
        numbered += &format!("({number}){rest}");
    }
    match variables.iter().find(|(_, (_, uses))| *uses == 1) {
        Some((name, _)) => Err(format!("${name} is named only once")),
        None => Ok(numbered),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_variable_takes_a_number_that_is_free() {
        let numbered = with_numbers("A($seen, B((1)), C($kept)) // $note\nD($kept, $seen)");
        assert_eq!(numbered.unwrap(), "A((0), B((1)), C((2))) \nD((2), (0))");
    }

    #[test]
    fn slashes_in_a_string_begin_no_comment() {
        assert_eq!(without_comment(r#"(name: "SP//dr \"a//b\"", // why"#), r#"(name: "SP//dr \"a//b\"", "#);
    }

    #[test]
    fn a_misspelt_variable_and_a_line_with_no_meaning_are_errors() {
        assert_eq!(with_numbers("A($seen, $seen, $sene)").unwrap_err(), "$sene is named only once");
        let empty = parse(r#"(name: "Drum", lines: {"1f": [Is([]), Gives(Paid("sacrificed"))]})"#);
        assert_eq!(empty.err().unwrap(), "the line 1f is given no ability");
    }
}
