//! The player's name and avatar.

use egui::{Popup, Role, Sense, Ui, Vec2, WidgetInfo};
use rummage_net::{Avatar, Player};

use crate::media::avatar::{self, SIGNS};
use crate::store::files::FilePicker;
use crate::ui::failure;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, form};

pub struct ProfilePanel {
    name: String,
    picture: Task<Option<Avatar>>,
}

fn button(ui: &mut Ui, avatar: &Avatar, name: &str, side: f32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let palette = theme::of(ui.ctx());
    avatar::paint(ui.painter(), rect, avatar, if response.hovered() { palette.accent } else { palette.seat(0) });
    widgets::focus_ring(ui, &response, side / 2.0);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

impl ProfilePanel {
    pub fn new(player: &Player) -> ProfilePanel {
        ProfilePanel { name: player.details().profile.name, picture: Task::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.picture.is_running()
    }

    /// Stores the name that has been typed.
    pub fn keep(&self, ctx: &egui::Context, player: &Player) {
        if self.name != player.details().profile.name {
            super::edit(ctx, player, |details| details.profile.name = self.name.clone());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, player: &Player, picker: &FilePicker) {
        let mut chosen = self.picture.succeeded(ui.ctx()).flatten();
        widgets::caption(ui, "YOU");
        ui.horizontal(|ui| {
            let avatar = button(ui, &player.details().profile.avatar, "Change your avatar", size::BUTTON + size::GAP);
            Popup::menu(&avatar).show(|ui| {
                ui.set_width(6.0 * (size::BUTTON + size::GAP_SMALL));
                form::wrapped(ui, |ui| {
                    for (sign, (_, name)) in (0..).map(Avatar::BuiltIn).zip(SIGNS) {
                        if button(ui, &sign, &format!("Avatar: {name}"), size::BUTTON).clicked() {
                            chosen = Some(sign);
                            ui.close();
                        }
                    }
                });
                if Button::secondary("A picture of your own…").width(ui.available_width()).show(ui).clicked() {
                    let pick = picker.clone();
                    self.picture.start(ui.ctx(), move || {
                        let avatar = pick("Choose a picture").map(|file| avatar::from_file(&file)).transpose();
                        avatar.map_err(|cause| failure("That picture can't be used", cause))
                    });
                    ui.close();
                }
            });
            if widgets::text_field(ui, &mut self.name, "Your name", "Your name", f32::INFINITY).lost_focus() {
                self.keep(ui.ctx(), player);
                self.name = player.details().profile.name;
            }
        });
        if let Some(avatar) = chosen {
            super::edit(ui.ctx(), player, |details| details.profile.avatar = avatar);
        }
        let blocked = player.details().blocked;
        if !blocked.is_empty() {
            form::wrapped(ui, |ui| {
                for (key, name) in blocked {
                    if Button::quiet(&format!("Unblock {name}")).small().show(ui).clicked() {
                        super::edit(ui.ctx(), player, |details| _ = details.blocked.remove(&key));
                    }
                }
            });
        }
    }
}
