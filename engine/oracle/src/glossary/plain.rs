//! Puts reminder text into rules English.

use std::sync::LazyLock;

use rummage_model::{Defines, Definition, ManaCost};

use crate::syntax::{rephrase, words};

static REWORDINGS: LazyLock<Vec<rephrase::Rule>> = LazyLock::new(|| rephrase::rules(include_str!("rewordings.txt")));

const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// What the word means with this number or cost after it. `None` if its reminder text does not show that.
pub fn meaning(definition: &Definition, parameter: &str) -> Option<String> {
    let Definition { name, parameter: own, text, .. } = definition;
    let (number, cost) = own.split_once('—').unwrap_or(("", own));
    let cost = cost.trim_end_matches('.');
    let text = with_cost(name, cost, text);
    let is_mana = |text: &str| text.starts_with('{') && text.parse::<ManaCost>().is_ok();
    let text = if own.eq_ignore_ascii_case(parameter) {
        Some(text).filter(|text| shows(text, number) && shows(text, cost))?
    } else if is_mana(own) && is_mana(parameter) {
        with_other_mana(&text, own, parameter)?
    } else if parameter == "X" || parameter.parse::<u8>().is_ok() {
        with_other_number(&text, own, parameter)?
    } else {
        return None;
    };
    let text = creating_first(&text).unwrap_or(text);
    Some(reworded(name, definition.kind, text))
}

/// The sentence that a label's reminder text adds to an activated ability.
pub fn activation_limit(label: &Definition) -> String {
    let named = |pattern: &str| pattern.replace('#', &label.name);
    let subjects = ["each # ability ", "a # ability ", "# abilities ", "this ability "].map(named);
    subjects.iter().fold(label.text.clone(), |text, subject| text.replace(&format!("Activate {subject}"), "Activate "))
}

/// Whether the text has the keyword's number or cost in it.
fn shows(text: &str, parameter: &str) -> bool {
    let text = text.to_lowercase();
    let word = parameter.parse::<usize>().ok().and_then(|number| NUMBERS.get(number));
    parameter == "1" || text.contains(&parameter.to_lowercase()) || word.is_some_and(|word| text.contains(word))
}

/// Spells out "its flashback cost".
fn with_cost(name: &str, cost: &str, text: &str) -> String {
    let paid = match cost.split_at_checked(1) {
        Some(("{", _)) => format!("pay {cost}"),
        Some((first, rest)) if first.starts_with(char::is_alphabetic) && !rest.is_empty() => {
            first.to_lowercase() + rest
        }
        _ => return text.to_owned(),
    };
    text.replace(&format!("pay its {name} cost"), &paid).replace(&format!("its {name} cost"), cost)
}

fn with_other_mana(text: &str, own: &str, other: &str) -> Option<String> {
    let (before, after) = text.split_once(own)?;
    let is_whole = !before.ends_with('}') && !after.starts_with('{') && !after.contains(own);
    is_whole.then(|| format!("{before}{other}{after}"))
}

/// A 1 leaves no trace in the text, and a number that is there twice may be something else once.
fn with_other_number(text: &str, own: &str, other: &str) -> Option<String> {
    let word = if own == "X" { own } else { *NUMBERS.get(own.parse::<usize>().ok().filter(|number| *number > 1)?)? };
    let (mut result, mut found, mut is_quoted) = (String::new(), 0, false);
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let letters = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let is_it = !is_quoted && (letters == own || letters == word);
        result.extend([if is_it { other } else { letters }, &piece[letters.len()..]]);
        found += usize::from(is_it);
        is_quoted ^= piece.ends_with('"');
    }
    (found == 1 || own == "X" && found > 0).then_some(result)
}

/// "Put ... on an Army you control. If you don't control one, create ... first." in the order in which it is done.
fn creating_first(text: &str) -> Option<String> {
    let (action, lacking) = text.split_once(" If you don't control ")?;
    let (lacked, creation) = lacking.split_once(", ")?;
    let first = creation.strip_prefix("first ").map(str::to_owned);
    let creation = first.or_else(|| Some(format!("{}.", creation.strip_suffix(" first.")?)))?;
    let (verb, rest) = action.split_once(" you control")?;
    let (verb, wanted) = verb.split_at(verb.rfind(" a ").max(verb.rfind(" an "))?);
    if lacked != "one" && lacked != wanted.trim_start() {
        return None;
    }
    Some(format!("If you don't control{wanted}, {creation} Choose{wanted} you control. {verb} it{rest}"))
}

fn reworded(name: &str, kind: Defines, mut text: String) -> String {
    if kind == Defines::Ability
        && let Some(at) = text.to_lowercase().find(&format!(". {name} only "))
        && let (Some(before), Some(after)) = (text.get(..at), text.get(at + 2 + name.len()..))
    {
        text = format!("{before}. Activate{after}");
    }
    let words = rephrase::with_all(&REWORDINGS, &words::split(&text.replace("\".", ".\"")));
    words::join(&words).replace("its keyword cost", &format!("its {name} cost"))
}
