//! Plays a game that is written as a few lines of text. `docs/scenarios.md` has the notation.

pub mod cards;
mod checks;
mod combat;
mod lines;
mod onlookers;
mod table;
mod words;

use std::sync::Arc;

use rummage_model::Card;
use rummage_rules::Game;

use self::lines::Deed;
use crate::Failure;

/// Gives the card for a name that is neither made up nor a stock card's.
pub type RealCards<'a> = &'a dyn Fn(&str) -> Result<Arc<Card>, Failure>;

/// Gives the game as it ends.
pub fn play(text: &str, real: RealCards) -> Result<Game, Failure> {
    table::play(lines::parse(text, real)?)
}

/// One game of a file.
pub struct Test<'a> {
    pub name: &'a str,
    script: String,
}

impl Test<'_> {
    /// Each game begins with a line `game NAME`.
    pub fn all_in(file: &str) -> Result<Vec<Test<'_>>, Failure> {
        let mut tests: Vec<Test> = Vec::new();
        for line in file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
            match (line.strip_prefix("game "), tests.last_mut()) {
                (Some(name), _) => tests.push(Test { name, script: String::new() }),
                (None, Some(test)) => test.script.extend([line, "\n"]),
                (None, None) => return Err(format!("`{line}` comes before the first line `game NAME`")),
            }
        }
        if tests.is_empty() { Err("it has no game".into()) } else { Ok(tests) }
    }

    pub fn play(&self, real: RealCards) -> Result<(), Failure> {
        let script = lines::parse(&self.script, real)?;
        let is_check = |line: &lines::Line| match &line.deed {
            Deed::Attack(declared) | Deed::Block(declared) => !declared.is_legal,
            deed => matches!(deed, Deed::Check(_)),
        };
        if !script.lines.iter().any(is_check) {
            return Err("it checks nothing".into());
        }
        table::play(script).map(drop)
    }
}
