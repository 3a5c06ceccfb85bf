//! What is stored of a pod: a folder with this player's `seat.json`, the sealed game, and for its host `room.json`.

use std::path::{Path, PathBuf};

use rummage_engine::{Migration, migrations};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::guest::Memory;
use crate::host::HostState;
use crate::sealed::Players;
use crate::{Exposure, FileError, Invite, Key, Player, PodId, Time, Token, now, stored};

/// Older pods are forgotten, unless they are a standing group or this player is in the middle of their game.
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

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The autosave of a version 1 pod, which is sealed when it is opened.
    pub fn plain_game(&self) -> PathBuf {
        self.0.join("game")
    }

    pub fn store(&self, state: &HostState) -> Result<(), FileError> {
        write(&self.0.join("room.json"), state)
    }

    pub fn room(&self) -> Result<HostState, FileError> {
        let file = self.0.join("room.json");
        read(&file)?.ok_or_else(|| FileError::Io(file, std::io::ErrorKind::NotFound.into()))
    }

    /// Once another machine hosts the pod.
    pub fn remove_room(&self) {
        _ = std::fs::remove_file(self.0.join("room.json"));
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
    /// Whether its standings have more than one game.
    #[serde(default)]
    pub(crate) is_group: bool,
    /// If this player hosts it.
    pub exposure: Option<Exposure>,
    pub(crate) memory: Memory,
    #[serde(default)]
    pub(crate) contacts: crate::peers::Contacts,
    /// The first host that this player knew, if the pod has had another since. The folder is named for them.
    #[serde(default)]
    pub(crate) founder: Option<Key>,
    /// Empty unless this player has a seat in a game that a player hosts.
    #[serde(default)]
    pub(crate) seated: Players,
    /// The files to unseal after the game.
    #[serde(default)]
    pub(crate) sealed_saves: Vec<PathBuf>,
    /// If another player of the data folder was in it.
    #[serde(skip)]
    pub(crate) other_player: Option<Key>,
}

impl Remembered {
    pub(super) fn new(invite: Invite, exposure: Option<Exposure>) -> Remembered {
        let (name, players, playing, time, spectating, memory, contacts) = Default::default();
        let (founder, seated, sealed_saves, other_player) = Default::default();
        Remembered {
            name,
            players,
            playing,
            time,
            invite,
            spectating,
            is_group: false,
            exposure,
            memory,
            contacts,
            founder,
            seated,
            sealed_saves,
            other_player,
        }
    }

    /// The latest first, and an error for each file that can't be read. It touches no network.
    ///
    /// It has the unfinished and the hosted pods of any second Rummage that ran on this data folder and has quit.
    pub fn list(player: &Player) -> (Vec<Remembered>, Vec<FileError>) {
        let (mut pods, errors) = Remembered::own(player);
        for other in player.idle_others() {
            let theirs = Remembered::own(&other).0.into_iter().filter(|pod| pod.playing || pod.is_hosted());
            pods.extend(theirs.map(|pod| Remembered { other_player: Some(other.key()), ..pod }));
        }
        pods.sort_by_key(|pod| std::cmp::Reverse(pod.time));
        (pods, errors)
    }

    /// The player who was in it, as whom it is opened.
    pub(super) fn player(&self, player: &Player) -> Result<Player, FileError> {
        let Some(key) = self.other_player.filter(|key| *key != player.key()) else { return Ok(player.clone()) };
        let in_use = || FileError::Io(player.home().into(), std::io::Error::other("another Rummage has that pod open"));
        player.idle_others().find(|other| other.key() == key).ok_or_else(in_use)
    }

    fn own(player: &Player) -> (Vec<Remembered>, Vec<FileError>) {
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

    /// By the invite of its first host, its latest, or another player of its game.
    pub(super) fn find(player: &Player, invite: &Invite) -> Option<Remembered> {
        let is_it = |pod: &Remembered| {
            let is_a_player = pod.seated.names.contains_key(&invite.host) && pod.invite.secret == invite.secret;
            pod.invite.pod == invite.pod
                && (is_a_player || [pod.founder, Some(pod.invite.host)].contains(&Some(invite.host)))
        };
        let of_another =
            || Remembered::list(player).0.into_iter().find(|pod| is_it(pod) && pod.playing && !pod.spectating);
        Remembered::own(player).0.into_iter().find(is_it).or_else(of_another)
    }

    pub fn is_hosted(&self) -> bool {
        self.exposure.is_some()
    }

    /// Whether its unfinished game can't go on without this player's files.
    pub fn is_needed(&self) -> bool {
        self.playing && (self.is_hosted() || !self.seated.names.is_empty()) && self.seated.names.len() < 3
    }

    /// This deletes the player's copy of an unfinished game.
    pub fn forget(&self, player: &Player) -> Result<(), FileError> {
        self.folder(&self.player(player)?).remove()
    }

    pub(super) fn folder(&self, player: &Player) -> PodFolder {
        PodFolder::new(&player.file("pods"), self.founder.unwrap_or(self.invite.host), self.invite.pod)
    }

    pub(super) fn store(&self, player: &Player) -> Result<(), FileError> {
        let file = self.folder(player).0.join("seat.json");
        let is_new = !file.exists();
        write(&file, &Remembered { time: now(), ..self.clone() })?;
        let old = is_new.then(|| Remembered::own(player).0).into_iter().flatten().skip(REMEMBERED);
        let old = old.filter(|pod| !pod.is_group);
        old.filter(|pod| !pod.playing || (pod.spectating && !pod.is_hosted())).try_for_each(|pod| pod.forget(player))
    }
}
