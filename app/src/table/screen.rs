//! The table's state between frames, and the order in which a frame is drawn.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers, Popup, Rect, Sense, Ui};
use rummage_engine::{Preferences, Request, Snapshot, Update};

use super::board::{self, Boards};
use super::draft::Draft;
use super::intent::Intent;
use super::layout::Layout;
use super::log::Log;
use super::menu::Menu;
use super::panel::Panel;
use super::preview::Preview;
use super::scene::{Controls, Scene};
use super::seen::Seen;
use super::tools::{self, Bench};
use super::{Exit, arrows, browser, calls, dialog, ending, hand, parts, rail, stack};
use crate::theme::{self, size};

/// The table without its host: it takes updates and gives requests.
#[derive(Default)]
pub struct Screen {
    pub(super) seen: Seen,
    pub(super) draft: Option<Draft>,
    pub(super) controls: Controls,
    pub(super) requests: Vec<Request>,
    pub(super) menu: Option<Menu>,
    pub(super) menus_opened: u64,
    pub(super) zone_search: String,
    dialog_search: String,
    /// `None` when the view or the draft has changed.
    boards: Option<Boards>,
    log: Log,
    panel: Panel,
    preview: Preview,
    bench: Bench,
    /// Why the game can't go on.
    broke: Option<String>,
}

impl Screen {
    pub fn new(preferences: Preferences) -> Screen {
        Screen { controls: Controls { preferences, ..Controls::default() }, ..Screen::default() }
    }

    pub fn receive(&mut self, update: Update) {
        match update {
            Update::Snapshot(snapshot) => self.take_in(*snapshot),
            Update::Refused(reason) | Update::Notice(reason) => self.controls.notice = Some(reason),
            Update::Broke(reason) => self.broke = Some(reason),
        }
    }

    /// What the player has asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn take_in(&mut self, Snapshot { view, log, question, .. }: Snapshot) {
        let before = (self.seen.is_over_for_me(), self.seen.view.outcome.is_some());
        if view.turn != self.seen.view.turn && view.seat == Some(view.active) {
            self.controls.until_my_turn = false;
        }
        self.seen.set(view);
        self.preview.follow(&log);
        self.log.extend(log);
        self.boards = None;
        self.controls.answered = false;
        if before != (self.seen.is_over_for_me(), self.seen.view.outcome.is_some()) {
            self.controls.tucked = false;
            self.controls.browsing = None;
        }
        let asked = self.draft.as_ref().map(|draft| draft.question.number);
        if asked != question.as_ref().map(|question| question.number) {
            self.draft = question.map(|question| Draft::new(question, &self.seen));
            self.dialog_search.clear();
            if let Some(draft) = &self.draft {
                self.controls.tucked = false;
                self.bench.prepare(draft);
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Option<Exit> {
        let whole = ui.available_rect_before_wrap();
        ui.allocate_rect(whole, Sense::hover());
        ui.painter().rect_filled(whole, 0.0, theme::of(ui.ctx()).background);
        let mut intents = if self.seen.view.players.is_empty() { Vec::new() } else { self.draw(ui, whole) };
        if let Some(reason) = &self.broke {
            intents = ending::broke(ui.ctx(), reason).into_iter().collect();
        }
        if !intents.is_empty() {
            self.boards = None;
            ui.ctx().request_repaint();
        }
        intents.into_iter().find_map(|intent| self.carry_out(intent))
    }

    fn draw(&mut self, ui: &mut Ui, whole: Rect) -> Vec<Intent> {
        let mut scene = Scene {
            seen: &self.seen,
            view: &self.seen.view,
            draft: self.draft.as_ref(),
            controls: &self.controls,
            palette: theme::of(ui.ctx()),
            intents: Vec::new(),
            anchors: HashMap::new(),
            pointed: None,
        };
        let scene = &mut scene;
        if self.menu.is_none() && !self.controls.conceding && !Popup::is_any_open(ui.ctx()) {
            keys(ui, scene);
        }
        let layout = Layout::new(whole, scene.view, self.controls.enlarged);
        let boards = self.boards.get_or_insert_with(|| Boards::new(scene.seen, scene.draft));
        for (player, rect) in &layout.opponents {
            board::opponent(ui, scene, boards, *player, *rect);
        }
        rail::show(ui, scene, layout.rail);
        board::near(ui, scene, boards, &layout);
        hand::show(ui, scene, layout.hand);

        if let Some((player, zone)) = self.controls.browsing {
            browser::show(ui.ctx(), scene, layout.stage, player, zone, &mut self.zone_search);
        } else {
            dialog::show(ui.ctx(), scene, layout.stage, &mut self.dialog_search);
        }

        let mut column = layout.column;
        column.max.y = self.panel.show(ui, scene, column).top() - size::GAP;
        let tools = tools::panel::is_open(scene);
        let dock = if tools { None } else { Preview::dock(layout.column, column) };
        column.min.y = dock.map_or(column.min.y, |dock| dock.bottom() + size::GAP);
        column.min.y = stack::show(ui, scene, column, if tools { 0.25 } else { 1.0 });
        if column.height() > 2.0 * size::ROW {
            let mut ui = parts::pane(ui, if tools { "tools" } else { "log" }, column);
            if tools { tools::panel::show(&mut ui, scene, &mut self.bench) } else { self.log.show(&mut ui, scene) }
        }
        arrows::show(ui.painter(), scene);

        self.menu = self.menu.take().and_then(|menu| menu.show(ui, scene, &mut self.bench));
        self.preview.show(ui, scene, dock, layout.column);
        if self.controls.conceding {
            ending::ask_to_concede(ui.ctx(), scene);
        }
        std::mem::take(&mut scene.intents)
    }
}

/// The keys are taken before any control sees them, so Space is always the main button and Enter the focused one.
fn keys(ui: &Ui, scene: &mut Scene) {
    if ui.ctx().text_edit_focused() {
        return;
    }
    let pressed = |wanted: Key| {
        ui.input_mut(|input| {
            // A held key would run through the turn.
            let fresh = input
                .events
                .iter()
                .any(|event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted));
            input.consume_key(Modifiers::NONE, wanted) && fresh
        })
    };
    let controls = scene.controls;
    let mut calls = calls::of(scene);
    for key in [Key::Space, Key::N, Key::A] {
        if pressed(key) {
            scene
                .intents
                .extend(calls.iter_mut().find(|call| call.key == Some(key)).and_then(|call| call.intent.take()));
        }
    }
    let full_control = Preferences { full_control: !controls.preferences.full_control, ..controls.preferences.clone() };
    for (key, intent) in [
        (Key::Escape, Intent::Back),
        (Key::U, Intent::UntilMyTurn(!controls.until_my_turn)),
        (Key::F, Intent::Prefer(full_control)),
        (Key::T, Intent::OpenTools(!controls.tools_open)),
    ] {
        if pressed(key) {
            scene.intend(intent);
        }
    }
}
