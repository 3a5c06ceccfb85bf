//! One card line of a text list: `SB: 1x [SET] Name (SET) 12 *F* [Category] ^Label^ #comment`.

use super::list::{List, Section, printing, quantity};
use crate::{DeckCard, Printing};

pub(super) struct CardLine {
    pub card: DeckCard,
    /// Where the line itself puts the card.
    pub section: Option<Section>,
    /// Whether it gave a quantity.
    pub counted: bool,
    pub known: bool,
}

pub(super) fn read(line: &str, list: &List) -> CardLine {
    let (mut section, line) = section_prefix(line);
    let line = line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' ')).unwrap_or(line).trim_start();
    // Real names start with digits and hold brackets, so the whole text is tried before anything is cut off.
    let (count, rest) = if list.catalog.find(line).is_some() { (None, line) } else { split_quantity(line) };
    let (set_first, rest) = set_prefix(rest);
    let (head, marks) = rest.split_at(rest.find(['[', '#', '^', '*', '|', '<', '\t']).unwrap_or(rest.len()));
    let (name, set_after) = split_printing(unquoted(head.trim(), list), list);
    section = marked_section(marks).or(section);
    let printing = set_first.or(set_after).or_else(|| marked_printing(marks));
    let card = DeckCard { printing, ..DeckCard::new(count.unwrap_or(1), name) };
    CardLine { card, section, counted: count.is_some(), known: list.find(name).is_some() }
}

/// `SB: 1 Name`, `Commander: Name`
fn section_prefix(line: &str) -> (Option<Section>, &str) {
    match line.split_once(':').map(|(label, rest)| (Section::named(label), label, rest.trim_start())) {
        Some((Some(section), label, rest)) if label.chars().all(char::is_alphabetic) => (Some(section), rest),
        _ => (None, line),
    }
}

/// `4 Name`, `4x Name`, `4 x Name`, `4,Name`, `Name x4`
fn split_quantity(line: &str) -> (Option<u32>, &str) {
    let gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
    if let Some((count, rest)) = line.split_once(gap).and_then(|(first, rest)| Some((quantity(first)?, rest)))
        && rest.contains(|letter: char| letter.is_alphabetic() || letter == '_')
    {
        let rest = rest.trim_start_matches(gap);
        return (Some(count), rest.strip_prefix("x ").or(rest.strip_prefix("× ")).unwrap_or(rest).trim_start());
    }
    let last = line
        .rsplit_once(char::is_whitespace)
        .filter(|(name, last)| last.starts_with(['x', '×']) || line[name.len()..].starts_with('\t'));
    last.and_then(|(name, last)| Some((Some(quantity(last)?), name))).unwrap_or((None, line))
}

/// `[SET] Name`, `[SET:12] Name`, `[SET#12] Name`
fn set_prefix(text: &str) -> (Option<Printing>, &str) {
    let Some((inside, rest)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return (None, text);
    };
    let (set, number) = inside.split_once([':', '#']).unwrap_or((inside, ""));
    (printing(set, number), rest.trim_start())
}

/// Without a spreadsheet's quotes and empty cells, or Forge's `+` for foil.
fn unquoted<'a>(head: &'a str, list: &List) -> &'a str {
    if list.catalog.find(head).is_some() {
        return head;
    }
    let head = head.trim_end_matches([',', ';', '+']);
    head.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(head)
}

/// `Name (SET) 12`
fn split_printing<'a>(head: &'a str, list: &List) -> (&'a str, Option<Printing>) {
    let parts = head.rsplit_once('(').and_then(|(name, rest)| Some((name.trim_end(), rest.split_once(')')?)));
    match parts {
        Some((name, (set, number))) if !name.is_empty() && list.catalog.find(head).is_none() => {
            // `Name (SET) 12 (F)` has two.
            match name.rsplit_once('(').filter(|_| list.catalog.find(name).is_none()) {
                Some((name, rest)) => {
                    (name.trim_end(), rest.split_once(')').and_then(|(set, number)| printing(set, number)))
                }
                None => (name, printing(set, number)),
            }
        }
        _ => (head, None),
    }
}

/// What stands in the first brackets, outside labels and comments.
fn bracketed(marks: &str) -> Option<&str> {
    Some(marks.split(['^', '#']).next()?.split_once('[')?.1.split(']').next()?.trim())
}

fn marked_section(marks: &str) -> Option<Section> {
    let lower = marks.to_lowercase();
    // Deckstats writes `# !Commander`, perhaps beside other flags. A Moxfield tag may only start so.
    let flagged = lower.split_once("!commander").is_some_and(|(before, rest)| {
        !before.ends_with('#') || rest.trim_start().chars().next().is_none_or(|next| matches!(next, '#' | '!'))
    });
    if flagged || lower.contains("*cmdr*") {
        return Some(Section::Commander);
    }
    category_section(bracketed(marks)?)
}

/// Of Archidekt's categories only the first decides: `Maybeboard{noDeck}{noPrice},Land`.
pub(super) fn category_section(categories: &str) -> Option<Section> {
    let first = categories.split(',').next()?;
    match Section::named(first.split('{').next()?) {
        Some(section @ (Section::Commander | Section::Companion | Section::Sideboard | Section::Outside)) => {
            Some(section)
        }
        Some(Section::Supplement) if first.to_lowercase().contains("{nodeck}") => Some(Section::Supplement),
        _ if first.to_lowercase().contains("{nodeck}") => Some(Section::Outside),
        Some(Section::Tokens) => Some(Section::Main),
        _ => None,
    }
}

/// Forge's `Name|SET|art`, or MTGGoldfish's `Name [SET]`.
fn marked_printing(marks: &str) -> Option<Printing> {
    let forge = marks.strip_prefix('|').and_then(|rest| rest.split('|').next());
    let set = forge.or(bracketed(marks).filter(|set| set.len() <= 4 && !set.contains(char::is_lowercase)))?;
    printing(set, "")
}
