//! Replacement and prevention effects.

pub mod entering;
pub mod instead;
pub mod prevention;
pub mod would;
