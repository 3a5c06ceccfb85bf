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
    let beside = dialog::frame(ctx, stage, ("browser", 0), &title, grid.width(), |ui| {
        dialog::title(ui, &title);
        parts::wrapped(ui, |ui| {
            let zones = [Zone::Hand, Zone::Library, Zone::Graveyard, Zone::Exile, Zone::Command];
            for other in zones.into_iter().chain((!player.sideboard.is_empty()).then_some(Zone::Outside)) {
                let label = format!("{} {}", parts::capitalized(other.name()), seen::zone_size(player, other));
                scene.on(Chip::new(&label).selected(other == zone).show(ui), Intent::Browse(Some((owner, other))));
            }
        });
        if cards.len() > 1 {
            widgets::text_field(ui, search, "Search this zone", "Search names, types and text", ui.available_width());
        }
        let mut found: Vec<_> = cards.iter().filter(|card| cards::card_matches(scene, search, card)).collect();
        found.sort_by_key(|card| std::cmp::Reverse(card.exiled_by));
        if !cards.is_empty() {
            dialog::scroll(ui, room, |ui| {
                ui.set_min_height(grid.height(cards.len()).min(room.y));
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
