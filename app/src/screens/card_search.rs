//! The deck builder's search: a field, and the cards that it finds in a grid or a table.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align2, Context, CursorIcon, Response, Role, ScrollArea, Sense, Ui, WidgetInfo};
use egui_extras::{Column, TableBuilder};
use rummage_engine::catalog::{Allowance, Catalog, Entry, Found, Index, Order, Search};

use super::builder::Edit;
use super::{counted, page};

use crate::store::decks::ShownCard;
use crate::ui::card;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, form};

const CARDS_KEPT: usize = 500;

#[derive(Default)]
pub struct CardSearch {
    index: Option<Arc<Index>>,
    indexing: Task<Arc<Index>>,
    search: Search,
    any_identity: bool,
    as_table: bool,
    /// The search that `found` answers, or will.
    sought: Option<Search>,
    searching: Task<Result<Found, String>>,
    /// The search goes on, and `found` is what it has so far.
    growing: bool,
    found: Vec<usize>,
    /// What is wrong with the words.
    error: Option<String>,
    /// Rises with each search, so that a new one starts at the top.
    results: u64,
    shown: HashMap<usize, ShownCard>,
}

impl CardSearch {
    pub fn new(ctx: &Context, catalog: Catalog, typed: &str) -> CardSearch {
        let mut card_search =
            CardSearch { search: Search { typed: typed.into(), ..Search::default() }, ..CardSearch::default() };
        card_search.indexing.start(ctx, move || {
            let index = Arc::new(Index::new(catalog));
            let weak = Arc::downgrade(&index);
            // Without the thread, the first search for automatic cards does the work.
            let _ = std::thread::Builder::new().name("warm".into()).spawn(move || Index::warm(&weak));
            Ok(index)
        });
        card_search
    }

    pub fn is_busy(&self) -> bool {
        self.indexing.is_running() || self.searching.is_running()
    }

    pub fn look_for(&mut self, typed: &str, like: Option<String>) {
        (self.search.typed, self.search.like) = (typed.into(), like);
    }

    fn update(&mut self, ctx: &Context) {
        self.index = self.indexing.succeeded(ctx).or(self.index.take());
        match self.searching.succeeded(ctx) {
            Some(Ok(Found { places, is_whole })) => {
                self.results += u64::from(!self.growing);
                (self.found, self.growing, self.error) = (places, !is_whole, None);
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let is_new = self.sought.as_ref() != Some(&self.search);
        if let Some(index) = self.index.clone().filter(|_| (is_new || self.growing) && !self.searching.is_running()) {
            self.growing &= !is_new;
            let search = self.sought.insert(self.search.clone()).clone();
            self.searching.start(ctx, move || Ok(index.find_so_far(&search)));
        }
        if self.shown.len() > CARDS_KEPT {
            self.shown.clear();
        }
    }

    /// `identity` is the commanders', if there are any. `copies` counts a card in the deck.
    pub fn ui(&mut self, ui: &mut Ui, identity: Option<&Allowance>, copies: &dyn Fn(&str) -> u32) -> Option<Edit> {
        let hint = "A name, or t:elf o:\"draw a card\" mv<=3 c:g pow>2 -t:legendary is:commander";
        if widgets::text_field(ui, &mut self.search.typed, "Search the cards", hint, f32::INFINITY).changed() {
            self.search.like = None;
        }
        self.search.within = identity.filter(|_| !self.any_identity).cloned();
        self.update(ui.ctx());
        form::wrapped(ui, |ui| self.switches(ui, identity.is_some()));
        let index = self.index.clone()?;
        let mut edit = None;
        let mut offer = |response: Response, entry: &Entry| {
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {}", entry.name())));
            if response.hovered() {
                card::preview_card(&response.ctx, response.rect, entry.card());
            }
            response
                .context_menu(|ui| edit = Edit::menu(ui, entry.name(), !entry.card().is_automatic()).or(edit.take()));
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                edit = Some(Edit::Add(entry.name().into()));
            }
        };
        let entries = index.catalog.entries();
        ui.push_id(self.results, |ui| {
            if self.as_table {
                self.table(ui, entries, copies, &mut offer)
            } else {
                self.grid(ui, entries, copies, &mut offer)
            }
        });
        edit
    }

    fn switches(&mut self, ui: &mut Ui, has_identity: bool) {
        let switch = |ui: &mut Ui, label, on| Chip::new(label).selected(on).show(ui).clicked();
        self.any_identity ^= has_identity && switch(ui, "The commander's colours", !self.any_identity);
        self.search.automatic ^= switch(ui, "Automatic only", self.search.automatic);
        self.as_table ^= switch(ui, "As a table", self.as_table);
        ui.add_space(size::GAP);
        match (&self.error, &self.search.like) {
            _ if self.growing => widgets::weak(ui, &format!("{} so far…", counted(self.found.len(), "card"))),
            _ if self.is_busy() => widgets::weak(ui, "Searching…"),
            (Some(error), _) => ui.colored_label(theme::of(ui.ctx()).warning, format!("⚠ {error}")),
            (_, Some(name)) => widgets::weak(ui, &format!("Automatic cards like {name}")),
            _ => widgets::weak(ui, &counted(self.found.len(), "card")),
        };
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        entries: &[Entry],
        copies: &dyn Fn(&str) -> u32,
        offer: &mut dyn FnMut(Response, &Entry),
    ) {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(size::GAP);
        let (across, width) = page::fit(ui, size::TILE * 0.8);
        let (tile, rows) = (card::size(width + size::GAP_SMALL), self.found.len().div_ceil(across));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, tile.y, rows, |ui, range| {
            for row in self.found.chunks(across).skip(range.start).take(range.len()) {
                ui.horizontal(|ui| {
                    for (place, entry) in row.iter().map(|place| (*place, &entries[*place])) {
                        let shown = self.shown.entry(place).or_insert_with(|| ShownCard::new(entry.card().clone()));
                        let (rect, response) = ui.allocate_exact_size(tile, Sense::click());
                        card::paint(ui.painter(), rect, &shown.look());
                        if let count @ 1.. = copies(entry.name()) {
                            let (at, words) =
                                (rect.lerp_inside(egui::vec2(0.5, 0.36)), format!("✓ {count} in the deck"));
                            crate::table::Tags::on(ui.painter(), rect).put(
                                at,
                                Align2::CENTER_CENTER,
                                &words,
                                theme::card::RAISED,
                            );
                        }
                        widgets::focus_ring(ui, &response, card::radius(rect));
                        offer(response, entry);
                    }
                });
            }
        });
    }

    fn table(
        &mut self,
        ui: &mut Ui,
        entries: &[Entry],
        copies: &dyn Fn(&str) -> u32,
        offer: &mut dyn FnMut(Response, &Entry),
    ) {
        let columns = [
            (Order::Name, "Name", 0.33),
            (Order::ManaValue, "Cost", 0.15),
            (Order::Type, "Type", 0.25),
            (Order::Power, "Size", 0.12),
            (Order::Popularity, "Rank", 0.15),
        ];
        let gaps = columns.len() as f32 * ui.spacing().item_spacing.x;
        let (width, palette) = (ui.available_width() - gaps, theme::of(ui.ctx()));
        let table = TableBuilder::new(ui).striped(true).sense(Sense::click()).auto_shrink(false);
        let table = table.cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        let table =
            columns.iter().fold(table, |table, (.., share)| table.column(Column::exact(width * share).clip(true)));
        let table = table.header(size::BUTTON, |mut header| {
            for (order, title, _) in columns {
                header.col(|ui| {
                    let arrow = if self.search.reversed { '▴' } else { '▾' };
                    let label = if self.search.order == order { format!("{title} {arrow}") } else { title.into() };
                    if Button::quiet(&label).name(&format!("Sort by {title}")).small().show(ui).clicked() {
                        self.search.reversed = self.search.order == order && !self.search.reversed;
                        self.search.order = order;
                        ui.ctx().request_repaint();
                    }
                });
            }
        });
        table.body(|body| {
            body.rows(size::ROW, self.found.len(), |mut row| {
                let entry = &entries[self.found[row.index()]];
                let (card, kept) = (entry.card(), if copies(entry.name()) > 0 { "✓ " } else { "" });
                let color = if card.is_automatic() { palette.text } else { palette.assisted };
                let sign = if card.is_automatic() { "" } else { card::ASSISTED_SIGN };
                for (words, color) in [
                    (format!("{kept}{} {sign}", entry.name()), color),
                    (card.front.cost.as_ref().map(ToString::to_string).unwrap_or_default(), palette.text),
                    (card.front.types.to_string(), palette.weak),
                    (
                        card.front.power.zip(card.front.toughness).map(|(p, t)| format!("{p}/{t}")).unwrap_or_default(),
                        palette.text,
                    ),
                    (entry.facts().edhrec_rank.map(|rank| rank.to_string()).unwrap_or_default(), palette.faint),
                ] {
                    row.col(|ui| {
                        _ = crate::table::parts::line(
                            ui.painter(),
                            ui.max_rect(),
                            &words,
                            theme::sans(size::TEXT),
                            color,
                        )
                    });
                }
                offer(row.response(), entry);
            });
        });
    }
}
