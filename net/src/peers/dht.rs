//! Reading and writing a pod's records in the mainline DHT, as mutable items (BEP 44).

use mainline::async_dht::AsyncDht;
use mainline::errors::PutMutableError;
use mainline::{MutableItem, SigningKey};

use super::records::{Record, RecordKeys};

#[cfg(test)]
type Items = std::sync::Arc<std::sync::Mutex<std::collections::BTreeMap<mainline::Id, MutableItem>>>;

#[derive(Clone, Debug)]
pub(crate) enum DhtNodes {
    /// The first nodes to ask, each as `NAME:PORT`.
    Bootstrap(Vec<String>),
    #[cfg(test)]
    Memory(Items),
}

enum Store {
    Mainline(AsyncDht),
    #[cfg(test)]
    Memory(Items),
}

pub(super) struct Dht {
    store: Store,
    keys: RecordKeys,
    signer: SigningKey,
}

/// No node answered.
pub(super) struct Silent;

impl Dht {
    /// The node has a thread and a port of its own, until this is dropped.
    pub async fn join(nodes: DhtNodes, keys: RecordKeys) -> Result<Dht, Silent> {
        let store = match nodes {
            DhtNodes::Bootstrap(names) => {
                let start = move || mainline::Dht::builder().bootstrap(&names).port(0).build();
                let node = tokio::task::spawn_blocking(start).await.ok().and_then(Result::ok).ok_or(Silent)?;
                Store::Mainline(node.as_async())
            }
            #[cfg(test)]
            DhtNodes::Memory(items) => Store::Memory(items),
        };
        Ok(Dht { store, keys, signer: SigningKey::from_bytes(&keys.signing.0) })
    }

    /// The record's sequence number, and the record if it is sound.
    pub async fn get<R: Record>(&self) -> (i64, Option<R>) {
        let key = self.signer.verifying_key().to_bytes();
        let item = match &self.store {
            Store::Mainline(node) => node.get_mutable_most_recent(&key, Some(R::SALT)).await,
            #[cfg(test)]
            Store::Memory(items) => {
                let item = crate::client::lock(items).get(&MutableItem::target_from_key(&key, Some(R::SALT))).cloned();
                // A real query waits for the nodes that have gone.
                tokio::time::sleep(mainline::DEFAULT_REQUEST_TIMEOUT).await;
                item
            }
        };
        item.map_or((0, None), |item| (item.seq(), self.keys.open(item.value())))
    }

    /// It replaces only a record with a lower sequence number. Losing to another writer is no failure.
    pub async fn put<R: Record>(&self, record: R, sequence: i64) -> Result<(), Silent> {
        let sealed = self.keys.seal(record).ok_or(Silent)?;
        let item = MutableItem::new(self.signer.clone(), &sealed, sequence, Some(R::SALT));
        match &self.store {
            Store::Mainline(node) => match node.put_mutable(item, None).await {
                Ok(_) | Err(PutMutableError::Concurrency(_)) => Ok(()),
                Err(PutMutableError::Query(_)) => Err(Silent),
            },
            #[cfg(test)]
            Store::Memory(items) => {
                let mut items = crate::client::lock(items);
                if items.get(item.target()).is_none_or(|old| old.seq() < sequence) {
                    items.insert(*item.target(), item);
                }
                Ok(())
            }
        }
    }
}
