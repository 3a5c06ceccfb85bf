//! A server's lobby: its pods, the player's friends, and chat.

use std::time::Duration;

use egui::{Context, Ui};
use rummage_engine::Variant;
use rummage_net::{
    Client, Connection, Ending, Filter, Invite, JoinOptions, Lobby, LobbyState, Presence, ServerAddress,
};

use super::chat::ChatPanel;
use super::hosting::PodForm;
use super::{FriendsScreen, PodScreen, edit, entered, listing};
use crate::screens::Screen;
use crate::screens::page::{self, Page};
use crate::screens::{counted, variants};
use crate::store::Store;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const PODS_SHOWN: usize = 100;
const NEAR: Duration = Duration::from_millis(100);

pub struct LobbyScreen {
    client: Client,
    lobby: Lobby,
    filter: Filter,
    /// For quick join and a new pod.
    variant: Variant,
    server_password: String,
    chat: ChatPanel,
    creating: Option<PodForm>,
    /// Of the pod that the server was asked to make.
    password: Option<String>,
}

impl LobbyScreen {
    pub fn enter(client: Client, server: &ServerAddress) -> Screen {
        let (lobby, filter, chat) = (Lobby::enter(&client, server), Filter::default(), ChatPanel::new("Lobby"));
        let (variant, server_password, creating, password) = Default::default();
        Screen::Lobby(Box::new(LobbyScreen {
            client,
            lobby,
            filter,
            variant,
            server_password,
            chat,
            creating,
            password,
        }))
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &Store) -> Option<Screen> {
        let (ctx, state) = (&ui.ctx().clone(), self.lobby.state());
        std::iter::from_fn(|| self.lobby.take_notice()).for_each(|notice| widgets::toast(ctx, Tone::Warning, notice));
        let connected = state.connection == Connection::Connected;
        let title = if state.name.is_empty() { state.server.place() } else { state.name.clone() };
        let mut page = Page::new(ui, &title, size::PAGE, |ui| {
            if Button::main("Quick join").enabled(connected).show(ui).clicked() {
                self.lobby.quick_join(self.variant);
            }
            if Button::secondary("New pod…").enabled(connected).show(ui).clicked() {
                let mut form = PodForm::default();
                (form.settings.public, form.settings.rules.variant) = (true, self.variant);
                form.settings.seats = variants::seats_for(self.variant, form.settings.seats);
                self.creating = Some(form);
            }
            if connected {
                widgets::weak(
                    ui,
                    &format!("{} · {} ms", counted(state.people.len(), "player"), state.ping.as_millis()),
                );
            }
        });
        let (mut pods, mut side) = page::with_side(&mut page.body);
        let chosen = page::scroll(&mut pods, "pods", |ui| {
            super::pod::connection(ui, state.connection);
            if matches!(state.connection, Connection::Ended(Ending::ServerPassword | Ending::TooManyTries)) {
                self.ask_for_password(ui, &state.server);
            } else if !state.notice.is_empty() {
                widgets::notice(ui, Tone::Plain, &state.notice);
            }
            connected.then(|| [self.pods(ui, &state), self.friends(ui, &state)]).into_iter().flatten().flatten().next()
        });
        widgets::panel(&mut side, |ui| self.chat.ui(ui, &self.lobby, &self.client, &store.files.place, false));
        self.create(ctx);
        let made =
            self.lobby.take_invite().map(|it| (it, JoinOptions { password: self.password.take(), spectate: false }));
        match chosen.or(made) {
            Some((invite, options)) => {
                Some(PodScreen::join(self.client.clone(), invite, options, &store.settings.options))
            }
            None => page.back.then(|| FriendsScreen::open(ctx, store, String::new()))?,
        }
    }

    fn ask_for_password(&mut self, ui: &mut Ui, server: &ServerAddress) {
        let typed = &mut self.server_password;
        let again = page::buttons(ui, |ui| {
            let again = Button::main("Try again").show(ui).clicked();
            entered(&widgets::text_field(ui, typed, "Password of the server", "Its password", f32::INFINITY)) || again
        });
        if again {
            let password = std::mem::take(typed);
            edit(ui.ctx(), &self.client.player, |details| {
                _ = details.server_passwords.insert(server.place(), password)
            });
            self.lobby = Lobby::enter(&self.client, server);
        }
    }

    fn pods(&mut self, ui: &mut Ui, state: &LobbyState) -> Option<(Invite, JoinOptions)> {
        let seats = variants::seats_for(self.variant, PodForm::default().settings.seats);
        variants::choose(ui, &mut self.variant, seats);
        let filter = &mut self.filter;
        widgets::text_field(ui, &mut filter.words, "Search the pods", "Search pods and players", f32::INFINITY);
        form::wrapped(ui, |ui| {
            let mut switched = |label, on: bool| on ^ Chip::new(label).selected(on).show(ui).clicked();
            filter.variant = switched("Only this way to play", filter.variant.is_some()).then_some(self.variant);
            filter.open_only = switched("With a free seat", filter.open_only);
            filter.no_password = switched("No password", filter.no_password);
            filter.server_run_only = switched("Run by the server", filter.server_run_only);
            filter.seats = switched("Four seats", filter.seats.is_some()).then_some(4);
            filter.bracket_cap = switched("Up to bracket 3", filter.bracket_cap.is_some()).then_some(3);
            filter.max_ping = switched("Under 100 ms", filter.max_ping.is_some()).then_some(NEAR);
        });
        let (pods, mut chosen) = (state.pods(filter), None);
        widgets::panel(ui, |ui| {
            widgets::caption(ui, &counted(pods.len(), "pod").to_uppercase());
            if pods.is_empty() {
                widgets::weak(ui, "Quick join opens one, and the next player to come joins you.");
            }
            for pod in pods.iter().take(PODS_SHOWN) {
                let options = ui.push_id((pod.host, pod.pod), |ui| listing::show(ui, pod)).inner;
                chosen = options.map(|options| (state.invite(pod), options)).or(chosen.take());
            }
        });
        chosen
    }

    fn friends(&self, ui: &mut Ui, state: &LobbyState) -> Option<(Invite, JoinOptions)> {
        let (friends, mut chosen) = (self.client.player.details().friends, None);
        widgets::panel(ui, |ui| {
            widgets::caption(ui, "FRIENDS");
            if friends.is_empty() {
                widgets::weak(ui, "Click a name in the chat or in a room to add a friend.");
            }
            for (key, name) in friends {
                match state.presence(key) {
                    Presence::Away => listing::row(ui, &name, "Away", |_| {}),
                    Presence::InLobby => listing::row(ui, &name, "In the lobby", |_| {}),
                    Presence::InPod(pod) => listing::row(ui, &name, &format!("In {}", pod.name), |ui| {
                        let verb = if pod.is_open() { "Join" } else { "Watch" };
                        if Button::secondary(verb).name(&format!("{verb} {name}")).show(ui).clicked() {
                            chosen =
                                Some((state.invite(&pod), JoinOptions { password: None, spectate: !pod.is_open() }));
                        }
                    }),
                }
            }
        });
        chosen
    }

    fn create(&mut self, ctx: &Context) {
        let Some(form) = &mut self.creating else { return };
        let answer =
            widgets::ask(ctx, "A pod on this server", Button::main("Open the pod"), "Cancel", |ui| form.ui(ui, "none"));
        if answer == Some(true) {
            self.password = form.password();
            self.lobby.create(form.settings.clone(), form.password());
        }
        self.creating.take_if(|_| answer.is_some());
    }
}
