//! Slow work, kept off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

/// At most one piece of work on a thread of its own. An error is a sentence for the player.
pub struct Task<T>(Option<Receiver<Result<T, String>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Task(None)
    }
}

/// Wakes the window when the work ends, however it ends.
struct Wake(Context);

impl Drop for Wake {
    fn drop(&mut self) {
        self.0.request_repaint();
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts the work. The result of any earlier work is dropped.
    pub fn start(&mut self, ctx: &Context, work: impl FnOnce() -> Result<T, String> + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        self.0 = Some(receiver);
        let wake = Wake(ctx.clone());
        // A thread that can't start drops the sender, and `finished` tells of that.
        let _ = std::thread::Builder::new().name("task".into()).spawn(move || {
            let (_wake, sender) = (wake, sender);
            let _ = sender.send(work());
        });
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// What the work gave, once. If it failed, the player is told why.
    pub fn succeeded(&mut self, ctx: &Context) -> Option<T> {
        self.finished()?.map_err(|trouble| crate::widgets::toast(ctx, crate::widgets::Tone::Error, trouble)).ok()
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<Result<T, String>> {
        let result = match self.0.as_ref()?.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("Rummage could not finish that, by a fault of its own.".into()),
        };
        self.0 = None;
        Some(result)
    }
}

/// What failed, and why, as one sentence: `deck.txt was not imported: the list is empty.`
pub fn failure(what: impl std::fmt::Display, cause: impl std::fmt::Display) -> String {
    format!("{what}: {}.", cause.to_string().trim_end_matches('.'))
}
