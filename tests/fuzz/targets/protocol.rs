//! Bytes from a peer, as each kind of message.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rummage_net::decode_everything(bytes);
});
