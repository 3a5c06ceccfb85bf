//! The tools for a player and their library.

use egui::Ui;
use rummage_engine::model::CounterKind;
use rummage_engine::rules::{Place, PlayerId, Tool};

use super::{PLACES, ToolForms, group, named_tool, place_in_words, tool};
use crate::table::parts;
use crate::table::piece::COMMANDER_SIGN;
use crate::table::scene::Scene;

pub fn show(ui: &mut Ui, scene: &mut Scene, tool_forms: &mut ToolForms, player: PlayerId) {
    let Some(seat) = scene.seen.player(player) else { return };
    let (count, change, mine) = (tool_forms.count(), tool_forms.change(), scene.seen.is_me(player));
    if tool_forms.token.suggested {
        tool_forms.token.show(ui, scene, player, count);
    }
    group(ui, "Cards", |ui| {
        tool(ui, scene, &format!("Draw {count}"), Tool::Draw { player, count });
        tool(ui, scene, &format!("Mill {count}"), Tool::Mill { player, count });
        if mine {
            tool(ui, scene, &format!("Scry {count}"), Tool::Scry(count));
        } else {
            tool(ui, scene, "Look at hand", Tool::LookAtHand(player));
        }
        tool(ui, scene, &format!("Look at top {count}"), Tool::LookAtTop { player, count });
        tool(ui, scene, "Shuffle", Tool::Shuffle(player));
    });
    group(ui, "Life", |ui| {
        named_tool(ui, scene, &format!("Gain {count}"), &format!("Gain {count} life"), Tool::Life { player, change });
        let lose = Tool::Life { player, change: -change };
        named_tool(ui, scene, &format!("Lose {count}"), &format!("Lose {count} life"), lose);
        tool(ui, scene, &format!("{count} damage"), Tool::Damage { source: None, to: player.into(), amount: count });
    });
    group(ui, "Search to", |ui| {
        for (to, label) in PLACES.into_iter().filter(|(to, _)| !matches!(to, Place::LibraryBottom | Place::Command)) {
            named_tool(ui, scene, label, &format!("Search to {}", place_in_words(to)), Tool::Search { player, to });
        }
    });
    if !tool_forms.token.suggested {
        tool_forms.token.show(ui, scene, player, count);
    }
    tool_forms.counters(ui, scene, player.into(), &[CounterKind::Poison, CounterKind::Energy], &seat.counters);
    group(ui, "Other", |ui| {
        tool(ui, scene, "Become the monarch", Tool::Monarch(player));
        if mine && crate::table::variant::plane(scene.view).is_some() {
            tool(ui, scene, "Planeswalk", Tool::Planeswalk);
            tool(ui, scene, "Chaos ensues", Tool::Chaos);
        }
        if mine && scene.view.sides == rummage_engine::rules::Sides::Archenemy(player) {
            tool(ui, scene, "Set a scheme in motion", Tool::SetInMotion);
            for scheme in seat.command.iter().filter(|card| crate::table::variant::kind(card).is_some()) {
                tool(ui, scene, &format!("Abandon {}", scheme.face.name), Tool::Abandon(scheme.id));
            }
        }
        for commander in scene.view.commanders.iter().filter(|commander| commander.owner != player) {
            let (from, name) = (commander.id, parts::short_name(&commander.face.name));
            let taken = seat.commander_damage.iter().any(|(dealer, damage)| *dealer == from && *damage > 0);
            for change in [change].into_iter().chain(taken.then_some(-change)) {
                let spoken = format!("{change:+} commander damage from {name}");
                named_tool(
                    ui,
                    scene,
                    &format!("{change:+} damage from {COMMANDER_SIGN} {name}"),
                    &spoken,
                    Tool::CommanderDamage { player, from, change },
                );
            }
        }
    });
}
