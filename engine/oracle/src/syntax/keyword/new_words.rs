//! Keywords that the rulebook lacks. Each comes with what its reminder text says it means (CR 207.2a).

use rummage_model::{Defines, Definition};

use crate::glossary::meaning;
use crate::syntax::prelude::*;
use crate::syntax::verb::{Object, whole};
use crate::syntax::{mana, words};

/// A keyword and its meaning in rules English.
#[derive(Clone, Debug)]
pub struct NewWord {
    pub name: Word,
    pub text: String,
    /// What X stands for in the text.
    pub number: Option<Amount>,
    /// Whether the text is another card's.
    pub is_borrowed: bool,
    /// Its name and its number.
    pub said: String,
    /// How many times an action is taken, where that is said.
    pub times: Option<Amount>,
}

/// The first such word of the glossary that `name` reads, with the number or cost after it.
/// `muster 2`
fn new_word(p: &mut Parser, kind: Defines, name: impl Fn(&mut Parser, &str) -> bool) -> Option<NewWord> {
    let source = p.source;
    let definitions = || source.glossary.definitions.iter().filter(move |it| it.kind == kind);
    let word = definitions().map(|it| it.name).find(|word| p.attempt(|p| require(name(p, word))).is_some())?;
    let (parameter, number) = parameter(p, kind);
    let read = |it: &Definition| {
        let (text, said) = (meaning(it, &parameter)?, format!("{word} {parameter}").trim_end().to_owned());
        Some(NewWord { name: word, text, number: number.clone(), is_borrowed: it.is_borrowed, said, times: None })
    };
    let (exact, others): (Vec<&Definition>, Vec<&Definition>) =
        definitions().filter(|it| it.name == word).partition(|it| it.parameter == parameter);
    exact.into_iter().chain(others).find_map(read)
}

/// `2`, `{1}{G}`, `—Pay 2 life.`, `[.]`
fn parameter(p: &mut Parser, kind: Defines) -> (String, Option<Amount>) {
    let start = p.mark();
    if kind != Defines::Ability && p.at("x") && !p.at("x times") {
        return ("X".to_owned(), p.attempt(number));
    }
    if p.peek().parse::<u8>().is_ok() {
        p.skip(1);
    }
    if kind == Defines::Ability && p.at("—") {
        p.skip(p.rest().len());
    } else if kind == Defines::Ability {
        p.attempt(mana::mana_cost);
    }
    (words::join(p.since(&start)), None)
}

/// `resolute`
pub fn ability(p: &mut Parser) -> Option<NewWord> {
    new_word(p, Defines::Ability, |p, name| p.eat(name))
}

/// After its verb, here "muster".
/// `2`
pub fn action(p: &mut Parser, stem: &str) -> Option<NewWord> {
    let word = new_word(p, Defines::Action, |p, name| {
        let (verb, rest) = name.split_once(' ').unwrap_or((name, ""));
        verb == stem && p.eat(rest)
    })?;
    Some(NewWord { times: p.attempt(crate::syntax::amount::repetitions), ..word })
}

/// After its verb, here "banish".
/// `target creature`
pub fn transitive(p: &mut Parser, stem: &str) -> Option<(NewWord, Object)> {
    Some((new_word(p, Defines::Transitive, |_, name| name == stem)?, whole(p, Sort::OBJECT)?))
}

/// `muster 2`
pub fn cost(p: &mut Parser) -> Option<NewWord> {
    new_word(p, Defines::Action, |p, name| p.eat(name)).filter(|word| word.number.is_none())
}

/// What a permanent does.
/// `ponders`
pub fn performance(p: &mut Parser) -> Option<NewWord> {
    new_word(p, Defines::Performance, |p, name| p.eat(&format!("{name}|{name}s")))
}

/// The name of a word of this kind, as an event or a filter has it.
/// `muster`, `musters`
pub fn name(p: &mut Parser, kind: Defines) -> Option<Word> {
    let source = p.source;
    source.glossary.definitions.iter().filter(|it| it.kind == kind).map(|it| it.name).find(|name| {
        let (verb, rest) = name.split_once(' ').unwrap_or((name.as_str(), ""));
        let past = verb.trim_end_matches('e');
        p.eat(format!("{verb}|{verb}s|{past}ed {rest}").trim_end())
    })
}

/// Runs a rule on what a word of this kind stands for.
/// `Spore`
pub fn standing_for<T>(p: &mut Parser, kind: Defines, rule: impl Fn(&mut Parser) -> Option<T>) -> Option<T> {
    let (source, name) = (p.source, name(p, kind)?);
    let mut definitions = source.glossary.definitions.iter().filter(|it| it.kind == kind && it.name == name);
    definitions.find_map(|it| p.within(words::split(&it.text), &rule))
}

#[cfg(test)]
examples!("new_words.rs": ability, cost, performance,
    new_word = |p| new_word(p, Defines::Action, |p, name| p.eat(name)),
    parameter = |p| Some(parameter(p, Defines::Ability)),
    action = |p| action(p, "muster"),
    transitive = |p| transitive(p, "banish"),
    name = |p| name(p, Defines::Action),
    standing_for = |p| standing_for(p, Defines::Token, crate::syntax::token::described),
);
