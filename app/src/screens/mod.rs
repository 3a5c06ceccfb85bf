//! The screens outside a game, one a file, and the parts that they share. Each gives the screen to go to, if any.

mod analysis;
mod builder;
mod card_search;
mod cards;
mod deck;
mod deck_list;
mod deck_tile;
mod file_chooser;
mod game;
mod house_rules;
mod import;
mod library;
mod menu;
mod options;
mod own_cards;
mod page;
mod picture_options;
mod pods;
mod precons;
mod record;
mod replay;
mod review;
pub(crate) mod saves;
mod screen;
mod setup;
mod variants;
mod voice_options;

pub(crate) use builder::BuilderScreen;
pub(crate) use cards::CardsScreen;
pub(crate) use deck::DeckScreen;
pub(crate) use game::GameScreen;
pub(crate) use import::{ImportScreen, Source};
pub(crate) use library::library;
pub(crate) use menu::menu;
pub(crate) use options::OptionsDialog;
pub(crate) use own_cards::OwnCardsScreen;
pub(crate) use pods::{FriendsScreen, LobbyScreen, PodScreen};
pub(crate) use precons::PreconsScreen;
pub(crate) use replay::ReplayScreen;
pub(crate) use review::ReviewScreen;
pub(crate) use saves::SavesScreen;
pub(crate) use screen::Screen;
pub(crate) use setup::SetupScreen;

use crate::ui::words::counted;
