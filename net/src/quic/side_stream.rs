//! A connection's second stream, which the one who was called opens.

use quinn::{Connection, RecvStream, SendStream};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::link::{Reader, ending, write};
use crate::Ending;
use crate::wire::{Frame, encode, preface};

pub(crate) struct SideStream {
    writer: SendStream,
    reader: Reader,
}

impl SideStream {
    pub async fn open(connection: &Connection) -> Result<SideStream, Ending> {
        SideStream::start(connection.open_bi().await.map_err(|error| ending(&error))?).await
    }

    pub async fn accept(connection: &Connection) -> Result<SideStream, Ending> {
        SideStream::start(connection.accept_bi().await.map_err(|error| ending(&error))?).await
    }

    async fn start((mut writer, stream): (SendStream, RecvStream)) -> Result<SideStream, Ending> {
        write(&mut writer, &preface()).await?;
        Ok(SideStream { writer, reader: Reader::limited(stream) })
    }

    pub async fn send(&mut self, message: &impl Serialize) -> Result<(), Ending> {
        write(&mut self.writer, &encode(&Frame::Message(message))).await
    }

    /// Nothing is lost if it is cancelled.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<T, Ending> {
        match self.reader.next().await? {
            Frame::Message(message) => Ok(message),
            _ => Err(Ending::Garbled),
        }
    }
}
