//! The subcommands that use the network.

mod access;
mod downloads;
mod host;
mod list;
mod play;
mod serve;

use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, exit_code};
use rummage_engine::catalog::data_folder;

pub use self::downloads::Downloads;
use crate::{Client, Connection, Invite, JoinOptions, Lobby, Network, Player, Pod, ServerAddress};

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
    Serve(serve::Command),
}

/// Runs a subcommand and prints its output and errors.
pub fn run(options: &Options, command: Command) -> ExitCode {
    exit_code(match command {
        Command::Host(command) => host::run(options, command),
        Command::Join { invite, spectate, seat } => join(options, &invite, spectate, &seat),
        Command::Pods(command) => list::run(options, command),
        Command::Serve(command) => serve::run(options, command),
    })
}

fn join(options: &Options, invite: &str, spectate: bool, seat: &play::Seat) -> Outcome {
    let invite: Invite = invite.parse().map_err(Failure::new)?;
    let terminal = Terminal::open(options, &seat.access)?;
    let deck = seat.prepare(&terminal.client)?;
    let pod = Pod::join(&terminal.client, invite, JoinOptions { password: seat.password.clone(), spectate });
    seat.play(options, &terminal, pod, &deck, !spectate)
}

/// A client that can wait to be woken.
struct Terminal {
    client: Client,
    woken: Receiver<()>,
}

impl Terminal {
    fn open(options: &Options, access: &access::AccessOptions) -> Result<Terminal, Failure> {
        let player = Player::open(&data_folder().map_err(Failure::new)?).map_err(Failure::new)?;
        let (wake, woken) = mpsc::sync_channel(1);
        let client = Client::new(player, options.catalog()?, move || _ = wake.try_send(()));
        Ok(Terminal { client: Client { network: Network::with(access.access()), ..client }, woken })
    }

    fn keep_password(&self, server: Option<&ServerAddress>, password: Option<&str>) -> Result<(), Failure> {
        let Some((server, password)) = server.zip(password) else { return Ok(()) };
        let player = &self.client.player;
        player
            .edit(|details| _ = details.server_passwords.insert(server.place(), password.into()))
            .map_err(Failure::new)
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
