//! Runs the examples that stand above the rules.
//!
//! A line of a rule's comment that begins with a backtick is a list of examples. Words in square brackets at the end of
//! one follow the phrase, and the rule must stop before them. The card is Rook, the Example, a legendary creature.

use rummage_model::{Face, TypeLine};

use super::{Parser, words};
use crate::source::Source;

/// Tests a file's rules: `examples!("amount.rs": number, quantity = |p| quantity(p, "card|cards"))`.
macro_rules! examples {
    ($file:literal: $($name:ident $(= $rule:expr)?),+ $(,)?) => {
        #[test]
        fn rules_read_their_examples() {
            let rules: &[(&str, $crate::syntax::examples::Rule)] =
                &[$((stringify!($name), &|p| p.attempt(examples!(@rule $name $($rule)?)).is_some())),+];
            $crate::syntax::examples::check(include_str!($file), rules);
        }
    };
    (@rule $name:ident) => { $name };
    (@rule $name:ident $rule:expr) => { $rule };
}
pub(crate) use examples;

/// The card's text, which defines some words.
const NEW_WORDS: &str = "Resolute (This creature can't be blocked.)\nMuster 2. (Draw two cards.)\n\
    Banish target creature. (Exile it.)\nIt ponders. (Scry 1.)\nCreate a Spore token. (It's an artifact.)";

pub type Rule<'a> = &'a dyn Fn(&mut Parser) -> bool;

/// Each function of the file that takes a parser, with its examples.
fn rules_of(file: &str) -> Vec<(&str, Vec<&str>)> {
    let (mut rules, mut examples) = (Vec::new(), Vec::new());
    for line in file.lines() {
        if line.starts_with("/// `") {
            examples.extend(line.split('`').skip(1).step_by(2));
        } else if !line.starts_with("///") {
            let examples = std::mem::take(&mut examples);
            let signature = line.strip_prefix("pub ").unwrap_or(line).strip_prefix("fn ");
            let name = signature.filter(|it| it.contains("&mut Parser")).and_then(|it| it.split(['(', '<']).next());
            rules.extend(name.map(|name| (name, examples)));
        }
    }
    rules
}

pub fn check(file: &str, rules: &[(&str, Rule)]) {
    let types = TypeLine::parse("Legendary Creature");
    let oracle_text = Some(NEW_WORDS.to_owned());
    let source = Source::new(Face { name: "Rook, the Example".into(), types, oracle_text, ..Face::default() });
    let mut faults = Vec::new();
    for (name, examples) in rules_of(file) {
        let Some((_, rule)) = rules.iter().find(|(listed, _)| *listed == name).filter(|_| !examples.is_empty()) else {
            faults.push(format!("{name} has no example that is run"));
            continue;
        };
        for example in examples {
            let (phrase, following) = example.split_once('[').unwrap_or((example, ""));
            let following = words::split(following.trim_end_matches(']'));
            let mut p = Parser::new(&source, [words::split(phrase), following.clone()].concat().into(), &[]);
            if !rule(&mut p) || p.rest() != following {
                faults.push(format!("{name} does not read `{example}`"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
