//! A pod in a list: the LAN's, a server's, or the player's own recent ones.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use rummage_net::{JoinOptions, Listing};

use crate::ui::theme::{self, size};
use crate::ui::widgets::Button;

/// A name over a line of facts, with buttons from the right.
pub fn row<R>(ui: &mut Ui, name: &str, facts: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let room = vec2(ui.available_width(), size::BUTTON + size::GAP_SMALL);
    let row = ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
        let answer = buttons(ui);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(RichText::new(name).font(theme::bold(size::TEXT))).truncate());
            ui.add(Label::new(RichText::new(facts).small().color(theme::of(ui.ctx()).weak)).truncate());
        });
        answer
    });
    row.inner
}

/// Gives how the player wants to come in.
pub fn show(ui: &mut Ui, pod: &Listing) -> Option<JoinOptions> {
    let people: Vec<&str> = pod.people.iter().map(|(_, name)| name.as_str()).collect();
    let facts = [
        Some(pod.variant.name().into()),
        Some(if pod.playing { "Playing".into() } else { format!("{} of {} seats", pod.taken, pod.seats) }),
        pod.has_password.then(|| "password".into()),
        pod.bracket_cap.map(|cap| format!("up to bracket {cap}")),
        pod.run_by_server.then(|| "run by the server".into()),
        (!pod.ping.is_zero()).then(|| format!("{} ms", pod.ping.as_millis())),
        (!people.is_empty()).then(|| people.join(", ")),
    ];
    row(ui, &pod.name, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), |ui| {
        let join = Button::main("Join").name(&format!("Join {}", pod.name)).enabled(pod.is_open()).show(ui).clicked();
        let spectate = Button::secondary("Watch").name(&format!("Watch {}", pod.name)).show(ui).clicked();
        (join || spectate).then_some(JoinOptions { password: None, spectate })
    })
}
