//! The table tools: doing by hand what an assisted card says.

mod cost;
mod guess;
pub mod object;
pub mod panel;
pub mod player;
mod token;

use egui::{Align, Layout, Margin, RichText, TextEdit, Ui};
use rummage_engine::model::CounterKind;
use rummage_engine::rules::{Entity, Place, PlayerId, TOOL_LIMIT, Tool};

use self::token::TokenForm;
use super::draft::Draft;
use super::parts;
use super::scene::Scene;
use crate::ui::theme::{self, size, table as sizes};
use crate::ui::widgets::Chip;

const LABEL: f32 = 56.0;

const PLACES: [(Place, &str); 8] = [
    (Place::Hand, "Hand"),
    (Place::Battlefield, "Battlefield"),
    (Place::BattlefieldTapped, "Tapped"),
    (Place::Graveyard, "Graveyard"),
    (Place::Exile, "Exile"),
    (Place::LibraryTop, "Top"),
    (Place::LibraryBottom, "Bottom"),
    (Place::Command, "Command"),
];

fn place_in_words(place: Place) -> String {
    match place {
        Place::BattlefieldTapped => "battlefield tapped".into(),
        Place::LibraryTop => "top of library".into(),
        Place::LibraryBottom => "bottom of library".into(),
        _ => place.zone().name().into(),
    }
}

/// The settings that the tools share, and keep between uses.
pub struct ToolForms {
    amount: i64,
    /// Whom the panel's tools are for; with none, their user.
    player: Option<PlayerId>,
    counter: String,
    /// The mana to pay, as it is typed.
    mana: String,
    boost: [i64; 2],
    this_turn: bool,
    token: TokenForm,
    /// The text that the settings were last suggested from.
    text: String,
}

impl Default for ToolForms {
    fn default() -> ToolForms {
        let (counter, mana, text) = Default::default();
        ToolForms {
            amount: 1,
            player: None,
            counter,
            mana,
            boost: [1, 1],
            this_turn: true,
            token: TokenForm::default(),
            text,
        }
    }
}

impl ToolForms {
    /// Starts the tools from the numbers in a text that is to be carried out.
    pub fn prepare(&mut self, draft: &Draft) {
        match draft.by_hand() {
            Some(text) if text != self.text => {
                let token = guess::token(text).unwrap_or_default();
                let (amount, boost) = (guess::amount(text).unwrap_or(1), guess::boost(text).unwrap_or([1, 1]));
                let counter = guess::counter(text).unwrap_or_default();
                let mana = cost::first_in(text).unwrap_or_default();
                *self = ToolForms { amount, boost, counter, mana, token, text: text.into(), ..ToolForms::default() };
            }
            None if draft.allows_tools() => self.text.clear(),
            _ => {}
        }
    }

    fn count(&self) -> u32 {
        u32::try_from(self.amount).unwrap_or(1)
    }

    fn change(&self) -> i32 {
        i32::try_from(self.amount).unwrap_or(1)
    }

    pub fn amount_row(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            label(ui, "Amount");
            parts::stepper(ui, "the amount", &mut self.amount, 1..=i64::from(TOOL_LIMIT));
        });
    }

    /// Adds and removes counters of the usual kinds, or of a kind that is typed.
    fn counters(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        on: Entity,
        usual: &[CounterKind],
        has: &[(CounterKind, u32)],
    ) {
        group(ui, "Counters", |ui| {
            let field = TextEdit::singleline(&mut self.counter).hint_text("other").char_limit(30);
            let field = field.font(theme::sans(size::TEXT_SMALL)).desired_width(64.0).margin(Margin::symmetric(6, 4));
            ui.add(field).accessible_name("Kind of counter");
            let typed = self.counter.trim().to_lowercase();
            let typed = (!typed.is_empty()).then(|| CounterKind::named(&typed));
            let mut kinds: Vec<CounterKind> = Vec::new();
            for kind in typed.into_iter().chain(usual.iter().copied()).chain(has.iter().map(|(kind, _)| *kind)) {
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
            }
            let (count, change) = (self.count(), self.change());
            for kind in kinds {
                tool(ui, scene, &format!("Add {count} {kind}"), Tool::Counters { on, kind, change });
            }
            for &(kind, _) in has {
                tool(ui, scene, &format!("Remove {count} {kind}"), Tool::Counters { on, kind, change: -change });
            }
        });
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::bold(size::TEXT_SMALL - 1.0)).color(theme::of(ui.ctx()).faint));
}

/// Leads a row, in a column of its own.
fn label(ui: &mut Ui, text: &str) {
    let cell = egui::vec2(LABEL, size::ROW);
    ui.allocate_ui_with_layout(cell, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(cell);
        caption(ui, text);
    });
}

/// Chips beside their title, or under it where the room is narrow.
fn group(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    if ui.available_width() < sizes::MENU - size::GAP_LARGE {
        ui.add_space(2.0);
        caption(ui, title);
        return parts::wrapped(ui, content);
    }
    ui.horizontal_top(|ui| {
        label(ui, title);
        ui.vertical(|ui| parts::wrapped(ui, content));
    });
}

fn tool(ui: &mut Ui, scene: &mut Scene, label: &str, tool: Tool) {
    named_tool(ui, scene, label, label, tool);
}

fn named_tool(ui: &mut Ui, scene: &mut Scene, label: &str, name: &str, tool: Tool) {
    if Chip::new(label).name(name).color(scene.palette.assisted).clickable().show(ui).clicked() {
        scene.use_tool(tool);
    }
}
