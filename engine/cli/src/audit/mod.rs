//! `cards audit`: the automatic cards whose English, printed from the model, differs from their Oracle text.

mod difference;

use rummage_model::english;
use serde::Serialize;

use self::difference::{Difference, difference};
use crate::Options;
use crate::output::{Outcome, Verdict, json, say};

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    lost: &'a [String],
    gained: &'a [String],
    oracle: &'a str,
    text: &'a str,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let catalog = options.catalog()?;
    let mut entries: Vec<_> = catalog.entries().iter().collect();
    entries.sort_by_key(|entry| crate::coverage::rank(entry));
    let (mut compared, mut differing) = (0, 0);
    for card in entries.into_iter().map(|entry| entry.card()).filter(|card| card.is_automatic()) {
        for face in card.faces() {
            let Some(oracle) = &face.oracle_text else { continue };
            compared += 1;
            let text = english::face(face);
            let Some(Difference { lost, gained }) = difference(&face.name, oracle, &text) else { continue };
            differing += 1;
            if options.json {
                json(&Row { name: &face.name, lost: &lost, gained: &gained, oracle, text: &text })?;
                continue;
            }
            say(format_args!("{}  lost [{}]  gained [{}]", face.name, lost.join(" "), gained.join(" ")))?;
            say(format_args!("  Oracle:  {}\n  Read as: {}", oracle.replace('\n', " / "), text.replace('\n', " / ")))?;
        }
    }
    match options.json {
        true => json(&serde_json::json!({ "faces": compared, "differing": differing })),
        false => say(format_args!("{differing} of {compared} automatic faces differ from their Oracle text.")),
    }?;
    Ok(if differing == 0 { Verdict::Done } else { Verdict::No })
}
