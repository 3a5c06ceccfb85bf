//! The room as it is opened from the table: who is here and how, the seats, the clocks and the invite.

use egui::{Context, Popup, ScrollArea, Ui};
use rummage_engine::rules::View;
use rummage_net::{Command, Member, Player, Pod, PodSettings, PodState, Room, Route, Stage};

use super::{listing, room as parts, seats};
use crate::screens::{house_rules, page};
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button};

/// Tells whether it stays open.
pub fn show(ctx: &Context, me: &Player, pod: &Pod, (state, room): (&PodState, &Room), view: &View) -> bool {
    let had_menu = Popup::is_any_open(ctx);
    let modal = widgets::modal(ctx, "The room", size::FORM, |ui| {
        let height = ctx.content_rect().height() - 5.0 * size::BUTTON_LARGE;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            widgets::caption(ui, "PLAYERS");
            for (seat, (member, player)) in room.players().zip(&view.players).enumerate() {
                let is_in_play = room.stage == Stage::Playing && player.lost.is_none();
                person(ui, me, pod, room, member, is_in_play.then_some(seat));
            }
            if room.spectators().next().is_some() {
                widgets::caption(ui, "WATCHING");
                room.spectators().for_each(|member| person(ui, me, pod, room, member, None));
            }
            parts::bans(ui, pod, room);
            parts::standings(ui, room);
            parts::differences(ui, room);
            widgets::caption(ui, "HOUSE RULES");
            parts::terms(ui, room);
            if room.owner == pod.me() {
                let mut rules = room.settings.rules.clone();
                house_rules::clocks(ui, &mut rules, true);
                if rules != room.settings.rules {
                    pod.send(Command::Settings(PodSettings { rules, ..room.settings.clone() }));
                }
            }
            parts::small_print(ui, state, room);
        });
        page::buttons(ui, |ui| {
            let closed = Button::main("Back to the table").show(ui).clicked();
            parts::copy_invite(ui, state);
            closed
        })
    });
    !modal.inner && (had_menu || !modal.should_close())
}

/// `seat` is theirs, if it is still in the game.
fn person(ui: &mut Ui, me: &Player, pod: &Pod, room: &Room, member: &Member, seat: Option<usize>) {
    let facts = [(member.key == room.owner).then(|| "♛ Owner".to_owned()), Some(presence(member))];
    listing::row(ui, &member.name, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), |ui| {
        if member.bot.is_none() && member.key != pod.me() {
            let more = Button::quiet("⋯").small().name(&format!("More on {}", member.name)).show(ui);
            Popup::menu(&more).show(|ui| {
                // A click within one frame raises the room too, which would cover the menu.
                ui.ctx().set_sublayer(more.layer_id, ui.layer_id());
                seats::member_menu(ui, Some(me), pod, room, member)
            });
        }
        let Some(seat) = seat.filter(|_| member.bot.is_some() || !member.connected) else { return };
        let (is_persons, is_player) = (member.bot.is_none() && !member.vacant, room.seat_of(pod.me()).is_some());
        let may_give = if is_persons { is_player } else { room.owner == pod.me() };
        if may_give {
            for spectator in room.spectators().filter(|spectator| spectator.connected) {
                let label = format!("Give to {}", spectator.name);
                if Button::secondary(&label).small().name(&format!("{label}: {}", member.name)).show(ui).clicked() {
                    pod.send(Command::Give { seat, to: spectator.key });
                }
            }
        } else if !is_player && (member.vacant || member.bot.is_some() && !room.settings.public) {
            let name = format!("Take this seat: {}", member.name);
            if Button::secondary("Take this seat").small().name(&name).show(ui).clicked() {
                pod.send(Command::Sit(seat));
            }
        }
    });
}

fn presence(member: &Member) -> String {
    let (route, ping) = match member {
        Member { bot: Some(_), .. } => return "A bot".to_owned(),
        Member { vacant: true, .. } => return "Nobody has taken this seat yet".to_owned(),
        Member { has_left: true, .. } => return "Has left".to_owned(),
        Member { connected: false, .. } => return "⚠ Away".to_owned(),
        Member { link: None, .. } => return "Here".to_owned(),
        Member { link: Some(link), .. } => *link,
    };
    let route = match route {
        Route::Direct => "Direct",
        Route::Punched => "Direct, through the routers",
        Route::Relayed => "Relayed",
    };
    format!("{route} · {} ms", ping.as_millis())
}
