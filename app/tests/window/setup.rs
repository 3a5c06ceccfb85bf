use std::collections::HashSet;

use rummage_engine::bot::Level;

use crate::window::{LEGAL_LIST, Window, card_file};

fn seats(window: &Window) -> Vec<String> {
    let is_deck =
        |text: &String| !["commander", "Hard", "Normal", "Easy", "Random"].iter().any(|end| text.ends_with(end));
    let is_seat = |text: &String| text.starts_with("You: ") || text.starts_with("Bot ") && text.contains(": ");
    window.texts().into_iter().filter(is_seat).filter(is_deck).collect()
}

fn setting_up() -> Window {
    let mut window = Window::fresh();
    window.click("Play");
    window
}

#[test]
fn four_seats_have_different_starter_decks() {
    let four = ["You: First Flight", "Bot 1: Grave Danger", "Bot 2: Chaos Incarnate", "Bot 3: Draconic Destruction"];
    assert_eq!(seats(&setting_up()), four);
}

#[test]
fn a_bot_gives_up_the_deck_that_you_take() {
    let mut window = setting_up();
    window.click("You: First Flight");
    window.click("Grave Danger");
    assert_eq!(seats(&window)[..2], ["You: Grave Danger", "Bot 1: First Flight"]);
}

#[test]
fn there_are_two_to_thirteen_seats() {
    let mut window = setting_up();
    for (button, limit) in [("More players", 13), ("Fewer players", 2)] {
        for _ in 0..12 {
            window.click(button);
        }
        assert_eq!((seats(&window).len(), window.is_enabled(button)), (limit, false));
    }
}

#[test]
fn an_illegal_deck_can_be_played_after_a_warning() {
    let mut window = Window::with_cards();
    window.keep("Bears", &LEGAL_LIST.replace("1 Moss Bear", "4 Moss Bear"));
    window.click("Play this deck");
    window.expect("You: Bears");
    window.expect("Bears is not legal");
    assert!(window.is_enabled("Start game"));
}

#[test]
fn a_deck_of_cards_that_are_not_installed_offers_the_download() {
    let mut window = Window::fresh();
    window.keep("Moss", LEGAL_LIST);
    window.click("Play this deck");
    window.expect("Download all cards");
    assert!(!window.is_enabled("Start game"));
}

/// Two seats with one list, in which a name is unknown.
fn duel() -> Window {
    let mut window = Window::with_cards();
    window.keep("Moss", &LEGAL_LIST.replace("Moss Bear", "Zzyzx"));
    for button in ["Play this deck", "Fewer players", "Fewer players", "Bot 1: Grave Danger", "Moss"] {
        window.click(button);
    }
    window
}

#[test]
fn the_game_gets_the_chosen_decks_level_and_seed() {
    let mut window = duel();
    window.click("Bot 1: Random");
    window.type_in("Seed", " 42");
    window.expect("Unknown names are left out");
    let game = window.harness.state().next_game().unwrap();
    let seats = game.seats.iter().map(|seat| (seat.deck.as_str(), seat.entrant.library.len(), seat.bot));
    assert_eq!(Vec::from_iter(seats), [("Moss", 98, None), ("Moss", 98, Some(Level::Random))]);
    assert_eq!(game.seats[1].entrant.name, "Ada");
    assert_eq!((game.seed, game.seats[0].entrant.commanders[0].name.as_str()), (42.into(), "Odo, Moss Warden"));
}

#[test]
fn start_opens_the_table_and_a_stray_paste_does_not_close_it() {
    let mut window = duel();
    window.click("Start game");
    window.paste(LEGAL_LIST);
    assert!(!window.shows("New game") && !window.shows("Check your deck"), "{:#?}", window.texts());
}

#[test]
fn a_seed_must_be_a_number() {
    let mut window = Window::with_cards();
    window.click("Play");
    window.type_in("Seed", "lucky");
    window.click("Start game");
    window.expect("The seed must be a whole number");
}

#[test]
fn the_last_table_is_set_up_again_after_a_restart() {
    let mut window = duel();
    window.click("Bot 1: Easy");
    window.click("Start game");
    window.reopen();
    window.click("Play");
    assert_eq!(seats(&window), ["You: Moss", "Bot 1: Moss"]);
    assert_eq!(window.harness.state().next_game().unwrap().seats[1].bot, Some(Level::Easy));
}

#[test]
fn random_opponents_are_of_the_chosen_bracket_and_differ_while_they_can() {
    let mut window = Window::with(|launch| {
        let (file, idol) = (launch.home.with_file_name("cards.jsonl"), r#""name":"Whistling Idol""#);
        std::fs::write(&file, card_file().replace(idol, &format!(r#"{idol},"game_changer":true"#))).unwrap();
        launch.cards = Some(file);
    });
    window.keep("Idols", LEGAL_LIST);
    window.click("Play this deck");
    window.click("Opponents: Bracket 1 or 2");
    let drawn: HashSet<_> = seats(&window).iter().map(|seat| seat.split_once(": ").unwrap().1.to_owned()).collect();
    assert_eq!(drawn.len(), 4, "{drawn:?}");
    window.click("Opponents: Bracket 3");
    assert_eq!(seats(&window)[1..], ["Bot 1: Idols", "Bot 2: Idols", "Bot 3: Idols"]);
    window.click("Opponents: Bracket 4 or 5");
    window.expect("no legal Commander deck of that kind");
    assert!(!window.is_enabled("Start game"));
}

#[test]
fn the_window_opens_as_it_was_left_and_a_key_switches_full_screen() {
    let mut window = Window::fresh();
    window.harness.set_size(egui::vec2(1000.0, 700.0));
    window.settle();
    window.harness.input_mut().events.push(egui::Event::Key {
        key: egui::Key::F11,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    });
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::Fullscreen(true)), "{commands:?}");
    window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().fullscreen = Some(true);
    window.harness.set_size(egui::vec2(1500.0, 900.0));
    window.settle();
    let next = rummage::store::last_window(&window.launch.home);
    assert_eq!((next.inner_size, next.fullscreen), (Some(egui::vec2(1000.0, 700.0)), Some(true)));
}
