//! A deck laid open: its commanders, its curve, the verdict on it, and its cards by type.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{counted, deck_tile, page};
use crate::store::decks::{CURVE_BARS, CheckedDeck, Group, Row};
use crate::ui::card::{self, Symbol};
use crate::ui::theme::{self, mix, size};
use crate::ui::widgets::{self, Chip, Tone};

/// The height of the mana curve.
const CURVE: f32 = 96.0;
/// A group of up to this many rows stays in one column.
const UNBROKEN: usize = 30;
/// How many problems are spelt out.
const PROBLEMS_SHOWN: usize = 12;

/// Shows the summary at the left of `body`, and gives the rest of it.
pub fn beside_summary(body: &mut Ui, deck: &CheckedDeck) -> Ui {
    let room = body.max_rect();
    let tallest = (room.height() - CURVE - 3.0 * size::BUTTON) / size::CARD_ASPECT;
    let width = (room.width() * 0.24).min(tallest).clamp(size::TILE, size::CARD_PREVIEW).floor();
    let ui = &mut page::column(body, "summary", room.with_max_x(room.left() + width));

    let (rect, response) = ui.allocate_exact_size(card::size(width), Sense::hover());
    let names: Vec<_> = deck.deck.commanders.iter().map(|card| card.name.as_str()).collect();
    let name = if names.is_empty() { "No commander".into() } else { format!("Led by {}", names.join(" and ")) };
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
    deck_tile::paint_commanders(ui.painter(), rect, &deck.commanders);
    deck_tile::preview(&response, &deck.commanders);
    ui.add_space(size::GAP_SMALL);
    ui.horizontal_wrapped(|ui| {
        Chip::new(&counted(deck.report.total as usize, "card")).show(ui);
        let colors: String = deck.report.identity.iter().map(|color| format!("{{{}}}", color.letter())).collect();
        if !deck.commanders.is_empty() {
            Chip::new(if colors.is_empty() { "{C}" } else { &colors }).show(ui);
        }
    });
    ui.add_space(size::GAP_SMALL);
    if deck.curve != [0; CURVE_BARS] {
        widgets::caption(ui, "MANA CURVE");
        curve(ui, &deck.curve);
    }
    page::column(body, "details", room.with_min_x(room.left() + width + size::PAGE_MARGIN))
}

pub fn curve(ui: &mut Ui, counts: &[u32; CURVE_BARS]) {
    let palette = theme::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CURVE), Sense::hover());
    let label = |value: usize| if value + 1 == CURVE_BARS { format!("{value}+") } else { value.to_string() };
    response.widget_info(|| {
        let bars: Vec<_> =
            counts.iter().enumerate().map(|(value, count)| format!("{count} at {}", label(value))).collect();
        WidgetInfo::labeled(Role::Image, true, format!("Mana curve: {}", bars.join(", ")))
    });
    let (bars, font) = (rect.shrink2(vec2(0.0, size::GAP_LARGE)), theme::sans(size::TEXT_SMALL));
    let (most, step) = (counts.iter().copied().fold(1, u32::max), rect.width() / CURVE_BARS as f32);
    for (value, &count) in counts.iter().enumerate() {
        let foot = pos2(bars.left() + step * (value as f32 + 0.5), bars.bottom());
        let height = (bars.height() * count as f32 / most as f32).max(1.0);
        let bar = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(step - size::GAP_SMALL, height));
        ui.painter().rect_filled(bar, size::GAP_SMALL, mix(palette.background, palette.seat(0), 0.6));
        ui.painter().text(foot + vec2(0.0, 2.0), Align2::CENTER_TOP, label(value), font.clone(), palette.faint);
        if count > 0 {
            ui.painter().text(bar.center_top(), Align2::CENTER_BOTTOM, count, font.clone(), palette.weak);
        }
    }
}

/// Whether the deck is legal and why not, and what is assisted.
pub fn verdict(ui: &mut Ui, deck: &CheckedDeck) {
    let (report, format) = (&deck.report, deck.deck.format.name());
    if let (Some(doubt), []) = (&report.doubt, &report.problems[..]) {
        widgets::notice(ui, Tone::Warning, &doubt.text);
    } else if report.problems.is_empty() {
        let automatic = if report.assisted.is_empty() { ", and every card is automatic" } else { "" };
        widgets::notice(ui, Tone::Good, &format!("This deck is legal in {format}{automatic}."));
    } else {
        let mut points: Vec<_> = report.problems.iter().take(PROBLEMS_SHOWN).map(ToString::to_string).collect();
        if let Some(more @ 1..) = report.problems.len().checked_sub(PROBLEMS_SHOWN) {
            points.push(format!("And {}.", counted(more, "more problem")));
        }
        let text = &format!("This deck is not legal in {format}. You can still play it against bots.");
        widgets::notice_with_list(ui, Tone::Warning, text, &points);
    }
    if !report.assisted.is_empty() {
        let text = format!(
            "{}, marked below. Rummage can't read every line of such a card, so you carry out its tinted lines \
             yourself, with the table tools. Bots leave assisted spells uncast.",
            counted(report.assisted.len(), "assisted card"),
        );
        widgets::notice(ui, Tone::Assisted, &text);
    }
}

/// The groups in columns of about equal length.
pub fn cards(ui: &mut Ui, deck: &CheckedDeck) {
    let (columns, width) = page::fit(ui, size::COLUMN);
    let longest = deck.groups.iter().map(|group| group.rows.len()).sum::<usize>().div_ceil(columns).max(UNBROKEN);
    let parts: Vec<_> = deck
        .groups
        .iter()
        .flat_map(|group| group.rows.chunks(longest).enumerate().map(move |(part, rows)| (group, part, rows)))
        .collect();
    // With its title and the gap after it.
    let length = |(_, _, rows): &(&Group, usize, &[Row])| rows.len() + 2;
    let total: usize = parts.iter().map(length).sum();
    // Fills the columns in order, each up to a limit, and gives each group's column and first row.
    let pack = |limit: usize| {
        let (mut column, mut row) = (0, 0);
        let places = parts.iter().map(|group| {
            if row > 0 && row + length(group) > limit {
                (column, row) = (column + 1, 0);
            }
            row += length(group);
            (column, row - length(group))
        });
        let places: Vec<_> = places.collect();
        (column < columns).then_some(places)
    };
    let places = (total / columns..=total).find_map(pack).unwrap_or_default();
    let rows = places.iter().zip(&parts).map(|((_, row), group)| row + length(group)).max().unwrap_or(0);

    ui.add_space(size::GAP_SMALL);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), rows as f32 * size::ROW));
    for ((column, first), &(group, part, rows)) in places.into_iter().zip(&parts) {
        let corner = room.min + vec2(column as f32 * (width + size::GAP_LARGE), first as f32 * size::ROW);
        let place =
            |row: usize| Rect::from_min_size(corner + vec2(0.0, row as f32 * size::ROW), vec2(width, size::ROW));
        let count: u32 = group.rows.iter().map(|row| row.count).sum();
        let more = if part == 0 { count.to_string() } else { "continued".into() };
        let title = format!("{}  ·  {more}", group.title.to_uppercase());
        widgets::caption(&mut page::column(ui, &format!("{} {part}", group.title), place(0)), &title);
        ui.painter().hline(place(0).x_range(), place(0).bottom() - size::GAP_SMALL, (1.0, theme::of(ui.ctx()).line));
        for (at, row) in rows.iter().enumerate() {
            let is_pointed_at = card_row(ui, place(at + 1), group.title, row).hovered();
            if is_pointed_at && row.card.is_some() && ui.input(|input| input.pointer.secondary_clicked()) {
                crate::ui::look_up::open_card(ui.ctx(), &row.name);
            }
        }
    }
}

pub fn card_row(ui: &Ui, rect: Rect, group: &str, row: &Row) -> egui::Response {
    let (palette, painter) = (theme::of(ui.ctx()), ui.painter());
    let assisted = row.card.as_ref().is_some_and(|card| !card.is_automatic());
    let (color, sign, state) = match &row.card {
        None => (palette.warning, "?", ", unknown"),
        Some(_) if row.at_fault => (palette.warning, "⚠", ", not legal here"),
        Some(_) if assisted => (palette.assisted, card::ASSISTED_SIGN, ", assisted"),
        Some(_) => (palette.text, "", ""),
    };
    let response = ui.interact(rect, ui.scope_id().with((group, &row.name)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{} {}{state}", row.count, row.name)));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if let Some(card) = row.card.as_ref().filter(|_| response.hovered()) {
        painter.rect_filled(rect, size::GAP_SMALL, palette.hovered);
        card::preview_card(ui.ctx(), rect, card);
    }
    let font = theme::sans(size::TEXT - 1.0);
    let start = rect.left_center() + vec2(size::ROW, 0.0);
    painter.text(start - vec2(size::GAP, 0.0), Align2::RIGHT_CENTER, row.count, font.clone(), palette.faint);
    let cost = row.card.iter().flat_map(|card| &card.front.cost).flat_map(|cost| cost.symbols());
    let cost: Vec<_> = cost.map(Symbol::Mana).collect();
    let end = rect.right_center() - vec2(size::GAP_SMALL, 0.0);
    let room = end.x - start.x - card::paint_symbols(painter, end, size::TEXT, &cost) - size::GAP_SMALL;
    deck_tile::paint_line(painter, start, room, format!("{sign} {}", row.name).trim_start(), font, color);
    response
}
