//! What the keys do at the table. Each can be rebound.

use std::collections::BTreeMap;

use egui::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Main,
    Second,
    AttackAll,
    Back,
    UntilMyTurn,
    FullControl,
    Hold,
    Always,
    Never,
    SameForRest,
    ZoomIn,
    ZoomOut,
    Tools,
    Undo,
    Pause,
    Save,
    Chat,
    /// For as long as it is held.
    Talk,
    Menu,
    Help,
    ReadLife,
    ReadBoard,
    ReadStack,
    ReadLog,
    Recap,
    SearchLog,
    /// The card of the hand at this place, from 0.
    Card(usize),
}

pub struct Binding {
    pub command: Command,
    /// Its name in the settings file.
    stored: &'static str,
    usual: Key,
    pub does: &'static str,
}

const fn binding(command: Command, stored: &'static str, usual: Key, does: &'static str) -> Binding {
    Binding { command, stored, usual, does }
}

pub const BINDINGS: [Binding; 35] = [
    binding(Command::Main, "main", Key::Space, "The main button"),
    binding(Command::Second, "second", Key::N, "The second answer"),
    binding(Command::AttackAll, "attack_all", Key::A, "Attack with all"),
    binding(Command::Back, "back", Key::Escape, "Close or cancel"),
    binding(Command::UntilMyTurn, "until_my_turn", Key::U, "Pass until my turn"),
    binding(Command::FullControl, "full_control", Key::F, "Full control"),
    binding(Command::Hold, "hold", Key::H, "Hold priority"),
    binding(Command::Always, "always", Key::Y, "Always yield, or always yes"),
    binding(Command::Never, "never", Key::X, "Always no"),
    binding(Command::SameForRest, "same_for_rest", Key::D, "The same for the rest"),
    binding(Command::ZoomIn, "zoom_in", Key::I, "Zoom in"),
    binding(Command::ZoomOut, "zoom_out", Key::O, "Zoom out"),
    binding(Command::Tools, "tools", Key::T, "The table tools"),
    binding(Command::Undo, "undo", Key::Z, "Undo"),
    binding(Command::Pause, "pause", Key::P, "Pause"),
    binding(Command::Save, "save", Key::S, "Save"),
    binding(Command::Chat, "chat", Key::C, "Chat"),
    binding(Command::Talk, "talk", Key::V, "Hold to talk"),
    binding(Command::Menu, "menu", Key::M, "The outlined card's menu"),
    binding(Command::Help, "help", Key::F1, "The list of keys"),
    binding(Command::ReadLife, "read_life", Key::L, "Read the life totals"),
    binding(Command::ReadBoard, "read_board", Key::B, "Read the next board"),
    binding(Command::ReadStack, "read_stack", Key::K, "Read the stack"),
    binding(Command::ReadLog, "read_log", Key::E, "Read the last events"),
    binding(Command::Recap, "recap", Key::R, "Since your last turn"),
    binding(Command::SearchLog, "search_log", Key::G, "Search the log"),
    binding(Command::Card(0), "card_1", Key::Num1, "Card 1 of the hand"),
    binding(Command::Card(1), "card_2", Key::Num2, "Card 2 of the hand"),
    binding(Command::Card(2), "card_3", Key::Num3, "Card 3 of the hand"),
    binding(Command::Card(3), "card_4", Key::Num4, "Card 4 of the hand"),
    binding(Command::Card(4), "card_5", Key::Num5, "Card 5 of the hand"),
    binding(Command::Card(5), "card_6", Key::Num6, "Card 6 of the hand"),
    binding(Command::Card(6), "card_7", Key::Num7, "Card 7 of the hand"),
    binding(Command::Card(7), "card_8", Key::Num8, "Card 8 of the hand"),
    binding(Command::Card(8), "card_9", Key::Num9, "Card 9 of the hand"),
];

/// These move between controls, press them, and switch full screen.
const RESERVED: [Key; 7] =
    [Key::Tab, Key::Enter, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, super::full_screen::KEY];

/// The keys that the player has changed. A name that is not known leaves the usual key.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<String, String>);

impl Keys {
    /// A command whose usual key the player has given to another has that one's usual key.
    pub fn of(&self, binding: &Binding) -> Key {
        self.chosen(binding).unwrap_or_else(|| {
            let mut key = binding.usual;
            // It ends, since no two commands have the same usual key.
            while let Some(other) = BINDINGS.iter().find(|other| self.chosen(other) == Some(key)) {
                key = other.usual;
            }
            key
        })
    }

    fn chosen(&self, binding: &Binding) -> Option<Key> {
        self.0.get(binding.stored).and_then(|name| Key::from_name(name))
    }

    /// Whether the player has given the key to a command.
    pub fn is_chosen(&self, key: Key) -> bool {
        BINDINGS.iter().any(|binding| self.chosen(binding) == Some(key))
    }

    /// The command's key, as it is shown.
    pub fn name(&self, command: Command) -> &'static str {
        let binding = BINDINGS.iter().find(|binding| binding.command == command);
        binding.map_or("", |binding| match self.of(binding) {
            Key::Escape => "Esc",
            key => key.name(),
        })
    }

    /// A command that had the key gets this one's old key. Tells whether the key can be used.
    pub fn bind(&mut self, binding: &Binding, key: Key) -> bool {
        if RESERVED.contains(&key) {
            return false;
        }
        if let Some(other) = BINDINGS.iter().find(|other| self.of(other) == key) {
            self.0.insert(other.stored.into(), self.of(binding).name().into());
        }
        self.0.insert(binding.stored.into(), key.name().into());
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{BINDINGS, Command, Keys};

    #[test]
    fn a_stored_key_stays_with_its_command_and_no_key_has_two() {
        let keys: Keys = serde_json::from_str(r#"{"undo": "D", "talk": "R", "pause": "V"}"#).unwrap();
        let commands = [Command::Undo, Command::SameForRest, Command::Talk, Command::Pause, Command::Recap];
        assert_eq!(commands.map(|command| keys.name(command)), ["D", "Z", "R", "V", "P"]);
        for keys in [keys, Keys::default()] {
            assert_eq!(BINDINGS.iter().map(|binding| keys.of(binding)).collect::<HashSet<_>>().len(), BINDINGS.len());
        }
    }
}
