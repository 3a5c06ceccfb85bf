//! Game state, the Comprehensive Rules, prompts and per-seat views.
//!
//! Internal to Rummage: nothing here is a stable interface.
