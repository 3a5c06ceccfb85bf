//! The bots' names. None is the name of a legend, so the log never confuses a player with a card.

/// No two begin alike, and there are more than a table has seats.
const BOT_NAMES: [&str; 16] = [
    "Ada", "Bruno", "Cleo", "Dmitri", "Edie", "Farid", "Greta", "Hugo", "Imani", "Joss", "Kofi", "Lotte", "Milo",
    "Noor", "Otto", "Priya",
];

/// The first name from this place in the list on that none of `others` has.
pub fn bot_name(place: usize, others: &[&str]) -> &'static str {
    let names = BOT_NAMES.into_iter().cycle().skip(place % BOT_NAMES.len());
    let is_free = |name: &&str| !others.iter().any(|other| other.eq_ignore_ascii_case(name));
    names.take(BOT_NAMES.len()).find(is_free).unwrap_or("Bot")
}
