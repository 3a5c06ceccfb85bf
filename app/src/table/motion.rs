//! Cards on their way from where they were, and changes of life.
//!
//! Only the paint moves: a card takes clicks where it is going, so input never waits.

use std::collections::{HashMap, HashSet};

use egui::emath::easing;
use egui::{Context, Id, LayerId, Order, Painter, Rect, Ui, Vec2};
use rummage_engine::rules::{Entity, ObjectId, PlayerId, View};

use super::animations::Animations;
use super::layout::Layout;
use super::piece;
use super::scene::Scene;
use super::seen::Seen;
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{table as sizes, time};

/// When more than this many objects come at once, as in a replay's jump, they are just there.
const MOST_ARRIVALS: usize = 24;

struct Flight {
    from: Rect,
    began: f64,
    /// It changed zones, and nothing has been painted for it in this frame.
    needs_ghost: bool,
    arrives: bool,
}

#[derive(Default)]
pub struct Motion {
    now: f64,
    /// How long a flight takes.
    flight: f64,
    /// The last frame's anchors.
    anchors: HashMap<Entity, Rect>,
    /// What each object of the new view was in the last one, or whose seat it comes from.
    origins: HashMap<ObjectId, Entity>,
    flights: HashMap<ObjectId, Flight>,
    /// With the time at which each began to show.
    life_changes: HashMap<PlayerId, (i32, Option<f64>)>,
    /// What is being dragged, and whether it has just been let go.
    pub dragged: Option<(Vec<Entity>, bool)>,
    pub animations: Animations,
}

impl Motion {
    pub fn follow(&mut self, old: &Seen, new: &View) {
        self.animations.follow(old, new);
        for (before, after) in old.view.players.iter().zip(&new.players).filter(|(one, other)| one.life != other.life) {
            let (change, began) = self.life_changes.entry(after.id).or_default();
            (*change, *began) = (change.saturating_add(after.life.saturating_sub(before.life)), None);
        }
        let (stayed, came): (Vec<_>, Vec<_>) = new.objects().partition(|object| old.object(object.id).is_some());
        for object in &stayed {
            self.origins.entry(object.id).or_insert(object.id.into());
        }
        if came.len() > MOST_ARRIVALS {
            return;
        }
        // An object that changes zones is a new one (CR 400.7), so it is known by its name.
        let stayed: HashSet<ObjectId> = stayed.iter().map(|object| object.id).collect();
        let mut went: Vec<_> = old.view.objects().filter(|object| !stayed.contains(&object.id)).collect();
        for object in came {
            let same = went.iter().position(|one| one.owner == object.owner && one.face.name == object.face.name);
            let origin = match same.map(|place| went.swap_remove(place).id) {
                Some(was) => self.origins.get(&was).copied().unwrap_or(was.into()),
                None => object.controller.into(),
            };
            self.origins.insert(object.id, origin);
        }
    }

    pub fn last_seen(&self, entity: Entity) -> Option<Rect> {
        self.anchors.get(&entity).copied()
    }

    pub fn begin(&mut self, ctx: &Context, reduced: bool) {
        let now = ctx.input(|input| input.time);
        self.now = now;
        self.animations.begin(ctx, reduced);
        self.flight = time::FLIGHT * crate::ui::options::of(ctx).animation.stretch();
        self.flights.retain(|_, flight| now - flight.began < self.flight);
        for (id, origin) in self.origins.drain().filter(|_| !reduced) {
            let arrives = origin != id.into();
            if let Some(&from) = self.anchors.get(&origin) {
                self.flights.entry(id).or_insert(Flight { from, began: now, needs_ghost: arrives, arrives });
            }
        }
        self.life_changes
            .retain(|_, (change, began)| *change != 0 && now - *began.get_or_insert(now) < time::LIFE_CHANGE);
    }

    fn remaining(&self, flight: &Flight) -> f32 {
        1.0 - easing::cubic_out(((self.now - flight.began) / self.flight) as f32)
    }

    /// Where to paint a card that belongs in `rect`, and with what.
    pub fn place(&mut self, ui: &Ui, id: ObjectId, rect: Rect) -> (Painter, Rect) {
        let Some(flight) = self.flights.get(&id) else { return (ui.painter().clone(), rect) };
        let offset = ((flight.from.center() - rect.center()) * self.remaining(flight)).round();
        let painter = if flight.arrives { above_the_table(ui.ctx()) } else { ui.painter().clone() };
        if offset == Vec2::ZERO {
            self.flights.remove(&id);
        } else {
            self.flights.entry(id).and_modify(|flight| flight.needs_ghost = false);
            ui.ctx().request_repaint();
        }
        (painter, rect.translate(offset))
    }

    /// The change that a player's life total shows beside it just now.
    pub fn life_change(&self, ctx: &Context, player: PlayerId) -> Option<i32> {
        let (change, began) = self.life_changes.get(&player)?;
        ctx.request_repaint_after_secs((time::LIFE_CHANGE - (self.now - (*began)?)) as f32);
        Some(*change)
    }
}

pub fn above_the_table(ctx: &Context) -> Painter {
    ctx.layer_painter(LayerId::new(Order::Background, Id::unique("flights")))
}

/// Paints what is on its way to a pile, the stack or a zone, and what is dragged. It comes after all that has an anchor.
pub fn finish(ui: &Ui, scene: &mut Scene, layout: &Layout) {
    let painter = above_the_table(ui.ctx());
    for (id, flight) in scene.motion.flights.iter().filter(|(_, flight)| flight.needs_ghost) {
        let Some((object, to)) = scene.seen.object(*id).zip(scene.anchors.get(&(*id).into())) else { continue };
        let remaining = scene.motion.remaining(flight);
        let rect = Rect::from_center_size(
            to.center().lerp(flight.from.center(), remaining),
            card::size(sizes::CARD_WITH_WORDS),
        );
        let mut painter = painter.clone();
        painter.set_opacity((remaining * 8.0).min(1.0));
        let text = scene.seen.text(&object.face);
        card::paint(&painter, rect, &CardLook { tapped: false, ..piece::look(object, &text) });
        ui.ctx().request_repaint();
    }
    scene.motion.flights.values_mut().for_each(|flight| flight.needs_ghost = flight.arrives);
    scene.motion.animations.paint_hits(&painter, scene, layout);
    super::drag::show(ui, &painter, scene, layout);
    scene.motion.anchors.clone_from(&scene.anchors);
}
