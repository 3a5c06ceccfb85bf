//! The player's files outside the data folder: the dialogs that name them, and writing one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use crate::ui::failure;
use crate::ui::task::Task;
use crate::ui::widgets::{self, Tone};

/// Shows a file dialog with this title and waits for it. It is called off the window's thread.
pub type FilePicker = Arc<dyn Fn(&str) -> Option<PathBuf> + Send + Sync>;

/// Asks where to write a file, with this title and this name to start from. It too is called off the window's thread.
pub type FilePlacer = Arc<dyn Fn(&str, &str) -> Option<PathBuf> + Send + Sync>;

pub struct Files {
    pub pick: FilePicker,
    pub place: FilePlacer,
    /// Gives the file that was written.
    exporting: Task<Option<PathBuf>>,
}

impl Files {
    pub fn new(pick: FilePicker, place: FilePlacer) -> Files {
        Files { pick, place, exporting: Task::default() }
    }

    /// Asks where a file goes, writes it, and tells the player how that went.
    pub fn export<E: Error + Send + Sync + 'static>(
        &mut self,
        ctx: &Context,
        title: &'static str,
        name: String,
        write: impl FnOnce(&Path) -> Result<(), E> + Send + 'static,
    ) {
        let place = self.place.clone();
        self.exporting.start(ctx, move || {
            let Some(file) = place(title, &name) else { return Ok(None) };
            write(&file).map_err(|cause| failure(format_args!("{} was not written", file.display()), cause))?;
            Ok(Some(file))
        });
    }

    pub fn poll(&mut self, ctx: &Context) {
        if let Some(file) = self.exporting.succeeded(ctx).flatten() {
            widgets::toast(ctx, Tone::Good, format!("Written to {}", file.display()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.exporting.is_running()
    }
}
