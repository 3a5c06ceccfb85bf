//! What a pod's owner decides, before it opens and in its room.

use egui::Ui;
use rummage_net::PodSettings;

use crate::ui::widgets::{self, form};

#[derive(Default)]
pub struct PodForm {
    pub settings: PodSettings,
    pub password: String,
}

impl PodForm {
    /// The part that a saved game leaves open.
    pub fn access(&mut self, ui: &mut Ui, password_hint: &str) {
        let settings = &mut self.settings;
        let field = |ui: &mut Ui, text: &mut String, name: &str, hint: &str| {
            form::row(ui, name, |ui| widgets::text_field(ui, text, name, hint, f32::INFINITY));
        };
        field(ui, &mut settings.name, "Name of the pod", "Commander");
        field(ui, &mut self.password, "Password", password_hint);
        form::choice(ui, "Who can find it", &mut settings.public, &[(false, "The invited"), (true, "Anyone")]);
    }

    pub fn ui(&mut self, ui: &mut Ui, password_hint: &str) {
        self.access(ui, password_hint);
        let settings = &mut self.settings;
        form::row(ui, "Seats", |ui| {
            let (mut seats, allowed) = (settings.seats as i64, settings.rules.variant.seats());
            form::stepper(ui, "the number of seats", &mut seats, *allowed.start() as i64..=*allowed.end() as i64);
            settings.seats = seats as usize;
        });
        form::choice(ui, "Decks", &mut settings.legal_decks_only, &[(true, "Legal ones"), (false, "Any")]);
    }

    pub fn password(&self) -> Option<String> {
        Some(self.password.clone()).filter(|password| !password.is_empty())
    }
}
