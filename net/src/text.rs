//! What people type stays text: it can't steer a terminal or turn its neighbours round.

use crate::limits::NAME_CHARS;

/// Without control characters, and without the invisible ones that reorder or hide text.
pub(crate) fn plain(text: &str) -> String {
    let is_invisible =
        |letter| matches!(letter, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    spaced.filter(|letter| !letter.is_control() && !is_invisible(*letter)).collect::<String>().trim().to_owned()
}

/// Plain, with single spaces, cut to length, and never empty.
pub(crate) fn name(text: &str, if_empty: &str) -> String {
    let spaced = plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let cut: String = spaced.chars().take(NAME_CHARS).collect();
    if cut.is_empty() { if_empty } else { cut.trim_end() }.to_owned()
}

/// The name, with a number after it if someone has it already.
pub(crate) fn unique<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> String {
    let taken: std::collections::HashSet<String> = others.map(str::to_lowercase).collect();
    let stem: String = name.chars().take(NAME_CHARS - 5).collect();
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_plain_line() {
        assert_eq!(name(" Zoë\n\tthe \u{202e}Bold\u{1b}[2J ", "?"), "Zoë the Bold[2J");
        assert_eq!(name(&"é".repeat(99), "?").chars().count(), NAME_CHARS);
        assert_eq!(name("\u{200b} ", "Player"), "Player");
        assert_eq!(unique("Ana", ["ana", "Ana 2"].into_iter()), "Ana 3");
    }
}
