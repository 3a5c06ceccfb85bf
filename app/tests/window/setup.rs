use rummage_engine::bot::Level;

use crate::window::{LEGAL_LIST, Window};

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
    let seats = game.seats.iter().map(|seat| (seat.entrant.name.as_str(), seat.entrant.library.len(), seat.bot));
    assert_eq!(Vec::from_iter(seats), [("Moss", 98, None), ("Moss 2", 98, Some(Level::Random))]);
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
