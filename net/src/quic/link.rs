//! A connection as a pair of channels.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use quinn::{Connection, ConnectionError, ReadError, RecvStream, SendStream, TransportErrorCode, WriteError};
use rustls::pki_types::CertificateDer;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{sleep, timeout};

use super::socket::canonical;
use crate::limits::{BACKLOG, BYTES, Meter, PATIENCE};
use crate::player::fingerprint;
use crate::wire::{Decoder, Frame, Hello, PROTOCOL, encode, preface};
use crate::{Ending, Key, Token, now};

const PING_EVERY: Duration = Duration::from_secs(5);
/// What the shortest message counts for.
const LEAST_BYTES: usize = 32;

/// An error is the last item, and says why.
pub(crate) type Outlet<T> = Sender<Result<T, Ending>>;

pub(crate) struct Pipe<In, Out> {
    pub inlet: Receiver<Result<In, Ending>>,
    pub outlet: Outlet<Out>,
}

impl<In, Out> Pipe<In, Out> {
    /// Two ends in memory. `waiting` messages may wait to be read from the first.
    pub fn pair(waiting: usize) -> (Pipe<In, Out>, Pipe<Out, In>) {
        let ((to_first, first), (to_second, second)) = (mpsc::channel(waiting), mpsc::channel(BACKLOG));
        (Pipe { inlet: first, outlet: to_second }, Pipe { inlet: second, outlet: to_first })
    }

    pub async fn next(&mut self) -> Result<In, Ending> {
        self.inlet.recv().await.unwrap_or(Err(Ending::Unreachable))
    }

    /// What is sent on a connection that is lost or choked is lost with it.
    pub fn send(&self, message: Out) {
        _ = self.outlet.try_send(Ok(message));
    }
}

pub(crate) struct Link {
    pub connection: Connection,
    /// The other side has proven it.
    pub key: Key,
    writer: SendStream,
    reader: Reader,
    /// Counts against the limit of connections until it is dropped.
    counter: Arc<()>,
}

pub(super) struct Reader {
    stream: RecvStream,
    decoder: Decoder,
    /// Only what a host or a server reads is limited.
    rate_limit: Option<Meter>,
}

/// Why a connection was lost. A peer that closes one gives its reason in JSON.
pub(crate) fn ending(error: &ConnectionError) -> Ending {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            serde_json::from_slice(&close.reason).unwrap_or(Ending::Unreachable)
        }
        ConnectionError::ConnectionClosed(close) if close.error_code == TransportErrorCode::CONNECTION_REFUSED => {
            Ending::Busy
        }
        _ => Ending::Unreachable,
    }
}

pub(crate) fn close(connection: &Connection, why: Ending) {
    let why = if let Ending::Version(_) = why { Ending::Version(PROTOCOL) } else { why };
    connection.close(0u8.into(), &serde_json::to_vec(&why).unwrap_or_default());
}

pub(super) async fn write(stream: &mut SendStream, bytes: &[u8]) -> Result<(), Ending> {
    stream.write_all(bytes).await.map_err(|error| match error {
        WriteError::ConnectionLost(error) => ending(&error),
        _ => Ending::Silent,
    })
}

impl Reader {
    pub fn limited(stream: RecvStream) -> Reader {
        Reader { stream, decoder: Decoder::from_guest(), rate_limit: Some(Meter::default()) }
    }

    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<Frame<T>, Ending> {
        loop {
            if let Some(json) = self.decoder.pop_json()? {
                let cost = json.len().max(LEAST_BYTES) as u32;
                if self.rate_limit.as_mut().is_some_and(|rate_limit| !rate_limit.take(BYTES, cost, now())) {
                    return Err(Ending::Flooded);
                }
                return serde_json::from_slice(&json).or(Err(Ending::Garbled));
            }
            match self.stream.read_chunk(usize::MAX, true).await {
                Ok(Some(chunk)) => self.decoder.push(&chunk.bytes),
                Err(ReadError::ConnectionLost(error)) => return Err(ending(&error)),
                _ => return Err(Ending::Unreachable),
            }
        }
    }
}

impl Link {
    fn new(
        connection: Connection,
        (writer, stream): (SendStream, RecvStream),
        counter: Option<Arc<()>>,
    ) -> Result<Link, Ending> {
        let identity = connection.peer_identity().and_then(|it| it.downcast::<Vec<CertificateDer>>().ok());
        let key = fingerprint(identity.as_ref().and_then(|chain| chain.first()).ok_or(Ending::WrongFingerprint)?);
        let reader = match counter {
            Some(_) => Reader::limited(stream),
            None => Reader { stream, decoder: Decoder::from_host(), rate_limit: None },
        };
        Ok(Link { connection, key, writer, reader, counter: counter.unwrap_or_default() })
    }

    /// The other side hears nothing until [`Link::greet`].
    pub(super) async fn open(connection: Connection) -> Result<Link, Ending> {
        let streams = connection.open_bi().await.map_err(|error| ending(&error))?;
        Link::new(connection, streams, None)
    }

    pub(super) async fn accept(connection: Connection, counter: Arc<()>) -> Result<(Link, Hello), Ending> {
        let streams = connection.accept_bi().await.map_err(|error| ending(&error))?;
        let mut link = Link::new(connection, streams, Some(counter))?;
        write(&mut link.writer, &preface()).await?;
        let why = match link.reader.next().await {
            Ok(Frame::Message(hello)) => return Ok((link, hello)),
            Ok(_) => Ending::Garbled,
            Err(why) => why,
        };
        close(&link.connection, why);
        Err(why)
    }

    pub fn address(&self) -> SocketAddr {
        canonical(self.connection.remote_address())
    }

    /// As the caller.
    pub fn greet<In: DeserializeOwned + Send + 'static, Out: Serialize + Send + 'static>(
        self,
        hello: Hello,
    ) -> Pipe<In, Out> {
        self.spawn([preface(), encode(&Frame::Message(hello))].concat())
    }

    /// As the one who was called.
    pub fn start<In: DeserializeOwned + Send + 'static, Out: Serialize + Send + 'static>(self) -> Pipe<In, Out> {
        self.spawn(Vec::new())
    }

    pub fn refuse(self, why: Ending) {
        _ = self.start::<(), ()>().outlet.try_send(Err(why));
    }

    /// Until the other side closes.
    #[cfg(test)]
    pub async fn write_and_never_read(mut self, bytes: &[u8]) {
        write(&mut self.writer, bytes).await.unwrap();
        self.connection.closed().await;
    }

    /// `first` is written before any message.
    pub fn spawn<In: DeserializeOwned + Send + 'static, Out: Serialize + Send + 'static>(
        self,
        first: Vec<u8>,
    ) -> Pipe<In, Out> {
        let (near, far) = Pipe::pair(16);
        tokio::spawn(self.pump(first, far));
        near
    }

    async fn pump<In: DeserializeOwned, Out: Serialize>(self, first: Vec<u8>, pipe: Pipe<Out, In>) {
        let Link { connection, mut writer, mut reader, counter: _counter, .. } = self;
        let Pipe { mut inlet, outlet } = pipe;
        let (control, mut controls) = mpsc::channel(4);
        let (pong, mut pongs) = mpsc::channel(4);
        let reading = async {
            loop {
                match reader.next().await {
                    Ok(Frame::Message(message)) => _ = outlet.send(Ok(message)).await,
                    Ok(Frame::Ping(number)) => _ = control.try_send(Frame::Pong(number)),
                    Ok(Frame::Pong(number)) => _ = pong.try_send(number),
                    Ok(Frame::Bye(why)) | Err(why) => return why,
                }
            }
        };
        let writing = async {
            let mut written = write(&mut writer, &first).await;
            while written.is_ok() {
                let frame = tokio::select! {
                    Some(frame) = controls.recv() => frame,
                    next = inlet.recv() => next.unwrap_or(Err(Ending::Unreachable)).map_or_else(Frame::Bye, Frame::Message),
                };
                let (bytes, last) = (encode(&frame), if let Frame::Bye(why) = frame { Some(why) } else { None });
                written = write(&mut writer, &bytes).await;
                if let Some(why) = last {
                    // The peer closes once it has read everything.
                    _ = timeout(PATIENCE, connection.closed()).await;
                    return why;
                }
            }
            // The reader may still have the peer's last words.
            sleep(PING_EVERY).await;
            written.err().unwrap_or(Ending::Silent)
        };
        let watching = async {
            loop {
                sleep(PING_EVERY).await;
                let number = u64::from_le_bytes(Token::random().0);
                let echo = async {
                    _ = control.send(Frame::Ping(number)).await;
                    while pongs.recv().await.is_some_and(|echo| echo != number) {}
                };
                if timeout(PATIENCE, echo).await.is_err() {
                    return Ending::Silent;
                }
            }
        };
        let why = tokio::select! { why = reading => why, why = writing => why, why = watching => why };
        close(&connection, why);
        _ = outlet.send(Err(why)).await;
    }
}
