//! Messages as bytes on a stream.
//!
//! A stream starts with [`preface`], which no version may change. Each message is then four bytes of length, with
//! the top bit set if it is deflated, and JSON.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Ending;
use crate::limits::{LARGE_MESSAGE, SMALL_MESSAGE};

/// Raise it with any change to a message, or to a type of the engine that one holds.
pub const PROTOCOL: u32 = 3;

const MARK: [u8; 4] = *b"RMGE";
const DEFLATED: u32 = 1 << 31;
/// Below this, deflating costs more than it saves.
const WORTH_DEFLATING: usize = 700;

pub fn preface() -> Vec<u8> {
    [MARK, PROTOCOL.to_be_bytes()].concat()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // What can't be written goes as an empty message, which the peer refuses.
    let json = serde_json::to_vec(message).unwrap_or_default();
    let deflated = (json.len() >= WORTH_DEFLATING).then(|| deflate(&json).ok()).flatten();
    let (flag, body) = deflated.map_or((0, json), |body| (DEFLATED, body));
    [&(flag | body.len() as u32).to_be_bytes()[..], &body].concat()
}

fn deflate(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Turns one stream's bytes back into messages. After an error the stream is of no further use.
pub struct Decoder {
    buffer: Vec<u8>,
    greeted: bool,
    limit: usize,
}

impl Decoder {
    /// For what a guest sends to a host or a server.
    pub fn from_guest() -> Decoder {
        Decoder { buffer: Vec::new(), greeted: false, limit: SMALL_MESSAGE }
    }

    pub fn from_host() -> Decoder {
        Decoder { limit: LARGE_MESSAGE, ..Decoder::from_guest() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    /// The next message, if the whole of it has come.
    pub fn pop<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Ending> {
        let json = self.pop_json()?;
        json.map(|json| serde_json::from_slice(&json).or(Err(Ending::Garbled))).transpose()
    }

    /// The same, unparsed.
    pub fn pop_json(&mut self) -> Result<Option<Vec<u8>>, Ending> {
        if !self.greeted {
            let [mark, version, ..] = self.buffer.as_chunks().0 else { return Ok(None) };
            match u32::from_be_bytes(*version) {
                _ if *mark != MARK => return Err(Ending::Garbled),
                PROTOCOL => self.greeted = true,
                theirs => return Err(Ending::Version(theirs)),
            }
            self.buffer.drain(..8);
        }
        let Some((head, rest)) = self.buffer.split_first_chunk() else { return Ok(None) };
        let head = u32::from_be_bytes(*head);
        let length = (head & !DEFLATED) as usize;
        if length > self.limit {
            return Err(Ending::TooLarge);
        }
        let Some(body) = rest.get(..length) else { return Ok(None) };
        let mut json = Vec::new();
        if head & DEFLATED == 0 {
            json.extend_from_slice(body);
        } else if DeflateDecoder::new(body).take(self.limit as u64 + 1).read_to_end(&mut json).is_err() {
            return Err(Ending::Garbled);
        }
        self.buffer.drain(..4 + length);
        if json.len() > self.limit { Err(Ending::TooLarge) } else { Ok(Some(json)) }
    }
}
