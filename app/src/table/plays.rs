//! Each other player's latest play, laid on their board with its targets and what it did.

use std::collections::BTreeMap;

use egui::{Rect, Stroke, Ui, Vec2, pos2, vec2};
use rummage_engine::rules::{Happening, LogLine, ObjectId, PlayerId};

use super::layout::Layout;
use super::log::words::{self, Words};
use super::parts;
use super::scene::Scene;
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{mix, size, table as sizes, time};

/// The most lines on what a play did.
const RESULTS: usize = 3;
/// Of many lines that come at once, only the last can be seen.
const LINES_READ: usize = 200;

#[derive(Default)]
pub struct Plays {
    latest: BTreeMap<PlayerId, Play>,
    /// A resolution is of interest once it does something.
    resolving: Option<(PlayerId, Play)>,
}

struct Play {
    /// The land, spell or ability.
    id: ObjectId,
    line: LogLine,
    results: Vec<LogLine>,
    /// When it was first shown as it is now, off the stack.
    since: Option<f64>,
}

impl Plays {
    pub fn follow(&mut self, log: &[LogLine], me: Option<PlayerId>) {
        for line in &log[log.len().saturating_sub(LINES_READ)..] {
            let about = &line.about;
            self.latest.extend(self.resolving.take().filter(|(_, play)| Some(play.id) == about.cause));
            let resolving =
                self.latest.values_mut().find(|play| Some(play.id) == about.cause && about.played.is_none());
            match (
                resolving,
                about.played.or(about.cause.filter(|_| about.happening == Happening::Resolution)),
                about.by,
            ) {
                (Some(_), ..) if super::log::only_resolves(line) => {}
                (Some(play), ..) => {
                    play.results.push(line.clone());
                    // What touches this player is the last to give way.
                    play.results.sort_by_key(|line| !me.is_some_and(|me| line.about.befalls(me)));
                    play.results.truncate(RESULTS);
                    play.since = None;
                }
                (None, Some(id), Some(by)) if Some(by) != me => {
                    let play = Play { id, line: line.clone(), results: Vec::new(), since: None };
                    if super::log::only_resolves(line) {
                        self.resolving = Some((by, play));
                    } else if about.happening != Happening::Trigger || !about.targets.is_empty() {
                        self.latest.insert(by, play);
                    }
                }
                (None, ..) => {}
            }
        }
    }

    /// They take no input, and one gives way while the pointer is on it. Arrows to its targets start from it.
    pub fn show(&mut self, ui: &Ui, scene: &mut Scene, layout: &Layout) {
        let now = ui.input(|input| input.time);
        self.latest.retain(|player, play| {
            if !scene.view.stack.iter().rev().take(LINES_READ).any(|entry| entry.object.id == play.id) {
                let shown = time::PLAY_SHOWN[usize::from(play.touches(scene))];
                let left = shown - (now - *play.since.get_or_insert(now));
                if left <= 0.0 {
                    return false;
                }
                ui.ctx().request_repaint_after_secs(left as f32);
            }
            let far = layout.opponents.iter().find(|(it, _)| it == player);
            play.show(ui, scene, *player, far.map_or(layout.board, |(_, rect)| *rect));
            true
        });
    }
}

impl Play {
    fn touches(&self, scene: &Scene) -> bool {
        let lines = || std::iter::once(&self.line).chain(&self.results);
        scene.view.seat.is_some_and(|me| lines().any(|line| line.about.befalls(me)))
    }

    /// It lies beneath the seat, over the lands.
    fn show(&self, ui: &Ui, scene: &mut Scene, player: PlayerId, board: Rect) {
        let (palette, room) = (scene.palette, board.shrink(size::GAP_SMALL));
        let width = room.width().min(sizes::PLAY);
        if width < 2.0 * sizes::PLAY_CARD {
            return;
        }
        let has_card = width >= 3.0 * sizes::PLAY_CARD && room.height() >= 2.0 * card::size(sizes::PLAY_CARD).y;
        let picture = if has_card { card::size(sizes::PLAY_CARD) } else { Vec2::ZERO };
        let left = picture.x + if has_card { 2.0 } else { 1.0 } * size::GAP;
        let lines = || std::iter::once(&self.line).chain(&self.results);
        let laid: Vec<Words> = lines().map(|line| Words::new(ui, scene, line, width - left - size::GAP)).collect();
        let height: f32 = laid.iter().map(|words| words.height + sizes::LINE_GAP).sum();
        let size = vec2(width, height.max(picture.y) + 2.0 * size::GAP);
        let top = (room.top() + sizes::LOW_SEAT + size::GAP_SMALL).min(room.bottom() - size.y).max(room.top());
        let rect = Rect::from_min_size(pos2(room.center().x - width / 2.0, top).round(), size);
        if ui.ctx().pointer_hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
            return;
        }
        let color = if self.touches(scene) { palette.harm } else { scene.color(player) };
        let painter = ui.painter();
        painter.add(palette.float_shadow().as_shape(rect, size::RADIUS_PANEL));
        parts::plate(painter, rect, mix(palette.panel, color, 0.1), Stroke::new(size::OUTLINE, color));
        if let Some((face, _)) = self.line.cards().next().filter(|_| has_card) {
            let (text, at) = (scene.seen.text(face), Rect::from_min_size(rect.min + Vec2::splat(size::GAP), picture));
            card::paint(painter, at, &CardLook::of_face(face, &text));
        }
        let mut corner = pos2(rect.left() + left, rect.center().y - height / 2.0);
        for words in laid {
            words.paint(painter, corner);
            corner.y += words.height + sizes::LINE_GAP;
        }
        let spoken: Vec<String> = lines().map(|line| words::spoken(scene, line)).collect();
        let name = format!("Latest play: {}", spoken.join(" "));
        parts::label(ui, Rect::from_min_size(rect.min, Vec2::ZERO), &format!("play {}", player.index()), &name);
        if scene.seen.zone(self.id) == Some(rummage_engine::model::Zone::Stack) {
            scene.anchors.insert(self.id.into(), rect);
        }
    }
}
