//! What is stored of a pod: a folder with this player's `seat.json`, and for its host `room.json` and `game`.

use std::path::{Path, PathBuf};

use rummage_engine::{Migration, Save, Table, migrations};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::OpenError;
use crate::guest::Memory;
use crate::host::HostState;
use crate::{Exposure, FileError, Invite, Key, Player, PodId, Stage, Time, Token, now, stored, time};

/// Older pods are forgotten, unless they are hosted here and in the middle of a game.
const REMEMBERED: usize = 10;

/// These files hold the engine's types, so they share its versions and migrations.
fn read<T: DeserializeOwned>(file: &Path) -> Result<Option<T>, FileError> {
    let Some((version, json)) = stored::read_up_to(file, migrations::VERSION)? else { return Ok(None) };
    let content = Migration::from_version(version).read(&json);
    content.map(Some).map_err(|error| FileError::Damaged(file.into(), error.to_string()))
}

fn write(file: &Path, content: &impl Serialize) -> Result<(), FileError> {
    stored::write_as(file, migrations::VERSION, content)
}

#[derive(Clone)]
pub(crate) struct PodFolder(PathBuf);

impl PodFolder {
    /// Named for the host too, so that no invite can lay claim to another pod's files.
    pub fn new(pods: &Path, host: Key, pod: PodId) -> PodFolder {
        PodFolder(pods.join(Token::<8>::hash("folder", &[&host.0, &pod.0]).to_string()))
    }

    pub fn all(pods: &Path) -> impl Iterator<Item = PodFolder> {
        std::fs::read_dir(pods).into_iter().flatten().flatten().map(|entry| PodFolder(entry.path()))
    }

    pub fn game(&self) -> PathBuf {
        self.0.join("game")
    }

    pub fn store(&self, state: &HostState) -> Result<(), FileError> {
        write(&self.0.join("room.json"), state)
    }

    pub fn load(&self) -> Result<(HostState, Option<Table>), OpenError> {
        let file = self.0.join("room.json");
        let state: HostState = read(&file)?.ok_or_else(|| FileError::Io(file, std::io::ErrorKind::NotFound.into()))?;
        if state.stage != Stage::Playing || !self.game().exists() {
            return Ok((state, None));
        }
        let save = Save::open(&self.game()).map_err(|cause| OpenError::Game(cause.to_string()))?;
        let table = Table::resume(save, time::instant(now())).map_err(|cause| OpenError::Game(cause.to_string()))?;
        Ok((state, Some(table)))
    }

    pub fn remove(&self) -> Result<(), FileError> {
        std::fs::remove_dir_all(&self.0).map_err(|error| FileError::Io(self.0.clone(), error))
    }
}

/// A pod that this player has been in: to go on with its game, or for a rematch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub name: String,
    /// The names in its seats.
    pub players: Vec<String>,
    /// Whether its game was left unfinished.
    pub playing: bool,
    pub time: Time,
    pub invite: Invite,
    pub spectating: bool,
    /// If this player hosts it.
    pub exposure: Option<Exposure>,
    pub(crate) memory: Memory,
    #[serde(default)]
    pub(crate) contacts: crate::peers::Contacts,
}

impl Remembered {
    pub(super) fn new(invite: Invite, exposure: Option<Exposure>) -> Remembered {
        let (name, players, playing, time, spectating, memory, contacts) = Default::default();
        Remembered { name, players, playing, time, invite, spectating, exposure, memory, contacts }
    }

    /// The latest first, and an error for each file that can't be read. It touches no network.
    pub fn list(player: &Player) -> (Vec<Remembered>, Vec<FileError>) {
        let (mut pods, mut errors) = (Vec::<Remembered>::new(), Vec::new());
        for folder in PodFolder::all(&player.file("pods")) {
            match read(&folder.0.join("seat.json")) {
                Ok(pod) => pods.extend(pod),
                Err(error) => errors.push(error),
            }
        }
        pods.sort_by_key(|pod| std::cmp::Reverse(pod.time));
        (pods, errors)
    }

    pub(super) fn find(player: &Player, invite: &Invite) -> Option<Remembered> {
        read(&PodFolder::new(&player.file("pods"), invite.host, invite.pod).0.join("seat.json")).ok()?
    }

    pub fn is_hosted(&self) -> bool {
        self.exposure.is_some()
    }

    /// For its host, this deletes an unfinished game.
    pub fn forget(&self, player: &Player) -> Result<(), FileError> {
        self.folder(player).remove()
    }

    pub(super) fn folder(&self, player: &Player) -> PodFolder {
        PodFolder::new(&player.file("pods"), self.invite.host, self.invite.pod)
    }

    pub(super) fn store(&self, player: &Player) -> Result<(), FileError> {
        let file = self.folder(player).0.join("seat.json");
        let is_new = !file.exists();
        write(&file, &Remembered { time: now(), ..self.clone() })?;
        let old = is_new.then(|| Remembered::list(player).0).into_iter().flatten().skip(REMEMBERED);
        old.filter(|pod| !(pod.playing && pod.is_hosted())).try_for_each(|pod| pod.forget(player))
    }
}
