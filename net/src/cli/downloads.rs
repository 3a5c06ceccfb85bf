//! The downloads of the subcommands that otherwise need no network.

use std::path::Path;

use rummage_cli::output::Failure;
use rummage_engine::catalog::{Catalog, Progress, Rulebook, Rulings};

use crate::{Scryfall, Wizards};

/// From Scryfall and Wizards, or from the addresses that the environment gives.
pub struct Downloads;

impl rummage_cli::Downloads for Downloads {
    fn cards(&self, home: &Path, progress: &Progress) -> Result<Catalog, Failure> {
        Scryfall::from_env().update_cards(home, progress).map_err(Failure::new)
    }

    fn rules(&self, home: &Path, progress: &Progress) -> Result<Rulebook, Failure> {
        Wizards::from_env().update_rules(home, progress).map_err(Failure::new)
    }

    fn rulings(&self, home: &Path, progress: &Progress) -> Result<Rulings, Failure> {
        Scryfall::from_env().update_rulings(home, progress).map_err(Failure::new)
    }
}
