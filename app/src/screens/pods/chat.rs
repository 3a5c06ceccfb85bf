//! The chat of a pod or a lobby. What people type is shown letter for letter.

use std::sync::MutexGuard;

use egui::accesskit::Live;
use egui::{Align, Label, Layout, Popup, RichText, ScrollArea, Sense, Ui};
use rummage_engine::catalog::Catalog;
use rummage_net::chat::{Channel, Chat, EMOTES, Entry, LineKind, Piece};
use rummage_net::{Client, Key, Lobby, Player, Pod};

use crate::screens::page;
use crate::store::files::FilePlacer;
use crate::ui::card;
use crate::ui::failure;
use crate::ui::local_time;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};

/// Older lines are found by searching.
const LINES_SHOWN: usize = 150;

/// The emotes that the window's fonts lack, each with a sign that they have.
const STAND_INS: [(char, char); 8] =
    [('🙂', '☺'), ('🤔', '😕'), ('👍', '✔'), ('👎', '✘'), ('👏', '★'), ('🔥', '♨'), ('💀', '☠'), ('👋', '✌')];

fn paintable(text: &str) -> String {
    text.chars().map(|letter| STAND_INS.iter().find(|it| it.0 == letter).map_or(letter, |it| it.1)).collect()
}

/// Where people talk.
pub trait ChatSource {
    fn chat(&self) -> MutexGuard<'_, Chat>;
    fn say(&self, channel: Channel, typed: &str);

    fn is_spectator(&self) -> bool {
        false
    }

    fn seat_of(&self, _person: Key) -> Option<usize> {
        None
    }
}

impl ChatSource for Pod {
    fn chat(&self) -> MutexGuard<'_, Chat> {
        Pod::chat(self)
    }

    fn say(&self, channel: Channel, typed: &str) {
        Pod::say(self, channel, typed);
    }

    fn is_spectator(&self) -> bool {
        self.seat_of(self.me()).is_none()
    }

    fn seat_of(&self, person: Key) -> Option<usize> {
        self.state().room?.seat_of(person)
    }
}

impl ChatSource for Lobby {
    fn chat(&self) -> MutexGuard<'_, Chat> {
        Lobby::chat(self)
    }

    fn say(&self, channel: Channel, typed: &str) {
        Lobby::say(self, channel, typed);
    }
}

pub struct ChatPanel {
    /// What the channel for everyone is called.
    everyone: &'static str,
    channel: Channel,
    typed: String,
    search: Option<String>,
    saving: Task<Option<std::path::PathBuf>>,
    offset_minutes: i32,
}

/// Muting, blocking and befriending.
pub fn person_menu(ui: &mut Ui, chat: &mut Chat, player: &Player, key: Key, name: &str) {
    let mut switch = |on: bool, labels: [&str; 2]| {
        widgets::menu_entry(ui, labels[usize::from(on)], "", true).clicked().then_some(!on)
    };
    let friend = switch(player.details().friends.contains_key(&key), ["Add as a friend", "Remove as a friend"]);
    let muted = switch(chat.is_muted(key), ["Mute", "Unmute"]);
    let blocked = switch(chat.is_blocked(key), ["Block", "Unblock"]);
    if let Some(friend) = friend {
        super::edit(ui.ctx(), player, |it| {
            _ = if friend { it.friends.insert(key, name.into()) } else { it.friends.remove(&key) }
        });
    }
    muted.into_iter().for_each(|muted| chat.mute(key, muted));
    if let Some(Err(cause)) = blocked.map(|blocked| chat.block(key, name, blocked)) {
        widgets::toast(ui.ctx(), Tone::Error, failure("That holds only until you quit", cause));
    }
}

impl ChatPanel {
    pub fn new(everyone: &'static str) -> ChatPanel {
        let (typed, saving, offset_minutes) = (String::new(), Task::default(), local_time::offset_minutes());
        ChatPanel { everyone, channel: Channel::Table, typed, search: None, saving, offset_minutes }
    }

    /// It fills the room that it is given.
    pub fn ui(&mut self, ui: &mut Ui, source: &dyn ChatSource, client: &Client, place: &FilePlacer, focus: bool) {
        if let Some(file) = self.saving.succeeded(ui.ctx()).flatten() {
            match source.chat().save(&file, self.offset_minutes) {
                Ok(()) => widgets::toast(ui.ctx(), Tone::Good, format!("Written to {}", file.display())),
                Err(cause) => widgets::toast(ui.ctx(), Tone::Error, failure("The chat was not written", cause)),
            }
        }
        form::wrapped(ui, |ui| self.channels(ui, source, client, place));
        if let Some(search) = &mut self.search {
            widgets::text_field(ui, search, "Search the chat", "Search all channels", f32::INFINITY);
        }
        let room = ui.available_rect_before_wrap();
        ui.allocate_rect(room, Sense::hover());
        let (lines, foot) = room.split_top_bottom_at_y(room.bottom() - size::BUTTON);
        let entries: Vec<Entry> = {
            let mut chat = source.chat();
            chat.mark_read(self.channel);
            match &self.search {
                Some(words) => chat.search(words).rev().take(LINES_SHOWN).cloned().collect(),
                None => chat.in_channel(self.channel).rev().take(LINES_SHOWN).cloned().collect(),
            }
        };
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
        area.show(&mut page::column(ui, "lines", lines.with_max_y(lines.bottom() - size::GAP_SMALL)), |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 3.0);
            ui.spacing_mut().interact_size.y = size::TEXT;
            for (age, entry) in entries.iter().enumerate().rev() {
                let row = ui.horizontal_wrapped(|ui| self.line(ui, source, client, entry)).response;
                let row = ui.interact(row.rect, row.id.with("spoken"), Sense::hover());
                row.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Chat: {}", entry.line)));
                if age == 0 {
                    ui.ctx().accesskit_node_builder(row.id, |node| node.set_live(Live::Polite));
                }
            }
        });
        self.field(&mut page::within(ui, "say", foot, Layout::right_to_left(Align::Center)), source, focus);
    }

    fn channels(&mut self, ui: &mut Ui, source: &dyn ChatSource, client: &Client, place: &FilePlacer) {
        let spectator = source.is_spectator();
        let mut chat = source.chat();
        let mut channels = chat.channels();
        channels.extend([self.channel].into_iter().chain(spectator.then_some(Channel::Spectators)));
        for channel in channels {
            let name = match channel {
                Channel::Table => self.everyone,
                Channel::Team => "Team",
                Channel::Spectators => "Spectators",
                Channel::Whisper(key) => chat.people().iter().find(|it| it.0 == key).map_or("Whisper", |it| &it.1),
            };
            let unread = chat.unread(channel).lines;
            let label = if unread > 0 && channel != self.channel { format!("{name} · {unread}") } else { name.into() };
            let color = if unread > 0 { theme::of(ui.ctx()).warning } else { theme::of(ui.ctx()).weak };
            let name = format!("Channel: {label}");
            if Chip::new(&label).name(&name).color(color).selected(channel == self.channel).show(ui).clicked() {
                (self.channel, self.search) = (channel, None);
            }
        }
        Popup::menu(&Chip::new("⋯").name("More on the chat").clickable().show(ui)).show(|ui| {
            let mut entry =
                |label: &str, on: bool| widgets::menu_entry(ui, label, if on { "✓" } else { "" }, true).clicked();
            if entry("Search", self.search.is_some()) {
                self.search = self.search.take().xor(Some(String::new()));
            }
            let (filter, save) =
                (entry("Hide rude words", client.player.details().word_filter), entry("Save to a file…", false));
            for (key, name) in chat.people().to_vec() {
                if chat.is_muted(key) && entry(&format!("Unmute {name}"), false) {
                    chat.mute(key, false);
                }
            }
            if filter {
                super::edit(ui.ctx(), &client.player, |details| details.word_filter ^= true);
            }
            if save {
                let place = place.clone();
                self.saving.start(ui.ctx(), move || Ok(place("Save the chat", "chat.txt")));
            }
        });
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        source: &dyn ChatSource,
        client: &Client,
        Entry { line, pieces, mentions_me, .. }: &Entry,
    ) {
        let palette = theme::of(ui.ctx());
        let (plain, bold) = (theme::sans(size::TEXT - 1.0), theme::bold(size::TEXT - 1.0));
        let time = RichText::new(line.clock(self.offset_minutes) + "  ").font(theme::sans(size::TEXT_SMALL - 2.0));
        ui.label(time.color(if *mentions_me { palette.warning } else { palette.faint }));
        // Only the host's own rolls and flips get the die.
        if line.kind == LineKind::Result {
            ui.label(RichText::new("⚄ ").color(palette.gold));
        }
        if let Some((key, name)) = &line.from {
            let color = source.seat_of(*key).map_or(palette.text, |seat| palette.seat(seat));
            let words = format!("{name}{} ", if line.kind == LineKind::Said { ":" } else { "" });
            let label = ui.add(Label::new(RichText::new(words).font(bold.clone()).color(color)).sense(Sense::CLICK));
            if *key != client.player.key() {
                Popup::menu(&label).show(|ui| {
                    if widgets::menu_entry(ui, "Whisper", "", true).clicked() {
                        self.channel = Channel::Whisper(*key);
                    }
                    person_menu(ui, &mut source.chat(), &client.player, *key, name);
                });
            }
        }
        let color = match line.kind {
            LineKind::Said => palette.text,
            LineKind::Result => palette.gold,
            LineKind::Emote | LineKind::Notice => palette.weak,
        };
        for piece in pieces {
            match piece {
                Piece::Text(text) => _ = ui.label(RichText::new(paintable(text)).font(plain.clone()).color(color)),
                Piece::Mention(_, text) => _ = ui.label(RichText::new(text).font(bold.clone()).color(palette.warning)),
                Piece::Card(name) => link(ui, &client.catalog, name),
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, source: &dyn ChatSource, mut focus: bool) {
        ui.spacing_mut().item_spacing.x = 2.0;
        Popup::menu(&Button::quiet("☺").one_row().name("Emotes").show(ui)).show(|ui| {
            ui.set_width(size::TILE);
            form::wrapped(ui, |ui| {
                for (name, sign) in EMOTES {
                    if Button::quiet(&paintable(sign)).name(name).show(ui).clicked() {
                        (self.typed, focus) = (format!("{}:{name}:", self.typed), true);
                        ui.close();
                    }
                }
            });
        });
        let field = widgets::text_field(ui, &mut self.typed, "Say something", "Say something, or /help", f32::INFINITY);
        let said = super::entered(&field) && !self.typed.trim().is_empty();
        if said {
            source.say(self.channel, &std::mem::take(&mut self.typed));
            ui.ctx().request_repaint();
        }
        if said || focus {
            field.request_focus();
        }
    }
}

fn link(ui: &mut Ui, catalog: &Catalog, name: &str) {
    let (palette, entry) = (theme::of(ui.ctx()), catalog.find(name));
    let words = RichText::new(entry.map_or(name, |entry| entry.name())).font(theme::bold(size::TEXT - 1.0));
    let response =
        ui.label(if entry.is_some() { words.color(palette.gold).underline() } else { words.color(palette.weak) });
    if let Some(entry) = entry.filter(|_| response.hovered()) {
        card::preview_card(
            ui.ctx(),
            ui.max_rect().with_min_y(response.rect.top()).with_max_y(response.rect.bottom()),
            entry.card(),
        );
    }
}
