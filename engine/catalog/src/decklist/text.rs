//! Text lists: card lines among headings, comments and gaps.

use super::card_line::{self, CardLine};
use super::list::{List, Section, shortened};
use super::{DecklistError, MAX_LINES};
use crate::deck::count;
use crate::legality::DECK_SIZE;

/// What lies past this in a line can only be comments and tags.
const LINE_BYTES: usize = 1000;

struct Line<'a> {
    text: &'a str,
    /// How many blank lines stand above it.
    gap: usize,
    kind: Kind,
}

enum Kind {
    Card(CardLine),
    Section(Section),
    /// A heading in the player's own words, or a card type.
    Group,
    Comment,
    /// Text that is no card, which the player is told about.
    Stray(usize),
}

pub(super) fn read(text: &str, list: &mut List) -> Result<(), DecklistError> {
    let mut lines = lines(text, list)?;
    // In a double-spaced list, only a wider gap parts two blocks.
    let spacing = lines.iter().skip(1).map(|line| line.gap).min().filter(|_| lines.len() > 10).unwrap_or(0);
    lines.iter_mut().for_each(|line| line.gap = line.gap.saturating_sub(spacing));
    find_headings(&mut lines, list)?;
    let has_headings = lines.iter().any(|line| matches!(line.kind, Kind::Group | Kind::Section(_)));
    if !has_headings {
        place_blocks(&mut lines, list);
    }
    let (mut section, mut has_cards) = (Section::Main, false);
    for Line { text, gap, kind } in lines {
        let short = matches!(section, Section::Commander | Section::Companion);
        if has_cards && short && (gap > 0 || matches!(kind, Kind::Group | Kind::Comment)) {
            section = Section::Main;
        }
        match kind {
            Kind::Card(line) => {
                if gap > 0 {
                    list.start_sideboard_block();
                }
                // `SB:` is where XMage keeps a commander, so a heading just above such a line tells more.
                let own = line.section.filter(|own| *own != Section::Sideboard || has_cards || !short);
                list.add(own.unwrap_or(section), line.card)?;
                has_cards = true;
            }
            Kind::Section(next) => (section, has_cards) = (next, false),
            Kind::Group if has_cards && gap > 0 => section = Section::Main,
            Kind::Group | Kind::Comment => {}
            Kind::Stray(line) => {
                list.note(format!("Line {line} is no card, and was passed over: {}", shortened(text, 60)))
            }
        }
    }
    Ok(())
}

fn lines<'a>(text: &'a str, list: &mut List) -> Result<Vec<Line<'a>>, DecklistError> {
    let mut lines = Vec::new();
    let (mut gap, mut about) = (0, false);
    for (at, text) in text.lines().enumerate() {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '\u{200b}'));
        if text.is_empty() {
            gap += 1;
            continue;
        } else if lines.len() == MAX_LINES {
            return Err(DecklistError::TooManyLines);
        }
        let text = &text[..text.floor_char_boundary(LINE_BYTES)];
        let opens_about = ["about", "[metadata]"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let kind = match (deck_name(text, about), heading(text)) {
            (Some(name), _) => {
                name.clone_into(&mut list.deck.name);
                Kind::Comment
            }
            _ if opens_about || text.starts_with("LAYOUT ") => Kind::Comment,
            (_, Some(kind)) => kind,
            _ => match card_line::read(text, list) {
                line if about && !line.counted && !line.known => Kind::Comment,
                mut line => {
                    line.card.line = Some(at + 1);
                    Kind::Card(line)
                }
            },
        };
        about = opens_about || (about && matches!(kind, Kind::Comment));
        lines.push(Line { text, gap: std::mem::take(&mut gap), kind });
    }
    Ok(lines)
}

/// `NAME: x` and `// NAME : x`, or Arena's `Name x` and Forge's `Name=x` under their headings.
fn deck_name(line: &str, about: bool) -> Option<&str> {
    let (label, rest) = line.trim_start_matches(['/', ' ']).split_at_checked(4)?;
    let name = rest.trim_start().strip_prefix([':', '=']).or(rest.strip_prefix(' ').filter(|_| about))?;
    label.eq_ignore_ascii_case("name").then(|| name.trim().trim_end_matches(" from deckstats.net"))
}

fn heading(line: &str) -> Option<Kind> {
    #[rustfmt::skip]
    const GROUPS: [&str; 12] = [
        "creature", "instant", "sorcery", "sorcerie", "artifact", "enchantment", "planeswalker", "land", "battle",
        "spell", "name", "card",
    ];
    let words = line.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
    let words = words.strip_suffix(" cards").unwrap_or(&words).trim_end_matches(|letter: char| !letter.is_alphabetic());
    if line.starts_with(|letter: char| letter.is_ascii_digit()) {
        None
    } else if let Some(section) = Section::named(words) {
        Some(Kind::Section(section))
    } else if line.starts_with("//") || line.starts_with('#') || !line.contains(|letter: char| letter.is_alphanumeric())
    {
        Some(Kind::Comment)
    } else {
        let bracketed = line.starts_with('[') && line.find(']') == Some(line.len() - 1);
        (bracketed || line.ends_with(':') || GROUPS.contains(&words.trim_end_matches('s'))).then_some(Kind::Group)
    }
}

/// Decides what the lines with no quantity are, and refuses text that is not a list of cards at all.
fn find_headings(lines: &mut [Line], list: &List) -> Result<(), DecklistError> {
    let cards = |test: fn(&CardLine) -> bool| {
        lines.iter().filter(|line| matches!(&line.kind, Kind::Card(card) if test(card))).count()
    };
    let (all, counted, plausible) =
        (cards(|_| true), cards(|line| line.counted), cards(|line| line.counted || line.known));
    // With only the starter cards, most names of a real deck are unknown.
    let may_lack_cards = list.catalog.installed() == 0 && all <= 2 * DECK_SIZE as usize;
    if plausible == 0 || (plausible * 3 < all && !may_lack_cards) {
        return Err(DecklistError::NoCards);
    }
    if counted * 2 < all {
        return Ok(());
    }
    let is_counted =
        |line: Option<&Line>| line.is_some_and(|line| matches!(&line.kind, Kind::Card(card) if card.counted));
    for at in 0..lines.len() {
        let Kind::Card(line @ CardLine { counted: false, section: None, .. }) = &lines[at].kind else { continue };
        let opens_block = (at == 0 || lines[at].gap > 0) && is_counted(lines.get(at + 1));
        // A category may be named as a card is ("Sacrifice"), but it is no legend.
        let is_card = line.known && (!opens_block || list.can_lead(&[&line.card]));
        if opens_block && !line.known && at > 0 {
            lines[at].kind = Kind::Group;
        } else if !is_card {
            lines[at].kind = Kind::Stray(line.card.line.unwrap_or_default());
        }
    }
    Ok(())
}

/// With no headings, gaps alone set off a commander at either end, or MTGO's sideboard.
fn place_blocks(lines: &mut [Line], list: &List) {
    let mut blocks: Vec<Vec<&mut CardLine>> = Vec::new();
    for line in lines {
        if line.gap > 0 || blocks.is_empty() {
            blocks.push(Vec::new());
        }
        if let (Kind::Card(card), Some(block)) = (&mut line.kind, blocks.last_mut()) {
            block.push(card);
        }
    }
    blocks.retain(|block| !block.is_empty());
    if blocks.len() < 2 || blocks.iter().flatten().any(|line| line.section.is_some()) {
        return;
    }
    let sizes: Vec<u32> = blocks.iter().map(|block| count(block.iter().map(|line| &line.card))).collect();
    let sum = |sizes: &[u32]| sizes.iter().fold(0, |total: u32, size| total.saturating_add(*size));
    let leads = |at: usize| list.can_lead(&blocks[at].iter().map(|line| &line.card).collect::<Vec<_>>());
    let last = blocks.len() - 1;
    // A list cut into many blocks is grouped by something else, and its last block is part of the deck.
    let after_deck =
        (1..=last).find(|at| sum(&sizes[..*at]) >= DECK_SIZE - 2 && (last <= 2 || sum(&sizes[..*at]) >= DECK_SIZE));
    let (range, section) = match sum(&sizes) {
        DECK_SIZE if leads(last) => (last..last + 1, Section::Commander),
        DECK_SIZE if leads(0) => (0..1, Section::Commander),
        DECK_SIZE => return,
        _ if last == 1 && sizes[0] >= 40 && sizes[1] <= 15 => (1..2, Section::Sideboard),
        _ => (after_deck.unwrap_or(last + 1)..last + 1, Section::Sideboard),
    };
    blocks[range].iter_mut().flatten().for_each(|line| line.section = Some(section));
}
