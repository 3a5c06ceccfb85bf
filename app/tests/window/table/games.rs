//! Whole games against the real rules, played through the window alone.

use egui::Key;
use egui_kittest::kittest::NodeT;

use super::seat::controls;
use crate::window::Window;

/// What a player did in a game.
#[derive(Debug, Default)]
pub struct Deeds {
    pub lands: usize,
    pub spells: usize,
    pub attacks: usize,
    pub blocks: usize,
}

impl Window {
    /// Clicks the first control whose name has the parts between bars, if there is one.
    pub fn try_click(&mut self, name: &str) -> bool {
        let found = controls(&self.harness, &name.split('|').collect::<Vec<_>>());
        let clicked = found.iter().find(|node| !node.accesskit_node().is_disabled()).map(|node| node.click_accesskit());
        self.harness.run_steps(if clicked.is_some() { 2 } else { 0 });
        clicked.is_some()
    }

    #[track_caller]
    pub fn pick(&mut self, name: &str) {
        // A menu or a dialog takes a frame or two to open.
        for _ in 0..4 {
            if self.try_click(name) {
                return;
            }
            self.harness.step();
        }
        panic!("no \"{name}\" among {:#?}", self.texts());
    }

    /// The words on the main button and whether it can be pressed, while a question waits for its answer.
    pub fn main_button(&self) -> Option<(String, bool)> {
        let mut buttons = controls(&self.harness, &[]).into_iter().map(|node| node.accesskit_node());
        let main = buttons.find(|node| node.data().keyboard_shortcut() == Some("Space") && !node.is_busy())?;
        Some((main.label()?, !main.is_disabled()))
    }

    /// The main button's words at the next question, or `None` at the end of the game.
    pub fn next_question(&mut self) -> Option<String> {
        self.wait_once(|window| window.main_button().is_some() || window.shows("Game over"));
        // A press at once would be taken for one that was meant for the last question.
        self.harness.step();
        self.main_button().map(|(words, _)| words)
    }

    pub fn press_key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.step();
    }

    /// Answers one question as an eager player does: a land, any spell, all attack, and one block.
    pub fn play_on(&mut self, asked: &str, deeds: &mut Deeds) {
        if asked == "No attack" || asked.starts_with("Attack ") {
            self.try_click("All attack");
            self.try_click("Opponent|can be attacked");
            deeds.attacks += usize::from(self.shows("Attack with"));
        } else if asked == "No block" {
            self.pick("can block");
            self.try_click("can be blocked");
            deeds.blocks += usize::from(self.shows("Block with"));
        } else if self.try_click("can be played") {
            return deeds.lands += 1;
        } else if asked == "To combat" && self.try_click("/|can be cast") {
            return deeds.spells += 1;
        }
        let is_stuck = |window: &Window| window.main_button().is_some_and(|(_, ready)| !ready);
        let mut picks = 0;
        while is_stuck(self) {
            let choices = controls(&self.harness, &["can be picked"]);
            match choices.get(picks) {
                Some(choice) => choice.click_accesskit(),
                None => self.pick("=Clear"),
            }
            self.harness.run_steps(2);
            picks += 1;
        }
        if picks == 0 || self.main_button().is_some_and(|(words, _)| words != "To combat") {
            self.press_key(Key::Space);
        }
    }

    /// Starts the game that is set up, with bots that don't linger.
    pub fn start_game(&mut self, seed: &str) {
        self.type_in("Seed", seed);
        self.click("Start game");
        self.next_question();
        self.pick("Bot speed");
        self.pick("=Instant");
    }

    pub fn play_until(&mut self, main_button: &str) {
        while let Some(asked) = self.next_question().filter(|asked| asked != main_button) {
            self.play_on(&asked, &mut Deeds::default());
        }
    }
}

#[test]
fn a_starter_deck_is_played_from_the_menu_to_game_over() {
    let mut window = Window::fresh();
    window.click("Play Token Triumph");
    window.start_game("1");
    let mut deeds = Deeds::default();
    while let Some(asked) = window.next_question() {
        window.play_on(&asked, &mut deeds);
    }
    assert!(deeds.lands >= 3 && deeds.spells >= 3 && deeds.attacks >= 1 && deeds.blocks >= 1, "{deeds:?}");
    window.expect("Game over on turn");
    window.pick("Back to the menu");
    window.settle();
    window.expect("Starter cards only");
}

#[test]
fn an_assisted_card_is_carried_out_with_the_tools() {
    let mut window = Window::with_cards();
    window.keep("Idols", "Commander\n1 Odo, Moss Warden\n\nDeck\n50 Whistling Idol\n49 Forest\n");
    for button in ["Play this deck", "Fewer players", "Fewer players"] {
        window.click(button);
    }
    window.type_in("Your name", "Sam");
    window.start_game("1");
    window.play_until("To combat");
    for card in ["Forest|can be played", "Whistling Idol|can be cast", "Whistling Idol|on your battlefield"] {
        window.next_question();
        window.pick(card);
    }
    window.pick("Use: Whistle a tune.");
    assert_eq!(window.next_question().as_deref(), Some("Done"));
    window.expect("Carry this out by hand");
    window.pick("Raise the amount");
    for tool in ["Gain 2 life", "Create 2 1/1 Soldier", "=Done"] {
        window.pick(tool);
        window.next_question();
    }
    window.expect("Your seat: Sam, 42 life");
    window.expect("pile of 2");
    assert_eq!(window.next_question().as_deref(), Some("To combat"));
}
