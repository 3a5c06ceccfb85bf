//! Wordings that say the same as a plainer one. They are tried on a line that the grammar can't read as it stands.

use super::words::{self, Word};

/// A pattern and what to read in its place. In a pattern, `a|b` is either word, `a?` is optional, `$1` is one or more
/// words of one sentence, `%1` is the same without commas, and `^` is the start of a sentence.
const PARAPHRASES: &str = include_str!("paraphrases.txt");

type Captures<'a> = [&'a [Word]; 10];

fn slot(part: &str) -> Option<usize> {
    part.strip_prefix(['$', '%'])?.parse().ok().filter(|slot| *slot < 10)
}

/// Where the pattern ends, if it matches from this word on.
fn matches<'a>(pattern: &[&str], words: &'a [Word], at: usize, captures: &mut Captures<'a>) -> Option<usize> {
    let Some((part, rest)) = pattern.split_first() else { return Some(at) };
    if *part == "^" {
        let opens = at == 0 || [".", ":", "—", "•", "\""].contains(&words[at - 1].lower.as_str());
        return opens.then(|| matches(rest, words, at, captures)).flatten();
    }
    if let Some(slot) = slot(part) {
        let is_within = |word: &&Word| {
            ![".", ":", "•"].contains(&word.lower.as_str()) && (word.lower != "," || part.starts_with('$'))
        };
        return (1..=words[at..].iter().take_while(is_within).count()).find_map(|length| {
            captures[slot] = &words[at..at + length];
            matches(rest, words, at + length, captures)
        });
    }
    let options = part.strip_suffix('?').unwrap_or(part);
    let is_there = words.get(at).is_some_and(|word| options.split('|').any(|option| option == word.lower));
    let taken = is_there.then(|| matches(rest, words, at + 1, captures)).flatten();
    taken.or_else(|| part.ends_with('?').then(|| matches(rest, words, at, captures)).flatten())
}

/// The words with each match of the pattern replaced, if there is one.
fn replaced((pattern, plainer): &(Vec<&str>, Vec<Word>), words: &[Word]) -> Option<Vec<Word>> {
    let (mut result, mut at, mut copied) = (Vec::new(), 0, 0);
    while at < words.len() {
        let mut captures = Captures::default();
        let Some(end) = matches(pattern, words, at, &mut captures).filter(|end| *end > at) else {
            at += 1;
            continue;
        };
        result.extend_from_slice(&words[copied..at]);
        for word in plainer {
            result.extend_from_slice(slot(&word.lower).map_or(std::slice::from_ref(word), |slot| captures[slot]));
        }
        (at, copied) = (end, end);
    }
    (copied > 0).then(|| [&result, &words[copied..]].concat())
}

pub type Rule = (Vec<&'static str>, Vec<Word>);

/// The rules of a file in this notation.
pub fn rules(file: &'static str) -> Vec<Rule> {
    let rules = file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" =>"));
    rules.map(|(pattern, plainer)| (pattern.split(' ').collect(), words::split(plainer))).collect()
}

static RULES: std::sync::LazyLock<Vec<Rule>> = std::sync::LazyLock::new(|| rules(PARAPHRASES));

/// The words after each of these rules in turn.
pub fn with_all(rules: &[Rule], words: &[Word]) -> Vec<Word> {
    rules.iter().fold(words.to_vec(), |words, rule| replaced(rule, &words).unwrap_or(words))
}

/// The other ways to put a line: with each paraphrase that fits, and then with all of them in turn.
pub fn readings(words: &[Word]) -> Vec<Vec<Word>> {
    let mut readings: Vec<Vec<Word>> = RULES.iter().filter_map(|rule| replaced(rule, words)).collect();
    if !readings.is_empty() {
        let all = with_all(&RULES, words);
        readings.retain(|reading| *reading != all);
        readings.insert(0, all);
    }
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_file_is_a_rule_that_fills_only_its_own_slots() {
        let lines = PARAPHRASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        assert_eq!(lines.count(), RULES.len());
        for (pattern, plainer) in RULES.iter() {
            let is_captured = |wanted| pattern.iter().any(|part| slot(part) == Some(wanted));
            assert!(plainer.iter().filter_map(|word| slot(&word.lower)).all(is_captured), "{pattern:?}");
        }
    }

    #[test]
    fn a_slot_stays_within_its_sentence() {
        let rule = (vec!["draw", "$1", "now"], words::split("now draw $1"));
        let read = |text| replaced(&rule, &words::split(text)).map(|words| words::join(&words));
        assert_eq!(read("Draw two cards now.").as_deref(), Some("now draw two cards."));
        assert_eq!(read("Draw two cards. Scry now."), None);
    }
}
