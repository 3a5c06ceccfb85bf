//! A pod's room: the invite, the house rules, the seats, and getting ready.

use egui::{Align, Context, Layout, Popup, Ui};
use rummage_engine::catalog::Catalog;
use rummage_net::{Command, Pod, PodSettings, PodState, Reveal, Room, Stage};

use super::deck_editor::DeckEditor;
use super::hosting::PodForm;
use super::seats::Seats;
use crate::screens::house_rules::{self, RulesDialog};
use crate::screens::page::{self, Page};
use crate::screens::{counted, variants};
use crate::store::Store;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const REVEALS: [(Reveal, &str); 3] = [
    (Reveal::Commander, "Show the commander"),
    (Reveal::Statistics, "Show statistics"),
    (Reveal::List, "Show the list"),
];

const AFTER_THE_GAME: &str = "Whatever you show here, every player is sent every list after the game, to check the \
    shuffles. Their saves then hold your list.";

#[derive(Default)]
pub struct RoomView {
    seats: Seats,
    rules: Option<RulesDialog>,
    settings: Option<PodForm>,
    leaving: bool,
    /// While it is open, it has the room's place.
    pub editor: Option<DeckEditor>,
}

impl RoomView {
    /// Tells whether the player leaves, and gives the place for the chat.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        pod: &Pod,
        (state, room): (&PodState, &Room),
        at_stake: Option<&str>,
    ) -> (bool, Ui) {
        let ctx = &ui.ctx().clone();
        let mut page = Page::new(ui, &room.settings.name, size::PAGE, |ui| self.actions(ui, store, pod, state, room));
        let (mut main, side) = page::with_side(&mut page.body);
        let (upper, foot) = main.max_rect().split_top_bottom_at_y(main.max_rect().bottom() - size::BUTTON_LARGE);
        page::scroll(
            &mut page::column(&mut main, "room", upper.with_max_y(upper.bottom() - size::GAP)),
            "room",
            |ui| {
                super::pod::connection(ui, state.connection);
                variant(ui, pod, room);
                terms(ui, room);
                standings(ui, room);
                differences(ui, room);
                self.seats.ui(ui, store, pod, room);
                let deck = room.member(pod.me()).and_then(|me| me.deck.as_ref());
                if let Some(deck) = deck.filter(|deck| !deck.problems.is_empty()) {
                    let words = if deck.allowed {
                        "Your deck is not legal, but this pod allows it."
                    } else {
                        "Your deck can't be played here."
                    };
                    widgets::notice_with_list(ui, Tone::Warning, words, &deck.problems);
                }
                small_print(ui, state, room);
            },
        );
        self.foot(&mut page::within(&mut main, "foot", foot, Layout::right_to_left(Align::Center)), pod, state, room);
        self.dialogs(ctx, store.cards.catalog(), pod, room);

        self.leaving |= page.back;
        let leaves = match at_stake.filter(|_| self.leaving) {
            Some(words) => widgets::ask(ctx, "Leave this pod?", Button::harmful("Leave"), "Stay", |ui| {
                _ = widgets::weak(ui, words)
            }),
            None => Some(self.leaving),
        };
        self.leaving &= leaves.is_none();
        (leaves == Some(true), side)
    }

    fn actions(&mut self, ui: &mut Ui, store: &Store, pod: &Pod, state: &PodState, room: &Room) {
        copy_invite(ui, state);
        if room.owner == pod.me() && room.stage == Stage::Gathering {
            if Button::secondary("House rules").show(ui).clicked() {
                self.rules = Some(RulesDialog::new(&room.settings.rules, room.settings.seats, true));
            }
            if Button::secondary("Pod…").name("Pod settings").show(ui).clicked() {
                self.settings = Some(PodForm { settings: room.settings.clone(), password: String::new() });
            }
            if Button::secondary("Shuffle the seats").show(ui).clicked() {
                pod.send(Command::ShuffleSeats);
            }
        }
        if room.stage == Stage::Gathering && room.seat_of(pod.me()).is_some() {
            Popup::menu(&Button::secondary("Your deck").key("▾").show(ui)).show(|ui| {
                if widgets::menu_entry(ui, "Choose another…", "", true).clicked() {
                    self.seats.pick_own_deck();
                }
                if widgets::menu_entry(ui, "Import one…", "", true).clicked() {
                    self.editor = Some(DeckEditor::import());
                }
                if widgets::menu_entry(ui, "Edit it…", "", state.deck.is_some()).clicked() {
                    self.editor = state.deck.as_ref().and_then(|it| DeckEditor::edit(ui.ctx(), store, it.deck()));
                }
            });
            if self.editor.is_some() {
                pod.set_ready(false);
            }
        }
    }

    /// From right to left.
    fn foot(&mut self, ui: &mut Ui, pod: &Pod, state: &PodState, room: &Room) {
        let (owner, me) = (room.owner == pod.me(), room.players().find(|member| member.key == pod.me()));
        let large = |ui: &mut Ui, button: Button| button.large().show(ui).clicked();
        if room.stage != Stage::Gathering {
            if owner && room.stage == Stage::Over && large(ui, Button::main("Rematch")) {
                pod.send(Command::Rematch);
            }
            widgets::weak(
                ui,
                if room.stage == Stage::Over {
                    "The game is over. The pod's owner can call a rematch."
                } else {
                    "Shuffling…"
                },
            );
            return;
        }
        let obstacle = room.obstacle();
        if owner && large(ui, Button::main("Start game").enabled(obstacle.is_none())) {
            pod.send(Command::Start);
        }
        if let Some(me) = me {
            match &me.deck {
                None if large(ui, Button::main("Choose a deck")) => self.seats.pick_own_deck(),
                Some(_) if me.ready && large(ui, Button::secondary("Not ready")) => pod.set_ready(false),
                Some(deck) if !me.ready && large(ui, Button::main("Ready").enabled(deck.allowed)) => {
                    pod.set_ready(true)
                }
                _ => {}
            }
            if let Some(choice) = &state.deck {
                let now = REVEALS.iter().find(|(reveal, _)| *reveal == choice.reveal()).map_or("", |(_, words)| words);
                let button = Button::quiet(now).key("▾").name("What the others see of your deck").show(ui);
                Popup::menu(&button).show(|ui| {
                    ui.set_max_width(size::FORM / 2.0);
                    for (reveal, words) in REVEALS {
                        if widgets::menu_entry(ui, words, if words == now { "✓" } else { "" }, true).clicked() {
                            pod.choose_deck(choice.deck(), reveal);
                        }
                    }
                    ui.separator();
                    let words = egui::RichText::new(AFTER_THE_GAME).small().color(theme::of(ui.ctx()).weak);
                    ui.vertical(|ui| ui.label(words));
                });
            }
        }
        let words = obstacle.unwrap_or_else(|| "Everyone is ready.".into());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(words).color(theme::of(ui.ctx()).weak)).truncate());
        });
    }

    fn dialogs(&mut self, ctx: &Context, catalog: Option<&Catalog>, pod: &Pod, room: &Room) {
        if let Some(rules) = RulesDialog::show(&mut self.rules, ctx, catalog) {
            pod.send(Command::Settings(PodSettings { rules, ..room.settings.clone() }));
        }
        let Some(form) = &mut self.settings else { return };
        let answer = widgets::ask(ctx, "This pod", Button::main("Apply"), "Cancel", |ui| {
            form.ui(ui, if room.has_password { "as it is" } else { "none" });
            form::wrapped(ui, |ui| {
                if room.has_password && Button::secondary("Remove the password").small().show(ui).clicked() {
                    pod.send(Command::Password(None));
                }
                if !room.standings.is_empty() && Button::secondary("Clear the standings").small().show(ui).clicked() {
                    pod.send(Command::ClearStandings);
                }
            });
            bans(ui, pod, room);
        });
        if answer == Some(true) {
            pod.send(Command::Settings(form.settings.clone()));
            form.password().into_iter().for_each(|password| pod.send(Command::Password(Some(password))));
        }
        self.settings.take_if(|_| answer.is_some());
    }
}

pub fn copy_invite(ui: &mut Ui, state: &PodState) {
    let invite = state.invite.as_ref().map(ToString::to_string);
    let label = if invite.is_some() { "Copy the invite" } else { "Making the invite…" };
    let button = Button::secondary(label).enabled(invite.is_some()).show(ui);
    if let Some(invite) = invite {
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(invite.as_str()));
        if button.clicked() {
            ui.ctx().copy_text(invite);
            widgets::toast(ui.ctx(), Tone::Good, "The invite is copied. Send it to your friends.");
        }
    }
}

/// Who can come, and who could read hidden cards.
pub fn small_print(ui: &mut Ui, state: &PodState, room: &Room) {
    let reach = state.reach.iter().map(ToString::to_string).filter(|words| !words.is_empty());
    let lists = (room.stage == Stage::Gathering).then(|| AFTER_THE_GAME.to_owned());
    for words in reach.chain([room.trust()]).chain(lists) {
        ui.label(egui::RichText::new(words).small().color(theme::of(ui.ctx()).weak));
    }
}

pub fn bans(ui: &mut Ui, pod: &Pod, room: &Room) {
    if room.banned.is_empty() {
        return;
    }
    form::wrapped(ui, |ui| {
        for (key, name) in &room.banned {
            if Button::secondary(&format!("Lift the ban on {name}")).small().show(ui).clicked() {
                pod.send(Command::Unban(*key));
            }
        }
    });
}

pub fn standings(ui: &mut Ui, room: &Room) {
    if room.standings.is_empty() {
        return;
    }
    form::wrapped(ui, |ui| {
        widgets::caption(ui, "STANDINGS");
        for standing in &room.standings {
            let (wins, games) = (counted(standing.wins as usize, "win"), counted(standing.games as usize, "game"));
            let draws = (standing.draws > 0).then(|| format!(" and {}", counted(standing.draws as usize, "draw")));
            Chip::new(&format!("{}: {wins}{} in {games}", standing.name, draws.unwrap_or_default())).show(ui);
        }
    });
}

pub fn differences(ui: &mut Ui, room: &Room) {
    if !room.differences.is_empty() {
        let words = "Some cards are played otherwise than a player's card data has them. Data of different ages can \
            cause that, and so can a forged card.";
        widgets::notice_with_list(ui, Tone::Warning, words, &room.differences);
    }
}

/// The owner can change it while the pod gathers.
fn variant(ui: &mut Ui, pod: &Pod, room: &Room) {
    let mut settings = room.settings.clone();
    let variant = &mut settings.rules.variant;
    if room.owner != pod.me() || room.stage != Stage::Gathering {
        form::wrapped(ui, |ui| {
            widgets::strong(ui, variant.name());
            widgets::weak(ui, variant.explanation());
        });
    } else if variants::choose(ui, variant, settings.seats) {
        settings.seats = variants::seats_for(*variant, settings.seats);
        pod.send(Command::Settings(settings));
    }
}

/// The house rules, with the unusual ones marked.
pub fn terms(ui: &mut Ui, room: &Room) {
    let (settings, warning) = (&room.settings, theme::of(ui.ctx()).warning);
    let mut terms = house_rules::summary(&settings.rules, settings.seats, true);
    terms.extend((!settings.legal_decks_only).then(|| ("Any deck, legal or not".into(), true)));
    terms.extend(room.has_password.then(|| ("Password".into(), false)));
    form::wrapped(ui, |ui| {
        for (words, unusual) in terms {
            if unusual { Chip::new(&words).color(warning) } else { Chip::new(&words) }.show(ui);
        }
    });
    for (words, cards) in [("Banned here", &settings.rules.banned), ("Allowed here", &settings.rules.allowed)] {
        if !cards.is_empty() {
            widgets::weak(ui, &format!("{words}: {}.", cards.join("; ")));
        }
    }
}
