//! The rules browser, and a card's rulings and keywords.

use std::path::Path;
use std::process::Command;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use rummage_net::{Scryfall, Wizards};
use serde_json::{Value, json};

use crate::server::Server;
use crate::window::Window;

const RULES: &str = include_str!("../../../tests/data/made-up-rules.txt");

fn cards() -> String {
    let card = |name, types, text| {
        json!({ "name": name, "oracle_id": name, "layout": "normal", "type_line": types, "oracle_text": text,
            "mana_cost": "{0}", "power": "1", "toughness": "1", "legalities": { "commander": "legal" } })
    };
    let owl = card("Ward, the Owl", "Legendary Creature — Bird", "Flying (It is not first strike.)");
    json!([owl, card("Moss Bear", "Creature — Bear", "")]).to_string()
}

fn rulings() -> String {
    let text = "It floats even in soup. See rule 100.10.";
    json!([{ "oracle_id": "Ward, the Owl", "source": "wotc", "published_at": "2031-04-05", "comment": text }])
        .to_string()
}

/// Wizards' page and Scryfall.
fn server() -> Server {
    Server::start(|url, path| {
        let file = |kind| json!({ "type": kind, "jsonl_download_uri": format!("{url}/{kind}") });
        let body = match path {
            "/en/rules" => "<a href=\"/MagicCompRules 20310303.txt\">".to_owned(),
            "/MagicCompRules%2020310303.txt" => RULES.to_owned(),
            "/bulk-data" => json!({ "data": [file("oracle_cards"), file("rulings")] }).to_string(),
            "/oracle_cards" => cards(),
            "/rulings" => rulings(),
            _ => return Err(404),
        };
        Ok(body.into_bytes())
    })
}

fn online(server: &Server) -> Window {
    Window::with(|launch| {
        launch.scryfall = Scryfall::at(&server.url);
        launch.wizards = Wizards::at(&format!("{}/en/rules", server.url));
    })
}

fn follow(window: &mut Window, link: &str) {
    window.harness.get_by_role_and_label(Role::Link, link).click();
    window.settle();
}

#[test]
fn the_rules_are_downloaded_when_asked_for_and_then_searched_and_followed() {
    let server = server();
    let mut window = online(&server);
    window.click("Rules");
    assert!(server.paths().is_empty());
    window.click("Download the rules");
    window.expect("The rules of March 3, 2031");
    window.click("Rule 702: Keyword Abilities");
    window.click("Rule 702.2: Flying");
    window.expect("a way to stay off the table");

    window.type_in("Search the rules", "leans");
    window.expect("1 RULE");
    follow(&mut window, "Rule 702.2a");
    assert!(window.shows("A creature with flying floats") && !window.shows("leans"));
    window.click("The page before");
    window.expect("Nobody leans");

    window.click("Glossary");
    window.click("Terms with S");
    follow(&mut window, "Rule 100.10");
    window.expect("unharmed by soup");
    window.press_key(Key::Escape);
    window.settle();
    assert!(!window.shows("Rules and rulings"));
}

#[test]
fn a_file_of_the_rules_is_installed_for_good_and_a_cut_off_one_changes_nothing() {
    let mut window = Window::fresh();
    window.click("Rules");
    window.will_pick(Some(window.file("rules.txt", RULES)));
    window.click("Choose the rules…");
    window.expect("Rule 100: General");
    window.drop_file(window.file("half.txt", &RULES.as_bytes()[..900]));
    window.expect("half.txt was not imported: the file is cut off");
    window.reopen();
    window.click("Rules");
    window.expect("Rule 100: General");
}

#[test]
fn the_rulings_are_offered_with_the_cards_and_a_right_click_at_the_table_leads_to_them_and_to_a_keywords_rule() {
    let server = server();
    let mut window = online(&server);
    window.click("Download all cards");
    window.click("Download the rulings");
    window.keep("Owls", "Commander\n1 Ward, the Owl\n\nDeck\n99 Moss Bear\n");
    for button in ["Play this deck", "Fewer players", "Fewer players"] {
        window.click(button);
    }
    window.start_game("1");
    window.play_until("To combat");
    window.harness.get_all_by_label_contains("Ward, the Owl, 1/1").next().unwrap().click_secondary();
    window.pick("Rulings and keywords");
    window.settle();
    window.expect("Wizards of the Coast, 2031-04-05");
    window.click("Download the rules");
    assert!(!window.shows("Rule 702.1") && !window.shows("Rule 702.4"));
    window.click("Rule 702.2: Flying");
    window.click("The page before");
    follow(&mut window, "Rule 100.10");
    window.expect("unharmed by soup");

    window.click("Close the rules");
    window.pick_all(&["Game menu", "=Rules"]);
    window.settle();
    window.harness.key_press(Key::Space);
    window.click("Close the rules");
    assert_eq!(window.next_question().as_deref(), Some("To combat"));
}

/// The exit code, the lines of output and the errors.
fn run(home: &Path, server: &Server, words: &str) -> (Option<i32>, Vec<Value>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rummage"));
    command.arg("--json").args(words.split(' ')).current_dir(home).env("RUMMAGE_HOME", home);
    command.env("RUMMAGE_RULES_URL", format!("{}/en/rules", server.url)).env("RUMMAGE_SCRYFALL_URL", &server.url);
    let output = command.output().unwrap();
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    (output.status.code(), rows, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_subcommands_install_and_show_rules_and_rulings() {
    let (home, server) = (tempfile::tempdir().unwrap(), server());
    let run = |words| run(home.path(), &server, words);
    let (code, _, errors) = run("rules show flying");
    assert!(code == Some(2) && errors.contains("rules update"), "{errors}");
    assert_eq!(run("rules update").1, [json!({ "rules": 17, "terms": 2, "effective": "March 3, 2031" })]);
    assert_eq!(run("rules show stern look").1, [json!({ "rule": "702.1a", "text": "Ward is a stern look." })]);
    assert_eq!(run("rules show 702.9"), (Some(1), Vec::new(), String::new()));

    std::fs::write(home.path().join("newer.txt"), RULES.replace("stern", "cold")).unwrap();
    std::fs::write(home.path().join("cards.json"), cards()).unwrap();
    assert_eq!(run("rules import newer.txt").0, Some(0));
    let (code, _, errors) = run("rules import cards.json");
    assert!(code == Some(2) && errors.contains("cards.json: the file has no numbered rules"), "{errors}");
    assert_eq!(run("rules show 702.1a").1[0]["text"], "Ward is a cold look.");

    assert_eq!(run("rulings update").1, [json!({ "rulings": 1 })]);
    assert_eq!(run("--cards cards.json rulings show ward, the owl").1[0]["date"], "2031-04-05");
    assert_eq!(run("--cards cards.json rulings show moss bear").0, Some(1));
}
