//! `scenario`: plays rules scenarios.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rummage_catalog::Catalog;
use rummage_scenario::{Report, Scenario, Verdict as Ending};
use serde::Serialize;

use crate::output::{json, say};
use crate::{Failure, Options, Outcome, Verdict};

/// The longest line that is read.
const LINE_BYTES: u64 = 16 << 20;

/// After this many lines that are no scenario, the rest of a file is not read.
const BAD_LINE_LIMIT: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Command {
    /// Files with one scenario a line
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Play only the scenario with this id; may be repeated
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    result: &'static str,
    lines: usize,
    why: &'a str,
    seconds: f64,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    log: &'a [String],
}

struct Run<'a> {
    options: &'a Options,
    only: &'a [String],
    catalog: Catalog,
    passed: usize,
    at_once: usize,
    failed: usize,
    unsupported: usize,
}

/// A line or a file that can't be read does not keep the others from being played.
pub(crate) fn run(options: &Options, Command { files, only }: Command) -> Outcome {
    let catalog = options.catalog()?;
    let mut run = Run { options, only: &only, catalog, passed: 0, at_once: 0, failed: 0, unsupported: 0 };
    let mut worst = Verdict::Done;
    for file in &files {
        worst = worst.max(run.play_file(file)?);
    }
    let Run { passed, at_once, failed, unsupported, .. } = run;
    if passed + failed + unsupported == 0 && worst == Verdict::Done {
        return Err(Failure::new(format_args!("no scenario has the id {}", only.join(" or "))));
    }
    if !options.json {
        say(format_args!("{passed} passed ({at_once} on the first line), {failed} failed, {unsupported} unsupported"))?;
    }
    Ok(worst.max(if failed > 0 { Verdict::No } else { Verdict::Done }))
}

impl Run<'_> {
    fn play_file(&mut self, file: &Path) -> Outcome {
        let mut reader = match File::open(file) {
            Ok(opened) => BufReader::new(opened),
            Err(cause) => return Ok(Failure::in_file(file, cause).report()),
        };
        let (mut good, mut bad) = (0, 0);
        for number in 1.. {
            let complain = |cause: &str| Failure::in_file(file, format_args!("line {number}: {cause}")).report();
            let mut bytes = Vec::new();
            match reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(length) if length as u64 == LINE_BYTES => return Ok(complain("it is longer than 16 MB")),
                Ok(_) => {}
                Err(cause) => return Ok(Failure::in_file(file, cause).report()),
            }
            let Ok(text) = str::from_utf8(&bytes) else { return Ok(complain("it is not UTF-8 text")) };
            let text = text.trim_start_matches('\u{feff}').trim();
            match Scenario::parse(text) {
                _ if text.is_empty() => {}
                Ok(scenario) => {
                    good += 1;
                    self.play(&scenario)?;
                }
                Err(cause) => {
                    bad += 1;
                    complain(&cause);
                }
            }
            if bad == BAD_LINE_LIMIT {
                break;
            }
        }
        Ok(match (good, bad) {
            (0, 0) => Failure::in_file(file, "it has no scenario").report(),
            (_, 0) => Verdict::Done,
            _ => Verdict::Unusable,
        })
    }

    fn play(&mut self, scenario: &Scenario) -> Result<(), Failure> {
        let id = &scenario.id;
        if !self.only.is_empty() && !self.only.contains(id) {
            return Ok(());
        }
        let Report { verdict, lines, why, log, time } = &scenario.play(|name| self.catalog.card(name));
        let (result, count) = match verdict {
            Ending::Pass => ("pass", &mut self.passed),
            Ending::Fail => ("fail", &mut self.failed),
            Ending::Unsupported => ("unsupported", &mut self.unsupported),
        };
        *count += 1;
        self.at_once += usize::from(*verdict == Ending::Pass && *lines == 1);
        if self.options.json {
            return json(&Row { id, result, lines: *lines, why, seconds: time.as_secs_f64(), log });
        }
        match verdict {
            Ending::Pass => say(format_args!("{id}: pass on line {lines}")),
            Ending::Unsupported => say(format_args!("{id}: unsupported: {why}")),
            Ending::Fail => {
                say(format_args!("{id}: FAIL. Lines tried: {lines}. The first:"))?;
                log.iter().try_for_each(|line| say(format_args!("    {line}")))?;
                say(format_args!("  Failed: {why}"))
            }
        }
    }
}
