//! A player's name, life, zones and everything else that is counted for them.

mod fact;
mod in_force;

use egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
use egui::{Align2, CursorIcon, Rect, Role, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use rummage_engine::model::{CounterKind, Zone};
use rummage_engine::rules::{CommanderView, Entity, PlayerView};

use self::fact::{Fact, zone_tile};
use super::draft::Mark;
use super::intent::Intent;
use super::piece::{self, COMMANDER_SIGN};
use super::scene::{Pointed, Scene};
use super::{parts, seen};
use crate::ui::theme::{self, size, table as sizes};
use crate::ui::widgets;

/// Life and commander damage from which a player is warned.
const LOW_LIFE: i32 = 10;
const HEAVY_COMMANDER_DAMAGE: i32 = 15;

const ZONES: [(Zone, &str); 4] =
    [(Zone::Hand, "Hand"), (Zone::Library, "Library"), (Zone::Graveyard, "Grave"), (Zone::Exile, "Exile")];

pub fn spoken(scene: &Scene, player: &PlayerView, mark: Mark) -> String {
    let role = super::variant::role(scene.view, player.id);
    let mut parts = vec![format!("{role}: {}, {} life", player.name, player.life)];
    parts.extend(player.lost.map(|loss| format!("out: {}", loss.words())));
    let effects = scene.view.effects.iter().filter(|effect| effect.players.contains(player.id));
    parts.extend(effects.filter_map(|effect| effect.label.clone()));
    parts.extend(piece::spoken_mark(mark));
    parts.join(", ")
}

/// Draws the seat at the top of `rect`, or in the whole of it if it is `alone` there. Gives where it ends.
pub fn show(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, rect: Rect, alone: bool) -> f32 {
    let roomy = alone || (rect.height() >= sizes::SEAT_ROOMY.y && rect.width() >= sizes::SEAT_ROOMY.x);
    let inner = rect.shrink2(if roomy { vec2(size::GAP, 6.0) } else { vec2(5.0, 3.0) });
    let title_height = match (roomy, rect.width() >= sizes::ZONES_IN_WORDS) {
        (true, true) if alone => 38.0,
        (true, true) => 28.0,
        _ if alone => 28.0,
        _ => 20.0,
    };
    let title = inner.with_max_y(inner.top() + title_height);
    let name_end = title_row(ui, scene, player, title, alone);
    if player.lost.is_some() {
        return title.bottom();
    }
    // On a wide board the facts follow the name, which leaves the cards another row.
    let beside = rect.width() >= sizes::SEAT_IN_A_ROW;
    let facts = match beside {
        true => Rect::from_min_max(pos2(name_end, title.center().y - 9.0), inner.max - Vec2::X * 3.0 * title.height()),
        false => inner.with_min_y(title.bottom() + if alone { 6.0 } else { 2.0 }),
    };
    let mut ui = parts::region(ui, (ui.scope_id(), "facts"), facts);
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    ui.spacing_mut().interact_size.y = sizes::FACT;
    // A single row needs its room for the commanders.
    let words = facts.width() >= sizes::ZONES_IN_WORDS * if roomy { 1.0 } else { 2.0 };

    // A cramped seat leaves the commanders' names to the pointer.
    let named = roomy || facts.width() >= 1.5 * sizes::ZONES_IN_WORDS;
    let content = |ui: &mut Ui| {
        // A scroll bar takes some of the width.
        let tile = alone.then(|| vec2(((ui.max_rect().width() - 9.0) / 4.0).floor(), if words { 38.0 } else { 30.0 }));
        // A narrow row starts with what can't wait.
        if !alone {
            in_force::mana(ui, scene, player, false);
            presence(ui, scene, player);
            sides(ui, scene, player);
        }
        if !roomy {
            in_force::effects(ui, scene, player, true);
        }
        if !roomy {
            commander_damage(ui, scene, player, named, |damage| damage >= HEAVY_COMMANDER_DAMAGE);
        }
        zones(ui, scene, player, words, tile);
        if alone {
            ui.end_row();
            ui.set_row_height(sizes::FACT);
            in_force::mana(ui, scene, player, true);
            presence(ui, scene, player);
            sides(ui, scene, player);
        }
        if roomy {
            in_force::effects(ui, scene, player, true);
        }
        standing(ui, scene, player);
        commanders(ui, scene, player, named);
        commander_damage(ui, scene, player, named, |damage| roomy || damage < HEAVY_COMMANDER_DAMAGE);
        in_force::effects(ui, scene, player, false);
        in_force::auras(ui, scene, player);
        in_force::known_cards(ui, scene, player);
    };
    let height = if alone { facts.height() } else { (rect.height() * 0.3).max(sizes::FACT) };
    if roomy || rect.height() >= sizes::FACTS_WRAP {
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(0.0);
        area.show(&mut ui, |ui| ui.horizontal_wrapped(content));
    } else {
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().scroll_bar_visibility(AlwaysHidden).show(&mut ui, |ui| ui.horizontal(content));
    }
    ui.min_rect().bottom().max(title.bottom()) + 2.0
}

/// Avatar, name and life. Gives where the name ends.
fn title_row(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, row: Rect, near: bool) -> f32 {
    let palette = scene.palette;
    let painter = &mut ui.painter().clone();
    if player.lost.is_some() {
        painter.set_opacity(0.4);
    }
    let avatar = Rect::from_min_size(row.min, Vec2::splat(row.height()));
    match scene.controls.avatars.get(player.id.index()) {
        Some(Some(own)) => {
            crate::media::avatar::paint(painter, avatar, own, scene.color(player.id));
            let side = (avatar.width() * 0.46).max(12.0);
            widgets::paint_avatar(painter, avatar.max - Vec2::splat(side * 0.3), side, player.id.index());
        }
        _ => widgets::paint_avatar(painter, avatar.center(), avatar.width(), player.id.index()),
    }
    crate::media::voice::widgets::halo(ui, avatar, player.id.index(), &player.name);
    scene.anchor(ui, avatar, &[Entity::Player(player.id)]);

    let color = if player.life <= LOW_LIFE { palette.harm } else { palette.text };
    let life = player.life.to_string().replace('-', "−");
    let font = theme::bold((row.height() * 0.92).round());
    let life = painter.text(row.right_center(), Align2::RIGHT_CENTER, life, font, color);
    if ui.rect_contains_pointer(life) {
        scene.pointed_life = Some((player.id, life));
    }
    let mut end = super::attack_totals::beside_life(ui, scene, player.id.into(), row, life.left() - size::GAP_SMALL);
    if let Some(change) = scene.motion.life_change(ui.ctx(), player.id) {
        let color = if change < 0 { palette.harm } else { palette.good };
        let (words, font) = (format!("{change:+}").replace('-', "−"), theme::bold((row.height() * 0.6).round()));
        end =
            painter.text(pos2(end, row.center().y), Align2::RIGHT_CENTER, words, font, color).left() - size::GAP_SMALL;
    }
    if !near && player.lost.is_none() && scene.view.players.len() > 2 {
        let button = Rect::from_center_size(pos2(end - 9.0, row.center().y), Vec2::splat(18.0));
        enlarge(ui, scene, player, button);
        end = button.left();
    }
    let font = theme::bold(if row.height() > 24.0 { size::TEXT } else { size::TEXT_SMALL - 1.0 });
    let name = row.with_min_x(avatar.right() + row.height() * 0.22).with_max_x(end);
    let name = if scene.seen.is_me(player.id) {
        let (upper, lower) = name.split_top_bottom_at_fraction(0.5);
        let you = if player.deck.is_empty() { "You".to_owned() } else { format!("You · {}", player.deck) };
        parts::line(painter, lower, &you, theme::sans(size::TEXT_SMALL - 1.0), palette.weak);
        upper
    } else {
        name
    };
    let width =
        if name.width() > size::ROW { parts::line(painter, name, &player.name, font, palette.text) } else { 0.0 };
    let rest = name.with_min_x(name.left() + width + size::GAP);
    // On a wide board the facts follow the name.
    if !near && row.width() < sizes::SEAT_IN_A_ROW - 2.0 * size::GAP && rest.width() > 2.0 * size::ROW {
        parts::line(painter, rest, &player.deck, theme::sans(size::TEXT_SMALL - 1.0), palette.weak);
    }
    name.left() + width + size::GAP_LARGE
}

fn enlarge(ui: &Ui, scene: &mut Scene, player: &PlayerView, rect: Rect) {
    let enlarged = scene.controls.enlarged == Some(player.id);
    let name = format!("{} {}'s board", if enlarged { "Shrink" } else { "Enlarge" }, player.name);
    let response = ui.interact(rect, ui.scope_id().with("enlarge"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let stroke = Stroke::new(1.3, if response.hovered() { scene.palette.text } else { scene.palette.faint });
    // Two corners, which point outwards to enlarge and inwards to shrink.
    for way in [vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
        let (tip, arm) = if enlarged { (way * 1.5, way * 4.0) } else { (way * 4.5, way * -4.0) };
        let tip = rect.center() + tip;
        ui.painter().line(vec![tip + arm * Vec2::X, tip, tip + arm * Vec2::Y], stroke);
    }
    widgets::focus_ring(ui, &response, size::RADIUS);
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name);
    scene.on(response, Intent::Enlarge((!enlarged).then_some(player.id)));
}

fn zones(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, in_words: bool, tile: Option<Vec2>) {
    for (zone, word) in ZONES {
        let count = seen::zone_size(player, zone);
        // The narrowest seats have no room for a zone that is empty.
        if count == 0 && zone != Zone::Hand && tile.is_none() && ui.clip_rect().width() < sizes::SEAT_ROOMY.x {
            continue;
        }
        let words = if in_words { format!("{word} {count}") } else { count.to_string() };
        let name = format!("{}: {count}", parts::capitalized(&scene.seen.zone_name(player.id, zone)));
        let hidden = seen::cards_in(player, zone).into_iter().filter(|card| !scene.seen.is_on_table(card.id.into()));
        let hidden: Vec<Entity> = hidden.map(|card| card.id.into()).collect();
        let glows = hidden.iter().any(|card| scene.mark(&[*card]).can.is_some());
        let icon = (!in_words).then_some(zone);
        let response = match tile {
            Some(size) => zone_tile(ui, size, [&count.to_string(), word, &name], glows),
            None => Fact { icon, clickable: true, glows, ..Fact::new(&words, &name, None) }.show(ui),
        };
        if zone == Zone::Library {
            scene.motion.animations.paint_shuffle(ui.ctx(), player.id, response.rect);
        }
        scene.anchor(ui, response.rect, &hidden);
        scene.on(response, Intent::Browse(Some((player.id, zone))));
    }
}

/// Whether the player has dropped, a bot holds their seat, or their clock runs.
fn presence(ui: &mut Ui, scene: &Scene, player: &PlayerView) {
    let status = scene.status;
    let countdown = |left| scene.countdown(ui.ctx(), left, !status.is_held());
    let away = status.away.iter().find(|(id, _)| *id == player.id);
    let words = match (away, status.time_left.filter(|_| status.waiting_for == Some(player.id))) {
        _ if status.stand_ins.contains(&player.id) => "A bot stands in".to_owned(),
        (Some((_, left)), _) => format!("Away {}", countdown(*left)),
        (None, Some(left)) => format!("◷ {}", countdown(left)),
        (None, None) => return,
    };
    let name = format!("{}: {}", player.name, words.replace('◷', "time left"));
    Fact::new(&words, &name, Some(scene.palette.warning)).show(ui);
}

/// Their team or their reach, and the plane and the schemes that they control.
fn sides(ui: &mut Ui, scene: &mut Scene, player: &PlayerView) {
    for (words, is_friendly) in super::variant::badges(scene.view, player) {
        let color = if is_friendly { scene.palette.good } else { scene.palette.warning };
        Fact::new(&words, &format!("{}: {words}", player.name), Some(color)).show(ui);
    }
    for (card, kind) in player.command.iter().filter_map(|card| Some((card, super::variant::kind(card)?))) {
        let (words, card) = (format!("{kind}: {}", card.face.name), [Entity::Object(card.id)]);
        let glows = scene.mark(&card).can.is_some();
        let response = Fact { clickable: true, glows, ..Fact::new(&words, &words, Some(scene.palette.gold)) }.show(ui);
        scene.stand_for(ui, &response, &card);
    }
}

/// The monarch, counters and emblems.
fn standing(ui: &mut Ui, scene: &mut Scene, player: &PlayerView) {
    let palette = scene.palette;

    if scene.view.monarch == Some(player.id) {
        Fact::new("♚ Monarch", &format!("The monarch: {}", player.name), Some(palette.gold)).show(ui);
    }
    if scene.view.initiative == Some(player.id) {
        Fact::new("⚑ Initiative", &format!("The initiative: {}", player.name), Some(palette.gold)).show(ui);
    }
    for (words, name, glows) in super::politics::badges(scene, player.id) {
        let response = Fact { clickable: true, glows, ..Fact::new(&words, &name, Some(palette.good)) }.show(ui);
        scene.on(response, super::politics::OPEN);
    }
    for note in &player.notes {
        Fact::new(note, &format!("{}: {note}", player.name), Some(palette.text)).show(ui);
    }
    for (kind, count) in &player.counters {
        let color = if *kind == CounterKind::Poison { palette.harm } else { palette.warning };
        let words = format!("{} {count}", parts::capitalized(&kind.to_string()));
        Fact::new(&words, &format!("{}: {words}", player.name), Some(color)).show(ui);
    }
    // Emblems that are alike share a pill. A dungeon tells its room in its notes.
    let others = player.command.iter().filter(|it| it.commander.is_none() && super::variant::kind(it).is_none());
    for (object, alike) in super::board::pile_up(others, None, &Default::default()) {
        let words = object.notes.first().map_or(object.face.name.as_str(), String::as_str);
        let words = if alike.len() > 1 { format!("{words} ×{}", alike.len()) } else { words.to_owned() };
        let name = format!("{}: {words}", player.name);
        let response = Fact { clickable: true, ..Fact::new(&words, &name, None) }.show(ui);
        scene.point(&response, || Pointed::Object(object.id));
        scene.on(response, Intent::Browse(Some((player.id, Zone::Command))));
    }
}

fn commanders(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, named: bool) {
    for commander in scene.view.commanders.iter().filter(|commander| commander.owner == player.id) {
        let home = player.command.iter().find(|card| card.commander == Some(commander.id));
        let words = match (named, commander.tax) {
            (true, 0) => format!("{COMMANDER_SIGN} {}", brief(commander)),
            (true, tax) => format!("{COMMANDER_SIGN} {} · tax {tax}", brief(commander)),
            (false, 0) => COMMANDER_SIGN.to_owned(),
            (false, tax) => format!("{COMMANDER_SIGN}+{tax}"),
        };
        let place = if home.is_some() { "in the command zone" } else { "not in the command zone" };
        let name = format!("Commander {}, tax {}, {place}", commander.face.name, commander.tax);
        let card = home.map(|card| [Entity::Object(card.id)]);
        let glows = card.is_some_and(|card| scene.mark(&card).can.is_some());
        let color = home.map(|_| scene.palette.gold);
        let response = Fact { clickable: home.is_some(), glows, ..Fact::new(&words, &name, color) }.show(ui);
        match card {
            Some(card) => scene.stand_for(ui, &response, &card),
            None => scene.point(&response, || Pointed::Face(commander.face.clone())),
        }
    }
}

fn brief(commander: &CommanderView) -> &str {
    let name = parts::short_name(&commander.face.name);
    if name.len() > 16 { name.split(' ').next().unwrap_or(name) } else { name }
}

fn commander_damage(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, named: bool, wanted: impl Fn(i32) -> bool) {
    let mut taken: Vec<_> =
        player.commander_damage.iter().filter(|(_, damage)| *damage > 0 && wanted(*damage)).collect();
    taken.sort_by_key(|(_, damage)| -damage);
    for (from, damage) in taken {
        let Some(commander) = scene.view.commanders.iter().find(|commander| commander.id == *from) else { continue };
        let heavy = *damage >= HEAVY_COMMANDER_DAMAGE;
        let (sign, color) = if heavy {
            ('⚠', scene.palette.harm)
        } else {
            (parts::shape(commander.owner), scene.color(commander.owner))
        };
        let limit = scene.view.lethal_commander_damage.map_or_else(String::new, |lethal| format!("/{lethal}"));
        let words =
            if named { format!("{sign} {} {damage}{limit}", brief(commander)) } else { format!("{sign}{damage}") };
        let warning = if heavy { "Warning: " } else { "" };
        let name = format!(
            "{warning}{damage} commander damage from {} to {}: {}",
            commander.face.name,
            player.name,
            scene.seen.commander_hits(player.id, *from)
        );
        let response = Fact::new(&words, &name, Some(color)).show(ui);
        scene.point(&response, || Pointed::Face(commander.face.clone()));
    }
}
