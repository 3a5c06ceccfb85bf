//! A key that is split by Shamir's scheme, with each share encrypted to its holder.
//!
//! A lock is no secret. Whoever has the latest copy of a game can therefore ask holders who never saw that copy for
//! their shares of its key.

use std::collections::BTreeMap;

use blahaj::Sharks;
use curve25519_dalek::MontgomeryPoint;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::{Deserialize, Serialize};

use super::{Bytes, majority};
use crate::{Digest, Key, Keys, PodId, Token};

/// The X25519 public key to which a holder's shares are encrypted.
pub(crate) type ShareKey = Token<32>;
pub(crate) type Share = Token<33>;

/// What a lock is for. A share that is asked for under one scope opens nothing of another.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    Game(PodId),
    Save,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    /// The public half of a key that the dealer has thrown away.
    dealer: ShareKey,
    holders: Vec<Holder>,
    /// For a running game: the fingerprint of a key pair that is sealed in it, and the same in all its locks.
    #[serde(default)]
    pub(super) game_key: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Holder {
    key: Key,
    share: Bytes,
    /// Tells a true share from a forged one.
    digest: Digest,
}

fn cipher(key: Digest) -> LessSafeKey {
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &key.0).expect("ChaCha20 takes any 32 bytes as its key"))
}

/// `label` is not hidden, but must be the same to decrypt.
pub(super) fn encrypt(key: Digest, label: &[u8], mut bytes: Vec<u8>) -> Bytes {
    let nonce = Token::<NONCE_LEN>::random().0;
    let sealed =
        cipher(key).seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(label), &mut bytes);
    // What is too long to encrypt becomes nothing, which never decrypts.
    Bytes(sealed.map(|()| [&nonce[..], &bytes].concat()).unwrap_or_default())
}

pub(super) fn decrypt(key: Digest, label: &[u8], sealed: &Bytes) -> Option<Vec<u8>> {
    let (nonce, bytes) = sealed.0.split_first_chunk()?;
    let mut bytes = bytes.to_vec();
    let length =
        cipher(key).open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(label), &mut bytes).ok()?.len();
    bytes.truncate(length);
    Some(bytes)
}

fn private_share_key(keys: &Keys) -> Digest {
    keys.derive("share key")
}

fn public(private: Digest) -> ShareKey {
    Token(MontgomeryPoint::mul_base_clamped(private.0).0)
}

pub(crate) fn share_key(keys: &Keys) -> ShareKey {
    public(private_share_key(keys))
}

fn digest(share: Share) -> Digest {
    Digest::hash("key share", &[&share.0])
}

impl Scope {
    /// The key that the dealer and one holder both arrive at.
    fn agree(self, private: Digest, other: ShareKey, dealer: ShareKey, holder: Key) -> Digest {
        let shared = MontgomeryPoint(other.0).mul_clamped(private.0).0;
        match self {
            Scope::Game(pod) => Digest::hash("game share", &[&shared, &dealer.0, &holder.0, &pod.0]),
            Scope::Save => Digest::hash("save share", &[&shared, &dealer.0, &holder.0]),
        }
    }
}

impl Lock {
    pub fn deal(key: Digest, scope: Scope, holders: &[(Key, ShareKey)]) -> Lock {
        let (private, scheme) = (Digest::random(), Sharks(majority(holders.len()) as u8));
        let dealer = public(private);
        let hand = |(&(key, share_key), share): (&(Key, ShareKey), blahaj::Share)| {
            let share = Token(Vec::from(&share).try_into().ok()?);
            let sealed = encrypt(scope.agree(private, share_key, dealer, key), &[], share.0.to_vec());
            Some(Holder { key, share: sealed, digest: digest(share) })
        };
        Lock { dealer, holders: holders.iter().zip(scheme.dealer(&key.0)).filter_map(hand).collect(), game_key: None }
    }

    pub fn holders(&self) -> Vec<Key> {
        self.holders.iter().map(|holder| holder.key).collect()
    }

    /// This player's own, if they have one and it is sound.
    pub fn share(&self, keys: &Keys, scope: Scope) -> Option<Share> {
        let me = keys.key();
        let holder = self.holders.iter().find(|holder| holder.key == me)?;
        let key = scope.agree(private_share_key(keys), self.dealer, self.dealer, me);
        Some(Token(decrypt(key, &[], &holder.share)?.try_into().ok()?)).filter(|share| self.accepts(me, *share))
    }

    pub fn accepts(&self, from: Key, share: Share) -> bool {
        self.holders.iter().any(|holder| holder.key == from && holder.digest == digest(share))
    }

    /// The key, if these are a majority's shares.
    pub fn open(&self, shares: &BTreeMap<Key, Share>) -> Option<Digest> {
        let sound = shares.iter().filter(|(from, share)| self.accepts(**from, **share));
        let shares: Vec<blahaj::Share> = sound.filter_map(|(_, share)| share.0[..].try_into().ok()).collect();
        let key = Sharks(u8::try_from(majority(self.holders.len())).ok()?).recover(&shares).ok()?;
        key.try_into().ok().map(Token)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_encrypted_shows_nothing_and_opens_only_with_its_key_and_label() {
        let (key, hand) = (Token([1; 32]), b"Sol Ring, Demonic Tutor".to_vec());
        let sealed = encrypt(key, b"game", hand.clone());
        assert!(!sealed.0.windows(6).any(|part| hand.windows(6).any(|plain| plain == part)));
        assert_eq!(decrypt(key, b"game", &sealed), Some(hand));
        assert_eq!((decrypt(Token([2; 32]), b"game", &sealed), decrypt(key, b"save", &sealed)), (None, None));
    }

    #[test]
    fn only_a_majority_of_true_shares_opens_a_lock() {
        let players = [1, 2, 3, 4, 5].map(|seed| Keys::from_seed(Token([seed; 32])));
        let holders: Vec<_> = players[..4].iter().map(|keys| (keys.key(), share_key(keys))).collect();
        let (key, scope) = (Digest::random(), Scope::Game(Token([7; 8])));
        let lock = Lock::deal(key, scope, &holders);
        let shares = |players: &[Keys]| -> BTreeMap<Key, Share> {
            players.iter().filter_map(|keys| Some((keys.key(), lock.share(keys, scope)?))).collect()
        };
        assert_eq!([&players[..3], &players[1..]].map(|some| lock.open(&shares(some))), [Some(key); 2]);
        assert_eq!([&players[..2], &players[2..]].map(|some| lock.open(&shares(some))), [None; 2]);
        assert_eq!([Scope::Save, Scope::Game(Token([8; 8]))].map(|other| lock.share(&players[0], other)), [None; 2]);

        let mut all = shares(&players);
        all.entry(players[0].key()).and_modify(|share| share.0[9] ^= 1);
        assert_eq!(lock.open(&all), Some(key));
        all.remove(&players[1].key());
        assert_eq!(lock.open(&all), None);
    }
}
