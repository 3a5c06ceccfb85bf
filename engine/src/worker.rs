//! A game's thread, as the window holds it.

use std::sync::mpsc::{self, Sender};
use std::thread;

use rummage_bot::{Bot, STACK_BYTES, catch_panic};
use rummage_rules::{Game, PlayerId, SetupError};

use crate::mailbox::Mailbox;
use crate::table::Table;
use crate::{Preferences, Request, Setup, Update};

/// A game in progress on its own thread. No method waits for it, and dropping this stops it.
pub struct Match {
    requests: Sender<Request>,
    updates: Mailbox,
}

impl Match {
    /// `wake` is called on the game's thread after each update.
    ///
    /// The first seat with no bot is the player's, and any other such seat gets a bot. With none, the window watches.
    pub fn start(
        setup: Setup,
        preferences: Preferences,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Match, SetupError> {
        let Setup { seats, settings, seed } = setup;
        let ids = || (0..=u8::MAX).map(PlayerId).zip(&seats);
        let player = ids().find(|(_, seat)| seat.bot.is_none()).map(|(id, _)| id);
        let bots = ids().map(|(id, seat)| Bot::new(seat.bot.unwrap_or_default(), seed, id)).collect();
        let game = Game::new(settings, seats.into_iter().map(|seat| seat.entrant).collect(), seed)?;

        let (requests, inbox) = mpsc::channel();
        let updates = Mailbox::default();
        let outbox = updates.clone();
        let play = move || {
            let post = |update| {
                outbox.post(update);
                wake();
            };
            if let Err(cause) = catch_panic(|| Table::new(player, bots, preferences, inbox, &post).play(game)) {
                post(Update::Broke(cause));
            }
        };
        if let Err(cause) = thread::Builder::new().name("game".to_owned()).stack_size(STACK_BYTES).spawn(play) {
            updates.post(Update::Broke(format!("The game's thread can't be started: {cause}")));
        }
        Ok(Match { requests, updates })
    }

    /// The oldest update that has not been taken yet.
    pub fn poll(&self) -> Option<Update> {
        self.updates.take()
    }

    /// Does nothing once the game is over.
    pub fn send(&self, request: Request) {
        let _ = self.requests.send(request);
    }
}
