//! What is animated where it lies: a permanent that turns over, damage, and a shuffle.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::hash::Hash;

use egui::{Align2, Context, Painter, Rect, Vec2, vec2};
use rummage_engine::rules::{Entity, LogLine, ObjectId, ObjectView, PlayerId, View};

use super::layout::Layout;
use super::motion::above_the_table;
use super::scene::Scene;
use super::seen::Seen;
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{self, card as colors, size, table as sizes, time};

/// When more than this many of one kind begin at once, as in a replay's jump, none is shown.
const MOST_AT_ONCE: usize = 24;
const SHUFFLED_CARDS: usize = 6;

/// Animations of one kind, each of one thing and with what it needs to know.
struct Running<K, V>(HashMap<K, Animation<V>>);

struct Animation<V> {
    detail: V,
    /// `None` until a frame shows it.
    began: Option<f64>,
    /// From 0 to 1.
    progress: f32,
}

impl<K, V> Default for Running<K, V> {
    fn default() -> Self {
        Running(HashMap::new())
    }
}

impl<K: Eq + Hash, V> Running<K, V> {
    fn start(&mut self, new: impl Iterator<Item = (K, V)>) {
        let new: Vec<_> = new.take(MOST_AT_ONCE + 1).collect();
        if new.len() <= MOST_AT_ONCE {
            self.0.extend(new.into_iter().map(|(key, detail)| (key, Animation { detail, began: None, progress: 0.0 })));
        }
    }

    /// Tells whether any goes on.
    fn advance(&mut self, now: f64, length: f64) -> bool {
        self.0.retain(|_, animation| {
            animation.progress = ((now - *animation.began.get_or_insert(now)) / length) as f32;
            animation.progress < 1.0
        });
        !self.0.is_empty()
    }
}

#[derive(Default)]
pub struct Animations {
    /// With the side that was up.
    turns: Running<ObjectId, ObjectView>,
    /// With the damage, or the life that was lost.
    hits: Running<Entity, i32>,
    shuffles: Running<PlayerId, ()>,
}

impl Animations {
    pub fn follow(&mut self, old: &Seen, new: &View) {
        let both = || new.battlefield.iter().filter_map(|after| Some((old.object(after.id)?, after)));
        let side = |it: &ObjectView| (it.face_down, it.back_up, it.face.name);
        self.turns
            .start(both().filter(|(before, after)| side(before) != side(after)).map(|it| (it.0.id, it.0.clone())));
        let damage = both().map(|(before, after)| (after.id.into(), after.damage.saturating_sub(before.damage)));
        self.hits.start(damage.filter(|(_, amount)| *amount > 0));
        let players = old.view.players.iter().zip(&new.players);
        let lost = players.map(|(before, after)| (after.id.into(), before.life.saturating_sub(after.life)));
        self.hits.start(lost.filter(|(_, amount)| *amount > 0));
    }

    pub fn follow_log(&mut self, log: &[LogLine]) {
        self.shuffles.start(log.iter().filter_map(|line| Some((line.about.shuffled?, ()))));
    }

    pub fn begin(&mut self, ctx: &Context, reduced: bool) {
        if reduced {
            *self = Animations::default();
        }
        let (now, stretch) = (ctx.input(|input| input.time), crate::ui::options::of(ctx).animation.stretch());
        let running = [
            self.turns.advance(now, time::TURN_OVER * stretch),
            self.hits.advance(now, time::HIT * stretch),
            self.shuffles.advance(now, time::SHUFFLE * stretch),
        ];
        if running.contains(&true) {
            ctx.request_repaint();
        }
    }

    /// Of a permanent that turns over: the side that was up while that still shows, and the share of its width.
    pub fn turning(&self, id: ObjectId) -> Option<(Option<&ObjectView>, f32)> {
        let turn = self.turns.0.get(&id)?;
        Some(((turn.progress < 0.5).then_some(&turn.detail), (turn.progress * PI).cos().abs()))
    }

    /// How far a blow has moved a permanent.
    pub fn shake(&self, id: ObjectId) -> Vec2 {
        let Some(Animation { progress, .. }) = self.hits.0.get(&id.into()) else { return Vec2::ZERO };
        Vec2::X * (progress * 5.0 * TAU).sin() * size::GAP_SMALL * (1.0 - progress).powi(2)
    }

    /// What was hit flashes. A permanent's damage rises from it, as a player's stands beside their life.
    pub fn paint_hits(&self, painter: &Painter, scene: &Scene, layout: &Layout) {
        for (entity, Animation { detail: amount, progress, .. }) in &self.hits.0 {
            let flash = |strength: f32| scene.palette.harm.gamma_multiply(strength * (1.0 - progress).powi(2));
            if let Entity::Player(player) = entity {
                let far = layout.opponents.iter().find(|(id, _)| id == player).map(|(_, rect)| *rect);
                painter.rect_filled(far.unwrap_or(layout.seat), size::RADIUS_PANEL, flash(0.25));
            } else if let Some(rect) = scene.anchors.get(entity).filter(|rect| rect.is_positive()) {
                painter.rect_filled(*rect, card::radius(*rect), flash(0.7));
                let mut painter = painter.clone();
                painter.set_opacity((3.0 * (1.0 - progress)).min(1.0));
                let at = rect.center() - Vec2::Y * rect.height() * 0.4 * *progress;
                for (offset, color) in [(1.5, colors::BORDER), (0.0, colors::TITLE)] {
                    let (words, font) = (format!("−{amount}"), theme::bold(size::HEADING));
                    painter.text(at + Vec2::splat(offset), Align2::CENTER_CENTER, words, font, color);
                }
            }
        }
    }

    /// Cards part and fall together, twice, over a library that is shuffled.
    pub fn paint_shuffle(&self, ctx: &Context, player: PlayerId, library: Rect) {
        let Some(Animation { progress, .. }) = self.shuffles.0.get(&player) else { return };
        let (mut painter, card) = (above_the_table(ctx), card::size(sizes::CARD_LEAST));
        painter.set_opacity((6.0 * (1.0 - progress)).min(1.0));
        for place in 0..SHUFFLED_CARDS {
            let apart = (progress * TAU).sin() * [1.0, -1.0][place % 2] * (0.5 + 0.1 * place as f32);
            let center = library.center() + vec2(apart * card.x, card.y * 0.3 - 1.5 * place as f32);
            card::paint_tilted(&painter, Rect::from_center_size(center, card), &CardLook::back(), apart * 0.4, None);
        }
    }
}
