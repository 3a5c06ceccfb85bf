//! Runs `rummage-server`, the program with no window, on loopback.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

fn command(home: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rummage-server"));
    command.arg("--json").args(words.split(' ')).env("RUMMAGE_HOME", home).env("RUMMAGE_LOOPBACK_ONLY", "1");
    command
}

impl Process {
    fn start(home: &Path, words: &str) -> Process {
        let mut child = command(home, words).stdout(Stdio::piped()).spawn().unwrap();
        Process { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    fn text(&mut self, field: &str) -> String {
        self.line()[field].as_str().unwrap().to_owned()
    }

    fn result(mut self) -> Value {
        let result = self.line();
        assert!(self.child.wait().unwrap().success());
        result
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn four_processes_finish_a_game_and_agree_on_the_winner() {
    let home = tempfile::tempdir().unwrap();
    // A pod's shuffle can't be seeded, so the deck is one whose games are short.
    let seat = "--bot normal --deck ../assets/starter/draconic-destruction.json";
    let mut host = Process::start(home.path(), &format!("host --listen 127.0.0.1:0 --seats 4 {seat}"));
    let join = format!("join {} {seat}", host.text("invite"));
    let guests = [(); 3].map(|()| Process::start(home.path(), &join));
    let results = guests.map(Process::result);
    let hosts = host.result();
    assert!(hosts["turns"].as_u64() > Some(4) && (hosts["winner"].is_u64() || hosts["end"] == "draw"));
    assert_eq!(results, [(); 3].map(|()| hosts.clone()));
}

#[test]
fn a_server_lists_and_runs_a_pod() {
    let home = tempfile::tempdir().unwrap();
    let mut server = Process::start(home.path(), "serve --listen 127.0.0.1:0");
    let address = server.text("address");
    let mut host = Process::start(
        home.path(),
        &format!("host --server {address} --on-server --public --seats 3 --fill 1 --max-turns 5"),
    );
    host.line();
    let invite = Process::start(home.path(), &format!("pods --server {address}")).text("invite");
    let result = Process::start(home.path(), &format!("join {invite}")).result();
    assert_eq!((&result["end"], &result), (&"turn_limit".into(), &host.result()));
}

#[test]
fn a_call_that_cannot_be_used_says_why_and_exits_with_2() {
    let home = tempfile::tempdir().unwrap();
    let mut host = Process::start(home.path(), "host --listen 127.0.0.1:0 --password fish");
    let cases = [
        ("join hello".to_owned(), "That is not an invite"),
        (format!("join {} --password fowl", host.text("invite")), "That is not the pod's password"),
        ("host --listen 127.0.0.1:0 --seats 14".to_owned(), "2 to 13 seats"),
        ("host --listen 127.0.0.1:0 --deck missing.txt".to_owned(), "missing.txt"),
    ];
    for (words, cause) in cases {
        let output = command(home.path(), &words).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{words}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_server_follows_its_settings_tells_its_status_and_stops_cleanly() {
    let home = tempfile::tempdir().unwrap();
    let run = |words: &str| command(home.path(), words).output().unwrap();
    let (file, code) = (home.path().join("server/settings.toml"), |words: &str| run(words).status.code());
    std::fs::create_dir(home.path().join("server")).unwrap();
    std::fs::write(&file, "\nlisten = 5").unwrap();
    assert!(String::from_utf8(run("serve").stderr).unwrap().contains("settings.toml: line 2: "));
    assert_eq!(code("serve status"), Some(1));

    std::fs::write(&file, "listen = '127.0.0.1:0'\npassword = 'fish'").unwrap();
    let mut child = command(home.path(), "serve").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut server = Process { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child };
    let pods = format!("pods --server {}", server.text("address"));
    assert_eq!((code(&pods), code(&format!("{pods} --server-password fish"))), (Some(2), Some(0)));
    let status: Value = serde_json::from_slice(&run("serve status").stdout).unwrap();
    assert!(pods.ends_with(status["server"]["address"].as_str().unwrap()));

    assert!(log.any(|line| line.contains("comes to the lobby")));
    std::fs::write(home.path().join("new"), "bans = ['127.0.0.1']").unwrap();
    std::fs::rename(home.path().join("new"), &file).unwrap();
    assert!(log.any(|line| line.contains("the settings are in force")));
    assert!(String::from_utf8(run(&pods).stderr).unwrap().contains("You are banned from this server."));

    assert!(Command::new("sh").args(["-c", &format!("kill {}", server.child.id())]).status().unwrap().success());
    assert!(log.any(|line| line.ends_with("stopped")) && server.child.wait().unwrap().success());
    assert_eq!(code("serve status"), Some(1));
}
