//! The near player's hand, with their commanders beside it while those are in the command zone.

use egui::{Align2, Rect, ScrollArea, Ui, pos2, vec2};
use rummage_engine::model::{CardType, ManaCost};
use rummage_engine::rules::{Entity, ObjectView};

use super::badges::Tags;
use super::piece;
use super::scene::Scene;
use super::{dialog, parts};
use crate::ui::card;
use crate::ui::theme::{card as colors, size, table as sizes};

const GAP: f32 = 6.0;

/// The near player, or the one whom they control just now (CR 723).
fn holder<'a>(scene: &Scene<'a>) -> Option<&'a rummage_engine::rules::PlayerView> {
    scene.seen.player(scene.seen.acting().unwrap_or_default())
}

/// From left to right, with `true` for a commander.
pub fn cards<'a>(scene: &Scene<'a>) -> Vec<(&'a ObjectView, bool)> {
    let Some(player) = holder(scene) else { return Vec::new() };
    let mut cards: Vec<_> = player.hand.iter().map(|card| (card, false)).collect();
    if scene.options.sort_hand {
        let value = |card: &ObjectView| card.face.cost.as_ref().map(ManaCost::mana_value);
        cards.sort_by_key(|(card, _)| (!card.types.is(CardType::Land), value(card), card.face.name));
    }
    cards.extend(player.command.iter().filter(|card| card.commander.is_some()).map(|card| (card, true)));
    cards
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let Some(player) = holder(scene).filter(|_| !dialog::shows_hand(scene)) else { return };
    let cards = cards(scene);
    if cards.is_empty() {
        return;
    }

    let apart = if cards.len() > player.hand.len() && !player.hand.is_empty() { size::GAP_LARGE } else { 0.0 };
    // Cards grow narrower before they overlap, because an overlap hides their cost. A real picture keeps its shape.
    let side_by_side = (rect.width() - 2.0 * size::GAP_SMALL - apart + GAP) / cards.len() as f32 - GAP;
    let whole = card::size(((rect.height() - sizes::HAND_LIFT) / size::CARD_ASPECT).floor());
    let card = if scene.options.pictures.on || side_by_side.min(whole.x) >= size::CARD_WITH_TEXT {
        card::size(side_by_side.max(size::CARD_WITH_TEXT).min(whole.x).floor())
    } else {
        let height = whole.y.min(card::size(size::CARD_WITH_TEXT * 1.25).y);
        vec2(side_by_side.min(height / size::CARD_ASPECT - 3.0).max(size::CARD_SQUEEZED).floor(), height)
    };
    let room = rect.width() - 2.0 * size::GAP_SMALL - apart - card.x;
    let gaps = (cards.len() - 1) as f32;
    let step = (room / gaps.max(1.0)).clamp(sizes::HAND_STEP_LEAST, card.x + GAP).floor();
    let width = step * gaps + apart + card.x;

    let any_glows = cards.iter().any(|(card, _)| scene.mark(&[card.id.into()]).can.is_some());
    if scene.seen.on_behalf_of.is_some() {
        let color = scene.color(player.id);
        parts::plate(ui.painter(), rect, color.gamma_multiply(0.15), egui::Stroke::new(size::OUTLINE, color));
    }
    let mut ui = parts::region(ui, "hand", rect.expand2(vec2(0.0, size::GAP_SMALL)));
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink(false).show(&mut ui, |ui| {
        let strip = ui.allocate_space(vec2(rect.width().max(width + 2.0 * size::GAP_SMALL), rect.height())).1;
        let left = (strip.center().x - width / 2.0).round();
        let mut laid: Vec<_> = (cards.iter().enumerate())
            .map(|(place, (object, commander))| {
                let x = left + step * place as f32 + if *commander { apart } else { 0.0 };
                let rest = Rect::from_min_size(pos2(x, (rect.center().y - card.y / 2.0 + 1.0).round()), card);
                // Each card is pointed at by the part that shows at rest, so a raised one hides no other.
                let reach = if place + 1 < cards.len() { rest.with_max_x(x + step.min(card.x)) } else { rest };
                let raised = ui.ctx().read_response(ui.scope_id().with(object.id)).is_some_and(|card| card.hovered());
                (raised, *object, rest, reach)
            })
            .collect();
        laid.sort_by_key(|(raised, ..)| *raised);
        for (raised, object, rest, reach) in laid {
            let pile = [Entity::Object(object.id)];
            let lifted = raised || scene.mark(&pile).chosen > 0;
            let rect = rest.translate(vec2(0.0, if lifted { -sizes::HAND_LIFT } else { 0.0 }));
            piece::card(ui, scene, rect, reach, &pile);
            // Where cards overlap, a glow alone would not tell whose it is.
            if step < card.x && any_glows && !raised && scene.mark(&pile).can.is_none() {
                ui.painter().rect_filled(rect, card::radius(rect), colors::TAPPED_VEIL);
            }
            scene.anchor(ui, reach, &pile);
            let home = player.command.iter().any(|card| card.id == object.id);
            let commander = scene.view.commanders.iter().find(|commander| Some(commander.id) == object.commander);
            if let Some(commander) = commander.filter(|commander| home && commander.tax > 0) {
                let (at, tax) = (rect.lerp_inside(vec2(0.5, 0.42)), format!("Tax {}", commander.tax));
                Tags::on(ui.painter(), rect).put(at, Align2::CENTER_CENTER, &tax, colors::LEGENDARY);
            }
        }
    });
}
