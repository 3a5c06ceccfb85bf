//! The shared scenarios and cases: one that has passed must go on passing.

use std::collections::BTreeSet;
use std::{fs, thread};

use rummage_bot::STACK_BYTES;
use rummage_scenario::{Scenario, Verdict};

use crate::shared;

const PASSING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/passing.txt");
const DISPUTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/disputed.txt");

fn scenarios() -> Vec<Scenario> {
    let files = shared::path("scenarios").read_dir().unwrap().map(|file| file.unwrap().path());
    let cases = ["faults", "extremes", "interactions"].map(|name| shared::path(&format!("cases/{name}.jsonl")));
    let files = files.filter(|file| file.extension().is_some_and(|it| it == "jsonl")).chain(cases);
    let parse = |text: String| text.lines().map(|line| Scenario::parse(line).unwrap()).collect::<Vec<_>>();
    files.map(|file| fs::read_to_string(file).unwrap()).flat_map(parse).collect()
}

fn entries(file: &str) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

/// With `RUMMAGE_RECORD` set it plays them all, and adds those that pass to the list.
#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn scenarios_that_passed_still_pass() {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(play_the_passing).unwrap().join().unwrap();
}

fn play_the_passing() {
    let (scenarios, catalog, records) = (scenarios(), shared::catalog(), shared::is_recording());
    let mut passing: BTreeSet<String> = entries(PASSING).into_iter().collect();
    let mut broken = Vec::new();
    for scenario in &scenarios {
        if !records && !passing.contains(&scenario.id) {
            continue;
        }
        let report = scenario.play(|name| catalog.card(name));
        if report.verdict == Verdict::Pass {
            passing.insert(scenario.id.clone());
        } else if passing.contains(&scenario.id) {
            broken.push(format!("{}: {}", scenario.id, report.why));
        } else if report.verdict == Verdict::Fail {
            eprintln!("{} fails: {}", scenario.id, report.why);
        }
    }
    if records {
        fs::write(PASSING, passing.iter().map(|id| format!("{id}\n")).collect::<String>()).unwrap();
    }
    assert!(!passing.is_empty());
    assert!(broken.is_empty(), "{}\n{} scenarios have stopped passing", broken.join("\n"), broken.len());
}

#[test]
fn a_dispute_names_a_scenario_that_does_not_pass_a_rule_and_a_reason() {
    let passing = entries(PASSING);
    for line in entries(DISPUTED) {
        let [id, rule, reason] = line.splitn(3, " | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert!(rule.starts_with(|first: char| first.is_ascii_digit()) && !reason.is_empty(), "{line}");
        assert!(!passing.iter().any(|it| it == id), "{id} passes");
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_lists_name_only_scenarios_that_exist() {
    let ids: BTreeSet<String> = scenarios().into_iter().map(|scenario| scenario.id).collect();
    for line in entries(PASSING).into_iter().chain(entries(DISPUTED)) {
        assert!(ids.contains(line.split(" | ").next().unwrap()), "there is no {line}");
    }
}
