//! Small turns of phrase that several screens use.

use rummage_engine::rules::{PlayerId, Sides};

/// What a seat's side is called, where there are teams.
pub fn side(sides: Sides, seat: usize, seats: usize) -> Option<String> {
    let team = sides.team(PlayerId(u8::try_from(seat).ok()?), seats)?;
    Some(match sides {
        Sides::Archenemy(_) if team == 0 => "Archenemy".into(),
        Sides::Archenemy(_) => "Team".into(),
        _ => format!("Team {}", team + 1),
    })
}

/// A legend goes by the first part of its name.
pub fn short_name(name: &str) -> &str {
    name.split_once(", ").map_or(name, |(first, _)| first)
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 card`, `34,665 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_are_grouped_in_thousands() {
        let counts = [1, 100, 1000, 34_665, 1_234_567].map(|count| super::counted(count, "card"));
        assert_eq!(counts, ["1 card", "100 cards", "1,000 cards", "34,665 cards", "1,234,567 cards"]);
    }
}
