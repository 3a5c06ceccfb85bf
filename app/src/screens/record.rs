//! A deck's match history: a line on its screen, which opens to every game.

use egui::{Align2, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{counted, deck_tile, page};
use crate::store::decks::DeckKey;
use crate::store::history::{Ending, History, Played};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone, form};

/// Where a row's date and its opponents start.
const COLUMNS: [f32; 2] = [76.0, 230.0];

pub fn show(ui: &mut Ui, history: &History, deck: &DeckKey, open: &mut bool) {
    if let Some(error) = &history.error {
        widgets::notice(ui, Tone::Warning, error);
    }
    let games = history.of(deck);
    if games.is_empty() {
        return;
    }
    let won = games.iter().filter(|game| game.ending == Ending::Won).count();
    let summary = format!("Won {won} of {} ({}%)", counted(games.len(), "game"), won * 100 / games.len());
    form::wrapped(ui, |ui| {
        *open |= Button::secondary("Match history").small().show(ui).clicked();
        ui.add_space(size::GAP_SMALL);
        widgets::weak(ui, &summary);
    });
    if !*open {
        return;
    }
    let modal = widgets::modal(ui.ctx(), "Match history", size::FORM, |ui| {
        widgets::weak(ui, &summary);
        let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.55);
        area.show_rows(ui, size::ROW, games.len(), |ui, shown| games[shown].iter().for_each(|game| row(ui, game)));
        page::buttons(ui, |ui| Button::secondary("Close").show(ui).clicked())
    });
    *open = !modal.should_close() && !modal.inner;
}

fn row(ui: &mut Ui, game: &Played) {
    let palette = theme::of(ui.ctx());
    let (ending, color) = match game.ending {
        Ending::Won => ("Won", palette.good),
        Ending::Lost => ("Lost", palette.harm),
        Ending::Drawn => ("Drawn", palette.weak),
    };
    let date = crate::ui::local_time::date(game.began / 1000);
    let (turns, place) = (counted(game.turns as usize, "turn"), if game.pod { " in a pod" } else { "" });
    let facts = format!("{turns}{place} against {}", game.opponents.join(", "));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), size::ROW), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{ending}, {date}, {facts}")));
    let (painter, font) = (ui.painter(), theme::sans(size::TEXT));
    let [second, third] = COLUMNS.map(|x| rect.left_center() + vec2(x, 0.0));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, ending, theme::bold(size::TEXT), color);
    painter.text(second, Align2::LEFT_CENTER, date, font.clone(), palette.weak);
    deck_tile::paint_line(painter, third, rect.right() - third.x, &facts, font, palette.text);
    response.on_hover_text(facts);
}
