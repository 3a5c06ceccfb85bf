//! The token tool: a predefined token, or one that the player describes.

use egui::Ui;
use rummage_engine::model::{Color, Colors, Keyword, Keywords};
use rummage_engine::rules::{PlayerId, TOOL_LIMIT, TokenDefinition, Tool};

use super::{group, label, named_tool};
use crate::table::parts;
use crate::table::scene::Scene;
use crate::ui::widgets::{self, Chip};

/// How many predefined tokens are offered before the player asks for more.
const COMMON: usize = 3;

#[derive(Debug, PartialEq)]
pub struct TokenForm {
    pub type_line: String,
    pub colors: Colors,
    pub size: [i64; 2],
    pub keywords: Keywords,
    /// It was filled in from the text that is being carried out.
    pub suggested: bool,
    pub open: bool,
}

impl Default for TokenForm {
    fn default() -> TokenForm {
        TokenForm {
            type_line: "Creature — Soldier".into(),
            colors: Colors::only(Color::White),
            size: [1, 1],
            keywords: Keywords::NONE,
            suggested: false,
            open: false,
        }
    }
}

impl TokenForm {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, player: PlayerId, count: u32) {
        group(ui, "Tokens", |ui| {
            let mut offer = |ui: &mut Ui, name: &str, token| {
                let label = if count > 1 { format!("{count}× {name}") } else { name.to_owned() };
                named_tool(ui, scene, &label, &format!("Create {count} {name}"), Tool::Token { player, token, count });
            };
            offer(ui, &self.name(), self.sketch());
            let predefined = rummage_engine::predefined_tokens();
            let wanted = predefined.iter().take(if self.open { usize::MAX } else { COMMON });
            wanted.for_each(|face| offer(ui, &face.name, TokenDefinition::Compiled(face.clone())));
            self.open ^= Chip::new("Other…").name("Other tokens").selected(self.open).show(ui).clicked();
        });
        if self.open {
            self.fields(ui);
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        let width = ui.available_width() - 8.0;
        widgets::text_field(ui, &mut self.type_line, "The token's type line", "Artifact Creature — Thopter", width);
        for (value, name) in self.size.iter_mut().zip(["power", "toughness"]) {
            ui.horizontal(|ui| {
                parts::stepper(ui, &format!("the token's {name}"), value, 0..=i64::from(TOOL_LIMIT));
                label(ui, name);
            });
        }
        parts::wrapped(ui, |ui| {
            for color in Color::ALL {
                let (symbol, has) = (format!("{{{}}}", color.letter()), self.colors.contains(color));
                if Chip::new(&symbol).name(&format!("Token is {}", color.name())).selected(has).show(ui).clicked() {
                    if has { self.colors.remove(color) } else { self.colors.insert(color) }
                }
            }
            for keyword in Keyword::ALL.into_iter().filter(|keyword| *keyword <= Keyword::Indestructible) {
                let has = self.keywords.contains(keyword);
                let name = format!("Token has {}", keyword.name());
                if Chip::new(keyword.name()).name(&name).selected(has).show(ui).clicked() {
                    if has { self.keywords.remove(keyword) } else { self.keywords.insert(keyword) }
                }
            }
        });
    }

    /// A hyphen serves for the dash, which few keyboards have.
    fn type_line(&self) -> String {
        self.type_line.replace(" - ", " — ")
    }

    fn name(&self) -> String {
        let line = self.type_line();
        let kind: String = line.rsplit('—').next().unwrap_or_default().trim().chars().take(20).collect();
        if line.to_lowercase().contains("creature") {
            format!("{}/{} {kind}", self.size[0], self.size[1])
        } else {
            kind
        }
    }

    fn sketch(&self) -> TokenDefinition {
        let [power, toughness] = self.size.map(|number| number as i32);
        let (colors, keywords) = (self.colors, self.keywords);
        TokenDefinition::Custom { name: String::new(), type_line: self.type_line(), colors, power, toughness, keywords }
    }
}
