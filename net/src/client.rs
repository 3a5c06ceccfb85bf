//! What pods and lobbies have in common: who plays, and how the window hears of changes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rummage_engine::catalog::Catalog;

use crate::chat::Chat;
use crate::{Ending, Network, Player};

/// Cheap to make and to clone.
#[derive(Clone)]
pub struct Client {
    pub player: Player,
    /// The cards of the pods that this player hosts, and of their decks.
    pub catalog: Catalog,
    pub network: Network,
    /// Called on another thread after each change.
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Client {
    pub fn new(player: Player, catalog: Catalog, wake: impl Fn() + Send + Sync + 'static) -> Client {
        Client { player, catalog, network: Network::system(), wake: Arc::new(wake) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connection {
    #[default]
    Connecting,
    Connected,
    /// It tries again by itself for as long as it is open. This is why the last try failed.
    Reconnecting(Ending),
    Ended(Ending),
}

/// The pause before a connection is tried again, after this many failures in a row.
pub(crate) fn backoff(failures: u32) -> Duration {
    (Duration::from_millis(250) * failures.min(20)).max(Duration::from_millis(100))
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a task writes and a window reads.
pub(crate) struct Shared<State> {
    pub state: Mutex<State>,
    pub chat: Mutex<Chat>,
    pub notices: Mutex<VecDeque<String>>,
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl<State> Shared<State> {
    pub fn new(client: &Client, state: State) -> Arc<Shared<State>> {
        let (chat, wake) = (Mutex::new(Chat::new(&client.player)), client.wake.clone());
        Arc::new(Shared { state: Mutex::new(state), chat, notices: Mutex::default(), wake })
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        (self.wake)();
    }

    /// Only the latest few wait to be taken.
    pub fn notify(&self, notice: String) {
        let mut notices = lock(&self.notices);
        if notices.len() == 16 {
            notices.pop_front();
        }
        notices.push_back(notice);
        drop(notices);
        (self.wake)();
    }
}
