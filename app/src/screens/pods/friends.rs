//! The ways into a pod: hosting, an invite, a recent pod, the local network, or a server.

use std::path::PathBuf;

use egui::{Context, Ui};
use rummage_net::{Client, Exposure, HostOptions, Invite, JoinOptions, Nearby, Pod, ServerAddress};

use super::hosting::PodForm;
use super::internet::InternetPanel;
use super::profile::ProfilePanel;
use super::{LobbyScreen, PodScreen, entered, listing, servers};
use crate::screens::Screen;
use crate::screens::page::{self, Page};
use crate::store::Store;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Tone, form};
use crate::ui::{Failure, failure};

pub struct FriendsScreen {
    client: Client,
    profile: ProfilePanel,
    form: PodForm,
    /// The saved game that the pod would go on with, and its name.
    save: Option<(PathBuf, String)>,
    internet: InternetPanel,
    /// Whether the server introduces and relays this player's guests.
    through_server: bool,
    invite: String,
    nearby: Result<Nearby, String>,
    /// The recent pod with an unfinished game that the player has asked to forget.
    forgetting: Option<Invite>,
}

/// A screen, or why the player can't go there.
type Way = Option<Result<Screen, Failure>>;

impl FriendsScreen {
    /// `invite` may be empty.
    pub fn open(ctx: &Context, store: &Store, invite: String) -> Option<Screen> {
        let client = store.client(ctx)?;
        let off = || Err("The search of your network is switched off.".into());
        let nearby = if store.loopback_only { off() } else { Nearby::search(&client) };
        let (profile, form) = (ProfilePanel::new(&client.player), PodForm::default());
        let (internet, save, forgetting) = (InternetPanel::default(), None, None);
        let screen =
            FriendsScreen { client, profile, form, save, internet, through_server: false, invite, nearby, forgetting };
        Some(Screen::Friends(Box::new(screen)))
    }

    /// To host a pod that goes on with this saved game.
    pub fn with_save(ctx: &Context, store: &Store, file: PathBuf, name: String) -> Option<Screen> {
        let mut screen = FriendsScreen::open(ctx, store, String::new())?;
        if let Screen::Friends(friends) = &mut screen {
            friends.form.settings.name.clone_from(&name);
            friends.save = Some((file, name));
        }
        Some(screen)
    }

    pub fn is_busy(&self) -> bool {
        self.profile.is_busy()
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        self.client.network = store.network();
        let mut page = Page::new(ui, "Play with friends", size::PAGE * 0.72, |_| {});
        let ways = page::scroll(&mut page.body, "friends", |ui| {
            ui.spacing_mut().item_spacing.x = size::GAP_LARGE;
            ui.columns_const(|[left, right]| {
                [&mut *left, &mut *right].into_iter().for_each(|ui| ui.spacing_mut().item_spacing.x = size::GAP);
                let panel = |ui: &mut Ui, content: &mut dyn FnMut(&mut Ui) -> Way| {
                    ui.vertical(|ui| widgets::panel(ui, |ui| content(ui)).inner).inner
                };
                left.vertical(|ui| {
                    widgets::panel(ui, |ui| self.profile.ui(ui, &self.client.player, &store.files.pick))
                });
                [
                    panel(left, &mut |ui| self.host(ui, store)),
                    panel(right, &mut |ui| {
                        let (invite, options) = self.join(ui)?;
                        self.profile.keep(ui.ctx(), &self.client.player);
                        Some(Ok(PodScreen::join(self.client.clone(), invite, options, &store.settings.options)))
                    }),
                    panel(right, &mut |ui| self.recent(ui, store)),
                    panel(right, &mut |ui| self.server(ui, &mut store.settings.options.server)),
                    panel(left, &mut |ui| {
                        self.internet.ui(ui, store);
                        None
                    }),
                ]
            })
        });
        let way = ways.into_iter().flatten().next().or(page.back.then_some(Ok(Screen::Menu)))?;
        self.profile.keep(ui.ctx(), &self.client.player);
        way.map_err(|error| widgets::toast(ui.ctx(), Tone::Error, error)).ok()
    }

    fn host(&mut self, ui: &mut Ui, store: &Store) -> Way {
        widgets::caption(ui, "HOST A POD");
        if let Some((_, name)) = &self.save {
            let words = format!("It goes on with “{name}”, in that game's seats and under its house rules.");
            widgets::notice(ui, Tone::Plain, &words);
            self.form.access(ui, "none");
        } else {
            self.form.ui(ui, "none");
        }
        let server = store.settings.options.server.trim().parse::<ServerAddress>().ok();
        if server.is_some() {
            form::choice(
                ui,
                "Guests come",
                &mut self.through_server,
                &[(false, "Directly"), (true, "By the server too")],
            );
        }
        if !Button::main("Host").large().width(ui.available_width()).show(ui).clicked() {
            return None;
        }
        self.profile.keep(ui.ctx(), &self.client.player);
        let exposure = if store.loopback_only { Exposure::loopback() } else { Exposure::everywhere() };
        let exposure = Exposure { server: server.filter(|_| self.through_server), ..exposure };
        let options = HostOptions { settings: self.form.settings.clone(), password: self.form.password(), exposure };
        let pod = match &self.save {
            Some((file, _)) => Pod::host_save(&self.client, options, file),
            None => Pod::host(&self.client, options),
        };
        let pod = pod.map_err(|cause| failure("The pod can't be opened", cause));
        Some(pod.map(|pod| PodScreen::of(self.client.clone(), pod, &store.settings.options)))
    }

    fn join(&mut self, ui: &mut Ui) -> Option<(Invite, JoinOptions)> {
        widgets::caption(ui, "JOIN A POD");
        let field = widgets::text_field(ui, &mut self.invite, "Invite", "Paste an invite: rummage:…", f32::INFINITY);
        let invite = Some(self.invite.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<Invite>);
        if let Some(Err(error)) = &invite {
            widgets::notice(ui, Tone::Warning, &error.to_string());
        }
        let invite = invite.and_then(Result::ok);
        let (join, spectate) = page::buttons(ui, |ui| {
            let join = Button::main("Join").width(size::TILE / 2.0).enabled(invite.is_some()).show(ui).clicked();
            (join || entered(&field), Button::secondary("Watch").enabled(invite.is_some()).show(ui).clicked())
        });
        let mut way =
            invite.filter(|_| join || spectate).map(|invite| (invite, JoinOptions { password: None, spectate }));
        widgets::caption(ui, "ON YOUR NETWORK");
        match self.nearby.as_ref().map(Nearby::pods) {
            Ok(pods) if pods.is_empty() => _ = widgets::weak(ui, "No open pod has been found yet."),
            Ok(pods) => {
                for (pod, invite) in pods {
                    way = listing::show(ui, &pod).map(|options| (invite, options)).or(way);
                }
            }
            Err(error) => _ = widgets::weak(ui, error),
        }
        way
    }

    fn recent(&mut self, ui: &mut Ui, store: &mut Store) -> Way {
        widgets::caption(ui, "RECENT PODS");
        let (mut opened, mut forgotten, lists) = (None, None, &store.games.lists);
        if lists.pods.is_empty() {
            widgets::weak(ui, "Pods that you have been in wait here, for a rematch.");
        }
        for pod in &lists.pods {
            let state =
                if pod.playing { "Unfinished game".into() } else { crate::ui::local_time::date(pod.time.as_secs()) };
            listing::row(ui, &pod.name, &format!("{state} · {}", pod.players.join(", ")), |ui| {
                let verb = if pod.is_hosted() { "Reopen" } else { "Rejoin" };
                let button = if pod.playing { Button::main(verb) } else { Button::secondary(verb) };
                if button.name(&format!("{verb} {}", pod.name)).show(ui).clicked() {
                    opened = Some(pod);
                }
                if Button::quiet("Forget").name(&format!("Forget {}", pod.name)).show(ui).clicked() {
                    if pod.playing && (pod.is_hosted() || !pod.spectating) {
                        self.forgetting = Some(pod.invite.clone());
                    } else {
                        forgotten = Some(pod.forget(&self.client.player));
                    }
                }
            });
            if self.forgetting.as_ref() == Some(&pod.invite) {
                let loss = match pod.is_needed() {
                    true => "This ends the unfinished game for good: nobody can go on with it without your copy.",
                    false => "Without your copy, the others may never get this game open.",
                };
                widgets::notice(ui, Tone::Warning, loss);
                ui.horizontal(|ui| {
                    if Button::harmful("Delete my copy").show(ui).clicked() {
                        (forgotten, self.forgetting) = (Some(pod.forget(&self.client.player)), None);
                    }
                    if Button::secondary("Keep it").show(ui).clicked() {
                        self.forgetting = None;
                    }
                });
            }
        }
        lists.errors.iter().for_each(|error| _ = widgets::notice(ui, Tone::Error, error));
        let way = opened.map(|pod| PodScreen::resume(self.client.clone(), pod, &store.settings.options));
        if let Some(outcome) = forgotten {
            store.games.reload(ui.ctx());
            return outcome.err().map(|cause| Err(failure("It was not forgotten", cause)));
        }
        way
    }

    fn server(&mut self, ui: &mut Ui, typed: &mut String) -> Way {
        let server = servers::show(ui, &self.client.player, typed)?;
        self.profile.keep(ui.ctx(), &self.client.player);
        Some(
            server
                .map(|server| LobbyScreen::enter(self.client.clone(), &server))
                .map_err(|cause| failure("That server can't be entered", cause)),
        )
    }
}
