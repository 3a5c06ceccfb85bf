//! `deck`: reads decklists, and checks or converts them.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rummage_catalog::{Catalog, Format, Import, Report, find_deck};
use serde::Serialize;

use rummage_engine::Variant;

use crate::output::{json, say};
use crate::{Failure, Options, Outcome, Verdict};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Read decklists, and say what is unknown, illegal or assisted
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The way to play that the decks are for, such as `brawl`, `modern` or `planechase`
        #[arg(long, value_name = "NAME", default_value = "commander")]
        variant: Variant,
    },
    /// Print a deck as another program reads it
    Export {
        /// A decklist, or a starter deck's name
        file: PathBuf,
        #[arg(long, value_parser = formats(), default_value = "text")]
        format: Format,
    },
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let keys = PossibleValuesParser::new(Format::ALL.map(|format| format.key));
    keys.try_map(|key| Format::ALL.into_iter().find(|format| format.key == key).ok_or("no such format"))
}

#[derive(Serialize)]
struct Row<'a> {
    file: String,
    name: &'a str,
    commanders: Vec<&'a str>,
    likely_commanders: Vec<Vec<&'a str>>,
    companion: Option<&'a str>,
    total: u32,
    distinct: usize,
    unknown: Vec<&'a str>,
    assisted: &'a [String],
    problems: Vec<&'a str>,
    legality_unknown: &'a [String],
    notes: Vec<String>,
}

pub(crate) fn run(options: &Options, command: Command) -> Outcome {
    match command {
        Command::Check { files, variant } => check_all(options, &files, variant),
        Command::Export { file, format } => export(options, &file, format),
    }
}

fn export(options: &Options, file: &Path, format: Format) -> Outcome {
    let catalog = options.catalog()?;
    let deck = find_deck(file, &catalog).map_err(|cause| Failure::in_file(file, cause))?;
    let text = format.write(&deck, &catalog);
    if let Some(loss) = format.loss(&deck) {
        eprintln!("note: {loss}");
    }
    if options.json { json(&serde_json::json!({ "format": format.key, "text": text })) } else { say(text.trim_end()) }?;
    Ok(Verdict::Done)
}

/// A file that can't be read does not keep the others from being checked.
fn check_all(options: &Options, files: &[PathBuf], variant: Variant) -> Outcome {
    let catalog = options.catalog()?;
    let mut worst = Verdict::Done;
    for file in files {
        worst = worst.max(match Import::from_file(file, &catalog) {
            Ok(import) => check(options, file, &import, variant, &catalog)?,
            Err(cause) => Failure::in_file(file, cause).report(),
        });
    }
    Ok(worst)
}

fn front(name: &str) -> &str {
    name.split(" // ").next().unwrap_or(name)
}

fn check(
    options: &Options,
    file: &Path,
    Import { deck, notes }: &Import,
    variant: Variant,
    catalog: &Catalog,
) -> Outcome {
    let deck = &deck.in_format(variant.format());
    let mut report = deck.check(catalog);
    report.problems.extend(variant.supplement().iter().flat_map(|supplement| supplement.check(deck, catalog)));
    let Report { total, distinct, unknown, assisted, problems, doubt, .. } = &report;
    let likely = if deck.commanders.is_empty() && deck.format.has_commander() {
        deck.likely_commanders(catalog)
    } else {
        Vec::new()
    };
    let row = Row {
        file: file.display().to_string(),
        name: &deck.name,
        commanders: deck.commanders.iter().map(|card| front(&card.name)).collect(),
        likely_commanders: likely.iter().take(5).map(|names| names.iter().map(|name| front(name)).collect()).collect(),
        companion: deck.companion.as_ref().map(|card| front(&card.name)),
        total: *total,
        distinct: *distinct,
        unknown: unknown.iter().map(|unknown| unknown.name.as_str()).collect(),
        assisted,
        problems: problems.iter().map(|problem| problem.text.as_str()).collect(),
        legality_unknown: doubt.as_ref().map_or(&[], |doubt| &doubt.cards),
        notes: unknown
            .iter()
            .map(ToString::to_string)
            .chain(doubt.iter().map(ToString::to_string))
            .chain(notes.iter().cloned())
            .collect(),
    };
    if options.json { json(&row) } else { describe(&row) }?;
    Ok(if problems.is_empty() { Verdict::Done } else { Verdict::No })
}

fn describe(row: &Row) -> Result<(), Failure> {
    let verdict = match (row.problems.is_empty(), row.legality_unknown.is_empty()) {
        (false, _) => "not legal",
        (true, false) => "legality unknown",
        (true, true) => "legal",
    };
    say(format_args!("{}: {verdict}, {} cards, {} distinct", row.file, row.total, row.distinct))?;
    let likely: Vec<String> = row.likely_commanders.iter().map(|names| names.join(" and ")).collect();
    let facts = [
        ("Commander", row.commanders.join(" and ")),
        ("Likely commanders", likely.join("; ")),
        ("Companion", row.companion.unwrap_or_default().to_owned()),
        (&format!("Assisted ({})", row.assisted.len()), row.assisted.join("; ")),
    ];
    for (title, text) in facts.iter().filter(|(_, text)| !text.is_empty()) {
        say(format_args!("  {title}: {text}"))?;
    }
    row.problems.iter().try_for_each(|problem| say(format_args!("  Problem: {problem}")))?;
    row.notes.iter().try_for_each(|note| say(format_args!("  {note}")))
}
