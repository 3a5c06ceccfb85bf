//! Random and hashed bytes: keys, secrets and shares.

use std::fmt;
use std::str::FromStr;

use ring::digest::{Context, SHA256};
use ring::rand::{SecureRandom, SystemRandom};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Written in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token<const N: usize>(pub [u8; N]);

/// Who someone is: the SHA-256 fingerprint of the public key that is their TLS certificate.
pub type Key = Token<32>;
pub type Digest = Token<32>;
pub type Secret = Token<16>;
pub type PodId = Token<8>;

impl<const N: usize> Token<N> {
    pub fn random() -> Token<N> {
        let mut bytes = [0; N];
        SystemRandom::new().fill(&mut bytes).expect("the system has no source of random numbers");
        Token(bytes)
    }

    /// The SHA-256 of these parts, cut to length. `purpose` keeps different uses apart.
    pub fn hash(purpose: &str, parts: &[&[u8]]) -> Token<N> {
        let mut context = Context::new(&SHA256);
        for part in std::iter::once(&purpose.as_bytes()).chain(parts) {
            context.update(&(part.len() as u64).to_le_bytes());
            context.update(part);
        }
        let digest = context.finish();
        Token(std::array::from_fn(|at| digest.as_ref()[at]))
    }

    /// Compares hashes, so that the time it takes tells nothing of a secret.
    pub(crate) fn matches(self, other: Token<N>) -> bool {
        Digest::hash("compare", &[&self.0]) == Digest::hash("compare", &[&other.0])
    }

    /// Enough to tell two people of one name apart.
    pub fn short(self) -> String {
        self.to_string().chars().take(8).collect()
    }
}

impl<const N: usize> fmt::Display for Token<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl<const N: usize> fmt::Debug for Token<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.short())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be {0} hexadecimal digits")]
pub struct NotAToken(usize);

impl<const N: usize> FromStr for Token<N> {
    type Err = NotAToken;

    fn from_str(text: &str) -> Result<Token<N>, NotAToken> {
        let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * N).ok_or(NotAToken(2 * N))?;
        Ok(Token(std::array::from_fn(|at| (digits[2 * at] << 4 | digits[2 * at + 1]) as u8)))
    }
}

impl<const N: usize> Serialize for Token<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { serializer.serialize_bytes(&self.0) }
    }
}

impl<'de, const N: usize> Deserialize<'de> for Token<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Token<N>, D::Error> {
        let token = if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse()
        } else {
            Vec::deserialize(deserializer)?.try_into().map(Token).or(Err(NotAToken(2 * N)))
        };
        token.map_err(serde::de::Error::custom)
    }
}
