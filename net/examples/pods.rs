//! `host`, `join`, `pods` and `serve` with no window, which builds much faster.

use clap::Parser;

#[derive(Parser)]
#[command(about = "Rummage's network subcommands, with no window")]
struct Arguments {
    #[command(flatten)]
    options: rummage_cli::Options,
    #[command(subcommand)]
    command: rummage_net::cli::Command,
}

fn main() -> std::process::ExitCode {
    let Arguments { options, command } = Arguments::parse();
    if let Err(failure) = options.load_overrides() {
        return rummage_cli::output::exit_code(Err(failure));
    }
    rummage_net::cli::run(&options, command)
}
