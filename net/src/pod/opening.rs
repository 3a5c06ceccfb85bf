//! What a host begins with: a new room, its own files, or a game whose key the other players have given it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rummage_engine::{Cause, Save, Table};

use super::{OpenError, PodFolder};
use crate::client::lock;
use crate::host::HostState;
use crate::sealed::{Contents, Scope, Secrets, SharedStore, Store};
use crate::{Digest, FileError, Keys, Stage, now, time};

pub(crate) struct Opening {
    pub state: HostState,
    pub table: Option<Table>,
    pub(super) store: SharedStore,
    pub(super) term: u64,
    pub(super) secrets: Secrets,
    /// The game was being played a moment ago, so it does not wait for everyone as an adjourned one does.
    pub(super) goes_on: bool,
}

fn unopened(cause: impl ToString) -> OpenError {
    OpenError::Game(cause.to_string())
}

/// As far as it is sound, and what was wrong with the rest.
pub(super) fn read_store(folder: &PodFolder) -> (SharedStore, Option<FileError>) {
    let mut store = Store::empty(folder.path());
    let damage = store.read().err();
    (Arc::new(Mutex::new(store)), damage)
}

impl Opening {
    /// With a game that has not been sealed in this folder yet.
    pub fn new(state: HostState, table: Option<Table>, folder: &PodFolder) -> Opening {
        let (store, secrets) = (Arc::new(Mutex::new(Store::empty(folder.path()))), Secrets::new(BTreeMap::new()));
        Opening { state, table, store, term: 1, secrets, goes_on: false }
    }

    /// A server holds the whole key of each of its games.
    pub fn of_server(folder: &PodFolder, keys: &Keys) -> Result<Opening, OpenError> {
        let (store, damage) = read_store(folder);
        let opening = Opening::load(folder, keys, &store)?;
        opening.ok_or_else(|| damage.map_or_else(|| unopened("it is sealed for another key"), OpenError::File))
    }

    /// `None` if the game takes the shares of other players.
    pub(super) fn load(folder: &PodFolder, keys: &Keys, store: &SharedStore) -> Result<Option<Opening>, OpenError> {
        let room = folder.room();
        if lock(store).has_file() && !room.as_ref().is_ok_and(|room| room.stage == Stage::Over) {
            let (key, term) = {
                let (me, store) = (keys.key(), lock(store));
                let own = store.game().lock().filter(|it| it.holders() == [me] && store.game().former().is_empty());
                let (Some(own), Ok(room)) = (own, room) else { return Ok(None) };
                let shares = own.share(keys, Scope::Game(room.pod)).map(|share| (me, share)).into_iter().collect();
                (own.open(&shares), store.progress().promised.number.saturating_add(1))
            };
            return Opening::unseal(store, key, term).map(Some);
        }
        let (state, plain) = (room?, folder.plain_game());
        let resume = || Table::resume(Save::open(&plain).map_err(unopened)?, time::instant(now())).map_err(unopened);
        let table = (state.stage == Stage::Playing && plain.exists()).then(resume).transpose()?;
        Ok(Some(Opening::new(state, table, folder)))
    }

    /// A copy that does not decrypt is cut back to what does, so that a better one can win the next election.
    pub(super) fn unseal(store: &SharedStore, key: Option<Digest>, term: u64) -> Result<Opening, OpenError> {
        let opened = key.ok_or(0).and_then(|key| lock(store).game().open(key));
        let contents = opened.map_err(|sound| {
            lock(store).truncate(sound);
            unopened("this copy of it is damaged or forged")
        })?;
        Opening::of_contents(&contents, store.clone(), term).map_err(unopened)
    }

    pub(super) fn of_contents(contents: &Contents, store: SharedStore, term: u64) -> Result<Opening, Cause> {
        let (state, table, secrets) = contents.resume(now())?;
        Ok(Opening { state, table: Some(table), store, term, secrets, goes_on: false })
    }
}
