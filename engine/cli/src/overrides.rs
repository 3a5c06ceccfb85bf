//! `cards overrides` and `cards read`: how each line is read, for those who write overrides.

use std::collections::BTreeSet;

use rummage_catalog::Catalog;
use rummage_model::{Card, PrintedCard, PrintedFace, english};
use rummage_oracle::overrides::{self, File};
use rummage_oracle::{LineReport, compile, explain};
use serde::Serialize;

use crate::cards::{find, status};
use crate::output::{json, say};
use crate::{Failure, Options, Outcome, Verdict};

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    automatic: bool,
    lines: Vec<Line>,
    /// What the card needs that is no line of its text.
    lacks: Vec<&'a str>,
}

#[derive(Serialize)]
struct Line {
    face: String,
    file: String,
    hash: String,
    rules: String,
    state: &'static str,
    r#override: bool,
    stuck_at: Option<String>,
    links: Vec<String>,
    text: Vec<String>,
    abilities: Vec<String>,
}

/// With no name, it checks every file. A name that is unknown does not keep the others from being shown.
pub(crate) fn run(options: &Options, names: &[String], model: bool) -> Outcome {
    let catalog = options.catalog()?;
    let (mut worst, mut faces) = (Verdict::Done, BTreeSet::new());
    for name in names {
        worst = worst.max(match printed(&catalog, name) {
            Ok(card) => {
                faces.extend(card.faces.iter().map(|face| face.name.as_str()));
                show(options, card, model)?
            }
            Err(failure) => failure.report(),
        });
    }
    let files = overrides::all().filter(|file| names.is_empty() || file.name().is_ok_and(|name| faces.contains(name)));
    let faults: Vec<Option<String>> = files.map(|file| check(&catalog, file).err()).collect();
    for fault in faults.iter().flatten() {
        Failure::new(fault).report();
        worst = worst.max(Verdict::No);
    }
    let (files, faulty) = (faults.len(), faults.iter().flatten().count());
    match (names, options.json) {
        ([], true) => json(&serde_json::json!({ "files": files, "faulty": faulty }))?,
        ([], false) => say(format_args!("{faulty} of {files} files of overrides have a fault."))?,
        _ => {}
    }
    Ok(worst)
}

/// Reads each text as the whole text box of a card: that one, or else a made-up one of these types.
pub(crate) fn read(options: &Options, texts: &[String], card: Option<&str>, types: &str) -> Outcome {
    let face = match card {
        Some(name) => {
            let catalog = options.catalog()?;
            let faces = &printed(&catalog, name)?.faces;
            faces.iter().find(|face| face.name == name).or(faces.first()).cloned().unwrap_or_default()
        }
        None => PrintedFace { name: "Sample".into(), type_line: types.into(), ..PrintedFace::default() },
    };
    texts.iter().try_fold(Verdict::Done, |worst, text| {
        let faces = vec![PrintedFace { text: text.replace('~', &face.name), ..face.clone() }];
        let card = PrintedCard { name: face.name.clone(), faces, ..PrintedCard::default() };
        Ok(worst.max(show(options, &card, true)?))
    })
}

fn printed<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a PrintedCard, Failure> {
    let entry = find(catalog, name)?;
    entry.printed().ok_or_else(|| Failure::new(format_args!("the text of {} is not installed", entry.name())))
}

/// A file must parse, and each of its overrides must be for a line that the card has, and be read.
fn check(catalog: &Catalog, file: &File) -> Result<(), String> {
    let (name, path) = (file.name()?, file.path().display());
    let cards = catalog.entries().iter().filter_map(|entry| entry.printed());
    let cards = cards.filter(|card| card.faces.iter().any(|face| face.name == name));
    let lines: Vec<LineReport> = cards.flat_map(explain).filter(|line| line.face == name).collect();
    for key in file.keys() {
        let mut own = lines.iter().filter(|line| line.key == key).peekable();
        if lines.is_empty() {
            return Err(format!("{path}: there is no card {name} with a text"));
        } else if own.peek().is_none() {
            return Err(format!("{path}: {name} has no line with the hash {key}"));
        } else if own.all(|line| line.stuck_at.is_some()) {
            return Err(format!("{path}: the line {key} is unread all the same"));
        }
    }
    Ok(())
}

fn line(card: &Card, report: LineReport) -> Result<Line, Failure> {
    let face = card.faces().find(|face| face.name == report.face).unwrap_or(&card.front);
    let state = match (&report.stuck_at, report.is_understood, report.overridden) {
        (None, _, false) => "read",
        (None, _, true) => "overridden",
        (Some(_), true, _) => "waiting",
        (Some(_), false, _) => "unread",
    };
    Ok(Line {
        face: report.face.to_string(),
        file: overrides::place(&report.face).display().to_string(),
        hash: report.key,
        rules: report.rules,
        state,
        r#override: report.overridden,
        stuck_at: report.stuck_at.filter(|_| !report.is_understood),
        links: report.links,
        text: report.abilities.iter().map(|ability| english::spelled_out(ability, face)).collect(),
        abilities: report.abilities.iter().map(ron::to_string).collect::<Result<_, _>>().map_err(Failure::new)?,
    })
}

/// The answer is no if the card is assisted.
fn show(options: &Options, printed: &PrintedCard, model: bool) -> Outcome {
    let card = compile(printed);
    let lines = explain(printed).into_iter().map(|report| line(&card, report)).collect::<Result<_, _>>()?;
    let unread = card.faces().flat_map(|face| &face.unread).map(|line| line.text.as_str());
    let lacks = unread.filter(|line| !printed.faces.iter().any(|face| line.lines().all(|it| face.text.contains(it))));
    let row = Row { name: &card.name, automatic: card.is_automatic(), lines, lacks: lacks.collect() };
    if options.json {
        json(&row)?;
    } else {
        say(format_args!("{}: {}", row.name, status(&card)))?;
        for lines in row.lines.chunk_by(|a, b| a.face == b.face) {
            say(format_args!("  {}, in {}", lines[0].face, lines[0].file))?;
            lines.iter().try_for_each(|line| show_line(line, model))?;
        }
        row.lacks.iter().try_for_each(|lack| say(format_args!("  {lack}")))?;
    }
    Ok(if row.automatic { Verdict::Done } else { Verdict::No })
}

fn show_line(line: &Line, model: bool) -> Result<(), Failure> {
    say(format_args!("  {} {:10} {}", line.hash, line.state, line.rules))?;
    let detail = |label: &str, text: &str| say(format_args!("{label:>28}: {}", text.replace('\n', " / ")));
    if let Some(words) = &line.stuck_at {
        let label = if line.r#override { "override stuck at" } else { "stuck at" };
        detail(label, if words.is_empty() { "the end" } else { words })?;
    }
    line.text.iter().filter(|text| !text.is_empty()).try_for_each(|text| detail("read as", text))?;
    line.links.iter().try_for_each(|link| detail("link", link))?;
    line.abilities.iter().filter(|_| model).try_for_each(|ability| detail("model", ability))
}
