//! The updates that the window has not taken yet.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::Update;

#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    updates: Arc<Mutex<VecDeque<Update>>>,
    pub replay: Arc<OnceLock<PathBuf>>,
}

impl Mailbox {
    pub fn take(&self) -> Option<Update> {
        self.waiting().pop_front()
    }

    pub fn feed(&self, wake: impl Fn() + Send + Sync + 'static) -> Feed {
        Feed { mailbox: self.clone(), wake: Arc::new(wake) }
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Update>> {
        self.updates.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The far end of a [`crate::Match`].
#[derive(Clone)]
pub struct Feed {
    mailbox: Mailbox,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Feed {
    /// Says where the game's replay is written.
    pub fn set_replay(&self, file: &Path) {
        self.mailbox.replay.get_or_init(|| file.to_owned());
    }
    /// Never waits. A snapshot is merged into one that is still waiting, so a hidden window piles up no views.
    pub fn post(&self, update: Update) {
        let mut waiting = self.mailbox.waiting();
        match (waiting.back_mut(), update) {
            (Some(Update::Snapshot(old)), Update::Snapshot(new)) => old.absorb(*new),
            (_, update) => waiting.push_back(update),
        }
        drop(waiting);
        (self.wake)();
    }
}
