//! Plays games that are written as text, and panics if one fails. `docs/scenarios.md` has the notation.

mod real_cards;

use rummage_rules::Game;
use rummage_scenario::{Scenario, Verdict, script};

/// A test for each name and script.
macro_rules! games {
    ($($name:ident: $script:expr;)*) => {
        $(#[test] fn $name() { crate::harness::play($script); })*
    };
}

/// Gives the game as it ends, unless it was a scenario in JSON.
pub fn play(text: &str) -> Option<Game> {
    if text.trim_start().starts_with('{') {
        let report = Scenario::parse(text).unwrap().play(|name| Some(real_cards::card(name)));
        assert!(report.verdict == Verdict::Pass, "\n  {}\n{}", report.log.join("\n  "), report.why);
        return None;
    }
    Some(script::play(text, &|name| Ok(real_cards::card(name))).unwrap_or_else(|why| panic!("\n{why}")))
}

/// Made-up cards.
pub mod cards {
    use std::sync::Arc;

    use rummage_model::{Card, PrintedCard};
    use rummage_scenario::script::cards;
    pub use rummage_scenario::script::cards::stock;

    pub fn printed(text: &str) -> PrintedCard {
        cards::printed(text).unwrap()
    }

    pub fn compile(printed: &PrintedCard, automatic: bool) -> Arc<Card> {
        cards::compile(printed, automatic).unwrap()
    }
}
