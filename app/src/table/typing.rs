//! Who has the keys: a list or a name takes the typing, a number the digits, and no hotkey acts behind a dialog.

use egui::{Event, Key, Response, Ui};

use super::dialog;
use super::draft::Work;
use super::intent::Intent;
use super::scene::Scene;
use crate::ui::keys::Command;
use crate::ui::widgets;

#[derive(Clone, Copy, PartialEq)]
enum Receiver {
    Table,
    /// A question's, with nothing to type in.
    Dialog,
    /// A question with a search field, or one for a name.
    Text,
    Number,
    Browser,
}

fn receiver(scene: &Scene) -> Receiver {
    match scene.draft {
        _ if scene.controls.browsing.is_some() => Receiver::Browser,
        Some(_) if scene.seen.is_over_for_me() || scene.status.is_held() => Receiver::Table,
        Some(draft) if dialog::is_open(scene) && dialog::has_search(draft) => Receiver::Text,
        Some(_) if dialog::is_open(scene) => Receiver::Dialog,
        Some(draft) if matches!(draft.work, Work::Name(_)) => Receiver::Text,
        Some(draft) if matches!(draft.work, Work::Number(_)) => Receiver::Number,
        _ => Receiver::Table,
    }
}

/// Space by itself is still the main button.
fn is_typed(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(text) if !text.trim().is_empty())))
}

/// Whether the command, which is on this key, acts now.
pub fn allows(ui: &Ui, scene: &Scene, command: Command, key: Key) -> bool {
    use Command::{
        Always, Back, Help, Main, Menu, Never, ReadBoard, ReadLife, ReadLog, ReadStack, SameForRest, Second,
    };
    let is_letter = || key.symbol_or_name().chars().count() == 1 || is_typed(ui);
    match receiver(scene) {
        Receiver::Table => true,
        Receiver::Dialog => {
            matches!(command, Main | Second | Always | Never | SameForRest | Back | Help | Menu)
                || matches!(command, ReadLife | ReadBoard | ReadStack | ReadLog)
        }
        Receiver::Text => matches!(command, Main | Back | Help) && !is_letter(),
        Receiver::Number => {
            !matches!(command, Command::Card(_)) && key != Key::Backspace && key.symbol_or_name().parse::<u8>().is_err()
        }
        // The outlined card's menu is the only way to some plays.
        Receiver::Browser if command == Menu => true,
        Receiver::Browser => matches!(command, Back | Help) && !is_letter(),
    }
}

/// Whether Enter, with nothing outlined, presses the main button: it ends what was typed.
pub fn enters(ui: &Ui, scene: &Scene) -> bool {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    matches!(receiver(scene), Receiver::Text | Receiver::Number)
        && ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.events.iter().any(is_enter))
}

pub fn read_digits(ui: &Ui, scene: &mut Scene) {
    if receiver(scene) != Receiver::Number {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Text(text) => {
                scene.intents.extend(text.chars().filter_map(|it| it.to_digit(10)).map(|it| Intent::Digit(Some(it))))
            }
            Event::Key { key: Key::Backspace, pressed: true, .. } => scene.intend(Intent::Digit(None)),
            _ => {}
        }
    }
}

/// A field that takes whatever is typed, whether or not it has been clicked. Typing from outside it starts afresh.
pub fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let id = ui.scope_id().with(name);
    let is_covered = crate::ui::widgets::is_covered(ui.ctx());
    if is_typed(ui) && !is_covered && !ui.ctx().text_edit_focused() {
        text.clear();
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    ui.add(widgets::text_edit(text, hint, ui.available_width()).id(id)).accessible_name(name)
}

/// While a control is outlined, the key that opens its menu is not typed.
pub fn spare_menu_key(ui: &Ui, scene: &Scene) {
    let is_outlined = ui.memory(|memory| memory.focused().is_some()) && !ui.ctx().text_edit_focused();
    let key = super::keyboard::key_of(scene, Command::Menu).filter(|_| is_outlined);
    if key.is_some_and(|key| ui.input(|input| input.key_pressed(key))) {
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
    }
}

/// Whether Enter has just ended the typing in a field.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}
