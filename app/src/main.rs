//! Rummage: the window, and the subcommands that need none.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use rummage::ui::theme;
use rummage::{App, Launch};
use rummage_cli as cli;
use rummage_engine::catalog::data_folder;
use rummage_net::{Mtgjson, Scryfall, Wizards};

/// The rules and the views make many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit code for a call that could not be used.
const UNUSABLE: u8 = 2;
const WITHOUT_A_WINDOW: &str = "The subcommands need no window: see `rummage --help`.";

#[derive(Parser)]
#[command(
    name = "rummage",
    version,
    about = "Play Magic: The Gathering Commander. With no subcommand, opens the window."
)]
struct Arguments {
    /// A decklist, a saved game, a replay or an invite to open
    #[arg(value_name = "FILE")]
    deck: Option<PathBuf>,
    /// FILE is an invite that was clicked: give it to the open window, if there is one
    #[arg(long, requires = "deck")]
    link: bool,
    #[command(flatten)]
    options: cli::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Local(cli::Command),
    #[command(flatten)]
    Network(rummage_net::cli::Command),
}

fn main() -> ExitCode {
    let Arguments { deck, link, options, command } = Arguments::parse();
    if let Err(failure) = options.load_overrides() {
        return cli::output::exit_code(Err(failure));
    }
    let outcome = match (command, deck) {
        (Some(_), Some(deck)) => Err(format!("{} opens in the window, so no subcommand can follow it", deck.display())),
        (Some(Command::Network(command)), None) => return rummage_net::cli::run(&options, command),
        (Some(Command::Local(command)), None) => return cli::run(&options, command, &rummage_net::cli::Downloads),
        (None, Some(text)) if link => open_link(text, options.cards),
        (None, deck) => open_window(deck, options.cards),
    };
    outcome.map(|()| ExitCode::SUCCESS).unwrap_or_else(|cause| {
        eprintln!("error: {cause}");
        ExitCode::from(UNUSABLE)
    })
}

fn open_link(text: PathBuf, cards: Option<PathBuf>) -> Result<(), String> {
    let invite = text.to_string_lossy().parse::<rummage_net::Invite>().map_err(|cause| cause.to_string())?;
    let home = data_folder().map_err(|cause| cause.to_string())?;
    if rummage::store::links::pass_on(&home, &invite) { Ok(()) } else { open_window(Some(text), cards) }
}

fn open_window(deck: Option<PathBuf>, cards: Option<PathBuf>) -> Result<(), String> {
    let is_invite = |file: &PathBuf| file.to_str().is_some_and(|text| text.parse::<rummage_net::Invite>().is_ok());
    for file in deck.iter().filter(|file| !is_invite(file)).chain(&cards) {
        file.metadata().map_err(|cause| format!("{}: {cause}", file.display()))?;
    }
    if !has_display() {
        return Err(format!("there is no display to open a window on. {WITHOUT_A_WINDOW}"));
    }
    let home = data_folder().map_err(|cause| cause.to_string())?;
    let pick_file = Arc::new(|title: &str| rfd::FileDialog::new().set_title(title).pick_file());
    let place_file =
        Arc::new(|title: &str, name: &str| rfd::FileDialog::new().set_title(title).set_file_name(name).save_file());
    let launch = Launch {
        home,
        cards,
        deck,
        network: rummage_net::Network::with(rummage_net::Access::from_env()),
        scryfall: Scryfall::from_env(),
        mtgjson: Mtgjson::from_env(),
        wizards: Wizards::from_env(),
        audio: Arc::new(rummage::media::audio::speakers),
        devices: Arc::new(rummage::media::voice::SystemDevices),
        pick_file,
        place_file,
        loopback_only: is_set("RUMMAGE_LOOPBACK_ONLY"),
    };
    let mut viewport =
        rummage::store::last_window(&launch.home).with_app_id("rummage").with_min_inner_size(theme::size::WINDOW_LEAST);
    if let Ok(icon) = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")) {
        viewport = viewport.with_icon(icon);
    }
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Rummage", options, Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, launch)))))
        .map_err(|error| {
            // What comes before the last colon is a place in a library's source.
            let error = error.to_string();
            let cause = error.rsplit(": ").next().unwrap_or_default();
            format!("the display would not open a window ({cause}). {WITHOUT_A_WINDOW}")
        })
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
