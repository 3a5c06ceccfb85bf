//! Playing from the keyboard, and having the table read out.

use egui::{Event, FocusDirection, Key, Modifiers, Ui};
use rummage_engine::model::Zone;
use rummage_engine::rules::{Entity, PlayerId};
use rummage_engine::{Preferences, Request};

use super::board::pile_up;
use super::game_menu::Modal;
use super::intent::Intent;
use super::log::Log;
use super::scene::Scene;
use super::{TableKind, answer_buttons, dialog, hand, piece, typing};
use crate::ui::card;
use crate::ui::keys::{BINDINGS, Command};
use crate::ui::widgets::{self, Tone};

const EVENTS_READ: usize = 5;

/// The parts of the table that Tab goes between, in its order. The arrows move within one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    Hand,
    NearBoard,
    NearSeat,
    /// With `true` for the seat's permanents.
    Opponent(PlayerId, bool),
    Stack,
    Prompt,
    Rail,
}

impl Area {
    pub fn of(scene: &Scene, entity: Entity) -> Option<Area> {
        let near = scene.seen.near()?.id;
        let id = match entity {
            Entity::Player(player) if player == near => return Some(Area::NearSeat),
            Entity::Player(player) => return Some(Area::Opponent(player, false)),
            Entity::Object(id) => id,
        };
        let controller = scene.seen.object(id)?.controller;
        match scene.seen.zone(id)? {
            Zone::Battlefield if controller == near => Some(Area::NearBoard),
            Zone::Battlefield => Some(Area::Opponent(controller, true)),
            Zone::Stack => Some(Area::Stack),
            Zone::Hand if Some(controller) == scene.seen.acting() => Some(Area::Hand),
            _ => None,
        }
    }
}

pub fn key_of(scene: &Scene, command: Command) -> Option<Key> {
    BINDINGS.iter().find(|binding| binding.command == command).map(|binding| scene.options.keys.of(binding))
}

/// Takes the command's key before any control sees it, so Space is always the main button and Enter the outlined one.
pub fn pressed(ui: &Ui, scene: &Scene, command: Command) -> bool {
    let Some(wanted) = key_of(scene, command).filter(|key| ui.input(|input| input.key_pressed(*key))) else {
        return false;
    };
    let acts = typing::allows(ui, scene, command, wanted);
    // Left alone, Space would press the outlined control.
    if !acts && wanted != Key::Space {
        return false;
    }
    ui.input_mut(|input| {
        // A held key would run through the turn.
        let is_fresh =
            |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
        let fresh = input.events.iter().any(is_fresh);
        // The key's own letter is typed nowhere.
        input.events.retain(|event| !acts || !matches!(event, Event::Text(_)));
        input.consume_key(Modifiers::NONE, wanted) && fresh && acts
    })
}

#[derive(Default)]
pub struct Keyboard {
    boards_read: usize,
}

impl Keyboard {
    pub fn listen(&mut self, ui: &Ui, scene: &mut Scene, log: &Log) {
        if tabs_by_area(ui, scene) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        typing::read_digits(ui, scene);
        // An Enter in the same frame as a digit would give the number without that digit.
        if scene.intents.is_empty() && typing::enters(ui, scene) {
            scene.intents.extend(intent(scene, Command::Main));
        }
        for command in BINDINGS.map(|binding| binding.command) {
            // The outlined card listens for its menu's key, and the column for its own.
            if matches!(command, Command::Menu | Command::Recap | Command::SearchLog) || !pressed(ui, scene, command) {
                continue;
            }
            let words = match command {
                Command::ReadLife => life_totals(scene),
                Command::ReadBoard => self.next_board(scene),
                Command::ReadStack => stack(scene),
                Command::ReadLog => log.last(scene, EVENTS_READ),
                _ => {
                    scene.intents.extend(intent(scene, command));
                    continue;
                }
            };
            widgets::toast(ui.ctx(), Tone::Plain, words);
        }
    }

    /// The near board first, then each other in turn.
    fn next_board(&mut self, scene: &Scene) -> String {
        let (players, near) = (&scene.view.players, scene.view.seat.unwrap_or_default().index());
        let player = &players[(near + self.boards_read) % players.len()];
        self.boards_read += 1;
        let theirs = scene.view.battlefield.iter().filter(|object| object.controller == player.id);
        let piles = pile_up(theirs, None, &Default::default()).into_iter().map(|(object, pile)| {
            let count = if pile.len() > 1 { format!("{} × ", pile.len()) } else { String::new() };
            let words = [piece::look(object, &[]).spoken()].into_iter().chain(piece::states(scene, object));
            count + &words.collect::<Vec<_>>().join(", ")
        });
        format!("{}: {}.", player.name, or_else(piles.collect(), "no permanents"))
    }
}

fn or_else(parts: Vec<String>, nothing: &str) -> String {
    if parts.is_empty() { nothing.into() } else { parts.join("; ") }
}

fn life_totals(scene: &Scene) -> String {
    let each = scene.view.players.iter().map(|player| match player.lost {
        Some(_) => format!("{} is out", player.name),
        None => format!("{} has {} life", player.name, player.life),
    });
    or_else(each.collect(), "") + "."
}

fn stack(scene: &Scene) -> String {
    let each = scene.view.stack.iter().rev().map(|entry| {
        let targets: String = entry.targets.iter().map(|it| format!(", targeting {}", scene.seen.name(*it))).collect();
        card::spoken(&format!("{} of {}{targets}", entry.object.face.name, scene.seen.name(entry.object.controller)))
    });
    format!("The stack: {}.", or_else(each.collect(), "empty"))
}

fn intent(scene: &Scene, command: Command) -> Option<Intent> {
    let controls = scene.controls;
    let seated = scene.view.seat.is_some() && controls.table_kind != TableKind::Replay;
    match command {
        Command::Back => Some(Intent::Back),
        Command::Help => Some(Intent::Open(Some(Modal::Keys))),
        Command::Chat => controls.table_kind.is_pod().then_some(Intent::Chat(true)),
        Command::Save => controls.table_kind.can_save().then_some(Intent::Open(Some(Modal::Save))),
        Command::ZoomIn => Some(Intent::Zoom(crate::ui::theme::table::ZOOM_STEP)),
        Command::ZoomOut => Some(Intent::Zoom(1.0 / crate::ui::theme::table::ZOOM_STEP)),
        _ if !seated => None,
        Command::Hold => Some(Intent::Hold(!controls.holding)),
        Command::SameForRest => super::alike::switch(scene),
        Command::Always | Command::Never => Some(Intent::Always(
            super::standing_answers::offers(scene).into_iter().find(|(_, key, _)| *key == command)?.2,
        )),
        Command::UntilMyTurn => Some(Intent::UntilMyTurn(!controls.until_my_turn)),
        Command::FullControl => {
            let full_control = !controls.preferences.full_control;
            Some(Intent::Prefer(Preferences { full_control, ..controls.preferences.clone() }))
        }
        Command::Tools => Some(Intent::OpenTools(!controls.tools_open)),
        Command::Undo => Some(Intent::Request(Request::Undo)),
        Command::Pause => Some(Intent::Request(Request::Pause(scene.status.paused.is_none()))),
        Command::Card(place) => {
            let card = Entity::Object(hand::cards(scene).get(place)?.0.id);
            Some(Intent::Click { pile: vec![card], all: false, at: scene.motion.last_seen(card)?.center() })
        }
        _ => answer_buttons::of(scene).into_iter().find(|call| call.key == Some(command))?.intent,
    }
}

/// Whether Tab was pressed on the table itself. In a dialog and the tools it goes from control to control.
fn tabs_by_area(ui: &Ui, scene: &Scene) -> bool {
    let elsewhere = dialog::is_open(scene) || scene.controls.browsing.is_some() || super::tools::panel::is_open(scene);
    !elsewhere && !scene.status.is_held() && ui.input(|input| input.key_pressed(Key::Tab))
}

/// Tab goes to the next area, and there to what glows.
pub fn tab(ui: &Ui, scene: &Scene) {
    if !tabs_by_area(ui, scene) {
        return;
    }
    let mut stops = scene.stops.clone();
    let focused = ui.memory(|memory| memory.focused());
    let from = stops.iter().find(|(_, id, _)| Some(*id) == focused).map(|(area, ..)| *area);
    stops.sort_by_key(|(area, _, glows)| (*area, !glows));
    stops.dedup_by_key(|(area, ..)| *area);
    if ui.input(|input| input.modifiers.shift) {
        stops.reverse();
    }
    let next = stops.iter().position(|(area, ..)| Some(*area) == from).map_or(0, |place| (place + 1) % stops.len());
    if let Some((_, id, _)) = stops.get(next) {
        ui.memory_mut(|memory| memory.request_focus(*id));
        ui.ctx().request_repaint();
    }
}
