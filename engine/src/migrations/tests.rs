use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use rummage_model::Face;
use rummage_rules::{LogEntry, View};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::sampler::Sampler;
use super::*;
use crate::files::save::ExactState;
use crate::files::{Fallback, line, pack};
use crate::table::{Entry, HostState};

/// All that saves and replays are made of.
#[derive(Serialize, Deserialize)]
enum Sample {
    Face(Box<Face>),
    Game(Box<ExactState>),
    Host(Box<HostState>),
    Position(Box<Fallback>),
    Log(LogEntry),
    Journal(Entry),
    View(Box<View>),
}

fn samples_file(version: u64) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/versions/types-{version}.jsonl.gz"))
}

#[test]
#[ignore = "writes the samples of this version, for its release"]
fn write_samples() {
    let lines = Sampler::default().samples::<Sample>().into_iter().flat_map(|sample| line(&sample).unwrap());
    fs::write(samples_file(VERSION), pack(&Vec::from_iter(lines)).unwrap()).unwrap();
}

#[test]
fn every_variant_and_field_of_each_earlier_version_is_read() {
    for version in 1..VERSION {
        let migration = Migration::from_version(version);
        let lines = BufReader::new(GzDecoder::new(File::open(samples_file(version)).unwrap())).lines();
        let errors = lines.filter_map(|line| migration.parse::<Sample>(line.unwrap().as_bytes()).err());
        let lost: BTreeSet<String> = errors.map(|error| error.to_string()).collect();
        let lost = Vec::from_iter(lost.into_iter().chain(migration.dropped()));
        assert!(lost.is_empty(), "version {version} needs steps in engine/src/migrations/steps.rs: {lost:#?}");
    }
}

#[test]
fn each_step_names_exactly_one_stored_type() {
    let mut sampler = Sampler::default();
    sampler.samples::<Sample>();
    for (name, _) in STEPS.iter().copied().flatten().map(Step::place) {
        let types = sampler.types.get(name).cloned().unwrap_or_default();
        assert_eq!(types.len(), 1, "a step is about {name}, and the stored types of that name are {types:?}");
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Cost {
    Tap,
    Say(String),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Effect {
    TapAll {
        #[serde(default)]
        objects: String,
    },
    Pay {
        what: Vec<Cost>,
        then: Option<Box<Effect>>,
    },
}

fn with(steps: &'static [&'static [Step]]) -> Migration {
    Migration { steps, ..Migration::default() }
}

#[test]
fn a_step_changes_only_its_own_type_and_no_text() {
    let migration = with(&[
        &[
            Step::Variant("Effect", "Tap", "TapAll"),
            Step::Shape("Effect::Pay", |pay| pay["what"] = json!([pay["what"]])),
        ],
        &[Step::Field("Effect::TapAll", "what", "objects"), Step::Removed("Effect::Pay", "note")],
    ]);
    let old = json!({"Pay": {"what": "Tap", "note": 1, "then": {"Tap": {"what": "Tap"}}}});
    let then = Some(Box::new(Effect::TapAll { objects: "Tap".into() }));
    assert_eq!(migration.read::<Effect>(&old).unwrap(), Effect::Pay { what: vec![Cost::Tap], then });
    assert_eq!(migration.dropped(), [""; 0]);
}

#[test]
fn what_a_forgotten_step_would_lose_is_noticed() {
    let migration = with(&[&[]]);
    migration.read::<Effect>(&json!({"TapAll": {"what": "Bear"}})).unwrap();
    migration.read::<Cost>(&json!({"Tap": 2})).unwrap();
    assert_eq!(migration.dropped(), ["Effect::TapAll.what", "the content of Cost::Tap"]);
    let error = migration.read::<Effect>(&json!({"Pay": {"what": ["Untap"]}})).unwrap_err();
    assert_eq!(error.to_string(), "unknown variant Cost::Untap, in Effect::Pay");
}

#[test]
fn samples_hold_every_variant_of_the_types_inside() {
    let text = serde_json::to_string(&Sampler::default().samples::<Effect>()).unwrap();
    assert!(
        ["\"TapAll\"", "\"Pay\"", "\"Tap\"", "\"Say\"", "\"then\":{"].iter().all(|name| text.contains(name)),
        "{text}"
    );
}
