//! The first screen.

use egui::{Align, Layout, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};

use super::OptionsDialog;
use super::Screen;
use super::page::{column, scroll, within};
use super::{CardsScreen, FriendsScreen, ImportScreen, PodScreen, SavesScreen, cards, saves};
use crate::store::Store;
use crate::store::decks::{DeckKey, Decks};
use crate::ui::card::{self, CardLook};
use crate::ui::look_up::{self, Subject};
use crate::ui::options::Look;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone};

const FAN_CONTENT: &str = "Rummage is unofficial Fan Content permitted under the Fan Content Policy. Not approved/endorsed \
    by Wizards. Portions of the materials used are property of Wizards of the Coast. ©Wizards of the Coast LLC.";

/// About how tall the title, the buttons and the card data are together.
const CHOICES_HEIGHT: f32 = 500.0;

pub fn menu(ui: &mut Ui, store: &mut Store) -> Option<Screen> {
    let (palette, window) = (theme::of(ui.ctx()), ui.max_rect());
    card::paint_landscape(ui.painter(), window, palette.scene, pos2(0.66, 0.46));
    let edge = window.shrink(size::GAP_LARGE);
    let stage = edge.shrink2(vec2((edge.width() - size::MENU_STAGE).max(0.0) / 2.0, 0.0));
    let margin = stage.left() - window.left() + (stage.width() * 0.07 - size::PAGE_MARGIN).max(0.0);
    let top = ((window.height() - CHOICES_HEIGHT) * 0.42).max(size::GAP);
    let left =
        Rect::from_min_size(window.min + vec2(margin, top), vec2(size::MENU + size::GAP_LARGE, window.height() - top));

    let chosen = scroll(&mut column(ui, "choices", left), "menu", |ui| choices(ui, store));
    let played = fan(ui, stage.with_min_x(left.right() + size::GAP_LARGE), &store.decks);

    let corner = &mut within(ui, "corner", edge, Layout::right_to_left(Align::Min));
    if Button::quiet("⚙  Settings").name("Settings").show(corner).clicked() {
        OptionsDialog::open(ui.ctx());
    }
    let theme = &mut store.settings.options.theme;
    let (label, other) = if *theme == Look::Dark { ("Light theme", Look::Light) } else { ("Dark theme", Look::Dark) };
    if Button::quiet(&format!("◐  {label}")).name(label).show(corner).clicked() {
        *theme = other;
    }
    let foot = edge.with_min_x(left.right() + size::PAGE_MARGIN);
    let foot = &mut within(
        ui,
        "foot",
        foot.with_min_x(foot.left().max(foot.right() - size::FORM)),
        Layout::bottom_up(Align::Max),
    );
    foot.label(RichText::new(FAN_CONTENT).small().color(theme::mix(palette.weak, palette.text, 0.3)));
    if let Some(error) = &store.settings.error {
        let place = edge.with_min_x(left.right() + size::PAGE_MARGIN).with_min_y(edge.top() + size::BUTTON_LARGE);
        widgets::notice(&mut column(ui, "trouble", place), Tone::Warning, error);
    }
    let offered = unfinished(ui, edge.with_min_x(left.right() + size::PAGE_MARGIN), store);
    chosen.or(played).or(offered)
}

/// Offers back the newest game that was left or cut short.
fn unfinished(ui: &mut Ui, room: Rect, store: &Store) -> Option<Screen> {
    let lists = &store.games.lists;
    let game = lists.unfinished.iter().find_map(|it| Some((&it.path, it.summary.as_ref().ok()?)));
    let pod = lists.pods.iter().find(|pod| pod.playing && game.is_none_or(|(_, it)| it.date <= pod.time.as_secs()));
    let (title, facts) = match pod {
        Some(pod) => (pod.name.clone(), format!("A pod with {}", pod.players.join(", "))),
        None => (saves::title(game?.1), saves::turn_and_date(game?.1)),
    };
    let place = Rect::from_center_size(
        room.center_bottom() - Vec2::Y * 2.0 * size::BUTTON_LARGE,
        vec2(room.width().min(size::MODAL), 70.0),
    );
    let resumed = widgets::panel(&mut column(ui, "unfinished", place), |ui| {
        widgets::buttons(ui, |ui| {
            let resumed = Button::main("Continue").name("Continue the unfinished game").show(ui).clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(egui::Label::new(RichText::new(title).font(theme::bold(size::TEXT))).truncate());
                ui.add(egui::Label::new(RichText::new(facts).color(theme::of(ui.ctx()).weak)).truncate());
            });
            resumed
        })
    });
    match (resumed.inner, pod, game) {
        (true, Some(pod), _) => {
            let screen = PodScreen::resume(store.client(ui.ctx())?, pod, &store.settings.options);
            screen.map_err(|error| widgets::toast(ui.ctx(), Tone::Error, error)).ok()
        }
        (true, _, Some((file, summary))) => saves::open(ui.ctx(), store, file.clone(), summary),
        _ => None,
    }
}

fn choices(ui: &mut Ui, store: &mut Store) -> Option<Screen> {
    ui.set_max_width(size::MENU);
    ui.label(RichText::new("Rummage").font(theme::serif_bold(size::TITLE)));
    ui.add_space(-size::GAP);
    let tagline =
        RichText::new("Commander, with the rules enforced.").font(theme::serif_italic(size::TEXT_LARGE + 3.0));
    ui.label(tagline.color(theme::of(ui.ctx()).weak));
    ui.add_space(size::GAP_LARGE);

    let mut next = None;
    if Button::main("Play").large().width(size::MENU).show(ui).clicked() {
        next = Some(Screen::Setup(None));
    }
    if Button::secondary("Play with friends").large().width(size::MENU).show(ui).clicked() {
        next = FriendsScreen::open(ui.ctx(), store, String::new());
    }
    ui.horizontal(|ui| {
        let half = |label| Button::secondary(label).width((size::MENU - size::GAP) / 2.0);
        if half("Decks").show(ui).clicked() {
            next = Some(Screen::Library);
        }
        if half("Import a deck").show(ui).clicked() {
            next = Some(Screen::Import(ImportScreen::default()));
        }
    });
    ui.horizontal(|ui| {
        let half = |label| Button::secondary(label).one_row().width((size::MENU - size::GAP) / 2.0);
        if half("Saves and replays").show(ui).clicked() {
            next = Some(Screen::Saves(SavesScreen::default()));
        }
        if half("Rules").show(ui).clicked() {
            look_up::open(ui.ctx(), Subject::Rules);
        }
    });
    ui.add_space(size::GAP);
    widgets::panel(ui, |ui| {
        cards::status(ui, &store.cards);
        if store.cards.is_busy() {
            return;
        }
        if store.cards.catalog().is_some_and(|catalog| catalog.installed() == 0) {
            cards::download_button(ui, &mut store.cards, Button::secondary);
        }
        if Button::secondary("Card data…").small().show(ui).clicked() {
            next = Some(Screen::Cards(CardsScreen::default()));
        }
        if matches!(store.cards.outcome, Some((Tone::Good, _))) {
            super::rules::sources::offer_rulings(ui, &mut store.reference);
        }
    });
    next
}

/// The starter decks' commanders, held like a hand. A click plays that deck.
fn fan(ui: &mut Ui, room: Rect, decks: &Decks) -> Option<Screen> {
    let card = card::size((room.width() / 3.9).min(room.height() / 2.7).floor());
    let mut next = None;

    let mut hand = [0, 1, 2, 3, 4].map(|starter: usize| {
        let angle = (starter as f32 - 2.0) * 0.17;
        let reach = card.x * 3.35;
        let center = room.center() + vec2(angle.sin(), 0.95 - angle.cos()) * reach;
        let deck = decks.get(&DeckKey::Starter(starter));
        let response = ui.interact(Rect::from_center_size(center, card), ui.scope_id().with(starter), Sense::click());
        let name = format!("Play {}", deck.map_or("a starter deck", |deck| &deck.deck.name));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        if response.clicked() {
            next = Some(Screen::Setup(Some(DeckKey::Starter(starter))));
        }
        let lit = response.hovered() || response.has_focus();
        let lift = ui.ctx().animate_bool_with_time(response.id, lit, theme::time::MOVE);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(name);
        let rect = Rect::from_center_size(center - Vec2::Y * lift * size::PAGE_MARGIN, card);
        (lit, rect, angle * (1.0 - lift), deck.and_then(|deck| deck.commanders.first()))
    });
    hand.sort_by_key(|(lit, ..)| *lit);
    for (lit, rect, angle, commander) in hand {
        let look = commander.map_or(CardLook::back(), |commander| commander.look());
        let look = CardLook { compact: card.x < size::TILE * 0.75, ..look };
        card::paint_tilted(ui.painter(), rect, &look, angle, lit.then_some(theme::of(ui.ctx()).accent));
    }
    next
}
