//! A pod that the player is in: on the way in, in its room, or at its table.

use egui::{Align2, Area, Context, Id, Order, Ui, vec2};
use rummage_net::{Client, Command, Connection, Ending, Invite, JoinOptions, Pod, PodState, Remembered};
use rummage_net::{ShuffleCheck, Stage};

use super::chat::ChatPanel;
use super::room::RoomView;
use super::{FriendsScreen, entered, voice};
use crate::media::Media;
use crate::media::voice::Voice;
use crate::screens::GameScreen;
use crate::screens::Screen;
use crate::screens::page::{self, Page};
use crate::store::Store;
use crate::store::files::FilePlacer;
use crate::table::{ExtraPanels, TableKind, WindowRequest};
use crate::ui::options::Options;
use crate::ui::options::Sound;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone};
use crate::ui::{Failure, failure};

pub struct PodScreen {
    client: Client,
    pub pod: Pod,
    /// What another try at joining would use.
    retry: JoinOptions,
    room: RoomView,
    chat: ChatPanel,
    pub game: Option<GameScreen>,
    shuffle_told: bool,
    /// The room is open over the table.
    room_is_open: bool,
    /// The number of the newest line of chat that has sounded.
    heard: u64,
}

/// The pod's part of the table.
struct Table<'a> {
    pod: &'a Pod,
    client: &'a Client,
    chat: &'a mut ChatPanel,
    place: &'a FilePlacer,
    options: &'a mut Options,
    voice: &'a mut Voice,
}

impl ExtraPanels for Table<'_> {
    fn unread(&self) -> Option<(usize, bool)> {
        let chat = self.pod.chat();
        let each = chat.channels().into_iter().map(|channel| chat.unread(channel));
        Some(each.fold((0, false), |(lines, for_me), it| (lines + it.lines, for_me || it.mentions > 0)))
    }

    fn chat(&mut self, ui: &mut Ui, focus: bool) {
        self.chat.ui(ui, self.pod, self.client, self.place, focus);
    }

    fn voice(&mut self, ui: &mut Ui) {
        voice::chip(ui, self.options, self.voice, self.pod);
    }
}

/// Says how the connection stands, unless it is well.
pub fn connection(ui: &mut Ui, connection: Connection) {
    let (tone, words) = match connection {
        Connection::Connected => return,
        Connection::Connecting => (Tone::Plain, "Connecting…".into()),
        Connection::Reconnecting(why) => (Tone::Warning, format!("Reconnecting by itself. {why}")),
        Connection::Ended(why @ Ending::PasswordNeeded) => (Tone::Plain, why.to_string()),
        Connection::Ended(why) => (Tone::Error, why.to_string()),
    };
    widgets::notice(ui, tone, &words);
}

impl PodScreen {
    pub fn of(client: Client, pod: Pod, options: &Options) -> Screen {
        Screen::Pod(Box::new(PodScreen::new(client, pod, options)))
    }

    fn new(client: Client, pod: Pod, options: &Options) -> PodScreen {
        pod.prefer(options.preferences());
        let (retry, room, chat) = (JoinOptions::default(), RoomView::default(), ChatPanel::new("Table"));
        PodScreen { client, pod, retry, room, chat, game: None, shuffle_told: false, room_is_open: false, heard: 0 }
    }

    pub fn join(client: Client, invite: Invite, options: JoinOptions, settings: &Options) -> Screen {
        let pod = Pod::join(&client, invite, options.clone());
        Screen::Pod(Box::new(PodScreen { retry: options, ..PodScreen::new(client, pod, settings) }))
    }

    pub fn resume(client: Client, pod: &Remembered, options: &Options) -> Result<Screen, Failure> {
        let pod = Pod::resume(&client, pod).map_err(|cause| failure("The pod can't be opened", cause))?;
        Ok(PodScreen::of(client, pod, options))
    }

    pub fn is_busy(&self) -> bool {
        self.room.editor.as_ref().is_some_and(|editor| editor.is_busy())
    }

    /// Waits a moment for the others to be told.
    pub fn close(self) {
        self.pod.close();
    }

    fn table_kind(&self, state: &PodState) -> TableKind {
        let is_mine = state.room.as_ref().is_some_and(|room| room.owner == self.pod.me() && !room.run_by_server);
        if is_mine { TableKind::Host } else { TableKind::Guest }
    }

    /// What quitting now would do.
    pub fn at_stake(&self) -> Option<&'static str> {
        let state = self.pod.state();
        let (room, table_kind) = (state.room.as_ref()?, self.table_kind(&state));
        match (room.stage, table_kind) {
            _ if matches!(state.connection, Connection::Ended(_)) => None,
            (Stage::Playing, TableKind::Host) => Some(table_kind.on_leaving()),
            (Stage::Playing, _) => self.game.as_ref()?.table.is_being_played().then(|| table_kind.on_leaving()),
            (_, TableKind::Host) => {
                let has_guests = room.members.iter().any(|it| it.bot.is_none() && it.key != room.owner);
                has_guests.then_some("The pod closes for everyone in it.")
            }
            _ => None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store, media: &mut Media) -> Option<Screen> {
        let (ctx, state) = (&ui.ctx().clone(), self.pod.state());
        self.update(ctx, &state, store, media);
        state.room.iter().for_each(|room| voice::captions(ctx, &media.voice, room));
        let is_over = self.game.as_ref().is_some_and(|game| game.table.view().outcome.is_some());
        let is_out = matches!(state.connection, Connection::Ended(_)) && !is_over;
        let left = match (&state.room, &mut self.game) {
            (Some(room), Some(game)) if !is_out => {
                let person = |seat| room.seated(seat).filter(|it| it.bot.is_none()).map(|it| it.avatar.clone());
                game.table.set_avatars((0..room.seats.len()).map(person).collect());
                game.began = Some(room.began).filter(|began| *began > 0);
                self.room_is_open &= !game.table.is_voting();
                if self.room_is_open {
                    let view = game.table.view();
                    self.room_is_open =
                        super::room_in_game::show(ctx, &self.client.player, &self.pod, (&state, room), view);
                }
                let (pod, client, chat) = (&self.pod, &self.client, &mut self.chat);
                let (place, options, voice) = (&store.files.place, &mut store.settings.options, &mut media.voice);
                let window_request = game.draw(ui, &mut Table { pod, client, chat, place, options, voice });
                show_connection(ctx, &state);
                match game.follow_up(ctx, store, media, window_request)? {
                    WindowRequest::Leave => true,
                    WindowRequest::OpenRoom => {
                        self.room_is_open = true;
                        false
                    }
                    _ => {
                        if room.owner == self.pod.me() && room.stage == Stage::Over {
                            self.pod.send(Command::Rematch);
                        }
                        self.game = None;
                        false
                    }
                }
            }
            (Some(_), None) if !is_out && self.room.editor.is_some() => {
                self.room.editor = self.room.editor.take()?.ui(ui, store, &self.pod);
                false
            }
            (Some(room), None) if !is_out => {
                let at_stake = self.at_stake();
                let (left, mut side) = self.room.ui(ui, store, &self.pod, (&state, room), at_stake);
                widgets::panel(&mut side, |ui| {
                    voice::chip(ui, &mut store.settings.options, &mut media.voice, &self.pod);
                    ui.separator();
                    self.chat.ui(ui, &self.pod, &self.client, &store.files.place, false)
                });
                left
            }
            _ => return self.outside(ui, store, &state),
        };
        // A game that is left half played keeps its seat.
        if left && !self.game.as_ref().is_some_and(|game| game.table.is_being_played()) {
            self.pod.leave();
        }
        left.then_some(Screen::Menu)
    }

    fn update(&mut self, ctx: &Context, state: &PodState, store: &Store, media: &Media) {
        std::iter::from_fn(|| self.pod.take_notice()).for_each(|notice| widgets::toast(ctx, Tone::Warning, notice));
        if state.room.is_some()
            && let Some(game) = self.pod.take_match()
        {
            let mut game = GameScreen::new(game, self.table_kind(state), &store.settings.options);
            game.decks.extend(state.deck.as_ref().and_then(|choice| store.decks.find(choice.deck())));
            self.game = Some(game);
        }
        let chat = self.pod.chat();
        let is_anothers = |key| key != chat.me() && !chat.is_muted(key);
        let said = chat.entries().rev().find(|it| it.line.from.as_ref().is_some_and(|(key, _)| is_anothers(*key)));
        if let Some(said) = said.filter(|said| said.line.number > self.heard) {
            self.heard = said.line.number;
            media.play(Sound::Message, &store.settings.options.sound);
        }
        drop(chat);
        if let Some(check) = state.shuffle.filter(|_| !self.shuffle_told) {
            widgets::toast(
                ctx,
                if check == ShuffleCheck::Unfair { Tone::Error } else { Tone::Good },
                check.to_string(),
            );
        }
        self.shuffle_told = state.shuffle.is_some();
    }

    /// Before the player is in, and once they are out.
    fn outside(&mut self, ui: &mut Ui, store: &Store, state: &PodState) -> Option<Screen> {
        let doing = if state.waiting.is_some() { "Waiting for the players" } else { "Joining a pod" };
        let title = state.room.as_ref().map_or(doing, |room| &room.settings.name);
        let Page { back, body: ref mut ui } = Page::new(ui, title, size::FORM, |_| {});
        match state.connection {
            _ if let Some(waiting) = &state.waiting => {
                widgets::notice(ui, Tone::Plain, waiting);
                super::room::copy_invite(ui, state);
            }
            Connection::Ended(why @ Ending::Unreachable) => _ = widgets::notice(ui, Tone::Error, &state.explain(why)),
            Connection::Reconnecting(why @ Ending::Unreachable) => {
                _ = widgets::notice(ui, Tone::Warning, &format!("Reconnecting by itself. {}", state.explain(why)))
            }
            other => connection(ui, other),
        }
        if let Some(reach) = state.reach.as_ref().map(ToString::to_string).filter(|words| !words.is_empty()) {
            widgets::weak(ui, &reach);
        }
        if let (Connection::Ended(why), Some(invite)) = (state.connection, &state.invite) {
            let mut again = false;
            if matches!(why, Ending::PasswordNeeded | Ending::WrongPassword) {
                let field = widgets::text_field(
                    ui,
                    self.retry.password.get_or_insert_default(),
                    "Password",
                    "Password",
                    f32::INFINITY,
                );
                again = entered(&field);
                if !again && ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
            }
            let watch = matches!(why, Ending::Full | Ending::Begun);
            again |= page::buttons(ui, |ui| {
                Button::main(if watch { "Watch instead" } else { "Try again" }).show(ui).clicked()
            });
            if again {
                let options = JoinOptions { spectate: watch || self.retry.spectate, ..self.retry.clone() };
                return Some(PodScreen::join(self.client.clone(), invite.clone(), options, &store.settings.options));
            }
        }
        back.then(|| FriendsScreen::open(ui.ctx(), store, String::new()))?
    }
}

fn show_connection(ctx: &Context, state: &PodState) {
    if state.connection != Connection::Connected || state.waiting.is_some() {
        let area = Area::new(Id::unique("connection")).order(Order::Foreground).interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -size::GAP_LARGE)).show(ctx, |ui| {
            ui.set_width(size::MODAL);
            connection(ui, state.connection);
            state.waiting.iter().for_each(|waiting| _ = widgets::notice(ui, Tone::Warning, waiting));
        });
    }
}
