//! The settings' page of pictures: the cards', the playmat and the avatar.

use egui::{Role, Sense, Ui, Vec2, WidgetInfo};
use rummage_net::Avatar;

use super::file_chooser::{self, FileChooser};
use crate::app::Shared;
use crate::avatar::{self, SIGNS};
use crate::playmat::{self, Playmat};
use crate::task::{Task, failure};
use crate::theme::{self, size};
use crate::widgets::{self, Button, Chip, Tone, form};

const CACHES: [(u32, &str); 4] = [(100, "100 MB"), (500, "500 MB"), (1000, "1 GB"), (4000, "4 GB")];

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Playmat,
    Avatar,
}

#[derive(Default)]
pub struct Decor {
    /// What a file is being chosen for.
    choosing: Option<Purpose>,
    chooser: FileChooser,
    /// Gives an avatar, or keeps a playmat.
    reading: Task<Option<Avatar>>,
    trouble: Option<String>,
}

/// The switch for Scryfall's pictures, and how they are coming.
pub fn card_pictures(ui: &mut Ui, shared: &mut Shared) {
    let options = &mut shared.settings.options.pictures;
    form::choice(ui, "Card pictures", &mut options.on, &[(false, "Painted"), (true, "From Scryfall")]);
    if options.on {
        form::choice(ui, "Keep on disk", &mut options.cache, &CACHES);
    }
    match shared.pictures.trouble() {
        Some(trouble) => widgets::notice(ui, Tone::Warning, &trouble),
        None => widgets::weak(ui, "Scryfall's are downloaded as cards come into view. Play never waits for one."),
    };
}

fn wear(shared: &mut Shared, avatar: Avatar) -> Result<(), String> {
    shared.settings.options.avatar = true;
    let worn = shared.player.as_ref()?.edit(|details| details.profile.avatar = avatar);
    worn.map_err(|cause| failure("That holds only until you quit", cause))
}

/// `None` is the seat's own shape.
fn avatar_button(ui: &mut Ui, avatar: Option<&Avatar>, name: &str, worn: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size::AVATAR), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, worn, format!("Avatar: {name}")));
    let palette = theme::of(ui.ctx());
    match avatar {
        Some(avatar) => avatar::paint(ui.painter(), rect, avatar, palette.seat(0)),
        None => widgets::paint_avatar(ui.painter(), rect.center(), rect.width(), 0),
    }
    if worn || response.hovered() {
        ui.painter().circle_stroke(rect.center(), rect.width() / 2.0, (if worn { 3.0 } else { 1.0 }, palette.accent));
    }
    widgets::focus_ring(ui, &response, size::AVATAR / 2.0);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

impl Decor {
    pub fn is_busy(&self) -> bool {
        self.chooser.is_busy() || self.reading.is_running()
    }

    pub fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let Some(read) = self.reading.finished() {
            let taken = read.and_then(|avatar| match avatar {
                Some(avatar) => wear(shared, avatar),
                None => {
                    (shared.settings.options.playmat, shared.mats.laid) = (Playmat::Own, None);
                    Ok(())
                }
            });
            self.choosing.take_if(|_| taken.is_ok());
            self.trouble = taken.err();
        }
        card_pictures(ui, shared);
        ui.separator();
        self.playmat(ui, shared);
        ui.separator();
        self.avatar(ui, shared);
    }

    fn playmat(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let chosen = &mut shared.settings.options.playmat;
        form::row(ui, "Playmat", |ui| {
            for (mat, name) in Playmat::BUILT_IN {
                if Chip::new(name).name(&format!("Playmat: {name}")).selected(*chosen == mat).show(ui).clicked() {
                    (*chosen, self.choosing) = (mat, None);
                }
            }
            self.offer_own(ui, Purpose::Playmat, "Playmat: your picture", *chosen == Playmat::Own);
        });
        if *chosen != Playmat::None && self.choosing.is_none() {
            form::row(ui, "", |ui| {
                let (_, board) = ui.allocate_space(ui.available_width() * egui::vec2(1.0, 0.18));
                ui.painter().rect_filled(board, size::RADIUS_PANEL, theme::of(ui.ctx()).background);
                playmat::paint(ui.painter(), board);
            });
        }
        self.choose(ui, shared, Purpose::Playmat);
    }

    fn avatar(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Ok(own) = shared.player.as_ref().map(|player| player.details().profile.avatar) else { return };
        let is_worn = shared.settings.options.avatar;
        form::row(ui, "Avatar", |ui| {
            shared.settings.options.avatar &= !avatar_button(ui, None, "the seat's shape", !is_worn);
            let signs = (0..).map(Avatar::BuiltIn).zip(SIGNS.map(|(_, name)| name));
            for (avatar, name) in signs.chain(matches!(own, Avatar::Picture(_)).then(|| (own.clone(), "your own"))) {
                if avatar_button(ui, Some(&avatar), name, is_worn && avatar == own) {
                    (self.trouble, self.choosing) = (wear(shared, avatar).err(), None);
                }
            }
            self.offer_own(ui, Purpose::Avatar, "Avatar: your picture", false);
        });
        self.choose(ui, shared, Purpose::Avatar);
        if let Some(trouble) = self.trouble.as_ref().filter(|_| self.choosing.is_none()) {
            widgets::notice(ui, Tone::Error, trouble);
        }
    }

    fn offer_own(&mut self, ui: &mut Ui, purpose: Purpose, name: &str, in_use: bool) {
        if Chip::new("Your picture…").name(name).selected(in_use).show(ui).clicked() {
            (self.choosing, self.trouble) = (Some(purpose).filter(|_| self.choosing != Some(purpose)), None);
        }
    }

    fn choose(&mut self, ui: &mut Ui, shared: &Shared, purpose: Purpose) {
        if self.choosing != Some(purpose) {
            return;
        }
        let button = Button::secondary("Choose a file…");
        let file = self.chooser.ui(ui, button, "Choose a picture", &shared.launch.pick_file);
        match &self.trouble {
            Some(trouble) => widgets::notice(ui, Tone::Error, trouble),
            None => widgets::weak(ui, "A PNG or JPEG file of up to 20 MB. You can drop it on this window."),
        };
        let Some(file) = file.or(file_chooser::dropped(ui.ctx(), "Drop a picture to use it")) else { return };
        let home = shared.launch.home.clone();
        self.reading.start(ui.ctx(), move || {
            let read = match purpose {
                Purpose::Playmat => playmat::keep(&home, &file).map(|()| None),
                Purpose::Avatar => avatar::from_file(&file).map(Some),
            };
            read.map_err(|cause| failure("That picture can't be used", cause))
        });
    }
}
