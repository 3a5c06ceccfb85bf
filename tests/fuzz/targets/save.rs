//! Bytes as a save and as a replay. Unpacked files are read too, so no checksum stands in the fuzzer's way.

#![no_main]

use std::time::Instant;

use rummage_engine::{Replay, Save, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(replay) = Replay::read(bytes) {
        replay.eyes().into_iter().for_each(|eyes| drop(replay.seek(replay.frames() / 2, eyes)));
    }
    if let Ok(save) = Save::read(bytes) {
        // Taking a game up runs the rules, whose panics the table must contain. Only one that escapes is a crash.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        if let Ok(mut table) = Table::resume(save, Instant::now()) {
            let spectator = table.add_spectator();
            table.advance(Instant::now());
            while table.poll(spectator).is_some() {}
        }
        std::panic::set_hook(hook);
    }
});
