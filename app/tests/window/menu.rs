use egui::{Key, Theme};

use crate::window::Window;

fn with_settings(content: &'static str) -> Window {
    Window::with(|launch| {
        std::fs::create_dir(&launch.home).unwrap();
        std::fs::write(launch.home.join("settings.json"), content).unwrap();
    })
}

fn stored(window: &Window, file: &str) -> String {
    std::fs::read_to_string(window.launch.home.join(file)).unwrap()
}

#[test]
fn the_keyboard_reaches_play_first_and_escape_comes_back() {
    let mut window = Window::fresh();
    for (key, then) in [(Key::Tab, "Rummage"), (Key::Enter, "New game"), (Key::Escape, "Starter cards only")] {
        window.harness.key_press(key);
        window.settle();
        window.expect(then);
    }
}

#[test]
fn an_idle_screen_asks_for_no_more_frames() {
    let mut window = Window::with_cards();
    for button in ["Play", "Back", "Card data…", "Back", "Decks", "First Flight", "Back", "Import a deck"] {
        window.click(button);
        assert!(window.harness.try_run().is_ok(), "after {button}");
    }
}

#[test]
fn the_light_theme_lasts() {
    let mut window = Window::fresh();
    assert_eq!(window.harness.ctx.theme(), Theme::Dark);
    window.click("Light theme");
    window.reopen();
    assert_eq!(window.harness.ctx.theme(), Theme::Light);
}

#[test]
fn damaged_settings_are_set_aside() {
    let mut window = with_settings("{\"rummage_settings\": 1, \"the");
    window.expect("set aside");
    window.click("Light theme");
    assert_eq!(stored(&window, "settings-damaged-1.json"), "{\"rummage_settings\": 1, \"the");
    assert!(stored(&window, "settings.json").contains("light"));
}

#[test]
fn settings_of_a_newer_version_are_left_alone() {
    let newer = r#"{"rummage_settings": 2, "theme": "sepia"}"#;
    let mut window = with_settings(newer);
    window.expect("newer version");
    window.click("Light theme");
    assert_eq!(stored(&window, "settings.json"), newer);
}

#[test]
fn settings_of_version_1_open() {
    let mut window = with_settings(include_str!("../../../tests/versions/settings-1.json"));
    window.expect("Dark theme");
    window.click("Settings");
    window.click("Keys");
    window.expect("Undo: Backspace");
}
