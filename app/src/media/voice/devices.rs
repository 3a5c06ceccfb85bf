//! The system's microphones and speakers.

use std::any::Any;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder, ContextOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_id::DeviceId;
use maudio::device::device_info::DeviceInfo;

use super::lock;

const PERIOD_MILLIS: u32 = 10;
/// How long a device may take to open.
const PATIENCE: Duration = Duration::from_secs(5);

/// All but the null backend, which would record silence and call it success.
const BACKENDS: [Backend; 10] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::WinMm,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Jack,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Microphone,
    Speakers,
}

/// An open device. Dropping it closes it, and does not wait.
pub type Stream = Box<dyn Any>;
/// Takes samples in one channel, at 48 kHz.
pub type Record = Box<dyn FnMut(&[f32]) + Send>;
/// Writes samples, left and right in turn, at 48 kHz.
pub type Play = Box<dyn FnMut(&mut [f32]) + Send>;

/// Its calls may be slow, and are made off the window's thread. No name means the system's choice.
pub trait Devices: Send + Sync {
    fn names(&self, side: Side) -> Vec<String>;
    fn record(&self, name: Option<&str>, record: Record) -> Option<Stream>;
    fn play(&self, name: Option<&str>, play: Play) -> Option<Stream>;
}

pub struct SystemDevices;

fn list(side: Side) -> Option<(Context, Vec<DeviceInfo>)> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
    let devices = context.get_devices().ok()?;
    Some((context, if side == Side::Microphone { devices.capture } else { devices.playback }))
}

fn find(side: Side, name: Option<String>) -> Option<(Context, Option<DeviceId>)> {
    let (context, devices) = list(side)?;
    let device = devices.iter().find(|device| name.as_ref().is_none_or(|name| device.device_name() == name))?;
    Some((context, name.map(|_| device.device_id())))
}

/// A device's callback, until its stream is dropped.
type Slot<Callback> = Arc<Mutex<Option<Callback>>>;

struct Open<Callback> {
    slot: Slot<Callback>,
    _closer: mpsc::Sender<()>,
}

impl<Callback> Drop for Open<Callback> {
    fn drop(&mut self) {
        lock(&self.slot).take();
    }
}

/// Each device lives on a thread of its own, because closing one that has been unplugged may never return.
fn open<Callback: Send + 'static, Device>(
    callback: Callback,
    start: impl FnOnce(Slot<Callback>) -> Option<Device> + Send + 'static,
) -> Option<Stream> {
    let ((closer, closed), (opened, outcome)) = (mpsc::channel(), mpsc::channel());
    let slot = Arc::new(Mutex::new(Some(callback)));
    let stream = Open { slot: slot.clone(), _closer: closer };
    let keep = move || {
        let device = start(slot);
        _ = (opened.send(device.is_some()), closed.recv());
    };
    std::thread::Builder::new().name("audio device".into()).spawn(keep).ok()?;
    outcome.recv_timeout(PATIENCE).ok()?.then(|| Box::new(stream) as Stream)
}

impl Devices for SystemDevices {
    fn names(&self, side: Side) -> Vec<String> {
        let devices = list(side).map(|(_, devices)| devices).unwrap_or_default();
        devices.iter().map(|device| device.device_name().to_owned()).collect()
    }

    fn record(&self, name: Option<&str>, record: Record) -> Option<Stream> {
        let name = name.map(str::to_owned);
        open(record, move |slot| {
            let ((context, id), mut builder) = (find(Side::Microphone, name)?, DeviceBuilder::capture().f32());
            id.iter().for_each(|id| _ = builder.capture_device_id(id));
            builder.context(&context).capture_channels(1).sample_rate(SampleRate::Sr48000);
            let record = move |_: _, samples: &[f32]| lock(&slot).iter_mut().for_each(|record| record(samples));
            let mut device = builder.period_size_millis(PERIOD_MILLIS).with_callback(record).ok()?;
            device.device_start().ok().map(|()| device)
        })
    }

    fn play(&self, name: Option<&str>, play: Play) -> Option<Stream> {
        let name = name.map(str::to_owned);
        open(play, move |slot| {
            let ((context, id), mut builder) = (find(Side::Speakers, name)?, DeviceBuilder::playback().f32());
            id.iter().for_each(|id| _ = builder.playback_device_id(id));
            builder.context(&context).playback_channels(2).sample_rate(SampleRate::Sr48000);
            let play = move |_: _, out: &mut [f32]| lock(&slot).iter_mut().for_each(|play| play(out));
            let mut device = builder.period_size_millis(PERIOD_MILLIS).with_callback(play).ok()?;
            device.device_start().ok().map(|()| device)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It closes only when its sender goes.
    struct Stuck(mpsc::Receiver<()>);

    impl Drop for Stuck {
        fn drop(&mut self) {
            _ = self.0.recv();
        }
    }

    #[test]
    fn a_device_that_will_not_close_holds_up_nothing_and_loses_its_callback() {
        let ((_release, stuck), callback) = (mpsc::channel(), Arc::new(()));
        let stream = open(callback.clone(), |slot| Some((Stuck(stuck), slot))).unwrap();
        assert_eq!(Arc::strong_count(&callback), 2);
        drop(stream);
        assert_eq!(Arc::strong_count(&callback), 1);
        assert!(open((), |_| None::<()>).is_none());
    }
}
