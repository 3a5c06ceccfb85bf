//! The column above the prompt: the recap, shown cards or the large card; the stack; the log, the chat or the tools.

use egui::{Rect, Ui};
use rummage_engine::rules::LogLine;

use super::intent::Intent;
use super::log::{Log, LogPane};
use super::preview::Preview;
use super::recap::Recap;
use super::scene::Scene;
use super::shown::ShownCards;
use super::tools::{self, ToolForms};
use super::{ExtraPanels, WindowRequest, keyboard, parts, stack};
use crate::ui::keys::Command;
use crate::ui::theme::{size, table as sizes};
use crate::ui::widgets::Chip;

/// Of the room that the log and the chat share.
const LOG_SHARE: f32 = 0.42;

#[derive(Default)]
pub struct Column {
    pub log: Log,
    log_pane: LogPane,
    recap: Recap,
    shown: ShownCards,
}

impl Column {
    /// A whole log that is sent again is old news.
    pub fn follow(&mut self, log_start: usize, lines: Vec<LogLine>) {
        if log_start > 0 {
            self.shown.follow(&lines);
        }
        self.log.replace_from(log_start, lines);
    }

    pub fn listen(&mut self, ui: &Ui, scene: &Scene) {
        if keyboard::pressed(ui, scene, Command::Recap) {
            self.recap.toggle(scene, &self.log);
        }
        self.log_pane.wants_search = keyboard::pressed(ui, scene, Command::SearchLog);
    }

    /// Fills what is `free` of the `whole` column, and gives the large card's place in it, if that has one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        [whole, mut free]: [Rect; 2],
        tool_forms: &mut ToolForms,
        extra_panels: &mut dyn ExtraPanels,
    ) -> Option<Rect> {
        let tools = tools::panel::is_open(scene);
        let chatting = scene.controls.chatting && !tools;
        let usual_dock = if tools || chatting { None } else { Preview::dock(whole, free) };
        let mut dock = usual_dock;
        if !tools && self.recap.is_open(scene, &self.log) {
            let is_shared = chatting || self.log_pane.is_searched() || !scene.view.stack.is_empty();
            // A pod's controls stay in sight.
            let kept = if extra_panels.unread().is_some() { 3.0 * size::ROW } else { 0.0 };
            let room = free.with_max_y(if is_shared { free.center().y.round() } else { free.bottom() - kept });
            (free.min.y, dock) = (self.recap.show(ui, scene, &self.log, room), None);
        }
        if self.shown.any(ui, scene) && !tools && free.height() > 2.0 * sizes::STACK_LEAST {
            let rect = free.with_max_y(dock.take().map_or(free.center().y.round(), |dock| dock.bottom()));
            self.shown.show(ui, scene, rect);
            free.min.y = rect.bottom() + size::GAP;
        }
        // The large card keeps near its place, and off the hand, unless it would cover what is pointed at.
        if let (None, Some(usual), Some((_, anchor))) = (dock, usual_dock, &mut scene.pointed)
            && anchor.top() > usual.bottom() + size::GAP
        {
            *anchor = usual.with_min_x(whole.left());
        }
        free.min.y = dock.map_or(free.min.y, |dock| dock.bottom() + size::GAP);
        // The prompt quotes what is being carried out by hand, and the tools need the room.
        if scene.view.stack.len() > 1 || scene.draft.is_none_or(|draft| draft.by_hand().is_none()) {
            free.min.y = stack::show(ui, scene, free, if tools || chatting { 0.25 } else { 1.0 });
        }
        if free.height() <= 2.0 * size::ROW {
            return dock;
        }
        if tools {
            tools::panel::show(&mut parts::pane(ui, "tools", free), scene, tool_forms);
            return dock;
        }
        // The chat lies beneath the log, and has all the room only where there is too little for both.
        let log = free.with_max_y(free.top() + (free.height() * if chatting { LOG_SHARE } else { 1.0 }).round());
        if !chatting || free.bottom() - log.bottom() > 2.0 * sizes::STACK_LEAST {
            let ui = &mut parts::pane(ui, "log", log);
            if !chatting {
                pod_controls(ui, scene, extra_panels);
            }
            self.log_pane.show(ui, scene, &self.log);
            free.min.y = log.bottom() + size::GAP;
        }
        if chatting {
            let ui = &mut parts::pane(ui, "chat", free);
            pod_controls(ui, scene, extra_panels);
            extra_panels.chat(ui, scene.controls.wants_to_type.take());
        }
        dock
    }
}

fn pod_controls(ui: &mut Ui, scene: &mut Scene, extra_panels: &mut dyn ExtraPanels) {
    let Some((unread, for_me)) = extra_panels.unread() else { return };
    let chatting = scene.controls.chatting;
    let label = match (unread, for_me) {
        (0, _) => "Chat".to_owned(),
        (_, true) => format!("Chat · @ {unread}"),
        (_, false) => format!("Chat · {unread}"),
    };
    parts::wrapped(ui, |ui| {
        let chat = Chip::new(&label).selected(chatting);
        scene.on(if unread > 0 { chat.color(scene.palette.warning) } else { chat }.show(ui), Intent::Chat(!chatting));
        let room = Chip::new("Room").name("Open the room").clickable();
        scene.on(room.show(ui), Intent::WindowRequest(WindowRequest::OpenRoom));
        extra_panels.voice(ui);
    });
}
