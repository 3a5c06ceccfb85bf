use serde_json::json;

use crate::{Folder, finish};

const SAVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/versions/save-1-effects.rummage");

#[test]
fn a_save_is_shown_to_people_and_to_programs() {
    let folder = Folder::new();
    let row = &finish(folder.command("save show --json").arg(SAVE)).rows()[0];
    assert_eq!([&row["whole"], &row["life"], &row["initiative"]], [&json!(true), &json!([35, 35, 40]), &json!(0)]);
    let out = finish(folder.command("save show").arg(SAVE)).out;
    assert!(out.contains("35 life, 5 in hand, the monarch, has the initiative, in Undercity"), "{out}");

    let run = folder.run("save show cards.json");
    assert_eq!(
        (run.code, run.errors.trim()),
        (Some(2), "error: cards.json: this is neither a saved game nor a replay")
    );
}
