//! From a file's bytes to JSON text: unpacks, decodes, reports progress and holds the size limits.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{CardFileError, MAX_RECORD_BYTES, binary_kind};
use crate::Progress;

/// Counts what has been read.
pub(super) struct Meter<'a> {
    progress: &'a Progress,
    limit: u64,
    packed: Cell<u64>,
    unpacked: Cell<u64>,
    record_start: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(progress: &'a Progress, limit: u64) -> Meter<'a> {
        Meter { progress, limit, packed: Cell::new(0), unpacked: Cell::new(0), record_start: Cell::new(0) }
    }

    pub fn start_record(&self) {
        self.record_start.set(self.unpacked.get());
    }

    fn count_packed(&self, bytes: u64) -> Result<(), CardFileError> {
        self.packed.set(self.packed.get() + bytes);
        self.progress.set_done(self.packed.get());
        if self.packed.get() > self.limit { Err(CardFileError::TooLarge) } else { Ok(()) }
    }

    fn count_unpacked(&self, bytes: u64) -> Result<(), CardFileError> {
        let unpacked = self.unpacked.get() + bytes;
        self.unpacked.set(unpacked);
        // Gzip does not tell a size past 4 GB. Card files shrink about tenfold, so one that
        // shrinks fiftyfold and is on course to pass the limit is refused without unpacking it all.
        let ratio = unpacked / self.packed.get().max(1);
        let on_course = ratio > 50 && ratio.saturating_mul(self.progress.total().unwrap_or(0)) > self.limit;
        if unpacked > self.limit || on_course {
            Err(CardFileError::TooLarge)
        } else if unpacked - self.record_start.get() > MAX_RECORD_BYTES {
            Err(CardFileError::RecordTooLarge)
        } else {
            Ok(())
        }
    }
}

struct Metered<'a, R> {
    inner: R,
    meter: &'a Meter<'a>,
    count: fn(&Meter<'a>, u64) -> Result<(), CardFileError>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer);
        if self.meter.progress.is_cancelled() {
            return Err(io::Error::other(CardFileError::Cancelled));
        }
        let bytes = read?;
        (self.count)(self.meter, bytes as u64).map_err(io::Error::other)?;
        Ok(bytes)
    }
}

impl From<io::Error> for CardFileError {
    fn from(error: io::Error) -> CardFileError {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => CardFileError::CutOff,
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => CardFileError::Damaged(error.to_string()),
            _ => CardFileError::Io(error),
        })
    }
}

pub(super) type Text<'a> = BufReader<Box<dyn Read + 'a>>;

/// UTF-8 that starts as JSON does.
pub(super) fn json_text<'a>(file: impl Read + 'a, meter: &'a Meter<'a>) -> Result<Text<'a>, CardFileError> {
    let mut file = Metered { inner: file, meter, count: Meter::count_packed };
    let mut start = Vec::new();
    file.by_ref().take(16).read_to_end(&mut start)?;
    let gzipped = start.starts_with(b"\x1f\x8b");
    if let Some(kind) = binary_kind(&start).filter(|_| !gzipped) {
        return Err(CardFileError::WrongKind(kind));
    }
    let file = Cursor::new(start).chain(file);
    let unpacked: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let unpacked = Metered { inner: unpacked, meter, count: Meter::count_unpacked };
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked);
    let mut text: Text = BufReader::with_capacity(1 << 16, Box::new(decoded));
    loop {
        let buffer = text.fill_buf()?;
        let blank = buffer.len();
        match buffer.trim_ascii_start() {
            _ if blank == 0 => return Err(CardFileError::Empty),
            [] => text.consume(blank),
            [b'[' | b'{', ..] => return Ok(text),
            [b'<', ..] => return Err(CardFileError::WrongKind("a web page or XML")),
            other if other.iter().any(|byte| *byte < b'\t') => return Err(CardFileError::WrongKind("a binary file")),
            _ => return Err(CardFileError::WrongKind("plain text, perhaps a decklist")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn unpack(progress: &Progress, limit: u64, packed: &[u8]) -> (Result<u64, CardFileError>, u64) {
        let meter = Meter::new(progress, limit);
        let copied = json_text(packed, &meter).and_then(|mut text| Ok(io::copy(&mut text, &mut io::sink())?));
        (copied, meter.unpacked.get())
    }

    #[test]
    fn a_file_that_inflates_past_the_limit_is_refused_early_when_its_size_is_known() {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        packer.write_all(&b"{}\n".repeat(40_000)).unwrap();
        let packed = packer.finish().unwrap().repeat(50);
        let progress = Progress::default();
        assert!(matches!(unpack(&progress, 6_000_000, &packed), (Ok(6_000_000), _)));
        assert!(matches!(unpack(&progress, 4_000_000, &packed), (Err(CardFileError::TooLarge), 4_000_001..)));
        progress.set_total(packed.len() as u64 * 100);
        assert!(matches!(unpack(&progress, 4_000_000, &packed), (Err(CardFileError::TooLarge), ..1_000_000)));
    }
}
