//! A pod that is hosted from a sealed save. Its players wait until a majority of them has come with their shares.

use std::collections::BTreeMap;

use tokio::sync::mpsc::Receiver;

use super::Opening;
use super::runner::{Arrival, Event};
use crate::host::LinkId;
use crate::sealed::{FromHolder, SealedSave, ToHolder};
use crate::wire::{ToGuest, ToHost};
use crate::{Ending, Key};

/// Puts the save's game in the pod, and gives those who have waited. `None` if the pod has ended.
pub(super) async fn unlock(
    pod: Opening,
    save: SealedSave,
    inbox: &mut Receiver<Event>,
) -> Option<(Opening, Vec<Arrival>)> {
    let (mut waiting, mut shares) = (BTreeMap::<LinkId, Arrival>::new(), BTreeMap::<Key, _>::new());
    let why = loop {
        let ask = |arrival: &Arrival, shares: usize| {
            _ = arrival.outlet.try_send(Ok(ToGuest::Holder(ToHolder::Unlock(save.lock.clone(), shares))));
        };
        match inbox.recv().await {
            Some(Event::Open(arrival)) if save.lock.holders().contains(&arrival.key) => {
                ask(&arrival, shares.len());
                waiting.insert(arrival.id, *arrival);
            }
            Some(Event::Open(arrival)) => _ = arrival.outlet.try_send(Err(Ending::NoHost)),
            Some(Event::Message(id, message)) => {
                if let (Some(Arrival { key, .. }), ToHost::Holder(FromHolder::Share(share))) =
                    (waiting.get(&id), *message)
                    && save.lock.accepts(*key, share)
                    && shares.insert(*key, share).is_none()
                {
                    waiting.values().for_each(|arrival| ask(arrival, shares.len()));
                }
            }
            Some(Event::Closed(id)) => _ = waiting.remove(&id),
            Some(Event::Announce(_)) => {}
            Some(Event::Quit | Event::StepDown) | None => break Ending::Closed,
        }
        let Some(key) = save.lock.open(&shares) else { continue };
        let opened =
            save.open(key).and_then(|contents| Opening::of_contents(&contents, pod.store.clone(), pod.term).ok());
        let Some(opened) = opened else { break Ending::DamagedSave };
        return Some((
            Opening { state: pod.state.with_game_of(opened.state), ..opened },
            waiting.into_values().collect(),
        ));
    };
    waiting.values().for_each(|arrival| _ = arrival.outlet.try_send(Err(why)));
    None
}
