use serde_json::{Map, Value, json};

use crate::{Folder, finish, shared};

#[test]
fn the_exit_code_is_the_worst_of_the_files_and_each_is_checked() {
    let folder = Folder::new();
    folder.write("good.txt", "Commander\n1 Tala\n\n99 Barrens");
    folder.write("typo.txt", "1 Tala\n2 Drumm");
    folder.write("empty.txt", "");
    let check = |files| folder.run(&format!("--cards cards.json deck check {files}"));
    assert_eq!(check("good.txt").code, Some(0));
    let typo = check("typo.txt good.txt");
    assert!(typo.code == Some(1) && typo.out.contains("Line 2: no card is named \"Drumm\". Did you mean Drum?"));
    let all = check("empty.txt good.txt typo.txt --json");
    assert_eq!((all.code, all.errors.as_str()), (Some(2), "error: empty.txt: the list is empty\n"));
    let fields =
        |row: &Value| json!(["file", "commanders", "total", "distinct", "unknown", "assisted"].map(|key| &row[key]));
    assert_eq!(fields(&all.rows()[0]), json!(["good.txt", ["Tala"], 100, 2, [], ["Tala"]]));
    assert_eq!(fields(&all.rows()[1]), json!(["typo.txt", [], 3, 2, ["Drumm"], ["Tala"]]));
    assert_eq!([0, 1].map(|at| all.rows()[at]["problems"].as_array().unwrap().len()), [0, 3]);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn real_exports_give_the_expected_commanders_and_counts() {
    // In these only a card's position tells, so offering it first is enough.
    const WEAK: [&str; 3] = ["moxfield-3.txt", "mtggoldfish-1.txt", "tappedout-2.dec"];
    let shared = shared();
    let expected: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(shared.join("formats/expected.json")).unwrap()).unwrap();
    let folder = Folder::new();
    let mut command = folder.command("--cards ../cards/oracle-cards.json.gz deck check --json");
    let rows = finish(command.current_dir(shared.join("formats")).args(expected.keys())).rows();
    assert_eq!((rows.len(), expected.len()), (61, 61));
    for (row, (file, expected)) in rows.iter().zip(&expected) {
        let commanders = match &row["commanders"] {
            told if *told != json!([]) => told,
            _ if WEAK.contains(&file.as_str()) => &row["likely_commanders"][0],
            _ => &Value::Null,
        };
        assert_eq!(
            json!({ "commanders": commanders, "total": row["total"], "distinct": row["distinct"] }),
            *expected,
            "{file}"
        );
    }
}

#[test]
fn an_exported_deck_checks_as_the_same_deck() {
    let folder = Folder::new();
    for format in ["text", "arena", "mtgo", "cockatrice", "forge", "xmage", "csv"] {
        let export = finish(folder.command(&format!("deck export --format {format}")).arg("First Flight"));
        assert_eq!((export.code, export.errors.as_str()), (Some(0), ""));
        folder.write("out", &export.out);
        let check = folder.run("deck check out --json");
        assert_eq!((check.code, &check.rows()[0]["commanders"]), (Some(0), &json!(["Isperia, Supreme Judge"])));
    }
    let wrong = folder.run("deck export out --format word");
    assert!(wrong.code == Some(2) && wrong.errors.contains("cockatrice"));
    let missing = folder.run("deck export nothing.txt --format csv");
    assert!(missing.code == Some(2) && missing.errors.contains("nothing.txt") && missing.out.is_empty());
}
