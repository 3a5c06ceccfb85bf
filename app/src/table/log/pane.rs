//! The log in the column, with its search, filter and copy.

use std::collections::HashMap;

use egui::{
    Align, Align2, Layout, Margin, Popup, Rect, Role, ScrollArea, Sense, Stroke, TextEdit, Ui, WidgetInfo, vec2,
};

use super::Log;
use super::rows::{Filter, Row, Selection};
use super::words::{self, Words};
use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::theme::{self, mix, size, table as sizes};
use crate::ui::widgets::{self, Chip, Tone};
use crate::ui::words::counted;

/// How many rows are laid out at first, and how many more at each request.
const ROWS: usize = 120;
const MORE_ROWS: usize = 500;

#[derive(Default)]
pub struct LogPane {
    selection: Selection,
    more_rows: usize,
    rows: Vec<Row>,
    /// The edition of the log that `rows` was made from. `None` once the selection has changed.
    edition: Option<(u64, usize)>,
    rewrites: u64,
    /// Of rows at `width`.
    heights: HashMap<Row, f32>,
    width: f32,
    /// The player has scrolled up, so new lines wait until they are back at the end.
    is_read_back: bool,
    goes_to_end: bool,
    /// The search field is to get the keyboard.
    pub wants_search: bool,
    /// The search field has it.
    is_typed_in: bool,
}

impl LogPane {
    /// Then the search field must stay in sight, or what is typed would go to the hotkeys.
    pub fn is_searched(&self) -> bool {
        self.wants_search || self.is_typed_in || !self.selection.search.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, log: &Log) {
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
        if ui.available_height() > 3.0 * size::ROW || self.is_searched() {
            self.controls(ui, scene, log);
        }
        let width = ui.available_width() - size::GAP_SMALL;
        self.update(ui, scene, log, width);
        let has_earlier = self.rows.len() >= ROWS + self.more_rows;
        let area =
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).animated(false);
        let viewport = ui.available_rect_before_wrap();
        let is_scrolled = ui.rect_contains_pointer(viewport)
            && ui.input(|input| input.smooth_scroll_delta().y != 0.0 || input.pointer.any_down());
        let mut is_toggled = false;
        let output = area.show(ui, |ui| {
            if has_earlier && Chip::new("Show earlier lines").clickable().show(ui).clicked() {
                self.more_rows += MORE_ROWS;
                self.select_again(ui);
            }
            if self.rows.is_empty() && !log.lines.is_empty() {
                widgets::weak(ui, "No such line.");
            }
            let height = |row: &Row| self.heights.get(row).copied().unwrap_or(0.0);
            let all = ui.allocate_space(vec2(width, self.rows.iter().map(height).sum())).1;
            let mut corner = all.min;
            if !self.is_read_back && ui.min_rect().height() > viewport.height() {
                // The scroll area catches up with new rows only in the next frame.
                corner.y = viewport.bottom() - all.height();
            }
            if std::mem::take(&mut self.goes_to_end) {
                ui.scroll_to_rect(all.with_min_y(all.bottom()), Some(Align::BOTTOM));
            }
            let mut clicked = None;
            for (number, row) in self.rows.iter().enumerate() {
                let rect = Rect::from_min_size(corner, vec2(width, height(row)));
                corner.y = rect.bottom();
                if ui.is_rect_visible(rect) && show_row(ui, scene, log, *row, rect, number) {
                    clicked = Some(*row);
                }
            }
            if let Some(Row::Heading { place, is_open }) = clicked {
                is_toggled = true;
                self.selection.opened.insert(place, !is_open);
                self.select_again(ui);
            }
        });
        let mut is_read_back =
            output.content_size.y - output.inner_rect.height() - output.state.clamped_offset().y > 1.0;
        if is_read_back && !self.is_read_back {
            // A pane that changes its size can lose the end too.
            self.goes_to_end = !is_scrolled;
        } else if is_read_back {
            let mut corner = parts::region(ui, "latest", output.inner_rect.shrink2(vec2(size::GAP_LARGE, 0.0)));
            corner.with_layout(Layout::bottom_up(Align::Max), |ui| {
                let chip = Chip::new("↓ Latest").name("To the log's latest lines").color(scene.palette.accent);
                self.goes_to_end = chip.clickable().show(ui).clicked();
            });
        }
        // A turn that is opened stays where it was clicked.
        is_read_back = (is_read_back || is_toggled) && !self.goes_to_end;
        if std::mem::replace(&mut self.is_read_back, is_read_back) != is_read_back {
            ui.ctx().request_repaint();
        }
    }

    fn select_again(&mut self, ui: &Ui) {
        self.edition = None;
        ui.ctx().request_repaint();
    }

    fn update(&mut self, ui: &Ui, scene: &Scene, log: &Log, width: f32) {
        let is_rewritten = std::mem::replace(&mut self.rewrites, log.rewrites) != log.rewrites;
        if is_rewritten {
            self.selection.forget_found();
        }
        self.goes_to_end |= is_rewritten && self.is_read_back;
        self.is_read_back &= !self.goes_to_end;
        if self.edition.is_none_or(|edition| edition != log.edition() && !self.is_read_back) {
            self.edition = Some(log.edition());
            self.rows = self.selection.rows(log, scene, ROWS + self.more_rows, false);
        }
        if std::mem::replace(&mut self.width, width) != width
            || is_rewritten
            || self.heights.len() > 4 * self.rows.len()
        {
            self.heights.clear();
        }
        for row in &self.rows {
            self.heights.entry(*row).or_insert_with(|| {
                let margin = margin(*row, log);
                Words::new(ui, scene, &row.line(log), width - margin.x).height + margin.y + sizes::LINE_GAP
            });
        }
    }

    fn controls(&mut self, ui: &mut Ui, scene: &Scene, log: &Log) {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), size::ROW), Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
            if Chip::new("Copy").name("Copy the log").clickable().show(ui).clicked() {
                let rows = self.selection.rows(log, scene, usize::MAX, true);
                let text = |row: &Row| {
                    let indent = row.indent(log) + usize::from(!matches!(row, Row::Heading { .. }));
                    format!("{}{}\n", "  ".repeat(indent), words::text(scene, &row.line(log)))
                };
                ui.ctx().copy_text(rows.iter().map(text).collect());
                widgets::toast(ui.ctx(), Tone::Good, format!("Copied {}.", counted(rows.len(), "line")));
            }
            let filter = self.selection.filter;
            let name = Filter::NAMED.iter().find(|(it, _)| *it == filter).map_or("", |(_, name)| name);
            let (label, name) = (format!("{name} ▾"), format!("Filter the log: {name}"));
            let chip = Chip::new(&label).name(&name).clickable();
            let chip = if filter == Filter::All { chip } else { chip.color(scene.palette.warning) }.show(ui);
            Popup::menu(&chip).show(|ui| {
                for (filter, name) in Filter::NAMED {
                    if widgets::menu_entry(ui, name, "", true).clicked() {
                        (self.selection.filter, self.goes_to_end) = (filter, true);
                        self.select_again(ui);
                    }
                }
            });
            let field = TextEdit::singleline(&mut self.selection.search).font(theme::sans(size::TEXT_SMALL));
            let field = field.hint_text("Search").margin(Margin::symmetric(6, 4)).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Search the log");
            if std::mem::take(&mut self.wants_search) {
                field.request_focus();
            }
            self.is_typed_in = ui.memory(|memory| memory.has_focus(field.id));
            let is_dropped = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
            if is_dropped {
                self.selection.search.clear();
            }
            if field.changed() || is_dropped {
                self.selection.forget_found();
                self.goes_to_end = true;
                self.select_again(ui);
            }
        });
    }
}

/// At the left of its words, and above them.
fn margin(row: Row, log: &Log) -> egui::Vec2 {
    match row {
        Row::Heading { .. } => vec2(sizes::INDENT + sizes::LINE_GAP, 2.0 * sizes::LINE_GAP),
        _ => vec2(row.indent(log) as f32 * sizes::INDENT, 0.0),
    }
}

/// Tells whether it was clicked.
fn show_row(ui: &Ui, scene: &mut Scene, log: &Log, row: Row, rect: Rect, number: usize) -> bool {
    let (palette, line, margin) = (scene.palette, row.line(log), margin(row, log));
    let name = format!("Log: {}", words::spoken(scene, &line));
    let response = match row {
        Row::Heading { place, is_open } => {
            let response = ui.interact(rect, ui.scope_id().with(("turn", place)), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &name));
            ui.painter().hline(rect.x_range(), rect.top() + 1.0, Stroke::new(1.0, palette.line));
            let (sign, font) = (if is_open { "▾" } else { "▸" }, theme::sans(size::TEXT_SMALL));
            ui.painter().text(rect.min + vec2(0.0, margin.y), Align2::LEFT_TOP, sign, font, palette.faint);
            widgets::focus_ring(ui, &response, 0.0);
            response.on_hover_cursor(egui::CursorIcon::PointingHand)
        }
        _ => parts::label(ui, rect, &number.to_string(), &name),
    };
    if scene.view.seat.is_some_and(|me| line.about.befalls(me)) {
        let behind = rect.with_min_x(rect.left() + margin.x - 2.0).translate(vec2(0.0, -1.0));
        ui.painter().rect_filled(behind.shrink2(vec2(0.0, 0.5)), 3.0, mix(palette.panel, palette.harm, 0.13));
    }
    let blocks = if let Row::Line { depth, .. } | Row::Repeat { depth, .. } = row { depth } else { 0 };
    for step in 0..row.indent(log) {
        let color = line.about.by.filter(|_| step >= blocks).map_or(palette.gold, |by| scene.color(by));
        let x = rect.left() + (step as f32 + 0.3) * sizes::INDENT;
        ui.painter().vline(
            x,
            rect.translate(vec2(0.0, -1.0)).y_range(),
            Stroke::new(1.5, mix(palette.panel, color, 0.6)),
        );
    }
    Words::new(ui, scene, &line, rect.width() - margin.x).show(ui, scene, rect.min + margin, &response);
    response.clicked()
}
