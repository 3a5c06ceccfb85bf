//! `host`: opens a pod, here or on a server, and plays in it.

use std::net::SocketAddr;
use std::num::NonZero;
use std::time::Duration;

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, json, say};
use rummage_engine::HouseRules;
use rummage_engine::catalog::starter_decks;

use super::Terminal;
use super::play::{Seat, remark};
use crate::{
    Connection, DeckChoice, Exposure, HostOptions, JoinOptions, Pod, PodSettings, Remembered, Reveal, ServerAddress,
    Stage,
};

#[derive(Debug, clap::Args)]
pub struct Command {
    /// The UDP address to listen at; port 0 takes any
    #[arg(long, value_name = "ADDR", default_value = "[::]:0")]
    listen: SocketAddr,
    /// The game starts when this many seats are filled
    #[arg(long, value_name = "N", default_value_t = 4)]
    seats: usize,
    /// Fill this many of them with bots that play starter decks
    #[arg(long, value_name = "N", default_value_t = 0)]
    fill: usize,
    /// List the pod on your network
    #[arg(long)]
    lan: bool,
    /// A server that introduces and relays guests
    #[arg(long, value_name = "ADDR")]
    server: Option<ServerAddress>,
    /// The server's password, from now on
    #[arg(long, value_name = "PASSWORD", requires = "server")]
    server_password: Option<String>,
    /// Have the server run the pod
    #[arg(long, requires = "server", conflicts_with_all = ["listen", "map_port", "lan"])]
    on_server: bool,
    /// List the pod on the server
    #[arg(long, requires = "server")]
    public: bool,
    /// The way to play, such as `two-headed-giant`, `teams`, `star`, `planechase`, `archenemy`, `brawl` or `modern`
    #[arg(long, value_name = "NAME", default_value = "commander")]
    variant: rummage_engine::Variant,
    /// Refuse decks that are not legal in the format
    #[arg(long)]
    legal_only: bool,
    /// Stop the game after this many player turns
    #[arg(long, value_name = "N", default_value = "1000")]
    max_turns: NonZero<u32>,
    /// How long a dropped player is awaited before a bot holds the seat
    #[arg(long, value_name = "SECONDS", default_value_t = 180)]
    grace: u64,
    /// Go on with this saved game, in its seats and under its house rules; those that were not bots wait for people
    #[arg(long, value_name = "FILE", conflicts_with_all = ["on_server", "fill"])]
    save: Option<std::path::PathBuf>,
    /// Open a new pod, even if a game of this size was left unfinished here
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    seat: Seat,
}

pub(super) fn run(options: &Options, command: Command) -> Outcome {
    let terminal = Terminal::open(options, &command.seat.access)?;
    terminal.keep_password(command.server.as_ref(), command.server_password.as_deref())?;
    let deck = command.seat.prepare(&terminal.client)?;
    let pod = command.open(&terminal)?;
    let (room, invite, reach) = terminal.wait_for(|| {
        let state = pod.state();
        if let Connection::Ended(why) = state.connection {
            return Err(Failure::new(why));
        }
        let is_settled = state.reach.as_ref().is_none_or(|reach| reach.server != Some(Connection::Connecting));
        // A sealed game has no room until its players are back.
        let is_open = state.room.is_some() || state.waiting.is_some();
        Ok(state
            .invite
            .filter(|_| is_open && is_settled)
            .map(|invite| (state.room, invite, state.reach.filter(|it| it.hosting))))
    })?;
    let elsewhere = match command.on_server {
        true => "Anyone with the invite can join: the server runs the pod.",
        false => "Another player has taken over as host, and this is their invite.",
    };
    let reach = reach.filter(|_| invite.host == pod.me()).map_or(elsewhere.to_owned(), |it| it.to_string());
    if options.json {
        json(&serde_json::json!({ "invite": invite.to_string(), "reach": reach }))?;
    } else {
        say(format_args!("{reach}\nThe invite: {invite}"))?;
    }
    let seats = room.filter(|room| room.stage == Stage::Gathering).map(|room| room.seats.clone()).unwrap_or_default();
    let empty = (0..seats.len()).rev().filter(|seat| seats[*seat].is_none());
    for (seat, deck) in empty.take(command.fill).zip(starter_decks().iter().cycle().skip(1)) {
        let deck = DeckChoice::new(deck, Reveal::List, &terminal.client.catalog);
        pod.send(crate::Command::Bot { seat, level: command.seat.bot, deck });
    }
    command.seat.play(options, &terminal, pod, &deck, true)
}

impl Command {
    fn open(&self, terminal: &Terminal) -> Result<Pod, Failure> {
        let (client, password) = (&terminal.client, self.seat.password.clone());
        let rules = HouseRules {
            variant: self.variant,
            max_turns: Some(self.max_turns.get()),
            grace: Duration::from_secs(self.grace),
            ..HouseRules::default()
        };
        let settings = PodSettings {
            name: format!("{}'s pod", client.player.details().profile.name),
            seats: self.seats,
            rules,
            public: self.public || self.lan,
            legal_decks_only: self.legal_only,
            starts_when_ready: true,
        };
        let settings = settings.checked().map_err(Failure::new)?;
        if self.fill >= self.seats {
            return Err(Failure::new(format_args!("--fill {} leaves you none of the {} seats", self.fill, self.seats)));
        }
        if let Some(server) = self.server.as_ref().filter(|_| self.on_server) {
            let lobby = terminal.lobby(server)?;
            lobby.create(settings, password.clone());
            let invite = terminal.wait_for(|| match (lobby.take_notice(), lobby.state().connection) {
                (Some(refusal), _) => Err(Failure::new(refusal)),
                (_, Connection::Reconnecting(why) | Connection::Ended(why)) => Err(Failure::new(why)),
                _ => Ok(lobby.take_invite()),
            })?;
            return Ok(Pod::join(client, invite, JoinOptions { password, spectate: false }));
        }
        let exposure = Exposure {
            listen: self.listen,
            map_port: self.seat.access.map_port,
            announce: self.lan,
            server: self.server.clone(),
        };
        if let Some(file) = &self.save {
            return Pod::host_save(client, HostOptions { settings, password, exposure }, file).map_err(Failure::new);
        }
        let (remembered, unreadable) = Remembered::list(&client.player);
        unreadable.iter().for_each(|cause| remark(format_args!("warning: {cause}")));
        let pod = match remembered.iter().find(|pod| !self.new && self.continues(pod, &exposure)) {
            Some(unfinished) => {
                remark("Going on with the unfinished game, under the same invite. `--new` opens another pod.");
                Pod::resume(client, unfinished)
            }
            None => Pod::host(client, HostOptions { settings, password, exposure }),
        };
        pod.map_err(Failure::new)
    }

    /// Whether the same call could have begun that game.
    fn continues(&self, pod: &Remembered, asked: &Exposure) -> bool {
        let Some(had) = &pod.exposure else { return false };
        let mut asked = asked.clone().allowed();
        if asked.listen.port() == 0 {
            asked.listen.set_port(had.listen.port());
        }
        if asked.listen.ip().is_unspecified() && had.listen.ip().is_unspecified() {
            asked.listen.set_ip(had.listen.ip());
        }
        pod.playing && pod.players.len() == self.seats && asked == *had
    }
}
