//! The menu of everything that can be done with a card, a pile or a player.

use egui::{Color32, WidgetInfo, vec2};
use egui::{CursorIcon, Id, Popup, PopupCloseBehavior, Pos2, Response, Role, ScrollArea, Sense, Ui, Vec2};
use rummage_engine::MAX_REPEATS;
use rummage_engine::rules::{Action, Answer, Entity, ObjectView, Purpose, Tool};

use super::draft::Draft;
use super::intent::Intent;
use super::parts;
use super::scene::{Pointed, Scene};
use super::tools::{self, ToolForms};
use crate::ui::card::{self, ASSISTED_SIGN};
use crate::ui::look_up::{self, CardText, Subject};
use crate::ui::theme::{self, size, table as sizes};
use crate::ui::widgets::{self, Chip};

pub struct Menu {
    pile: Vec<Entity>,
    at: Pos2,
    /// Each menu is a popup of its own, so that it takes its own size.
    number: u64,
    tools: tools::object::Form,
    tools_asked_for: bool,
    /// How often an ability is activated in a row.
    times: i64,
}

impl Menu {
    pub fn new(pile: Vec<Entity>, at: Pos2, number: u64) -> Menu {
        Menu { pile, at, number, tools: tools::object::Form::default(), tools_asked_for: false, times: 1 }
    }

    /// Gives itself back while it stays open.
    pub fn show(mut self, ui: &Ui, scene: &mut Scene, tool_forms: &mut ToolForms) -> Option<Menu> {
        let first = *self.pile.first()?;
        let object = match first {
            Entity::Object(id) => Some(scene.seen.object(id)?),
            Entity::Player(_) => None,
        };
        let mut open = true;
        let id = Id::unique(("table menu", self.number, self.tools_asked_for));
        let popup = Popup::new(id, ui.ctx().clone(), self.at, ui.layer_id()).open_bool(&mut open);
        let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).accessible_name("Menu");
        let height = ui.ctx().content_rect().height() - 2.0 * size::GAP_LARGE;
        popup.show(|ui| {
            ui.set_width(sizes::MENU);
            ui.set_max_height(height);
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            ScrollArea::vertical().max_height(height).show(ui, |ui| {
                self.content(ui, scene, tool_forms, first, object);
                object.into_iter().for_each(|object| look_up_entry(ui, scene, object));
                object.into_iter().for_each(|object| super::board::groups::choose(ui, scene, object, &self.pile));
            });
        });
        // The menu needs the room that a floating preview would take.
        scene.pointed = object.map(|object| (Pointed::Object(object.id), egui::Rect::NOTHING));
        open.then_some(self)
    }

    fn content(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        tool_forms: &mut ToolForms,
        first: Entity,
        object: Option<&ObjectView>,
    ) {
        let palette = scene.palette;
        card::paragraph(ui, scene.seen.name(first), theme::bold(size::TEXT), palette.text);
        let Some(draft) = scene.draft else {
            widgets::weak(ui, "You can act when you have priority.");
            return;
        };
        let mut any = draft.counts(&self.pile);
        if any {
            self.counter(ui, scene);
        }
        if let Some(object) = object {
            any |= offers(ui, scene, draft, object, &mut self.times);
        }
        let mut reasons = draft.question.wording.why_not.of(first).peekable();
        let is_explained = reasons.peek().is_some();
        reasons.for_each(|reason| _ = card::paragraph(ui, reason, theme::sans(size::TEXT_SMALL), palette.warning));
        if !draft.allows_tools() {
            if !any && !is_explained {
                widgets::weak(ui, "There is nothing to do with this now.");
            }
            return;
        }
        ui.separator();
        if any && !self.tools_asked_for && draft.by_hand().is_none() {
            self.tools_asked_for = entry(ui, "Table tools…", palette.weak).clicked();
            return;
        }
        match (first, object) {
            (_, Some(object)) => self.tools.show(ui, scene, tool_forms, object, &self.pile),
            (Entity::Player(player), None) => {
                tool_forms.amount_row(ui);
                tools::player::show(ui, scene, tool_forms, player);
            }
            (Entity::Object(_), None) => {}
        }
    }

    /// How many of the pile attack, block or are picked.
    fn counter(&self, ui: &mut Ui, scene: &mut Scene) {
        let (before, size) = (scene.mark(&self.pile).chosen as i64, self.pile.len() as i64);
        let mut count = before;
        ui.horizontal(|ui| {
            parts::stepper(ui, "the number chosen", &mut count, 0..=size.max(before));
            for (label, choice) in [("None", 0), ("All", size)] {
                if Chip::new(label).clickable().show(ui).clicked() {
                    count = choice;
                }
            }
        });
        if count != before {
            scene.intend(Intent::Choose(self.pile.clone(), count as usize));
        }
    }
}

/// What the rules offer, and the card's unread lines. Tells whether there is anything.
fn offers(ui: &mut Ui, scene: &mut Scene, draft: &Draft, object: &ObjectView, times: &mut i64) -> bool {
    let offers = draft.offers(object.id);
    for offer in offers {
        let response = entry(ui, draft.wording_of(offer.action), scene.palette.accent);
        let intent = match (offer.action, u32::try_from(*times)) {
            (Action::Activate { .. }, Ok(times @ 2..)) => Intent::ActivateTimes(offer.action, times),
            _ => Intent::Answer(Answer::Act(offer.action)),
        };
        scene.on(response, intent);
    }
    let has_ability = offers.iter().any(|offer| matches!(offer.action, Action::Activate { .. }));
    if has_ability && draft.question.prompt.purpose == Purpose::Priority {
        ui.horizontal(|ui| {
            widgets::weak(ui, "Times in a row:").on_hover_text("Set this, then click the ability.");
            parts::stepper(ui, "the times to activate it", times, 1..=i64::from(MAX_REPEATS));
        });
    }
    let usable = draft.allows_tools() && draft.by_hand().is_none() && scene.seen.is_me(object.controller);
    let unread = if usable { &object.face.unread[..] } else { &[] };
    for (line, words) in unread.iter().enumerate() {
        if entry(ui, &format!("{ASSISTED_SIGN} Use: {}", words.text), scene.palette.assisted).clicked() {
            scene.use_tool(Tool::UseUnread { source: object.id, line });
        }
    }
    !offers.is_empty() || !unread.is_empty()
}

/// Of a face-down card, only for one who knows what it is.
fn look_up_entry(ui: &mut Ui, scene: &Scene, object: &ObjectView) {
    let Some(face) = (if object.face_down { object.other_face.as_ref() } else { Some(&object.face) }) else { return };
    if entry(ui, look_up::CARD_ENTRY, scene.palette.weak).clicked() {
        let mut lines: Vec<String> = face.text_lines().into_iter().map(|line| line.text).collect();
        let gained = object.keywords.iter().filter(|keyword| super::piece::is_granted(object, *keyword));
        let gained = gained.map(|keyword| parts::capitalized(keyword.name())).chain(object.granted.iter().cloned());
        for line in gained.map(|text| format!("+ {text}")) {
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        let has_card = !object.emblem && (!object.token || face.cost.is_some());
        let card = CardText { name: face.name.to_string(), text: Some(lines.join("\n")), has_card };
        look_up::open(ui.ctx(), Subject::Card(card));
        ui.close();
    }
}

fn entry(ui: &mut Ui, words: &str, color: Color32) -> Response {
    let padding = vec2(size::GAP, 5.0);
    let width = ui.available_width();
    let laid = parts::cut(ui.painter(), words, theme::sans(size::TEXT - 1.0), color, width - 2.0 * padding.x, 8);
    let (rect, response) = ui.allocate_exact_size(Vec2::new(width, laid.size().y + 2.0 * padding.y), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::MenuItem, true, card::spoken(words)));
    let palette = theme::of(ui.ctx());
    ui.painter().rect_filled(rect, size::RADIUS, if response.hovered() { palette.hovered } else { palette.raised });
    laid.paint(ui.painter(), rect.min + padding);
    widgets::focus_ring(ui, &response, size::RADIUS);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
