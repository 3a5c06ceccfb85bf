//! Reads one paragraph of a face.

use rummage_model::{Ability, AbilityKind, Trigger};

use crate::context::{Fact, Link, Source};
use crate::grammar::ability;
use crate::overrides::{self, Part};
use crate::parser::Parser;
use crate::words;

/// A line longer than this is unread. The longest real one has under a thousand bytes.
const MAX_LENGTH: usize = 4000;

#[derive(Clone, Default)]
pub struct Reading {
    pub abilities: Vec<Ability>,
    pub needs: Vec<Link>,
    pub gives: Vec<Link>,
    pub overridden: bool,
}

impl Reading {
    pub fn is_spell(&self) -> bool {
        self.abilities.iter().any(|ability| matches!(ability.kind, AbilityKind::Spell(_)))
    }

    fn join(mut self, other: Reading) -> Reading {
        self.abilities.extend(other.abilities);
        self.needs.extend(other.needs);
        self.gives.extend(other.gives);
        self
    }
}

/// `has_x` if a cost of the spell has an X. A line that is not understood gives the words that the grammar did not
/// get past.
pub fn read(source: &Source, rules: &str, has_x: bool) -> Result<Reading, String> {
    let Some(parts) = overrides::find(&source.face.name, rules) else { return parse(source, rules, has_x) };
    let mut reading = Reading::default();
    for part in parts {
        match part {
            Part::Says(text) => {
                for line in text.lines() {
                    reading = reading.join(parse(source, line.trim(), has_x)?);
                }
            }
            Part::Is(abilities) => reading.abilities.extend(abilities.iter().cloned()),
            Part::Gives(link) => reading.gives.push(*link),
            Part::Needs(link) => reading.needs.push(*link),
        }
    }
    Ok(Reading { overridden: true, ..reading })
}

fn parse(source: &Source, rules: &str, has_x: bool) -> Result<Reading, String> {
    if rules.is_empty() {
        return Ok(Reading::default());
    }
    if rules.len() > MAX_LENGTH {
        return Err(String::new());
    }
    let words = words::split(rules);
    parse_words(source, words.clone(), has_x).or_else(|stuck| {
        let mut others = crate::rephrase::readings(&words).into_iter().map(|words| parse_words(source, words, has_x));
        others.next().unwrap_or(Err(stuck)).or_else(|stuck| others.find_map(Result::ok).ok_or(stuck))
    })
}

fn parse_words(source: &Source, words: Vec<words::Word>, has_x: bool) -> Result<Reading, String> {
    let mut p = Parser::new(source, words);
    let spell = |p: &mut Parser| Some(vec![ability::spell(p, has_x)?]);
    let abilities = p.attempt(ability::line).or_else(|| source.is_spell().then(|| p.attempt(spell)).flatten());
    let mut reading = Reading { abilities: abilities.ok_or_else(|| words::join(p.unreached()))?, ..Reading::default() };
    for fact in p.facts {
        match fact {
            Fact::Needs(link) => reading.needs.push(link),
            Fact::Gives(link) => reading.gives.push(link),
            _ => {}
        }
    }
    Ok(reading)
}

/// The event that an unread line opens with, if that much can be read.
pub fn reminder(source: &Source, rules: &str) -> Option<Trigger> {
    let mut p = Parser::new(source, words::split(Some(rules).filter(|rules| rules.len() <= MAX_LENGTH)?));
    p.attempt(ability::opening_event).filter(|_| !p.facts.iter().any(|fact| matches!(fact, Fact::Needs(_))))
}
