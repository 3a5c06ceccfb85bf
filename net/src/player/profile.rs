//! What others see of a player.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::limits::{AVATAR_BYTES, AVATAR_PIXELS};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub avatar: Avatar,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Avatar {
    /// One that the window paints. Any number may come, so it counts round those that it has.
    BuiltIn(u8),
    Picture(Picture),
}

impl Default for Avatar {
    fn default() -> Avatar {
        Avatar::BuiltIn(0)
    }
}

/// A PNG file whose size and sides are within the limits. Its pixels may still be damaged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture(Arc<[u8]>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("an avatar must be a PNG file of at most {} KB and {AVATAR_PIXELS} pixels a side", AVATAR_BYTES >> 10)]
pub struct BadPicture;

impl Picture {
    pub fn new(png: &[u8]) -> Result<Picture, BadPicture> {
        let header = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").ok_or(BadPicture)?;
        let sides = header.get(..8).ok_or(BadPicture)?.as_chunks().0;
        let fits = sides.iter().all(|side| (1..=AVATAR_PIXELS).contains(&u32::from_be_bytes(*side)));
        (fits && png.len() <= AVATAR_BYTES).then(|| Picture(png.into())).ok_or(BadPicture)
    }

    pub fn png(&self) -> &[u8] {
        &self.0
    }
}

impl TryFrom<String> for Picture {
    type Error = BadPicture;

    fn try_from(text: String) -> Result<Picture, BadPicture> {
        Picture::new(&STANDARD.decode(text).or(Err(BadPicture))?)
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> String {
        STANDARD.encode(picture.0)
    }
}
