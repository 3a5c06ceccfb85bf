//! Asking a STUN server (RFC 5389) where it sees this endpoint.

use std::net::SocketAddr;
use std::time::Duration;

use bytecodec::{DecodeExt, EncodeExt};
use stun_codec::rfc5389::attributes::XorMappedAddress;
use stun_codec::rfc5389::{Attribute, methods::BINDING};
use stun_codec::{Message, MessageClass, MessageDecoder, MessageEncoder, TransactionId};
use tokio::time::interval;

use super::socket::{Signal, Socket};
use crate::Token;

const RESEND: Duration = Duration::from_millis(400);

/// A success response to a binding request, and the magic cookie. No QUIC packet starts so, nor a relayed one.
pub(super) fn is_response(packet: &[u8]) -> bool {
    matches!(packet, [1, 1, _, _, 0x21, 0x12, 0xa4, 0x42, ..])
}

/// Asks until it is answered or dropped.
pub(super) async fn ask(socket: &Socket, server: SocketAddr) -> Option<SocketAddr> {
    let id = TransactionId::new(Token::random().0);
    let request = Message::<Attribute>::new(MessageClass::Request, BINDING, id);
    let request = MessageEncoder::new().encode_into_bytes(request).ok()?;
    let (mut signals, mut resend) = (socket.signals.subscribe(), interval(RESEND));
    loop {
        tokio::select! {
            _ = resend.tick() => drop(socket.send(server, None, &request)),
            signal = signals.recv() => if let Ok((from, Signal::Stun(packet))) = signal
                && from == server
                && let Some(address) = read(&packet, id)
            {
                return Some(address);
            },
        }
    }
}

fn read(packet: &[u8], id: TransactionId) -> Option<SocketAddr> {
    let response = MessageDecoder::<Attribute>::new().decode_from_bytes(packet).ok()?.ok()?;
    let address = response.get_attribute::<XorMappedAddress>()?.address();
    (response.transaction_id() == id).then_some(address)
}
