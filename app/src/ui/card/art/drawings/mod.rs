//! Line drawings, as data.
//!
//! Lengths are about hundredths of a drawing's height. Up is negative, and what has a face looks to the right. What
//! stands has its feet at height 0, and what floats has its middle there.

// A drawing reads best with several parts to a row.
#[rustfmt::skip]
pub mod beasts;
#[rustfmt::skip]
pub mod keywords;
#[rustfmt::skip]
pub mod monsters;
#[rustfmt::skip]
pub mod people;
#[rustfmt::skip]
pub mod places;
#[rustfmt::skip]
pub mod signs;
#[rustfmt::skip]
pub mod things;

/// From the back to the front.
pub type Drawing = &'static [Part];

/// What a part is made of. Each picture has its own colours for these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Ink,
    Coat,
    /// The coat, in shadow.
    Shade,
    Trim,
    Pale,
    Metal,
    Skin,
    Leaf,
    Wood,
    Fire,
    Light,
}

/// The first two numbers are a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A curve with round ends, through points that each have a half width.
    Line(Paint, &'static [(i16, i16, i16)]),
    Fill(Paint, &'static [(i16, i16)]),
    Disc(Paint, i16, i16, i16),
    Oval(Paint, i16, i16, i16, i16),
    /// With its radius and its width.
    Ring(Paint, i16, i16, i16, i16),
    Eye(i16, i16, i16),
    /// A light with a glow about it.
    Spark(i16, i16, i16),
    /// On both sides of the upright line at this x.
    Mirrored(i16, Drawing),
    /// So many times about a place.
    Around(i16, i16, i16, Drawing),
    With(Drawing),
    /// At a place, in a size in percent that mirrors it if negative, and turned clockwise by degrees.
    Placed(Drawing, i16, i16, i16, i16),
}
