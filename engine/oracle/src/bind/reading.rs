//! Finds the first reading of some words in which every phrase means something.

use std::ops::Range;
use std::rc::Rc;

use super::Context;
use crate::syntax::words::{self, Word};
use crate::syntax::{Node, Parser, Reading};

/// Words that have been parsed this often are unread. Real lines take a tenth of it.
const MAX_PARSES: usize = 200;

impl Context<'_> {
    /// Lowers a part of the tree. If that fails, and not for a part within it, its reading is rejected.
    pub fn read<N, T>(&mut self, node: &Node<N>, lower: impl FnOnce(&mut Self, &N) -> Option<T>) -> Option<T> {
        self.meaningless = None;
        let value = lower(self, node);
        self.settle(node.reading(), value.is_some());
        value
    }

    fn settle(&mut self, reading: &Reading, has_meaning: bool) {
        let inner = self.meaningless.take();
        self.meaningless = (!has_meaning).then(|| inner.unwrap_or_else(|| reading.clone()));
    }

    /// Lowers a phrase that may be absent. One that is there and fails is a failure of the whole.
    pub fn optional<N, T>(
        &mut self,
        phrase: &Option<N>,
        lower: impl FnOnce(&mut Self, &N) -> Option<T>,
    ) -> Option<Option<T>> {
        phrase.as_ref().map_or(Some(None), |phrase| lower(self, phrase).map(Some))
    }

    /// Lowers each of these phrases in turn.
    pub fn each<N, T>(&mut self, phrases: &[N], mut lower: impl FnMut(&mut Self, &N) -> Option<T>) -> Option<Vec<T>> {
        phrases.iter().map(|phrase| lower(self, phrase)).collect()
    }

    /// Parses and lowers a template in rules English, in the present context.
    pub fn expand<N, T>(
        &mut self,
        text: &str,
        parse: impl Fn(&mut Parser) -> Option<N>,
        lower: impl Fn(&mut Self, &N) -> Option<T>,
    ) -> Option<T> {
        self.understand(words::split(text).into(), parse, lower).ok()
    }

    /// Parses and lowers all of these words. Failing that, it gives those that the first reading stopped at.
    pub fn understand<N, T>(
        &mut self,
        words: Rc<[Word]>,
        parse: impl Fn(&mut Parser) -> Option<N>,
        lower: impl Fn(&mut Self, &N) -> Option<T>,
    ) -> Result<T, Range<usize>> {
        let mut stuck = None;
        let mut untried: Vec<Vec<Reading>> = vec![Vec::new()];
        for _ in 0..MAX_PARSES {
            let Some(rejected) = untried.pop() else { break };
            let mut p = Parser::new(self.source, words.clone(), &rejected);
            p.scope.is_static = self.scope.is_static;
            let doubtful = match p.attempt(|p| parse(p).filter(|_| p.at_end())) {
                Some(tree) => {
                    self.meaningless = None;
                    if let Some(value) = self.attempt(|cx| lower(cx, &tree)) {
                        return Ok(value);
                    }
                    stuck.get_or_insert(self.meaningless.as_ref().map_or(0..words.len(), |it| it.words.clone()));
                    self.meaningless.take().into_iter().collect()
                }
                None => {
                    stuck.get_or_insert(p.unreached());
                    p.into_ambiguous()
                }
            };
            untried.extend(doubtful.into_iter().map(|reading| [&rejected[..], &[reading]].concat()));
        }
        Err(stuck.unwrap_or_default())
    }
}
