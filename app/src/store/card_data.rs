//! The cards that the window knows, and the work of loading and installing them.

use std::path::{Path, PathBuf};

use egui::Context;
use rummage_engine::catalog::{Catalog, CustomCard, Progress};
use rummage_net::Scryfall;

use crate::ui::task::Task;
use crate::ui::widgets::Tone;
use crate::ui::{Failure, failure};

pub struct CardData {
    home: PathBuf,
    scryfall: Scryfall,
    /// A card file that is used in place of the installed cards.
    pub file: Option<PathBuf>,
    /// `None` until the first load ends.
    catalog: Option<Catalog>,
    /// The cards, and the reason if they are only the starter cards after all.
    loading: Task<(Catalog, Option<Failure>)>,
    installing: Task<Catalog>,
    /// The player's own cards.
    pub custom: Vec<CustomCard>,
    /// Why they could not be read or changed.
    pub custom_error: Option<Failure>,
    adding_custom: Task<(Catalog, Vec<CustomCard>)>,
    /// Cards that were just loaded or installed, and wait for the player's own to be added.
    plain: Option<Catalog>,
    progress: Progress,
    doing: &'static str,
    /// How the last piece of work ended.
    pub outcome: Option<(Tone, String)>,
    /// The cards that are being installed were asked for with their pictures.
    with_pictures: bool,
}

impl CardData {
    pub fn load(ctx: &Context, home: &Path, file: Option<PathBuf>, scryfall: Scryfall) -> CardData {
        let mut data = CardData {
            home: home.into(),
            scryfall,
            file: file.clone(),
            catalog: None,
            loading: Task::default(),
            installing: Task::default(),
            custom: Vec::new(),
            custom_error: None,
            adding_custom: Task::default(),
            plain: None,
            progress: Progress::default(),
            doing: "",
            outcome: None,
            with_pictures: false,
        };
        let home = data.home.clone();
        data.loading.start(ctx, move || {
            let read = match file {
                Some(file) => {
                    Catalog::from_file(&file, &Progress::default()).map_err(|cause| failure(file.display(), cause))
                }
                None => Catalog::open(&home).map_err(|cause| failure("The installed cards can't be used", cause)),
            };
            Ok(read.map_or_else(|error| (Catalog::starter(), Some(error)), |catalog| (catalog, None)))
        });
        data
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        self.catalog.as_ref()
    }

    /// Whether the cards that have just come were asked for with their pictures.
    pub fn take_wish_for_pictures(&mut self) -> bool {
        !self.installing.is_running() && std::mem::take(&mut self.with_pictures)
    }

    pub fn download(&mut self, ctx: &Context, with_pictures: bool) {
        self.with_pictures = with_pictures;
        let (home, scryfall) = (self.home.clone(), self.scryfall.clone());
        self.install(ctx, "Downloading cards", move |progress| {
            scryfall.update_cards(&home, progress).map_err(|cause| failure("Nothing was changed", cause))
        });
    }

    pub fn import(&mut self, ctx: &Context, file: PathBuf) {
        let home = self.home.clone();
        self.install(ctx, "Importing cards", move |progress| {
            let installed = Catalog::install_file(&home, &file, progress);
            installed.map_err(|cause| failure(format_args!("{} was not imported", file.display()), cause))
        });
    }

    fn install(
        &mut self,
        ctx: &Context,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> Result<Catalog, Failure> + Send + 'static,
    ) {
        if self.is_busy() {
            return;
        }
        let progress = Progress::default();
        (self.progress, self.doing, self.outcome) = (progress.clone(), doing, None);
        self.installing.start(ctx, move || work(&progress));
    }

    /// `change` is given the data folder, and gives the player's cards as they then are.
    pub fn change_custom(
        &mut self,
        ctx: &Context,
        change: impl FnOnce(&Path, &Catalog) -> Result<Vec<CustomCard>, Failure> + Send + 'static,
    ) {
        let (home, Some(catalog)) = (self.home.clone(), self.plain.clone().or(self.catalog.clone())) else { return };
        self.adding_custom.start(ctx, move || change(&home, &catalog).map(|own| (catalog.with_custom(&own), own)));
    }

    /// What is being installed, and how far it has come.
    pub fn installing(&self) -> Option<(&'static str, &Progress)> {
        self.installing.is_running().then_some((self.doing, &self.progress))
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_running() || self.installing.is_running() || self.adding_custom.is_running()
    }

    /// Takes in finished work, and tells whether the cards have changed.
    pub fn poll(&mut self, ctx: &Context) -> bool {
        if let Some(catalog) = self.finished() {
            self.plain = Some(catalog);
            self.change_custom(ctx, |home, _| {
                CustomCard::load_all(home).map_err(|cause| failure("Your own cards can't be used", cause))
            });
        }
        let Some(added) = self.adding_custom.finished() else { return false };
        self.catalog = self.plain.take().or(self.catalog.take());
        self.custom_error = added.map(|(catalog, own)| (self.catalog, self.custom) = (Some(catalog), own)).err();
        true
    }

    /// The cards that have just been loaded or installed.
    fn finished(&mut self) -> Option<Catalog> {
        if let Some(loaded) = self.loading.finished() {
            let (catalog, error) = loaded.unwrap_or_else(|error| (Catalog::starter(), Some(error)));
            self.outcome = error.map(|error| (Tone::Error, error.to_string()));
            return Some(catalog);
        }
        let installed = self.installing.finished()?;
        self.with_pictures &= installed.is_ok();
        self.outcome = Some(match &installed {
            Ok(_) => (Tone::Good, "The cards are installed.".into()),
            Err(_) if self.progress.is_cancelled() => (Tone::Warning, "Cancelled. Nothing was changed.".into()),
            Err(error) => (Tone::Error, error.to_string()),
        });
        installed.ok()
    }
}
