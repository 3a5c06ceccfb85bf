//! Cuts a text box into paragraphs, and drops the words that have no rules meaning (CR 207.2).

use rummage_model::{Defines, Glossary};

/// A line, together with its modes.
pub struct Paragraph {
    /// As it stands in the Oracle text.
    pub printed: String,
    /// Without reminder text, ability words and flavour words.
    pub rules: String,
}

pub fn paragraphs(text: &str, glossary: &Glossary) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let rules = plain_row(without_reminders(line), paragraphs.last());
        let bullet = rules.strip_prefix('•').map(str::trim_start);
        // "As this enters, choose Khans or Dragons" is followed by abilities, not by modes (CR 614.12c).
        let is_anchor = |last: &Paragraph| {
            last.rules.starts_with('•') || last.rules.starts_with("As ") && !last.rules.ends_with('—')
        };
        match (paragraphs.last_mut(), bullet) {
            (Some(last), Some(mode)) if !is_anchor(last) => {
                last.printed.extend(["\n", line]);
                last.rules.extend([" • ", without_label(mode)]);
            }
            (Some(last), None)
                if is_table_row(&rules, last)
                    || rules.starts_with("+ {")
                    || rules.starts_with("{P}")
                    || rules.starts_with("Prize — ")
                    || rules.starts_with('♦') =>
            {
                last.printed.extend(["\n", line]);
                last.rules.extend([" • ", rules.trim_start_matches("+ ")]);
            }
            _ => {
                let rules = with_keyword_label(&rules, glossary).unwrap_or_else(|| unlabelled(&rules));
                paragraphs.push(Paragraph { printed: line.to_owned(), rules });
            }
        }
    }
    paragraphs
}

/// A row of a die roll's table as "results | instructions", without its flavour word. Any other line is unchanged.
fn plain_row(line: String, before: Option<&Paragraph>) -> String {
    let is_results = |text: &str| text.chars().all(|letter| letter.is_ascii_digit() || "—-+".contains(letter));
    let row = line.split_once(" | ").or_else(|| line.split_once(" — "));
    let row = row.filter(|(results, _)| is_results(results) && before.is_some_and(|it| it.rules.contains("oll a ")));
    let plain = row.map(|(results, rest)| format!("{results} | {}", without_label(rest)));
    plain.unwrap_or(line)
}

/// "1—9 | ...": a row of a die roll's table (CR 706.3). "8+ | ..." may also be a station's.
fn is_table_row(line: &str, before: &Paragraph) -> bool {
    let by_dash = line.split_once(" — ").filter(|_| before.rules.contains(": Roll a six-sided die."));
    let Some((range, _)) = line.split_once(" | ").or(by_dash) else { return false };
    range.starts_with(|first: char| first.is_ascii_digit())
        && (!range.ends_with('+') || before.rules.contains("oll a d"))
}

fn without_reminders(line: &str) -> String {
    let (mut rules, mut depth) = (String::new(), 0_usize);
    for letter in line.chars() {
        match letter {
            '(' => {
                depth += 1;
                rules.truncate(rules.trim_end().len());
            }
            ')' if depth > 0 => depth -= 1,
            _ if depth == 0 => rules.push(letter),
            _ => {}
        }
    }
    // A bracket that is never closed hides nothing.
    if depth > 0 { line.trim().to_owned() } else { rules.trim().to_owned() }
}

/// A line whose label has rules of its own, with those in place of the label.
fn with_keyword_label(line: &str, glossary: &Glossary) -> Option<String> {
    let (label, rest) = line.split_once(" — ")?;
    let mut labels = glossary.definitions.iter().filter(|it| it.kind == Defines::Label);
    let definition = labels.find(|it| it.name.eq_ignore_ascii_case(label))?;
    Some(format!("{rest} {}", crate::glossary::activation_limit(definition)))
}

/// A line without its label, which on a Saga follows the chapter numbers, and on a sticker sheet the ticket cost.
fn unlabelled(line: &str) -> String {
    match line.split_once(" — ") {
        Some((chapters, rest)) if is_chapters(chapters) => format!("{chapters} — {}", without_label(rest)),
        Some((cost, rest)) if rummage_model::ticket_cost(line).is_some() => format!("{cost} — {}", without_label(rest)),
        _ => without_label(line).to_owned(),
    }
}

fn is_chapters(label: &str) -> bool {
    label.split(", ").all(|numeral| !numeral.is_empty() && numeral.chars().all(|letter| matches!(letter, 'I' | 'V')))
}

/// The labels that are keywords, and so carry rules (CR 702).
const KEYWORD_LABELS: [&str; 10] =
    ["Boast", "Companion", "Exhaust", "Forecast", "Max speed", "Power-up", "Prize", "Solved", "To solve", "Visit"];

/// Drops an ability word or a flavour word (CR 207.2c, 207.2d).
fn without_label(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(" — ") else { return line };
    let is_plain = label.starts_with(|first: char| first.is_uppercase() || first == '.')
        && !label.contains(['{', ':', '"', '•', '|'])
        && label.split(' ').count() <= 7;
    // "Choose one — ..." and "When this enters, choose one — ..." are rules.
    let is_rules =
        label.split(' ').any(|word| word.eq_ignore_ascii_case("choose") || word == "chooses" || word == "faces");
    if is_plain && !is_rules && !KEYWORD_LABELS.contains(&label) && label != "Tiered" { rest } else { line }
}
