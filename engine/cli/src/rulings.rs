//! `rulings`: installs the rulings on every card, and shows a card's.

use std::path::{Path, PathBuf};

use rummage_catalog::{Rulings, RulingsError, data_folder};
use serde_json::json;

use crate::output::{self, say, with_bar};
use crate::{Downloads, Failure, Options, Outcome, Verdict, cards};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Download the rulings on every card from Scryfall
    Update,
    /// Install the rulings of Scryfall's rulings file
    Import { file: PathBuf },
    /// Show the rulings on a card, the newest first
    Show {
        #[arg(required = true)]
        name: Vec<String>,
    },
}

pub(crate) fn run(options: &Options, command: Command, downloads: &dyn Downloads) -> Outcome {
    let home = &data_folder().map_err(Failure::new)?;
    let rulings = match command {
        Command::Update => with_bar("Downloading rulings", |progress| downloads.rulings(home, progress))?,
        Command::Import { file } => {
            let installed = with_bar("Importing rulings", |progress| Rulings::install_file(home, &file, progress));
            installed.map_err(|error| match error {
                RulingsError::Store(cause) => Failure::new(cause),
                cause => Failure::in_file(&file, cause),
            })?
        }
        Command::Show { name } => return show(options, home, &name.join(" ")),
    };
    if options.json {
        output::json(&json!({ "rulings": rulings.count() }))?;
    } else {
        say(format_args!("Installed {} rulings in {}", rulings.count(), home.display()))?;
    }
    Ok(Verdict::Done)
}

fn show(options: &Options, home: &Path, name: &str) -> Outcome {
    const MISSING: &str = "no rulings are installed: run `rummage rulings update`, or `rummage rulings import FILE`";
    let rulings = Rulings::open(home).map_err(Failure::new)?.ok_or_else(|| Failure::new(MISSING))?;
    let catalog = options.catalog()?;
    let card = cards::find(&catalog, name)?;
    let no_id = || {
        Failure::new(format_args!(
            "{} has no Oracle id to find its rulings by: run `rummage cards update`",
            card.name()
        ))
    };
    let found = rulings.on(card).ok_or_else(no_id)?;
    for ruling in found {
        if options.json {
            output::json(ruling)?;
        } else {
            let source = if ruling.official { "" } else { " (a note by Scryfall)" };
            say(format_args!("{}{source}\n{}\n", ruling.date, ruling.text))?;
        }
    }
    if found.is_empty() && !options.json {
        say(format_args!("{} has no rulings.", card.name()))?;
    }
    Ok(if found.is_empty() { Verdict::No } else { Verdict::Done })
}
