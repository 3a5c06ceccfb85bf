//! A coin or a die, tumbling over the table and coming to rest.

use std::f32::consts::{PI, TAU};

use egui::emath::easing;
use egui::{Align2, Context, Id, LayerId, Order, Pos2, Shape, Stroke, Vec2, vec2};
use rummage_engine::rules::{LogLine, Thrown};

use crate::ui::theme::{self, card as colors, mix, table as sizes, time};

const MOST_SHOWN: usize = 6;

#[derive(Default)]
pub struct Toss {
    thrown: Vec<Thrown>,
    began: Option<f64>,
}

impl Toss {
    pub fn follow(&mut self, log: &[LogLine]) {
        let thrown: Vec<Thrown> = log.iter().flat_map(|line| &line.thrown).copied().take(MOST_SHOWN).collect();
        if !thrown.is_empty() {
            *self = Toss { thrown, began: None };
        }
    }

    /// It takes no input. With `still` it shows only how they fell.
    pub fn show(&mut self, ctx: &Context, middle: Pos2, still: bool) {
        if self.thrown.is_empty() {
            return;
        }
        let now = ctx.input(|input| input.time);
        let age = now - *self.began.get_or_insert(now);
        if age >= time::TOSS_SHOWN {
            return self.thrown.clear();
        }
        let left = if still { 0.0 } else { 1.0 - easing::quadratic_out((age / time::TOSS).min(1.0) as f32) };
        ctx.request_repaint_after_secs(if left > 0.0 { 0.0 } else { (time::TOSS_SHOWN - age) as f32 });
        let (painter, radius) = (ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("toss"))), sizes::TOSSED);
        for (place, thrown) in self.thrown.iter().enumerate() {
            let across = place as f32 - (self.thrown.len() - 1) as f32 / 2.0;
            let center = middle + vec2(across * 2.4, -(left * PI).sin() * 1.6) * radius;
            let (corners, turn, squash, fill, words) = match *thrown {
                Thrown::Coin { won } => {
                    let side = (left * 2.0 * TAU).cos();
                    (
                        40,
                        0.0,
                        side.abs().max(0.08),
                        colors::LEGENDARY,
                        if won == (side > 0.0) { "Win" } else { "Lose" }.to_owned(),
                    )
                }
                Thrown::Die { sides, result } => {
                    let passing = (left * 9.0) as i32;
                    let shown = if passing == 0 {
                        result
                    } else {
                        result.wrapping_add(passing * 7).rem_euclid(sides.max(1).into()) + 1
                    };
                    (if sides == 6 { 4 } else { 6 }, left * TAU, 1.0, colors::PAPER, shown.to_string())
                }
            };
            let outline = |center: Pos2, radius: f32| -> Vec<Pos2> {
                let way = |corner: i32| Vec2::angled(turn + TAU * (corner as f32 + 0.5) / corners as f32);
                (0..corners).map(|corner| center + way(corner) * vec2(radius, radius * squash)).collect()
            };
            painter.add(Shape::convex_polygon(
                outline(center + Vec2::Y * 5.0, radius + 2.0),
                theme::of(ctx).shadow,
                Stroke::NONE,
            ));
            painter.add(Shape::convex_polygon(
                outline(center, radius),
                mix(fill, colors::BORDER, 0.25),
                Stroke::new(1.5, colors::BORDER),
            ));
            painter.add(Shape::convex_polygon(outline(center, radius * 0.84), fill, Stroke::NONE));
            if squash > 0.5 {
                painter.text(center, Align2::CENTER_CENTER, words, theme::bold(radius * 0.6), colors::INK);
            }
        }
    }
}
