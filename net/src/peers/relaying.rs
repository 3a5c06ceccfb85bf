//! A player who can reach two others introduces them, and relays if they can't reach each other.
//!
//! The two make their own QUIC connection through the relay, which can't read it.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Peers;
use crate::client::lock;
use crate::limits::{CALLS, PATIENCE};
use crate::quic::{Link, is_relayed};
use crate::wire::{FromServer, Hello, PeerHello, Ticket};
use crate::{Ending, Key, now};

impl Peers {
    /// Only the pod's own people, and those who have its invite, are helped.
    pub(super) fn answer_peer(&self, link: Link, hello: PeerHello) {
        let (endpoint, invite) = (&self.0.endpoint, &self.0.invite);
        let is_member = |key| self.read(|state| state.is_member(key));
        let is_allowed = match hello {
            PeerHello::Call(to, secret) => {
                let is_invited = secret.zip(invite.secret).is_some_and(|(given, real)| given.matches(real));
                (is_invited || is_member(link.key)) && is_member(to)
            }
            PeerHello::Meet(..) => is_member(link.key),
        };
        let is_blocked = self.0.player.read(|details| details.blocked.contains_key(&link.key));
        if !is_allowed || is_blocked || is_relayed(link.address()) {
            return link.refuse(Ending::Unreachable);
        } else if !lock(&self.0.introductions).take(CALLS, 1, now()) {
            return link.refuse(Ending::Busy);
        }
        match hello {
            PeerHello::Call(to, _) => _ = tokio::spawn(self.clone().introduce(link, to)),
            PeerHello::Meet(caller, ticket) => {
                endpoint.tunnel(ticket, link.address(), caller);
                endpoint.punch(invite.pod, self.usable(&[caller]));
                link.refuse(Ending::Left);
            }
        }
    }

    async fn introduce(self, caller: Link, to: Key) {
        let Ok((callee, _)) = self.call_unaided(to).await else { return caller.refuse(Ending::Unreachable) };
        let (ticket, one, other) = (Ticket::random(), caller.address(), callee.address());
        let mut pipe = callee.greet::<(), ()>(Hello::Peer(self.0.invite.pod, PeerHello::Meet(one, ticket)));
        if timeout(PATIENCE, pipe.next()).await != Ok(Err(Ending::Left)) {
            return caller.refuse(Ending::Unreachable);
        }
        self.0.endpoint.relay(ticket, one, other);
        self.update(|state| state.reach.relaying = self.0.endpoint.relayed());
        caller.start::<(), FromServer>().send(FromServer::Meet(other, ticket));
    }

    /// A ticket may be idle for a while before it is used, so the count goes on until all have lapsed.
    pub(super) async fn count_relayed(&self) {
        loop {
            self.until(|state| state.reach.relaying > 0).await;
            let mut idle_seconds = 0;
            while idle_seconds < 30 {
                sleep(Duration::from_secs(1)).await;
                let count = self.0.endpoint.relayed();
                self.update(|state| state.reach.relaying = count);
                idle_seconds = if count == 0 { idle_seconds + 1 } else { 0 };
            }
        }
    }
}
