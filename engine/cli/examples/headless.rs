//! Rummage's command line with no window and no network, which builds much faster.
//!
//! `cargo run -p rummage-cli --example headless -- --cards FILE cards list --json`

use clap::Parser;

#[derive(Parser)]
#[command(about = "Rummage's command line, with no window and no network")]
struct Arguments {
    #[command(flatten)]
    options: rummage_cli::Options,
    #[command(subcommand)]
    command: rummage_cli::Command,
}

fn main() -> std::process::ExitCode {
    let Arguments { options, command } = Arguments::parse();
    rummage_cli::run(&options, command, |_, _| Err("this build has no network; use `rummage cards update`"))
}
