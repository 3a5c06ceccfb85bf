//! The card database, decklists and deck legality.
//!
//! Internal to Rummage: nothing here is a stable interface.
