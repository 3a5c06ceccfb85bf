//! Telling the room where the cards that would be played differ from a player's own card data.

use super::{Handled, Host};
use crate::room::CardIndex;
use crate::{Key, Stage, text};

/// The most cards that one sentence names.
const NAMED: usize = 5;

#[derive(PartialEq)]
pub(super) struct Difference {
    /// Whose deck, and whose card data.
    deck: Key,
    data: Key,
    cards: Vec<String>,
}

impl Host {
    pub(super) fn take_card_index(&mut self, key: Key, part: CardIndex) -> Handled {
        let Some(link) = self.links.get_mut(&key).filter(|_| self.state.stage == Stage::Gathering) else {
            return Ok(());
        };
        let index = CardIndex::with_part(link.cards.take(), part)?;
        if link.cards.insert(index).is_whole() {
            self.compare_cards();
        }
        Ok(())
    }

    /// After a new difference everyone must get ready again, so no game starts before they have been shown it.
    pub(super) fn compare_cards(&mut self) {
        let indexes = self.links.iter().filter(|(key, _)| self.state.seat_of(**key).is_some());
        let indexes = indexes.filter_map(|(key, link)| Some((*key, link.cards.as_ref().filter(|it| it.is_whole())?)));
        let indexes: Vec<(Key, &CardIndex)> = indexes.collect();
        let mut differences = Vec::new();
        for player in self.state.players().filter(|_| !indexes.is_empty()) {
            let cards = player.deck.as_ref().map(|deck| deck.printed(&self.catalog)).unwrap_or_default();
            for (data, index) in &indexes {
                // Data that lacks a card of the host's is only older. A lent card that it lacks may be made up.
                let differing = cards.iter().filter(|(card, is_lent)| !index.agrees(card).unwrap_or(!is_lent));
                let cards: Vec<String> = differing.map(|(card, _)| text::plain(&card.name)).collect();
                differences.extend((!cards.is_empty()).then_some(Difference { deck: player.key, data: *data, cards }));
            }
        }
        let has_news = differences.iter().any(|difference| !self.differences.contains(difference));
        (self.differences, self.stale) = (differences, true);
        if has_news {
            self.announce("Some cards differ from a player's card data, so everyone must get ready again.".to_owned());
            self.set_new_terms();
        }
    }

    /// Only the cards that the viewer may see of a deck are named.
    pub(super) fn differences_for(&self, viewer: Key) -> Vec<String> {
        let sentence = |Difference { deck, data, cards }: &Difference| {
            let player = self.state.players().find(|player| player.key == *deck)?;
            let checker = self.state.players().find(|player| player.key == *data)?;
            let shown = player.deck.as_ref()?.shown(viewer == player.bot.map_or(player.key, |_| self.state.owner));
            let is_shown = |card: &&String| {
                shown.commanders.contains(*card) || shown.list.iter().any(|(_, listed)| listed == *card)
            };
            let mut names: Vec<String> = cards.iter().filter(is_shown).take(NAMED).cloned().collect();
            match cards.len() - names.len() {
                0 => {}
                1 => names.push("1 card that is not shown".to_owned()),
                more => names.push(format!("{more} cards that are not shown")),
            }
            let (player, checker, names) = (&player.name, &checker.name, names.join("; "));
            Some(format!("In {player}'s deck, not as {checker}'s card data has it: {names}."))
        };
        self.differences.iter().filter_map(sentence).collect()
    }
}
