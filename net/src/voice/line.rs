//! A person's side of voice.

use std::sync::{Arc, Mutex};

use rummage_voice::{Frame, Strain};

use super::{Aim, Down, Listener, Up};
use crate::Key;
use crate::chat::Channel;
use crate::client::lock;
use crate::quic::{Inbound, Outbound};

type Ear = Arc<dyn Fn(Key, Channel, Frame) + Send + Sync>;

/// The way to speak into a pod, from any thread. Clones share it, and it outlasts a lost connection.
#[derive(Clone, Default)]
pub struct VoiceLine(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    outbound: Option<Outbound>,
    listeners: Vec<Listener>,
    ear: Option<Ear>,
    strain: Option<Strain>,
}

impl PartialEq for VoiceLine {
    fn eq(&self, other: &VoiceLine) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl VoiceLine {
    /// It never waits. With voice off, with no connection, or where the host does not allow it, nobody hears.
    pub fn say(&self, channel: Channel, frame: Frame) {
        let State { outbound: Some(outbound), listeners, ear: Some(_), .. } = &mut *lock(&self.0) else { return };
        if let Some(aim) = Aim::at(channel, |key| listeners.iter().find(|it| it.key == key).map(|it| it.link)) {
            outbound.send(Up(aim, frame).bytes());
        }
    }

    /// Of the whole way to the worst-placed listener. There is a new one for each second of speech.
    pub fn take_strain(&self) -> Option<Strain> {
        lock(&self.0).strain.take()
    }

    /// Everyone whose voice is on, this person included.
    pub fn listeners(&self) -> Vec<Listener> {
        lock(&self.0).listeners.clone()
    }

    pub(crate) fn set_listeners(&self, listeners: Vec<Listener>) {
        lock(&self.0).listeners = listeners;
    }

    pub(crate) fn set_ear(&self, ear: Option<Ear>) {
        lock(&self.0).ear = ear;
    }

    pub(crate) fn set_outbound(&self, outbound: Option<Outbound>) {
        lock(&self.0).outbound = outbound;
    }

    /// Until the connection ends.
    pub(crate) async fn receive(self, mut inbound: Inbound, is_hushed: impl Fn(Key) -> bool) {
        while let Some(bytes) = inbound.next().await {
            // The ear is called with no lock held.
            let heard = Down::read(&bytes).and_then(|packet| lock(&self.0).take_in(packet));
            if let Some((ear, speaker, channel, frame)) = heard.filter(|(_, speaker, ..)| !is_hushed(*speaker)) {
                ear(speaker, channel, frame);
            }
        }
    }
}

impl State {
    fn take_in(&mut self, packet: Down) -> Option<(Ear, Key, Channel, Frame)> {
        match packet {
            Down::Speech(speaker, aim, frame) => {
                let speaker = self.listeners.iter().find(|it| it.link == speaker)?.key;
                Some((self.ear.clone()?, speaker, aim.channel(|_| Some(speaker))?, frame))
            }
            Down::Strain(onward) => {
                self.strain = self.outbound.as_mut().map(|outbound| outbound.strain().then(onward));
                None
            }
        }
    }
}
