//! Suggests the tools' settings from a text that is to be carried out. The player sees each one before using it.

use rummage_engine::model::{CardType, Color, Keyword};
use rummage_engine::rules::TOOL_LIMIT;

use super::token::TokenForm;

const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The words after an ability's cost.
fn words(text: &str) -> Vec<&str> {
    let effect = text.split_once(": ").map_or(text, |(_, effect)| effect);
    effect.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';'])).collect()
}

fn number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|number: &i64| number.unsigned_abs() <= u64::from(TOOL_LIMIT))
}

fn pair(word: &str) -> Option<[i64; 2]> {
    let (power, toughness) = word.split_once('/')?;
    Some([number(power)?, number(toughness)?])
}

/// The first number.
pub fn amount(text: &str) -> Option<i64> {
    let spelled = |word: &str| (1..).zip(NUMBERS).find(|(_, name)| word.eq_ignore_ascii_case(name)).map(|(n, _)| n);
    words(text).into_iter().find_map(|word| number(word).filter(|number| *number > 0).or_else(|| spelled(word)))
}

/// "gets +2/+0"
pub fn boost(text: &str) -> Option<[i64; 2]> {
    words(text).windows(2).find_map(|two| pair(two[1]).filter(|_| two[0].starts_with("get")))
}

/// "a charge counter on"
pub fn counter(text: &str) -> Option<String> {
    let words = words(text);
    let named = words.windows(3).find(|three| matches!(three[1], "counter" | "counters") && three[2] == "on")?;
    Some(named[0].to_owned()).filter(|kind| !matches!(kind.as_str(), "a" | "of" | "all" | "the"))
}

/// "1/1 white Spirit creature token with flying"
pub fn token(text: &str) -> Option<TokenForm> {
    let words = words(text);
    let end = words.iter().position(|word| matches!(*word, "token" | "tokens"))?;
    let (start, size) = words[..end].iter().enumerate().rev().find_map(|(place, word)| Some((place, pair(word)?)))?;
    let described = &words[start + 1..end];
    let types = CardType::ALL.into_iter().map(CardType::name);
    let types: Vec<&str> = types.filter(|name| described.iter().any(|word| word.eq_ignore_ascii_case(name))).collect();
    let subtypes: Vec<&str> = described.iter().copied().filter(|word| word.starts_with(char::is_uppercase)).collect();
    let after = text.split_once("token")?.1.split('.').next()?;
    let with = after.split_once(" with ").map_or("", |(_, with)| with);
    Some(TokenForm {
        type_line: format!("{} — {}", types.join(" "), subtypes.join(" ")),
        colors: Color::ALL.into_iter().filter(|color| described.contains(&color.name())).collect(),
        size,
        keywords: Keyword::ALL.into_iter().filter(|keyword| with.contains(keyword.name())).collect(),
        suggested: true,
        open: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_from_the_effect_and_not_the_cost() {
        assert_eq!(amount("{2}, Pay 4 life: Draw three cards."), Some(3));
        assert_eq!(boost("Put a +1/+1 counter on it. It gets -2/+0."), Some([-2, 0]));
        assert_eq!(counter("Put two charge counters on it.").as_deref(), Some("charge"));
    }

    #[test]
    fn a_token_is_suggested_from_its_description() {
        let token = token("Create two 2/3 blue and red Bird Wizard artifact creature tokens with flying.").unwrap();
        assert_eq!((token.type_line.as_str(), token.size), ("Artifact Creature — Bird Wizard", [2, 3]));
        assert_eq!(token.colors, [Color::Blue, Color::Red].into_iter().collect());
        assert_eq!(token.keywords, [Keyword::Flying].into_iter().collect());
    }
}
