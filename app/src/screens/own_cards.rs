//! The player's own cards: one is typed at the left, and shows at the right as the rules read it.

use egui::{Margin, Sense, TextEdit, Ui};
use rummage_engine::catalog::{CustomCard, Proof};

use super::Screen;
use super::counted;
use super::page::{self, Page};
use crate::store::card_data::CardData;
use crate::ui::card::{self, CardLook};
use crate::ui::failure;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const TEXT_ROWS: usize = 5;
const EXAMPLE: &str = "Flying\nWhen ~ enters, draw a card.\n{T}: Add {G}.";

enum Leave {
    ToLibrary,
    ToCard(CustomCard),
}

pub struct OwnCardsScreen {
    card: CustomCard,
    /// As it is stored. Empty for a new card.
    opened: CustomCard,
    /// The card that was last compiled, and what came of it.
    proved: (CustomCard, Result<Proof, String>),
    /// Where the player wants to go, with changes not stored.
    leaving: Option<Leave>,
    deleting: bool,
    /// What `opened` becomes when the change that is being stored has succeeded.
    storing: Option<CustomCard>,
}

impl OwnCardsScreen {
    pub fn of(card: CustomCard) -> OwnCardsScreen {
        let proved = (card.clone(), card.proof());
        OwnCardsScreen { opened: card.clone(), card, proved, leaving: None, deleting: false, storing: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, cards: &mut CardData) -> Option<Screen> {
        let ctx = &ui.ctx().clone();
        if let Some(stored) = self.storing.take_if(|_| !cards.is_busy())
            && cards.custom_error.is_none()
        {
            self.opened = stored;
            if self.opened.name.is_empty() {
                self.card = CustomCard::default();
            }
        }
        let mut page = Page::new(ui, "Your cards", size::PAGE * 0.7, |ui| self.actions(ui, cards));
        let (mut main, mut side) = page::with_side(&mut page.body);
        page::scroll(&mut main, "form", |ui| {
            if let Some(error) = &cards.custom_error {
                widgets::notice(ui, Tone::Error, error);
            }
            self.form(ui);
            if self.proved.0 != self.card {
                self.proved = (self.card.clone(), self.card.proof());
                ctx.request_repaint();
            }
            self.verdict(ui);
            self.saved_cards(ui, &cards.custom);
        });
        let text = self.proved.1.iter().flat_map(|proof| proof.card.front.text_lines()).collect::<Vec<_>>();
        let look = self.proved.1.as_ref().map_or(CardLook::back(), |it| CardLook::of_face(&it.card.front, &text));
        let width = side.available_width().min(side.available_height() / size::CARD_ASPECT).floor();
        card::show(&mut side, &look, width, Sense::hover());
        if page.back {
            self.leaving = Some(Leave::ToLibrary);
        }
        self.ask_to_delete(ctx, cards);
        self.leave(ctx)
    }

    fn actions(&mut self, ui: &mut Ui, cards: &mut CardData) {
        let (is_idle, is_stored) = (!cards.is_busy(), !self.opened.name.is_empty());
        let label = if is_stored && self.card == self.opened { "✓ Saved" } else { "Save the card" };
        if Button::main(label).enabled(is_idle && self.card != self.opened && self.proved.1.is_ok()).show(ui).clicked()
        {
            let (card, old) = (self.card.clone(), is_stored.then(|| self.opened.name.clone()));
            self.storing = Some(card.clone());
            cards.change_custom(ui.ctx(), move |home, catalog| {
                card.store(home, old.as_deref(), catalog).map_err(|cause| failure("It was not saved", cause))
            });
        }
        if Button::secondary("New card").enabled(is_idle).show(ui).clicked() {
            self.leaving = Some(Leave::ToCard(CustomCard::default()));
        }
        self.deleting |= is_stored && Button::quiet("Delete").enabled(is_idle).show(ui).clicked();
    }

    fn form(&mut self, ui: &mut Ui) {
        let CustomCard { name, cost, types, text, numbers } = &mut self.card;
        let field = |ui: &mut Ui, value: &mut String, label: &str, hint| {
            widgets::caption(ui, &label.to_uppercase());
            widgets::text_field(ui, value, label, hint, f32::INFINITY);
        };
        ui.columns(2, |columns| {
            field(&mut columns[0], name, "Name", "Moss Owl");
            field(&mut columns[1], cost, "Mana cost", "2GU");
        });
        ui.columns(2, |columns| {
            field(&mut columns[0], types, "Type", "Legendary Creature - Bird");
            field(&mut columns[1], numbers, "Size or loyalty", "2/3");
        });
        widgets::caption(ui, "RULES TEXT");
        let area = TextEdit::multiline(text).hint_text(EXAMPLE).desired_width(f32::INFINITY).desired_rows(TEXT_ROWS);
        ui.add(area.margin(Margin::symmetric(10, 8))).accessible_name("Rules text");
    }

    fn verdict(&self, ui: &mut Ui) {
        let proof = match &self.proved.1 {
            Ok(proof) => proof,
            Err(_) if self.card == CustomCard::default() => {
                let help = "Word it as a real card is worded, one ability a line. ~ stands for the card's name.";
                widgets::weak(ui, help);
                return;
            }
            Err(fault) => {
                widgets::notice(ui, Tone::Plain, fault);
                return;
            }
        };
        let palette = theme::of(ui.ctx());
        for (line, stuck) in &proof.lines {
            let (words, color) = match stuck.as_deref() {
                None => (format!("✓  {line}"), palette.good),
                Some("") => (format!("{}  {line}  (not understood)", card::ASSISTED_SIGN), palette.assisted),
                Some(rest) => {
                    (format!("{}  {line}  (not understood from “{rest}”)", card::ASSISTED_SIGN), palette.assisted)
                }
            };
            card::paragraph(ui, &words, theme::sans(size::TEXT), color);
        }
        match proof.card.front.unread.len() {
            0 => widgets::notice(ui, Tone::Good, "It is automatic."),
            lines => {
                let words = format!("It is assisted: you carry out {} by hand.", counted(lines, "line"));
                widgets::notice(ui, Tone::Assisted, &words)
            }
        };
    }

    fn saved_cards(&mut self, ui: &mut Ui, cards: &[CustomCard]) {
        if cards.is_empty() {
            return;
        }
        ui.add_space(size::GAP);
        widgets::caption(ui, "SAVED");
        form::wrapped(ui, |ui| {
            for card in cards {
                let (name, is_open) = (format!("Edit {}", card.name), card.is_named(&self.opened.name));
                if Chip::new(&card.name).name(&name).selected(is_open).show(ui).clicked() {
                    self.leaving = Some(Leave::ToCard(card.clone()));
                }
            }
        });
        let help = "The deck builder finds them by name, or with is:custom. A deck that has one is not legal, but can \
            be played against bots, and in a pod that allows any deck.";
        widgets::weak(ui, help);
    }

    fn ask_to_delete(&mut self, ctx: &egui::Context, cards: &mut CardData) {
        if !self.deleting {
            return;
        }
        let name = self.opened.name.clone();
        let words = format!("“{name}” will be gone for good. A deck that has it keeps the name, as an unknown one.");
        let answer = widgets::ask(ctx, "Delete this card?", Button::harmful("Delete the card"), "Cancel", |ui| {
            widgets::weak(ui, &words);
        });
        self.deleting = answer.is_none();
        if answer == Some(true) {
            self.storing = Some(CustomCard::default());
            cards.change_custom(ctx, move |home, _| {
                CustomCard::delete(home, &name).map_err(|cause| failure("It was not deleted", cause))
            });
        }
    }

    fn leave(&mut self, ctx: &egui::Context) -> Option<Screen> {
        self.leaving.as_ref().filter(|_| self.storing.is_none())?;
        let ask = || widgets::ask(ctx, "Discard your changes?", Button::harmful("Discard"), "Keep editing", |_| {});
        let agreed = self.card == self.opened || ask()?;
        match self.leaving.take().filter(|_| agreed)? {
            Leave::ToLibrary => Some(Screen::Library),
            Leave::ToCard(card) => Some(Screen::OwnCards(Box::new(OwnCardsScreen::of(card)))),
        }
    }
}
