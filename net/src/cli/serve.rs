//! `serve`: runs a server until it is told to stop. `serve status` looks at one that runs.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, Verdict, json, say};
use rummage_engine::catalog::data_folder;
use tracing::{info, warn};

use crate::{Network, Server, ServerSettings, ServerStatus, player, stored};

/// How often the settings are read and the status is brought up to date.
const TICK: Duration = Duration::from_secs(1);
const STATUS_FILE: &str = "status.json";

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Command {
    /// The UDP address to listen at, in place of the settings' [default: [::]:47470]
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// The settings [default: server/settings.toml in the data folder, if it is there]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show the people and pods of the server that runs on this data folder
    Status,
}

pub(super) fn run(options: &Options, command: Command) -> Outcome {
    let home = data_folder().map_err(Failure::new)?;
    let folder = Server::folder(&home);
    if let Some(Action::Status) = command.action {
        return status(options, &folder);
    }
    let file = command.settings.clone().unwrap_or_else(|| folder.join("settings.toml"));
    let mut settings = match read_settings(&file) {
        Err(_) if command.settings.is_none() && !file.exists() => ServerSettings::default(),
        read => read.map_err(|cause| Failure::in_file(&file, cause))?,
    };
    settings.listen = command.listen.unwrap_or(settings.listen);
    _ = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).try_init();
    let (network, catalog) = (Network::system(), options.catalog()?);
    network.links().block_on(async {
        let stop = stop_signal().map_err(Failure::new)?;
        let server = Server::start(&network, &home, settings.clone(), catalog).map_err(Failure::new)?;
        server.unopened.iter().for_each(|cause| _ = Failure::new(cause).report());
        greet(options, &server, &settings)?;
        let status_file = folder.join(STATUS_FILE);
        tokio::select! { () = stop => {}, () = keep_up(&server, &file, &status_file) => {} }
        info!("stopping");
        server.stop().await;
        _ = std::fs::remove_file(status_file);
        info!("stopped");
        Ok(Verdict::Done)
    })
}

fn read_settings(file: &Path) -> Result<ServerSettings, String> {
    std::fs::read_to_string(file).map_err(|cause| cause.to_string())?.parse()
}

fn greet(options: &Options, server: &Server, settings: &ServerSettings) -> Result<(), Failure> {
    let (Server { address, key, .. }, public) = (server, server.public_address(settings).map(|it| it.to_string()));
    info!(%address, fingerprint = %key, "started");
    if options.json {
        return json(&serde_json::json!({ "address": address, "fingerprint": key, "public_address": public }));
    }
    say(format_args!("Serving on UDP {address}. Its fingerprint is {key}."))?;
    public.iter().try_for_each(|public| say(format_args!("Give players this address: {public}")))
}

/// Follows the settings file, and keeps the status file. Settings that can't be read change nothing.
async fn keep_up(server: &Server, settings_file: &Path, status_file: &Path) {
    let (mut last_read, mut last_status) = (None, None);
    loop {
        let read = settings_file.exists().then(|| read_settings(settings_file));
        if read != last_read {
            let file = settings_file.display();
            match &read {
                Some(Ok(settings)) => {
                    server.configure(settings.clone()).await;
                    info!(%file, "the settings are in force");
                }
                Some(Err(cause)) => warn!(%file, "the settings stay as they were: {cause}"),
                None => warn!(%file, "the settings stay as they were: the file has gone"),
            }
            last_read = read;
        }
        let status = server.status().await;
        if status != last_status {
            if let Some(Err(cause)) = status.as_ref().map(|status| stored::write(status_file, status)) {
                warn!("the status can't be written: {cause}");
            }
            last_status = status;
        }
        tokio::time::sleep(TICK).await;
    }
}

/// The signals are caught from this call on.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

/// A server that was killed leaves its status behind, but not its lock.
fn status(options: &Options, folder: &Path) -> Outcome {
    let mut status: Option<ServerStatus> = stored::read(&folder.join(STATUS_FILE)).map_err(Failure::new)?;
    if status.is_some() && player::lock(folder).map_err(Failure::new)?.is_some() {
        status = None;
    }
    match &status {
        _ if options.json => json(&serde_json::json!({ "running": status.is_some(), "server": status }))?,
        Some(status) => say(status)?,
        None => say(format_args!("No server runs on {}.", folder.display()))?,
    }
    Ok(if status.is_some() { Verdict::Done } else { Verdict::No })
}
