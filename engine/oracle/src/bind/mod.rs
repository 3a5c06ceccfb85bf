//! The second stage: what each reference means. `reference.rs` states the rules.
//!
//! A reference stands for a target, a participant in an event or a variable, and those are made by lowering. So the two
//! stages go through the tree together: `lower` tells the [`Context`] what each phrase brings in, and asks it what each
//! leaf means.

mod context;
mod fact;
mod link;
mod mention;
mod reading;
pub mod reference;
mod scope;

pub use context::{Context, Mark};
pub use fact::Fact;
pub use link::Link;
pub use mention::{Mention, implied_types};
pub use scope::{Scope, X};
