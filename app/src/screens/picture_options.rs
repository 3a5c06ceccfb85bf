//! The settings' page of pictures: the cards', the playmat and the avatar.

use egui::{Role, Sense, Ui, Vec2, WidgetInfo};
use rummage_net::{Avatar, Player};

use super::file_chooser::{self, FileChooser};
use crate::media::Media;
use crate::media::avatar::{self, SIGNS};
use crate::media::pictures::Pictures;
use crate::media::playmat;
use crate::store::Store;
use crate::ui::options::{PictureOptions, Playmat};
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};
use crate::ui::{Failure, failure};

const CACHES: [(u32, &str); 4] = [(100, "100 MB"), (500, "500 MB"), (1000, "1 GB"), (4000, "4 GB")];

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Playmat,
    Avatar,
}

#[derive(Default)]
pub struct PicturesPage {
    /// What a file is being chosen for.
    choosing: Option<Purpose>,
    chooser: FileChooser,
    /// Gives an avatar, or keeps a playmat.
    reading: Task<Option<Avatar>>,
    error: Option<Failure>,
}

/// The switch for Scryfall's pictures, and how they are coming.
pub fn card_pictures(ui: &mut Ui, options: &mut PictureOptions, pictures: &Pictures) {
    form::choice(ui, "Card pictures", &mut options.on, &[(false, "Painted"), (true, "From Scryfall")]);
    if options.on {
        form::choice(ui, "Keep on disk", &mut options.cache, &CACHES);
    }
    match pictures.error() {
        Some(error) => widgets::notice(ui, Tone::Warning, &error),
        None => widgets::weak(ui, "Scryfall's are downloaded as cards come into view. Play never waits for one."),
    };
}

fn set_avatar(player: &Player, is_shown: &mut bool, avatar: Avatar) -> Result<(), Failure> {
    *is_shown = true;
    let worn = player.edit(|details| details.profile.avatar = avatar);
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

impl PicturesPage {
    pub fn is_busy(&self) -> bool {
        self.chooser.is_busy() || self.reading.is_running()
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store, media: &mut Media) {
        if let Some(read) = self.reading.finished() {
            let taken = read.and_then(|avatar| match avatar {
                Some(avatar) => set_avatar(&store.player.clone()?, &mut store.settings.options.avatar, avatar),
                None => {
                    (store.settings.options.playmat, media.playmats.loaded) = (Playmat::Own, None);
                    Ok(())
                }
            });
            self.choosing.take_if(|_| taken.is_ok());
            self.error = taken.err();
        }
        card_pictures(ui, &mut store.settings.options.pictures, &media.pictures);
        ui.separator();
        self.playmat(ui, store);
        ui.separator();
        self.avatar(ui, store);
    }

    fn playmat(&mut self, ui: &mut Ui, store: &mut Store) {
        let chosen = &mut store.settings.options.playmat;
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
        self.choose(ui, store, Purpose::Playmat);
    }

    fn avatar(&mut self, ui: &mut Ui, store: &mut Store) {
        let Ok(player) = &store.player else { return };
        let own = player.details().profile.avatar;
        let is_worn = store.settings.options.avatar;
        form::row(ui, "Avatar", |ui| {
            store.settings.options.avatar &= !avatar_button(ui, None, "the seat's shape", !is_worn);
            let signs = (0..).map(Avatar::BuiltIn).zip(SIGNS.map(|(_, name)| name));
            for (avatar, name) in signs.chain(matches!(own, Avatar::Picture(_)).then(|| (own.clone(), "your own"))) {
                if avatar_button(ui, Some(&avatar), name, is_worn && avatar == own) {
                    (self.error, self.choosing) =
                        (set_avatar(player, &mut store.settings.options.avatar, avatar).err(), None);
                }
            }
            self.offer_own(ui, Purpose::Avatar, "Avatar: your picture", false);
        });
        self.choose(ui, store, Purpose::Avatar);
        if let Some(error) = self.error.as_ref().filter(|_| self.choosing.is_none()) {
            widgets::notice(ui, Tone::Error, error);
        }
    }

    fn offer_own(&mut self, ui: &mut Ui, purpose: Purpose, name: &str, in_use: bool) {
        if Chip::new("Your picture…").name(name).selected(in_use).show(ui).clicked() {
            (self.choosing, self.error) = (Some(purpose).filter(|_| self.choosing != Some(purpose)), None);
        }
    }

    fn choose(&mut self, ui: &mut Ui, store: &Store, purpose: Purpose) {
        if self.choosing != Some(purpose) {
            return;
        }
        let button = Button::secondary("Choose a file…");
        let file = self.chooser.ui(ui, button, "Choose a picture", &store.files.pick);
        match &self.error {
            Some(error) => widgets::notice(ui, Tone::Error, error),
            None => widgets::weak(ui, "A PNG or JPEG file of up to 20 MB. You can drop it on this window."),
        };
        let Some(file) = file.or(file_chooser::dropped(ui.ctx(), "Drop a picture to use it")) else { return };
        let home = store.home.clone();
        self.reading.start(ui.ctx(), move || {
            let read = match purpose {
                Purpose::Playmat => playmat::keep(&home, &file).map(|()| None),
                Purpose::Avatar => avatar::from_file(&file).map(Some),
            };
            read.map_err(|cause| failure("That picture can't be used", cause))
        });
    }
}
