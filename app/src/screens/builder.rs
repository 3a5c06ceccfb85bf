//! The deck builder: the search at the left, and the deck at the right. Every change is stored at once.

use egui::{Align, Context, Key, Layout, Modifiers, Ui, vec2};
use rummage_engine::catalog::{Catalog, Deck, DeckCard, DeckId, MAX_DECK_CARDS};

use super::Screen;
use super::card_search::CardSearch;
use super::page::{self, Page};
use super::{DeckScreen, counted, deck_list};
use crate::screens::analysis::{self, Analysis};
use crate::store::Store;
use crate::store::decks::{CheckedDeck, DeckKey, Decks, Group, Row, ShownCard};
use crate::ui::card;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};
use crate::ui::{Failure, failure};

const EDITS_KEPT: usize = 200;

pub enum Edit {
    Format(rummage_engine::catalog::DeckFormat),
    Add(String),
    Remove(String),
    /// With `true`, beside the commander that the deck has.
    Lead(String, bool),
    /// Changes nothing: it looks for automatic cards like this one.
    Replace(String),
}

impl Edit {
    /// What else can be done with a card.
    pub fn menu(ui: &mut Ui, name: &str, assisted: bool) -> Option<Edit> {
        let entries = [
            ("Make it the commander", true, Edit::Lead(name.into(), false)),
            ("Make it the second commander", true, Edit::Lead(name.into(), true)),
            ("Find automatic cards like it", assisted, Edit::Replace(name.into())),
        ];
        let entries = entries.map(|(label, on, edit)| widgets::menu_entry(ui, label, "", on).clicked().then_some(edit));
        if widgets::menu_entry(ui, crate::ui::look_up::CARD_ENTRY, "", true).clicked() {
            crate::ui::look_up::open_card(ui.ctx(), name);
        }
        entries.into_iter().flatten().next()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    List,
    Statistics,
    Legality,
}

pub struct BuilderScreen {
    catalog: Catalog,
    /// `None` until the first change is stored.
    id: Option<DeckId>,
    deck: Deck,
    /// The deck before each change.
    history: Vec<Deck>,
    /// The deck as it was last given to be stored, and whether that failed.
    stored: (Deck, Option<Failure>),
    storing: Task<DeckId>,
    /// Reads the deck's file again after a change in the library. It never runs beside `storing`.
    reading: Task<Option<Deck>>,
    changes_read: u64,
    checked: Option<(CheckedDeck, Analysis)>,
    checking: Task<(CheckedDeck, Analysis)>,
    card_search: CardSearch,
    tab: Tab,
    hand: Vec<ShownCard>,
    leaving: bool,
}

impl BuilderScreen {
    pub fn open(ctx: &Context, store: &Store, id: Option<DeckId>, deck: Deck) -> Option<Screen> {
        let catalog = store.cards.catalog()?.clone();
        let card_search = CardSearch::new(ctx, catalog.clone(), if deck.total() == 0 { "is:commander" } else { "" });
        Some(Screen::Builder(Box::new(BuilderScreen {
            catalog,
            id,
            stored: (deck.clone(), None),
            deck,
            history: Vec::new(),
            storing: Task::default(),
            reading: Task::default(),
            changes_read: store.decks.changes(),
            checked: None,
            checking: Task::default(),
            card_search,
            tab: Tab::List,
            hand: Vec::new(),
            leaving: false,
        })))
    }

    pub fn key(&self) -> Option<DeckKey> {
        self.id.clone().map(DeckKey::Stored)
    }

    fn is_at_its_file(&self) -> bool {
        self.storing.is_running() || self.reading.is_running()
    }

    /// Takes in what another program has done to the deck's file, as a change that can be undone.
    fn follow_file(&mut self, ctx: &Context, decks: &Decks) {
        let is_stored = self.deck == self.stored.0 && self.stored.1.is_none();
        if let Some(deck) = self.reading.succeeded(ctx).flatten().filter(|deck| is_stored && *deck != self.deck) {
            self.stored.0 = deck.clone();
            self.history.push(std::mem::replace(&mut self.deck, deck));
            widgets::toast(ctx, Tone::Plain, "The deck was changed on disk. Undo takes that back.");
        }
        let is_due = is_stored && !self.is_at_its_file() && self.changes_read != decks.changes();
        if let Some(id) = self.id.clone().filter(|_| is_due) {
            self.changes_read = decks.changes();
            let library = decks.library.clone();
            self.reading.start(ctx, move || Ok(library.load(&id).ok()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_at_its_file() || self.checking.is_running() || self.card_search.is_busy()
    }

    fn update(&mut self, ctx: &Context, decks: &Decks) {
        match self.storing.finished() {
            Some(Ok(id)) => self.id = Some(id),
            Some(Err(error)) => (self.stored.1, self.leaving) = (Some(error), false),
            None => {}
        }
        self.follow_file(ctx, decks);
        if self.deck != self.stored.0 && !self.is_at_its_file() {
            self.stored = (self.deck.clone(), None);
            let (library, id, deck) = (decks.library.clone(), self.id.clone(), self.deck.clone());
            self.storing.start(ctx, move || {
                let stored = id.map_or_else(|| library.add(&deck), |id| library.save(&id, &deck).map(|()| id));
                stored.map_err(|cause| failure("The deck was not stored", cause))
            });
        }
        self.checked = self.checking.succeeded(ctx).or(self.checked.take());
        if self.checked.as_ref().is_none_or(|(checked, _)| checked.deck != self.deck) && !self.checking.is_running() {
            let (deck, catalog) = (self.deck.clone(), self.catalog.clone());
            self.checking
                .start(ctx, move || Ok((CheckedDeck::new(deck.clone(), &catalog), Analysis::of(&deck, &catalog))));
        }
    }

    fn apply(&mut self, edit: Edit) {
        let before = self.deck.clone();
        let deck = &mut self.deck;
        match edit {
            Edit::Replace(name) => return self.card_search.look_for("", Some(name)),
            Edit::Format(format) => *deck = deck.in_format(format),
            Edit::Add(name) if deck.total() == 0 && deck.format.has_commander() => {
                self.card_search.look_for("", None);
                deck.name = crate::ui::words::short_name(&name).into();
                deck.set_commanders(&[name]);
            }
            Edit::Add(_) if deck.total() >= MAX_DECK_CARDS => return,
            Edit::Add(name) => match deck.main.iter_mut().find(|card| card.name == name) {
                Some(card) => card.count += 1,
                None => deck.main.push(DeckCard::new(1, &name)),
            },
            Edit::Remove(name) => {
                let is_it = |card: &&mut DeckCard| {
                    self.catalog.find(&card.name).map_or(card.name.as_str(), |it| it.name()) == name
                };
                let cards = deck.main.iter_mut().chain(&mut deck.commanders).chain(&mut deck.companion);
                if let Some(card) = cards.chain(&mut deck.sideboard).find(is_it) {
                    card.count = card.count.saturating_sub(1);
                }
                for cards in [&mut deck.main, &mut deck.commanders, &mut deck.sideboard] {
                    cards.retain(|card| card.count > 0);
                }
                deck.companion.take_if(|card| card.count == 0);
            }
            Edit::Lead(name, second) => {
                let first = deck.commanders.first().filter(|first| second && first.name != name);
                deck.set_commanders(&Vec::from_iter(first.map(|first| first.name.clone()).into_iter().chain([name])));
            }
        }
        self.history.push(before);
        self.history.drain(..self.history.len().saturating_sub(EDITS_KEPT));
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        let ctx = &ui.ctx().clone();
        let title = self.deck.name.clone();
        let mut page = Page::new(ui, &title, size::PAGE, |ui| {
            self.leaving |= Button::main("Done").show(ui).clicked();
            let undo = Button::secondary("↶ Undo").name("Undo").enabled(!self.history.is_empty()).show(ui).clicked();
            if undo || !ctx.text_edit_focused() && ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z))
            {
                self.deck = self.history.pop().unwrap_or_else(|| self.deck.clone());
            }
            if let Some(format) = super::variants::choose_format(ui, self.deck.format) {
                self.apply(Edit::Format(format));
            }
            widgets::strong(ui, &counted(self.deck.total() as usize, "card"));
        });
        let (mut search, mut side) = page::with_side(&mut page.body);
        let allowance = self.checked.as_ref().and_then(|(_, analysis)| analysis.allowance.as_ref());
        let copies = |name: &str| self.deck.cards().filter(|card| card.name == name).map(|card| card.count).sum();
        let found = self.card_search.ui(&mut search, allowance, &copies);
        let listed = widgets::panel(&mut side, |ui| self.side(ui)).inner;
        if let Some(edit) = found.or(listed) {
            self.apply(edit);
            ctx.request_repaint();
        }
        self.show_hand(ctx);
        self.leaving |= page.back;
        self.update(ctx, &store.decks);
        if !self.leaving || self.is_at_its_file() {
            return None;
        }
        store.decks.reload_with(ctx, &store.cards);
        Some(self.id.clone().map_or(Screen::Library, |id| Screen::Deck(DeckScreen::new(DeckKey::Stored(id)))))
    }

    fn side(&mut self, ui: &mut Ui) -> Option<Edit> {
        let (checked, analysis) = self.checked.as_ref()?;
        if let Some(error) = &self.stored.1 {
            widgets::notice(ui, Tone::Error, error);
        }
        let problems = checked.report.problems.len();
        let verdict = match problems {
            0 if checked.report.doubt.is_some() => "Legality unknown".into(),
            0 => "✓ Legal".into(),
            _ => format!("⚠ {}", counted(problems, "problem")),
        };
        form::wrapped(ui, |ui| {
            for (tab, label) in [(Tab::List, "List"), (Tab::Statistics, "Statistics"), (Tab::Legality, &verdict)] {
                if Chip::new(label).selected(self.tab == tab).show(ui).clicked() {
                    self.tab = tab;
                }
            }
        });
        page::scroll(ui, "side", |ui| {
            match self.tab {
                Tab::List if checked.groups.is_empty() => {
                    _ = widgets::weak(
                        ui,
                        if checked.deck.format.has_commander() {
                            "Click a card to make it your commander."
                        } else {
                            "Click a card to add it."
                        },
                    )
                }
                Tab::List => return checked.groups.iter().filter_map(|it| group(ui, it)).reduce(|first, _| first),
                Tab::Legality => {
                    deck_list::verdict(ui, checked);
                    return assisted(ui, checked);
                }
                Tab::Statistics => {
                    widgets::caption(ui, "MANA CURVE");
                    deck_list::curve(ui, &checked.curve);
                    analysis.show(ui, &checked.bracket);
                    if Button::secondary("Draw a sample hand").show(ui).clicked() {
                        self.hand = ShownCard::all(&analysis::sample_hand(&self.deck), &self.catalog);
                    }
                }
            }
            None
        })
    }

    fn show_hand(&mut self, ctx: &Context) {
        if self.hand.is_empty() {
            return;
        }
        let modal = widgets::modal(ctx, "A sample hand", size::PAGE * 0.75, |ui| {
            let width = ((ui.available_width() + size::GAP) / 7.0 - size::GAP).floor();
            ui.horizontal(|ui| {
                self.hand.iter().for_each(|it| _ = card::show(ui, &it.look(), width, egui::Sense::hover()))
            });
            page::buttons(ui, |ui| {
                (Button::main("Draw another").show(ui).clicked(), Button::secondary("Close").show(ui).clicked())
            })
        });
        if modal.inner.0 {
            self.hand = ShownCard::all(&analysis::sample_hand(&self.deck), &self.catalog);
        } else if modal.inner.1 || modal.should_close() {
            self.hand.clear();
        }
    }
}

/// The assisted cards, each with the way to automatic ones like it.
fn assisted(ui: &mut Ui, checked: &CheckedDeck) -> Option<Edit> {
    let rows = checked.groups.iter().flat_map(|group| group.rows.iter().map(|row| (group.title, row)));
    ui.spacing_mut().item_spacing.y = 0.0;
    let edits = rows.filter(|(_, row)| checked.report.assisted.contains(&row.name)).filter_map(|(group, row)| {
        let (line, layout) = (vec2(ui.available_width(), size::ROW), Layout::right_to_left(Align::Center));
        let shown = ui.allocate_ui_with_layout(line, layout, |ui| {
            let name = format!("Find automatic cards like {}", row.name);
            let clicked = Button::quiet("Similar").name(&name).small().show(ui).on_hover_text(&name).clicked();
            deck_list::card_row(ui, ui.available_rect_before_wrap(), group, row);
            clicked.then(|| Edit::Replace(row.name.clone()))
        });
        shown.inner
    });
    edits.reduce(|first, _| first)
}

fn group(ui: &mut Ui, group: &Group) -> Option<Edit> {
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.add_space(size::GAP);
    let count: u32 = group.rows.iter().map(|row| row.count).sum();
    widgets::caption(ui, &format!("{}  ·  {count}", group.title.to_uppercase()));
    ui.separator();
    group.rows.iter().filter_map(|it| row(ui, group.title, it)).reduce(|first, _| first)
}

fn row(ui: &mut Ui, group: &str, row: &Row) -> Option<Edit> {
    let shown =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), size::ROW), Layout::right_to_left(Align::Center), |ui| {
            let more = Button::quiet("+").name(&format!("One more {}", row.name)).small().show(ui).clicked();
            let fewer = Button::quiet("−").name(&format!("Remove {}", row.name)).small().show(ui).clicked();
            let mut edit = more.then(|| Edit::Add(row.name.clone())).or(fewer.then(|| Edit::Remove(row.name.clone())));
            let assisted = row.card.as_ref().is_some_and(|card| !card.is_automatic());
            let line =
                deck_list::card_row(ui, ui.available_rect_before_wrap(), group, row).interact(egui::Sense::click());
            widgets::focus_ring(ui, &line, theme::size::GAP_SMALL);
            egui::Popup::menu(&line).show(|ui| edit = Edit::menu(ui, &row.name, assisted).or(edit.take()));
            edit
        });
    shown.inner
}
