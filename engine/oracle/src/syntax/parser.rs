//! A cursor over the words of a line, with backtracking.
//!
//! A rule that fails may leave the cursor anywhere, so a caller that has another way to go runs it through
//! [`Parser::attempt`].

use std::rc::Rc;

use super::node::{Node, Reading};
use super::words::Word;
use crate::source::Source;

/// A line that takes more attempts than this, or nests deeper, is unread. Real lines take a tenth of each.
const MAX_ATTEMPTS: u32 = 200_000;
const MAX_DEPTH: u32 = 160;

pub struct Parser<'a> {
    pub source: &'a Source,
    pub scope: Scope,
    words: Rc<[Word]>,
    at: usize,
    furthest: usize,
    attempts: u32,
    depth: u32,
    exhausted: bool,
    /// Stands for the attempts that are under way, and for how many each has made.
    path: u64,
    rejected: &'a [Reading],
    ambiguous: Vec<Reading>,
}

/// What the words around a phrase say of its form.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// Whether the subject's verbs end in -s.
    pub inflected: bool,
    /// Whether the instruction being read is joined to the one before by "and".
    pub joined: bool,
    /// Whether it follows a "may".
    pub optional: bool,
    /// Whether it is a statement of what is so, not an instruction.
    pub is_static: bool,
    /// The name of the token whose abilities are being read.
    pub token_name: Option<rummage_model::Word>,
}

/// A place to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    at: usize,
    scope: Scope,
}

/// The first of these rules that succeeds.
macro_rules! first {
    ($p:expr, $($rule:expr),+ $(,)?) => { None$(.or_else(|| $p.attempt($rule)))+ };
}
pub(crate) use first;

/// The same, as a [`Node`]: if that reading means nothing, the next rule has its turn.
macro_rules! node {
    ($p:expr, $($rule:expr),+ $(,)?) => { None$(.or_else(|| $p.node($rule)))+ };
}
pub(crate) use node;

/// Fails the rule unless this holds.
pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, words: Rc<[Word]>, rejected: &'a [Reading]) -> Parser<'a> {
        Parser {
            source,
            scope: Scope::default(),
            words,
            at: 0,
            furthest: 0,
            attempts: 0,
            depth: 0,
            exhausted: false,
            path: 0,
            rejected,
            ambiguous: Vec::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { at: self.at, scope: self.scope }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        (self.at, self.scope) = (mark.at, mark.scope);
    }

    /// Runs a rule, and goes back if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mark, path) = self.begin()?;
        let result = rule(self);
        self.end(&mark, path, result.is_some()).and(result)
    }

    fn begin(&mut self) -> Option<(Mark, u64)> {
        self.attempts += 1;
        self.exhausted |= self.attempts > MAX_ATTEMPTS || self.depth > MAX_DEPTH;
        require(!self.exhausted)?;
        let path = self.path;
        self.path = (path.rotate_left(23) ^ 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.depth += 1;
        Some((self.mark(), path))
    }

    fn end(&mut self, mark: &Mark, path: u64, succeeded: bool) -> Option<()> {
        self.depth -= 1;
        self.path = path.wrapping_add(1);
        if !succeeded || self.exhausted {
            self.rewind(mark);
            return None;
        }
        Some(())
    }

    /// Attempts a rule whose reading may be rejected.
    pub fn node<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<Node<T>> {
        let (path, start) = (Some(self.path), self.at);
        self.attempt(|p| {
            let tree = Box::new(rule(p)?);
            let reading = Reading { path, words: start..p.at };
            (!p.rejected.contains(&reading)).then_some(Node { reading, tree })
        })
    }

    /// Attempts a rule for words that may belong to an outer phrase. If the line then fails, they are left to that.
    pub fn ambiguous<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        self.attempt(|p| {
            let tree = rule(p)?;
            let reading = Reading { path: None, words: start..p.at };
            require(!p.rejected.contains(&reading))?;
            if !p.ambiguous.contains(&reading) {
                p.ambiguous.push(reading);
            }
            Some(tree)
        })
    }

    /// The ambiguous readings that were made, in order.
    pub fn into_ambiguous(self) -> Vec<Reading> {
        self.ambiguous
    }

    /// Runs a rule with a change of scope, which ends with it.
    pub fn scoped<T>(
        &mut self,
        change: impl FnOnce(&mut Scope),
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = self.scope;
        change(&mut self.scope);
        let tree = rule(self);
        self.scope = outer;
        tree
    }

    /// Attempts a rule that follows these words.
    pub fn after<T>(&mut self, pattern: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let end = self.match_at(self.at, pattern)?;
        self.attempt(|p| {
            p.move_to(end);
            rule(p)
        })
    }

    /// Whether the rule would succeed here.
    pub fn sees<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let mark = self.mark();
        let seen = self.attempt(rule).is_some();
        self.rewind(&mark);
        seen
    }

    /// Runs a rule over the whole of other words.
    pub fn within<T>(&mut self, words: Vec<Word>, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let outer = (std::mem::replace(&mut self.words, words.into()), self.at, self.furthest);
        self.at = 0;
        let result = self.attempt(|p| rule(p).filter(|_| p.at_end()));
        (self.words, self.at, self.furthest) = outer;
        result
    }

    /// Where a pattern that starts at this word ends. In a pattern, `a|b` is either word and `a?` is optional.
    fn match_at(&self, mut at: usize, pattern: &str) -> Option<usize> {
        let mut rest = pattern.as_bytes();
        while !rest.is_empty() {
            let length = rest.iter().position(|byte| *byte == b' ').unwrap_or(rest.len());
            let part = &rest[..length];
            let options = part.strip_suffix(b"?").unwrap_or(part);
            let word = self.word_at(at).as_bytes();
            if options.split(|byte| *byte == b'|').any(|option| option == word) {
                at += 1;
            } else if options.len() == part.len() {
                return None;
            }
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        Some(at)
    }

    fn move_to(&mut self, at: usize) {
        self.at = at.min(self.words.len());
        self.furthest = self.furthest.max(self.at);
    }

    pub fn at(&self, pattern: &str) -> bool {
        self.match_at(self.at, pattern).is_some()
    }

    pub fn eat(&mut self, pattern: &str) -> bool {
        self.match_at(self.at, pattern).map(|end| self.move_to(end)).is_some()
    }

    pub fn expect(&mut self, pattern: &str) -> Option<()> {
        require(self.eat(pattern))
    }

    /// The value of the first pattern that matches.
    pub fn table<T: Clone>(&mut self, rows: &[(&str, T)]) -> Option<T> {
        rows.iter().find(|(pattern, _)| self.eat(pattern)).map(|(_, value)| value.clone())
    }

    /// Takes the next word if it means something to `read`.
    pub fn word<T>(&mut self, read: impl FnOnce(&Word) -> Option<T>) -> Option<T> {
        let value = read(self.words.get(self.at)?)?;
        self.skip(1);
        Some(value)
    }

    pub fn skip(&mut self, count: usize) {
        self.move_to(self.at + count);
    }

    fn word_at(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.lower)
    }

    pub fn peek(&self) -> &str {
        self.word_at(self.at)
    }

    pub fn rest(&self) -> &[Word] {
        &self.words[self.at..]
    }

    pub fn since(&self, mark: &Mark) -> &[Word] {
        &self.words[mark.at..self.at]
    }

    /// Whether these words were read since the mark.
    pub fn said(&self, mark: &Mark, pattern: &str) -> bool {
        (mark.at..self.at).any(|at| self.match_at(at, pattern).is_some_and(|end| end <= self.at))
    }

    /// Whether these words came earlier in the line.
    pub fn has_read(&self, pattern: &str) -> bool {
        self.said(&Mark { at: 0, scope: self.scope }, pattern)
    }

    pub fn at_end(&self) -> bool {
        self.at == self.words.len()
    }

    /// Whether the full stop was inside the quotation that has just closed.
    pub fn after_quoted_stop(&self) -> bool {
        self.at >= 2 && self.match_at(self.at - 2, ". \"").is_some()
    }

    pub fn at_stop(&self) -> bool {
        self.at_end() || self.after_quoted_stop() || self.at(".")
    }

    /// The end of a sentence.
    pub fn stop(&mut self) -> Option<()> {
        require(self.eat(".") || self.at_stop())
    }

    pub fn follows(&self, pattern: &str) -> bool {
        self.at > 0 && self.match_at(self.at - 1, pattern).is_some()
    }

    /// Steps back before the word that was just read.
    pub fn step_back(&mut self) {
        self.at = self.at.saturating_sub(1);
    }

    /// Steps back before the full stop that was just read.
    pub fn unread_stop(&mut self) {
        if self.at > 0 && self.word_at(self.at - 1) == "." {
            self.at -= 1;
        }
    }

    /// Whether these words come later in this sentence, outside quotations.
    pub fn ahead(&self, pattern: &str) -> bool {
        let mut quoted = false;
        for at in self.at..self.words.len() {
            match self.word_at(at) {
                "." if !quoted || self.word_at(at + 1) == "\"" => return false,
                "\"" => quoted = !quoted,
                _ if !quoted && self.match_at(at, pattern).is_some() => return true,
                _ => {}
            }
        }
        false
    }

    /// Whether these words come anywhere later in the line.
    pub fn comes(&self, pattern: &str) -> bool {
        (self.at..self.words.len()).any(|at| self.match_at(at, pattern).is_some())
    }

    /// The words that no rule got past.
    pub fn unreached(&self) -> std::ops::Range<usize> {
        self.furthest..self.words.len()
    }

    /// "A", "A and B", "A, B, and C", with this conjunction.
    pub fn list<T>(&mut self, conjunction: &str, mut rule: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&mut rule)?];
        let rest = self.attempt(|p| {
            let mut rest = Vec::new();
            while let Some(item) = p.after(",", &mut rule) {
                rest.push(item);
            }
            require(rest.is_empty() || p.eat(","))?;
            p.expect(conjunction)?;
            rest.push(rule(p)?);
            Some(rest)
        });
        items.extend(rest.into_iter().flatten());
        Some(items)
    }
}
