//! The stack, from the top down.

use egui::{Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use rummage_engine::rules::{Entity, StackView};

use super::scene::Scene;
use super::{parts, piece};
use crate::ui::card::{self, SymbolText};
use crate::ui::theme::{self, mix, size};
use crate::ui::widgets;

/// A deeper stack shows how many more there are, unless they can be picked.
const SHOWN: usize = 60;

/// Draws the stack at the top of `room`, in at most a share of it, and gives where the rest begins.
pub fn show(ui: &mut Ui, scene: &mut Scene, room: Rect, share: f32) -> f32 {
    if scene.view.stack.is_empty() || room.height() < size::ROW {
        return room.top();
    }
    let entries: Vec<&StackView> = scene.view.stack.iter().rev().collect();
    let alike = |a: &&StackView, b: &&StackView| {
        let key = |entry: &StackView| (entry.object.face.name, entry.object.controller, entry.x);
        let pickable = |entry: &StackView| scene.mark(&[entry.object.id.into()]).can.is_some();
        key(a) == key(b) && a.text == b.text && a.targets == b.targets && pickable(a) == pickable(b)
    };
    let runs: Vec<&[&StackView]> = entries.chunk_by(alike).collect();
    let mut ui = parts::region(ui, "stack", room);
    ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
    ScrollArea::vertical().max_height(room.height() * share).min_scrolled_height(0.0).show(&mut ui, |ui| {
        let mut skipped = 0;
        for (depth, run) in runs.iter().enumerate() {
            let pile: Vec<Entity> = run.iter().map(|entry| entry.object.id.into()).collect();
            if depth < SHOWN || scene.mark(&pile).can.is_some() {
                entry(ui, scene, run[0], &pile, depth);
            } else {
                skipped += pile.len();
            }
        }
        if skipped > 0 {
            widgets::weak(ui, &format!("and {skipped} more"));
        }
    });
    ui.min_rect().bottom() + size::GAP
}

fn entry(ui: &mut Ui, scene: &mut Scene, entry: &StackView, pile: &[Entity], depth: usize) {
    let (palette, object) = (scene.palette, &entry.object);
    let color = scene.color(object.controller);
    let (picture, padding) = (vec2(30.0, 30.0), 6.0);
    let width = ui.available_width() - picture.x - 3.0 * padding - 3.0;
    let times = if pile.len() > 1 { format!(" ×{}", pile.len()) } else { String::new() };
    let x = entry.x.map_or_else(String::new, |x| format!(" (X = {x})"));
    let title = format!("{}{x}{times}", object.face.name);
    let targets = entry.targets.iter().map(|target| scene.seen.name(*target)).collect::<Vec<_>>().join(", ");
    let kind = if entry.source.is_some() { "ability" } else { "spell" };
    let controller = if scene.seen.is_me(object.controller) { "You" } else { scene.seen.name(object.controller) };
    let whose = format!("{} {controller} · {kind}", parts::shape(object.controller));

    let small = theme::sans(size::TEXT_SMALL - 0.5);
    let cut = |text: &str, font, color, rows| parts::cut(ui.painter(), text, font, color, width, rows);
    let mut lines: Vec<SymbolText> =
        vec![cut(&title, theme::bold(size::TEXT_SMALL + 1.0), palette.text, 1), cut(&whose, small.clone(), color, 1)];
    if !entry.text.is_empty() {
        lines.push(cut(&entry.text, small.clone(), palette.weak, if depth == 0 { 4 } else { 2 }));
    }
    if !targets.is_empty() {
        lines.push(cut(&format!("→ {targets}"), small, palette.warning, 2));
    }
    let height = lines.iter().map(|line| line.size().y).sum::<f32>() + 2.0 * padding;
    let rect = ui.allocate_space(vec2(ui.available_width(), height)).1;

    let mark = scene.mark(pile);
    let response = ui.interact(rect, ui.scope_id().with(object.id), Sense::click());
    response.widget_info(|| {
        let place = if depth == 0 { "Top of the stack" } else { "On the stack" };
        let mut parts = vec![format!("{place}: {title}"), format!("{kind} of {}", scene.seen.name(object.controller))];
        parts.extend((!targets.is_empty()).then(|| format!("targeting {targets}")));
        parts.push(card::spoken(&entry.text));
        parts.extend(piece::spoken_mark(mark));
        WidgetInfo::labeled(Role::Button, true, parts.join(", "))
    });
    scene.stand_for(ui, &response, pile);
    scene.anchor(ui, rect, pile);

    let resting = Stroke::new(1.0, if depth == 0 { mix(palette.line, color, 0.6) } else { palette.line });
    let edge = piece::glow(scene, mark).map_or(resting, |glow| Stroke::new(size::OUTLINE, glow));
    let fill = if response.hovered() { palette.hovered } else { mix(palette.panel, color, 0.1) };
    ui.painter().rect(rect, size::RADIUS, fill, edge, StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + Vec2::splat(padding), picture);
    card::paint_picture(ui.painter(), picture, &piece::look(object, &scene.seen.text(&object.face)));
    let mut corner = picture.right_top() + Vec2::X * padding;
    for line in lines {
        line.paint(ui.painter(), corner);
        corner.y += line.size().y;
    }
    widgets::focus_ring(ui, &response, size::RADIUS);
}
