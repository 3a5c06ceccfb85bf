//! Arrows for attacks, blocks and targets.

use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use rummage_engine::rules::Entity;

use super::badges::Tags;
use super::draft::Work;
use super::scene::Scene;
use crate::ui::theme::{card as colors, table as sizes};

struct Arrow {
    from: Rect,
    to: Rect,
    color: Color32,
    /// How many of a pile it stands for.
    count: usize,
}

pub fn show(painter: &Painter, scene: &Scene) {
    let (view, palette) = (scene.view, scene.palette);
    let mut arrows: Vec<Arrow> = Vec::new();
    let mut add = |from: Entity, to: Entity, color: Color32| {
        let (Some(&from), Some(&to)) = (scene.anchors.get(&from), scene.anchors.get(&to)) else { return };
        match arrows.iter_mut().find(|arrow| (arrow.from, arrow.to, arrow.color) == (from, to, color)) {
            Some(arrow) => arrow.count += 1,
            None => arrows.push(Arrow { from, to, color, count: 1 }),
        }
    };
    let mut blocks: Vec<(Entity, Entity)> = view
        .battlefield
        .iter()
        .flat_map(|object| object.blocking.iter().map(|attacker| (object.id.into(), (*attacker).into())))
        .collect();
    match scene.draft.map(|draft| &draft.work) {
        Some(Work::Attack(pairing)) => pairing.pairs().for_each(|(one, whom)| add(one.into(), whom, palette.harm)),
        Some(Work::Block(pairing)) => blocks.extend(pairing.pairs().map(|(one, whom)| (one.into(), whom))),
        _ => {}
    }
    for object in &view.battlefield {
        if let Some(whom) = object.attacking {
            let blocked = blocks.iter().any(|(_, attacker)| *attacker == object.id.into());
            add(object.id.into(), whom, palette.harm.gamma_multiply(if blocked { 0.25 } else { 1.0 }));
        }
    }
    blocks.into_iter().for_each(|(blocker, attacker)| add(blocker, attacker, palette.text));
    for (depth, entry) in view.stack.iter().rev().enumerate() {
        let color = palette.warning.gamma_multiply(if depth == 0 { 1.0 } else { 0.45 });
        entry.targets.iter().for_each(|target| add(entry.object.id.into(), *target, color));
    }
    // Many arrows are thinner, so that the cards still show.
    let width = if arrows.len() > 6 { sizes::ARROW * 0.6 } else { sizes::ARROW };
    arrows.iter().for_each(|arrow| paint(painter, arrow, width));
}

/// Where a line from the middle of a rectangle towards a point leaves it.
fn edge(rect: Rect, towards: Pos2) -> Pos2 {
    let way = towards - rect.center();
    let reach = (rect.size() / 2.0 / way.abs().max(Vec2::splat(0.001))).min_elem();
    rect.center() + way * reach.min(1.0)
}

fn paint(painter: &Painter, arrow: &Arrow, width: f32) {
    let span = arrow.to.center() - arrow.from.center();
    let bend = arrow.from.center() + span / 2.0 + span.rot90() * 0.1 * span.x.signum();
    let (start, tip) = (edge(arrow.from, bend), edge(arrow.to, bend));
    let way = (tip - bend).normalized();
    let head = 5.0 + width * 2.6;
    let neck = tip - way * head;
    let curve = |stroke: Stroke| {
        QuadraticBezierShape::from_points_stroke([start, bend, neck], false, Color32::TRANSPARENT, stroke)
    };
    let shade = Color32::from_black_alpha(arrow.color.a() / 2);
    painter.add(curve(Stroke::new(width + 2.5, shade)));
    painter.add(curve(Stroke::new(width, arrow.color)));
    let barb = way.rot90() * head * 0.5;
    painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], arrow.color, Stroke::new(1.0, shade)));
    painter.circle_filled(start, width * 1.2, arrow.color);
    if arrow.count > 1 {
        let at = curve(Stroke::NONE).sample(0.5);
        Tags::on(painter, arrow.from).put(at, Align2::CENTER_CENTER, &format!("×{}", arrow.count), colors::TITLE);
    }
}
