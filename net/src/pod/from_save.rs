//! A new pod that goes on with a saved game.

use std::path::Path;

use rummage_engine::bot::STACK_BYTES;
use rummage_engine::{Save, Table, read_sealed_save};

use super::{HostOptions, OpenError, Opening, Pod, hosting};
use crate::sealed::SealedSave;
use crate::{Client, now, time};

impl Pod {
    /// The save gives the seats and the house rules. Its bots play on, and its other seats wait for people: this player
    /// first, and each where the seat has their name. A sealed save waits for a majority of its own players instead.
    pub fn host_save(client: &Client, options: HostOptions, file: &Path) -> Result<Pod, OpenError> {
        let (mut state, remembered) = Pod::new_room(client, options)?;
        let sealed = read_sealed_save::<SealedSave>(file).map_err(|cause| OpenError::Game(cause.to_string()))?;
        let mut table = None;
        match &sealed {
            Some(sealed) if !sealed.lock.holders().contains(&client.player.key()) => {
                return Err(OpenError::Game("it is sealed, and only one of its players can host it".to_owned()));
            }
            Some(_) => {}
            None => {
                let table = table.insert(resume(file).map_err(OpenError::Game)?);
                table.unpause();
                state = state.for_save(table, now()).map_err(OpenError::Settings)?;
            }
        }
        let opening = Opening::new(state, table, &remembered.folder(&client.player));
        hosting::open(client, remembered, opening, sealed)
    }
}

/// On a thread of its own, since the rules need more stack than the caller may have.
fn resume(file: &Path) -> Result<Table, String> {
    let (save, now) = (Save::open(file).map_err(|cause| cause.to_string())?, time::instant(now()));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let resuming = thread.spawn_scoped(scope, || Table::resume(save, now)).map_err(|cause| cause.to_string())?;
        resuming.join().or(Err("the rules failed on it"))?.map_err(|cause| cause.to_string())
    })
}
