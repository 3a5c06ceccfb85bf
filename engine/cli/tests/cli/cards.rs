use serde_json::json;

use crate::{Folder, finish};

#[test]
fn imported_cards_stay_installed_through_a_failed_import() {
    let folder = Folder::new();
    assert!(folder.run("cards show Tala").errors.contains("rummage cards update"));
    assert_eq!(folder.run("cards import cards.json --json").rows(), [json!({ "cards": 4 })]);
    folder.write("cut.json", "[{");
    let failed = folder.run("cards import cut.json");
    assert_eq!(
        (failed.code, failed.errors.as_str()),
        (Some(2), "error: cut.json: the file is cut off before its end\n")
    );
    assert!(folder.run("cards show tala").out.contains("Unread:\n  Whistle 2 tunes."));
    let unknown = folder.run("cards show Flut");
    assert!(unknown.code == Some(2) && unknown.errors.contains("Did you mean Flute"));
}

#[test]
fn list_and_show_print_the_same_row_and_install_nothing() {
    let folder = Folder::new();
    let row = json!({ "name": "Drum", "automatic": false, "override": false, "unread": ["Beat time."], "abilities": "[]", "text": "" });
    assert!(folder.run("--cards cards.json cards list --json").rows().contains(&row));
    assert_eq!(folder.run("--cards cards.json --json cards show drum").rows(), [row]);
    assert!(!folder.0.path().join("home").exists());
}

#[test]
fn coverage_groups_like_lines_and_puts_the_most_played_first() {
    let rows = Folder::new().run("--cards cards.json cards coverage --json").rows();
    assert_eq!(rows[0]["legal"].as_u64().unwrap() - rows[0]["legal_automatic"].as_u64().unwrap(), 3);
    assert_eq!((&rows[1]["phrase"], &rows[1]["examples"]), (&json!("Whistle # tunes."), &json!(["Tala", "Flute"])));
    assert_eq!(rows[2]["phrase"], "Beat time.");
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = finish(Folder::new().command("--cards cards.json cards list").stdout(writer));
    assert_eq!((run.code, run.errors.as_str()), (Some(0), ""));
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn no_more_cards_of_a_new_set_fail_the_round_trip() {
    // Lower it as the English and the grammar come to agree.
    const DIFFERING: u64 = 9;
    let file = crate::shared().join("cards/new-set.jsonl");
    let run = finish(Folder::new().command("cards audit --json --cards").arg(file));
    let totals = run.rows().pop().unwrap();
    assert!(totals["differing"].as_u64().unwrap() <= DIFFERING, "{totals}");
}
