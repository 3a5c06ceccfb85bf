//! A game's thread, as the window holds it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use rummage_rules::{SEATS, SetupError};

use crate::{Preferences, Request, Setup, Update};

/// Effects nest, and the rules follow them by recursion. Only the pages that are used take memory.
const STACK_BYTES: usize = 256 << 20;

/// A game in progress on its own thread. No method waits for it, and dropping this stops it.
pub struct Match {
    requests: Sender<Request>,
    updates: Receiver<Update>,
}

impl Match {
    /// `wake` is called on the game's thread after each update.
    pub fn start(
        setup: Setup,
        preferences: Preferences,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Match, SetupError> {
        if !SEATS.contains(&setup.seats.len()) {
            return Err(SetupError::Seats(setup.seats.len()));
        }
        let (requests, inbox) = mpsc::channel();
        let (outbox, updates) = mpsc::channel();
        let failures = outbox.clone();
        let play = move || {
            let _ = outbox.send(Update::Broke("Games can't be played yet.".to_owned()));
            wake();
            drop((inbox, preferences));
        };
        if let Err(cause) = thread::Builder::new().name("game".to_owned()).stack_size(STACK_BYTES).spawn(play) {
            let _ = failures.send(Update::Broke(format!("The game's thread can't be started: {cause}")));
        }
        Ok(Match { requests, updates })
    }

    /// The oldest update that has not been taken yet.
    pub fn poll(&self) -> Option<Update> {
        self.updates.try_recv().ok()
    }

    /// Does nothing once the game is over.
    pub fn send(&self, request: Request) {
        let _ = self.requests.send(request);
    }
}
