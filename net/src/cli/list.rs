//! `pods`: the public pods of a server or of the LAN.

use std::thread::sleep;
use std::time::Duration;

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, Verdict, json, say};

use super::Terminal;
use crate::{Filter, Invite, Listing, Nearby, ServerAddress};

/// How long answers are awaited.
const SEARCH: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("place").required(true).args(["server", "lan"]))]
pub struct Command {
    /// Ask this server
    #[arg(long, value_name = "ADDR")]
    server: Option<ServerAddress>,
    /// Search your network
    #[arg(long)]
    lan: bool,
    /// The server's password, from now on
    #[arg(long, value_name = "PASSWORD", conflicts_with = "lan")]
    server_password: Option<String>,
    /// Only pods of this way to play
    #[arg(long, value_name = "NAME")]
    variant: Option<rummage_engine::Variant>,
}

pub(super) fn run(options: &Options, command: Command) -> Outcome {
    let terminal = Terminal::open(options, &Default::default())?;
    terminal.keep_password(command.server.as_ref(), command.server_password.as_deref())?;
    let mut pods: Vec<(Listing, Invite)> = if let Some(server) = &command.server {
        let lobby = terminal.lobby(server)?;
        sleep(SEARCH / 2);
        let state = lobby.state();
        state.pods(&Filter::default()).into_iter().map(|pod| (pod.clone(), state.invite(&pod))).collect()
    } else {
        let nearby = Nearby::search(&terminal.client).map_err(Failure::new)?;
        sleep(SEARCH);
        nearby.pods()
    };
    let filter = Filter { variant: command.variant, ..Filter::default() };
    pods.retain(|(pod, _)| filter.allows(pod));
    if pods.is_empty() && !options.json {
        say("No public pod was found.")?;
    }
    for (Listing { name, variant, seats, taken, playing, has_password, ping, .. }, invite) in pods {
        let (invite, ping) = (invite.to_string(), ping.as_millis());
        if options.json {
            json(
                &serde_json::json!({ "name": name, "variant": variant.key(), "seats": seats, "taken": taken, "playing": playing, "password": has_password, "ping_ms": ping, "invite": invite }),
            )?;
        } else {
            let (playing, password) =
                (if playing { ", playing" } else { "" }, if has_password { ", password" } else { "" });
            let variant = variant.name();
            say(format_args!("{name}: {variant}, {taken} of {seats} seats{playing}{password}, {ping} ms\n  {invite}"))?;
        }
    }
    Ok(Verdict::Done)
}
