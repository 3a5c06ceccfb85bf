//! A person's side of voice.

use std::sync::{Arc, Mutex};

use rummage_voice::{Congestion, Frame};

use super::{Down, Listener, Recipients, Up};
use crate::Key;
use crate::chat::Channel;
use crate::client::lock;
use crate::quic::{Inbound, Outbound};

type FrameSink = Arc<dyn Fn(Key, Channel, Frame) + Send + Sync>;

/// The way to speak into a pod, from any thread. Clones share it, and it outlasts a lost connection.
#[derive(Clone, Default)]
pub struct VoiceLine(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    outbound: Option<Outbound>,
    listeners: Vec<Listener>,
    sink: Option<FrameSink>,
    congestion: Option<Congestion>,
}

impl PartialEq for VoiceLine {
    fn eq(&self, other: &VoiceLine) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl VoiceLine {
    /// It never waits. With voice off, with no connection, or where the host does not allow it, nobody hears.
    pub fn say(&self, channel: Channel, frame: Frame) {
        let State { outbound: Some(outbound), listeners, sink: Some(_), .. } = &mut *lock(&self.0) else { return };
        if let Some(recipients) =
            Recipients::at(channel, |key| listeners.iter().find(|it| it.key == key).map(|it| it.link))
        {
            outbound.send(Up(recipients, frame).bytes());
        }
    }

    /// Of the whole way to the worst-placed listener. There is a new one for each second of speech.
    pub fn take_congestion(&self) -> Option<Congestion> {
        lock(&self.0).congestion.take()
    }

    /// Everyone whose voice is on, this person included.
    pub fn listeners(&self) -> Vec<Listener> {
        lock(&self.0).listeners.clone()
    }

    pub(crate) fn set_listeners(&self, listeners: Vec<Listener>) {
        lock(&self.0).listeners = listeners;
    }

    pub(crate) fn set_sink(&self, sink: Option<FrameSink>) {
        lock(&self.0).sink = sink;
    }

    pub(crate) fn set_outbound(&self, outbound: Option<Outbound>) {
        lock(&self.0).outbound = outbound;
    }

    /// Until the connection ends.
    pub(crate) async fn receive(self, mut inbound: Inbound, is_silenced: impl Fn(Key) -> bool) {
        while let Some(bytes) = inbound.next().await {
            // The sink is called with no lock held.
            let heard = Down::read(&bytes).and_then(|packet| lock(&self.0).take_in(packet));
            if let Some((sink, speaker, channel, frame)) = heard.filter(|(_, speaker, ..)| !is_silenced(*speaker)) {
                sink(speaker, channel, frame);
            }
        }
    }
}

impl State {
    fn take_in(&mut self, packet: Down) -> Option<(FrameSink, Key, Channel, Frame)> {
        match packet {
            Down::Speech(speaker, recipients, frame) => {
                let speaker = self.listeners.iter().find(|it| it.link == speaker)?.key;
                Some((self.sink.clone()?, speaker, recipients.channel(|_| Some(speaker))?, frame))
            }
            Down::Congestion(onward) => {
                self.congestion = self.outbound.as_mut().map(|outbound| outbound.congestion().then(onward));
                None
            }
        }
    }
}
