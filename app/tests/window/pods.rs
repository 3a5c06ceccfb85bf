//! Windows that host, join and play one another on loopback.

use std::time::{Duration, Instant};

use egui::Key;
use rummage_engine::catalog::Catalog;
use rummage_net::{Network, Server};

use crate::window::Window;

fn friend(name: &str) -> Window {
    introduce(Window::fresh(), name)
}

/// The same names give the same shuffle.
fn seeded_friend(name: &str) -> Window {
    introduce(Window::with(|launch| launch.network = Network::seeded(name)), name)
}

fn introduce(mut window: Window, name: &str) -> Window {
    window.click("Play with friends");
    window.type_in("Your name", name);
    window
}

impl Window {
    pub fn invite(&mut self) -> String {
        self.await_words("Copy the invite");
        self.texts().into_iter().find(|text| text.starts_with("rummage:")).unwrap()
    }

    pub fn get_ready(&mut self, deck: &str) {
        self.await_words("Choose a deck");
        self.pick_all(&["=Choose a deck", deck]);
        self.wait(|window| window.texts().contains(&"Ready".into()));
        self.pick("=Ready");
    }

    fn say(&mut self, words: &str) {
        self.type_in("Say something", words);
        self.press_key(Key::Enter);
        self.press_key(Key::Escape);
    }
}

/// Both press the main button until the second is asked this.
fn pass_until(first: &mut Window, second: &mut Window, asked: &str) {
    let start = Instant::now();
    while second.main_button().is_none_or(|(words, _)| words != asked) {
        assert!(start.elapsed() < Duration::from_secs(120), "{:#?}", second.texts());
        for window in [&mut *first, &mut *second] {
            window.harness.step();
        }
        if let Some((words, _)) = first.main_button() {
            first.play_on(&words, &mut Default::default());
        }
        if second.main_button().is_some_and(|(words, _)| words != asked) {
            second.press_key(Key::Space);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn two_windows_host_join_chat_play_drop_and_rejoin() {
    let (mut ana, mut ben) = (seeded_friend("Ana"), seeded_friend("Ben"));
    ana.type_in("Password", "moss");
    ana.click("Host");
    let invite = ana.invite();
    ben.type_in("Invite", &format!("Come! {invite}"));
    ben.click("Join");
    ben.await_words("This pod has a password.");
    ben.type_in("Password", "moss");
    ben.click("Try again");
    ben.await_words("Ana hosts this pod, and could read hidden cards");
    ben.expect("every player is sent every list after the game");
    ben.say("{G} <b>hi</b> [[Sol Ring]]");
    ana.await_words("<Ben> {G} <b>hi</b>");
    ana.get_ready("=Token Triumph");
    ben.get_ready("=First Flight");
    ana.await_words("Everyone is ready.");
    ana.pick("Start game");
    pass_until(&mut ana, &mut ben, "To combat");
    ben.pick("can be played");
    ana.await_words("on Ben's battlefield");

    ben.reopen();
    ana.await_words("Ben: Away");
    ben.await_words("Continue the unfinished game");
    ben.click("Continue the unfinished game");
    ben.await_words("on your battlefield");
    ana.wait(|window| !window.shows("Ben: Away"));

    let mut cleo = friend("Cleo");
    cleo.type_in("Invite", &invite);
    cleo.click("Watch");
    cleo.await_words("This pod has a password.");
    cleo.type_in("Password", "moss");
    cleo.click("Try again");
    cleo.await_words("Seat: Ben");
    assert!(!cleo.shows("in Ana's hand"));

    ben.press_key(Key::C);
    ben.harness.run_steps(2);
    ben.say("good game");
    ben.await_words("Chat: ");
    assert!(ben.shows("Log: "), "the log stays beside the chat");
    ana.await_words("Chat · ");
    ben.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    ana.await_words("You win");
    ben.await_words("The shuffle checks out");
    ana.pick("Back to the room");
    ben.pick("Back to the room");
    ben.await_words("Ana: Not ready");
}

#[test]
fn a_deck_is_imported_in_the_room_and_the_room_is_reached_from_the_table() {
    let (mut ana, mut ben) = (seeded_friend("Ana"), seeded_friend("Ben"));
    ana.click("Decks: Any");
    ana.click("Host");
    let invite = ana.invite();
    ana.pick_all(&["=Your deck", "Import one"]);
    ana.settle();
    ana.paste("Commander\n1 Atarka, World Render\n\nDeck\n99 Forest\n");
    ana.await_words("Keep this deck");
    ana.click("Keep this deck");
    ana.await_words("Ana: Not ready");
    ana.await_words("Atarka, World Render");
    ana.pick("Add a bot: seat 2");
    ana.pick("=Ready");
    ana.await_words("Everyone is ready.");
    ana.pick("Start game");
    ana.await_words("Open the room");

    ben.type_in("Invite", &invite);
    ben.click("Watch");
    ben.await_words("Open the room");
    ben.pick_all(&["Open the room", "Take this seat: ", "Back to the table"]);
    ben.await_words("Your seat: Ben (for ");
    ana.pick("Open the room");
    ana.await_words("Direct · ");
    ben.pick("Open the room");
    ben.await_words("Back to the table");
    ana.pick_all(&["Turn clock: 10 min", "Back to the table", "Game menu", "Offer a draw"]);
    ben.await_words("Ana asks for a draw");
    ben.wait(|window| !window.shows("Back to the table"));
    ben.pick("=Agree");
    ana.await_words("The game is a draw");
    ana.pick("Back to the room");
    ana.await_words("Ben: 0 wins and 1 draw in 1 game");
    ana.expect("10:00 a turn");
}

#[test]
fn an_unfinished_game_that_needs_this_players_copy_is_forgotten_after_a_question() {
    let mut ana = seeded_friend("Ana");
    ana.type_in("Name of the pod", "Friday");
    ana.click("Host");
    ana.get_ready("=Token Triumph");
    ana.pick("Add a bot: seat 2");
    ana.await_words("Everyone is ready.");
    ana.pick("Start game");
    ana.await_words("Open the room");
    ana.reopen();
    ana.click("Play with friends");
    ana.await_words("Forget Friday");
    ana.pick("Forget Friday");
    ana.await_words("This ends the unfinished game for good");
    ana.pick("Delete my copy");
    ana.await_words("Pods that you have been in wait here");
}

#[test]
fn an_unfinished_game_against_bots_is_hosted_as_a_pod() {
    let mut window = Window::fresh();
    window.click("Play Token Triumph");
    window.start_game("1");
    window.play_until("To combat");
    window.reopen();
    window.click("Saves and replays");
    window.pick("Host Token Triumph");
    window.await_words("It goes on with “Token Triumph and");
    window.click("Host");
    window.await_words("Open the room");
    assert_eq!(window.next_question().as_deref(), Some("To combat"));
}

#[test]
fn a_pod_is_made_and_found_on_a_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(
        &Network::system(),
        folder.path(),
        "listen = '127.0.0.1:0'\nname = 'Kitchen table'".parse().unwrap(),
        Catalog::starter(),
    )
    .unwrap();
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| {
        let mut window = friend(name);
        window.type_in("Address of the server", &server.address.to_string());
        window.click("Enter its lobby");
        window.await_words("FRIENDS");
        window
    });
    // Drawing them fails on a sign that the fonts lack. Esc closes them, and not the lobby.
    ana.click("Emotes");
    ana.press_key(egui::Key::Escape);
    ana.settle();
    ana.expect("FRIENDS");
    ana.say("anyone?");
    ben.await_words("<Ana> anyone?");
    ana.pick("New pod");
    ana.type_in("Name of the pod", "Tuesday");
    ana.click("Open the pod");
    ana.await_words("A server runs this pod");
    ben.await_words("Join Tuesday");
    ben.pick("Join Tuesday");
    ana.await_words("Ben: Not ready");
    ana.pick_all(&["More on Ben", "Send away"]);
    ben.await_words("Try again");
}

#[test]
fn a_server_asks_for_its_password_once_and_is_kept_in_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let settings = "listen = '127.0.0.1:0'\nname = 'The Inn'\npassword = 'fish'\nnotice = 'Back at six'";
    let server =
        Server::start(&Network::system(), folder.path(), settings.parse().unwrap(), Catalog::starter()).unwrap();
    let mut ana = friend("Ana");
    ana.type_in("Address of the server", &server.address.to_string());
    ana.click("Enter its lobby");
    ana.await_words("This server needs its password");
    ana.type_in("Password of the server", "fish");
    ana.click("Try again");
    ana.await_words("Back at six");
    ana.pick_all(&["=Back", "Enter The Inn"]);
    ana.await_words("FRIENDS");
    ana.pick_all(&["Way to play: Commander", "Two-Headed Giant", "=Quick join"]);
    ana.await_words("Way to play: Two-Headed Giant");
    ana.await_words("A server runs this pod");
}

#[test]
fn a_link_goes_to_the_window_that_is_open() {
    let mut ana = friend("Ana");
    ana.click("Host");
    let invite = ana.invite().parse().unwrap();
    let mut home = None;
    let mut ben = Window::with(|launch| home = Some(launch.home.clone()));
    assert!(rummage::store::links::pass_on(&home.unwrap(), &invite));
    ben.await_words("JOIN A POD");
    ben.click("Join");
    ben.await_words("Ana: Not ready");
    assert!(!rummage::store::links::pass_on(tempfile::tempdir().unwrap().path(), &invite));
}

#[test]
fn a_bad_invite_or_picture_says_why() {
    let mut window = friend("Ana");
    window.type_in("Invite", "rummage:abc");
    window.expect("cut short or mistyped");
    assert!(!window.is_enabled("Join"));
    window.will_pick(Some(window.file("me.png", "not a picture")));
    window.pick_all(&["Change your avatar", "A picture of your own"]);
    window.await_words("it is not a PNG or JPEG picture");
}

#[test]
fn anothers_message_sounds_and_ones_own_does_not() {
    let ((mut host, heard), mut guest) = (crate::sounds::listening(), friend("Ben"));
    host.click("Play with friends");
    host.click("Host");
    let invite = host.invite();
    guest.type_in("Invite", &invite);
    guest.click("Join");
    guest.await_words("Choose a deck");
    host.say("anyone here?");
    guest.await_words("anyone here?");
    host.await_words("anyone here?");
    assert_eq!(heard.lock().unwrap().len(), 0);
    guest.say("I am");
    host.await_words("I am");
    assert_eq!(heard.lock().unwrap().len(), 1);
}
