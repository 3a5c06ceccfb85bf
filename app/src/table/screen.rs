//! The table's state between frames, and the order in which a frame is drawn.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use egui::{Rect, Sense, Ui, UserAttentionType, ViewportCommand};
use rummage_engine::model::{Face, TextLine};
use rummage_engine::rules::{AttackTotal, LogKind, View};
use rummage_engine::{Preferences, Request, Snapshot, Status, Update};

use super::board::{self, Boards};
use super::camera::Camera;
use super::card_textures::CardTextures;
use super::chart::LifeHistory;
use super::column::Column;
use super::draft::Draft;
use super::intent::Intent;
use super::keyboard::{self, Keyboard};
use super::layout::Layout;

use super::menu::Menu;
use super::motion::Motion;
use super::panel::Panel;
use super::plays::Plays;
use super::preview::Preview;
use super::scene::{Controls, Scene};
use super::seen::Seen;
use super::tools::ToolForms;
use super::toss::Toss;
use super::{TableKind, WindowRequest, arrows, attack_totals, banner, browser, dialog, ending, game_menu, hand, rail};
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Tone};

const CHANCES_TOLD: usize = 4;

/// What the window around the table adds to its column.
pub trait ExtraPanels {
    /// In a pod: how many lines of chat are unread, and whether any of them is for this player.
    fn unread(&self) -> Option<(usize, bool)> {
        None
    }

    /// With `focus`, the player wants to type.
    fn chat(&mut self, _ui: &mut Ui, _focus: bool) {}

    /// In a pod: the voice controls, beside the tabs.
    fn voice(&mut self, _ui: &mut Ui) {}

    /// In a replay: its controls, which take the place of the prompt.
    fn controls(&mut self, _ui: &mut Ui) {}
}

impl ExtraPanels for () {}

/// The table without its host: it takes updates and gives requests.
#[derive(Default)]
pub struct Screen {
    pub(super) seen: Seen,
    pub(super) status: Status,
    status_came: Option<Instant>,
    pub(super) draft: Option<Draft>,
    pub(super) controls: Controls,
    pub(super) requests: Vec<Request>,
    pub(super) menu: Option<Menu>,
    pub(super) menus_opened: u64,
    pub(super) zone_search: String,
    pub(super) save_name: String,
    dialog_search: String,
    /// `None` when the view or the draft has changed.
    boards: Option<Boards>,
    needs: super::needs::Needs,
    /// Worked out with `boards`.
    attack_totals: Vec<AttackTotal>,
    column: Column,
    plays: Plays,
    lives: LifeHistory,
    motion: Motion,
    card_textures: CardTextures,
    toss: Toss,
    /// On the far boards, and on the near one.
    pub(super) cameras: [Camera; 2],
    /// The player has taken something back, and not answered since.
    pub(super) went_back: bool,
    pub(super) press_guard: super::press_guard::PressGuard,
    pub(super) run: Option<super::alike::Run>,
    keyboard: Keyboard,
    panel: Panel,
    preview: Preview,
    tool_forms: ToolForms,
    politics: super::politics::Politics,
    /// What the host has told this player since the last frame.
    told: Vec<String>,
    newly_asked: bool,
    /// Whether a field had the keyboard at the end of the last frame.
    was_typing: bool,
    /// Why the game can't go on.
    broke: Option<String>,
}

impl Screen {
    pub fn new(table_kind: TableKind, preferences: Preferences) -> Screen {
        Screen { controls: Controls { table_kind, preferences, ..Controls::default() }, ..Screen::default() }
    }

    pub fn receive(&mut self, update: Update) {
        match update {
            Update::Snapshot(snapshot) => self.take_in(*snapshot),
            Update::Refused(reason) => self.controls.notice = Some(reason),
            Update::Notice(notice) => self.told.push(notice),
            Update::Broke(reason) => self.broke = Some(reason),
        }
    }

    /// What the player has asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn set_avatars(&mut self, avatars: Vec<Option<rummage_net::Avatar>>) {
        self.controls.avatars = avatars;
    }

    pub fn view(&self) -> &View {
        &self.seen.view
    }

    /// A face's text box, which is printed only once.
    pub(crate) fn text(&self, face: &Arc<Face>) -> Rc<[TextLine]> {
        self.seen.text(face)
    }

    pub fn is_voting(&self) -> bool {
        self.status.vote.is_some()
    }

    /// Whether leaving now would leave a game that this player is still in.
    pub fn is_being_played(&self) -> bool {
        self.seen.view.seat.is_some() && !self.seen.is_over_for_me() && self.broke.is_none()
    }

    fn take_in(&mut self, Snapshot { view, log_start, log, question, status }: Snapshot) {
        let before = (self.seen.is_over_for_me(), self.seen.view.outcome.is_some());
        self.controls.until_my_turn = status.passing;
        (self.status, self.status_came) = (status, Some(Instant::now()));
        self.motion.follow(&self.seen, &view);
        self.lives.follow(&log, &view);
        self.seen.set(view);
        self.seen.on_behalf_of = question.as_ref().and_then(|question| question.prompt.on_behalf_of);
        if log_start > 0 {
            self.toss.follow(&log);
            self.motion.animations.follow_log(&log);
            self.plays.follow(&log, self.seen.view.seat);
        }
        self.preview.follow(&log);
        // Everyone sees how a coin or a die fell. A whole log that is sent again is old news.
        let chances = log.iter().filter(|line| line.kind == LogKind::Chance && log_start > 0);
        let chances: Vec<String> =
            chances.map(|line| line.told_to(self.seen.view.seat, |player| self.seen.name(player).to_owned())).collect();
        self.told.extend(
            (!chances.is_empty())
                .then(|| format!("⚄ {}", chances[chances.len().saturating_sub(CHANCES_TOLD)..].join(" "))),
        );
        self.column.follow(log_start, log);
        self.boards = None;
        self.controls.answered = false;
        if before != (self.seen.is_over_for_me(), self.seen.view.outcome.is_some()) {
            self.controls.tucked = self.controls.table_kind == TableKind::Replay;
            self.controls.browsing = None;
        }
        let asked = self.draft.as_ref().map(|draft| draft.question.number);
        if asked != question.as_ref().map(|question| question.number) {
            self.draft = question.map(|question| Draft::new(question, &self.seen));
            self.dialog_search.clear();
            self.controls.before_passing.held = None;
            if let Some(draft) = &mut self.draft {
                super::alike::follow(&mut self.run, &self.seen, draft);
                (self.controls.tucked, self.newly_asked) = (false, true);
                self.tool_forms.prepare(draft);
            }
        }
        let by_standing_answer = !self.controls.preferences.full_control
            && !self.controls.holding
            && !self.went_back
            && self.status.warning.is_none()
            && !self.status.is_held();
        if let Some(answer) = self
            .draft
            .as_ref()
            .filter(|_| by_standing_answer)
            .and_then(|draft| self.controls.standing_answers.answer(&self.seen, draft))
        {
            self.send_answer(answer);
            self.newly_asked &= !self.controls.answered;
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, extra_panels: &mut dyn ExtraPanels) -> Option<WindowRequest> {
        let (ctx, whole) = (ui.ctx().clone(), ui.available_rect_before_wrap());
        ui.allocate_rect(whole, Sense::hover());
        ui.painter().rect_filled(whole, 0.0, theme::of(&ctx).background);
        self.told.drain(..).for_each(|notice| widgets::toast(&ctx, Tone::Plain, notice));
        if std::mem::take(&mut self.newly_asked) && !ctx.input(|input| input.focused) {
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
        }
        self.press_guard.begin(&ctx, self.draft.as_ref());
        let mut intents = Vec::new();
        if self.seen.view.players.is_empty() {
            let (font, color) = (theme::serif_italic(size::HEADING), theme::of(&ctx).faint);
            ui.painter().text(whole.center(), egui::Align2::CENTER_CENTER, "Setting the table…", font, color);
        } else {
            intents = self.draw(ui, whole, extra_panels);
        }
        if let Some(reason) = &self.broke {
            intents = ending::broke(&ctx, reason).into_iter().collect();
        }
        if !intents.is_empty() {
            self.boards = None;
            ctx.request_repaint();
        }
        intents.into_iter().find_map(|intent| self.carry_out(intent))
    }

    fn draw(&mut self, ui: &mut Ui, whole: Rect, extra_panels: &mut dyn ExtraPanels) -> Vec<Intent> {
        let options = crate::ui::options::of(ui.ctx());
        self.motion.begin(ui.ctx(), options.reduced_motion);
        self.card_textures.begin(ui.ctx(), self.seen.view.battlefield.len());
        if self.boards.is_none() {
            self.attack_totals = attack_totals::of(&self.seen.view, self.draft.as_ref());
        }
        let mut scene = Scene {
            seen: &self.seen,
            view: &self.seen.view,
            status: &self.status,
            status_age: self.status_came.map(|came| came.elapsed()).unwrap_or_default(),
            draft: self.draft.as_ref(),
            controls: &self.controls,
            options: &options,
            palette: theme::of(ui.ctx()),
            motion: &mut self.motion,
            card_textures: &mut self.card_textures,
            intents: Vec::new(),
            anchors: HashMap::with_capacity(2 * self.seen.view.battlefield.len()),
            stops: Vec::new(),
            pointed: None,
            pointed_life: None,
            attack_totals: &self.attack_totals,
        };
        let scene = &mut scene;
        let covered = widgets::is_covered(ui.ctx());
        // A field has lost the focus before the frame in which Esc arrives. That Esc closes a browser, and no more.
        let leaves_field = self.was_typing
            && self.controls.browsing.is_none()
            && ui.input(|input| input.key_pressed(egui::Key::Escape));
        let free = self.menu.is_none() && !covered && !ui.ctx().text_edit_focused() && !leaves_field;
        if free {
            self.keyboard.listen(ui, scene, &self.column.log);
            self.column.listen(ui, scene);
        }
        let boards = self.boards.get_or_insert_with(|| Boards::new(scene.seen, scene.draft, &scene.controls.groups));
        self.needs.follow(ui.ctx(), scene.view, boards);
        let mut layout = Layout::new(whole, scene.view, self.controls.enlarged, &self.needs);
        self.needs.area = Some(layout.stage.with_max_y(layout.board.bottom()));
        board::far(ui, scene, boards, &mut layout, &mut self.cameras[0]);
        rail::show(ui, scene, layout.rail);
        board::near(ui, scene, boards, &layout, &mut self.cameras[1]);
        hand::show(ui, scene, layout.hand);

        if let Some((player, zone)) = self.controls.browsing {
            browser::show(ui.ctx(), scene, layout.stage, player, zone, &mut self.zone_search);
        } else {
            dialog::show(ui.ctx(), scene, layout.stage, &mut self.dialog_search, &self.lives);
        }
        banner::show(ui.ctx(), scene, layout.rail);

        let mut column = layout.column;
        column.max.y = self.panel.show(ui, scene, column, extra_panels).top() - size::GAP;
        let dock = self.column.show(ui, scene, [layout.column, column], &mut self.tool_forms, extra_panels);
        self.column.log.announce(ui, scene, layout.rail);
        self.plays.show(ui, scene, &layout);
        arrows::show(ui.painter(), scene);
        attack_totals::on_permanents(ui.painter(), scene);
        if let Some((player, at)) = scene.pointed_life {
            super::explanation::of_life(ui.ctx(), scene, &self.column.log, player, at);
        }
        super::motion::finish(ui, scene, &layout);
        self.toss.show(ui.ctx(), layout.rail.center(), options.reduced_motion);

        // The click that closes a menu plays nothing.
        if self.menu.is_some() && ui.input(|input| input.pointer.any_click()) {
            scene.intents.retain(|intent| !matches!(intent, Intent::Click { .. }));
        }
        self.menu = self.menu.take().and_then(|menu| menu.show(ui, scene, &mut self.tool_forms));
        self.preview.show(ui, scene, dock, layout.column);
        game_menu::modals(ui.ctx(), scene, &mut self.save_name);
        self.politics.show(ui.ctx(), scene);
        if free {
            keyboard::tab(ui, scene);
        }
        self.needs.is_idle = scene.draft.is_none() && scene.pointed.is_none();
        self.was_typing = ui.ctx().text_edit_focused();
        scene.card_textures.end(ui.ctx());
        std::mem::take(&mut scene.intents)
    }
}
