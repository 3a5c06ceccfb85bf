//! The subcommands that use the network.

mod host;
mod list;
mod play;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, exit_code, json, say};
use rummage_engine::catalog::data_folder;

use crate::{Client, Connection, Invite, JoinOptions, Lobby, Network, Player, Pod, Server, ServerAddress};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Host a pod, and let a bot play your seat
    Host(host::Command),
    /// Join a pod, and let a bot play your seat
    Join {
        /// The host's invite
        invite: String,
        /// Watch, and take no seat
        #[arg(long)]
        spectate: bool,
        #[command(flatten)]
        seat: play::Seat,
    },
    /// List the public pods of a server or of your network
    Pods(list::Command),
    /// Run a lobby and relay server, which can also run pods
    Serve {
        /// The UDP address to listen at
        #[arg(long, value_name = "ADDR", default_value = "[::]:47470")]
        listen: SocketAddr,
    },
}

/// Runs a subcommand and prints its output and errors.
pub fn run(options: &Options, command: Command) -> ExitCode {
    exit_code(match command {
        Command::Host(command) => host::run(options, command),
        Command::Join { invite, spectate, seat } => join(options, &invite, spectate, &seat),
        Command::Pods(command) => list::run(options, command),
        Command::Serve { listen } => serve(options, listen),
    })
}

fn join(options: &Options, invite: &str, spectate: bool, seat: &play::Seat) -> Outcome {
    let invite: Invite = invite.parse().map_err(Failure::new)?;
    let terminal = Terminal::open(options)?;
    let deck = seat.prepare(&terminal.client)?;
    let pod = Pod::join(&terminal.client, invite, JoinOptions { password: seat.password.clone(), spectate });
    seat.play(options, &terminal, pod, &deck)
}

fn serve(options: &Options, listen: SocketAddr) -> Outcome {
    let home = data_folder().map_err(Failure::new)?;
    let server = Server::start(&Network::system(), &home, listen, options.catalog()?).map_err(Failure::new)?;
    server.unopened.iter().for_each(|cause| _ = Failure::new(cause).report());
    let Server { address, key, .. } = &server;
    if options.json {
        json(&serde_json::json!({ "address": address, "fingerprint": key }))?;
    } else {
        say(format_args!("Serving on UDP {address}. Its fingerprint is {key}."))?;
    }
    // Every pod is saved as it goes, so being killed is the way to stop.
    loop {
        std::thread::park();
    }
}

/// A client that can wait to be woken.
struct Terminal {
    client: Client,
    woken: Receiver<()>,
}

impl Terminal {
    fn open(options: &Options) -> Result<Terminal, Failure> {
        let player = Player::open(&data_folder().map_err(Failure::new)?).map_err(Failure::new)?;
        let (wake, woken) = mpsc::sync_channel(1);
        Ok(Terminal { client: Client::new(player, options.catalog()?, move || _ = wake.try_send(())), woken })
    }

    fn wait_for<T>(&self, mut look: impl FnMut() -> Result<Option<T>, Failure>) -> Result<T, Failure> {
        loop {
            if let Some(found) = look()? {
                return Ok(found);
            }
            _ = self.woken.recv_timeout(Duration::from_millis(100));
        }
    }

    fn lobby(&self, server: &ServerAddress) -> Result<Lobby, Failure> {
        let lobby = Lobby::enter(&self.client, server);
        self.wait_for(|| match lobby.state().connection {
            Connection::Ended(why) => Err(Failure::new(format_args!("{}: {why}", server.place()))),
            connection => Ok((connection == Connection::Connected).then_some(())),
        })?;
        Ok(lobby)
    }
}
