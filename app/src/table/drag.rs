//! A card that the player drags.
//!
//! A card from the hand is played by dropping it on the table. A creature is dropped on whom it attacks or blocks. A
//! permanent joins the group of another that it is dropped on, and leaves its group on a free part of the board.

use egui::{Align2, Painter, Pos2, Rect, Ui, vec2};
use rummage_engine::model::Zone;
use rummage_engine::rules::Entity;

use super::badges::Tags;
use super::board::groups::{self, Regroup};
use super::draft::Mark;
use super::intent::Intent;
use super::layout::Layout;
use super::piece;
use super::scene::Scene;
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{card as colors, table as sizes};

/// Whether dragging a card with this mark does something in the game.
pub fn acts(mark: Mark) -> bool {
    matches!(mark.can, Some("can be played" | "can be cast" | "can attack" | "can block"))
}

pub fn show(ui: &Ui, painter: &Painter, scene: &mut Scene, layout: &Layout) {
    let Some(((pile, dropped), at)) = scene.motion.dragged.take().zip(ui.ctx().pointer_latest_pos()) else { return };
    let Some(object) = pile.first().and_then(|first| scene.seen.object(first.object()?)) else { return };
    let is_permanent = scene.seen.zone(object.id) == Some(Zone::Battlefield);
    let regroups = is_permanent && layout.board.contains(at) && groups::can_join(scene.seen, object);
    let fights = !regroups && acts(scene.mark(&pile)) && scene.draft.is_some_and(|draft| draft.pairing().is_some());
    let onto = regroups.then(|| own_permanent_at(scene, at)).flatten();
    if !dropped {
        if let Some((_, rect)) = onto.filter(|(other, _)| !pile.contains(other)) {
            painter.rect_filled(rect, card::radius(rect), scene.palette.accent.gamma_multiply(0.3));
        }
        let (rect, text) =
            (Rect::from_center_size(at, card::size(sizes::CARD_WITH_WORDS)), scene.seen.text(&object.face));
        card::paint_glow(painter, rect, if fights { scene.palette.harm } else { scene.palette.accent });
        card::paint(painter, rect, &CardLook { tapped: false, ..piece::look(object, &text) });
        if pile.len() > 1 {
            let (corner, count) = (rect.left_bottom() + vec2(-2.0, 2.0), format!("×{}", pile.len()));
            Tags::on(painter, rect).put(corner, Align2::LEFT_BOTTOM, &count, colors::TITLE);
        }
        scene.pointed = None;
    } else if regroups {
        match onto {
            Some((other, _)) if pile.contains(&other) => {}
            Some((other, rect)) => {
                let others = scene.anchors.iter().filter(|(_, its)| **its == rect).map(|(entity, _)| *entity);
                let with = Regroup::With(std::iter::once(other).chain(others).collect());
                scene.intend(Intent::Group(pile, with));
            }
            None => scene.intend(Intent::Group(pile, Regroup::Out)),
        }
    } else if fights {
        attack_or_block(scene, layout, pile, at);
    } else if !is_permanent && at.y < layout.hand.top() {
        scene.intend(Intent::Click { pile, all: false, at });
    }
}

/// One of its pile, and where that lies.
fn own_permanent_at(scene: &Scene, at: Pos2) -> Option<(Entity, Rect)> {
    let free = scene.view.battlefield.iter().filter(|it| groups::can_join(scene.seen, it));
    let mut placed = free.filter_map(|it| Some((it.id.into(), *scene.anchors.get(&it.id.into())?)));
    placed.find(|(_, rect)| rect.contains(at))
}

fn attack_or_block(scene: &mut Scene, layout: &Layout, pile: Vec<Entity>, at: Pos2) {
    let cards = scene.anchors.iter().filter(|(_, rect)| rect.contains(at)).map(|(entity, _)| *entity);
    let mut whom: Vec<Entity> = cards.collect();
    whom.sort_by_key(|entity| entity.object());
    if whom.is_empty() {
        whom.extend(layout.opponents.iter().filter(|(_, rect)| rect.contains(at)).map(|(id, _)| Entity::Player(*id)));
    }
    if !whom.is_empty() && !layout.board.contains(at) {
        let count = pile.len();
        scene.intents.extend([Intent::Choose(pile, count), Intent::Click { pile: whom, all: false, at }]);
    }
}
