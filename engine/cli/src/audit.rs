//! `cards audit`: the automatic cards whose English, printed from the model, does not compile back to that model.

use rummage_model::{Ability, Face, english};
use serde::Serialize;

use crate::Options;
use crate::output::{Outcome, Verdict, json, say};

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    /// The card's abilities that did not come back.
    lost: Vec<String>,
    /// What came back in their place.
    gained: Vec<String>,
    /// For each line of the English that is unread, the words that the compiler did not get past.
    unread: Vec<String>,
    oracle: &'a str,
    text: String,
}

fn is_same(one: &Ability, other: &Ability) -> bool {
    one == other || one.with_variables_in_order() == other.with_variables_in_order()
}

fn only_in(these: &[Ability], others: &[Ability], face: &Face) -> Vec<String> {
    let missing = these.iter().filter(|ability| !others.iter().any(|other| is_same(ability, other)));
    missing.map(|ability| english::spelled_out(ability, face)).collect()
}

/// `None` if the face comes back as it is.
fn round_trip<'a>(face: &'a Face, oracle: &'a str) -> Option<Row<'a>> {
    let text = english::face(face);
    let (again, unread) = rummage_oracle::compile_as(face, &text);
    if again.len() == face.abilities.len() && again.iter().zip(&face.abilities).all(|(a, b)| is_same(a, b)) {
        return None;
    }
    let (lost, gained) = (only_in(&face.abilities, &again, face), only_in(&again, &face.abilities, face));
    Some(Row { name: face.name.as_str(), lost, gained, unread, oracle, text })
}

fn show(row: &Row) -> Result<(), crate::Failure> {
    say(format_args!("{}\n  Oracle: {}", row.name, row.oracle.replace('\n', " / ")))?;
    [("Lost", &row.lost), ("Gained", &row.gained), ("Unread", &row.unread)]
        .into_iter()
        .flat_map(|(label, lines)| lines.iter().map(move |line| (label, line.replace('\n', " / "))))
        .try_for_each(|(label, line)| say(format_args!("  {label}: {line}")))
}

pub(crate) fn run(options: &Options) -> Outcome {
    let catalog = options.catalog()?;
    let mut entries: Vec<_> = catalog.entries().iter().collect();
    entries.sort_by_key(|entry| crate::coverage::rank(entry));
    let (mut compared, mut differing) = (0, 0);
    for card in entries.into_iter().map(|entry| entry.card()).filter(|card| card.is_automatic()) {
        for (face, oracle) in card.faces().filter_map(|face| Some((face, face.oracle_text.as_deref()?))) {
            compared += 1;
            let Some(row) = round_trip(face, oracle) else { continue };
            differing += 1;
            if options.json { json(&row) } else { show(&row) }?;
        }
    }
    match options.json {
        true => json(&serde_json::json!({ "faces": compared, "differing": differing })),
        false => say(format_args!("{differing} of {compared} automatic faces do not compile back from their English.")),
    }?;
    Ok(if differing == 0 { Verdict::Done } else { Verdict::No })
}
