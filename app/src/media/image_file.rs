//! Reading a picture that came from outside: a player's file, a peer or a server.

use std::io::{Cursor, Read};
use std::path::Path;

use egui::ColorImage;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

const FILE_BYTES: u64 = 20_000_000;
const FILE_PIXELS: u32 = 8_192;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("it is larger than 20 MB")]
    TooLarge,
    #[error("it is {width} by {height} pixels, and the limit is {side} a side")]
    TooManyPixels { width: u32, height: u32, side: u32 },
    #[error("it would take too much memory")]
    Memory,
    #[error("it is not a PNG or JPEG picture")]
    Format,
    #[error("it is damaged (it is cut off before its end)")]
    CutOff,
    #[error("it is damaged ({})", .0.to_string().trim())]
    Damaged(ImageError),
    #[error(transparent)]
    Avatar(Box<dyn std::error::Error + Send + Sync>),
}

impl From<ImageError> for PictureError {
    fn from(cause: ImageError) -> PictureError {
        match cause {
            ImageError::Limits(_) => PictureError::Memory,
            ImageError::Unsupported(_) => PictureError::Format,
            cause => PictureError::Damaged(cause),
        }
    }
}

/// A PNG or JPEG file of the player's, turned as its camera was.
pub fn open(file: &Path) -> Result<DynamicImage, PictureError> {
    let mut bytes = Vec::new();
    if std::fs::File::open(file)?.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        return Err(PictureError::TooLarge);
    }
    decode(&bytes, FILE_PIXELS)
}

pub fn decode(bytes: &[u8], side: u32) -> Result<DynamicImage, PictureError> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > side {
        return Err(PictureError::TooManyPixels { width, height, side });
    } else if bytes.strip_prefix(b"\xff\xd8").is_some_and(|segments| !has_its_end(segments)) {
        return Err(PictureError::CutOff);
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// The JPEG decoder fills what is missing with grey. The headers are skipped, since a thumbnail there has an end too.
fn has_its_end(mut segments: &[u8]) -> bool {
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *segments {
        segments = segments.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    segments.windows(2).any(|pair| pair == b"\xff\xd9")
}

pub fn pixels(image: &DynamicImage) -> ColorImage {
    ColorImage::from_rgb([image.width() as usize, image.height() as usize], &image.to_rgb8())
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbImage};

    use super::*;

    fn encoded(width: u32, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_fn(width, 16, |x, y| [(x * y) as u8, x as u8, 7].into()).write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn a_bad_picture_is_refused_with_the_reason() {
        let folder = tempfile::tempdir().unwrap();
        let opened = |bytes: &[u8]| {
            std::fs::write(folder.path().join("picture"), bytes).unwrap();
            open(&folder.path().join("picture")).map(|image| image.width()).map_err(|cause| cause.to_string())
        };
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            let whole = encoded(8192, format);
            assert_eq!(opened(&whole), Ok(8192));
            assert!(opened(&whole[..whole.len() * 3 / 4]).unwrap_err().contains("damaged"), "{format:?}");
            assert!(opened(&encoded(8193, format)).unwrap_err().contains("8193 by 16 pixels"), "{format:?}");
        }
        assert!(opened(&vec![0; 20_000_001]).unwrap_err().contains("20 MB"));
        assert!([&b""[..], b"GIF89a"].iter().all(|bytes| opened(bytes).unwrap_err().contains("not a PNG or JPEG")));
    }
}
