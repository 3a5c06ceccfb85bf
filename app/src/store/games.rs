//! The games on this machine: saves, games that were cut short, and replays.

use std::path::{Path, PathBuf};

use egui::Context;
use rummage_engine::{GameFolders, ListedFile};

use rummage_net::{Player, Remembered};

use crate::ui::task::Task;
use crate::ui::{Failure, failure};

/// Each list has its newest first.
#[derive(Default)]
pub struct Lists {
    pub unfinished: Vec<ListedFile>,
    pub saves: Vec<ListedFile>,
    pub replays: Vec<ListedFile>,
    pub pods: Vec<Remembered>,
    /// A sentence for each pod that can't be read.
    pub errors: Vec<Failure>,
}

pub struct Games {
    home: PathBuf,
    player: Option<Player>,
    pub lists: Lists,
    loading: Task<Lists>,
}

impl Games {
    pub fn load(ctx: &Context, home: &Path, player: Option<Player>) -> Games {
        let mut games = Games { home: home.into(), player, lists: Lists::default(), loading: Task::default() };
        games.reload(ctx);
        games
    }

    pub fn reload(&mut self, ctx: &Context) {
        self.read_after(ctx, |_| Ok(()));
    }

    pub fn delete(&mut self, ctx: &Context, file: PathBuf) {
        self.read_after(ctx, move |folders| {
            folders.delete(&file).map_err(|cause| failure("It was not deleted", cause))
        });
    }

    fn read_after(&mut self, ctx: &Context, change: impl FnOnce(&GameFolders) -> Result<(), Failure> + Send + 'static) {
        let (folders, player) = (GameFolders::new(&self.home), self.player.clone());
        self.loading.start(ctx, move || {
            change(&folders)?;
            let (pods, errors) = player.as_ref().map(Remembered::list).unwrap_or_default();
            let errors =
                errors.into_iter().map(|cause| failure("A pod can't be read, and is left as it is", cause)).collect();
            Ok(Lists {
                unfinished: folders.autosaves(),
                saves: folders.saves(),
                replays: folders.replays(),
                pods,
                errors,
            })
        });
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_running()
    }

    pub fn poll(&mut self, ctx: &Context) {
        if let Some(lists) = self.loading.succeeded(ctx) {
            self.lists = lists;
        }
    }
}
