//! "Since your last turn": what was done to you, and what each of the others did.

mod summary;

use std::ops::Range;

use egui::accesskit::Live;
use egui::{Rect, ScrollArea, Stroke, Ui, Vec2};
use rummage_engine::rules::PlayerId;

use self::summary::Section;
use super::log::{Log, words};
use super::parts;
use super::scene::Scene;
use crate::ui::card::paragraph;
use crate::ui::keys::Command;
use crate::ui::theme::{self, mix, size, table as sizes};

const TITLE: &str = "Since your last turn";

#[derive(Default)]
pub struct Recap {
    /// The turn in which the player last opened or closed it, and which they did.
    chosen: Option<(u32, bool)>,
    /// Whose it is, and of which lines.
    covers: Option<(PlayerId, (Range<usize>, u64))>,
    sections: Vec<Section>,
}

impl Recap {
    /// It opens by itself as a turn of the player's begins, and closes with their first play.
    pub fn is_open(&self, scene: &Scene, log: &Log) -> bool {
        let Some(me) = scene.view.seat else { return false };
        let by_itself = || {
            let is_played = scene.controls.table_kind != super::TableKind::Replay && !scene.seen.is_over_for_me();
            is_played && log.is_turn_beginning(me) && !log.since_turn_of(me).0.is_empty()
        };
        self.chosen.filter(|(turn, _)| *turn == scene.view.turn).map_or_else(by_itself, |(_, is_open)| is_open)
    }

    pub fn toggle(&mut self, scene: &Scene, log: &Log) {
        self.chosen = Some((scene.view.turn, !self.is_open(scene, log)));
    }

    /// Draws it at the top of `room`, and gives where the rest begins.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, log: &Log, room: Rect) -> f32 {
        let Some(me) = scene.view.seat else { return room.top() };
        let covers = (me, log.since_turn_of(me));
        if self.covers.as_ref() != Some(&covers) {
            self.sections = summary::of(log, covers.1.0.clone(), scene.view, me);
            self.covers = Some(covers);
        }
        let backing = ui.painter().add(egui::Shape::Noop);
        let mut inner = parts::region(ui, "recap", room.shrink(size::GAP));
        inner.spacing_mut().item_spacing.y = sizes::LINE_GAP;
        if parts::closable_title(&mut inner, TITLE, "Close the recap", scene.key(Command::Recap)) {
            self.toggle(scene, log);
        }
        let area = ScrollArea::vertical().max_height(inner.available_height()).min_scrolled_height(0.0);
        area.show(&mut inner, |ui| {
            for section in &self.sections {
                let color = if section.player == me { scene.palette.harm } else { scene.color(section.player) };
                let sign = if section.player == me { '⚠' } else { parts::shape(section.player) };
                ui.add_space(sizes::LINE_GAP);
                paragraph(ui, &format!("{sign} {}", title(scene, section)), theme::bold(size::TEXT_SMALL + 1.0), color);
                section.lines.iter().for_each(|line| words::paragraph(ui, scene, line));
            }
        });
        let rect = room.with_max_y(inner.min_rect().bottom() + size::GAP);
        let edge = Stroke::new(1.0, mix(scene.palette.line, scene.color(me), 0.55));
        let plate =
            egui::epaint::RectShape::new(rect, size::RADIUS_PANEL, scene.palette.panel, edge, egui::StrokeKind::Inside);
        ui.painter().set(backing, plate);

        let response = parts::label(ui, Rect::from_min_size(rect.min, Vec2::ZERO), "recap", &self.spoken(scene));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
        rect.bottom() + size::GAP
    }

    fn spoken(&self, scene: &Scene) -> String {
        let each = self.sections.iter().map(|section| {
            let lines: Vec<String> = section.lines.iter().map(|line| words::spoken(scene, line)).collect();
            format!(" {}: {}", title(scene, section), lines.join(" "))
        });
        format!("{TITLE}.{}", each.collect::<String>())
    }
}

fn title<'a>(scene: &Scene<'a>, section: &Section) -> &'a str {
    if scene.seen.is_me(section.player) { "To you" } else { scene.seen.name(section.player) }
}
