use std::time::{Duration, Instant, SystemTime};

use rummage_engine::catalog::{Catalog, Printing, Progress};
use rummage_net::{CardPicture, DownloadError, PictureCache, Scryfall};
use serde_json::json;

use crate::server::{Reply, Server, serve};

fn cards(url: &str) -> Catalog {
    let face = |name: &str| json!({ "name": name, "type_line": "Artifact", "image_uris": { "normal": format!("{url}/{name}.jpg") } });
    let mut relic = face("Relic");
    (relic["layout"], relic["set"], relic["collector_number"]) = (json!("normal"), json!("new"), json!("1"));
    let pair = |layout, front: &str, back: &str| json!({ "name": format!("{front} // {back}"), "layout": layout, "card_faces": [face(front), face(back)] });
    let cards = json!([relic, pair("transform", "Day", "Night"), pair("adventure", "Giant", "Stomp")]);
    Catalog::from_reader(cards.to_string().as_bytes(), &Progress::default()).unwrap()
}

fn picture(server: &Server, face: &str, printing: Option<(&str, &str)>) -> Option<CardPicture> {
    let printing = printing.map(|(set, number)| Printing { set: set.into(), number: Some(number.into()) });
    CardPicture::of(face, &cards(&server.url), |_| printing.as_ref())
}

fn card(name: &str, url: &str) -> Reply {
    Reply::Whole(json!({ "name": name, "image_uris": { "normal": format!("{url}/found.jpg") } }).to_string().into())
}

fn jpeg() -> Reply {
    Reply::Whole("jpeg".into())
}

/// Fetches a picture, and gives the paths that were asked for.
fn fetch(server: &Server, face: &str, printing: Option<(&str, &str)>) -> Vec<String> {
    let file = Scryfall::at(&server.url).picture(&picture(server, face, printing).unwrap()).unwrap();
    assert_eq!(file, Some("jpeg".into()));
    let heads = server.requests.try_iter().inspect(|head| assert!(head.contains("user-agent: rummage/")));
    heads.map(|head| head.split(' ').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn the_card_datas_own_printing_needs_no_look_up() {
    let server = serve(|_| vec![jpeg(), jpeg(), jpeg()]);
    assert_eq!(fetch(&server, "Relic", None), ["/relic.jpg"]);
    assert_eq!(fetch(&server, "Relic", Some(("new", "1"))), ["/relic.jpg"]);
    assert_eq!(fetch(&server, "Night", None), ["/night.jpg"]);
    assert!(picture(&server, "Stomp", None).is_none() && picture(&server, "Nothing", None).is_none());
}

#[test]
fn the_decklists_printing_is_looked_up() {
    let server = serve(|url| vec![card("Relic", url), jpeg()]);
    assert_eq!(fetch(&server, "Relic", Some(("old", "7a"))), ["/cards/old/7a", "/found.jpg"]);
}

#[test]
fn a_printing_that_is_another_card_gives_way_to_the_usual_one() {
    let server = serve(|url| vec![card("Idol", url), Reply::Status(404), jpeg()]);
    let asked = fetch(&server, "Relic", Some(("old", "7")));
    assert_eq!(asked, ["/cards/old/7", "/cards/named?exact=relic&set=old", "/relic.jpg"]);
}

#[test]
fn starter_cards_are_looked_up_by_name_at_most_twice_a_second() {
    let (server, start) =
        (serve(|url| vec![card("Sol Ring", url), jpeg(), card("Plains", url), jpeg()]), Instant::now());
    assert_eq!(fetch(&server, "Sol Ring", None), ["/cards/named?exact=sol%20ring", "/found.jpg"]);
    fetch(&server, "Plains", None);
    assert!(start.elapsed() >= Duration::from_millis(500));
}

#[test]
fn nothing_is_sent_after_a_429() {
    let server = serve(|_| vec![Reply::Status(429), jpeg()]);
    let (scryfall, relic) = (Scryfall::at(&server.url), picture(&server, "Relic", None).unwrap());
    for _ in 0..2 {
        assert!(matches!(scryfall.picture(&relic), Err(DownloadError::TooManyRequests)));
    }
    assert_eq!(server.requests.try_iter().count(), 1);
}

#[test]
fn the_cache_drops_what_was_used_longest_ago() {
    let (server, home) = (serve(|_| Vec::new()), tempfile::tempdir().unwrap());
    let cache = PictureCache::new(home.path());
    let pictures = [None, Some(("old", "1")), Some(("old", "2"))].map(|it| picture(&server, "Relic", it).unwrap());
    pictures.iter().for_each(|picture| cache.write(picture, &[0; 100]).unwrap());
    for file in home.path().join("pictures").read_dir().unwrap() {
        let file = std::fs::File::options().write(true).open(file.unwrap().path()).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    }
    cache.read(&pictures[1]).unwrap();
    assert_eq!([cache.trim(300), cache.trim(150)], [300, 100]);
    assert_eq!(pictures.map(|picture| cache.read(&picture).is_some()), [false, true, false]);
}
