//! The downloads of the rules and of the rulings.

use rummage_engine::catalog::{Progress, Rulebook, Rulings};
use rummage_net::{Scryfall, Wizards};
use serde_json::json;

use crate::server::{Reply, serve};

const RULES: &str = include_str!("../../../tests/data/made-up-rules.txt");

fn page(url: &str) -> Reply {
    Reply::Whole(format!("<html><a href=\"{url}/2031/downloads/MagicCompRules 20310303.txt\">TXT</a>").into())
}

#[test]
fn the_rules_come_from_the_pages_link_and_a_failure_names_its_cause_and_leaves_them() {
    let (home, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let update = |url: &str| Wizards::at(&format!("{url}/en/rules")).update_rules(home.path(), &progress);
    let server = serve(|url| vec![page(url), Reply::Slowly(RULES.into())]);
    let installed = update(&server.url).unwrap();
    assert_eq!((installed.effective.as_str(), progress.fraction()), ("March 3, 2031", Some(1.0)));
    assert!(
        server.requests.try_iter().last().unwrap().starts_with("get /2031/downloads/magiccomprules%2020310303.txt ")
    );

    for (first, second, cause) in [
        (Some(Reply::Status(404)), Reply::Silence, "error 404"),
        (Some(Reply::Whole(b"<html>Please sign in".into())), Reply::Silence, "has no link"),
        (None, Reply::Status(404), "error 404"),
        (None, Reply::Whole(b"<html>Please sign in".into()), "a web page"),
        (None, Reply::CutOff(RULES.into()), "download was cut off"),
        (None, Reply::Whole(RULES.as_bytes()[..900].into()), "file is cut off"),
    ] {
        let server = serve(|url| vec![first.unwrap_or_else(|| page(url)), second]);
        let error = update(&server.url).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    assert_eq!(Rulebook::open(home.path()).unwrap(), Some(installed));
}

#[test]
fn the_rulings_come_from_scryfalls_index_and_a_failure_names_its_cause_and_leaves_them() {
    let home = tempfile::tempdir().unwrap();
    let rulings = || json!({ "oracle_id": "bear", "comment": "It is so." }).to_string().into_bytes();
    let update = |reply| {
        let entry = |url, kind| json!({ "type": kind, "jsonl_download_uri": format!("{url}/{kind}") });
        let index = |url: String| json!({ "data": [entry(url.clone(), "oracle_cards"), entry(url, "rulings")] });
        let server = serve(|url| vec![Reply::Whole(index(url.to_owned()).to_string().into()), reply]);
        let updated = Scryfall::at(&server.url).update_rulings(home.path(), &Progress::default());
        assert!(server.requests.try_iter().last().unwrap().starts_with("get /rulings "));
        updated
    };
    assert_eq!(update(Reply::Whole(rulings())).unwrap().count(), 1);
    for (reply, cause) in [
        (Reply::Status(404), "error 404"),
        (Reply::Whole(b"<html>".into()), "a web page"),
        (Reply::CutOff(rulings()), "cut off"),
    ] {
        let error = update(reply).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    assert_eq!(Rulings::open(home.path()).unwrap().unwrap().count(), 1);
}
