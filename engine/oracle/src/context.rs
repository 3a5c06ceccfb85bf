//! What the words read so far have bound: the things that "it", "that player", "that much" and "X" can mean.

use std::rc::Rc;

use rummage_model::{
    Amount, CardType, CardTypes, Condition, Duration, Effect, EntersWith, Face, Filter, Group, Supertype, Token,
    TypeLine, Variable, Word as Name, Zone,
};

use crate::parser::{Mark, Parser, require};
use crate::words::{self, Word};

/// The face whose text is being read.
pub struct Source {
    pub face: Face,
    /// The ways that it names itself, longest first.
    pub names: Vec<Vec<Word>>,

    /// What it melds into.
    pub melded: Option<std::sync::Arc<Face>>,
}

impl Source {
    pub fn new(face: Face) -> Source {
        let name = words::split(face.name.strip_prefix("A-").unwrap_or(&face.name));
        let mut names = vec![name.clone()];
        // CR 201.5c: a legendary card may go by the start of its name.
        if face.types.supertypes.contains(Supertype::Legendary) {
            names
                .extend((1..name.len()).rev().map(|length| name[..length].to_vec()).filter(|name| is_short_name(name)));
        }
        names.retain(|name| !name.is_empty());
        Source { face, names, melded: None }
    }

    pub fn types(&self) -> &TypeLine {
        &self.face.types
    }

    pub fn is_spell(&self) -> bool {
        self.types().is(CardType::Instant) || self.types().is(CardType::Sorcery)
    }

    /// Whether these words are anywhere in its text.
    pub fn says(&self, words: &str) -> bool {
        self.face.oracle_text.as_ref().is_some_and(|text| text.contains(words))
    }

    pub fn costs_x(&self) -> bool {
        self.face.cost.as_ref().is_some_and(|cost| cost.x_count() > 0)
    }
}

fn is_short_name(name: &[Word]) -> bool {
    let is_type = |word: &Word| {
        rummage_model::Subtype::listed(&word.cased)
            .is_some_and(|subtype| subtype.kind() != rummage_model::SubtypeKind::Planeswalker)
    };
    let is_common = |word: &Word| is_type(word) || ["the", "a", "an", "x", "it"].contains(&word.lower.as_str());
    name.last().is_some_and(|last| last.cased.starts_with(char::is_uppercase)) && !name.iter().all(is_common)
}

/// A set of the sorts of thing that a noun phrase can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort(u8);

impl Sort {
    pub const PLAYER: Sort = Sort(1);
    pub const PERMANENT: Sort = Sort(2);
    pub const CARD: Sort = Sort(4);
    pub const SPELL: Sort = Sort(8);
    pub const ABILITY: Sort = Sort(16);
    pub const MOVABLE: Sort = Sort::PERMANENT.or(Sort::CARD);
    pub const STACK: Sort = Sort::SPELL.or(Sort::ABILITY);
    pub const OBJECT: Sort = Sort::MOVABLE.or(Sort::STACK);
    pub const DAMAGEABLE: Sort = Sort::PLAYER.or(Sort::PERMANENT);
    pub const ANY: Sort = Sort::OBJECT.or(Sort::PLAYER);

    pub const fn or(self, other: Sort) -> Sort {
        Sort(self.0 | other.0)
    }

    pub fn meets(self, other: Sort) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Sort) -> bool {
        self.0 & !other.0 == 0
    }
}

/// Something that was spoken of, and that later words may refer to.
#[derive(Clone, Debug)]
pub struct Mention {
    pub group: Group,
    pub sort: Sort,
    pub plural: bool,
    /// What it was called, which "that creature" must agree with.
    pub nouns: Vec<Filter>,
}

impl Mention {
    pub fn one(group: Group, sort: Sort) -> Mention {
        Mention { group, sort, plural: false, nouns: Vec::new() }
    }

    pub fn player(group: Group) -> Mention {
        Mention::one(group, Sort::PLAYER)
    }

    /// Stands where something was spoken of that has no handle, so that a pronoun does not skip over it.
    pub fn lost(sort: Sort) -> Mention {
        Mention { plural: true, ..Mention::one(Group::Union(Vec::new()), sort) }
    }

    fn is_lost(&self) -> bool {
        matches!(&self.group, Group::Union(parts) if parts.is_empty())
    }

    /// The same thing by another handle.
    pub fn by(&self, group: Group) -> Mention {
        Mention { group, ..self.clone() }
    }

    /// One member of it.
    pub fn member(&self, group: Group) -> Mention {
        Mention { plural: false, ..self.by(group) }
    }

    /// The card types that its nouns name or imply.
    pub fn types(&self) -> CardTypes {
        self.nouns.iter().fold(CardTypes::NONE, |types, noun| types.union(implied_types(noun)))
    }

    pub fn may_be(&self, card_type: CardType) -> bool {
        self.types().is_empty() || self.types().contains(card_type)
    }
}

pub fn implied_types(filter: &Filter) -> CardTypes {
    match filter {
        Filter::Type(card_type) => CardTypes::only(*card_type),
        Filter::Subtype(subtype) => subtype.kind().card_types(),
        Filter::AnyOf(parts) | Filter::AllOf(parts) => {
            parts.iter().fold(CardTypes::NONE, |types, part| types.union(implied_types(part)))
        }
        _ => CardTypes::NONE,
    }
}

#[derive(Clone, Default)]
pub enum X {
    #[default]
    Unbound,
    /// By a cost, or by a "where X is" around it.
    Bound,
    /// It stands for this amount.
    Is(Rc<Amount>),
}

#[derive(Clone, Default)]
pub struct Scope {
    pub x: X,
    /// From an "Until end of turn," at the head of the sentence.
    pub duration: Option<Rc<Duration>>,
    /// Whether the subject's verbs end in -s.
    pub inflected: bool,
    /// Whether continuous effects are being stated by a static ability, not made by a resolution.
    pub is_static: bool,
    /// Whether the word "target" may be used.
    pub may_target: bool,
    /// Whether this is an ability given to another object, in which the card's name does not mean `This`.
    pub granted: bool,
    /// Whether abilities are being given to a card or a spell.
    pub gives_to_card: bool,
    /// Whether this is such an ability, or a token's own.
    pub defines: bool,
    /// Whether this object is entering: "As this enters, ...".
    pub entering: bool,
    /// Whether the instruction being read is joined to the one before by "and".
    pub joined: bool,
    /// Whether it follows a "may".
    pub optional: bool,
    /// What "it" and "that creature" can't mean here, such as the subject of the verb whose object is being read.
    pub excluded: Option<Group>,
    pub variables: u8,
    /// The variable of the instruction being read.
    pub variable: u8,
    /// Where the innermost clause's targets begin, and the innermost ability's mentions and facts.
    pub first_target: usize,
    pub first_mention: usize,
    pub first_fact: usize,
}

/// What one line needs of another line of the same face, or gives to it (CR 607).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Color,
    CreatureType,
    LandType,
    CardType,
    Name,
    Number,
    Player,
    Word(Name),
    Exiled,
    /// An optional or alternative cost, by name.
    Cost(Name),
    /// Objects used to pay an additional cost, by what was done to them: "sacrificed".
    Paid(&'static str),
    /// An additional cost with an X in it.
    X,
    Power,
    Toughness,
}

#[derive(Clone, Debug)]
pub enum Fact {
    /// Something refers to this variable.
    Uses(Variable),
    /// A pronoun meant this entry of the mentions.
    Refers(usize),
    /// This is to be noted before the instruction being read.
    Notes(Variable, Group),
    /// This is to be done before the instruction being read: the choice of "a color of your choice".
    Before(Effect),
    /// These players took up the latest offer to several.
    Takers(Group),
    /// The latest roll of the dice came to this, modifiers included.
    Rolled(Amount),
    /// So many coins were flipped, and this many of the flips were won.
    Flipped(Amount, Amount),
    /// The library was searched, where that was a choice, if this holds.
    SearchedLibrary(Condition),
    /// The latest token to be described.
    Described(Token, EntersWith),
    /// Cards were separated into these piles.
    Piles(Mention, [Group; 2]),
    /// The words that were voted for.
    VoteOptions(Vec<Name>),
    /// A condition compared these, for "the difference".
    Compared(Amount, Amount),
    /// The Army that was chosen (CR 701.47c).
    Amassed(Group),
    /// "repeat this process" sets this variable.
    Repeats(Variable),
    /// A duration stood in the middle of a predicate.
    Lasts(Duration),
    /// The subject was given card types in place of its own.
    SetTypes,
    /// The instruction being read brings this about, to be mentioned after it.
    Produces(Mention),
    /// "destroyed this way": an instruction did this. `open` if its amount was not a fixed number.
    Did {
        verb: &'static str,
        result: Mention,
        variable: Variable,
        open: bool,
    },
    /// The ability's cost did this to these objects.
    Paid(&'static str, Mention),
    /// You have clashed, and won if this holds.
    Clashed(Condition),
    /// The event has an amount, for "that much".
    EventAmount,
    /// The event has two permanents in it. A subject with a name, "equipped creature", goes by that name afterwards.
    Parties {
        subject: Group,
        is_named: bool,
        other: Mention,
    },
    /// These were picked out of a pool, and are not among "the rest".
    Took {
        pool: Mention,
        taken: Group,
    },
    /// What follows is done in place of what was said before: "otherwise", "instead".
    Alternative,
    /// The source and the recipients of the latest damage.
    Damaged(Mention, Vec<Group>),
    /// The clause being read makes variables from this one on.
    ClauseBegins(Variable),
    /// What was mentioned from this entry on was in the branch of an "if".
    Branch(usize),
    UsesX,
    /// X can't be worked out once at the start of the sentence.
    XInPlace,
    XIs(Amount),
    /// The X of a cost is how many counters it removed.
    RemovedX,
    /// A cost has an X in it.
    CostsX,
    UsesDuration,
    /// The text places this object in a zone (CR 113.6b, 113.6m).
    ThisIn(Zone),
    /// "is in the command zone or on the battlefield"
    AlsoInCommandZone,
    /// An earlier part of the ability moves this object off the battlefield.
    ThisLeft,
    Needs(Link),
    Gives(Link),
}

impl Parser<'_> {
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
            first_target: mark.targets,
            first_mention: mark.mentions,
            first_fact: mark.facts,
            ..Scope::default()
        };
        let value = rule(self);
        let mut links = self.facts.split_off(mark.facts);
        links.retain(|fact| !granted && matches!(fact, Fact::Needs(_) | Fact::Gives(_)));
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
