//! The subcommands that need no window and no network.
//!
//! Internal to Rummage: nothing here is a stable interface.
