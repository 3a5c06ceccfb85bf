//! The large card that shows while one is pointed at.

use egui::{Context, Id, LayerId, Order, Rect, pos2, vec2};
use rummage_engine::model::Card;

use super::CardLook;
use crate::ui::theme::{self, size};

/// Shows these faces large, side by side, next to `anchor` and over everything else. It takes no input.
/// Gives where they are.
pub fn preview(ctx: &Context, anchor: Rect, faces: &[CardLook]) -> Rect {
    let screen = ctx.content_rect().shrink(size::GAP);
    let count = faces.len().max(1) as f32;
    let (left, right) = (anchor.left() - screen.left(), screen.right() - anchor.right());
    let room = left.max(right).max(screen.width() / 2.0) / count - size::GAP_LARGE;
    let largest = size::CARD_PREVIEW.max(screen.height() / 3.0).min(screen.height() / size::CARD_ASPECT);
    let card = super::size(largest.min(room).floor().max(size::CARD_WITH_TEXT));
    let width = (card.x + size::GAP) * count + size::GAP;
    let x = if right >= width || right >= left { anchor.right() } else { anchor.left() - width };
    let x = x.min(screen.right() - width).max(screen.left());
    let y = (anchor.center().y - card.y / 2.0).min(screen.bottom() - card.y).max(screen.top());

    let painter = preview_painter(ctx);
    for (place, face) in faces.iter().enumerate() {
        let rect = Rect::from_min_size(pos2(x, y) + vec2(size::GAP + (card.x + size::GAP) * place as f32, 0.0), card);
        painter.add(theme::of(ctx).float_shadow().as_shape(rect, super::radius(rect)));
        super::paint(&painter, rect, &CardLook { tapped: false, compact: false, ..*face });
    }
    Rect::from_min_size(pos2(x, y), vec2(width, card.y))
}

/// Paints on the layer of the [`preview`].
pub fn preview_painter(ctx: &Context) -> egui::Painter {
    ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("card preview")))
}

/// [`preview`] of a printed card, with both its faces.
pub fn preview_card(ctx: &Context, anchor: Rect, card: &Card) {
    let texts: Vec<_> = card.faces().map(|face| face.text_lines()).collect();
    let faces: Vec<_> = card.faces().zip(&texts).map(|(face, text)| CardLook::of_face(face, text)).collect();
    super::explain(ctx, preview(ctx, anchor, &faces), anchor, &faces[0], Default::default());
}
