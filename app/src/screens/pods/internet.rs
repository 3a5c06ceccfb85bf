//! How this machine meets others across the internet, and who is contacted for that.

use egui::Ui;
use rummage_net::PublicAddress;

use crate::store::Store;
use crate::store::links;
use crate::ui::failure;
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button, Tone, form};

#[derive(Default)]
pub struct InternetPanel {
    registering: Task<()>,
}

impl InternetPanel {
    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) {
        widgets::caption(ui, "OVER THE INTERNET");
        form::switch(ui, "Look up addresses", &mut store.settings.options.lookup);
        let notice = store.network().access.notice();
        widgets::weak(ui, notice.as_deref().unwrap_or("No STUN server and no DHT is contacted."));
        let typed = &mut store.settings.options.public_address;
        form::row(ui, "Public address", |ui| {
            widgets::text_field(ui, typed, "Public address", "if you have forwarded a port", f32::INFINITY)
        });
        match Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<PublicAddress>) {
            Some(Ok(address)) => _ = widgets::weak(ui, &format!("Forward UDP port {} to this machine.", address.port)),
            Some(Err(error)) => _ = widgets::notice(ui, Tone::Warning, error),
            None => {}
        }
        if links::CAN_REGISTER && Button::secondary("Let links open Rummage").small().show(ui).clicked() {
            let register = || links::register().map_err(|cause| failure("Links can't be set to open Rummage", cause));
            self.registering.start(ui.ctx(), register);
        }
        if self.registering.succeeded(ui.ctx()).is_some() {
            widgets::toast(ui.ctx(), Tone::Good, "An invite that you click now opens Rummage.");
        }
    }
}
