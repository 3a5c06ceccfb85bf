//! Each player's threat, from what everyone can see.

use egui::{Rect, RichText, Sense, Ui, Vec2, vec2};
use rummage_engine::bot::Peril;
use rummage_engine::{Reputation, Standing};

use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::theme::{self, mix, size};
use crate::ui::widgets::Chip;

pub fn show(ui: &mut Ui, scene: &Scene) {
    let mut standings: Vec<&Standing> = scene.status.politics_view.standings.iter().collect();
    standings.sort_by_key(|standing| std::cmp::Reverse(standing.threat.score()));
    let highest = standings.first().map_or(0, |standing| standing.threat.score()).max(1);
    for standing in standings {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            heading(ui, scene, standing);
            bar(ui, scene, standing, highest);
        });
    }
}

fn heading(ui: &mut Ui, scene: &Scene, Standing { threat, trend, reputation, personality }: &Standing) {
    let (palette, player) = (scene.palette, threat.player);
    let name = scene.seen.name(player);
    parts::wrapped(ui, |ui| {
        let title = format!("{} {name}: threat {}", parts::shape(player), threat.score());
        ui.label(RichText::new(title).font(theme::bold(size::TEXT)).color(scene.color(player)));
        let mut chip = |words: &str, color| Chip::new(words).name(&format!("{name}: {words}")).color(color).show(ui);
        if let [.., before, _] | [before] = trend[..] {
            let change = i64::from(threat.score()) - i64::from(before);
            let past: Vec<String> = trend.iter().map(u32::to_string).collect();
            chip(&format!("{change:+} lately"), if change > 0 { palette.text } else { palette.weak })
                .on_hover_text(format!("As their last turns began: {}", past.join(", ")));
        }
        for victim in &threat.could_finish {
            chip(&format!("Could finish {}", scene.seen.name(*victim)), palette.warning)
                .on_hover_text(format!("Their creatures would deal {} if none were blocked.", threat.power));
        }
        for peril in &threat.perils {
            let words = match peril {
                Peril::Life(left) => format!("Only {left} life"),
                Peril::Poison(left) => format!("{left} poison from losing"),
                Peril::CommanderDamage(left) => format!("{left} commander damage from losing"),
                Peril::Library(left) => format!("{left} left in the library"),
            };
            chip(&words, palette.harm);
        }
        if let Some(words) = personality.map(|it| it.words().join(", ")).filter(|words| !words.is_empty()) {
            chip(&parts::capitalized(&words), palette.weak);
        }
        if *reputation != Reputation::default() {
            let Reputation { kept, broken } = reputation;
            chip(
                &format!("Deals: {kept} kept, {broken} broken"),
                if *broken > 0 { palette.harm } else { palette.good },
            );
        }
    });
}

/// A piece for each part of the score, and the same in words.
fn bar(ui: &mut Ui, scene: &Scene, standing: &Standing, highest: u32) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), size::PROGRESS), Sense::hover());
    ui.painter().rect_filled(whole, 3.0, scene.palette.sunken);
    let (mut corner, parts) = (whole.min, standing.threat.parts());
    for (place, (_, points)) in parts.into_iter().enumerate().filter(|(_, (_, points))| *points > 0) {
        let width = whole.width() * points as f32 / highest as f32;
        let color = mix(scene.color(standing.threat.player), scene.palette.panel, 0.16 * place as f32);
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2((width - 2.0).max(1.0), whole.height())), 3.0, color);
        corner += Vec2::X * width;
    }
    let words: Vec<String> =
        parts.iter().filter(|it| it.1 > 0).map(|(name, points)| format!("{points} for {name}")).collect();
    ui.label(RichText::new(words.join(" · ")).size(size::TEXT_SMALL).color(scene.palette.weak));
}
