//! `cards test`: plays files of game tests.

use std::fs;
use std::path::{Path, PathBuf};

use rummage_catalog::Catalog;
use rummage_scenario::script::Test;

use crate::output::{json, say};
use crate::{Failure, Options, Outcome, Verdict, on_a_deep_stack};

/// A file that can't be read does not keep the others from being played.
pub(crate) fn run(options: &Options, paths: &[PathBuf]) -> Outcome {
    let catalog = options.catalog()?;
    let (mut worst, mut passes) = (Verdict::Done, Vec::new());
    for entry in paths.iter().flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name()) {
        let played = match entry {
            Ok(entry) if entry.path().is_dir() => continue,
            Ok(entry) => play_file(options, &catalog, entry.path()),
            Err(cause) => Err(Failure::new(cause)),
        };
        match played {
            Ok(played) => passes.extend(played),
            Err(Failure::PipeClosed) => return Err(Failure::PipeClosed),
            Err(failure) => worst = failure.report(),
        }
    }
    if passes.is_empty() && worst == Verdict::Done {
        return Err(Failure::new("there is no game to play"));
    }
    let failed = passes.iter().filter(|passed| !**passed).count();
    if !options.json {
        say(format_args!("{} passed, {failed} failed", passes.len() - failed))?;
    }
    Ok(worst.max(if failed > 0 { Verdict::No } else { Verdict::Done }))
}

/// Whether each of its games passed.
fn play_file(options: &Options, catalog: &Catalog, file: &Path) -> Result<Vec<bool>, Failure> {
    let text = fs::read_to_string(file).map_err(|cause| Failure::in_file(file, cause))?;
    let real = |name: &str| {
        let card = catalog.card(name).ok_or_else(|| format!("there is no card {name}"))?;
        if card.is_automatic() { Ok(card) } else { Err(format!("{name} is not automatic")) }
    };
    let play = |test: &Test| {
        let played = on_a_deep_stack(|| test.play(&real).map_err(Failure::Message));
        let why = if let Err(Failure::Message(why)) = &played { why.as_str() } else { "" };
        let (file, game) = (file.display().to_string(), test.name);
        if options.json {
            let result = if played.is_ok() { "pass" } else { "fail" };
            json(&serde_json::json!({ "file": file, "game": game, "result": result, "why": why }))?;
        } else if played.is_err() {
            say(format_args!("{file}: {game}: FAIL\n{why}"))?;
        }
        Ok(played.is_ok())
    };
    Test::all_in(&text).map_err(|cause| Failure::in_file(file, cause))?.iter().map(play).collect()
}
