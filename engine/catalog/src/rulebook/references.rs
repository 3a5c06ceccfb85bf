//! Where a text refers to a rule.

use super::Rulebook;
use super::read::is_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The number of a rule that the book has.
    Reference(&'a str),
}

impl Rulebook {
    /// The whole text, in order.
    pub fn pieces<'a>(&self, text: &'a str) -> Vec<Piece<'a>> {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '.';
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (start, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            let (before, rest) = text.split_at(start);
            let number = rest.split(|letter| !is_part(letter)).next().unwrap_or_default().trim_end_matches('.');
            let is_whole = !before.ends_with(is_part) && is_number(number);
            if is_whole && is_cited(before, number, &rest[number.len()..]) && self.rule(number).is_some() {
                pieces.extend([Piece::Text(&text[done..start]), Piece::Reference(number)]);
                done = start + number.len();
            }
        }
        pieces.push(Piece::Text(&text[done..]));
        pieces.retain(|piece| *piece != Piece::Text(""));
        pieces
    }
}

/// A bare number is a rule's only after "rule" or "section", or before a title: not in "exactly 100 cards".
fn is_cited(before: &str, number: &str, after: &str) -> bool {
    let word = before.split_whitespace().next_back().unwrap_or_default().trim_start_matches('(').to_lowercase();
    let is_titled = number.len() > 1 && (after.starts_with(", “") || after.starts_with(", \""));
    let words: &[&str] = if number.len() > 1 { &["rule", "rules", "section"] } else { &["section"] };
    number.contains('.') || is_titled || words.contains(&word.as_str())
}
