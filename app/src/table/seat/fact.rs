//! The pills and tiles that a seat's facts are shown in.

use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind};
use egui::{Ui, Vec2, WidgetInfo, vec2};
use rummage_engine::model::Zone;

use crate::ui::card::{self, SymbolText};
use crate::ui::theme::{self, mix, size, table as sizes};
use crate::ui::widgets;

/// A short fact in a pill.
pub struct Fact<'a> {
    pub words: &'a str,
    pub name: &'a str,
    pub color: Option<Color32>,
    pub icon: Option<Zone>,
    pub clickable: bool,
    pub glows: bool,
    /// The size of its words.
    pub font: f32,
}

impl<'a> Fact<'a> {
    pub fn new(words: &'a str, name: &'a str, color: Option<Color32>) -> Fact<'a> {
        Fact { words, name, color, icon: None, clickable: false, glows: false, font: size::TEXT_SMALL - 1.0 }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let palette = theme::of(ui.ctx());
        let color = if self.glows { Some(palette.accent) } else { self.color };
        let ink = color.unwrap_or(palette.weak);
        let laid = SymbolText::new(ui.painter(), self.words, theme::bold(self.font), ink, f32::INFINITY);
        let (padding, icon) = if self.icon.is_some() { (3.0, 11.0) } else { (5.0, 0.0) };
        let sense = if self.clickable { Sense::click() } else { Sense::hover() };
        let height = sizes::FACT.max(laid.size().y + size::GAP_SMALL);
        let (rect, response) = ui.allocate_exact_size(vec2(laid.size().x + 2.0 * padding + icon, height), sense);
        let role = if self.clickable { Role::Button } else { Role::Label };
        response.widget_info(|| WidgetInfo::labeled(role, true, card::spoken(self.name)));
        let fill = color.map_or(palette.raised, |color| mix(palette.panel, color, 0.17));
        let fill = if self.clickable && response.hovered() { mix(fill, palette.text, 0.12) } else { fill };
        let edge = if self.glows { Stroke::new(1.5, palette.accent) } else { Stroke::NONE };
        ui.painter().rect(rect, 6.0, fill, edge, StrokeKind::Inside);
        if let Some(zone) = self.icon {
            paint_zone_icon(ui.painter(), rect.left_center() + Vec2::X * 7.5, zone, ink);
        }
        laid.paint(ui.painter(), (rect.left_center() + vec2(padding + icon, -laid.size().y / 2.0)).round());
        widgets::focus_ring(ui, &response, 6.0);
        let response = response.on_hover_text(card::spoken(self.name));
        if self.clickable { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
    }
}

/// A fan of cards, a deck, a gravestone, or a barred ring.
fn paint_zone_icon(painter: &Painter, center: Pos2, zone: Zone, color: Color32) {
    let stroke = Stroke::new(1.3, color);
    let line = |from: Vec2, to: Vec2| painter.line_segment([center + from, center + to], stroke);
    match zone {
        Zone::Hand => [-4.0, 0.0, 4.0].into_iter().for_each(|x| _ = line(vec2(x * 0.3, 4.0), vec2(x, -4.0))),
        Zone::Library => [-3.0, 0.0, 3.0].into_iter().for_each(|y| _ = line(vec2(-3.5, y), vec2(3.5, y))),
        Zone::Graveyard => {
            let rounded = egui::CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 };
            painter.rect_filled(Rect::from_center_size(center, vec2(7.0, 9.0)), rounded, color);
        }
        _ => {
            painter.circle_stroke(center, 3.5, stroke);
            line(vec2(-2.5, 2.5), vec2(2.5, -2.5));
        }
    }
}

/// A zone's size over its name, where the seat has a panel of its own.
pub fn zone_tile(ui: &mut Ui, size: Vec2, [count, word, name]: [&str; 3], glows: bool) -> Response {
    let palette = theme::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let fill = if response.hovered() { palette.hovered } else { palette.raised };
    let edge = if glows { Stroke::new(size::OUTLINE, palette.accent) } else { Stroke::NONE };
    ui.painter().rect(rect, 6.0, fill, edge, StrokeKind::Inside);
    let lines = [
        (count, 0.33, theme::bold((size.y * 0.4).round()), palette.text),
        (word, 0.74, theme::sans(10.0), palette.weak),
    ];
    for (text, down, font, color) in lines {
        ui.painter().text(rect.lerp_inside(vec2(0.5, down)), Align2::CENTER_CENTER, text, font, color);
    }
    widgets::focus_ring(ui, &response, 6.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
