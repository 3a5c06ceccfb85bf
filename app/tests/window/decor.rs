//! Card pictures, playmats and avatars.

use std::io::Cursor;

use rummage_net::Scryfall;
use serde_json::json;

use crate::server::Server;
use crate::window::{Window, card_file};

fn jpeg() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(48, 68, [200, 90, 30].into()).write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

/// On the screen of a deck that names its commander's printing, with pictures still off.
fn before_a_deck(server: &Server) -> Window {
    let mut window = Window::with(|launch| {
        let file = launch.home.with_file_name("cards.jsonl");
        std::fs::write(&file, card_file()).unwrap();
        (launch.cards, launch.scryfall) = (Some(file), Scryfall::at(&server.url));
    });
    window.keep("Moss", "Commander\n1 Odo, Moss Warden (OLD) 7\n\nDeck\n99 Forest\n");
    window.click("Back");
    window
}

impl Window {
    fn has_texture(&self, name: &str) -> bool {
        self.harness.ctx.tex_manager().read().allocated().any(|(_, texture)| texture.name == name)
    }

    fn open_pictures(&mut self) {
        self.click("Settings");
        self.click("Pictures");
    }
}

#[test]
fn pictures_come_only_once_turned_on_in_the_lists_printing_and_then_from_the_disk() {
    let server = Server::start(|url, path| match path {
        "/cards/old/7" => {
            Ok(json!({ "name": "Odo, Moss Warden", "image_uris": { "normal": format!("{url}/odo.jpg") } })
                .to_string()
                .into())
        }
        "/odo.jpg" => Ok(jpeg()),
        _ => Err(404),
    });
    let mut window = before_a_deck(&server);
    window.click("Back");
    assert_eq!(server.paths(), [""; 0]);
    window.open_pictures();
    window.pick_all(&["Card pictures: From Scryfall", "=Done"]);
    for _ in 0..2 {
        window.settle();
        window.click("Decks");
        window.wait(|window| window.has_texture("card"));
        assert_eq!(server.paths().iter().filter(|path| *path == "/odo.jpg").count(), 1);
        window.reopen();
    }
    window.click("Decks");
    window.wait(|window| window.has_texture("card"));
    window.click("Back");
    window.open_pictures();
    window.click("Card pictures: Painted");
    assert!(!window.has_texture("card"));
}

#[test]
fn a_game_is_played_while_scryfall_is_down_and_the_settings_say_why() {
    let server = Server::start(|_, _| Err(503));
    let mut window = before_a_deck(&server);
    window.click("Back");
    window.open_pictures();
    window.click("Card pictures: From Scryfall");
    window.await_words("Scryfall is having trouble");
    window.click("Done");
    window.click("Play Token Triumph");
    window.start_game("1");
    window.play_until("To combat");
    assert!(!window.has_texture("card"));
}

#[test]
fn a_playmat_is_built_in_or_the_players_own_and_lasts() {
    let mut window = Window::fresh();
    window.open_pictures();
    for (mat, shown) in [("Playmat: Pines", true), ("Playmat: None", false)] {
        window.click(mat);
        assert_eq!(window.has_texture("playmat"), shown);
    }
    window.click("Playmat: your picture");
    window.choose_in_dialog(Some(window.file("cut.jpg", &jpeg()[..jpeg().len() - 20])));
    window.expect("That picture can't be used: it is damaged");
    assert!(!window.has_texture("playmat"));
    let file = window.file("mat.jpg", jpeg());
    window.drop_file(file.clone());
    std::fs::remove_file(file).unwrap();
    window.reopen();
    assert!(window.has_texture("playmat"));
}

#[test]
fn the_players_own_avatar_shows_against_bots() {
    let mut window = Window::fresh();
    window.open_pictures();
    window.click("Avatar: your picture");
    window.choose_in_dialog(Some(window.file("me.jpg", jpeg())));
    window.reopen();
    window.click("Play Token Triumph");
    assert!(!window.has_texture("avatar"));
    window.start_game("1");
    assert!(window.has_texture("avatar"));
}
