//! What the parts of one frame share: what there is to draw, and what the player did.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Rect, Response, Ui};
use rummage_engine::Preferences;
use rummage_engine::model::{Face, Zone};
use rummage_engine::rules::{Answer, Entity, ObjectId, PlayerId, Tool, View};

use super::draft::{Draft, Mark};
use super::intent::Intent;
use super::seen::Seen;
use crate::theme::Palette;

/// What the player has switched on or opened.
#[derive(Default)]
pub struct Controls {
    pub preferences: Preferences,
    pub until_my_turn: bool,
    pub enlarged: Option<PlayerId>,
    pub browsing: Option<(PlayerId, Zone)>,
    pub tools_open: bool,
    /// The dialog is put aside, to look at the table.
    pub tucked: bool,
    pub conceding: bool,
    /// The question has been answered, and the next snapshot is on its way.
    pub answered: bool,
    /// Why the last thing that the player tried did not work.
    pub notice: Option<String>,
}

/// Something to show large.
#[derive(Clone)]
pub enum Pointed {
    Object(ObjectId),
    Face(Arc<Face>),
}

pub struct Scene<'a> {
    pub seen: &'a Seen,
    pub view: &'a View,
    pub draft: Option<&'a Draft>,
    pub controls: &'a Controls,
    pub palette: &'static Palette,
    pub intents: Vec<Intent>,
    /// Where things were drawn, for arrows.
    pub anchors: HashMap<Entity, Rect>,
    pub pointed: Option<(Pointed, Rect)>,
}

impl Scene<'_> {
    pub fn color(&self, player: PlayerId) -> Color32 {
        self.palette.seat(player.index())
    }

    pub fn mark(&self, pile: &[Entity]) -> Mark {
        self.draft.map_or_else(Mark::default, |draft| draft.mark(pile))
    }

    pub fn intend(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// Does this if the control was clicked.
    pub fn on(&mut self, response: Response, intent: Intent) {
        if response.clicked() {
            self.intend(intent);
        }
    }

    pub fn use_tool(&mut self, tool: Tool) {
        self.intend(Intent::Answer(Answer::Tool(tool)));
    }

    /// Shows this large while the pointer or the keyboard is on it.
    pub fn point(&mut self, response: &Response, pointed: impl FnOnce() -> Pointed) {
        if response.hovered() || (response.has_focus() && self.pointed.is_none()) {
            self.pointed = Some((pointed(), response.rect));
        }
    }

    /// Makes a widget stand for a player or a pile: for clicks, the menu and the preview.
    pub fn stand_for(&mut self, ui: &Ui, response: &Response, pile: &[Entity]) {
        if let Some(Entity::Object(first)) = pile.first() {
            self.point(response, || Pointed::Object(*first));
        }
        let at = response.interact_pointer_pos().unwrap_or(response.rect.center());
        if response.secondary_clicked() {
            self.intend(Intent::Menu(pile.to_vec(), at));
        } else if response.clicked() {
            self.intend(Intent::Click { pile: pile.to_vec(), all: ui.input(|input| input.modifiers.shift), at });
        }
    }

    /// Lets arrows start and end here, or at the nearest edge if it is scrolled out of sight.
    pub fn anchor(&mut self, ui: &Ui, rect: Rect, pile: &[Entity]) {
        let clip = ui.clip_rect();
        let rect = Rect::from_min_max(rect.min.max(clip.min).min(clip.max), rect.max.max(clip.min).min(clip.max));
        self.anchors.extend(pile.iter().map(|entity| (*entity, rect)));
    }
}
