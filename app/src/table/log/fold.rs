//! Folds a line or a block of lines that repeats into one item, as the lines come.

use std::hash::{DefaultHasher, Hash, Hasher};

/// In items, each of which may itself be a repeat.
const LONGEST_BLOCK: usize = 32;

pub struct Item {
    /// The same for items that are alike.
    likeness: u64,
    pub content: Content,
}

pub enum Content {
    /// By its place in the log.
    Line(usize),
    /// The last of so many blocks that are alike.
    Repeat(usize, Vec<Item>),
}

pub fn push(items: &mut Vec<Item>, place: usize, likeness: u64) {
    items.push(Item { likeness, content: Content::Line(place) });
    while let Some((length, times, replaced)) = repeat_at_end(items) {
        let block = items.split_off(items.len() - length);
        items.truncate(items.len() - replaced);
        let mut hasher = DefaultHasher::new();
        block.iter().for_each(|item| (item.likeness, times).hash(&mut hasher));
        items.push(Item { likeness: hasher.finish(), content: Content::Repeat(times, block) });
    }
}

/// The length of a last block that repeats what is before it, how often it has then come, and how many items that is.
fn repeat_at_end(items: &[Item]) -> Option<(usize, usize, usize)> {
    let newest = items.last()?.likeness;
    (1..items.len().min(LONGEST_BLOCK + 1)).find_map(|length| {
        let (before, last) = items.split_at(items.len() - length);
        let is_like =
            |block: &[Item]| block.len() == length && block.iter().zip(last).all(|(a, b)| a.likeness == b.likeness);
        let previous = before.last()?;
        match &previous.content {
            Content::Repeat(times, block) if is_like(block) => Some((length, times + 1, 1)),
            _ if previous.likeness != newest => None,
            _ => is_like(&before[before.len().checked_sub(length)?..]).then_some((length, 2, length)),
        }
    })
}
