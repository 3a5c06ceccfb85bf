//! Everything that touches the network.
//!
//! Internal to Rummage: nothing here is a stable interface.
