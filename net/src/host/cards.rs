//! Telling the room where the cards that would be played differ from a player's own card data.

use super::{Handled, Host};
use crate::room::{CardIndex, Print, list_of};
use crate::{Key, Stage, text};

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
        self.prints.clear();
        for player in self.state.players() {
            let cards = player.deck.as_ref().map(|deck| deck.printed(&self.catalog)).unwrap_or_default();
            self.prints.insert(player.key, cards.iter().map(Print::of).collect());
            for (data, index) in &indexes {
                let differing = cards.iter().filter(|card| !index.has(card));
                let cards: Vec<String> = differing.map(|card| text::plain(&card.name)).collect();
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

    /// The names of those cards of a player's deck that the viewer may see.
    fn shown_cards(&self, deck: Key, viewer: Key) -> Option<Vec<String>> {
        let player = self.state.players().find(|player| player.key == deck)?;
        let shown = player.deck.as_ref()?.shown(viewer == player.bot.map_or(player.key, |_| self.state.owner));
        Some(shown.commanders.into_iter().chain(shown.list.into_iter().map(|(_, name)| name)).collect())
    }

    /// For a player to compare with their own data.
    pub(super) fn prints_for(&self, viewer: Key) -> Vec<(Key, Vec<Print>)> {
        let of_deck = |(deck, prints): (&Key, &Vec<Print>)| {
            let shown = self.shown_cards(*deck, viewer)?;
            Some((*deck, prints.iter().filter(|print| shown.contains(&text::plain(&print.name))).cloned().collect()))
        };
        self.prints.iter().filter(|_| self.state.seat_of(viewer).is_some()).filter_map(of_deck).collect()
    }

    /// Only the cards that the viewer may see of a deck are named, and not for their own data: they compare those.
    pub(super) fn differences_for(&self, viewer: Key) -> Vec<String> {
        let sentence = |Difference { deck, data, cards }: &Difference| {
            let player = self.state.players().find(|player| player.key == *deck)?;
            let checker = self.state.players().find(|player| player.key == *data)?;
            let shown = self.shown_cards(*deck, viewer)?;
            let (named, hidden): (Vec<String>, Vec<String>) = cards.iter().cloned().partition(|it| shown.contains(it));
            let names = list_of(if *data == viewer { &[] } else { &named }, hidden.len());
            let (player, checker) = (&player.name, &checker.name);
            (!names.is_empty()).then(|| format!("In {player}'s deck, not as {checker}'s card data has it: {names}."))
        };
        self.differences.iter().filter_map(sentence).collect()
    }
}
