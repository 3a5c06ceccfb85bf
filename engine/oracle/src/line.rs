//! Reads one paragraph of a face.

use std::rc::Rc;

use rummage_model::{Ability, AbilityKind, Survey, Trigger};

use crate::bind::{Context, Fact, Link};
use crate::lower;
use crate::overrides::{self, Part};
use crate::source::Source;
use crate::syntax::words::{self, Word};
use crate::syntax::{self, Node, Parser, rephrase};

/// A line longer than this is unread. The longest real one has under a thousand bytes.
const MAX_LENGTH: usize = 4000;

#[derive(Clone, Default)]
pub struct Reading {
    pub abilities: Vec<Ability>,
    pub needs: Vec<Link>,
    pub gives: Vec<Link>,
    pub overridden: bool,
    /// Made once the face's lines have been put together.
    pub survey: Survey,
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

/// `given` is what the other lines give. A line that is not understood gives the words that the grammar did not
/// get past.
pub fn read(source: &Source, rules: &str, given: &[Link]) -> Result<Reading, String> {
    let Some(parts) = overrides::find(&source.face.name, rules) else { return parse(source, rules, given) };
    let mut reading = Reading::default();
    for part in parts {
        match part {
            Part::Says(text) => {
                for line in text.lines() {
                    reading = reading.join(parse(source, line.trim(), given)?);
                }
            }
            Part::Is(abilities) => reading.abilities.extend(abilities.iter().cloned()),
            Part::Gives(link) => reading.gives.push(*link),
            Part::Needs(link) => reading.needs.push(*link),
        }
    }
    Ok(Reading { overridden: true, ..reading })
}

fn parse(source: &Source, rules: &str, given: &[Link]) -> Result<Reading, String> {
    if rules.is_empty() {
        return Ok(Reading::default());
    }
    if rules.len() > MAX_LENGTH {
        return Err(String::new());
    }
    if let Some(sticker) = crate::sheet::read(source, rules) {
        return sticker;
    }
    let words = source.words(rules);
    parse_words(source, words.clone(), given).or_else(|stuck| {
        let mut others = rephrase::readings(&words).into_iter().map(|words| parse_words(source, words, given));
        others.next().unwrap_or(Err(stuck)).or_else(|stuck| others.find_map(Result::ok).ok_or(stuck))
    })
}

/// A line is an ability of its own, or else part of what an instant or sorcery does.
#[derive(Debug)]
enum Tree {
    Abilities(syntax::ability::Line),
    Spell(syntax::ability::Spell),
    LimitedSpell((syntax::ability::Spell, syntax::ability::Line)),
}

fn tree(p: &mut Parser) -> Option<Node<Tree>> {
    let spell = |p: &mut Parser| p.source.is_spell().then(|| syntax::ability::spell(p).map(Tree::Spell))?;
    p.node(|p| syntax::ability::line(p).map(Tree::Abilities)).or_else(|| p.node(spell)).or_else(|| {
        p.node(|p| p.source.is_spell().then(|| syntax::ability::limited_spell(p).map(Tree::LimitedSpell))?)
    })
}

fn parse_words(source: &Source, words: Vec<Word>, given: &[Link]) -> Result<Reading, String> {
    let has_x = source.costs_x() || given.contains(&Link::X);
    let lowered = |cx: &mut Context, tree: &Tree| match tree {
        Tree::Abilities(tree) => lower::ability::line(cx, tree),
        Tree::Spell(tree) => Some(vec![lower::ability::spell(cx, tree, has_x)?]),
        Tree::LimitedSpell((tree, limit)) => {
            Some([vec![lower::ability::spell(cx, tree, has_x)?], lower::ability::line(cx, limit)?].concat())
        }
    };
    let (mut cx, words) = (Context::new(source, given), Rc::<[Word]>::from(words));
    let abilities = cx.understand(words.clone(), tree, |cx, tree| cx.read(tree, lowered));
    let abilities = abilities.map_err(|stuck| words::join(words.get(stuck).unwrap_or_default()))?;
    let mut reading = Reading { abilities, ..Reading::default() };
    for fact in cx.facts {
        match fact {
            Fact::Needs(link) => reading.needs.push(link),
            Fact::Gives(link) => reading.gives.push(link),
            Fact::AsCast(amount) => {
                reading.abilities.push(lower::make::casting_ability(rummage_model::Casting::Notes(amount)));
            }
            _ => {}
        }
    }
    Ok(reading)
}

/// The event that an unread line opens with, if that much can be read.
pub fn reminder(source: &Source, rules: &str) -> Option<Trigger> {
    let words = source.words(Some(rules).filter(|rules| rules.len() <= MAX_LENGTH)?);
    let opening = |p: &mut Parser| syntax::ability::opening_event(p).inspect(|_| p.skip(p.rest().len()));
    let mut cx = Context::new(source, &[]);
    let trigger = cx.understand(words.into(), opening, lower::ability::opening_event).ok();
    trigger.filter(|_| !cx.facts.iter().any(|fact| matches!(fact, Fact::Needs(_))))
}
