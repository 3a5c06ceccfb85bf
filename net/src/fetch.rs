//! One GET on a thread of its own, so that its reader can give up at any moment.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rummage_engine::catalog::Progress;

use crate::DownloadError;

const USER_AGENT: &str = concat!("Rummage/", env!("CARGO_PKG_VERSION"));
/// How soon a cancel is noticed.
const TICK: Duration = Duration::from_millis(50);
/// Bounds a download that trickles, and the life of a thread whose reader has gone.
const LONGEST_BODY: Duration = Duration::from_secs(2 * 60 * 60);

enum Message {
    Length(Option<u64>),
    /// Empty at the end.
    Bytes(Vec<u8>),
}

type Sent = Result<Message, DownloadError>;

/// The body of a successful response. Its read errors hold a [`DownloadError`].
pub(crate) struct Body {
    pub length: Option<u64>,
    messages: Receiver<Sent>,
    chunk: Cursor<Vec<u8>>,
    ended: bool,
    patience: Duration,
    progress: Progress,
}

pub(crate) fn get(url: &str, patience: Duration, progress: &Progress) -> Result<Body, DownloadError> {
    if progress.is_cancelled() {
        return Err(DownloadError::Cancelled);
    }
    let (sender, messages) = mpsc::sync_channel(16);
    let url = url.to_owned();
    let work = move || transfer(&url, patience, &sender).or_else(|error| sender.send(Err(error)));
    let thread = std::thread::Builder::new().name("download".into());
    thread.spawn(work).map_err(|error| DownloadError::Unreachable(error.to_string()))?;
    let progress = progress.clone();
    let mut body = Body { length: None, messages, chunk: Cursor::default(), ended: false, patience, progress };
    body.receive()?;
    Ok(body)
}

/// A whole body. One that is longer than `limit` is cut there.
pub(crate) fn bytes(url: &str, limit: u64, patience: Duration, progress: &Progress) -> Result<Vec<u8>, DownloadError> {
    let mut bytes = Vec::new();
    get(url, patience, progress)?.take(limit).read_to_end(&mut bytes).map_err(from_io)?;
    Ok(bytes)
}

pub(crate) fn from_io(error: io::Error) -> DownloadError {
    error.downcast().unwrap_or(DownloadError::CutOff)
}

/// Text as one part of a URL's path or query.
pub(crate) fn escaped(text: &str) -> impl std::fmt::Display {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');
    utf8_percent_encode(text, RESERVED)
}

/// Plain HTTP is for a server on this machine only.
fn is_loopback(url: &str) -> bool {
    let Ok(uri) = url.parse::<ureq::http::Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
}

fn agent(url: &str, patience: Duration) -> ureq::Agent {
    #[allow(deprecated, reason = "ring needs only a C compiler, and quinn uses it too")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
        .user_agent(USER_AGENT)
        .accept("*/*")
        .timeout_connect(Some(patience))
        .timeout_recv_body(Some(LONGEST_BODY))
        .timeout_global(Some(LONGEST_BODY));
    if is_loopback(url) { config.proxy(None) } else { config.https_only(true) }.build().into()
}

fn transfer(url: &str, patience: Duration, sender: &SyncSender<Sent>) -> Result<(), DownloadError> {
    let body = agent(url, patience).get(url).call().map_err(|error| match error {
        ureq::Error::StatusCode(429) => DownloadError::TooManyRequests,
        ureq::Error::StatusCode(status @ 500..) => DownloadError::ServerTrouble(status),
        ureq::Error::StatusCode(status) => DownloadError::Refused(status),
        ureq::Error::Timeout(_) => DownloadError::Stalled,
        other => DownloadError::Unreachable(other.to_string()),
    })?;
    let body = body.into_body();
    let mut message = Message::Length(body.content_length());
    let mut reader = body.into_reader();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let last = matches!(&message, Message::Bytes(bytes) if bytes.is_empty());
        if sender.send(Ok(message)).is_err() || last {
            return Ok(());
        }
        let read = reader.read(&mut buffer).map_err(|_| DownloadError::CutOff)?;
        message = Message::Bytes(buffer[..read].to_vec());
    }
}

impl Body {
    fn receive(&mut self) -> Result<(), DownloadError> {
        let since = Instant::now();
        let message = loop {
            match self.messages.recv_timeout(TICK) {
                _ if self.progress.is_cancelled() => return Err(DownloadError::Cancelled),
                Ok(message) => break message?,
                Err(RecvTimeoutError::Disconnected) => return Err(DownloadError::CutOff),
                Err(RecvTimeoutError::Timeout) if since.elapsed() > self.patience => {
                    return Err(DownloadError::Stalled);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        match message {
            Message::Length(length) => self.length = length,
            Message::Bytes(bytes) => (self.ended, self.chunk) = (bytes.is_empty(), Cursor::new(bytes)),
        }
        Ok(())
    }
}

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.receive().map_err(io::Error::other)?;
        }
        self.chunk.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_may_be_asked_without_tls() {
        let needs_tls = |url| agent(url, TICK).config().https_only();
        assert!(["http://127.0.0.1:80/a", "http://localhost", "http://[::1]:1"].into_iter().all(|url| !needs_tls(url)));
        assert!(
            ["http://cards.example", "http://127.0.0.1.example", "http://localhost@a.example"]
                .into_iter()
                .all(needs_tls)
        );
    }
}
