//! Rummage's command line with no window and no network, which builds much faster.
//!
//! `cargo run -p rummage-cli --example headless -- --cards FILE cards list --json`

use std::path::Path;

use clap::Parser;
use rummage_catalog::{Catalog, Progress, Rulebook, Rulings};
use rummage_cli::output::Failure;

#[derive(Parser)]
#[command(about = "Rummage's command line, with no window and no network")]
struct Arguments {
    #[command(flatten)]
    options: rummage_cli::Options,
    #[command(subcommand)]
    command: rummage_cli::Command,
}

struct NoNetwork;

fn refuse<T>(subcommand: &str) -> Result<T, Failure> {
    Err(Failure::new(format_args!("this build has no network; use `rummage {subcommand} update`")))
}

impl rummage_cli::Downloads for NoNetwork {
    fn cards(&self, _: &Path, _: &Progress) -> Result<Catalog, Failure> {
        refuse("cards")
    }

    fn rules(&self, _: &Path, _: &Progress) -> Result<Rulebook, Failure> {
        refuse("rules")
    }

    fn rulings(&self, _: &Path, _: &Progress) -> Result<Rulings, Failure> {
        refuse("rulings")
    }
}

fn main() -> std::process::ExitCode {
    let Arguments { options, command } = Arguments::parse();
    if let Err(failure) = options.load_overrides() {
        return rummage_cli::output::exit_code(Err(failure));
    }
    rummage_cli::run(&options, command, &NoNetwork)
}
