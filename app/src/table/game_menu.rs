//! The menu at the end of the rail, and the questions that it opens.

use egui::{Context, Key, Popup, ScrollArea, Ui};
use rummage_engine::model::Step;
use rummage_engine::{Moment, Request};

use super::intent::Intent;
use super::keyboard::Area;
use super::scene::Scene;
use super::{TableKind, WindowRequest, dialog, parts};
use crate::ui::full_screen;
use crate::ui::keys::{BINDINGS, Command};
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Chip, form};

#[derive(Clone, Copy, PartialEq)]
pub enum Modal {
    Concede,
    Leave,
    Save,
    Rewind,
    Keys,
    Politics,
}

/// Asks first if someone's game would be cut short.
pub fn leave(scene: &Scene) -> Intent {
    let matters = match scene.controls.table_kind {
        TableKind::Replay => false,
        TableKind::Host => scene.view.outcome.is_none(),
        TableKind::Bots | TableKind::Guest => scene.view.seat.is_some() && !scene.seen.is_over_for_me(),
    };
    if matters { Intent::Open(Some(Modal::Leave)) } else { Intent::WindowRequest(WindowRequest::Leave) }
}

/// From right to left.
pub fn buttons(ui: &mut Ui, scene: &mut Scene, wide: bool) {
    let menu = Button::quiet(if wide { "Game ▾" } else { "▾" }).name("Game menu").small().show(ui);
    scene.stops.push((Area::Rail, menu.id, true));
    Popup::menu(&menu).show(|ui| entries(ui, scene));
    super::politics::button(ui, scene);
    if scene.status.can_undo {
        let undo = Button::quiet("↶").name("Undo").small().show(ui);
        let help = format!("Undo your last action ({})", scene.key(Command::Undo));
        scene.on(undo.on_hover_text(help), Intent::Request(Request::Undo));
    }
}

fn entries(ui: &mut Ui, scene: &mut Scene) {
    let (status, table_kind, leave) = (scene.status, scene.controls.table_kind, leave(scene));
    let preferences = &scene.controls.preferences;
    let me = scene.view.seat.filter(|_| table_kind != TableKind::Replay);
    let playing = me.is_some() && !scene.seen.is_over_for_me();
    let is_asked = scene.draft.is_some_and(|it| it.question.prompt.purpose == rummage_engine::rules::Purpose::Priority);
    let mut entry = |ui: &mut Ui, label, key: Option<Command>, enabled, intent| {
        let key = key.map_or("", |command| scene.key(command));
        scene.on(widgets::menu_entry(ui, label, key, enabled), intent);
    };
    let open = |modal| Intent::Open(Some(modal));
    if let Some(me) = me {
        entry(ui, "Undo my last action", Some(Command::Undo), status.can_undo, Intent::Request(Request::Undo));
        entry(ui, "Rewind…", None, !status.moments.is_empty(), open(Modal::Rewind));
        let pause = status.paused.is_none();
        let label = if pause { "Pause" } else { "Resume the game" };
        entry(ui, label, Some(Command::Pause), true, Intent::Request(Request::Pause(pause)));
        let has_priority = playing && is_asked && !status.showing_loop;
        entry(ui, "Show a loop, to repeat it", None, has_priority, Intent::Request(Request::ShowLoop(true)));

        let label = if preferences.every_spell { "Stop only when I can act" } else { "Stop at every spell" };
        entry(
            ui,
            label,
            None,
            playing,
            Intent::Prefer(rummage_engine::Preferences {
                every_spell: !preferences.every_spell,
                ..preferences.clone()
            }),
        );
        if table_kind.is_pod() {
            let show = !status.open_hands.contains(&me);
            let label = if show { "Show spectators my hand" } else { "Hide my hand from spectators" };
            entry(ui, label, None, playing, Intent::Request(Request::ShowHand(show)));
        }
    }
    if table_kind.is_pod() {
        let hides = preferences.hides_passing;
        let label = if hides { "Pass at once when I can't act" } else { "Wait a moment when I can't act" };
        let changed = rummage_engine::Preferences { hides_passing: !hides, ..preferences.clone() };
        entry(ui, label, None, playing, Intent::Prefer(changed));
        let is_own = me.is_some_and(|me| !status.stand_ins.contains(&me));
        entry(ui, "Let a bot play for me", None, playing && is_own, Intent::Request(Request::StandIn(true)));
        entry(ui, "Offer a draw", None, playing, Intent::Request(Request::OfferDraw));
        entry(ui, "The room…", None, true, Intent::WindowRequest(WindowRequest::OpenRoom));
    }
    if table_kind.can_save() {
        entry(ui, "Save…", Some(Command::Save), true, open(Modal::Save));
        entry(ui, "Write a bug report…", None, true, Intent::WindowRequest(WindowRequest::BugReport));
    }
    if table_kind != TableKind::Replay {
        entry(ui, "Threats and deals…", None, true, open(Modal::Politics));
    }
    if widgets::menu_entry(ui, "Rules", "", true).clicked() {
        crate::ui::look_up::open(ui.ctx(), crate::ui::look_up::Subject::Rules);
    }
    entry(ui, "Keys", Some(Command::Help), true, open(Modal::Keys));
    entry(ui, "Settings", None, true, Intent::WindowRequest(WindowRequest::Settings));
    let label = if full_screen::is_on(ui.ctx()) { "Leave full screen" } else { "Full screen" };
    if widgets::menu_entry(ui, label, full_screen::KEY.name(), true).clicked() {
        full_screen::toggle(ui.ctx());
    }
    ui.separator();
    if playing {
        entry(ui, "Concede", None, true, open(Modal::Concede));
    }
    entry(ui, "Leave the table", None, true, leave);
    if playing && table_kind.is_pod() {
        move_on(ui, scene);
    }
}

/// An entry for each other player whom the table is waiting for.
fn move_on(ui: &mut Ui, scene: &mut Scene) {
    let status = scene.status;
    for player in scene.view.players.iter().filter(|player| Some(player.id) != scene.view.seat) {
        if status.waiting_for == Some(player.id) || status.away.iter().any(|(away, _)| *away == player.id) {
            let entry = widgets::menu_entry(ui, &format!("Vote to move {} on", player.name), "", true);
            scene.on(entry, Intent::Request(Request::MoveOn(player.id)));
        }
    }
}

pub fn modals(ctx: &Context, scene: &mut Scene, save_name: &mut String) {
    let Some(modal) = scene.controls.modal else { return };
    let (title, width, close) = match modal {
        Modal::Politics => return,
        Modal::Concede => ("Concede this game?", size::MODAL, "Play on"),
        Modal::Leave => ("Leave this game?", size::MODAL, "Play on"),
        Modal::Save => ("Save this game", size::MODAL, "Cancel"),
        Modal::Rewind => ("Rewind to…", size::FORM, "Cancel"),
        Modal::Keys => ("Keys", size::FORM, "Close"),
    };
    let shown = widgets::modal(ctx, title, width, |ui| {
        let area = ScrollArea::vertical().max_height(ctx.content_rect().height() - 5.0 * size::BUTTON_LARGE);
        let answer = area.show(ui, |ui| content(ui, scene, modal, save_name)).inner;
        dialog::footer(ui, |ui| {
            if let Some((button, intent)) = answer {
                scene.on(button.show(ui), intent);
            }
            scene.on(Button::secondary(close).show(ui), Intent::Open(None));
        });
    });
    if shown.should_close() || modal == Modal::Concede && scene.seen.is_over_for_me() {
        scene.intend(Intent::Open(None));
    }
}

/// Gives the button that says yes, if there is one.
fn content(ui: &mut Ui, scene: &mut Scene, modal: Modal, save_name: &mut String) -> Option<(Button<'static>, Intent)> {
    match modal {
        Modal::Concede => {
            widgets::weak(ui, "You lose, and your cards leave the table.");
            Some((Button::harmful("Concede the game"), Intent::Request(Request::Concede)))
        }
        Modal::Leave => {
            widgets::weak(ui, scene.controls.table_kind.on_leaving());
            Some((Button::harmful("Leave the game"), Intent::WindowRequest(WindowRequest::Leave)))
        }
        Modal::Save => {
            let me = scene.seen.near().map_or("A game", |me| &me.name);
            let usual = format!("{me}, turn {}", scene.view.turn);
            let field = widgets::text_field(ui, save_name, "Name of the save", &usual, f32::INFINITY);
            let name = Some(save_name.trim()).filter(|name| !name.is_empty()).map_or(usual, str::to_owned);
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                scene.intend(Intent::WindowRequest(WindowRequest::Save(name.clone())));
            } else if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            Some((Button::main("Save the game"), Intent::WindowRequest(WindowRequest::Save(name))))
        }
        Modal::Rewind => {
            moments(ui, scene);
            None
        }
        Modal::Keys => {
            keys(ui, scene);
            None
        }
        Modal::Politics => None,
    }
}

fn step_name(step: Step) -> &'static str {
    if step == Step::Untap { "the start" } else { step.name() }
}

/// The newest turn first.
fn moments(ui: &mut Ui, scene: &mut Scene) {
    let vote = if scene.controls.table_kind.is_pod() { " The others must agree." } else { "" };
    widgets::weak(ui, &format!("The same cards will be drawn, and the same dice rolled.{vote}"));
    for turn in scene.status.moments.chunk_by(|one, other| one.turn == other.turn).rev() {
        let Moment { turn: number, active, .. } = turn[0];
        let whose = if scene.seen.is_me(active) { "You" } else { scene.seen.name(active) };
        ui.separator();
        let title = format!("Turn {number} · {} {whose}", parts::shape(active));
        crate::ui::card::paragraph(ui, &title, crate::ui::theme::bold(size::TEXT), scene.color(active));
        parts::wrapped(ui, |ui| {
            for moment in turn {
                let step = step_name(moment.step);
                let (label, name) = (parts::capitalized(step), format!("Rewind to turn {number}, {step}"));
                let chip = Chip::new(&label).name(&name).clickable().show(ui);
                scene.on(chip, Intent::Request(Request::Rewind(*moment)));
            }
        });
    }
}

fn keys(ui: &mut Ui, scene: &Scene) {
    let named = BINDINGS.iter().filter(|binding| !matches!(binding.command, Command::Card(_)));
    let mut rows: Vec<_> = named.map(|binding| (scene.key(binding.command).to_owned(), binding.does)).collect();
    rows.extend([
        (format!("{} to {}", scene.key(Command::Card(0)), scene.key(Command::Card(8))), "The cards of the hand"),
        ("Tab".into(), "The next part of the table"),
        ("Arrows".into(), "The next card or control"),
        ("Enter".into(), "Click what is outlined"),
    ]);
    ui.columns(2, |columns| {
        for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))) {
            for (key, does) in rows {
                form::wrapped(ui, |ui| {
                    let taken = Chip::new(key).color(scene.palette.text).show(ui).rect.width();
                    ui.add_space(3.0 * size::CHIP - taken);
                    ui.label(*does);
                });
            }
        }
    });
    widgets::weak(ui, "Change them in the settings.");
}
