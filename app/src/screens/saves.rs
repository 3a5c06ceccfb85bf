//! Saved games, unfinished games and replays.

use std::path::PathBuf;

use egui::{Align, Context, Label, Layout, RichText, Ui};
use rummage_engine::{Kind, ListedFile, Start, Summary};

use super::Screen;
use super::page::{self, Page};
use super::{FriendsScreen, GameScreen, ReplayScreen, counted};
use crate::store::Store;
use crate::store::games::Games;
use crate::ui::failure;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone};

#[derive(Default)]
pub struct SavesScreen {
    opening: Task<Option<(PathBuf, Summary)>>,
    /// With its name.
    deleting: Option<(PathBuf, String)>,
    /// The save that a pod is to go on with, and its name.
    hosting: Option<(PathBuf, String)>,
}

/// Goes on with a saved game, or shows a replay.
pub fn open(ctx: &Context, store: &Store, file: PathBuf, summary: &Summary) -> Option<Screen> {
    if summary.kind == Kind::Replay {
        return Some(ReplayScreen::open(ctx, file));
    }
    if summary.sealed {
        return FriendsScreen::with_save(ctx, store, file, title(summary));
    }
    let game = GameScreen::against_bots(ctx, store, Start::Saved(file));
    game.map_err(|error| widgets::toast(ctx, Tone::Error, error)).ok()
}

/// `Turn 12 · 25 Dec 2026, 14:05`
pub fn turn_and_date(summary: &Summary) -> String {
    format!("Turn {} · {}", summary.turn, crate::ui::local_time::date(summary.date))
}

/// How the game of a replay ended. Version 1 does not say.
fn result(summary: &Summary) -> Option<String> {
    let name = |seat: &usize| summary.players.get(*seat).map(String::as_str);
    match summary.winners.as_deref() {
        Some([]) => Some("No winner".into()),
        Some(team) => Some(format!("Won by {}", team.iter().filter_map(name).collect::<Vec<_>>().join(" and "))),
        None => (summary.kind == Kind::Replay && summary.version > 1).then(|| "Not seen to its end".into()),
    }
}

impl SavesScreen {
    pub fn is_busy(&self) -> bool {
        self.opening.is_running()
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        let ctx = &ui.ctx().clone();
        let mut page = Page::new(ui, "Saves and replays", size::FORM * 1.2, |ui| {
            if Button::secondary("Open a file…").enabled(!self.is_busy()).show(ui).clicked() {
                let pick = store.files.pick.clone();
                self.opening.start(ctx, move || {
                    let Some(file) = pick("Open a saved game or a replay") else { return Ok(None) };
                    let summary = Summary::of(&file).map_err(|cause| failure("It can't be opened", cause))?;
                    Ok(Some((file, summary)))
                });
            }
        });
        let mut chosen = self.opening.succeeded(ctx).flatten();
        let (mut copied, lists) = (None, &store.games.lists);
        page::scroll(&mut page.body, "saves", |ui| {
            for (title, games, when_empty) in [
                (
                    "UNFINISHED GAMES",
                    &lists.unfinished,
                    "None. A game that you leave, or that is cut short, waits here.",
                ),
                ("SAVED GAMES", &lists.saves, "None yet. Save from the Game menu at the table."),
                ("REPLAYS", &lists.replays, "None yet. Every game leaves one."),
            ] {
                widgets::caption(ui, title);
                if games.is_empty() {
                    widgets::panel(ui, |ui| widgets::weak(ui, when_empty));
                }
                for game in games {
                    ui.push_id(&game.path, |ui| self.row(ui, game, &mut chosen, &mut copied));
                }
                ui.add_space(size::GAP);
            }
        });
        if let Some(file) = copied {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let copy = move |to: &std::path::Path| {
                let bytes = std::fs::read(&file);
                bytes.and_then(|bytes| rummage_engine::catalog::write_atomically(to, &bytes))
            };
            store.files.export(ctx, "Export this game", name, copy);
        }
        self.ask_to_delete(ctx, &mut store.games);
        if let Some((file, name)) = self.hosting.take() {
            return FriendsScreen::with_save(ctx, store, file, name);
        }
        chosen.and_then(|(file, summary)| open(ctx, store, file, &summary)).or(page.back.then_some(Screen::Menu))
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        game: &ListedFile,
        chosen: &mut Option<(PathBuf, Summary)>,
        copied: &mut Option<PathBuf>,
    ) {
        let summary = match &game.summary {
            Ok(summary) => summary,
            Err(cause) => {
                widgets::notice(ui, Tone::Error, &failure("This is left as it is", cause.to_string()));
                return;
            }
        };
        let name = title(summary);
        widgets::panel_frame(ui.ctx()).inner_margin(size::GAP + size::GAP_SMALL).show(ui, |ui| {
            let row = egui::vec2(ui.available_width(), size::BUTTON_LARGE - size::GAP);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                let go_on = if summary.sealed { "Host…" } else { "Resume" };
                let verb = if summary.kind == Kind::Replay { "Watch" } else { go_on };
                if Button::main(verb).name(&format!("{verb} {name}")).width(size::TILE / 2.0).show(ui).clicked() {
                    *chosen = Some((game.path.clone(), summary.clone()));
                }
                let is_plain_save = summary.kind == Kind::Save && !summary.sealed;
                if is_plain_save && Button::quiet("Host…").name(&format!("Host {name}")).show(ui).clicked() {
                    self.hosting = Some((game.path.clone(), name.clone()));
                }
                if Button::quiet("Export…").name(&format!("Export {name}")).show(ui).clicked() {
                    *copied = Some(game.path.clone());
                }
                if Button::quiet("Delete").name(&format!("Delete {name}")).show(ui).clicked() {
                    self.deleting = Some((game.path.clone(), name.clone()));
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(Label::new(RichText::new(&name).font(theme::bold(size::TEXT_LARGE))).truncate());
                    let sealed = if summary.sealed { "Sealed, needs a majority · " } else { "" };
                    let result = result(summary).map_or_else(String::new, |result| format!("{result} · "));
                    let facts = format!("{sealed}{result}{} · {}", turn_and_date(summary), summary.players.join(", "));
                    ui.add(Label::new(RichText::new(facts).color(theme::of(ui.ctx()).weak)).truncate());
                });
            });
        });
    }

    fn ask_to_delete(&mut self, ctx: &Context, games: &mut Games) {
        let Some((file, name)) = &self.deleting else { return };
        let words = |ui: &mut Ui| _ = widgets::weak(ui, &format!("“{name}” will be gone for good."));
        let answer = widgets::ask(ctx, "Delete this game?", Button::harmful("Delete it"), "Keep it", words);
        if answer == Some(true) {
            games.delete(ctx, file.clone());
        }
        self.deleting.take_if(|_| answer.is_some());
    }
}

pub fn title(summary: &Summary) -> String {
    match summary.players.split_first() {
        Some((first, others)) if summary.name.is_empty() => format!("{first} and {}", counted(others.len(), "other")),
        _ => summary.name.clone(),
    }
}
