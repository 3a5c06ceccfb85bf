//! The seats of a room, with each one's player and deck, and the spectators.

use std::collections::HashMap;

use egui::{
    Align, Context, Label, Layout, Popup, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use rummage_engine::bot::Level;
use rummage_engine::catalog::starter_decks;
use rummage_net::{Command, DeckChoice, DeckSummary, Key, Member, Player, Pod, Reveal, Room, Stage};

use crate::media::avatar;
use crate::screens::{counted, deck_list, deck_tile, page};
use crate::store::Store;
use crate::store::decks::ShownCard;
use crate::ui::card;
use crate::ui::theme::{self, mix, size};
use crate::ui::widgets::{self, Button, Chip, form};

const LEAST: Vec2 = vec2(330.0, 132.0);
const TALLEST: f32 = 230.0;
const PADDING: f32 = 10.0;

#[derive(Clone, Copy)]
enum Picking {
    Own,
    Bot(usize, Level),
}

#[derive(Default)]
pub struct Seats {
    picking: Option<Picking>,
    /// Whose deck is laid open.
    inspecting: Option<Key>,
    commanders: HashMap<Key, (Vec<String>, Vec<ShownCard>)>,
}

/// What the seats' parts share in a frame.
#[derive(Clone, Copy)]
struct Here<'a> {
    store: &'a Store,
    pod: &'a Pod,
    room: &'a Room,
}

impl Here<'_> {
    fn is_owner(self) -> bool {
        self.room.owner == self.pod.me()
    }

    fn seat_bot(self, seat: usize, level: Level, deck: &rummage_engine::catalog::Deck) {
        if let Some(catalog) = self.store.cards.catalog() {
            self.pod.send(Command::Bot { seat, level, deck: DeckChoice::new(deck, Reveal::List, catalog) });
        }
    }
}

/// What can be done about a member.
pub fn member_menu(ui: &mut Ui, me: Option<&Player>, pod: &Pod, room: &Room, member: &Member) {
    let entry = |ui: &mut Ui, label, command| {
        if widgets::menu_entry(ui, label, "", true).clicked() {
            pod.send(command);
        }
    };
    if member.key == pod.me() {
        return entry(ui, "Stand up and watch", Command::Stand);
    }
    let is_person = member.bot.is_none() && !member.vacant;
    if let (true, Some(player)) = (is_person, me) {
        super::chat::person_menu(ui, &mut pod.chat(), player, member.key, &member.name);
    }
    if room.owner == pod.me() {
        entry(ui, if member.vacant { "Let a bot play it" } else { "Send away" }, Command::Kick(member.key));
        if is_person {
            entry(ui, "Ban", Command::Ban(member.key));
        }
    }
}

impl Seats {
    pub fn pick_own_deck(&mut self) {
        self.picking = Some(Picking::Own);
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &Store, pod: &Pod, room: &Room) {
        let here = Here { store, pod, room };
        self.commanders.retain(|key, _| room.member(*key).is_some());
        let (count, most) = (room.seats.len().max(1), page::fit(ui, LEAST.x).0);
        let (rows, columns) = (count.div_ceil(most), count.div_ceil(count.div_ceil(most)));
        let width = ((ui.available_width() + size::GAP_LARGE) / columns as f32 - size::GAP_LARGE).floor();
        let height = (ui.available_height() - 2.0 * size::BUTTON_LARGE) / rows as f32 - size::GAP_LARGE;
        let tile = vec2(width, height.min(TALLEST).min(width * 0.5).max(LEAST.y).floor());
        for (seat, rect) in page::grid(ui, room.seats.len(), columns, tile).into_iter().enumerate() {
            let palette = theme::of(ui.ctx());
            let (member, color) = (room.seated(seat), palette.seat(seat));
            let mine = member.is_some_and(|member| member.key == pod.me());
            let fill = if member.is_some() { mix(palette.panel, color, 0.06) } else { palette.background };
            let edge = Stroke::new(1.0, mix(palette.line, color, if mine { 1.0 } else { 0.2 }));
            ui.painter().rect(rect, size::RADIUS_PANEL, fill, edge, StrokeKind::Inside);
            let ui = &mut page::column(ui, &format!("seat {seat}"), rect.shrink(PADDING));
            match member {
                Some(member) => self.taken(ui, here, seat, member),
                None => empty(ui, here, seat),
            }
        }
        if room.spectators().next().is_some() {
            form::wrapped(ui, |ui| {
                widgets::caption(ui, "WATCHING");
                for member in room.spectators() {
                    let chip = Chip::new(&member.name).name(&format!("Spectator {}", member.name)).clickable().show(ui);
                    if member.key != pod.me() {
                        Popup::menu(&chip).show(|ui| member_menu(ui, store.player.as_ref().ok(), pod, room, member));
                    }
                }
            });
        }
        self.pick(ui.ctx(), here);
        self.inspect(ui.ctx(), here);
    }

    fn taken(&mut self, ui: &mut Ui, here: Here, seat: usize, member: &Member) {
        let (palette, rect, mine) = (theme::of(ui.ctx()), ui.max_rect(), member.key == here.pod.me());
        let names = member.deck.as_ref().map_or(&[][..], |deck| &deck.commanders);
        let (known, cards) = self.commanders.entry(member.key).or_default();
        if let Some(catalog) = here.store.cards.catalog().filter(|_| known != names) {
            (*known, *cards) = (names.to_vec(), ShownCard::all(names, catalog));
        }
        let face = Rect::from_min_size(rect.min, card::size((rect.height() / size::CARD_ASPECT).floor()));
        deck_tile::paint_commanders(ui.painter(), face, cards);
        deck_tile::preview(&ui.interact(face, ui.scope_id().with("face"), Sense::hover()), cards);

        let ui = &mut page::column(ui, "words", rect.with_min_x(face.right() + PADDING));
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL + 2.0;
        page::buttons(ui, |ui| {
            if member.bot.is_none() || here.is_owner() {
                let more = Button::quiet("⋯").small().name(&format!("More on {}", member.name)).show(ui);
                Popup::menu(&more)
                    .show(|ui| member_menu(ui, here.store.player.as_ref().ok(), here.pod, here.room, member));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let place = ui.allocate_space(Vec2::splat(size::AVATAR)).1;
                match member.bot {
                    Some(_) => widgets::paint_avatar(ui.painter(), place.center(), size::AVATAR, seat),
                    None => avatar::paint(ui.painter(), place, &member.avatar, palette.seat(seat)),
                }
                crate::media::voice::widgets::halo(ui, place, seat, &member.name);
                ui.add(Label::new(RichText::new(&member.name).font(theme::bold(size::TEXT_LARGE))).truncate());
            });
        });
        let led = if names.is_empty() { "No deck yet".into() } else { names.join(" and ") };
        ui.add(Label::new(RichText::new(led).color(palette.weak)).truncate());
        form::wrapped(ui, |ui| {
            let (state, color) = match member {
                Member { connected: false, bot: None, .. } => ("⚠ Away", palette.warning),
                Member { ready: true, .. } => ("✓ Ready", palette.good),
                _ => ("Not ready", palette.faint),
            };
            Chip::new(state).name(&format!("{}: {state}", member.name)).color(color).show(ui);
            let deck = member.deck.as_ref();
            let side = crate::ui::words::side(here.room.settings.rules.variant.sides(), seat, here.room.seats.len());
            let facts = [
                (side.is_some(), side.as_deref().unwrap_or_default(), palette.gold),
                (member.key == here.room.owner, "♛ Owner", palette.gold),
                (member.bot.is_some(), "Bot", palette.weak),
                (deck.is_some_and(|deck| !deck.legal), "⚠ Not legal", palette.warning),
                (deck.is_some_and(|deck| deck.legal && deck.doubtful), "Legality unknown", palette.weak),
                (deck.is_some_and(|deck| deck.lent > 0), "Cards the host lacks", palette.warning),
            ];
            facts
                .into_iter()
                .filter(|it| it.0)
                .for_each(|(_, words, color)| _ = Chip::new(words).color(color).show(ui));
        });
        form::wrapped(ui, |ui| {
            let picking = if mine {
                Some(Picking::Own)
            } else {
                member.bot.filter(|_| here.is_owner()).map(|it| Picking::Bot(seat, it))
            };
            let mut button = |label: &str| {
                Button::secondary(label).name(&format!("{label}: {}", member.name)).small().show(ui).clicked()
            };
            if picking.is_some() && here.room.stage == Stage::Gathering && button("Deck…") {
                self.picking = picking;
            }
            if member.deck.as_ref().is_some_and(|deck| deck.statistics.is_some()) && button("Look") {
                self.inspecting = Some(member.key);
            }
            if let Some(Picking::Bot(_, now)) = picking.filter(|_| here.room.stage == Stage::Gathering) {
                for (level, label, plays) in crate::screens::setup::LEVELS {
                    let name = format!("{}: {label}", member.name);
                    if Chip::new(label).name(&name).selected(level == now).show(ui).on_hover_text(plays).clicked() {
                        here.pod.send(Command::Level { seat, level });
                    }
                }
            }
        });
    }

    fn pick(&mut self, ctx: &Context, here: Here) {
        let Some(picking) = self.picking else { return };
        let Some(picked) = deck_tile::pick(ctx, "Choose a deck", &here.store.decks, None) else { return };
        self.picking = None;
        let Some(checked) = picked.and_then(|key| here.store.decks.get(&key)) else { return };
        match picking {
            Picking::Own => {
                here.pod.choose_deck(&checked.deck, here.pod.state().deck.map(|it| it.reveal()).unwrap_or_default())
            }
            Picking::Bot(seat, level) => here.seat_bot(seat, level, &checked.deck),
        }
    }

    fn inspect(&mut self, ctx: &Context, here: Here) {
        let member = self.inspecting.and_then(|key| here.room.member(key));
        let Some((member, deck)) = member.and_then(|member| Some((member, member.deck.as_ref()?))) else { return };
        let modal = widgets::modal(ctx, &format!("{}'s deck", member.name), size::FORM, |ui| {
            let area = ScrollArea::vertical().max_height(ctx.content_rect().height() - 5.0 * size::BUTTON_LARGE);
            area.show(ui, |ui| summary(ui, deck));
            page::buttons(ui, |ui| Button::secondary("Close").show(ui).clicked())
        });
        self.inspecting.take_if(|_| modal.should_close() || modal.inner);
    }
}

fn summary(ui: &mut Ui, deck: &DeckSummary) {
    if let Some(numbers) = &deck.statistics {
        let counts = [
            (numbers.cards, "card"),
            (numbers.lands, "land"),
            (numbers.creatures, "creature"),
            (numbers.game_changers, "Game Changer"),
            (numbers.assisted, "assisted card"),
        ];
        form::wrapped(ui, |ui| counts.map(|(count, noun)| Chip::new(&counted(count, noun)).show(ui)));
        deck_list::curve(ui, &numbers.curve.map(|count| u32::try_from(count).unwrap_or(u32::MAX)));
    }
    ui.columns(3, |columns| {
        for (ui, cards) in columns.iter_mut().zip(deck.list.chunks(deck.list.len().div_ceil(3).max(1))) {
            ui.spacing_mut().item_spacing.y = 2.0;
            cards.iter().for_each(|(count, name)| _ = ui.add(Label::new(format!("{count} {name}")).truncate()));
        }
    });
}

fn empty(ui: &mut Ui, here: Here, seat: usize) {
    ui.add_space(ui.available_height() / 2.0 - size::BUTTON);
    ui.vertical_centered(|ui| {
        let side = crate::ui::words::side(here.room.settings.rules.variant.sides(), seat, here.room.seats.len());
        widgets::weak(
            ui,
            &format!("Seat {} is free{}", seat + 1, side.map_or(String::new(), |side| format!(" · {side}"))),
        );
        let mut button = |label: &str| {
            Button::secondary(label).small().name(&format!("{label}: seat {}", seat + 1)).show(ui).clicked()
        };
        if here.room.seat_of(here.pod.me()).is_none() && button("Sit here") {
            here.pod.send(Command::Sit(seat));
        }
        if here.is_owner() && button("Add a bot") {
            let led = |deck: &&rummage_engine::catalog::Deck| {
                let decks = here.room.players().filter_map(|member| member.deck.as_ref());
                decks.filter(|it| deck.commanders.iter().any(|card| it.commanders.contains(&card.name))).count()
            };
            starter_decks()
                .iter()
                .min_by_key(led)
                .into_iter()
                .for_each(|deck| here.seat_bot(seat, Level::default(), deck));
        }
    });
}
