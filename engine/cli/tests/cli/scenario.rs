use serde_json::json;

use crate::Folder;

fn scenario(id: &str, card: &str, life: i32) -> String {
    let players = json!([{"seat": "A", "hand": [{"card": card}]}, {"seat": "B"}]);
    let expect = json!([{"check": "life", "player": "A", "is": life}]);
    let stop = json!({"turn": 1, "step": "end"});
    json!({"id": id, "starting_life": 20, "first_draw": false, "players": players, "script": [], "stop": stop, "expect": expect})
        .to_string()
}

#[test]
fn each_scenario_passes_fails_or_is_unsupported() {
    let folder = Folder::new();
    let lines = [scenario("a", "Barrens", 20), scenario("b", "Barrens", 7), scenario("c", "Drum", 20)];
    folder.write("games.jsonl", &lines.join("\r\n"));
    let run = folder.run("--cards cards.json scenario games.jsonl --json");
    let results: Vec<_> = run.rows().iter().map(|row| row["result"].clone()).collect();
    assert_eq!((run.code, json!(results)), (Some(1), json!(["pass", "fail", "unsupported"])));
    assert_eq!(run.rows()[1]["why"], "A's life is 20, not 7");
    assert_eq!(folder.run("--cards cards.json scenario games.jsonl --only a --only c").code, Some(0));
}

#[test]
fn a_bad_line_is_named_and_the_others_are_played() {
    let folder = Folder::new();
    folder.write("games.jsonl", &format!("{{\"id\":\n{}", scenario("a", "Barrens", 20)));
    let run = folder.run("--cards cards.json scenario games.jsonl --json");
    assert_eq!((run.code, run.rows().len()), (Some(2), 1));
    assert!(run.errors.contains("games.jsonl: line 1"), "{}", run.errors);
}
