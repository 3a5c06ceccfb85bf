//! A deck in a list: its commanders' cards, its name and its state.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::{counted, page};
use crate::store::decks::{CheckedDeck, DeckKey, Decks, ListedDeck, ShownCard};
use crate::ui::card::{self, CardLook, Symbol};
use crate::ui::theme::{self, Palette, mix, size};
use crate::ui::widgets;

/// The height of a tile's two lines of text.
const CAPTION: f32 = 48.0;

/// The worst that can be said of a deck, in a few words.
pub fn state(deck: &CheckedDeck, palette: &Palette) -> (String, Color32) {
    let report = &deck.report;
    if report.needs_cards {
        ("⚠ Needs card data".into(), palette.warning)
    } else if !report.problems.is_empty() {
        (format!("⚠ {}", counted(report.problems.len(), "problem")), palette.warning)
    } else if !report.assisted.is_empty() {
        (format!("{} {} assisted", card::ASSISTED_SIGN, report.assisted.len()), palette.assisted)
    } else {
        ("✓ Ready".into(), palette.good)
    }
}

/// One row of text, cut off to fit.
pub fn paint_line(painter: &Painter, left_center: Pos2, width: f32, text: &str, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
    painter.galley(left_center - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Fills a card's rectangle with the commander, with two of them overlapping, or with a card's back.
pub fn paint_commanders(painter: &Painter, rect: Rect, commanders: &[ShownCard]) {
    match commanders {
        [] => card::paint(painter, rect, &CardLook::back()),
        [one] => card::paint(painter, rect, &one.look()),
        [first, second, ..] => {
            let each = card::size((rect.width() * 0.86).round());
            card::paint(painter, Rect::from_min_size(rect.min, each), &second.look());
            card::paint(painter, Rect::from_min_size(rect.max - each, each), &first.look());
        }
    }
}

/// Shows the commanders large while `response` is pointed at.
pub fn preview(response: &Response, commanders: &[ShownCard]) {
    if !response.hovered() {
        return;
    }
    match commanders {
        [one] => card::preview_card(&response.ctx, response.rect, &one.card),
        several => {
            card::preview(&response.ctx, response.rect, &several.iter().map(ShownCard::look).collect::<Vec<_>>());
        }
    }
}

/// Tiles in rows. Gives the deck that was clicked.
pub fn grid<'a>(
    ui: &mut Ui,
    decks: impl IntoIterator<Item = &'a ListedDeck>,
    least: f32,
    chosen: Option<&DeckKey>,
) -> Option<DeckKey> {
    let decks: Vec<_> = decks.into_iter().collect();
    let (columns, width) = page::fit(ui, least);
    let height = card::size(width - 2.0 * size::GAP).y + 2.0 * size::GAP + CAPTION;
    let mut clicked = None;
    for (rect, (key, deck)) in page::grid(ui, decks.len(), columns, vec2(width, height)).into_iter().zip(decks) {
        let response = ui.interact(rect, ui.scope_id().with(key), Sense::click());
        tile(ui, &response, deck, chosen == Some(key));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            clicked = Some(key.clone());
        }
    }
    clicked
}

fn tile(ui: &Ui, response: &Response, deck: &CheckedDeck, chosen: bool) {
    let (palette, painter, rect) = (theme::of(ui.ctx()), ui.painter(), response.rect);
    let (state, color) = state(deck, palette);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(state.clone()),
        ..WidgetInfo::labeled(Role::Button, true, &deck.deck.name)
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let lit = widgets::hover_share(ui, response);
    let edge = if chosen {
        Stroke::new(size::OUTLINE, palette.accent)
    } else {
        Stroke::new(1.0, mix(palette.line, palette.accent, lit))
    };
    painter.rect(rect, size::RADIUS_PANEL, mix(palette.panel, palette.raised, lit), edge, StrokeKind::Inside);
    let (face, caption) = rect.shrink(size::GAP).split_top_bottom_at_y(rect.bottom() - size::GAP - CAPTION);
    paint_commanders(painter, face, &deck.commanders);

    let caption = caption.shrink2(vec2(size::GAP_SMALL, 0.0));
    let (name, below) = (caption.lerp_inside(vec2(0.0, 0.38)), caption.lerp_inside(vec2(0.0, 0.8)));
    paint_line(painter, name, caption.width(), &deck.deck.name, theme::bold(size::TEXT), palette.text);
    let colors = if deck.commanders.is_empty() { Vec::new() } else { Symbol::of_colors(deck.report.identity) };
    let taken = card::paint_symbols(painter, below + vec2(caption.width(), 0.0), size::TEXT, &colors);
    paint_line(painter, below, caption.width() - taken, &state, theme::sans(size::TEXT_SMALL), color);
    widgets::focus_ring(ui, response, size::RADIUS_PANEL);
}

/// The library in a modal. When that closes, gives the deck that was picked, if any.
pub fn pick(ctx: &egui::Context, title: &str, decks: &Decks, chosen: Option<&DeckKey>) -> Option<Option<DeckKey>> {
    let height = ctx.content_rect().height() * 0.62;
    let modal = widgets::modal(ctx, title, size::PAGE * 0.75, |ui| {
        let (starters, own) = decks.listing.starters_and_own();
        let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let picked = area.show(ui, |ui| grid(ui, own.iter().chain(starters), size::TILE - size::GAP_LARGE, chosen));
        (picked.inner, page::buttons(ui, |ui| widgets::Button::secondary("Cancel").show(ui).clicked()))
    });
    let closed = modal.should_close();
    let (picked, cancelled) = modal.inner;
    (closed || cancelled || picked.is_some()).then_some(picked)
}
