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
    if let Err(failure) = options.load_overrides() {
        return rummage_cli::output::exit_code(Err(failure));
    }
    rummage_cli::run(&options, command, |_, _| Err("this build has no network; use `rummage cards update`"))
}
