//! Conceding, being out, and the end of the game.

use egui::{Context, Rect, RichText};
use rummage_engine::rules::{Loss, Outcome, PlayerView};

use super::chart::LifeHistory;
use super::intent::Intent;
use super::scene::Scene;
use super::{WindowRequest, answer_buttons, dialog};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone};

pub fn headline(scene: &Scene) -> String {
    match &scene.view.outcome {
        None => "You are out".into(),
        Some(Outcome::Win(winners)) if winners.iter().any(|winner| scene.seen.is_me(*winner)) => "You win".into(),
        Some(Outcome::Win(winners)) => {
            let names: Vec<&str> = winners.iter().map(|winner| scene.seen.name(*winner)).collect();
            format!("{} {}", names.join(" and "), if names.len() == 1 { "wins" } else { "win" })
        }
        Some(_) => "The game is a draw".into(),
    }
}

fn reason(scene: &Scene) -> String {
    let turn = scene.view.turn;
    match &scene.view.outcome {
        None => "The others play on.".into(),
        Some(Outcome::Win(_)) => format!("Game over on turn {turn}."),
        Some(Outcome::Draw) => format!("Game over on turn {turn}, with no winner."),
        Some(Outcome::EndlessLoop) => "Game over: it entered a loop that no one could stop.".into(),
        Some(Outcome::TurnLimit) => format!("Game over: it reached its limit of {turn} turns."),
    }
}

fn fate(player: &PlayerView) -> String {
    match player.lost {
        None => format!("{} life", player.life),
        Some(Loss::Life) => "ran out of life".into(),
        Some(Loss::Poison) => "was poisoned".into(),
        Some(loss) => loss.words().into(),
    }
}

pub fn show(ctx: &Context, scene: &mut Scene, stage: Rect, lives: &LifeHistory) {
    let palette = scene.palette;
    let headline = headline(scene);
    dialog::frame(ctx, stage, ("ending", 0), "the result", size::MODAL + 60.0, |ui| {
        ui.label(RichText::new(headline).font(theme::serif_bold(1.5 * size::HEADING)).color(palette.gold));
        widgets::weak(ui, &reason(scene));
        let mut players: Vec<&PlayerView> = scene.view.players.iter().collect();
        players.sort_by_key(|player| player.lost.is_some());
        dialog::scroll(ui, dialog::room(stage), |ui| {
            lives.show(ui, scene);
            for player in players {
                ui.horizontal(|ui| {
                    let avatar = ui.allocate_space(egui::Vec2::splat(size::ROW)).1;
                    widgets::paint_avatar(ui.painter(), avatar.center(), size::ROW, player.id.index());
                    let color = if player.lost.is_some() { palette.weak } else { palette.text };
                    ui.add(
                        egui::Label::new(RichText::new(format!("{}: {}", player.name, fate(player))).color(color))
                            .truncate(),
                    );
                });
            }
        });
        dialog::footer(ui, |ui| answer_buttons::row(ui, scene));
    });
}

pub fn broke(ctx: &Context, reason: &str) -> Option<Intent> {
    let shown = widgets::modal(ctx, "The game can't go on", size::MODAL, |ui| {
        widgets::notice(ui, Tone::Error, reason);
        Button::main("Leave the table").show(ui).clicked()
    });
    shown.inner.then_some(Intent::WindowRequest(WindowRequest::Leave))
}
