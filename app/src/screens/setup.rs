//! Game set-up: the seats, their decks and the seed.

mod last_table;
mod opponents;

use std::hash::BuildHasher;
use std::sync::Arc;

use egui::{Align, CursorIcon, Layout, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use rummage_engine::bot::Level;
use rummage_engine::catalog::{Catalog, DeckFormat, Report, starter_decks};
use rummage_engine::{HouseRules, Seat, Setup};

use super::Screen;
use super::house_rules::{self, RulesDialog};
use super::page::{self, Page};
use super::{cards, counted, deck_tile, variants};
use crate::store::Store;
use crate::store::card_data::CardData;
use crate::store::decks::{CheckedDeck, DeckKey, Decks};
use crate::store::remembered::Opponents;
use crate::ui::card;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone};
use crate::ui::{Failure, failure};

const USUAL_SEATS: usize = 4;
/// The height of a seat's tile without its card.
const AROUND_CARD: f32 = 2.0 * PADDING + size::AVATAR + size::BUTTON + size::ROW + 3.0 * size::GAP;
const PADDING: f32 = 12.0;

pub(super) const LEVELS: [(Level, &str, &str); 4] = [
    (Level::Hard, "Hard", "Plays its ideas ahead before it commits to one."),
    (Level::Normal, "Normal", "Casts its spells, attacks and blocks to win."),
    (Level::Easy, "Easy", "Plays no tricks, and overlooks things."),
    (Level::Random, "Random", "Picks any legal move at random."),
];

struct Place {
    deck: DeckKey,
    /// Whether the player chose the deck. Otherwise it gives way when another seat takes it.
    chosen: bool,
    /// Whether the deck was drawn at random for the next game.
    drawn: bool,
    /// `None` for the player.
    bot: Option<Level>,
}

pub struct SetupScreen {
    /// The player's first.
    places: Vec<Place>,
    opponents: Opponents,
    /// Whether the last table has been looked for.
    restored: bool,
    seed: String,
    /// As it is being typed. It is stored when the screen is left.
    your_name: Option<String>,
    /// The seat whose deck is being picked.
    picking: Option<usize>,
    rules: HouseRules,
    changing_rules: Option<RulesDialog>,
    /// Decks that were built for another format than the variant's, as that one judges them.
    rechecked: Vec<(Arc<CheckedDeck>, DeckFormat, Report)>,
    /// Why the last game did not start.
    pub error: Option<Failure>,
}

impl Default for SetupScreen {
    fn default() -> SetupScreen {
        let you = Place { deck: DeckKey::Starter(0), chosen: false, drawn: false, bot: None };
        let mut screen = SetupScreen {
            places: vec![you],
            opponents: Opponents::default(),
            restored: false,
            seed: String::new(),
            your_name: None,
            picking: None,
            rules: HouseRules::default(),
            changing_rules: None,
            rechecked: Vec::new(),
            error: None,
        };
        (1..USUAL_SEATS).for_each(|_| screen.add_bot());
        screen
    }
}

fn seat_name(seat: usize) -> String {
    if seat == 0 { "You".into() } else { format!("Bot {seat}") }
}

impl SetupScreen {
    /// The starter deck that the fewest seats have.
    fn spare_starter(&self) -> DeckKey {
        let uses = |key: &DeckKey| self.places.iter().filter(|place| place.deck == *key).count();
        (0..starter_decks().len()).map(DeckKey::Starter).min_by_key(uses).unwrap_or(DeckKey::Starter(0))
    }

    fn add_bot(&mut self) {
        self.places.push(Place {
            deck: self.spare_starter(),
            chosen: false,
            drawn: false,
            bot: Some(Level::default()),
        });
    }

    /// Once the library is read, sets the last table up again, and draws the decks that are to be random.
    pub fn update(&mut self, store: &Store) {
        if store.decks.listing.decks.is_empty() || store.decks.is_busy() {
            return;
        }
        if !std::mem::replace(&mut self.restored, true)
            && let Some(last) = &store.settings.remembered.last_table
        {
            self.restore(last, &store.decks);
        }
        self.draw_opponents(&store.decks);
    }

    fn seat(&mut self, players: usize) {
        self.places.truncate(players);
        (self.places.len()..players).for_each(|_| self.add_bot());
        self.error = None;
    }

    fn choose(&mut self, seat: usize, deck: DeckKey) {
        let gives_way = self.places.iter().position(|place| place.deck == deck && place.bot.is_some() && !place.chosen);
        (self.places[seat].deck, self.places[seat].chosen) = (deck, true);
        if let Some(other) = gives_way.filter(|other| *other != seat) {
            (self.places[other].deck, self.places[other].drawn) = (self.spare_starter(), false);
        }
        self.error = None;
    }

    /// `None` if what was typed is no seed. With nothing typed, each game gets a new one.
    fn seed(&self) -> Option<u64> {
        match self.seed.trim() {
            "" => Some(std::hash::RandomState::new().hash_one(0) % 1_000_000_000),
            typed => typed.parse().ok(),
        }
    }

    /// Each seat's, the player's first.
    pub fn decks(&self) -> impl Iterator<Item = &DeckKey> {
        self.places.iter().map(|place| &place.deck)
    }

    /// The game as it is set up. Names that no card has are left out.
    pub fn game(&self, cards: &CardData, decks: &Decks, your_name: &str) -> Result<Setup, Failure> {
        let not_ready = || failure("The game can't start", "the cards are still loading");
        let catalog = cards.catalog().ok_or_else(not_ready)?;
        let mut seats: Vec<Seat> = Vec::new();
        for place in &self.places {
            let deck = decks.get(&place.deck).ok_or_else(not_ready)?;
            seats.push(seat(deck, self.rules.variant.format(), place.bot, catalog)?);
        }
        let seed = self
            .seed()
            .ok_or_else(|| failure("The seed must be a whole number", "type one such as 42, or leave it empty"))?;
        let mut setup = Setup { seats, rules: self.rules.clone(), seed: seed.into() };
        setup.name_seats(your_name);
        setup
            .deal_supplements(self.rules.variant.stock(catalog))
            .map_err(|cause| failure("The game can't start", cause))?;
        Ok(setup)
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store, your_deck: Option<DeckKey>) -> Option<Screen> {
        if let Some(deck) = your_deck {
            self.choose(0, deck);
        }
        let loaded = !store.decks.listing.decks.is_empty() && !store.decks.is_busy();
        for seat in 0..self.places.len() {
            if loaded && store.decks.get(&self.places[seat].deck).is_none() {
                self.places[seat] =
                    Place { deck: self.spare_starter(), chosen: false, drawn: false, ..self.places[seat] };
            }
        }
        let page = Page::new(ui, "New game", size::PAGE, |ui| self.player_count(ui));
        let body = page.body.max_rect();
        let (seats, foot) = body.split_top_bottom_at_y(body.bottom() - size::BUTTON_LARGE);
        let seats = &mut page::column(ui, "seats", seats.with_max_y(seats.bottom() - size::GAP));
        self.your_name.get_or_insert_with(|| store.player_name());
        let playable = page::scroll(seats, "seats", |ui| {
            if variants::choose(ui, &mut self.rules.variant, self.places.len()) {
                self.seat(variants::seats_for(self.rules.variant, self.places.len()));
                self.draw_again();
            }
            let has_opponents = self.choose_opponents(ui, &store.decks);
            let playable = self.warnings(ui, &mut store.cards, &store.decks) && has_opponents;
            self.seats(ui, &store.decks);
            playable
        });

        let right = &mut page::within(ui, "start", foot, Layout::right_to_left(Align::Center));
        let start =
            Button::main("Start game").large().width(size::COLUMN).enabled(loaded && playable).show(right).clicked();
        let left = &mut page::within(ui, "seed", foot, Layout::left_to_right(Align::Center));
        widgets::weak(left, "Shuffle seed");
        let seed = widgets::text_field(left, &mut self.seed, "Seed", "random", size::TILE * 0.6);
        if seed.on_hover_text("The same seed and decks deal the same game.").changed() {
            self.error = None;
        }
        let unusual =
            house_rules::summary(&self.rules, self.places.len(), false).into_iter().filter(|(_, unusual)| *unusual);
        let unusual: Vec<String> = unusual.map(|(words, _)| words).collect();
        let label = if unusual.is_empty() { "House rules".into() } else { format!("House rules · {}", unusual.len()) };
        let button = Button::secondary(&label).name("House rules").show(left);
        if button.clicked() {
            self.changing_rules = Some(RulesDialog::new(&self.rules, self.places.len(), false));
        }
        button.on_hover_text(if unusual.is_empty() {
            "Life, mulligans, bans and clocks.".into()
        } else {
            unusual.join("\n")
        });
        if let Some(rules) = RulesDialog::show(&mut self.changing_rules, ui.ctx(), store.cards.catalog()) {
            self.rules = rules;
        }
        self.pick_deck(ui, &store.decks);
        if let Some(name) = self.your_name.take_if(|_| start || page.back).filter(|name| *name != store.player_name())
            && let Ok(player) = &store.player
        {
            super::pods::edit(ui.ctx(), player, |details| details.profile.name = name);
        }
        if start { Some(Screen::Start) } else { page.back.then_some(Screen::Menu) }
    }

    fn player_count(&mut self, ui: &mut Ui) {
        let (count, allowed) = (self.places.len(), self.rules.variant.seats());
        if Button::secondary("+").name("More players").enabled(count < *allowed.end()).show(ui).clicked() {
            self.add_bot();
        }
        let label = RichText::new(counted(count, "player")).font(theme::bold(size::TEXT_LARGE));
        ui.add_sized(vec2(size::TILE * 0.55, size::BUTTON), egui::Label::new(label));
        if Button::secondary("−").name("Fewer players").enabled(count > *allowed.start()).show(ui).clicked() {
            self.places.pop();
        }
    }

    /// What the variant's format has against the deck.
    fn report<'a>(&'a mut self, deck: &'a Arc<CheckedDeck>, catalog: Option<&Catalog>) -> &'a Report {
        let format = self.rules.variant.format();
        let Some(catalog) = catalog.filter(|_| deck.deck.format != format) else { return &deck.report };
        self.rechecked.retain(|(old, its_format, _)| *its_format == format && Arc::strong_count(old) > 1);
        let known = self.rechecked.iter().position(|(other, ..)| Arc::ptr_eq(other, deck));
        let place = known.unwrap_or(self.rechecked.len());
        self.rechecked
            .extend(known.is_none().then(|| (deck.clone(), format, deck.deck.in_format(format).check(catalog))));
        &self.rechecked[place].2
    }

    /// Tells what is wrong with the decks, and whether the game can start all the same.
    fn warnings(&mut self, ui: &mut Ui, card_data: &mut CardData, decks: &Decks) -> bool {
        if let Some(error) = &self.error {
            widgets::notice(ui, Tone::Error, error);
        }
        let in_use = decks.listing.decks.iter().filter(|(key, _)| self.places.iter().any(|place| place.deck == *key));
        let decks: Vec<_> = in_use.map(|(_, deck)| deck.clone()).collect();
        if let Some(deck) = decks.iter().find(|deck| deck.report.needs_cards) {
            cards::offer(ui, card_data, deck);
            return false;
        }
        let format = self.rules.variant.format().name();
        let (mut illegal, mut doubtful) = (Vec::new(), Vec::new());
        for deck in decks {
            let against = card_data.catalog().map(|catalog| self.rules.check(&deck.deck, catalog)).unwrap_or_default();
            if !against.is_empty() {
                let points: Vec<String> = against.into_iter().map(|problem| problem.text).collect();
                widgets::notice_with_list(
                    ui,
                    Tone::Warning,
                    &format!("{} breaks the house rules.", deck.deck.name),
                    &points,
                );
            }
            let (name, report) = (&deck.deck.name, self.report(&deck, card_data.catalog()));
            let Some((first, others)) = report.problems.split_first() else {
                doubtful.extend(report.doubt.as_ref().map(|_| name.clone()));
                continue;
            };
            let mut text = first.to_string();
            if !others.is_empty() {
                text += &format!(" It has {}.", counted(others.len(), "more problem"));
            }
            if !report.unknown.is_empty() {
                text += " Unknown names are left out.";
            }
            illegal.push((name.clone(), text));
        }
        match &illegal[..] {
            [] => {}
            [(name, why)] => {
                _ = widgets::notice(ui, Tone::Warning, &format!("{name} is not legal, but the bots don't mind. {why}"))
            }
            several => {
                let points: Vec<String> = several.iter().map(|(name, why)| format!("{name}: {why}")).collect();
                let text = format!("These decks are not legal in {format}, but the bots don't mind.");
                widgets::notice_with_list(ui, Tone::Warning, &text, &points);
            }
        }
        if !doubtful.is_empty() {
            widgets::weak(
                ui,
                &format!(
                    "The card data does not tell whether {format} allows every card of {}.",
                    doubtful.join(" and ")
                ),
            );
        }
        true
    }

    fn seats(&mut self, ui: &mut Ui, decks: &Decks) {
        let count = self.places.len();
        let most = page::fit(ui, size::TILE - size::GAP_SMALL).0;
        let columns = count.div_ceil(count.div_ceil(most));
        let rows = count.div_ceil(columns) as f32;
        let (across, down) = (ui.available_width() + size::GAP_LARGE, ui.available_height());
        let width = (across / columns as f32 - size::GAP_LARGE).min(size::CARD_PREVIEW + 2.0 * PADDING).floor();
        let tallest = (down / rows - size::GAP_LARGE - AROUND_CARD) / size::CARD_ASPECT;
        let card = card::size(tallest.max(size::CARD_WITH_TEXT * 0.7).min(width - 2.0 * PADDING).floor());
        let tile = vec2(width, card.y + AROUND_CARD);
        // In the middle of the room.
        let spare = vec2(across - (width + size::GAP_LARGE) * columns as f32, down - (tile.y + size::GAP_LARGE) * rows);
        ui.add_space((spare.y / 2.0).max(0.0));
        for (seat, rect) in page::grid(ui, count, columns, tile).into_iter().enumerate() {
            self.tile(ui, seat, rect.translate(vec2(spare.x / 2.0, 0.0)), card, decks);
        }
    }

    fn tile(&mut self, ui: &mut Ui, seat: usize, rect: Rect, card: egui::Vec2, decks: &Decks) {
        let side = crate::ui::words::side(self.rules.variant.sides(), seat, self.places.len());
        let (palette, name, place) = (theme::of(ui.ctx()), seat_name(seat), &mut self.places[seat]);
        let color = palette.seat(seat);
        let edge = Stroke::new(1.0, theme::mix(palette.line, color, if seat == 0 { 1.0 } else { 0.2 }));
        ui.painter().rect(rect, size::RADIUS_PANEL, theme::mix(palette.panel, color, 0.06), edge, StrokeKind::Inside);
        let ui = &mut page::within(ui, &name, rect.shrink(PADDING), Layout::top_down(Align::Center));
        let row = |height| (vec2(rect.width() - 2.0 * PADDING, height), Layout::left_to_right(Align::Center));
        let (room, layout) = row(size::AVATAR);
        ui.allocate_ui_with_layout(room, layout, |ui| {
            widgets::avatar(ui, seat, size::AVATAR, &format!("Seat {}", seat + 1));
            if let Some(typed) = self.your_name.as_mut().filter(|_| seat == 0) {
                let width = ui.available_width() * if side.is_some() { 0.4 } else { 1.0 };
                let field =
                    egui::TextEdit::singleline(typed).font(theme::bold(size::TEXT_LARGE)).hint_text("Your name");
                ui.add(field.desired_width(width)).accessible_name("Your name").on_hover_text("Your name");
            } else {
                widgets::strong(ui, &name);
            }
            if let Some(side) = &side {
                Chip::new(side).name(&format!("{name}: {side}")).color(palette.gold).show(ui);
            }
        });

        let deck = decks.get(&place.deck);
        let commanders = deck.map_or(&[][..], |deck| &deck.commanders);
        let (face, picture) = ui.allocate_exact_size(card, Sense::CLICK);
        picture.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name}: commander")));
        deck_tile::paint_commanders(ui.painter(), face, commanders);
        if card.x < size::COLUMN || commanders.len() > 1 {
            deck_tile::preview(&picture, commanders);
        }
        let title = deck.map_or("Loading…", |deck| &deck.deck.name);
        let button =
            Button::secondary(title).one_row().key("▾").width(room.x).name(&format!("{name}: {title}")).show(ui);
        if button.clicked() || picture.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.picking = Some(seat);
        }

        let (room, layout) = row(size::ROW);
        ui.allocate_ui_with_layout(room, layout, |ui| match (&mut place.bot, deck) {
            (Some(bot), _) => {
                for (level, label, plays) in LEVELS {
                    if Chip::new(label)
                        .name(&format!("{name}: {label}"))
                        .color(color)
                        .selected(*bot == level)
                        .show(ui)
                        .on_hover_text(plays)
                        .clicked()
                    {
                        *bot = level;
                    }
                }
            }
            (None, Some(deck)) => {
                let (state, color) = deck_tile::state(deck, palette);
                Chip::new(&state).color(color).show(ui);
            }
            (None, None) => {}
        });
    }

    fn pick_deck(&mut self, ui: &Ui, decks: &Decks) {
        let Some(seat) = self.picking else { return };
        let title =
            if seat == 0 { "Choose your deck".into() } else { format!("Choose a deck for {}", seat_name(seat)) };
        let Some(picked) = deck_tile::pick(ui.ctx(), &title, decks, Some(&self.places[seat].deck)) else { return };
        self.picking = None;
        if let Some(deck) = picked {
            self.choose(seat, deck);
        }
    }
}

fn seat(checked: &CheckedDeck, format: DeckFormat, bot: Option<Level>, catalog: &Catalog) -> Result<Seat, Failure> {
    let mut deck = checked.deck.in_format(format);
    // CR 702.139a
    let is_legal = if format == checked.deck.format {
        checked.report.problems.is_empty()
    } else {
        deck.companion.is_some() && deck.check(catalog).problems.is_empty()
    };
    deck.companion.take_if(|_| !is_legal);
    checked.report.unknown.iter().for_each(|unknown| deck.remove(&unknown.name));
    let cards =
        deck.for_game(catalog).map_err(|cause| failure(format_args!("{} can't be played", deck.name), cause))?;
    Ok(Seat::new(deck.name, cards, bot))
}
