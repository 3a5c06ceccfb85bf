//! How each deck's games ended: `history.json` in the data folder.

use std::path::{Path, PathBuf};

use egui::Context;
use rummage_engine::catalog::{starter_decks, stored};
use rummage_engine::rules::{Outcome, View};
use serde::{Deserialize, Serialize};

use crate::store::decks::DeckKey;
use crate::ui::task::Task;
use crate::ui::{Failure, failure};

/// Older games are forgotten.
const GAMES_KEPT: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// A stored deck's file, or a starter deck's name.
    deck: String,
    /// In milliseconds since 1970. It tells this game from the others.
    pub began: u64,
    pub ending: Ending,
    pub turns: u32,
    /// Each one's commanders.
    pub opponents: Vec<String>,
    pub pod: bool,
}

fn name_of(deck: &DeckKey) -> String {
    match deck {
        DeckKey::Starter(place) => starter_decks().get(*place).map(|deck| deck.name.clone()).unwrap_or_default(),
        DeckKey::Stored(id) => id.to_string(),
    }
}

impl Played {
    /// `None` while the viewer is still in the game.
    pub fn of(view: &View, deck: &DeckKey, began: u64, pod: bool) -> Option<Played> {
        let me = view.players.iter().find(|player| Some(player.id) == view.seat)?;
        let all_lost = view.players.iter().all(|player| player.lost.is_some());
        let ending = match &view.outcome {
            Some(Outcome::Win(team)) if team.contains(&me.id) => Ending::Won,
            Some(Outcome::Win(_)) => Ending::Lost,
            _ if me.lost.is_some() && !all_lost => Ending::Lost,
            Some(_) => Ending::Drawn,
            None => return None,
        };
        let opponents = view.players.iter().filter(|player| player.id != me.id).map(|player| {
            let names = view.commanders.iter().filter(|it| it.owner == player.id).map(|it| it.face.name.as_str());
            let names = Vec::from_iter(names.map(crate::ui::words::short_name));
            if names.is_empty() { player.name.clone() } else { names.join(" and ") }
        });
        Some(Played { deck: name_of(deck), began, ending, turns: view.turn, opponents: opponents.collect(), pod })
    }
}

pub struct History {
    file: PathBuf,
    /// Oldest first.
    games: Vec<Played>,
    /// Not yet written: a deck's name, when its game began, and how that ended if it has.
    waiting: Vec<(String, u64, Option<Played>)>,
    working: Task<Vec<Played>>,
    pub error: Option<Failure>,
}

impl History {
    pub fn load(ctx: &Context, home: &Path) -> History {
        let (file, working) = (home.join("history.json"), Task::default());
        let mut history = History { file, games: Vec::new(), waiting: Vec::new(), working, error: None };
        history.read_and_add(ctx);
        history
    }

    /// It replaces an earlier end of the same game, which was taken back. With `None` the game has no end yet.
    pub fn set(&mut self, ctx: &Context, deck: &DeckKey, began: u64, played: Option<Played>) {
        self.waiting.push((name_of(deck), began, played));
        self.poll(ctx);
    }

    /// The file is read each time, since another window may have added to it.
    fn read_and_add(&mut self, ctx: &Context) {
        let (file, new) = (self.file.clone(), std::mem::take(&mut self.waiting));
        self.working.start(ctx, move || {
            let unusable = |cause| failure("The match history can't be kept", cause);
            let mut games: Vec<Played> = stored::read(&file).map_err(unusable)?.unwrap_or_default();
            let stored_games = games.clone();
            for (deck, began, played) in new {
                games.retain(|old| (old.began, &old.deck) != (began, &deck));
                games.extend(played);
            }
            if games != stored_games {
                games.drain(..games.len().saturating_sub(GAMES_KEPT));
                stored::write(&file, &games).map_err(unusable)?;
            }
            Ok(games)
        });
    }

    pub fn poll(&mut self, ctx: &Context) {
        match self.working.finished() {
            Some(Ok(games)) => (self.games, self.error) = (games, None),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        if !self.waiting.is_empty() && !self.is_busy() {
            self.read_and_add(ctx);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_running()
    }

    /// Newest first.
    pub fn of(&self, deck: &DeckKey) -> Vec<&Played> {
        let name = name_of(deck);
        self.games.iter().rev().filter(|game| game.deck == name).collect()
    }
}
