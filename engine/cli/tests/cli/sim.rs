use serde_json::{Value, json};

use crate::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.txt", "Commander\n1 Tala\n\n30 Barrens");
    folder.write("typo.txt", "Commander\n1 Tala\n\n30 Barens");
    folder
}

#[test]
fn games_come_in_the_order_of_their_seeds_with_the_same_hashes_on_any_threads() {
    let folder = folder();
    let games = |threads: u32| -> Vec<Value> {
        let run = folder.run(&format!(
            "--cards cards.json sim a.txt a.txt --games 6 --seed 7 --bots random,normal --check --json --threads {threads}"
        ));
        assert_eq!((run.code, run.errors.as_str()), (Some(0), ""));
        let fields = ["seed", "variant", "end", "winner", "winners", "turns", "decisions", "spells", "hash"];
        run.rows().iter().map(|row| json!(fields.map(|key| &row[key]))).collect()
    };
    let alone = games(1);
    assert_eq!(alone, games(3));
    for (game, seed) in alone.iter().zip(7..13) {
        assert_eq!(json!([game[0], game[1], game[2], game[4]]), json!([seed, "commander", "win", [game[3]]]));
    }
}

#[test]
fn the_turn_limit_stops_a_game_and_the_log_tells_of_it() {
    let folder = folder();
    let run = folder.run("--cards cards.json sim a.txt a.txt --max-turns 3 --json");
    let row = &run.rows()[0];
    assert_eq!(json!([run.code, row["end"], row["winner"], row["turns"]]), json!([0, "turn_limit", null, 3]));
    let run = folder.run("--cards cards.json sim a.txt a.txt --max-turns 3 --log");
    assert!(run.out.contains("Barrens") && run.out.contains("Seed 0: stopped at the turn limit after 3 turns"));
}

#[test]
fn a_call_that_cant_be_used_names_the_cause() {
    let folder = folder();
    for (words, cause) in [
        ("a.txt", "2 to 13 players, not 1"),
        ("a.txt typo.txt", "typo.txt: no card is named \"Barens\""),
        ("a.txt gone.txt", "gone.txt"),
        ("--resume a.txt", "a.txt: this is neither a saved game nor a replay"),
        ("a.txt a.txt --save saved", "--save-after"),
        ("a.txt a.txt --bots wise", "the levels are `random`, `easy`, `normal` and `hard`"),
        ("a.txt a.txt --bots random,random,random", "3 levels for 2 seats"),
        ("a.txt a.txt --threads 0", "--threads"),
    ] {
        let run = folder.run(&format!("--cards cards.json sim {words}"));
        assert!(run.code == Some(2) && run.errors.contains(cause), "{words}: {}", run.errors);
    }
}

#[test]
fn a_game_that_is_saved_plays_on_and_resumes_to_the_same_end() {
    let folder = folder();
    let end = |words: &str| {
        let run = folder.run(&format!("{words} --json --log"));
        assert_eq!((run.code, run.errors.as_str()), (Some(0), ""));
        json!(
            ["seed", "variant", "end", "winner", "turns", "decisions", "spells", "hash", "log"]
                .map(|key| run.rows()[0][key].clone())
        )
    };
    let game = "--cards cards.json sim a.txt a.txt --seed 3 --bots random,normal";
    for decisions in [0, 1, 100, 1_000_000] {
        assert_eq!(end(&format!("{game} --save saved --save-after {decisions}")), end(game));
        assert_eq!(end("sim --resume saved"), end(game));
    }
}

#[test]
fn a_variant_sets_the_sides_and_says_how_many_it_takes() {
    let folder = folder();
    let run =
        |words: &str| folder.run(&format!("--cards cards.json --json sim --check a.txt a.txt a.txt a.txt {words}"));
    for variant in ["two-headed-giant", "teams"] {
        let row = &run(&format!("--variant {variant}")).rows()[0];
        assert_eq!(row["variant"], variant);
        assert!([json!([0, 1]), json!([2, 3])].contains(&row["winners"]), "{row}");
    }
    for (words, cause) in [
        ("--variant star", "Star takes 5 players, not 4"),
        ("--variant teams:9", "teams:2 to teams:6"),
        ("--variant chess", "the variants are commander, two-headed-giant"),
        ("--variant planechase", "the installed cards make no planar deck"),
    ] {
        let refused = run(words);
        assert!(refused.code == Some(2) && refused.errors.contains(cause), "{}", refused.errors);
    }
}
