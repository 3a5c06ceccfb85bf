use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use rummage_net::Scryfall;

use crate::window::{LEGAL_LIST, Window, card_file};

/// A window whose Scryfall is on loopback, answers with `status`, and holds back the file's last `withheld` bytes.
fn with_server(status: u16, withheld: usize) -> Window {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let index = format!(r#"{{"data": [{{"type": "oracle_cards", "jsonl_download_uri": "{url}/cards"}}]}}"#);
    std::thread::spawn(move || {
        for (body, withheld) in [(index, 0), (card_file(), withheld)] {
            let (mut stream, _) = listener.accept().unwrap();
            let mut request = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            request.find(String::is_empty);
            let (length, sent) = (body.len(), &body[..body.len() - withheld]);
            write!(stream, "HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{sent}")
                .unwrap();
            // Stays until the client hangs up.
            request.next();
        }
    });
    Window::with(|launch| launch.scryfall = Scryfall::at(&url))
}

#[test]
fn one_click_downloads_the_cards_for_good() {
    let mut window = with_server(200, 0);
    window.click("Download all cards");
    window.expect("5 cards installed");
    window.reopen();
    window.expect("5 cards installed");
}

#[test]
fn the_download_offers_the_real_pictures_and_only_a_whole_one_turns_them_on() {
    let pictures = "Download the cards with their real pictures";
    for (status, button, is_on) in [(200, "Download all cards", false), (500, pictures, false), (200, pictures, true)] {
        let mut window = with_server(status, 0);
        window.click(button);
        window.click("Card data…");
        assert_eq!(window.shows("Keep on disk"), is_on, "{status} {button}");
    }
}

#[test]
fn a_download_shows_progress_and_can_be_cancelled() {
    let mut window = with_server(200, 100);
    window.press("Download all cards");
    window.wait(|window| window.shows(" of 0.0 MB"));
    window.click("Cancel");
    window.expect("Cancelled");
    window.reopen();
    window.expect("Starter cards only");
}

#[test]
fn a_failed_download_says_why_and_can_be_tried_again() {
    let mut window = with_server(500, 0);
    window.click("Download all cards");
    window.expect("Scryfall is having trouble");
    assert!(window.is_enabled("Download all cards"));
}

#[test]
fn a_list_imported_before_the_download_is_checked_again_after_it() {
    let mut window = with_server(200, 0);
    window.paste(LEGAL_LIST);
    window.expect("needs the full card data");
    window.click("Download all cards");
    window.expect("is legal in Commander");
}

#[test]
fn a_card_file_is_installed_and_a_cut_off_one_changes_nothing() {
    let (mut window, cards) = (Window::fresh(), card_file());
    window.click("Card data…");
    window.choose_in_dialog(Some(window.file("cards.jsonl", &cards)));
    window.expect("5 cards installed");
    window.drop_file(window.file("half.jsonl", &cards[..cards.len() - 9]));
    window.expect("half.jsonl was not imported: the file is cut off");
    window.reopen();
    window.expect("5 cards installed");
}

#[test]
fn an_unusable_cards_option_is_named_on_the_menu() {
    let mut window = Window::fresh();
    window.launch.cards = Some(window.file("nothing.json", ""));
    window.reopen();
    window.expect("nothing.json: the file is empty");
}
