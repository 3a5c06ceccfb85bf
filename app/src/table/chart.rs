//! The life totals through the game, as a chart.

use std::collections::BTreeMap;

use egui::{Align2, Pos2, Role, Sense, Stroke, Ui, WidgetInfo, remap, vec2};
use rummage_engine::rules::{LogLine, View};

use super::parts;
use super::scene::Scene;
use crate::ui::theme::{self, size};

const HEIGHT: f32 = 130.0;

/// Each seat's life at the end of each turn, and now. The log has it for turns that this window did not see.
#[derive(Default)]
pub struct LifeHistory(BTreeMap<u32, Vec<i32>>);

impl LifeHistory {
    pub fn follow(&mut self, log: &[LogLine], view: &View) {
        for (turn, lives) in log.iter().filter_map(|line| line.about.lives.as_ref()) {
            self.0.insert(turn.saturating_sub(1), lives.iter().map(|life| 0.max(*life)).collect());
        }
        // An undo takes later turns back.
        self.0.split_off(&view.turn);
        let life = view.players.iter().map(|player| if player.lost.is_some() { 0 } else { player.life.max(0) });
        self.0.insert(view.turn, life.collect());
    }

    pub fn show(&self, ui: &mut Ui, scene: &Scene) {
        let mut turns = self.0.keys().copied();
        let Some((first, last)) = turns.next().zip(turns.next_back()) else { return };
        let most = self.0.values().flatten().copied().max().unwrap_or(0).max(1);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Chart of life totals to turn {last}")));
        let (painter, palette, font) = (ui.painter(), scene.palette, theme::sans(size::TEXT_SMALL - 1.0));
        painter.rect_filled(rect, size::RADIUS, palette.sunken);
        let plot = egui::Rect::from_min_max(rect.min + vec2(34.0, 12.0), rect.max - vec2(18.0, 22.0));
        let point = |turn: u32, life: i32| Pos2 {
            x: remap(turn as f32, first as f32..=last as f32, plot.left()..=plot.right()),
            y: remap(life as f32, 0.0..=most as f32, plot.bottom()..=plot.top()),
        };
        for life in [0, most / 2, most] {
            let at = point(first, life);
            painter.hline(plot.x_range(), at.y, Stroke::new(1.0, palette.line));
            painter.text(at - vec2(size::GAP, 0.0), Align2::RIGHT_CENTER, life, font.clone(), palette.faint);
        }
        for (turn, align) in [(first, Align2::LEFT_TOP), (last, Align2::RIGHT_TOP)] {
            let words = if turn == 0 { "Start".to_owned() } else { format!("Turn {turn}") };
            painter.text(point(turn, 0) + vec2(0.0, 6.0), align, words, font.clone(), palette.faint);
        }
        for player in &scene.view.players {
            let mut line = Vec::new();
            for (turn, life) in self.0.iter().filter_map(|(turn, all)| Some((*turn, *all.get(player.id.index())?))) {
                line.push(point(turn, life));
                if life == 0 && player.lost.is_some() {
                    break;
                }
            }
            let (color, end) = (scene.color(player.id), line.last().copied());
            painter.line(line, Stroke::new(size::OUTLINE, color));
            if let Some(end) = end {
                painter.text(end, Align2::CENTER_CENTER, parts::shape(player.id), theme::sans(size::TEXT), color);
            }
        }
    }
}
