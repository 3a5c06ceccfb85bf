//! Slow work, kept off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

use super::{Failure, failure};

/// At most one piece of work on a thread of its own.
pub struct Task<T>(Option<Receiver<Result<T, Failure>>>);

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
    pub fn start(&mut self, ctx: &Context, work: impl FnOnce() -> Result<T, Failure> + Send + 'static) {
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
        self.finished()?.map_err(|error| crate::ui::widgets::toast(ctx, crate::ui::widgets::Tone::Error, error)).ok()
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<Result<T, Failure>> {
        let result = match self.0.as_ref()?.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(failure("That was not finished", "Rummage has a fault")),
        };
        self.0 = None;
        Some(result)
    }
}
