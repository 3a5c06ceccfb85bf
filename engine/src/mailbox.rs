//! The updates that the window has not taken yet.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Update;

/// A snapshot takes the place of one that is still waiting, and keeps its log, so a hidden window piles up no views.
#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<VecDeque<Update>>>);

impl Mailbox {
    pub fn post(&self, update: Update) {
        let mut waiting = self.waiting();
        match (waiting.back_mut(), update) {
            (Some(Update::Snapshot(old)), Update::Snapshot(new)) => {
                old.log.extend(new.log);
                old.view = new.view;
                old.question = new.question;
            }
            (_, update) => waiting.push_back(update),
        }
    }

    pub fn take(&self) -> Option<Update> {
        self.waiting().pop_front()
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Update>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
