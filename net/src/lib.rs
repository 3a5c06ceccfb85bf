//! Everything that touches the network.
//!
//! A window holds a [`Client`], which opens a [`Pod`], a [`Lobby`] or a search for pods [`Nearby`]. None of their
//! calls waits, and nothing is sent or bound until one of them is opened.
//!
//! Internal to Rummage: nothing here is a stable interface.

pub mod chat;
pub mod cli;
mod client;
mod ending;
mod fetch;
mod guest;
mod host;
mod invite;
pub mod limits;
mod lobby;
mod mtgjson;
mod peers;
mod pictures;
mod player;
mod pod;
mod quic;
mod reach;
mod room;
mod scryfall;
mod sealed;
mod server;
mod shuffle;

#[cfg(test)]
mod tests;
mod text;
mod time;
mod token;
mod voice;
mod wire;
mod wizards;

use rummage_engine::catalog::stored;

pub use client::{Client, Connection};
pub use ending::Ending;
pub use invite::{Invite, InviteError, NotAnAddress, PublicAddress, SERVER_PORT, ServerAddress};
pub use lobby::{Lobby, LobbyState, Presence};
pub use mtgjson::{Mtgjson, Precon, PreconError};
pub use pictures::{CardPicture, PictureCache};
pub use player::{Avatar, BadPicture, Details, Keys, Picture, Player, Profile};
pub use pod::{Autopilot, HostOptions, JoinOptions, OpenError, Pod, PodState, Remembered};
pub use quic::{Network, Route};
pub use reach::{Access, Exposure, Nearby, Reach};
pub use room::*;
pub use scryfall::{DownloadError, Scryfall};
pub use server::{Server, ServerSettings, ServerStatus};
pub use shuffle::ShuffleCheck;
pub use stored::FileError;
pub use time::{Time, now};
pub use token::{Digest, Key, NotAToken, PodId, Secret, Token};
pub use voice::{Listener, VoiceLine};
pub use wire::{PROTOCOL, decode_everything};
pub use wizards::{RulesDownloadError, Wizards};
