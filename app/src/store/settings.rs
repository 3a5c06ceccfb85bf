//! The player's settings: `settings.json` in the data folder.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use egui::{Context, ViewportBuilder};
use rummage_engine::catalog::write_atomically;
use serde::{Deserialize, Serialize};

use super::remembered::Remembered;
use crate::ui::options::Options;
use crate::ui::task::Task;
use crate::ui::{Failure, failure};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Values {
    rummage_settings: u32,
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    remembered: Remembered,
}

pub struct Settings {
    /// `None` if the file must be left as it is.
    path: Option<PathBuf>,
    pub options: Options,
    pub remembered: Remembered,
    saved: (Options, Remembered),
    saving: Task<()>,
    /// What went wrong with the file, for the player.
    pub error: Option<Failure>,
}

enum Unusable {
    Damaged,
    Kept(String),
}

fn read(path: &Path) -> Result<Option<Values>, Unusable> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Unusable::Kept(error.to_string())),
        Ok(_) => {}
    }
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let json: serde_json::Value = serde_json::from_slice(json).map_err(|_| Unusable::Damaged)?;
    if json["rummage_settings"].as_u64() > Some(VERSION.into()) {
        return Err(Unusable::Kept("a newer version of Rummage saved them".into()));
    }
    serde_json::from_value(json).map_err(|_| Unusable::Damaged)
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_file_name(format!("settings-damaged-{number}.json")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    std::fs::rename(path, &aside).map(|()| aside)
}

/// The window as the player left it.
pub fn last_window(home: &Path) -> ViewportBuilder {
    let values = read(&home.join("settings.json")).ok().flatten();
    values.map(|values| values.remembered.window).unwrap_or_default().viewport()
}

impl Settings {
    pub fn load(home: &Path) -> Settings {
        let path = home.join("settings.json");
        let kept =
            |cause: String| (None, false, Some(failure("Your settings can't be used, and changes won't last", cause)));
        let (values, writable, error) = match read(&path) {
            Ok(values) => (values, true, None),
            Err(Unusable::Kept(cause)) => kept(cause),
            Err(Unusable::Damaged) => match set_aside(&path) {
                Ok(aside) => (
                    None,
                    true,
                    Some(failure("Your settings were damaged, and were set aside", aside.display().to_string())),
                ),
                Err(cause) => kept(cause.to_string()),
            },
        };
        let (options, remembered) = values.map(|values| (values.options, values.remembered)).unwrap_or_default();
        let saved = (options.clone(), remembered.clone());
        Settings { path: writable.then_some(path), options, remembered, saved, saving: Task::default(), error }
    }

    /// Applies the settings to the window, and writes the file when anything has changed.
    pub fn update(&mut self, ctx: &Context) {
        self.options.apply(ctx);
        self.remembered.window.follow(ctx);
        if let Some(Err(error)) = self.saving.finished() {
            self.error = Some(error);
        }
        if self.options == self.saved.0 && self.remembered == self.saved.1 || self.saving.is_running() {
            return;
        }
        self.saved = (self.options.clone(), self.remembered.clone());
        let Some(path) = self.path.clone() else { return };
        let (options, remembered) = self.saved.clone();
        let values = Values { rummage_settings: VERSION, options, remembered };
        self.saving.start(ctx, move || {
            let written = serde_json::to_vec_pretty(&values)
                .map_err(io::Error::from)
                .and_then(|json| write_atomically(&path, &json));
            written.map_err(|cause| failure("Your settings were not saved", cause))
        });
    }

    pub fn is_busy(&self) -> bool {
        self.saving.is_running()
    }
}
