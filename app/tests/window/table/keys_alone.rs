//! Games with no pointer: the test presses keys, and knows only the names that a screen reader is told.

use egui::Key;
use egui_kittest::kittest::NodeT;

use super::games::Deeds;
use super::seat::controls;
use crate::window::Window;

impl Window {
    fn outlined(&self) -> String {
        let mut nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.find(|node| node.is_focused()).and_then(|node| node.label()).unwrap_or_default()
    }

    /// Tab goes to the first card that glows in each part of the table, and the arrows go on from there.
    fn tab_to(&mut self, words: &str) {
        for _ in 0..100 {
            self.press_key(Key::Tab);
            self.harness.step();
            let glows = self.outlined().contains(", can ");
            for _ in 0..12 {
                let outlined = self.outlined();
                if outlined.contains(words) {
                    return;
                } else if !glows || !outlined.contains(", in your ") {
                    break;
                }
                self.press_key(Key::ArrowRight);
                self.harness.step();
            }
        }
        panic!("Tab does not reach \"{words}\" among {:#?}", self.texts());
    }

    fn enter(&mut self, words: &str) -> bool {
        let is_there = !controls(&self.harness, &[words]).is_empty();
        if is_there {
            let hand = controls(&self.harness, &[", in your "]);
            let place =
                hand.iter().position(|card| card.accesskit_node().label().is_some_and(|name| name.contains(words)));
            let number =
                place.filter(|_| words != "can be picked").and_then(|place| Key::from_name(&(place + 1).to_string()));
            if number.is_none() && !self.outlined().contains(words) {
                self.tab_to(words);
            }
            self.press_key(number.unwrap_or(Key::Enter));
            self.harness.step();
        }
        is_there
    }

    fn start_by_keys(&mut self, seats: usize) {
        assert!(self.enter("Play Token Triumph"));
        self.settle();
        (seats..4).for_each(|_| assert!(self.enter("Fewer players")));
        self.tab_to("Seed");
        self.harness.event(egui::Event::Text("1".into()));
        assert!(self.enter("Start game"));
        self.next_question();
    }

    fn answer_by_keys(&mut self, asked: &str, deeds: &mut Deeds) {
        if asked == "No attack" || asked.starts_with("Attack ") {
            self.press_key(Key::A);
            self.harness.step();
            self.enter("can be attacked");
            deeds.attacks += usize::from(self.shows("Attack with"));
        } else if asked == "No block" {
            self.enter("can block");
            self.enter("can be blocked");
            deeds.blocks += usize::from(self.shows("Block with"));
        } else if self.enter("can be played") {
            return deeds.lands += 1;
        } else if asked == "To combat" && self.enter("can be cast") {
            return deeds.spells += 1;
        }
        for picks in 0.. {
            match self.main_button() {
                Some((_, false)) => assert!(picks < 20, "stuck among {:#?}", self.texts()),
                Some((words, true)) if picks == 0 || words != "To combat" => return self.press_key(Key::Space),
                _ => return,
            }
            if picks > 0 {
                self.press_key(Key::ArrowRight);
                self.harness.step();
            }
            assert!(self.enter("can be picked") || self.enter("Clear"), "{:#?}", self.texts());
        }
    }
}

/// Only the bots' speed differs from the default settings.
fn brisk() -> Window {
    Window::with(|launch| {
        std::fs::create_dir_all(&launch.home).unwrap();
        let settings = r#"{ "rummage_settings": 1, "table": { "pace": { "secs": 0, "nanos": 0 } } }"#;
        std::fs::write(launch.home.join("settings.json"), settings).unwrap();
    })
}

#[test]
fn a_whole_game_is_played_by_keyboard_alone() {
    play_by_keys(2);
}

#[test]
#[ignore = "slow"]
fn a_whole_game_of_four_is_played_by_keyboard_alone() {
    play_by_keys(4);
}

fn play_by_keys(seats: usize) {
    let mut window = brisk();
    window.start_by_keys(seats);
    let mut deeds = Deeds::default();
    while let Some(asked) = window.next_question() {
        window.answer_by_keys(&asked, &mut deeds);
    }
    assert!(deeds.lands >= 3 && deeds.spells >= 3 && deeds.attacks >= 1 && deeds.blocks >= 1, "{deeds:?}");
    window.expect("Game over on turn");
    window.press_key(Key::L);
    window.await_words(" is out");
    assert!(window.enter("Back to the menu"));
    window.await_words("Starter cards only");
}

#[test]
fn a_round_with_nothing_to_do_takes_no_input() {
    let mut window = Window::fresh();
    window.start_by_keys(4);
    let turn = |window: &Window| {
        let number = |text: &String| text.strip_prefix("Turn ")?.split_once(": Your turn")?.0.parse::<u32>().ok();
        window.texts().iter().find_map(number)
    };
    while window.next_question().unwrap() != "To combat" {
        window.press_key(Key::Space);
    }
    // With no land played, nothing can be done. A first turn may end with a discard.
    let first = turn(&window).unwrap();
    while turn(&window) == Some(first) {
        let asked = window.main_button().unwrap().0;
        if asked.starts_with("Discard") {
            window.enter("can be picked");
        }
        window.press_key(Key::Space);
        window.next_question();
    }
    assert_eq!(turn(&window), Some(first + 4));
}
