//! Looking through a graveyard, exile, or what is known of a hand or a library.

use egui::{Context, Rect, vec2};
use rummage_engine::model::Zone;
use rummage_engine::rules::{Entity, PlayerId};

use super::dialog::cards::{self, Grid};
use super::intent::Intent;
use super::scene::{Pointed, Scene};
use super::{dialog, parts, seen};
use crate::ui::widgets::{self, Button, Chip};

pub fn show(ctx: &Context, scene: &mut Scene, stage: Rect, owner: PlayerId, zone: Zone, search: &mut String) {
    let Some(player) = scene.seen.player(owner) else { return };
    let (cards, size) = (seen::cards_in(player, zone), seen::zone_size(player, zone));
    let room = dialog::room(stage) - vec2(0.0, 24.0);
    let grid = Grid::new(cards.len(), room);
    let title = parts::capitalized(&scene.seen.zone_name(owner, zone));
    let zones = [Zone::Hand, Zone::Library, Zone::Graveyard, Zone::Exile, Zone::Command];
    let zones: Vec<Zone> = zones.into_iter().chain((!player.sideboard.is_empty()).then_some(Zone::Outside)).collect();
    // It has one size for all of a player's zones, so that its tabs stay under the pointer.
    let content = zones.iter().fold(egui::Vec2::ZERO, |most, zone| {
        let count = seen::cards_in(player, *zone).len();
        let grid = Grid::new(count, room);
        most.max(vec2(grid.width(), grid.height(count).min(room.y)))
    });
    let beside = dialog::frame(ctx, stage, ("browser", owner.0.into()), &title, content.x, |ui| {
        dialog::title(ui, &title);
        parts::wrapped(ui, |ui| {
            for other in zones {
                let label = format!("{} {}", parts::capitalized(other.name()), seen::zone_size(player, other));
                scene.on(Chip::new(&label).selected(other == zone).show(ui), Intent::Browse(Some((owner, other))));
            }
        });
        super::typing::spare_menu_key(ui, scene);
        super::typing::field(ui, search, "Search this zone", "Type to search names, types and text");
        let mut found: Vec<_> = cards.iter().filter(|card| cards::card_matches(scene, search, card)).collect();
        found.sort_by_key(|card| std::cmp::Reverse(card.exiled_by));
        if content.y > 0.0 {
            dialog::scroll(ui, content, |ui| {
                ui.set_min_height(content.y);
                for group in found.chunk_by(|one, other| one.exiled_by == other.exiled_by) {
                    if let Some(source) = group[0].exiled_by {
                        let heading = widgets::strong(ui, &format!("Exiled by {}", scene.seen.name(source)));
                        scene.point(&heading, || Pointed::Object(source));
                    } else if group.len() < found.len() {
                        widgets::strong(ui, "Other exiled cards");
                    }
                    let piles: Vec<Vec<Entity>> = group.iter().map(|card| vec![card.id.into()]).collect();
                    grid.show(ui, scene, &piles);
                }
            });
        }
        dialog::footer(ui, |ui| {
            scene.on(Button::secondary("Close").key("Esc").show(ui), Intent::Browse(None));
            let words = match (size, size - cards.len().min(size)) {
                (0, _) => "It is empty.".to_owned(),
                (_, 0) if found.is_empty() => "Nothing matches.".to_owned(),
                (_, 0) => return,
                (_, hidden) if cards.is_empty() => format!("You can't see any of these {hidden}."),
                (_, hidden) => format!("{hidden} more are hidden."),
            };
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| widgets::weak(ui, &words));
        });
    });
    if beside {
        scene.intend(Intent::Browse(None));
    }
}
