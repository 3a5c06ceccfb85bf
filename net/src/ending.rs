//! Why a player is out of a pod or a lobby.

use serde::{Deserialize, Serialize};

use crate::limits::SPECTATORS;
use crate::wire::PROTOCOL;

/// Each prints as a sentence for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Ending {
    #[error("The other side runs {} Rummage (protocol {}, and this one speaks {PROTOCOL}). {}",
        if *.0 > PROTOCOL { "a newer" } else { "an older" }, .0,
        if *.0 > PROTOCOL { "Update yours." } else { "They must update theirs." })]
    Version(u32),
    #[error("This pod has a password.")]
    PasswordNeeded,
    #[error("That is not the pod's password.")]
    WrongPassword,
    #[error("There have been too many wrong passwords. Try again in a minute.")]
    TooManyTries,
    #[error("The machine that answered has another fingerprint than it should, so it was told nothing.")]
    WrongFingerprint,
    #[error("This pod is private, and the invite's secret is not its own. Ask for a new invite.")]
    WrongSecret,
    #[error("The pod is full. You can still join as a spectator.")]
    Full,
    #[error("The pod's game has begun. You can still join as a spectator.")]
    Begun,
    #[error("The pod has {SPECTATORS} spectators already.")]
    Crowded,
    #[error("The pod is no longer there.")]
    Vanished,
    #[error("The host has closed the pod.")]
    Closed,
    #[error("The host has quit. The game is saved, and goes on once a majority of its players is there.")]
    Suspended,
    #[error("The pod has no host just now. It goes on once a majority of its players is there.")]
    NoHost,
    #[error("The saved game is damaged, and can't be opened.")]
    DamagedSave,
    #[error("The pod's owner has sent you away.")]
    Kicked,
    #[error("You are banned from this pod.")]
    Banned,
    #[error("You have joined from somewhere else.")]
    Replaced,
    #[error("You were dropped for sending too many messages.")]
    Flooded,
    #[error("You were dropped for not keeping up.")]
    Silent,
    #[error("Nobody answered. The other side may be gone, or behind a router or firewall that lets nobody in.")]
    Unreachable,
    #[error("No server of that name was found. Check its address, and your connection.")]
    NoSuchServer,
    #[error("This server needs its password, which you have not given, or not rightly.")]
    ServerPassword,
    #[error("You are banned from this server.")]
    ServerBan,
    #[error("The server has been stopped. Its pods go on when it is back.")]
    ServerStopped,
    #[error("The other side has too many connections. Try again later.")]
    Busy,
    #[error("A message could not be read. Both sides must run the same release of Rummage.")]
    Garbled,
    #[error("A message was larger than the limit.")]
    TooLarge,
    #[error("You have left the pod.")]
    Left,
}

impl Ending {
    /// Whether a player who was in should try again unaided.
    pub(crate) fn passes(self) -> bool {
        // A host that is away may leave its address to another machine for a while.
        matches!(
            self,
            Self::Silent
                | Self::Unreachable
                | Self::NoSuchServer
                | Self::ServerStopped
                | Self::Busy
                | Self::Suspended
                | Self::NoHost
                | Self::WrongFingerprint
        )
    }
}
