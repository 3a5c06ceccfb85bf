//! Computer players.
//!
//! Internal to Rummage: nothing here is a stable interface.
