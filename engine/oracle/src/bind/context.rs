//! The state of a walk over one line's tree, in the order of its words.

use rummage_model::{Amount, Effect, Filter, Group, Target, Variable};

use super::{Fact, Link, Mention, Scope, X};
use crate::source::Source;
use crate::syntax::phrase::Sort;
use crate::syntax::{Reading, require};

pub struct Context<'a> {
    pub source: &'a Source,
    /// What the lines above this one give.
    given_above: &'a [Link],
    pub scope: Scope,
    // These three only grow while a phrase is read, so that going back is cutting them short.
    pub targets: Vec<Target>,
    pub mentions: Vec<Mention>,
    pub facts: Vec<Fact>,
    /// The innermost phrase that has just been found to mean nothing.
    pub(super) meaningless: Option<Reading>,
}

/// A place to go back to.
#[derive(Clone)]
pub struct Mark {
    pub scope: Scope,
    pub targets: usize,
    pub mentions: usize,
    pub facts: usize,
}

impl<'a> Context<'a> {
    pub fn new(source: &'a Source, given_above: &'a [Link]) -> Context<'a> {
        let (targets, mentions, facts) = Default::default();
        Context { source, given_above, scope: Scope::default(), targets, mentions, facts, meaningless: None }
    }

    pub fn mark(&self) -> Mark {
        let (targets, mentions, facts) = (self.targets.len(), self.mentions.len(), self.facts.len());
        Mark { scope: self.scope.clone(), targets, mentions, facts }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        self.scope = mark.scope.clone();
        self.targets.truncate(mark.targets);
        self.mentions.truncate(mark.mentions);
        self.facts.truncate(mark.facts);
    }

    /// Runs a rule, and undoes all that it did if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let value = rule(self);
        if value.is_none() {
            self.rewind(&mark);
        }
        value
    }

    /// What this line has given so far, latest first, and then what the lines above it give.
    pub fn given(&self) -> impl Iterator<Item = Link> {
        let own =
            self.facts.iter().rev().filter_map(|fact| if let Fact::Gives(link) = fact { Some(*link) } else { None });
        own.chain(self.given_above.iter().rev().copied())
    }

    pub fn this(&self) -> Mention {
        if self.scope.granted {
            return Mention::one(Group::This, Sort::MOVABLE);
        }
        let sort = if self.source.is_spell() { Sort::SPELL.or(Sort::CARD) } else { Sort::MOVABLE };
        Mention {
            nouns: self.source.types().types.iter().map(Filter::Type).collect(),
            ..Mention::one(Group::This, sort)
        }
    }

    pub fn new_variable(&mut self) -> Option<Variable> {
        let variable = Variable(self.scope.variables);
        self.scope.variables = self.scope.variables.checked_add(1)?;
        Some(variable)
    }

    /// The result of the instruction being read.
    pub fn result(&self) -> Group {
        Group::Remembered(Variable(self.scope.variable))
    }

    /// The mentions within reach, latest first, with their places.
    pub fn recent(&self) -> impl Iterator<Item = (usize, &Mention)> {
        self.mentions.iter().enumerate().skip(self.scope.first_mention).rev()
    }

    /// The latest mention that passes the test.
    pub fn recall(&mut self, test: impl Fn(&Mention) -> bool) -> Option<Mention> {
        let (index, mention) = self.recent().find(|(_, mention)| test(mention))?;
        let mention = Some(mention.clone()).filter(|mention| !mention.is_lost())?;
        self.facts.push(Fact::Refers(index));
        self.uses(&mention.group);
        Some(mention)
    }

    /// Keeps the variables that a handle depends on from being dropped.
    pub fn uses(&mut self, group: &Group) {
        match group {
            Group::Remembered(variable) => self.facts.push(Fact::Uses(*variable)),
            Group::Among(inner, _) | Group::ControllerOf(inner) | Group::OwnerOf(inner) => self.uses(inner),
            Group::Union(parts) => parts.iter().for_each(|part| self.uses(part)),
            _ => {}
        }
    }

    /// If this is the subject of an event with two permanents in it: the other one, and whether the subject has a name.
    pub fn other_party(&self, group: &Group) -> Option<(Mention, bool)> {
        self.known().find_map(|fact| match fact {
            Fact::Parties { subject, is_named, other } if subject == group => Some((other.clone(), *is_named)),
            _ => None,
        })
    }

    /// The facts of this ability, latest first.
    pub fn known(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().skip(self.scope.first_fact).rev()
    }

    pub fn facts_since(&self, mark: &Mark) -> &[Fact] {
        &self.facts[mark.facts..]
    }

    /// Whether anything since the mark refers to a variable made since the mark.
    pub fn uses_own_variable(&self, mark: &Mark) -> bool {
        self.facts_since(mark)
            .iter()
            .any(|fact| matches!(fact, Fact::Uses(variable) if variable.0 >= mark.scope.variables))
    }

    /// The latest instruction that did this: "destroyed".
    pub fn done(&mut self, wanted: &str) -> Option<(Mention, Variable)> {
        let (result, variable) = self.known().find_map(|fact| match fact {
            Fact::Did { verb, result, variable, .. } if *verb == wanted => Some((result.clone(), *variable)),
            _ => None,
        })?;
        self.facts.push(Fact::Uses(variable));
        Some((result, variable))
    }

    pub fn x(&mut self) -> Option<Amount> {
        self.facts.push(Fact::UsesX);
        match &self.scope.x {
            X::Bound => Some(Amount::X),
            X::Is(amount) => Some(Amount::clone(amount)),
            X::Unbound => None,
        }
    }

    pub fn needs(&mut self, link: Link) -> Option<()> {
        // CR 607.1a: a granted ability is not linked to the abilities of the card that grants it.
        let is_own = self.known().any(|fact| matches!(fact, Fact::Gives(given) if *given == link));
        // A keyword that is given to a spell brings its own cost with it.
        require(is_own || !self.scope.granted || self.scope.defines && matches!(link, Link::Cost(_)))?;
        self.facts.push(Fact::Needs(link));
        Some(())
    }

    /// Forgets what was mentioned since the mark, except targets.
    pub fn forget(&mut self, mark: &Mark) {
        let inner = self.mentions.split_off(mark.mentions);
        let first_new = mark.targets.saturating_sub(self.scope.first_target);
        let is_new_target =
            |mention: &Mention| matches!(mention.group, Group::Target(n) if usize::from(n) >= first_new);
        self.mentions.extend(inner.into_iter().filter(is_new_target));
    }

    /// Runs a rule whose mentions later words cannot refer to.
    pub fn aside<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let value = rule(self)?;
        self.forget(&mark);
        Some(value)
    }

    /// The same, except that a permanent that it names is kept if no object has been spoken of before: "As long as there
    /// is a counter on this creature, it ..."
    pub fn aside_but_named<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mark, is_first) = (self.mark(), self.recent().all(|(_, it)| it.sort == Sort::PLAYER));
        let value = rule(self)?;
        let mut inner = self.mentions.iter().skip(mark.mentions);
        let named = inner.rfind(|it| matches!(it.group, Group::This | Group::Attached)).filter(|_| is_first).cloned();
        self.forget(&mark);
        self.mentions.extend(named);
        Some(value)
    }

    /// Runs a rule in which "it" or "they" is this.
    pub fn about<T>(&mut self, mention: Mention, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.aside(|p| {
            p.mentions.push(mention);
            rule(p)
        })
    }

    /// Runs a rule for what a subject blocks, fights, copies or is related to.
    pub fn opposite<T>(&mut self, subject: &Group, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.excluding(Some(subject.clone()), rule)
    }

    /// Runs a rule in which a pronoun can mean anything but this.
    pub fn excluding<T>(&mut self, group: Option<Group>, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.scoped(|scope| scope.excluded = group, rule)
    }

    /// Runs a rule with a change of scope, which ends with it.
    pub fn scoped<T>(
        &mut self,
        change: impl FnOnce(&mut Scope),
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = self.scope.clone();
        change(&mut self.scope);
        let value = rule(self);
        self.scope = Scope { variables: self.scope.variables, ..outer };
        value
    }

    /// Runs a rule for an ability of its own, which can refer to nothing outside it.
    pub fn apart<T>(&mut self, granted: bool, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        self.scope = Scope {
            granted,
            defines: granted && (self.scope.gives_to_card || self.scope.defines),
            has_granter: granted && self.scope.has_granter && !self.scope.granted,
            first_target: mark.targets,
            first_mention: mark.mentions,
            first_fact: mark.facts,
            ..Scope::default()
        };
        let value = rule(self);
        let mut links = self.facts.split_off(mark.facts);
        links.retain(|fact| !granted && matches!(fact, Fact::Needs(_) | Fact::Gives(_) | Fact::AsCast(_)));
        self.facts.extend(links);
        self.targets.truncate(mark.targets);
        self.mentions.truncate(mark.mentions);
        self.scope = mark.scope;
        value
    }

    /// Has a group noted before the instruction being read, and gives the handle for it.
    pub fn note(&mut self, group: Group) -> Option<Group> {
        let variable = self.new_variable()?;
        self.facts.push(Fact::Notes(variable, group));
        Some(Group::Remembered(variable))
    }

    /// Has a choice made on resolution, before the instruction being read.
    pub fn beforehand(&mut self, effect: Effect) -> Option<()> {
        require(self.scope.may_target && !self.scope.is_static)?;
        self.facts.push(Fact::Before(effect));
        Some(())
    }

    /// Has you choose one of a group beforehand, and gives the handle for it.
    pub fn pick(&mut self, from: Group) -> Option<Group> {
        let (variable, chosen) = self.used_variable()?;
        let choose = Effect::Choose { who: Group::You, choice: rummage_model::Choice::one(from) };
        self.beforehand(Effect::Remember(variable, Box::new(choose))).map(|()| chosen)
    }

    /// The latest fact that means something to `read`.
    pub fn latest<T>(&self, read: impl Fn(&Fact) -> Option<T>) -> Option<T> {
        self.known().find_map(read)
    }

    /// The same for a handle that is used at once.
    pub fn keep(&mut self, group: Group) -> Option<Group> {
        let kept = self.note(group)?;
        self.uses(&kept);
        Some(kept)
    }

    /// A variable that is sure to be referred to, and its handle.
    pub fn used_variable(&mut self) -> Option<(Variable, Group)> {
        let variable = self.new_variable()?;
        self.facts.push(Fact::Uses(variable));
        Some((variable, Group::Remembered(variable)))
    }

    /// Takes the notes that were asked for since the mark.
    pub fn take_notes(&mut self, mark: &Mark) -> Vec<Effect> {
        let mut notes = Vec::new();
        for fact in self.facts.split_off(mark.facts) {
            match fact {
                Fact::Notes(variable, group) => notes.push(Effect::Remember(variable, Box::new(Effect::Bind(group)))),
                Fact::Before(effect) => notes.push(effect),
                other => self.facts.push(other),
            }
        }
        notes
    }
}
