//! A card or a pile in a game: painted, marked with its state, named and clickable.

use egui::{Align2, Color32, CursorIcon, Painter, PointerButton, Rect, Response, Role, Sense, Stroke, StrokeKind};
use egui::{Id, Ui, WidgetInfo, vec2};
use rummage_engine::model::{AbilityKind, CardType, CounterKind, Keyword, Stat, TextLine, Zone};
use rummage_engine::rules::{Entity, ObjectId, ObjectView};

use super::badges::{self, Tags};
use super::board::groups;
use super::draft::{Mark, Work};
use super::scene::Scene;
use super::{drag, parts};
use crate::ui::card::{self, CardLook, Number};
use crate::ui::theme::{self, Palette, card as colors, mix, table as sizes};
use crate::ui::widgets;

pub const COMMANDER_SIGN: &str = "♛";
/// Marks a hidden card that is known.
pub const KNOWN_SIGN: &str = "◉";

/// The card with its characteristics as they are now. `text` is its text box.
pub fn look<'a>(object: &'a ObjectView, text: &'a [TextLine]) -> CardLook<'a> {
    let printed = CardLook::of_face(&object.face, text);
    let counted = object.counters.iter().find(|(kind, _)| is_shown_as_loyalty(object, *kind));
    let counted = counted.map(|(_, count)| Number::printed(Stat::Is(i32::try_from(*count).unwrap_or(i32::MAX))));
    // An ability on the stack has no types or colours, and looks like its source.
    let is_ability = object.types == Default::default() && !object.face_down;
    CardLook {
        colors: if is_ability { printed.colors } else { object.colors },
        types: if is_ability { printed.types } else { &object.types },
        power: object.size.map(|(power, _)| Number::now(power, object.face.power)).or(printed.power),
        toughness: object
            .size
            .map(|(_, toughness)| Number::now(toughness, object.face.toughness))
            .or(printed.toughness),
        loyalty: counted.or(printed.loyalty),
        assisted: object.assisted,
        token: object.token,
        tapped: object.tapped,
        face_down: object.face_down,
        ..printed
    }
}

fn is_shown_as_loyalty(object: &ObjectView, kind: CounterKind) -> bool {
    match kind {
        CounterKind::Loyalty => object.types.is(CardType::Planeswalker),
        CounterKind::Defense => object.types.is(CardType::Battle),
        _ => false,
    }
}

pub fn counters(object: &ObjectView) -> impl Iterator<Item = (CounterKind, u32)> {
    object.counters.iter().copied().filter(|(kind, _)| !is_shown_as_loyalty(object, *kind))
}

pub fn is_granted(object: &ObjectView, keyword: Keyword) -> bool {
    !object.face.abilities.iter().any(|ability| ability.kind == AbilityKind::Keyword(keyword))
}

/// Its state in words, beyond what the painted card tells.
pub fn states(scene: &Scene, object: &ObjectView) -> Vec<String> {
    let seen = scene.seen;
    let flags = [
        (object.commander.is_some(), "commander"),
        (object.summoning_sick, "summoning sick"),
        (object.lost_all_abilities, "has lost its abilities"),
        (object.phased_out, "phased out"),
    ];
    let mut states: Vec<String> =
        flags.iter().filter(|(holds, _)| *holds).map(|(_, words)| words.to_string()).collect();
    let granted = object.keywords.iter().filter(|keyword| is_granted(object, *keyword));
    states.extend(granted.map(|keyword| format!("gained {}", keyword.name())));
    let plural = |count| if count == 1 { "" } else { "s" };
    states.extend(counters(object).map(|(kind, count)| format!("{count} {kind} counter{}", plural(count))));
    states.extend((object.damage > 0).then(|| format!("{} damage", object.damage)));
    states.extend(object.attached_to.map(|host| format!("attached to {}", seen.name(host))));
    states.extend(object.attacking.map(|whom| format!("attacking {}", seen.name(whom))));
    states.extend(object.blocking.iter().map(|attacker| format!("blocking {}", seen.name(*attacker))));
    states.extend(object.exiled_by.map(|by| format!("exiled by {}", seen.name(by))));
    states.extend((object.owner != object.controller).then(|| format!("owned by {}", seen.name(object.owner))));
    states.extend(object.labels.iter().chain(&object.notes).cloned());
    let knowers: Vec<&str> = object.known_to.iter().map(|player| seen.name(*player)).collect();
    states.extend((!knowers.is_empty()).then(|| format!("known to {}", knowers.join(" and "))));
    states
}

fn spoken(scene: &Scene, object: &ObjectView, look: &CardLook, count: usize, mark: Mark) -> String {
    let mut parts = vec![look.spoken()];
    let underneath = object.other_face.as_ref().filter(|_| object.face_down);
    parts.extend(underneath.map(|face| format!("in truth {}", face.name)));
    parts.extend((count > 1).then(|| format!("pile of {count}")));
    parts.extend(states(scene, object));
    parts.extend(scene.controls.groups.of(scene.seen, object).map(|group| format!("in group {group}")));
    parts.extend(scene.seen.zone(object.id).map(|zone| match zone {
        Zone::Battlefield => format!("on {}", scene.seen.zone_name(object.controller, zone)),
        _ => format!("in {}", scene.seen.zone_name(object.owner, zone)),
    }));
    parts.extend(spoken_mark(mark));
    parts.join(", ")
}

pub fn spoken_mark(mark: Mark) -> impl Iterator<Item = String> {
    mark.can.map(str::to_owned).into_iter().chain((mark.chosen > 0).then(|| format!("{} chosen", mark.chosen)))
}

pub fn glow(scene: &Scene, mark: Mark) -> Option<Color32> {
    let attacks = scene.draft.is_some_and(|draft| matches!(draft.work, Work::Attack(_)));
    match mark {
        Mark { chosen: 0, can, .. } => can.map(|_| scene.palette.accent),
        Mark { chosen, paired, .. } if attacks && chosen == paired => Some(scene.palette.harm),
        _ => Some(scene.palette.warning),
    }
}

/// A card off the battlefield. It senses within `reach`, which may differ from where it is painted.
pub fn card(ui: &Ui, scene: &mut Scene, rect: Rect, reach: Rect, pile: &[Entity]) -> Option<Response> {
    let object = scene.seen.object(pile.first()?.object()?)?;
    let text = scene.seen.text(&object.face);
    let other = object.other_face.as_ref().map(|face| (&**face, scene.seen.text(face)));
    let other = other.as_ref().map(|(face, text)| (*face, &**text));
    let look = CardLook { tapped: false, other, ..look(object, &text) };
    Some(show(ui, scene, object, &look, [rect, reach], pile, Orientation::Elsewhere))
}

pub fn permanent(ui: &Ui, scene: &mut Scene, rect: Rect, pile: &[Entity]) {
    let Some(object) = pile.first().and_then(|first| scene.seen.object(first.object()?)) else { return };
    let text = scene.seen.text(&object.face);
    show(ui, scene, object, &on_board(object, &text), [rect, rect], pile, Orientation::OnBoard);
    scene.anchor(ui, rect, pile);
}

/// Behind its host, with only its top showing.
pub fn attachment(ui: &Ui, scene: &mut Scene, rect: Rect, id: ObjectId, showing: f32) {
    let Some(object) = scene.seen.object(id) else { return };
    let text = scene.seen.text(&object.face);
    let look = CardLook { power: None, toughness: None, ..on_board(object, &text) };
    let top = rect.with_max_y(rect.top() + showing);
    show(ui, scene, object, &look, [rect, top], &[id.into()], Orientation::Attached);
    // Only one row of it shows, so its name can't run over two.
    let strip = top.shrink2(vec2(3.0, 0.0)).with_min_y(top.top() + 2.0);
    ui.painter().rect_filled(strip.expand2(vec2(1.0, 0.0)).with_max_y(top.bottom() + 2.0), 2.0, sizes::ATTACHMENT);
    let font = theme::bold((showing * 0.6).clamp(7.0, 11.0).round());
    let ink = if object.tapped { colors::MANA_GENERIC.gamma_multiply(0.6) } else { colors::TITLE };
    parts::line(ui.painter(), strip, &object.face.name, font, ink);
    scene.anchor(ui, top, &[id.into()]);
    let host = object.attached_to.and_then(|host| scene.seen.object(host.object()?));
    if host.is_some_and(|host| host.controller != object.controller) {
        let sign = parts::shape(object.controller).to_string();
        Tags::on(ui.painter(), rect).put(
            top.right_center(),
            Align2::CENTER_CENTER,
            &sign,
            scene.color(object.controller),
        );
    }
}

fn on_board<'a>(object: &'a ObjectView, text: &'a [TextLine]) -> CardLook<'a> {
    CardLook { compact: true, cost: None, ..look(object, text) }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Orientation {
    OnBoard,
    Attached,
    Elsewhere,
}

fn show(
    ui: &Ui,
    scene: &mut Scene,
    object: &ObjectView,
    look: &CardLook,
    [rect, reach]: [Rect; 2],
    pile: &[Entity],
    lying: Orientation,
) -> Response {
    let mark = scene.mark(pile);
    let drags = drag::acts(mark) && scene.seen.is_on_table(object.id.into())
        || lying == Orientation::OnBoard && groups::can_join(scene.seen, object);
    let sense = if drags { Sense::click_and_drag() } else { Sense::click() };
    let response = ui.interact(reach, ui.scope_id().with(object.id), sense);
    if drags && (response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary)) {
        scene.motion.dragged = Some((pile.to_vec(), response.drag_stopped()));
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken(scene, object, look, pile.len(), mark)));
    scene.stand_for(ui, &response, pile);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, rect) = scene.motion.place(ui, object.id, rect);
    let (painter, palette) = (&painter, scene.palette);
    let fighting = object.attacking.map(|_| palette.harm).or(object.blocking.first().map(|_| palette.text));
    let standing = PieceState { count: pile.len(), chosen: mark.chosen, glow: glow(scene, mark).or(fighting), lying };
    let (edition, photo) = (scene.seen.edition(object.id), card::photo(painter, rect, look));
    let looks = Id::unique((object.id, edition, standing, photo, std::ptr::from_ref(palette)));
    let rect = rect.translate(scene.motion.animations.shake(object.id));
    match scene.motion.animations.turning(object.id) {
        Some((Some(before), width)) => {
            let text = scene.seen.text(&before.face);
            card::paint_turning(painter, rect, &CardLook { tapped: look.tapped, ..on_board(before, &text) }, width);
        }
        Some((None, width)) => card::paint_turning(painter, rect, look, width),
        None => {
            let paint = |rect| paint(painter, palette, rect, object, look, standing);
            scene.card_textures.put(painter, rect, [response.id, looks], paint);
        }
    }
    if response.hovered() {
        painter.rect_filled(rect, card::radius(rect), Color32::from_white_alpha(10));
    }
    widgets::focus_ring(ui, &response, card::radius(rect));
    if mark.can.is_some() { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
}

/// All that a piece shows beside the object itself.
#[derive(Clone, Copy, Debug, Hash)]
struct PieceState {
    count: usize,
    chosen: usize,
    glow: Option<Color32>,
    lying: Orientation,
}

fn paint(painter: &Painter, palette: &Palette, rect: Rect, object: &ObjectView, look: &CardLook, standing: PieceState) {
    for depth in (1..standing.count.min(3)).rev() {
        let beneath = rect.translate(vec2(1.0, -1.0) * sizes::PILE_STEP * depth as f32);
        let fill = mix(colors::BORDER, colors::PAPER, 0.42 - 0.1 * depth as f32);
        painter.rect(beneath, card::radius(rect), fill, Stroke::new(1.0, colors::BORDER), StrokeKind::Inside);
    }
    if let Some(color) = standing.glow {
        card::paint_glow(painter, rect, color);
    }
    card::paint(painter, rect, look);
    if object.phased_out {
        painter.rect_filled(rect, card::radius(rect), palette.background.gamma_multiply(0.6));
        Tags::on(painter, rect).put(rect.center(), Align2::CENTER_CENTER, "phased", sizes::SICK);
    }
    let count = match (standing.chosen, standing.count) {
        (0, 1) => None,
        (0, count) => Some((format!("×{count}"), colors::TITLE)),
        (1, 1) => Some(("✓".to_owned(), sizes::CHOSEN)),
        // With a slash it would read as power and toughness.
        (chosen, count) if chosen == count => Some((format!("✓{count}"), sizes::CHOSEN)),
        (chosen, count) => Some((format!("{chosen} of {count}"), sizes::CHOSEN)),
    };
    match standing.lying {
        Orientation::OnBoard => badges::on_board(painter, palette, rect, object, look, count),
        Orientation::Attached | Orientation::Elsewhere => badges::corners(painter, rect, object, count.as_ref()),
    }
}
