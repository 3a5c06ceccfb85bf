//! The host's side of voice. It runs beside the game's task, so that neither waits for the other.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rummage_voice::Congestion;

use super::{Down, Listener, Recipients, Up};
use crate::chat::Audience;
use crate::client::lock;
use crate::host::LinkId;
use crate::limits::{Meter, VOICE_PACKETS};
use crate::quic::{Datagrams, Outbound};
use crate::{Key, Time, now};

const REPORT_EVERY: Duration = Duration::from_secs(1);

/// Who has voice on, and who may hear whom. No other connection speaks or hears.
#[derive(Default)]
pub(crate) struct Participants {
    pub links: Vec<(LinkId, Key)>,
    pub audience: Audience,
}

impl Participants {
    pub fn seen_by(&self, viewer: Key) -> Vec<Listener> {
        let is_teammate = |key| key != viewer && self.audience.team(viewer).is_some_and(|team| team.contains(&key));
        self.links.iter().map(|&(link, key)| Listener { key, is_teammate: is_teammate(key), link }).collect()
    }

    fn key(&self, link: LinkId) -> Option<Key> {
        self.links.iter().find(|(known, _)| *known == link).map(|(_, key)| *key)
    }

    /// `None` if the speaker may not speak there.
    fn hearers(&self, speaker: LinkId, recipients: Recipients) -> Option<Vec<LinkId>> {
        let only = self.audience.of(self.key(speaker)?, recipients.channel(|link| self.key(link))?).ok()?;
        let hearers = self.links.iter().filter(|(_, key)| only.as_ref().is_none_or(|only| only.contains(key)));
        Some(hearers.map(|(link, _)| *link).filter(|link| *link != speaker).collect())
    }
}

/// Clones share the routes.
#[derive(Clone, Default)]
pub(crate) struct VoiceRouter(Arc<Mutex<Routes>>);

#[derive(Default)]
struct Routes {
    participants: Participants,
    outbounds: HashMap<LinkId, Outbound>,
}

impl VoiceRouter {
    pub fn set(&self, participants: Participants) {
        lock(&self.0).participants = participants;
    }

    /// Passes on what a connection says, until it ends.
    pub async fn serve(self, link: LinkId, Datagrams { mut inbound, outbound }: Datagrams) {
        lock(&self.0).outbounds.insert(link, outbound);
        let (mut packets, mut report_at) = (Meter::default(), Time::ZERO);
        while let Some(bytes) = inbound.next().await {
            let now = now();
            if packets.take(VOICE_PACKETS, 1, now)
                && let Some(packet) = Up::read(&bytes)
            {
                let reports = report_at <= now;
                report_at = if reports { now + REPORT_EVERY } else { report_at };
                lock(&self.0).pass_on(link, packet, reports);
            }
        }
        lock(&self.0).outbounds.remove(&link);
    }
}

impl Routes {
    fn pass_on(&mut self, speaker: LinkId, Up(recipients, frame): Up, reports: bool) {
        let Some(hearers) = self.participants.hearers(speaker, recipients) else { return };
        let recipients =
            if let Recipients::Whisper(_) = recipients { Recipients::Whisper(speaker) } else { recipients };
        let (bytes, mut congestion) = (Down::Speech(speaker, recipients, frame).bytes(), Congestion::default());
        for (_, outbound) in self.outbounds.iter_mut().filter(|(link, _)| hearers.contains(link)) {
            outbound.send(bytes.clone());
            congestion = if reports { congestion.worse(outbound.congestion()) } else { congestion };
        }
        if let Some(outbound) = self.outbounds.get_mut(&speaker).filter(|_| reports) {
            outbound.send(Down::Congestion(congestion).bytes());
        }
    }
}
