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
#[group(required = true, multiple = false)]
pub struct Command {
    /// Ask this server
    #[arg(long, value_name = "ADDR")]
    server: Option<ServerAddress>,
    /// Search your network
    #[arg(long)]
    lan: bool,
}

pub(super) fn run(options: &Options, command: Command) -> Outcome {
    let terminal = Terminal::open(options)?;
    let pods: Vec<(Listing, Invite)> = if let Some(server) = &command.server {
        let lobby = terminal.lobby(server)?;
        sleep(SEARCH / 2);
        let state = lobby.state();
        state.pods(&Filter::default()).into_iter().map(|pod| (pod.clone(), state.invite(&pod))).collect()
    } else {
        let nearby = Nearby::search(&terminal.client).map_err(Failure::new)?;
        sleep(SEARCH);
        nearby.pods()
    };
    if pods.is_empty() && !options.json {
        say("No public pod was found.")?;
    }
    for (Listing { name, seats, taken, playing, has_password, ping, .. }, invite) in pods {
        let (invite, ping) = (invite.to_string(), ping.as_millis());
        if options.json {
            json(
                &serde_json::json!({ "name": name, "seats": seats, "taken": taken, "playing": playing, "password": has_password, "ping_ms": ping, "invite": invite }),
            )?;
        } else {
            let (playing, password) =
                (if playing { ", playing" } else { "" }, if has_password { ", password" } else { "" });
            say(format_args!("{name}: {taken} of {seats} seats{playing}{password}, {ping} ms\n  {invite}"))?;
        }
    }
    Ok(Verdict::Done)
}
