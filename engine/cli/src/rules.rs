//! `rules`: installs the Comprehensive Rules, and finds rules in them.

use std::path::{Path, PathBuf};

use rummage_catalog::{Progress, Rulebook, RulebookError, data_folder};
use serde_json::json;

use crate::output::{self, say, with_bar};
use crate::{Downloads, Failure, Options, Outcome, Verdict};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Download the Comprehensive Rules from Wizards of the Coast
    Update,
    /// Install the Comprehensive Rules from Wizards' text file (TXT)
    Import { file: PathBuf },
    /// Show the rule of this number and those under it, or the rules that have these words
    Show {
        #[arg(required = true)]
        text: Vec<String>,
    },
}

pub(crate) fn run(options: &Options, command: Command, downloads: &dyn Downloads) -> Outcome {
    let home = &data_folder().map_err(Failure::new)?;
    let rulebook = match command {
        Command::Update => with_bar("Downloading the rules", |progress| downloads.rules(home, progress))?,
        Command::Import { file } => {
            Rulebook::install_file(home, &file, &Progress::default()).map_err(|error| match error {
                RulebookError::Store(cause) => Failure::new(cause),
                cause => Failure::in_file(&file, cause),
            })?
        }
        Command::Show { text } => return show(options, home, &text.join(" ")),
    };
    let (rules, terms) = (rulebook.count(), rulebook.glossary.len());
    if options.json {
        output::json(&json!({ "rules": rules, "terms": terms, "effective": rulebook.effective }))?;
    } else {
        say(format_args!("Installed {rules} rules and {terms} glossary terms in {}", home.display()))?;
    }
    Ok(Verdict::Done)
}

fn show(options: &Options, home: &Path, text: &str) -> Outcome {
    const MISSING: &str = "the rules are not installed: run `rummage rules update`, or `rummage rules import FILE`";
    let rulebook = Rulebook::open(home).map_err(Failure::new)?.ok_or_else(|| Failure::new(MISSING))?;
    let rules = rulebook.search(text);
    let is_defined = |name: &str| !options.json && name.eq_ignore_ascii_case(text.trim());
    let term = rulebook.glossary.iter().find(|term| is_defined(&term.name));
    if let Some(term) = term {
        say(format_args!("{} (glossary)\n{}\n", term.name, term.text))?;
    }
    for rule in &rules {
        if options.json {
            output::json(&json!({ "rule": rule.number, "text": rule.text }))?;
        } else {
            say(format_args!("{} {}\n", rule.number, rule.text))?;
        }
    }
    let is_found = term.is_some() || !rules.is_empty();
    if !is_found && !options.json {
        say(format_args!("No rule matches \"{text}\"."))?;
    }
    Ok(if is_found { Verdict::Done } else { Verdict::No })
}
