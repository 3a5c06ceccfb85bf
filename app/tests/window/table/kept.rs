//! Saves, autosaves, undo, replays and settings, with the real rules.

use egui::{Key, ViewportEvent, ViewportId};

use crate::window::Window;

/// Two players, in the first main phase of the player's first turn.
fn in_a_game() -> Window {
    let mut window = Window::fresh();
    for button in ["Play Token Triumph", "Fewer players", "Fewer players"] {
        window.click(button);
    }
    window.type_in("Your name", "Sam");
    window.start_game("1");
    window.play_until("To combat");
    window
}

impl Window {
    pub fn await_words(&mut self, words: &str) {
        self.wait(|window| window.shows(words));
    }

    pub fn pick_all(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.pick(name));
    }

    fn has_a_land(&self) -> bool {
        self.shows("on your battlefield")
    }

    fn play_a_land(&mut self) {
        self.pick("can be played");
        self.wait(Window::has_a_land);
        self.next_question();
    }
}

#[test]
fn a_game_is_saved_under_a_name_and_resumed_after_a_restart() {
    let mut window = in_a_game();
    window.play_a_land();
    window.pick_all(&["Game menu", "Save…"]);
    window.type_in("Name of the save", "Tuesday");
    window.pick("Save the game");
    window.await_words("The game is saved.");
    window.reopen();
    window.click("Saves and replays");
    window.expect("Token Triumph, Grave Danger");
    window.click("Export Tuesday");
    window.expect("Written to");
    window.click("Resume Tuesday");
    window.next_question();
    assert!(window.has_a_land());
}

#[test]
fn quitting_asks_first_and_the_next_start_offers_the_game_back() {
    let mut window = in_a_game();
    window.play_a_land();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.await_words("Quit Rummage?");
    window.click("Quit");
    window.reopen();
    window.await_words("Continue the unfinished game");
    window.click("Continue the unfinished game");
    window.next_question();
    assert!(window.has_a_land());
}

#[test]
fn an_action_is_undone_and_a_turn_rewound() {
    let mut window = in_a_game();
    window.play_a_land();
    window.press_key(Key::Z);
    window.wait(|window| !window.has_a_land());
    window.next_question();
    window.play_a_land();
    window.pick_all(&["Game menu", "Rewind…", "Rewind to turn 1, the start"]);
    window.wait(|window| !window.has_a_land());
    window.expect("You rewind the game to turn 1");
}

#[test]
fn a_paused_game_takes_no_answer() {
    let mut window = in_a_game();
    window.press_key(Key::P);
    window.await_words("Paused");
    assert_eq!(window.main_button(), Some(("To combat".into(), false)));
    window.pick("=Resume");
    window.wait(|window| window.main_button() == Some(("To combat".into(), true)));
}

#[test]
fn a_finished_game_is_stepped_through_from_either_seat() {
    let mut window = in_a_game();
    window.play_a_land();
    window.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    window.await_words("Chart of life totals");
    window.pick("=Replay");
    window.await_words("REPLAY");
    window.expect("Your seat: Sam");
    while window.is_enabled("Step on") && !window.has_a_land() {
        window.click("Step on");
    }
    assert!(window.has_a_land());
    window.click("The turn before");
    assert!(!window.has_a_land());
    window.pick_all(&["Whose eyes", "◆ Ada"]);
    window.await_words("Your seat: Ada");
    window.press_key(egui::Key::End);
    window.settle();
    assert!(!window.is_enabled("Step on"));
    window.pick("Close the replay");
    window.await_words("Watch Token Triumph");
}

#[test]
fn a_damaged_save_is_named_and_left_alone() {
    let mut window = Window::fresh();
    window.click("Saves and replays");
    let file = window.file("game.rummage", [0, 159, 146, 150]);
    window.will_pick(Some(file.clone()));
    window.click("Open a file…");
    window.expect("It can't be opened");
    assert_eq!(std::fs::read(file).unwrap(), [0, 159, 146, 150]);
}

#[test]
fn house_rules_reach_the_table() {
    let mut window = Window::fresh();
    window.click("Play");
    for button in ["House rules", "Lower the starting life", "Decision clock: 2 min"] {
        window.click(button);
    }
    window.type_in("A card to ban", "sol ring");
    window.click("Ban");
    window.click("Done");
    window.expect("Sol Ring is banned at this table.");
    window.start_game("1");
    window.expect("39 life");
    window.expect("until the table answers for you");
}

#[test]
fn keys_are_rebound_and_last_with_the_speed() {
    let mut window = in_a_game();
    window.pick_all(&["Game menu", "=Settings", "=Keys", "Read the life totals: L"]);
    window.press_key(Key::Q);
    window.click("Done");
    window.reopen();
    window.await_words("Continue the unfinished game");
    window.click("Continue the unfinished game");
    window.next_question();
    window.expect("Bot speed: Instant");
    window.press_key(Key::Q);
    window.await_words("Sam has 40 life; Ada has 40 life.");
}
