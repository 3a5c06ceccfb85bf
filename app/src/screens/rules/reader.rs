//! The pages of the rules: contents, a rule among its neighbours, the glossary, and what a search finds.

use egui::{Align, CursorIcon, Frame, Role, Sense, Ui, WidgetInfo, vec2};
use rummage_engine::catalog::{Piece, Rule, Rulebook, Term};

use super::Page;
use crate::ui::card::{SymbolText, paragraph, spoken};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, form};
use crate::ui::words::counted;

/// How many rules a search shows at first, and adds when more are asked for.
const RULES_SHOWN: usize = 40;
const TERMS_SHOWN: usize = 3;

pub(super) struct Reader<'a> {
    pub book: &'a Rulebook,
    /// The page is drawn for the first time.
    pub is_new: bool,
    /// Where a link that is clicked leads.
    pub next: &'a mut Option<Page>,
}

/// The result of the latest search.
#[derive(Default)]
pub(super) struct Found {
    typed: String,
    rules: Vec<Rule>,
    terms: Vec<Term>,
    shown: usize,
}

impl Reader<'_> {
    pub fn contents(&mut self, ui: &mut Ui) {
        let book = self.book;
        book.rules.iter().filter(|rule| rule.depth() == 0).for_each(|chapter| self.chapter(ui, chapter));
    }

    fn chapter(&mut self, ui: &mut Ui, chapter: &Rule) {
        let book = self.book;
        widgets::strong(ui, &format!("{}. {}", chapter.number, chapter.text));
        self.links(ui, book.under(&chapter.number).iter().filter(|rule| rule.depth() == 1));
        ui.add_space(size::GAP_SMALL);
    }

    /// A subrule is shown among the others of its rule.
    pub fn rule(&mut self, ui: &mut Ui, number: &str) {
        let book = self.book;
        let Some(wanted) = book.rule(number) else { return };
        let above = (0..wanted.depth().min(2)).filter_map(|depth| book.rule(wanted.number_at(depth)));
        match wanted.depth() {
            0 => self.chapter(ui, wanted),
            1 => {
                self.links(ui, above);
                self.section(ui, wanted);
            }
            _ => {
                self.links(ui, above);
                let rules = match book.under(wanted.number_at(2)) {
                    [] => std::slice::from_ref(wanted),
                    rules => rules,
                };
                rules.iter().for_each(|rule| self.marked_row(ui, rule, rule == wanted && rule.depth() > 2));
                if Button::secondary("Copy").name(&format!("Copy rule {number}")).small().show(ui).clicked() {
                    let lines = book.under(number).iter().map(|rule| format!("{} {}", rule.number, rule.text));
                    ui.ctx().copy_text(lines.collect::<Vec<_>>().join("\n"));
                    widgets::toast(ui.ctx(), widgets::Tone::Plain, format!("Rule {number} is copied."));
                }
            }
        }
    }

    /// Rules that have a title, as keywords do, are links at its end.
    fn section(&mut self, ui: &mut Ui, section: &Rule) {
        let book = self.book;
        widgets::strong(ui, &format!("{}. {}", section.number, section.text));
        let (mut titled, mut is_folded) = (Vec::new(), false);
        for rule in book.under(&section.number).iter().skip(1) {
            if rule.depth() == 2 {
                is_folded = rule.is_heading();
                titled.extend(is_folded.then_some(rule));
            }
            if !is_folded {
                self.marked_row(ui, rule, false);
            }
        }
        self.links(ui, titled.into_iter());
    }

    pub fn glossary(&mut self, ui: &mut Ui, shown: char) {
        let book = self.book;
        let initial = |term: &Term| term.name.chars().find(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase());
        form::wrapped(ui, |ui| {
            for letter in ('A'..='Z').filter(|letter| book.glossary.iter().any(|term| initial(term) == Some(*letter))) {
                let (label, name) = (letter.to_string(), format!("Terms with {letter}"));
                if Chip::new(&label).name(&name).selected(letter == shown).show(ui).clicked() {
                    *self.next = Some(Page::Glossary(letter));
                }
            }
        });
        book.glossary.iter().filter(|term| initial(term) == Some(shown)).for_each(|term| self.term(ui, term));
    }

    pub fn search(&mut self, ui: &mut Ui, typed: &str, found: &mut Found) {
        if typed.trim().is_empty() {
            return self.contents(ui);
        }
        if found.typed != typed {
            let rules = self.book.search(typed).into_iter().cloned().collect();
            let terms = self.book.terms(typed).into_iter().take(TERMS_SHOWN).cloned().collect();
            *found = Found { typed: typed.to_owned(), rules, terms, shown: RULES_SHOWN };
        }
        if !found.terms.is_empty() {
            widgets::caption(ui, "GLOSSARY");
            found.terms.iter().for_each(|term| self.term(ui, term));
        }
        widgets::caption(ui, &counted(found.rules.len(), "rule").to_uppercase());
        if found.rules.is_empty() {
            widgets::weak(ui, "No rule has that number, or all of those words.");
        }
        found.rules.iter().take(found.shown).for_each(|rule| self.row(ui, rule, true));
        if found.shown < found.rules.len() && Button::secondary("Show more").show(ui).clicked() {
            found.shown += RULES_SHOWN;
        }
    }

    /// Each heading is a chip that leads to its rule.
    pub fn links<'r>(&mut self, ui: &mut Ui, headings: impl Iterator<Item = &'r Rule>) {
        form::wrapped(ui, |ui| {
            for heading in headings {
                let label = format!("{}  {}", heading.number, heading.text);
                let name = format!("Rule {}: {}", heading.number, heading.text);
                let chip = Chip::new(&label).name(&name).color(theme::of(ui.ctx()).accent).clickable().show(ui);
                if chip.gained_focus() {
                    chip.scroll_to_me(None);
                }
                if chip.clicked() {
                    *self.next = Some(Page::Rule(heading.number.clone()));
                }
            }
        });
    }

    fn term(&mut self, ui: &mut Ui, term: &Term) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            paragraph(ui, &term.name, theme::bold(size::TEXT), theme::of(ui.ctx()).text);
            self.text(ui, &term.text);
        });
    }

    fn marked_row(&mut self, ui: &mut Ui, rule: &Rule, is_marked: bool) {
        let palette = theme::of(ui.ctx());
        let frame = Frame::NONE.corner_radius(size::RADIUS).inner_margin(size::GAP_SMALL);
        let frame = if is_marked { frame.fill(palette.raised).stroke((1.0, palette.faint)) } else { frame };
        let response = frame.show(ui, |ui| self.row(ui, rule, false)).response;
        if is_marked && self.is_new {
            response.scroll_to_me_animation(Some(Align::Center), egui::style::ScrollAnimation::none());
        }
    }

    fn row(&mut self, ui: &mut Ui, rule: &Rule, leads_there: bool) {
        let palette = theme::of(ui.ctx());
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(size::RULE_NUMBER);
                if leads_there {
                    self.linked(ui, &[Piece::Reference(&rule.number)]);
                } else {
                    paragraph(ui, &rule.number, theme::bold(size::TEXT), palette.weak);
                }
            });
            ui.vertical(|ui| {
                ui.set_width(ui.available_width());
                if rule.is_heading() {
                    paragraph(ui, &rule.text, theme::bold(size::TEXT), palette.text);
                } else {
                    self.text(ui, &rule.text);
                }
            });
        });
    }

    /// Paragraphs in which the number of a rule leads to it.
    pub fn text(&mut self, ui: &mut Ui, text: &str) {
        let book = self.book;
        text.lines().for_each(|line| self.linked(ui, &book.pieces(line)));
    }

    fn linked(&mut self, ui: &mut Ui, pieces: &[Piece]) {
        let palette = theme::of(ui.ctx());
        let spans: Vec<_> = pieces
            .iter()
            .map(|piece| match *piece {
                Piece::Text(text) => (text, theme::sans(size::TEXT)),
                Piece::Reference(number) => (number, theme::bold(size::TEXT)),
            })
            .collect();
        let laid = SymbolText::of_spans(ui.painter(), spans.clone(), palette.text, ui.available_width(), usize::MAX);
        let (rect, response) = ui.allocate_exact_size(laid.size(), Sense::hover());
        let mut before = String::new();
        for (piece, (words, _)) in pieces.iter().zip(&spans) {
            if let Piece::Reference(number) = *piece {
                let place = laid.place_of(&before, number).translate(rect.min.to_vec2()).expand2(vec2(1.0, 0.0));
                let link = ui.interact(place, response.id.with(before.len()), Sense::click());
                link.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("Rule {number}")));
                let lit = 0.16 + 0.2 * widgets::hover_share(ui, &link);
                ui.painter().rect_filled(place, size::GAP_SMALL, theme::mix(palette.panel, palette.accent, lit));
                ui.painter().hline(place.x_range(), place.bottom(), (1.0, palette.accent));
                widgets::focus_ring(ui, &link, size::GAP_SMALL);
                if link.gained_focus() {
                    link.scroll_to_me(None);
                }
                if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                    *self.next = Some(Page::Rule(number.to_owned()));
                }
            }
            before += words;
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, spoken(&before)));
        if ui.is_rect_visible(rect) {
            laid.paint(ui.painter(), rect.min);
        }
    }
}
