//! On a wide board or a tall stack, English is printed once for all the objects that read alike.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::state::Object;

/// How many different texts are remembered. Like objects come in runs.
const REMEMBERED: usize = 16;

pub(super) struct Texts<'a, T> {
    known: VecDeque<(&'a Object, T)>,
    print: fn(&Object) -> T,
    /// Whether two objects agree in all that `print` reads.
    read_alike: fn(&Object, &Object) -> bool,
}

impl<'a, T: Clone> Texts<'a, T> {
    pub fn new(print: fn(&Object) -> T, read_alike: fn(&Object, &Object) -> bool) -> Texts<'a, T> {
        Texts { known: VecDeque::new(), print, read_alike }
    }

    pub fn of(&mut self, object: &'a Object) -> T {
        if let Some((_, text)) = self.known.iter().find(|(known, _)| (self.read_alike)(known, object)) {
            return text.clone();
        }
        let text = (self.print)(object);
        self.known.push_front((object, text.clone()));
        self.known.truncate(REMEMBERED);
        text
    }
}

fn is_same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

pub(super) fn have_gained_the_same(a: &Object, b: &Object) -> bool {
    a.now.granted == b.now.granted && (a.now.granted.is_empty() || is_same(&a.now.face, &b.now.face))
}

/// For spells and abilities on the stack. Their targets may differ.
pub(super) fn will_do_the_same(a: &Object, b: &Object) -> bool {
    let (Some(one), Some(other)) = (&a.stacked, &b.stacked) else { return false };
    is_same(&a.now.face, &b.now.face)
        && a.is_spell() == b.is_spell()
        && one.parts.len() == other.parts.len()
        && one.parts.iter().zip(&other.parts).all(|(one, other)| is_same(&one.clause, &other.clause))
        && one.triggered == other.triggered
        && one.by_hand == other.by_hand
}
