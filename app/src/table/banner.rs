//! What holds the game up: a pause, a vote, absent players, or a fault of the rules.

use egui::accesskit::Live;
use egui::{Align2, Area, Context, Id, Order, Rect, Role, Stroke, Ui};
use rummage_engine::{Fault, MAX_REPEATS, Request, Shortcut, Vote, Waiting};

use super::intent::Intent;
use super::scene::Scene;
use super::{WindowRequest, dialog};
use crate::ui::keys::Command;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Tone};

/// It lies over the rail, and leaves the boards in sight.
pub fn show(ctx: &Context, scene: &mut Scene, rail: Rect) {
    let status = scene.status;
    let has_stand_in = scene.view.seat.is_some_and(|me| status.stand_ins.contains(&me)) && !scene.seen.is_over_for_me();
    if !status.is_held() && status.shortcut.is_none() && !status.showing_loop && !has_stand_in {
        return;
    }
    let kind = (status.fault.is_some(), status.vote.is_some(), status.waiting.is_some(), status.is_held());
    let area = Area::new(Id::unique(("banner", kind)));
    let area = area.order(Order::Foreground).pivot(Align2::CENTER_CENTER).fixed_pos(rail.center()).fade_in(false);
    area.role(Role::Dialog).accessible_name("The game stands still").show(ctx, |ui| {
        let frame = widgets::panel_frame(ctx).shadow(scene.palette.float_shadow());
        frame.stroke(Stroke::new(1.5, scene.palette.warning)).show(ui, |ui| {
            ui.set_width((size::MODAL + 80.0).min(rail.width() - 4.0 * size::GAP));
            match (&status.fault, &status.vote, status.paused) {
                (Some(fault), ..) => show_fault(ui, scene, fault),
                (_, Some(vote), _) => show_vote(ui, scene, vote),
                _ if let Some(waiting) = &status.waiting => show_waiting(ui, scene, waiting),
                (.., None) => match &status.shortcut {
                    Some(shortcut) => show_shortcut(ui, scene, shortcut),
                    None if has_stand_in => show_stand_in(ui, scene),
                    None => show_loop(ui, scene),
                },
                (.., by) => {
                    let by = by.filter(|by| !scene.seen.is_me(*by)).map(|by| format!(" by {}", scene.seen.name(by)));
                    title(ui, &format!("Paused{}", by.unwrap_or_default()));
                    widgets::weak(ui, "The game and all its clocks stand still.");
                    if scene.view.seat.is_some() {
                        let resume = Button::main("Resume").key(scene.key(Command::Pause));
                        dialog::footer(ui, |ui| scene.on(resume.show(ui), Intent::Request(Request::Pause(false))));
                    }
                }
            }
        });
    });
}

fn title(ui: &mut Ui, text: &str) {
    let response = widgets::strong(ui, text);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Assertive));
}

fn show_vote(ui: &mut Ui, scene: &mut Scene, vote: &Vote) {
    let mine = scene.seen.is_me(vote.by);
    let who = if mine { "You ask".to_owned() } else { format!("{} asks", scene.seen.name(vote.by)) };
    title(ui, &format!("{who} {}", vote.what));
    let undecided: Vec<&str> = vote.undecided.iter().map(|player| scene.seen.name(*player)).collect();
    let left = scene.countdown(ui.ctx(), vote.time_left, true);
    let rule = if vote.silence_agrees { "It is done unless someone declines" } else { "Everyone must agree" };
    widgets::weak(ui, &format!("{rule} within {left}. Waiting for {}.", undecided.join(", ")));
    let agree = |yes| Intent::Request(Request::Agree(yes));
    if vote.undecided.iter().any(|player| scene.seen.is_me(*player)) {
        dialog::footer(ui, |ui| {
            scene.on(Button::main("Agree").show(ui), agree(true));
            scene.on(Button::secondary("Decline").show(ui), agree(false));
        });
    } else if mine {
        dialog::footer(ui, |ui| scene.on(Button::secondary("Withdraw").show(ui), agree(false)));
    }
}

fn show_waiting(ui: &mut Ui, scene: &mut Scene, waiting: &Waiting) {
    let absent: Vec<&str> = waiting.absent.iter().map(|player| scene.seen.name(*player)).collect();
    title(ui, &format!("The game waits for {}", absent.join(", ")));
    let way_on = match waiting.has_quorum {
        true => "It goes on when they are back, or if those here agree to let bots hold their seats.",
        false => "With fewer than half of its players here it can't go on.",
    };
    widgets::weak(ui, &format!("It is kept, and nobody's time is running. {way_on}"));
    if waiting.has_quorum && scene.view.seat.is_some() && !scene.seen.is_over_for_me() {
        let go_on = Button::secondary("Go on without them");
        dialog::footer(ui, |ui| scene.on(go_on.show(ui), Intent::Request(Request::GoOn)));
    }
}

fn show_stand_in(ui: &mut Ui, scene: &mut Scene) {
    ui.horizontal(|ui| {
        ui.label("A bot plays for you.");
        scene.on(Button::main("Take my seat back").small().show(ui), Intent::Request(Request::StandIn(false)));
    });
}

/// A number that the banner keeps between frames.
fn times(ui: &mut Ui, name: &str, usual: u32, range: std::ops::RangeInclusive<u32>) -> u32 {
    let id = Id::unique(("times", name));
    let mut times = i64::from(ui.data(|data| data.get_temp(id)).unwrap_or(usual).min(*range.end()));
    widgets::form::stepper(ui, name, &mut times, (*range.start()).into()..=(*range.end()).into());
    let times = u32::try_from(times).unwrap_or(usual);
    ui.data_mut(|data| data.insert_temp(id, times));
    times
}

/// CR 732.2a. It stays one row high, because the player plays on beside it.
fn show_loop(ui: &mut Ui, scene: &mut Scene) {
    ui.horizontal(|ui| {
        ui.label("Play the loop once, then");
        let times = times(ui, "the repetitions", 10, 1..=MAX_REPEATS);
        scene.on(
            Button::main(&format!("Repeat it {times} times")).small().show(ui),
            Intent::Request(Request::Repeat(times)),
        );
        scene.on(Button::secondary("Forget it").small().show(ui), Intent::Request(Request::ShowLoop(false)));
    });
}

/// CR 732.2b
fn show_shortcut(ui: &mut Ui, scene: &mut Scene, shortcut: &Shortcut) {
    let Shortcut { by, times: all, done, undecided, time_left } = shortcut;
    let allow = |times| Intent::Request(Request::Allow(times));
    if undecided.is_empty() {
        ui.horizontal(|ui| {
            ui.label(format!("{} repeats a loop: {done} of {all}", scene.seen.name(*by)));
            if scene.view.seat.is_some_and(|me| me != *by) {
                scene.on(Button::secondary("Break in").small().show(ui), allow(0));
            }
        });
        return;
    }
    title(ui, &format!("{} would repeat a loop {all} times", scene.seen.name(*by)));
    widgets::weak(ui, &format!("It runs in {} unless someone breaks in.", scene.countdown(ui.ctx(), *time_left, true)));
    if undecided.iter().any(|player| scene.seen.is_me(*player)) {
        ui.horizontal(|ui| {
            let times = times(ui, "the repetitions that you allow", 0, 0..=*all);
            scene.on(Button::secondary(&format!("Break in after {times}")).small().show(ui), allow(times));
            scene.on(Button::main("Let it run").small().show(ui), allow(*all));
        });
    }
}

fn show_fault(ui: &mut Ui, scene: &mut Scene, fault: &Fault) {
    title(ui, "The rules went wrong");
    let card =
        fault.card.as_ref().map(|card| format!(" The cause seems to be {card}, which you can play by hand from here."));
    widgets::weak(ui, &format!("Nothing is lost: the game has gone back a moment.{}", card.unwrap_or_default()));
    let cause: String = fault.cause.chars().take(theme::table::FAULT_LETTERS).collect();
    widgets::notice(ui, Tone::Error, &cause);
    dialog::footer(ui, |ui| {
        let play_on = |assisted| Intent::Request(Request::PlayOn { assisted });
        if scene.view.seat.is_some() {
            if fault.card.is_some() {
                scene.on(Button::main("Play it by hand").show(ui), play_on(true));
            }
            scene.on(Button::secondary("Try again").show(ui), play_on(false));
        }
        if scene.controls.table_kind.can_save() {
            scene
                .on(Button::secondary("Write a bug report…").show(ui), Intent::WindowRequest(WindowRequest::BugReport));
        }
    });
}
