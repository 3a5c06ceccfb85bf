//! Tests that cross crates.
//!
//! Internal to Rummage: nothing here is a stable interface.
