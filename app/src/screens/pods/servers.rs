//! The servers that the player has been to, and a field for another.

use egui::Ui;
use rummage_net::{NotAnAddress, Player, ServerAddress};

use super::{edit, entered, listing};
use crate::screens::page;
use crate::ui::widgets::{self, Button};

/// Gives the server whose lobby the player wants to enter. `typed` becomes its address.
pub fn show(ui: &mut Ui, player: &Player, typed: &mut String) -> Option<Result<ServerAddress, NotAnAddress>> {
    widgets::caption(ui, "SERVERS");
    let (details, mut go) = (player.details(), false);
    for (place, key) in &details.servers {
        let name = details.server_names.get(place).filter(|name| !name.is_empty()).unwrap_or(place);
        listing::row(ui, name, &format!("{place} · {}", key.short()), |ui| {
            if Button::secondary("Enter").name(&format!("Enter {name} at {place}")).show(ui).clicked() {
                (*typed, go) = (place.clone(), true);
            }
            if Button::quiet("Forget").name(&format!("Forget {name} at {place}")).show(ui).clicked() {
                edit(ui.ctx(), player, |details| details.forget_server(place));
            }
        });
    }
    go |= page::buttons(ui, |ui| {
        let go = Button::secondary("Enter its lobby").enabled(!typed.trim().is_empty()).show(ui).clicked();
        entered(&widgets::text_field(ui, typed, "Address of the server", "Its address", f32::INFINITY)) || go
    });
    widgets::weak(ui, "Anyone can run one, with “rummage serve”.");
    go.then(|| typed.parse())
}
