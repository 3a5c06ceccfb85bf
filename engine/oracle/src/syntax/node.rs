//! Phrases that can turn out to mean nothing where they stand.

use std::ops::{Deref, Range};

/// One way to read some words of a line. A reading that is rejected is not made again.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Stands for the rules that led to it. With none, it is any reading of these words that is ambiguous.
    pub(super) path: Option<u64>,
    pub words: Range<usize>,
}

/// A part of the tree. If it can't be bound or lowered, the line is parsed again without its reading.
#[derive(Clone)]
pub struct Node<T> {
    pub(super) reading: Reading,
    pub(super) tree: Box<T>,
}

impl<T> Node<T> {
    pub fn reading(&self) -> &Reading {
        &self.reading
    }
}

impl<T> Deref for Node<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.tree
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Node<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.tree.fmt(out)
    }
}
