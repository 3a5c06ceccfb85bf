//! Playing with other people: finding a pod, its room, its chat and its game.

mod chat;
mod deck_editor;
mod friends;
mod hosting;
mod internet;
mod listing;
mod lobby;
mod pod;
mod profile;
mod room;
mod room_in_game;
mod seats;
mod servers;
mod voice;

pub(crate) use friends::FriendsScreen;
pub(crate) use lobby::LobbyScreen;
pub(crate) use pod::PodScreen;

use egui::{Context, Key, Response};
use rummage_net::{Details, Player};

use crate::ui::failure;
use crate::ui::widgets::{self, Tone};

/// Changes what is stored of the player, and tells them if that fails.
pub(super) fn edit(ctx: &Context, player: &Player, change: impl FnOnce(&mut Details)) {
    if let Err(cause) = player.edit(change) {
        widgets::toast(ctx, Tone::Error, failure("That holds only until you quit", cause));
    }
}

/// Whether Enter was pressed in this field.
fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
