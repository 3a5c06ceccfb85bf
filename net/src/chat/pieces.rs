//! The three things in a line of chat that are more than letters: card links, mentions and emotes.

use crate::Key;
use crate::limits::CARD_NAME_BYTES;

/// Each with what `:name:` turns into.
pub const EMOTES: [(&str, &str); 12] = [
    ("smile", "🙂"),
    ("laugh", "😂"),
    ("sad", "😢"),
    ("wow", "😮"),
    ("think", "🤔"),
    ("yes", "👍"),
    ("no", "👎"),
    ("clap", "👏"),
    ("heart", "❤"),
    ("fire", "🔥"),
    ("skull", "💀"),
    ("wave", "👋"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// To be shown letter for letter.
    Text(String),
    /// `[[Sol Ring]]`: the name as it was typed, which may be no card's.
    Card(String),
    /// `@Ana`, with the `@`.
    Mention(Key, String),
}

/// The person with the longest name that the text starts with, and the rest of the text.
pub(super) fn named<'a, 'b>(text: &'a str, people: &'b [(Key, String)]) -> Option<(&'b (Key, String), &'a str)> {
    let matching = people.iter().filter_map(|person| {
        let (start, rest) = text.split_at_checked(person.1.len())?;
        let whole = !start.is_empty() && !rest.starts_with(char::is_alphanumeric);
        (whole && start.to_lowercase() == person.1.to_lowercase()).then_some((person, rest))
    });
    matching.min_by_key(|(_, rest)| rest.len())
}

pub(super) fn split(mut text: &str, people: &[(Key, String)]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let (letter, after) = text.split_at(first.len_utf8());
        let (piece, rest) = special(text, people).unwrap_or((Piece::Text(letter.to_owned()), after));
        match (pieces.last_mut(), piece) {
            (Some(Piece::Text(last)), Piece::Text(more)) => *last += &more,
            (_, piece) => pieces.push(piece),
        }
        text = rest;
    }
    pieces
}

fn special<'a>(text: &'a str, people: &[(Key, String)]) -> Option<(Piece, &'a str)> {
    if let Some(rest) = text.strip_prefix("[[") {
        let (name, rest) = rest.split_once("]]")?;
        let is_name = (1..=CARD_NAME_BYTES).contains(&name.trim().len()) && !name.contains('[');
        return is_name.then(|| (Piece::Card(name.trim().to_owned()), rest));
    }
    if let Some(rest) = text.strip_prefix('@') {
        let ((key, name), rest) = named(rest, people)?;
        return Some((Piece::Mention(*key, format!("@{name}")), rest));
    }
    let (name, rest) = text.strip_prefix(':')?.split_once(':')?;
    let (_, emote) = EMOTES.iter().find(|(known, _)| *known == name)?;
    Some((Piece::Text((*emote).to_owned()), rest))
}
