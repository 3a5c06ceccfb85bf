//! Telling which activated ability the first words of an Oracle line mean.

use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, Activated, Card, Cost, Face, PrintedCard, PrintedFace, english};
use rummage_rules::Inspected;

use crate::board::comes_from;

/// The abilities whose line starts in one way.
pub(crate) struct Opening<'a> {
    words: String,
    card: Option<(&'a str, Option<&'a Card>)>,
    /// The card's lines that start so, each compiled alone. Empty if one of them can't be.
    compiled: Vec<Arc<Activated>>,
    /// If the words are just a cost.
    cost: Option<Vec<Cost>>,
}

impl<'a> Opening<'a> {
    /// `card` is the name that was given, with its card if the scenario has one.
    pub fn new(words: &str, card: Option<(&'a str, Option<&'a Card>)>) -> Opening<'a> {
        let faces = || card.into_iter().flat_map(|(_, card)| card).flat_map(Card::faces);
        let lines = faces().flat_map(|face| rules_lines(face).into_iter().map(move |line| (face, line)));
        let fitting = lines.filter(|(_, line)| !words.is_empty() && plain(line).starts_with(&plain(words)));
        let compiled: Option<Vec<_>> = fitting.map(|(face, line)| compile(face, &line)).collect();
        let face = faces().next().cloned().unwrap_or_default();
        let line =
            format!("{} Draw a card.", words.strip_prefix('-').map_or(words.to_owned(), |rest| format!("−{rest}")));
        let cost = words.ends_with(':').then(|| compile(&face, &line)).flatten().map(|it| it.cost.clone());
        Opening { words: plain(words), card, compiled: compiled.unwrap_or_default(), cost }
    }

    pub fn fits(&self, holder: Inspected, ability: &Ability) -> bool {
        let AbilityKind::Activated(activated) = &ability.kind else { return false };
        let is_printed_on_card = |ability: &Ability| {
            let AbilityKind::Activated(held) = &ability.kind else { return false };
            let is_own = |own: &Ability| matches!(&own.kind, AbilityKind::Activated(own) if Arc::ptr_eq(own, held));
            let mut faces = self.card.iter().flat_map(|(_, card)| card).flat_map(|card| card.faces());
            faces.any(|face| face.abilities.iter().any(is_own))
        };
        let is_printed = is_printed_on_card(ability);
        if !is_printed && self.card.is_some_and(|(name, _)| !comes_from(holder, name)) {
            return false;
        }
        let is_of_line = |ability: &Ability| {
            let AbilityKind::Activated(own) = &ability.kind else { return false };
            self.compiled.iter().any(|it| it.cost == own.cost && it.body == own.body)
        };
        if is_of_line(ability) {
            return true;
        }
        let has_lost_printed = !holder.abilities().any(|held| is_of_line(held) || is_printed_on_card(held));
        // Another line can change how this one compiles, and a granted ability, a token or a stored card has no Oracle line.
        (is_printed || has_lost_printed || self.compiled.is_empty() || holder.face().oracle_text.is_none())
            && (plain(&english::ability(ability, holder.face())).starts_with(&self.words)
                || (ability.shorthand.is_none() && self.cost.as_ref() == Some(&activated.cost)))
    }
}

/// Without a leading "Word — " or "8+ | ", and with − as -.
fn plain(line: &str) -> String {
    let label = [" — ", " | "].into_iter().find_map(|dash| line.split_once(dash));
    let rest = label.filter(|(label, _)| !label.contains([':', '{'])).map_or(line, |(_, rest)| rest);
    rest.replace('−', "-")
}

fn printed(face: &Face, text: &str) -> PrintedCard {
    let name = face.name.to_string();
    let face = PrintedFace {
        name: name.clone(),
        type_line: face.types.to_string(),
        text: text.into(),
        ..PrintedFace::default()
    };
    PrintedCard { name, faces: vec![face], ..PrintedCard::default() }
}

/// Without reminder text, and with a line's modes on it.
fn rules_lines(face: &Face) -> Vec<String> {
    let text = face.oracle_text.clone().unwrap_or_else(|| english::face(face));
    rummage_oracle::explain(&printed(face, &text)).into_iter().map(|line| line.rules).collect()
}

/// A line that is linked to another is understood without it.
fn compile(face: &Face, line: &str) -> Option<Arc<Activated>> {
    let mut abilities = rummage_oracle::explain(&printed(face, line)).into_iter().flat_map(|line| line.abilities);
    abilities.find_map(|ability| match ability.kind {
        AbilityKind::Activated(activated) => Some(activated),
        _ => None,
    })
}
