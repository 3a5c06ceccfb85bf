//! The Comprehensive Rules and the rulings on cards, and the work of reading and installing them.

use std::path::{Path, PathBuf};

use egui::Context;
use rummage_engine::catalog::{Progress, Rulebook, Rulings, stored};
use rummage_net::{Scryfall, Wizards};

use crate::ui::task::Task;
use crate::ui::widgets::Tone;
use crate::ui::{Failure, failure};

pub struct Reference {
    home: PathBuf,
    scryfall: Scryfall,
    wizards: Wizards,
    pub rules: Installed<Rulebook>,
    pub rulings: Installed<Rulings>,
}

/// A file in the data folder that is read only once it is wanted.
#[derive(Default)]
pub struct Installed<T> {
    pub content: Option<T>,
    is_wanted: bool,
    reading: Task<Option<T>>,
    installing: Task<T>,
    progress: Progress,
    /// How the last piece of work ended.
    pub outcome: Option<(Tone, String)>,
}

impl Reference {
    /// Touches no file.
    pub fn new(home: &Path, scryfall: Scryfall, wizards: Wizards) -> Reference {
        Reference { home: home.into(), scryfall, wizards, rules: Installed::default(), rulings: Installed::default() }
    }

    pub fn read_rules(&mut self, ctx: &Context) {
        self.rules.read(ctx, &self.home, Rulebook::open);
    }

    pub fn read_rulings(&mut self, ctx: &Context) {
        self.rulings.read(ctx, &self.home, Rulings::open);
    }

    /// From the file, or with none from Wizards.
    pub fn install_rules(&mut self, ctx: &Context, file: Option<PathBuf>) {
        let (home, wizards) = (self.home.clone(), self.wizards.clone());
        self.rules.install(ctx, move |progress| match file {
            Some(file) => Rulebook::install_file(&home, &file, progress).map_err(|cause| not_imported(&file, cause)),
            None => wizards.update_rules(&home, progress).map_err(|cause| failure("Nothing was changed", cause)),
        });
    }

    /// From the file, or with none from Scryfall.
    pub fn install_rulings(&mut self, ctx: &Context, file: Option<PathBuf>) {
        let (home, scryfall) = (self.home.clone(), self.scryfall.clone());
        self.rulings.install(ctx, move |progress| match file {
            Some(file) => Rulings::install_file(&home, &file, progress).map_err(|cause| not_imported(&file, cause)),
            None => scryfall.update_rulings(&home, progress).map_err(|cause| failure("Nothing was changed", cause)),
        });
    }

    pub fn poll(&mut self) {
        self.rules.poll("The rules are installed.");
        self.rulings.poll("The rulings are installed.");
    }

    pub fn is_busy(&self) -> bool {
        self.rules.is_busy() || self.rulings.is_busy()
    }
}

fn not_imported(file: &Path, cause: impl std::error::Error + Send + Sync + 'static) -> Failure {
    failure(format_args!("{} was not imported", file.display()), cause)
}

impl<T: Send + 'static> Installed<T> {
    pub fn is_reading(&self) -> bool {
        self.reading.is_running()
    }

    /// How far the installation has come, if there is one.
    pub fn installing(&self) -> Option<&Progress> {
        self.installing.is_running().then_some(&self.progress)
    }

    fn is_busy(&self) -> bool {
        self.is_reading() || self.installing.is_running()
    }

    fn read(&mut self, ctx: &Context, home: &Path, open: fn(&Path) -> Result<Option<T>, stored::FileError>) {
        if !std::mem::replace(&mut self.is_wanted, true) {
            let home = home.to_owned();
            self.reading
                .start(ctx, move || open(&home).map_err(|cause| failure("What is installed can't be used", cause)));
        }
    }

    fn install(&mut self, ctx: &Context, work: impl FnOnce(&Progress) -> Result<T, Failure> + Send + 'static) {
        if !self.installing.is_running() {
            let progress = Progress::default();
            (self.progress, self.outcome) = (progress.clone(), None);
            self.installing.start(ctx, move || work(&progress));
        }
    }

    fn poll(&mut self, when_installed: &str) {
        match self.reading.finished() {
            Some(Ok(content)) => self.content = content,
            Some(Err(error)) => self.outcome = Some((Tone::Error, error.to_string())),
            None => {}
        }
        let Some(installed) = self.installing.finished() else { return };
        self.outcome = Some(match installed {
            Ok(content) => {
                (self.content, self.is_wanted, self.reading) = (Some(content), true, Task::default());
                (Tone::Good, when_installed.into())
            }
            Err(_) if self.progress.is_cancelled() => (Tone::Warning, "Cancelled. Nothing was changed.".into()),
            Err(error) => (Tone::Error, error.to_string()),
        });
    }
}
