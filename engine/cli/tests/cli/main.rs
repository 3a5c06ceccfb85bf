//! Runs the `headless` example, which `cargo test` builds first.

mod cards;
mod deck;
mod overrides;
mod save;
mod scenario;
mod sim;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Run {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Run {
    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A working folder that holds `cards.json` and the data folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let card = |name, types, text, rank| {
            json!({ "name": name, "layout": "normal", "type_line": types, "oracle_text": text, "edhrec_rank": rank,
                "legalities": { "commander": "legal" } })
        };
        let cards = [
            card("Barrens", "Basic Land", "", 1),
            card("Tala", "Legendary Artifact — Vehicle", "Whistle 2 tunes.", 2),
            card("Flute", "Artifact", "Whistle 30 tunes.", 900),
            card("Drum", "Artifact", "Beat time.", 800),
        ];
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("cards.json", &json!(cards).to_string());
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let program = std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples").join("headless");
        let mut command = Command::new(program);
        command.args(words.split(' ')).current_dir(self.0.path()).env("RUMMAGE_HOME", self.0.path().join("home"));
        command.env_remove("RUMMAGE_OVERRIDES");
        command
    }

    fn run(&self, words: &str) -> Run {
        finish(&mut self.command(words))
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().expect("the headless example should be built");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}

fn shared() -> &'static Path {
    Path::new(env!("RUMMAGE_SHARED"))
}
