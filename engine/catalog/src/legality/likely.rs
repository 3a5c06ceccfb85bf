//! Ranks the possible commanders of a deck whose list does not tell.

use std::cmp::Reverse;
use std::collections::HashMap;

use rummage_model::Colors;

use super::commander::Candidate;
use super::{Tally, identity};
use crate::{Catalog, Deck, DeckCard, Entry, names};

const MAX_CHOICES: usize = 50;
/// A deck may hold this many cards of wrong colours by mistake.
const SLIPS: usize = 3;

impl Deck {
    /// Who could lead this deck, the likeliest first. Each choice is one name or a pair, for [`Deck::set_commanders`].
    pub fn likely_commanders(&self, catalog: &Catalog) -> Vec<Vec<String>> {
        let mut by_identity = HashMap::<Colors, usize>::new();
        for (entry, _) in Tally::of(self.cards(), catalog).known {
            *by_identity.entry(identity::of(entry)).or_default() += 1;
        }
        let used = by_identity.keys().fold(Colors::NONE, |used, colors| used.union(*colors));
        let title = names::fold(&self.name);
        let cards = Tally::of(self.cards().chain(&self.sideboard), catalog).entries();
        let ranked = choices(&cards).into_iter().map(|choice| {
            let mut colors = choice.iter().fold(Colors::NONE, |colors, entry| colors.union(entry.identity()));
            let to_choose = choice.iter().map(|entry| identity::colors_to_choose(entry)).sum();
            colors = colors.union(used.difference(colors).iter().take(to_choose).collect());
            let misfits: usize = by_identity.iter().filter(|(card, _)| !card.is_subset(colors)).map(|(_, n)| n).sum();
            let short_name = |entry: &Entry| names::fold(entry.front_name().split(',').next().unwrap_or_default());
            let titled = choice.iter().all(|entry| title.contains(&short_name(entry)));
            let hints = (
                self.is_set_apart(&choice),
                titled,
                self.main.first().is_some_and(|card| card.name == choice[0].name()),
            );
            ((misfits, Reverse(hints), colors.difference(used).len(), choice.len()), choice)
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let fewest = ranked.first().map_or(0, |((misfits, ..), _)| *misfits);
        let likely = ranked.into_iter().take_while(|((misfits, ..), _)| *misfits <= fewest + SLIPS).take(MAX_CHOICES);
        likely.map(|(_, choice)| choice.iter().map(|entry| entry.name().to_owned()).collect()).collect()
    }

    /// Whether the list sets these cards apart: in a short sideboard, or out of alphabetical order at one end.
    fn is_set_apart(&self, choice: &[&Entry]) -> bool {
        let are_in = |cards: &[DeckCard]| choice.iter().all(|entry| cards.iter().any(|card| card.name == entry.name()));
        let breaks_order = |at: usize| names::fold(&self.main[at - 1].name) > names::fold(&self.main[at].name);
        let (size, rest) = (choice.len(), self.main.len().saturating_sub(choice.len()));
        let first = rest > 0 && are_in(&self.main[..size]) && breaks_order(size);
        let last = rest > 0 && are_in(&self.main[rest..]) && breaks_order(rest);
        first || last || are_in(&self.commanders) || (self.sideboard.len() <= 3 && are_in(&self.sideboard))
    }
}

/// Every card that can lead alone, and every pair that can lead together, in the order of the list.
fn choices<'a>(cards: &[&'a Entry]) -> Vec<Vec<&'a Entry>> {
    let mut candidates: Vec<Candidate> = cards.iter().map(|entry| Candidate::new(entry)).collect();
    candidates.retain(|candidate| candidate.can_lead_alone() || candidate.is_background());
    let mut choices = Vec::new();
    for (at, first) in candidates.iter().enumerate() {
        choices.extend(first.can_lead_alone().then(|| vec![first.entry]));
        let others = candidates[at + 1..].iter().filter(|other| first.has_deck_rules() || other.has_deck_rules());
        choices.extend(others.filter(|other| first.pairs_with(other)).map(|other| vec![first.entry, other.entry]));
    }
    choices
}
