use std::time::Duration;

use rummage_engine::catalog::Catalog;
use rummage_net::Mtgjson;
use serde_json::{Value, json};

use crate::server::{Reply, serve};

fn whole(json: Value) -> Reply {
    Reply::Whole(json.to_string().into())
}

fn list() -> Reply {
    let deck = |name, file, date, kind| json!({ "name": name, "fileName": file, "code": "ABC", "releaseDate": date, "type": kind });
    whole(json!({ "data": [
        deck("Old", "Old_ABC", json!("2011-06-17"), "Commander Deck"),
        deck("Undated", "Undated_ABC", Value::Null, "Commander Deck"),
        deck("Theme", "Theme_ABC", json!("2020-01-01"), "Theme Deck"),
        deck("New", "../Né w_ABC", json!("2024-02-09"), "Commander Deck"),
        { "type": "Commander Deck" },
    ] }))
}

#[test]
fn commander_decks_are_listed_newest_first_and_one_is_fetched() {
    let deck = json!({ "data": {
        "name": "New",
        "commander": [{ "name": "Atarka, World Render", "count": 1, "setCode": "ABC", "number": "7" }],
        "mainBoard": [{ "name": "Mountain", "count": 99 }],
    } });
    let server = serve(|_| vec![list(), whole(deck)]);
    let mtgjson = Mtgjson::at(&server.url);
    let precons = mtgjson.precons().unwrap();
    assert_eq!(Vec::from_iter(precons.iter().map(|it| it.name.as_str())), ["New", "Old", "Undated"]);
    let deck = mtgjson.deck(&precons[0], &Catalog::starter()).unwrap();
    assert_eq!((deck.name.as_str(), deck.total(), deck.commanders[0].printing.is_some()), ("New", 100, true));
    for path in ["decklist.json", "decks/%2e%2e%2fn%c3%a9%20w_abc.json"] {
        assert!(server.requests.try_recv().unwrap().starts_with(&format!("get /api/v5/{path} ")));
    }
}

#[test]
fn each_failure_names_its_cause() {
    for (reply, words) in [
        (Reply::Status(503), "error 503"),
        (Reply::Silence, "stopped answering"),
        (Reply::CutOff(vec![b' '; 100]), "stopped answering"),
        (Reply::Whole("<html>".into()), "not understood"),
        (whole(json!({ "data": [] })), "no Commander deck"),
    ] {
        let is_silent = matches!(reply, Reply::Silence);
        let mut mtgjson = Mtgjson::at(&serve(|_| vec![reply]).url);
        mtgjson.patience = if is_silent { Duration::from_millis(200) } else { mtgjson.patience };
        let error = mtgjson.precons().unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("MTGJSON"), "{error}");
    }
}
