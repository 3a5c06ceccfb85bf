//! What a pod keeps in the DHT: two records, encrypted under a key from the invite's secret.

use std::net::SocketAddr;

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::endorsement::Endorsement;
use crate::reach::Nat;
use crate::{Digest, Key, PodId, Secret, Time, Token};

/// BEP 44 allows 1,000 bytes. The rest is for the nonce, the tag and the encoding.
const PLAIN_BYTES: usize = 960;
/// People who can be looking for a pod at one time.
pub(super) const NOTES: usize = 12;

pub(super) trait Record: Serialize + DeserializeOwned {
    /// Tells the pod's records apart.
    const SALT: &'static [u8];

    /// Drops its least useful part. `None` if there is none left to drop.
    fn shorten(&mut self) -> Option<()>;
}

/// Written by the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct HostRecord {
    pub host: Key,
    pub chain: Vec<Endorsement>,
    pub addresses: Vec<SocketAddr>,
    pub nat: Nat,
    pub relays: Vec<(Key, Vec<SocketAddr>)>,
    pub written_at: Time,
}

/// From someone who is looking for the pod, and wants a hole punched towards them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Note {
    pub key: Key,
    pub addresses: Vec<SocketAddr>,
    /// Another each time that it is written, so that it is answered again. No two clocks need agree.
    pub nonce: Token<4>,
}

impl Record for HostRecord {
    const SALT: &'static [u8] = b"host";

    fn shorten(&mut self) -> Option<()> {
        let longest = self.relays.iter_mut().map(|(_, addresses)| addresses).max_by_key(|addresses| addresses.len())?;
        if longest.len() > 2 { longest.pop().map(drop) } else { self.relays.pop().map(drop) }
    }
}

/// The latest first.
impl Record for Vec<Note> {
    const SALT: &'static [u8] = b"callers";

    fn shorten(&mut self) -> Option<()> {
        self.pop().map(drop)
    }
}

#[derive(Clone, Copy)]
pub(super) struct RecordKeys {
    /// The seed of the key pair that the DHT files the records under, and checks them by.
    pub signing: Digest,
    cipher: Digest,
}

impl RecordKeys {
    pub fn new(pod: PodId, secret: Secret) -> RecordKeys {
        let derive = |purpose| Digest::hash(purpose, &[&pod.0, &secret.0]);
        RecordKeys { signing: derive("dht signing"), cipher: derive("dht cipher") }
    }

    fn cipher(&self) -> Option<LessSafeKey> {
        UnboundKey::new(&CHACHA20_POLY1305, &self.cipher.0).ok().map(LessSafeKey::new)
    }

    pub fn seal<R: Record>(&self, mut record: R) -> Option<Vec<u8>> {
        let mut bytes = postcard::to_allocvec(&record).ok()?;
        while bytes.len() > PLAIN_BYTES {
            record.shorten()?;
            bytes = postcard::to_allocvec(&record).ok()?;
        }
        let nonce = Token::<NONCE_LEN>::random().0;
        let cipher = self.cipher()?;
        cipher.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(R::SALT), &mut bytes).ok()?;
        Some([&nonce[..], &bytes].concat())
    }

    /// `None` for one that is damaged, or was not written with this pod's secret.
    pub fn open<R: Record>(&self, sealed: &[u8]) -> Option<R> {
        let (nonce, rest) = sealed.split_first_chunk()?;
        let (cipher, mut rest) = (self.cipher()?, rest.to_vec());
        let plain = cipher.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(R::SALT), &mut rest).ok()?;
        postcard::from_bytes(plain).ok()
    }
}

/// For the fuzzer: what someone with the invite could put inside the encryption.
pub(crate) fn decode_records(bytes: &[u8]) {
    _ = (postcard::from_bytes::<HostRecord>(bytes), postcard::from_bytes::<Vec<Note>>(bytes));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_fits_the_dht_and_opens_only_whole_and_with_its_own_secret() {
        let keys = RecordKeys::new(Token([1; 8]), Token([2; 16]));
        let addresses: Vec<SocketAddr> = vec!["[2001:db8::1]:47471".parse().unwrap(); 8];
        let relays = vec![(Token([3; 32]), addresses.clone()); 12];
        let (host, written_at) = (Token([4; 32]), Time::ZERO);
        let record = HostRecord { host, chain: Vec::new(), addresses, nat: Nat::Open, relays, written_at };
        let sealed = keys.seal(record.clone()).unwrap();
        assert!(sealed.len() < 996 && !sealed.windows(8).any(|bytes| bytes == [4; 8]));
        let opened: HostRecord = keys.open(&sealed).unwrap();
        assert_eq!((opened.host, opened.addresses, opened.relays.len()), (host, record.addresses, 10));

        assert_eq!(RecordKeys::new(Token([1; 8]), Token([9; 16])).open::<HostRecord>(&sealed), None);
        assert_eq!(keys.open::<Vec<Note>>(&sealed), None);
        for at in 0..sealed.len() {
            let mut damaged = sealed.clone();
            damaged[at] ^= 1;
            assert_eq!((keys.open::<HostRecord>(&damaged), keys.open::<HostRecord>(&sealed[..at])), (None, None));
        }
    }
}
