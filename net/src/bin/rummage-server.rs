//! Rummage's subcommands with no window, and so with none of a window's libraries.

use std::process::ExitCode;

use clap::Parser;
use rummage_cli as cli;

/// The rules and the views make many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "rummage-server", version, about = "Rummage with no window. `serve` runs a server.")]
struct Arguments {
    #[command(flatten)]
    options: cli::Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Local(cli::Command),
    #[command(flatten)]
    Network(rummage_net::cli::Command),
}

fn main() -> ExitCode {
    let Arguments { options, command } = Arguments::parse();
    if let Err(failure) = options.load_overrides() {
        return cli::output::exit_code(Err(failure));
    }
    match command {
        Command::Network(command) => rummage_net::cli::run(&options, command),
        Command::Local(command) => cli::run(&options, command, &rummage_net::cli::Downloads),
    }
}
