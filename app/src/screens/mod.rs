//! The screens outside a game, one a file, and the parts that they share. Each gives the screen to go to, if any.

mod builder;
mod cards;
mod deck;
mod deck_list;
mod deck_tile;
mod decor;
mod file_chooser;
mod finder;
mod game;
mod house_rules;
mod import;
mod library;
mod menu;
mod options;
mod page;
mod pods;
mod precons;
mod record;
mod replay;
mod review;
pub(crate) mod saves;
mod setup;
mod variants;
mod voice_options;
mod workshop;

pub(crate) use builder::BuilderScreen;
pub(crate) use cards::CardsScreen;
pub(crate) use deck::DeckScreen;
pub(crate) use game::GameScreen;
pub(crate) use import::{ImportScreen, Source};
pub(crate) use library::library;
pub(crate) use menu::menu;
pub(crate) use options::OptionsDialog;
pub(crate) use pods::{FriendsScreen, LobbyScreen, PodScreen};
pub(crate) use precons::PreconsScreen;
pub(crate) use replay::ReplayScreen;
pub(crate) use review::ReviewScreen;
pub(crate) use saves::SavesScreen;
pub(crate) use setup::SetupScreen;
pub(crate) use variants::side;
pub(crate) use workshop::WorkshopScreen;

/// `1 card`, `34,665 cards`.
fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_are_grouped_in_thousands() {
        let counts = [1, 100, 1000, 34_665, 1_234_567].map(|count| super::counted(count, "card"));
        assert_eq!(counts, ["1 card", "100 cards", "1,000 cards", "34,665 cards", "1,234,567 cards"]);
    }
}
