//! Voice on its way through a pod. Speech is made and played elsewhere: here it is frames, who spoke and who may hear.

mod line;
mod packet;
mod router;

use serde::{Deserialize, Serialize};

pub use self::line::VoiceLine;
pub(crate) use self::packet::{Down, Recipients, Up};
pub(crate) use self::router::{Participants, VoiceRouter};
use crate::Key;
use crate::host::LinkId;

/// Someone whose voice is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub key: Key,
    /// Of the person who is told this.
    pub is_teammate: bool,
    /// It stands for the key in datagrams, for it is shorter.
    pub(crate) link: LinkId,
}
