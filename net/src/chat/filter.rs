//! The optional word filter.

/// Whole words, with their usual endings, so that "Assassin" and "Scunthorpe" pass.
const WORDS: [&str; 12] = [
    "fuck",
    "motherfuck",
    "shit",
    "shitt",
    "bullshit",
    "bitch",
    "cunt",
    "asshole",
    "arsehole",
    "bastard",
    "dick",
    "whore",
];
const ENDINGS: [&str; 8] = ["", "s", "es", "ed", "er", "ers", "ing", "y"];

/// With stars for each listed word.
pub(super) fn starred(text: &str, more_words: &[String]) -> String {
    let listed: Vec<String> =
        WORDS.into_iter().chain(more_words.iter().map(|word| word.trim())).map(str::to_lowercase).collect();
    let is_listed = |word: &str| {
        let word = word.to_lowercase();
        let mut endings = listed.iter().filter(|stem| !stem.is_empty()).filter_map(|stem| word.strip_prefix(stem));
        endings.any(|ending| ENDINGS.contains(&ending))
    };
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let star = |piece: &str| {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        if is_listed(word) { "*".repeat(word.chars().count()) + gap } else { piece.to_owned() }
    };
    text.split_inclusive(is_gap).map(star).collect()
}
