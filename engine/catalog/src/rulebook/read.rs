//! Reads Wizards' text file: an introduction, the contents, the numbered rules, the glossary and the credits.

use chardetng::EncodingDetector;

use super::{Rule, Rulebook, RulebookError, Term, is_title};
use crate::card_file::binary_kind;

/// The encoding is told from so much of the file.
const SAMPLE_BYTES: usize = 1 << 16;

pub(super) fn rulebook(bytes: &[u8]) -> Result<Rulebook, RulebookError> {
    if let Some(kind) = binary_kind(bytes) {
        return Err(RulebookError::WrongKind(kind));
    }
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], false);
    let (text, ..) = detector.guess(None, true).decode(bytes);
    let lines = text.split(['\r', '\n']).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
    match lines.first() {
        Some(line) if line.starts_with('<') => Err(RulebookError::WrongKind("a web page")),
        Some(line) if line.starts_with("{\\rtf") => Err(RulebookError::WrongKind("rich text (RTF)")),
        _ => parts(&lines),
    }
}

fn parts(lines: &[String]) -> Result<Rulebook, RulebookError> {
    let depth = |line: &String| numbered(line).map(|rule| rule.depth());
    let first_rule = lines.iter().position(|line| depth(line) >= Some(2)).ok_or(RulebookError::NoRules)?;
    // The contents have the same headings, so the rules begin at the last chapter's before the first rule.
    let start = lines[..first_rule].iter().rposition(|line| depth(line) == Some(0)).unwrap_or(first_rule);
    let (introduction, rest) = lines.split_at(start);
    let (rules, rest) = split_at_title(rest, "Glossary")?;
    let (glossary, _) = split_at_title(rest, "Credits")?;
    let effective = introduction.iter().find_map(|line| Some(line.split_once("effective as of ")?.1));
    Ok(Rulebook {
        effective: effective.unwrap_or_default().trim_end_matches('.').to_owned(),
        rules: entries(rules, numbered, |rule| &mut rule.text),
        glossary: entries(glossary, term, |term| &mut term.text),
    })
}

fn split_at_title<'a>(lines: &'a [String], title: &str) -> Result<(&'a [String], &'a [String]), RulebookError> {
    let place = lines.iter().position(|line| line.eq_ignore_ascii_case(title)).ok_or(RulebookError::CutOff)?;
    Ok((&lines[..place], &lines[place + 1..]))
}

/// A line that begins no entry is a further paragraph of the one before.
fn entries<T>(lines: &[String], begin: fn(&str) -> Option<T>, text_of: fn(&mut T) -> &mut String) -> Vec<T> {
    let mut entries = Vec::new();
    for line in lines {
        match (begin(line), entries.last_mut().map(text_of)) {
            (Some(entry), _) => entries.push(entry),
            (None, Some(text)) if text.is_empty() => text.clone_from(line),
            (None, Some(text)) => text.extend(["\n", line]),
            (None, None) => {}
        }
    }
    entries
}

/// "702.9. Flying" or "702.9a Flying is…". Wizards' own file has slips in the full stop after a number.
fn numbered(line: &str) -> Option<Rule> {
    let (first, text) = line.split_once(' ')?;
    let number = first.trim_end_matches('.');
    let is_heading = first.ends_with('.') && is_title(text);
    (is_number(number) && (number.contains('.') || is_heading))
        .then(|| Rule { number: number.to_owned(), text: text.to_owned() })
}

fn term(line: &str) -> Option<Term> {
    let is_name = is_title(line) && !line.starts_with(|letter: char| letter.is_ascii_digit());
    is_name.then(|| Term { name: line.to_owned(), text: String::new() })
}

/// `7`, `702`, `702.9` or `702.9a`
pub(super) fn is_number(text: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match text.split_once('.') {
        None => is_digits(text) && matches!(text.len(), 1 | 3),
        Some((section, rule)) => {
            let rule = rule.trim_end_matches(|letter: char| letter.is_ascii_lowercase());
            section.len() == 3 && is_digits(section) && is_digits(rule)
        }
    }
}
