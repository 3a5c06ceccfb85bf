//! What the parts of one frame share: what there is to draw, and what the player did.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, Context, Id, Rect, Response, Ui};
use rummage_engine::model::{Face, Zone};
use rummage_engine::rules::{Answer, Entity, ObjectId, PlayerId, Tool, View};
use rummage_engine::{Preferences, Status};

use super::TableKind;
use super::card_textures::CardTextures;
use super::draft::{Draft, Mark};
use super::game_menu::Modal;
use super::intent::Intent;
use super::keyboard::Area;
use super::motion::Motion;
use super::seen::Seen;
use crate::ui::keys::Command;
use crate::ui::options::Options;
use crate::ui::theme::Palette;

/// What the player has switched on or opened.
#[derive(Default)]
pub struct Controls {
    pub table_kind: TableKind,
    /// By seat, in a pod. A bot has none.
    pub avatars: Vec<Option<rummage_net::Avatar>>,
    pub preferences: Preferences,
    pub until_my_turn: bool,
    /// Full control until the player passes with the stack empty.
    pub holding: bool,
    pub standing_answers: super::standing_answers::StandingAnswers,
    pub before_passing: super::before_passing::BeforePassing,
    pub enlarged: Option<PlayerId>,
    pub groups: super::board::groups::Groups,
    pub browsing: Option<(PlayerId, Zone)>,
    pub tools_open: bool,
    /// The dialog is put aside, to look at the table.
    pub tucked: bool,
    pub modal: Option<Modal>,
    /// The chat is open, beneath the log.
    pub chatting: bool,
    pub wants_to_type: Cell<bool>,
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
    pub status: &'a Status,
    pub status_age: Duration,
    pub options: &'a Options,
    pub motion: &'a mut Motion,
    pub card_textures: &'a mut CardTextures,
    pub draft: Option<&'a Draft>,
    pub controls: &'a Controls,
    pub palette: &'static Palette,
    pub intents: Vec<Intent>,
    /// Where things were drawn, for arrows.
    pub anchors: HashMap<Entity, Rect>,
    /// The controls that Tab can go to, and whether each glows.
    pub stops: Vec<(Area, Id, bool)>,
    pub pointed: Option<(Pointed, Rect)>,
    /// The life total that the pointer is on.
    pub pointed_life: Option<(PlayerId, Rect)>,
    pub attack_totals: &'a [rummage_engine::rules::AttackTotal],
}

impl Scene<'_> {
    pub fn color(&self, player: PlayerId) -> Color32 {
        self.palette.seat(player.index())
    }

    pub fn mark(&self, pile: &[Entity]) -> Mark {
        self.draft.map_or_else(Mark::default, |draft| draft.mark(pile))
    }

    pub fn key(&self, command: Command) -> &'static str {
        self.options.keys.name(command)
    }

    /// What is left now of a time in the status, as `2:05`. The window is drawn again when that changes.
    pub fn countdown(&self, ctx: &Context, left: Duration, running: bool) -> String {
        let left = if running { left.saturating_sub(self.status_age) } else { left };
        if running && !left.is_zero() {
            ctx.request_repaint_after(Duration::from_nanos(left.subsec_nanos().into()));
        }
        super::parts::clock(left)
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
        if response.has_focus()
            && let Some(why) = self.draft.zip(pile.first()).and_then(|(draft, first)| draft.why_not(*first))
        {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(crate::ui::card::spoken(&why)));
        }
        let at = response.interact_pointer_pos().unwrap_or(response.rect.center());
        if let Some(area) = pile.first().and_then(|first| Area::of(self, *first)) {
            self.stops.push((area, response.id, self.mark(pile).can.is_some()));
        }
        if response.secondary_clicked() || response.has_focus() && super::keyboard::pressed(ui, self, Command::Menu) {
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
