use std::io::Write;
use std::path::Path;
use std::time::Duration;

use rummage_engine::catalog::{Catalog, Progress};
use rummage_net::{DownloadError, Scryfall};
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Reply, Server, serve};

fn cards(names: &[&str]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    for name in names {
        writeln!(packer, "{}", json!({ "name": name, "layout": "normal", "type_line": "Artifact" })).unwrap();
    }
    packer.finish().unwrap()
}

fn new_cards() -> Vec<u8> {
    cards(&["New Relic", "New Idol"])
}

fn index(url: &str) -> Reply {
    let entry = |kind| json!({ "type": kind, "jsonl_download_uri": format!("{url}/{kind}.jsonl.gz") });
    Reply::Whole(json!({ "data": [entry("rulings"), { "type": 7 }, entry("oracle_cards")] }).to_string().into())
}

fn home_with_old_cards() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    Catalog::install(home.path(), &cards(&["Old Relic"])[..], &Progress::default()).unwrap();
    home
}

fn assert_untouched(home: &TempDir) {
    let catalog = Catalog::open(home.path()).unwrap();
    assert!(catalog.installed() == 1 && catalog.find("Old Relic").is_some());
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

fn failure(scryfall: &Scryfall) -> DownloadError {
    let home = home_with_old_cards();
    let error = scryfall.update_cards(home.path(), &Progress::default()).unwrap_err();
    assert_untouched(&home);
    error
}

#[test]
fn a_slow_download_reports_progress_and_replaces_the_old_cards() {
    let server = serve(|url| vec![index(url), Reply::Redirect("/moved"), Reply::Slowly(new_cards())]);
    let (home, progress) = (home_with_old_cards(), Progress::default());
    assert_eq!(Scryfall::at(&server.url).update_cards(home.path(), &progress).unwrap().installed(), 2);
    assert_eq!((progress.done(), progress.fraction()), (new_cards().len() as u64, Some(1.0)));
    let catalog = Catalog::open(home.path()).unwrap();
    assert!(catalog.find("New Idol").is_some() && catalog.find("Old Relic").is_none());
    for path in ["/bulk-data", "/oracle_cards.jsonl.gz", "/moved"] {
        let head = server.requests.try_recv().unwrap();
        assert!(head.starts_with(&format!("get {path} ")), "{head}");
        assert!(head.contains("user-agent: rummage/") && head.contains("accept: */*"), "{head}");
    }
}

#[test]
fn each_failure_names_its_cause_and_leaves_the_old_cards_whole() {
    let cases = || {
        [
            (Reply::Status(429), "try again in a minute"),
            (Reply::Status(500), "having trouble (error 500)"),
            (Reply::Status(403), "refused the request (error 403)"),
            (Reply::CutOff(new_cards()), "cut off"),
        ]
    };
    let check = |server: Server, cause: &str| {
        let error = failure(&Scryfall::at(&server.url)).to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    };
    for (reply, cause) in cases() {
        check(serve(|_| vec![reply]), cause);
    }
    let bad_files = [
        (Reply::Whole(new_cards()[..40].to_vec()), "cut off"),
        (Reply::Whole(b"<html>Please sign in".into()), "web page"),
        (Reply::Whole(b"[]".into()), "no cards"),
    ];
    for (reply, cause) in cases().into_iter().chain(bad_files) {
        check(serve(|url| vec![index(url), reply]), cause);
    }
    check(serve(|_| vec![Reply::Whole(b"<html>".into())]), "not understood");
    check(serve(|_| vec![Reply::Whole(b"{\"data\": []}".into())]), "no Oracle cards");
}

#[test]
fn after_a_429_the_server_is_left_alone() {
    let server = serve(|url| vec![Reply::Status(429), index(url)]);
    for _ in 0..2 {
        assert!(matches!(failure(&Scryfall::at(&server.url)), DownloadError::TooManyRequests));
    }
    assert_eq!(server.requests.try_iter().count(), 1);
}

#[test]
fn a_silent_server_times_out() {
    for server in [serve(|_| vec![Reply::Silence]), serve(|url| vec![index(url), Reply::Stalling(new_cards())])] {
        let impatient = Scryfall { patience: Duration::from_millis(300), ..Scryfall::at(&server.url) };
        assert!(matches!(failure(&impatient), DownloadError::Stalled));
    }
}

#[test]
fn cancel_does_not_wait_for_a_stalled_server() {
    for in_body in [false, true] {
        let server = serve(|url| vec![index(url), if in_body { Reply::Stalling(new_cards()) } else { Reply::Silence }]);
        let (home, progress) = (home_with_old_cards(), Progress::default());
        let patient = Scryfall { patience: Duration::from_secs(3600), ..Scryfall::at(&server.url) };
        std::thread::scope(|scope| {
            let download = scope.spawn(|| patient.update_cards(home.path(), &progress));
            assert_eq!(server.requests.iter().take(2).count(), 2);
            while in_body && progress.done() == 0 && !download.is_finished() {
                std::thread::sleep(Duration::from_millis(5));
            }
            progress.cancel();
            assert!(download.join().unwrap().unwrap_err().is_cancelled());
        });
        assert_untouched(&home);
    }
}

#[test]
fn https_starts_a_tls_handshake() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let scryfall = Scryfall::at(&format!("https://{}", listener.local_addr().unwrap()));
    let server = std::thread::spawn(move || {
        let mut start = [0; 2];
        std::io::Read::read_exact(&mut listener.accept().unwrap().0, &mut start).unwrap();
        start
    });
    assert!(matches!(failure(&scryfall), DownloadError::Unreachable(_)));
    assert_eq!(server.join().unwrap(), [0x16, 0x03]);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn scryfalls_own_samples_install_in_the_current_and_the_retired_form() {
    let samples = Path::new(concat!(env!("RUMMAGE_SHARED"), "/cards/samples"));
    for (index, file, card) in [
        ("scryfall-bulk-data-2026-07-29.json", "scryfall-default-cards-2026-07-29.jsonl.gz", None),
        ("scryfall-bulk-data-retired-format.json", "scryfall-cards.json", Some("Fire // Ice")),
    ] {
        let server = serve(|url| {
            // Every link is turned to loopback.
            let index = std::fs::read_to_string(samples.join(index)).unwrap().replace("https://", &format!("{url}/"));
            vec![Reply::Whole(index.into()), Reply::Slowly(std::fs::read(samples.join(file)).unwrap())]
        });
        let home = tempfile::tempdir().unwrap();
        let catalog = Scryfall::at(&server.url).update_cards(home.path(), &Progress::default()).unwrap();
        assert!(
            catalog.installed() >= 4 && card.is_none_or(|name| catalog.find(name).unwrap().facts().images.len() == 1)
        );
        assert!(server.requests.try_iter().last().unwrap().contains("/oracle-cards/"));
    }
}
