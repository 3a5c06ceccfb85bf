//! The protocol's messages. A connection has one stream, and its first message is a [`Hello`].

mod frame;

use std::net::SocketAddr;

use rummage_engine::{Change, ChangeReader, Request, Update};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::frame::PROTOCOL;
pub(crate) use self::frame::{Decoder, encode, preface};
use crate::chat::{Channel, Line, Speech};
use crate::shuffle::Deal;
use crate::voice::{self, Listener};
use crate::{
    Avatar, Command, DeckChoice, Digest, Ending, Key, Listing, PodId, PodSettings, Profile, Room, Secret, Token,
};

/// What lets two machines use the relay.
pub(crate) type Ticket = Token<8>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Frame<T> {
    Message(T),
    /// Answering proves that the peer still reads.
    Ping(u64),
    Pong(u64),
    Bye(Ending),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Hello {
    /// [`ToHost`] and [`ToGuest`] follow.
    Pod(Join),
    /// [`ToServer`] and [`FromServer`] follow.
    Server(ServerHello),
    /// From one person in this pod to another.
    Peer(PodId, PeerHello),
    /// The messages of an election follow, both ways.
    Election(PodId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Join {
    pub pod: PodId,
    pub secret: Option<Secret>,
    pub password: Option<String>,
    pub profile: Profile,
    pub spectate: bool,
    /// Whether the program is trying again by itself.
    pub unaided: bool,
    /// The number of the last line of chat that came.
    pub heard: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHost {
    Command(Command),
    Deck(DeckChoice),
    /// A part of the index of the guest's card data.
    Cards(crate::room::CardIndex),
    /// The guest's route and round trip.
    Link(crate::Route, std::time::Duration),
    /// The room's terms, and a commitment to a share of the shuffle.
    Ready(Option<(u64, Digest)>),
    Share(Digest),
    Say(Channel, Speech),
    /// Turns voice on or off. The speech itself goes in datagrams.
    Listen(bool),
    Play(Request),
    Holder(crate::sealed::FromHolder),
    /// A change did not fit the view.
    Resend,
    /// For good.
    Leave,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToGuest {
    Room(Box<Room>),
    Avatar(Key, Avatar),
    Refused(String),
    /// Refuses [`ToHost::Ready`].
    NotReady(String),
    Chat(Vec<Line>),
    /// Everyone whose voice is on.
    Listeners(Vec<Listener>),
    Deal(Deal),
    /// The changes that follow start from nothing, and belong to the game under these terms.
    Game(u64),
    Change(Change),
    /// Any update but a snapshot.
    Told(Update),
    Holder(crate::sealed::ToHolder),
    /// After the game. A player is given its transcript too, if it has one.
    Shares(Vec<Digest>, Option<Box<rummage_engine::Transcript>>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ServerHello {
    Lobby {
        name: String,
        heard: u64,
        password: String,
    },
    /// A host that wants guests introduced.
    Host {
        pod: PodId,
        password: String,
    },
    /// A guest that wants to be introduced to this host.
    Call(Key, PodId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToServer {
    Say(Channel, Speech),
    Create(Box<PodSettings>, Option<String>),
    QuickJoin(rummage_engine::Variant),
    /// From a host. `None` for a private pod.
    List(Option<Listing>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum PeerHello {
    /// Asks to be introduced to this person, and relayed if need be. The answer is [`FromServer::Meet`].
    Call(Key, Option<Secret>),
    /// Passes such a call on, with where the caller is seen. The answer is [`Ending::Left`].
    Meet(SocketAddr, Ticket),
}

/// From the operator's settings. An empty text is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ServerInfo {
    pub name: String,
    pub notice: String,
    /// For invites, since a player may have come by an address that others can't use.
    pub address: Option<String>,
}

impl ServerInfo {
    pub fn public_address(&self, key: Key) -> Option<crate::ServerAddress> {
        Some(crate::ServerAddress { key: Some(key), ..self.address.as_ref()?.parse().ok()? })
    }
}

/// Each key with its new value, or with none if it has gone.
pub(crate) type Changes<K, V> = Vec<(K, Option<V>)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum FromServer {
    /// Before the welcome, and when it changes.
    Info(ServerInfo),
    Welcome,
    Pods(Changes<(Key, PodId), Listing>),
    People(Changes<Key, String>),
    Chat(Vec<Line>),
    /// Answers [`ToServer::Create`] and [`ToServer::QuickJoin`].
    Go {
        host: Key,
        pod: PodId,
        secret: Option<Secret>,
    },
    Refused(String),
    /// To a host and a caller: where the server sees the other.
    Meet(SocketAddr, Ticket),
}

/// The fuzzer's entry: reads the bytes as each kind of stream, with and without its framing, as a datagram and as an invite.
pub fn decode_everything(bytes: &[u8]) {
    fn messages<T: DeserializeOwned>(bytes: &[u8]) -> Vec<T> {
        let mut decoder = Decoder::from_guest();
        decoder.push(&preface());
        decoder.push(bytes);
        let framed = std::iter::from_fn(|| decoder.pop().ok().flatten());
        let bare = serde_json::Deserializer::from_slice(bytes).into_iter().map_while(Result::ok);
        framed
            .chain(bare)
            .filter_map(|frame| if let Frame::Message(message) = frame { Some(message) } else { None })
            .collect()
    }
    let mut views = ChangeReader::default();
    for message in messages(bytes) {
        if let ToGuest::Change(change) = message {
            _ = views.read(change);
        }
    }
    _ = (
        messages::<Hello>(bytes),
        messages::<ToHost>(bytes),
        messages::<crate::sealed::Message>(bytes),
        messages::<ToServer>(bytes),
        messages::<FromServer>(bytes),
        messages::<crate::peers::Directory>(bytes),
    );
    _ = (voice::Up::read(bytes), voice::Down::read(bytes));
    crate::peers::decode_records(bytes);
    let text = String::from_utf8_lossy(bytes);
    _ = (text.parse::<crate::Invite>(), text.parse::<crate::ServerAddress>());
}
