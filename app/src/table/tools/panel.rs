//! The tools panel, which takes the log's place while a card is carried out by hand.

use egui::{ScrollArea, Ui};
use rummage_engine::model::ManaType;
use rummage_engine::rules::Tool;

use super::{ToolForms, group, named_tool, player};
use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::card::{ASSISTED_SIGN, paragraph};
use crate::ui::theme::{self, size};
use crate::ui::widgets::Chip;

pub fn is_open(scene: &Scene) -> bool {
    let wanted = scene.controls.tools_open || scene.draft.is_some_and(|draft| draft.by_hand().is_some());
    wanted && !scene.seen.is_over_for_me()
}

pub fn show(ui: &mut Ui, scene: &mut Scene, tool_forms: &mut ToolForms) {
    let Some(me) = scene.view.seat else { return };
    let palette = scene.palette;
    ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
    paragraph(ui, &format!("{ASSISTED_SIGN} Table tools"), theme::bold(size::TEXT), palette.assisted);
    let usable = scene.draft.is_some_and(|draft| draft.allows_tools());
    let help = match scene.draft {
        Some(draft) if draft.by_hand().is_some() => "Click a card to move, destroy or change it.",
        _ if usable => "Right-click a card to move, destroy or change it.",
        _ => "These work while you have priority. Full control gives it to you at every step.",
    };
    paragraph(ui, help, theme::sans(size::TEXT_SMALL), palette.weak);
    if !usable || scene.controls.answered {
        ui.disable();
    }
    tool_forms.amount_row(ui);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        super::cost::pay(ui, scene, &mut tool_forms.mana);
        let playing = || scene.view.players.iter().filter(|player| player.lost.is_none());
        let whom = playing().find(|player| Some(player.id) == tool_forms.player).map_or(me, |player| player.id);
        group(ui, "For", |ui| {
            for player in playing() {
                let (sign, chosen) = (parts::shape(player.id), player.id == whom);
                let label = if chosen { format!("{sign} {}", player.name) } else { sign.to_string() };
                let name = format!("Tools for {}", player.name);
                let chip = Chip::new(&label).name(&name).color(scene.color(player.id)).selected(chosen);
                if chip.show(ui).on_hover_text(&player.name).clicked() {
                    tool_forms.player = Some(player.id);
                }
            }
        });
        player::show(ui, scene, tool_forms, whom);
        group(ui, "Mana", |ui| {
            for mana in ManaType::ALL {
                let count = tool_forms.count();
                named_tool(
                    ui,
                    scene,
                    &mana.to_string(),
                    &format!("Add {count} {mana} mana"),
                    Tool::Mana { mana, count },
                );
            }
        });
    });
}
