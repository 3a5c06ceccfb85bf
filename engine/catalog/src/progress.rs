//! How far long work has come, and the way to stop it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Clones share one state: give one to the worker, and read or cancel through another.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Bytes read so far.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// Bytes in all, once that is known.
    pub fn total(&self) -> Option<u64> {
        Some(self.0.total.load(Relaxed)).filter(|total| *total > 0)
    }

    /// From 0 to 1, once the total is known.
    pub fn fraction(&self) -> Option<f32> {
        self.total().map(|total| (self.done() as f32 / total as f32).min(1.0))
    }

    /// Asks the work to stop. It ends with an error whose `is_cancelled` is true, and stores nothing.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub fn set_total(&self, bytes: u64) {
        self.0.total.store(bytes, Relaxed);
    }

    pub(crate) fn set_done(&self, bytes: u64) {
        self.0.done.store(bytes, Relaxed);
    }
}
