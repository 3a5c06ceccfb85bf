//! The tools for a card, a permanent or a spell.

use egui::Ui;
use rummage_engine::model::{CardType, CounterKind, Keyword, ManaCost, Zone};
use rummage_engine::rules::{Entity, ObjectId, ObjectView, Place, TOOL_LIMIT, Tool};

use super::cost::{bare, parse_cost};
use super::{PLACES, ToolForms, group, label, named_tool, place_in_words, tool};
use crate::table::draft::Work;
use crate::table::intent::Intent;
use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::widgets::Chip;

/// What has been set in one card's menu.
#[derive(Default)]
pub struct Form {
    /// How many of the pile besides the first.
    more: i64,
    /// The cost to cast it for, as typed.
    cost: Option<String>,
    back: bool,
    keywords_open: bool,
}

impl Form {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        tool_forms: &mut ToolForms,
        object: &ObjectView,
        pile: &[Entity],
    ) {
        if pile.len() > 1 {
            ui.horizontal_top(|ui| {
                label(ui, "How many");
                let mut count = self.more + 1;
                parts::stepper(ui, "how many of the pile", &mut count, 1..=pile.len() as i64);
                let all = Chip::new("All").name("The whole pile").clickable().show(ui).clicked();
                self.more = if all { pile.len() as i64 } else { count } - 1;
            });
        }
        let objects: Vec<ObjectId> = pile.iter().filter_map(|one| one.object()).take(self.more as usize + 1).collect();
        let zone = scene.seen.zone(object.id);
        match zone {
            Some(Zone::Battlefield) => permanent(ui, scene, object, &objects),
            Some(Zone::Stack) => group(ui, "Do", |ui| {
                tool(ui, scene, "Counter", Tool::Counter(object.id));
                tool(ui, scene, "Copy", Tool::Copy(object.id));
            }),
            _ => group(ui, "Do", |ui| {
                if zone == Some(Zone::Hand) {
                    tool(ui, scene, "Discard", Tool::Move { objects: objects.clone(), to: Place::Graveyard });
                }
                tool(ui, scene, "Reveal", Tool::Reveal(objects.clone()));
                tool(ui, scene, "Copy as a token", Tool::Copy(object.id));
            }),
        }
        group(ui, "Move to", |ui| {
            let elsewhere = |to: &Place| Some(to.zone()) != zone || zone == Some(Zone::Library);
            let allowed = |to: &Place| *to != Place::Command || object.commander.is_some();
            for (to, label) in PLACES.into_iter().filter(|(to, _)| elsewhere(to) && allowed(to)) {
                let name = format!("Move to {}", place_in_words(to));
                named_tool(ui, scene, label, &name, Tool::Move { objects: objects.clone(), to });
            }
        });
        match zone {
            Some(Zone::Battlefield) => self.changes(ui, scene, tool_forms, object, &objects),
            Some(Zone::Stack) => {}
            _ => self.cast(ui, scene, object),
        }
    }

    fn changes(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        tool_forms: &mut ToolForms,
        object: &ObjectView,
        objects: &[ObjectId],
    ) {
        ui.separator();
        ui.horizontal_top(|ui| {
            tool_forms.amount_row(ui);
            let amount = tool_forms.count();
            tool(ui, scene, &format!("{amount} damage"), Tool::Damage { source: None, to: object.id.into(), amount });
        });
        let usual = if object.size.is_some() { &[CounterKind::PLUS_ONE, CounterKind::MINUS_ONE][..] } else { &[] };
        tool_forms.counters(ui, scene, object.id.into(), usual, &object.counters);

        ui.separator();
        group(ui, "Change", |ui| {
            for (label, this_turn) in [("This turn", true), ("For good", false)] {
                if Chip::new(label).selected(tool_forms.this_turn == this_turn).show(ui).clicked() {
                    tool_forms.this_turn = this_turn;
                }
            }
            self.keywords_open ^= Chip::new("Keywords").selected(self.keywords_open).show(ui).clicked();
        });
        let this_turn = tool_forms.this_turn;
        if self.keywords_open {
            parts::wrapped(ui, |ui| {
                for keyword in Keyword::ALL {
                    let gain = !object.keywords.contains(keyword);
                    let (sign, verb) = if gain { ("+", "Gain") } else { ("−", "Lose") };
                    let change = Tool::Keyword { objects: objects.to_vec(), keyword, gain, this_turn };
                    let name = keyword.name();
                    named_tool(ui, scene, &format!("{sign}{name}"), &format!("{verb} {name}"), change);
                }
            });
        }
        if object.size.is_some() {
            ui.horizontal_top(|ui| {
                label(ui, "Size");
                let limit = i64::from(TOOL_LIMIT);
                parts::stepper(ui, "the power to add", &mut tool_forms.boost[0], -limit..=limit);
                parts::stepper(ui, "the toughness to add", &mut tool_forms.boost[1], -limit..=limit);
                let [power, toughness] = tool_forms.boost.map(|change| change as i32);
                let boost = Tool::Boost { objects: objects.to_vec(), power, toughness, this_turn };
                tool(ui, scene, &format!("Get {power:+}/{toughness:+}"), boost);
            });
        }
        group(ui, "Control", |ui| {
            for seat in scene.view.players.iter().filter(|seat| seat.id != object.controller && seat.lost.is_none()) {
                let label = format!("{} {}", parts::shape(seat.id), seat.name);
                let control = Tool::Control { object: object.id, player: seat.id, this_turn };
                named_tool(ui, scene, &label, &format!("Give control to {}", seat.name), control);
            }
        });
    }

    /// Casting for a cost that an unread line has changed.
    fn cast(&mut self, ui: &mut Ui, scene: &mut Scene, object: &ObjectView) {
        let other = object.other_face.as_ref().filter(|face| !face.types.is(CardType::Land));
        if object.types.is(CardType::Land) && other.is_none() {
            return;
        }
        ui.separator();
        if let Some(other) = other {
            group(ui, "Face", |ui| {
                for (face, back) in [(&object.face, false), (other, true)] {
                    if Chip::new(&face.name).selected(self.back == back).show(ui).clicked() {
                        (self.back, self.cost) = (back, None);
                    }
                }
            });
        }
        let face = other.filter(|_| self.back).unwrap_or(&object.face);
        let typed = self.cost.get_or_insert_with(|| face.cost.as_ref().map(bare).unwrap_or_default());
        let cost = parse_cost(typed);
        ui.horizontal(|ui| {
            label(ui, "Cost");
            super::cost::field(ui, typed, "Cost to cast it for");
        });
        let cast = |cost| Tool::Cast { card: object.id, back: self.back != object.back_up, cost };
        parts::wrapped(ui, |ui| {
            match cost {
                Some(cost) if cost.0.is_empty() => {}
                Some(cost) => tool(ui, scene, &format!("Cast for {cost}"), cast(cost)),
                None => _ = ui.colored_label(scene.palette.warning, "That is not a mana cost."),
            }
            tool(ui, scene, "Cast for free", cast(ManaCost::default()));
        });
    }
}

fn permanent(ui: &mut Ui, scene: &mut Scene, object: &ObjectView, objects: &[ObjectId]) {
    group(ui, "Do", |ui| {
        tool(ui, scene, "Destroy", Tool::Destroy(objects.to_vec()));
        tool(ui, scene, "Sacrifice", Tool::Sacrifice(objects.to_vec()));
        let tap = Tool::Tap { objects: objects.to_vec(), tapped: !object.tapped };
        tool(ui, scene, if object.tapped { "Untap" } else { "Tap" }, tap);
        tool(ui, scene, "Copy", Tool::Copy(object.id));
        if object.other_face.is_some() {
            tool(ui, scene, "Transform", Tool::Transform(object.id));
        }
        scene.on(
            Chip::new("Attach to…").color(scene.palette.assisted).clickable().show(ui),
            Intent::Rework(Work::Attach(object.id)),
        );
    });
}
