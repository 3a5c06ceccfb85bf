//! The key pair that is a player, or a server.

use std::path::Path;

use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};

use crate::stored::{self, FileError};
use crate::{Digest, Key, Token};

/// RFC 8410: what comes before the 32 bytes of an Ed25519 key in its DER forms.
const PRIVATE_HEAD: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const PUBLIC_HEAD: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";

#[derive(Clone)]
pub struct Keys {
    seed: Digest,
    certificate: Vec<u8>,
}

impl Keys {
    pub fn from_seed(seed: Digest) -> Keys {
        let pair = Ed25519KeyPair::from_seed_unchecked(&seed.0).expect("any 32 bytes are an Ed25519 seed");
        Keys { seed, certificate: [PUBLIC_HEAD, pair.public_key().as_ref()].concat() }
    }

    /// Makes them if the file is not there.
    pub(crate) fn open(file: &Path) -> Result<Keys, FileError> {
        let seed = match stored::read(file)? {
            Some(seed) => seed,
            None => {
                let seed = Digest::random();
                stored::write(file, &seed)?;
                seed
            }
        };
        Ok(Keys::from_seed(seed))
    }

    pub fn key(&self) -> Key {
        fingerprint(&self.certificate)
    }

    /// The bare public key (RFC 7250).
    pub(crate) fn certificate(&self) -> &[u8] {
        &self.certificate
    }

    pub(crate) fn pkcs8(&self) -> Vec<u8> {
        [PRIVATE_HEAD, &self.seed.0].concat()
    }

    pub(crate) fn signature(&self, message: Digest) -> Option<Signature> {
        let signature = Ed25519KeyPair::from_seed_unchecked(&self.seed.0).ok()?.sign(&message.0);
        let signer = Token(self.certificate().try_into().ok()?);
        Some(Signature { signer, signature: Token(signature.as_ref().try_into().ok()?) })
    }

    /// A secret that is the same after a restart.
    pub(crate) fn derive(&self, purpose: &str) -> Digest {
        Digest::hash(purpose, &[&self.seed.0])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signature {
    /// A certificate.
    signer: Token<44>,
    signature: Token<64>,
}

impl Signature {
    pub fn signer(&self) -> Key {
        fingerprint(&self.signer.0)
    }

    pub fn is_of(&self, message: Digest) -> bool {
        let key = UnparsedPublicKey::new(&ED25519, &self.signer.0[PUBLIC_HEAD.len()..]);
        key.verify(&message.0, &self.signature.0).is_ok()
    }
}

pub(crate) fn fingerprint(certificate: &[u8]) -> Key {
    let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
    Token(std::array::from_fn(|at| digest.as_ref()[at]))
}
