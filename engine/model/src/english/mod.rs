//! Prints the model as English.

use crate::Face;

/// The abilities of a face, a line each.
pub fn face(_face: &Face) -> String {
    String::new()
}
