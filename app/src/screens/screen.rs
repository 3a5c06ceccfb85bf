//! Which screen shows.

use rummage_net::Invite;

use super::{
    BuilderScreen, CardsScreen, DeckScreen, FriendsScreen, GameScreen, ImportScreen, LobbyScreen, OwnCardsScreen,
    PodScreen, PreconsScreen, ReplayScreen, ReviewScreen, SavesScreen,
};
use crate::store::decks::DeckKey;

pub(crate) enum Screen {
    Menu,
    Cards(CardsScreen),
    Library,
    Deck(DeckScreen),
    Import(ImportScreen),
    Review(Box<ReviewScreen>),
    /// With the deck to play, if one was just chosen.
    Setup(Option<DeckKey>),
    /// Starts the game that is set up.
    Start,
    Game(Box<GameScreen>),
    Saves(SavesScreen),
    Builder(Box<BuilderScreen>),
    Precons(Box<PreconsScreen>),
    OwnCards(Box<OwnCardsScreen>),
    Friends(Box<FriendsScreen>),
    /// Waits for the cards, and then offers to join.
    Invited(Invite),
    Lobby(Box<LobbyScreen>),
    Pod(Box<PodScreen>),
    Replay(Box<ReplayScreen>),
}
