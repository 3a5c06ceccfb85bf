//! The marks of a piece's state: on its picture where there is room, and else in a row beneath it.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use rummage_engine::model::CounterKind;
use rummage_engine::rules::{Entity, ObjectView};

use super::parts;
use super::piece::{COMMANDER_SIGN, KNOWN_SIGN, counters, is_granted};
use crate::ui::card::{self, ASSISTED_SIGN, CardLook, KeywordIcon};
use crate::ui::theme::{self, Palette, card as colors, size, table as sizes};

pub type Badge = (String, Color32);

/// Paints small labels on a card, in a size that suits it.
pub struct Tags<'a> {
    painter: &'a Painter,
    size: f32,
}

impl<'a> Tags<'a> {
    pub fn on(painter: &'a Painter, card: Rect) -> Tags<'a> {
        Tags { painter, size: (card.size().min_elem() * 0.17).clamp(9.0, 13.0).round() }
    }

    /// Dark words in a pill of this colour.
    pub fn put(&self, at: Pos2, align: Align2, words: &str, fill: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(words.into(), theme::bold(self.size), colors::INK);
        let rect = align.anchor_size(at, self.measure(words));
        self.painter.rect(rect, rect.height() / 2.0, fill, Stroke::new(1.0, colors::BORDER), StrokeKind::Middle);
        self.painter.galley((rect.center() - galley.mesh_bounds.center().to_vec2()).round(), galley, colors::INK);
        rect
    }

    fn measure(&self, words: &str) -> Vec2 {
        let width = self.painter.layout_no_wrap(words.into(), theme::bold(self.size), colors::INK).size().x;
        let height = (self.size * 1.35).round();
        vec2((width + self.size * 0.5).max(height), height)
    }
}

/// A crown at the top right, and at the bottom left the `count` of a pile or of those chosen.
pub fn corners(painter: &Painter, rect: Rect, object: &ObjectView, count: Option<&Badge>) {
    let tags = Tags::on(painter, rect);
    if object.commander.is_some() {
        tags.put(rect.right_top() + vec2(-3.0, 2.0), Align2::CENTER_CENTER, COMMANDER_SIGN, colors::LEGENDARY);
    }
    if !object.known_to.is_empty() {
        tags.put(rect.lerp_inside(vec2(0.0, 0.3)), Align2::LEFT_CENTER, &format!("{KNOWN_SIGN} known"), colors::RAISED);
    }
    if let Some((words, color)) = count {
        tags.put(rect.left_bottom() + vec2(-2.0, 2.0), Align2::LEFT_BOTTOM, words, *color);
    }
}

/// All of a permanent's marks. None of them covers its name or its numbers.
pub fn on_board(
    painter: &Painter,
    palette: &Palette,
    rect: Rect,
    object: &ObjectView,
    look: &CardLook,
    count: Option<Badge>,
) {
    let (tags, is_small) = (Tags::on(painter, rect), rect.size().min_elem() < size::CARD_WITH_MARKS);
    let damage = (object.damage > 0).then(|| (format!("−{}", object.damage), colors::LOWERED));
    let sick = object.summoning_sick.then(|| ("zz".to_owned(), sizes::SICK));
    if let Some(Entity::Player(player)) = object.attached_to {
        let (words, color) = (format!("on {}", parts::shape(player)), palette.seat(player.index()));
        tags.put(rect.center_bottom() - Vec2::Y * 3.0, Align2::CENTER_BOTTOM, &words, color);
    }
    if object.owner != object.controller {
        let (words, color) = (format!("{}'s", parts::shape(object.owner)), palette.seat(object.owner.index()));
        tags.put(rect.center_top() + Vec2::Y * 3.0, Align2::CENTER_BOTTOM, &words, color);
    }
    let footed = look.power.is_some() || look.loyalty.is_some() || count.is_some() && !is_small;
    let mut free = rect.with_min_y(card::name_bottom(painter, rect, look) + 1.0);
    free.max.y -= if footed { tags.size * 1.5 } else { 3.0 };
    if is_small {
        let mut lines = lines(object);
        keywords(painter, rect, &mut free, object);
        let changed =
            lines.iter().find(|(_, color)| *color != colors::TITLE).map(|(_, color)| ("+".to_owned(), *color));
        let unlisted = if list(painter, free, 8.0, &mut lines) { None } else { changed };
        let crown = object.commander.map(|_| (COMMANDER_SIGN.to_owned(), colors::LEGENDARY));
        let assisted = object.assisted.then(|| (ASSISTED_SIGN.to_owned(), colors::ASSISTED));
        return pips(painter, rect, [count, damage, crown, sick, unlisted, assisted].into_iter().flatten());
    }
    corners(painter, rect, object, count.as_ref());
    let mut right = free.right_bottom() + vec2(2.0, -2.0);
    for (words, color) in damage.into_iter().chain(sick) {
        let tag = tags.put(right, Align2::RIGHT_BOTTOM, &words, color);
        (right.y, free.max.x) = (tag.top(), free.max.x.min(tag.left() + 3.0));
    }
    // The signs of a tapped or assisted card stay in sight, if a line still fits.
    let font = (tags.size - 2.0).max(8.0);
    let mut lines = lines(object);
    if object.tapped || object.assisted {
        let has_both = !lines.is_empty() && object.keywords.iter().any(|it| KeywordIcon::of(it).is_some());
        let (signs, icons) = (17.0, if has_both { sizes::ICON[1] } else { 0.0 });
        if free.height() - signs - icons >= (font * 1.25).round() { free.min.y += signs } else { free.min.x += signs }
    }
    keywords(painter, rect, &mut free, object);
    list(painter, free, font, &mut lines);
}

/// Icons in rows from the foot of `free`, which loses their room. Those that it has gained come first, and the last
/// place counts those that don't fit.
fn keywords(painter: &Painter, card: Rect, free: &mut Rect, object: &ObjectView) {
    let icons = object.keywords.iter().filter_map(|it| Some((is_granted(object, it), KeywordIcon::of(it)?)));
    let mut icons: Vec<_> = icons.collect();
    if icons.is_empty() {
        return;
    }
    icons.sort_by_key(|(granted, _)| !granted);
    let largest = (card.size().min_elem() * 0.3).clamp(sizes::ICON[0], sizes::ICON[1]).round();
    // On a low card they lie beside its numbers, clear of its name.
    let is_low = free.height() < largest && card.size().min_elem() < size::CARD_WITH_MARKS;
    let room = if is_low { free.with_max_y(card.bottom() - 2.0).with_max_x(card.center().x + 4.0) } else { *free };
    let width = room.width() - 4.0;
    let side = (width / icons.len() as f32).floor().min(largest).max((largest * 0.7).round()).max(sizes::ICON[0]);
    let across = ((width / side) as usize).max(1);
    // A line is left for counters.
    let rows = icons.len().div_ceil(across).min(((room.height() / side) as usize).saturating_sub(1).max(1));
    for (place, (granted, icon)) in icons.iter().enumerate().take(rows * across) {
        let offset = vec2((place % across) as f32, -((place / across + 1) as f32)) * side;
        let rect = Rect::from_min_size((room.left_bottom() + vec2(2.0, 0.0) + offset).round(), Vec2::splat(side));
        if place > 0 && place + 1 == rows * across && place + 1 < icons.len() {
            let (tags, more) = (Tags { painter, size: (side * 0.6).round() }, format!("+{}", icons.len() - place));
            tags.put(rect.left_center(), Align2::LEFT_CENTER, &more, colors::TITLE);
        } else {
            icon.paint(painter, rect, *granted);
        }
    }
    free.max.y = free.max.y.min(room.bottom() - rows as f32 * side);
}

/// From the left, as many as the card is wide.
fn pips(painter: &Painter, card: Rect, pips: impl Iterator<Item = Badge>) {
    let tags = Tags { painter, size: sizes::PIP * 0.75 };
    let mut at = card.left_bottom() + vec2(-1.0, -2.0);
    for (words, color) in pips {
        if at.x < card.left() || at.x + tags.measure(&words).x <= card.right() + 4.0 {
            at = tags.put(at, Align2::LEFT_TOP, &words, color).right_top();
        }
    }
}

/// Counters, notes and gained abilities, the most telling first.
fn lines(object: &ObjectView) -> Vec<Badge> {
    let mut lines: Vec<Badge> = object.labels.iter().map(|label| (label.clone(), sizes::CHOSEN)).collect();
    // A keyword counter shows as its icon.
    let counters = counters(object).filter(|(kind, _)| !matches!(kind, CounterKind::Keyword(_)));
    lines.extend(counters.map(|(kind, count)| match kind {
        CounterKind::Boost(power, toughness) => {
            let sum = |each: i8| i64::from(each) * i64::from(count);
            let color = if power < 0 || toughness < 0 { colors::LOWERED } else { colors::RAISED };
            (format!("{:+}/{:+}", sum(power), sum(toughness)), color)
        }
        _ => (format!("{count} {kind}"), colors::ENERGY),
    }));
    // A card is too narrow to say more than what was chosen.
    lines.extend(object.notes.iter().map(|note| (note.replace("Chosen: ", "✓ "), sizes::SICK)));
    lines.extend(object.lost_all_abilities.then(|| ("blank".to_owned(), colors::LOWERED)));
    lines.extend((!object.granted.is_empty()).then(|| ("+ability".to_owned(), colors::RAISED)));
    lines
}

/// Up the left side of `free`, as many as fit. Tells whether any does.
fn list(painter: &Painter, free: Rect, font: f32, lines: &mut Vec<Badge>) -> bool {
    let step = (font * 1.25).round();
    let room = (free.height() / step) as usize;
    if room > 0 && lines.len() > room {
        lines.truncate(room);
        lines[room - 1].0.push('…');
    }
    for (place, (words, color)) in lines.iter().take(room).enumerate() {
        let laid = parts::cut(painter, words, theme::bold(font), *color, free.width() - 5.0, 1);
        let corner = Pos2::new(free.left() + 2.0, free.bottom() - step * (place + 1) as f32).round();
        painter.rect_filled(Rect::from_min_size(corner, vec2(laid.size().x + 2.0, step)), 2.0, sizes::TAG_PLATE);
        laid.paint(painter, corner + Vec2::X);
    }
    room > 0
}
