//! Noun phrases: a determiner and a description, a target, or a reference.

use super::coordination::Conjunction;
use super::noun::{self, Description};
use super::portion::{graveyard_top, half, library_top, one_of_the_tied, part};
use super::reference::{self, Holder, Pointer, Reference};
pub use super::sort::Sort;
use super::target::{Target, target};
use crate::syntax::amount::{ForEach, Rounding, for_each, rounded, small_count};
use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::prelude::*;

pub type NounPhrase = Node<Wanted>;

/// A phrase in a place that takes only these sorts.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub want: Sort,
    pub form: Node<Form>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Reference(Reference),
    /// "its controller"
    Holder(Holder),
    Target(Target),
    /// "the top three cards of your library". `of_one` unless it is of several libraries.
    Top {
        count: Amount,
        owner: Possessive,
        of_one: bool,
    },
    TopHalf(Possessive, Rounding),
    /// "the top creature card of your graveyard"
    TopOfGraveyard(u8, Description, Possessive),
    /// "half the creatures they control, rounded down"
    Half(Description, Rounding),
    /// "a creature card and/or a land card"
    Choices(Vec<NounPhrase>, Conjunction),
    Part(Part),
    YourOpponents(Determiner),
    /// "each of that player's opponents"
    OpponentsOf(Determiner, Possessive),
    YourTeam(Determiner),
    /// "each of your teammates"
    YourTeammates,
    /// "the bottom card of your graveyard"
    BottomOfGraveyard(Possessive),
    /// "the bottom card of their library"
    BottomOfLibrary(Possessive),
    YourRingBearer,
    YourCommander,
    YourCommanders,
    Described {
        determiner: Determiner,
        another: bool,
        things: Description,
    },
    /// "a red source of your choice"
    SourceOfYourChoice(Description, Option<Node<Chosen>>),
    /// "a number of Plains cards equal to the difference"
    NumberOf(Description, Amount),
    /// Joined by "and" if `all`, and else by "or".
    List {
        parts: Vec<NounPhrase>,
        all: bool,
    },
}

/// "one of them"
#[derive(Clone, Debug)]
pub struct Part {
    pub determiner: Determiner,
    /// It is left out in "put two into your hand".
    pub of: Option<Reference>,
    pub you_control: Option<bool>,
    /// "each of those creatures with flying"
    pub with: Option<super::having::With>,
    pub from_your_graveyard: bool,
    /// "any of them that are Walls"
    pub that: Option<Node<super::filter::ObjectModifier>>,
    /// "any of those cards you didn't play"
    pub unplayed: bool,
}

#[derive(Clone, Debug)]
pub enum Determiner {
    /// "each creature", "all creatures"
    Each,
    /// "creatures"
    Bare,
    /// "a creature", "up to two creatures"
    Some(Count),
    /// "one or more creatures"
    AtLeast(u8),
}

#[derive(Clone, Debug)]
pub enum Count {
    Exactly(Amount),
    UpTo(Amount),
    AnyNumber,
    Between(u8, u8),
}

impl Count {
    pub const ONE: Count = Count::Exactly(Amount::ONE);

    fn is_one(&self) -> bool {
        matches!(self, Count::Exactly(Amount::Is(1)))
    }

    fn is_plural(&self) -> bool {
        !matches!(self, Count::Exactly(Amount::Is(1)) | Count::UpTo(Amount::Is(1)))
    }
}

impl Wanted {
    /// What its words allow it to be.
    pub fn sort(&self) -> Sort {
        match &*self.form {
            Form::Reference(pointer) => pointer.sort(),
            Form::Holder(_) | Form::YourTeam(_) | Form::YourOpponents(_) | Form::OpponentsOf(..) => Sort::PLAYER,
            Form::Target(target) => target.sort(),
            Form::Top { .. } | Form::TopHalf(..) => Sort::CARD,
            Form::Part(_) => Sort::OBJECT,
            Form::YourTeammates => Sort::PLAYER,
            Form::BottomOfGraveyard(_) | Form::BottomOfLibrary(_) => Sort::CARD,
            Form::TopOfGraveyard(..) => Sort::CARD,
            Form::Half(things, _) => things.sort(),
            Form::Choices(parts, _) => parts.iter().map(|part| part.sort()).reduce(Sort::or).unwrap_or(self.want),
            Form::YourRingBearer | Form::YourCommander => Sort::PERMANENT,
            Form::YourCommanders => Sort::MOVABLE,
            Form::Described { things, .. } | Form::SourceOfYourChoice(things, _) | Form::NumberOf(things, _) => {
                things.sort()
            }
            Form::List { parts, .. } => parts.iter().map(|part| part.sort()).reduce(Sort::or).unwrap_or(self.want),
        }
    }

    /// A reference or a target has none.
    fn determiner(&self) -> Option<Determiner> {
        match &*self.form {
            Form::Reference(_) | Form::Holder(_) | Form::Target(_) | Form::SourceOfYourChoice(..) => None,
            Form::Top { .. } | Form::TopHalf(..) => Some(Determiner::Each),
            Form::Part(Part { determiner, .. })
            | Form::YourOpponents(determiner)
            | Form::OpponentsOf(determiner, _)
            | Form::YourTeam(determiner)
            | Form::Described { determiner, .. } => Some(determiner.clone()),
            Form::YourRingBearer | Form::YourCommanders => Some(Determiner::Bare),
            Form::YourCommander => Some(Determiner::Some(Count::ONE)),
            Form::YourTeammates | Form::BottomOfGraveyard(_) | Form::BottomOfLibrary(_) => Some(Determiner::Each),
            Form::TopOfGraveyard(count, ..) => Some(Determiner::Some(Count::Exactly(Amount::Is((*count).into())))),
            Form::Choices(_, Conjunction::Or) => Some(Determiner::Some(Count::ONE)),
            Form::Half(..) | Form::Choices(..) => Some(Determiner::Some(Count::AnyNumber)),
            Form::NumberOf(_, count) => Some(Determiner::Some(Count::Exactly(count.clone()))),
            Form::List { parts, all } => {
                parts.iter().find_map(|part| part.determiner()).or((!all).then_some(Determiner::Some(Count::ONE)))
            }
        }
    }

    /// Whether it is taken from earlier objects, whose sort its words don't tell.
    fn has_pool(&self) -> bool {
        match &*self.form {
            Form::Part(_) => true,
            Form::Described { things, .. } | Form::NumberOf(things, _) => things.has_pool(),
            _ => false,
        }
    }

    /// Its description, if it is a determiner and a description.
    pub fn description_mut(&mut self) -> Option<&mut Description> {
        if let Form::Described { things, .. } = &mut *self.form.tree { Some(things) } else { None }
    }

    pub fn is_known(&self) -> bool {
        self.determiner().is_none()
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.determiner(), Some(Determiner::Each | Determiner::Bare))
    }

    pub fn is_each(&self) -> bool {
        matches!(self.determiner(), Some(Determiner::Each))
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.determiner(), Some(Determiner::Some(_)))
    }

    /// Whether any one member of it will do.
    pub fn is_any(&self) -> bool {
        match self.determiner() {
            None | Some(Determiner::Bare) => true,
            Some(Determiner::Some(count)) => count.is_one(),
            Some(Determiner::Each | Determiner::AtLeast(_)) => false,
        }
    }

    pub fn at_least(&self) -> Option<u8> {
        if let Some(Determiner::AtLeast(least)) = self.determiner() { Some(least) } else { None }
    }

    pub fn is_target(&self) -> bool {
        matches!(*self.form, Form::Target(_))
    }

    fn pointer(&self) -> Option<&Pointer> {
        if let Form::Reference(pointer) = &*self.form { Some(pointer) } else { None }
    }

    pub fn is_you(&self) -> bool {
        matches!(self.pointer(), Some(Pointer::You))
    }

    pub fn is_plural(&self) -> bool {
        match (&*self.form, self.determiner()) {
            (Form::Reference(pointer), _) => pointer.is_plural(),
            (Form::Target(target), _) => target.count.is_plural(),
            (Form::Top { count, of_one, .. }, _) => count.fixed() != Some(1) || !of_one,
            (Form::List { parts, all }, _) => *all || parts.iter().any(|part| part.is_plural()),
            (Form::Described { things, .. }, Some(Determiner::Each)) => things.is_plural(),
            (Form::YourOpponents(_) | Form::OpponentsOf(..) | Form::YourTeam(_), determiner) => {
                matches!(determiner, Some(Determiner::Bare))
            }
            (Form::YourRingBearer, _) | (_, None) => false,
            (_, Some(Determiner::Some(count))) => count.is_plural(),
            (_, Some(_)) => true,
        }
    }
}

/// `its controller`, `that creature`, `target player`, `each Elf you control`
pub fn phrase(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    if want.meets(Sort::PLAYER)
        && (p.at("its|his|her") || p.at("the owner|controller") || p.ahead("'s controller|owner"))
        && let Some(holder) =
            p.node(|p| Some(Wanted { want, form: p.node(|p| reference::holder(p).map(Form::Holder))? }))
    {
        return Some(holder);
    }
    simple(p, want)
}

/// `it`, `target creature`
pub fn known(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    phrase(p, want).filter(|phrase| phrase.is_known())
}

/// `it`, `all creatures`
pub fn listed(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    phrase(p, want).filter(|phrase| phrase.is_known() || phrase.is_whole())
}

/// `it`, `a creature`, `creatures`
pub fn matched(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    phrase(p, want).filter(|phrase| phrase.is_any())
}

/// One of some things, where other words stand for the "a".
///
/// `instant spell`
pub fn one_of(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    let things = noun::description(p, false).filter(|it| it.sort().within(want) && !it.is_plural())?;
    let form =
        p.node(|_| Some(Form::Described { determiner: Determiner::Some(Count::ONE), another: false, things }))?;
    p.node(|_| Some(Wanted { want, form }))
}

/// A phrase that is not "its controller".
///
/// `that creature ['s controller]`
pub fn simple(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    p.node(|p| {
        if let Some(form) = p.node(|p| reference::reference(p, want).map(Form::Reference)) {
            return Some(Wanted { want, form });
        }
        let form = node!(
            p,
            |p| target(p).map(Form::Target),
            library_top,
            graveyard_top,
            half,
            part,
            yours,
            one_of_the_tied,
            determined,
            numbered
        )?;
        let phrase = Wanted { want, form };
        let sort = phrase.sort();
        require(if phrase.has_pool() { sort.or(Sort::OBJECT).meets(want) } else { sort.within(want) }).map(|()| phrase)
    })
}

/// `each creature and each player`, `you [and you gain 2 life]`
pub fn phrases(p: &mut Parser, want: Sort, conjunction: &str) -> Option<NounPhrase> {
    let mut is_first = true;
    // "by a spell or by a planeswalker"
    let preposition = ["by", "to"].into_iter().find(|word| p.follows(word));
    let mut parts = p.list(conjunction, |p| {
        if let Some(again) = preposition.filter(|_| !is_first && !p.follows(",")) {
            p.eat(again);
        }
        let part = phrase(p, want)?;
        // In "... and you gain 2 life" the phrase is the next clause's subject.
        let is_subject = conjunction != "or|and/or" && !p.at("becomes the target") && at_verb(p);
        require(std::mem::take(&mut is_first) || !is_subject && !p.at("'s")).map(|()| part)
    })?;
    if parts.len() == 1 {
        return parts.pop();
    }
    let all = conjunction.starts_with("and");
    require(may_be_joined(&parts, all))?;
    p.node(|p| Some(Wanted { want, form: p.node(|_| Some(Form::List { parts, all }))? }))
}

fn may_be_joined(parts: &[NounPhrase], all: bool) -> bool {
    let Some(first) = parts.iter().find(|part| !part.is_known()) else { return true };
    let agrees = |part: &NounPhrase| {
        part.is_known()
            || part.is_whole() && !first.is_choice()
            || part.is_choice() && first.is_choice()
            || part.at_least().is_some() && part.at_least() == first.at_least()
    };
    // "All lands or all creatures" is a choice, not both.
    let suits = if all { !first.is_choice() } else { !first.is_each() };
    suits && parts.iter().all(|part| agrees(part) && !part.has_pool())
}

/// `this creature and that creature`, `you or a planeswalker you control`
pub fn objects(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    first!(p, |p| phrases(p, want, "and").filter(|_| !p.at(",? or|and/or")), |p| phrases(p, want, "or"))
}

pub(super) fn at_verb(p: &Parser) -> bool {
    p.at("gain|gains|lose|loses|draw|draws|get|gets|discard|discards|create|creates|sacrifice|sacrifices|mill|mills")
        || p.at("deal|deals|may|can't|has|have|put|puts|scry|becomes|become|exile|exiles|return|returns")
        || p.at("tap|untap|reveals|doesn't|assigns")
}

/// `up to two`, `any number of`, `one or two`, `three`
pub fn count(p: &mut Parser) -> Option<Count> {
    if let Some(most) = p.after("up to", number) {
        return Some(Count::UpTo(most));
    }
    let fixed = p.table(&[
        ("any number of", Count::AnyNumber),
        ("one or two", Count::Between(1, 2)),
        ("one , two , or three", Count::Between(1, 3)),
    ]);
    fixed.or_else(|| p.attempt(number).map(Count::Exactly))
}

/// `your opponents`, `your commander`
/// `each of that player's opponents`
fn yours(p: &mut Parser) -> Option<Form> {
    let opponents_of = |p: &mut Parser| {
        let determiner = p.table(&[("each of", Determiner::Each), ("one of", Determiner::Some(Count::ONE))])?;
        let whose = possessive(p).filter(|whose| !whose.is_your() && p.eat("opponents"))?;
        Some(Form::OpponentsOf(determiner, whose))
    };
    if p.at("each|one of that|its|their")
        && let Some(form) = p.attempt(opponents_of)
    {
        return Some(form);
    }
    // A team holds things together, but does nothing as one.
    if p.at("your team controls|owns") && p.eat("your team") {
        return Some(Form::YourTeam(Determiner::Bare));
    }
    if p.at("your team gained|lost life this turn") && p.eat("your team") {
        return Some(Form::YourTeam(Determiner::Some(Count::ONE)));
    }
    let determiner = p.table(&[
        ("your opponents", Determiner::Bare),
        ("each of your opponents", Determiner::Each),
        ("one of your opponents", Determiner::Some(Count::ONE)),
        ("one or more of your opponents", Determiner::AtLeast(1)),
    ]);
    determiner.map(Form::YourOpponents).or_else(|| {
        p.table(&[
            ("your ring-bearer", Form::YourRingBearer),
            ("each of your teammates", Form::YourTeammates),
            ("your commanders", Form::YourCommanders),
            ("your commander", Form::YourCommander),
        ])
    })
}

/// `a`, `each`, `two or more`, `up to three`, `[creatures]`
fn determiner(p: &mut Parser) -> Option<Determiner> {
    const AFTER_ANY: &str =
        "any player|opponent|creature|artifact|land|nonland|enchantment|permanent|planeswalker|equipment|source|card";
    if p.eat("a|an|another") || p.at(AFTER_ANY) && p.eat("any") {
        return Some(Determiner::Some(Count::ONE));
    }
    // "the creatures sacrificed this way", "the cards in your hand"
    let is_definite = |p: &mut Parser| noun::description(p, false).filter(|things| things.is_definite());
    if !p.at("each of") && p.eat("each|all the?") || p.sees(|p| p.after("the", is_definite)) && p.eat("the") {
        return Some(Determiner::Each);
    }
    if let Some(least) =
        first!(p, |p| small_count(p).filter(|_| p.eat("or more")), |p| p.after("at least", small_count))
    {
        return Some(Determiner::AtLeast(least));
    }
    p.eat("each of");
    p.eat("exactly");
    Some(p.attempt(count).map_or(Determiner::Bare, Determiner::Some))
}

/// `each creature`, `another Elf`, `two or more creatures`, `creatures`, `a red source of your choice`
fn determined(p: &mut Parser) -> Option<Form> {
    let another = p.at("another");
    let determiner = determiner(p)?;
    let (is_x, start) = (p.follows("x"), p.mark());
    let mut things = noun::description(p, matches!(determiner, Determiner::Each))?;
    if matches!(determiner, Determiner::Some(_)) {
        p.after("of their choice", |p| noun::further_modifiers(p, &mut things));
    }
    match &determiner {
        Determiner::Some(count) => {
            // "A card from each opponent's graveyard" is a choice for each of them.
            require(!p.said(&start, "from each") || things.is_from_each_graveyard())?;
            let is_source = things.sort() == Sort::OBJECT
                || p.at("of your choice would deal")
                || p.at("of your choice with") && p.ahead("would deal");
            if count.is_one() && is_source && p.eat("of your choice") {
                let mut things = things;
                while p.at("with|that")
                    && let Some(modifier) = super::filter::modifier(p, &things)
                {
                    things.tree.modifiers.push(modifier);
                }
                return Some(Form::SourceOfYourChoice(things, p.node(|p| p.after("of", chosen))));
            }
            require(count.is_plural() || is_x || !things.is_plural())?;
        }
        Determiner::AtLeast(1) if p.has_read("and/or at least one") => {}
        Determiner::Bare | Determiner::AtLeast(_) => require(things.may_be_plural())?,
        Determiner::Each => {}
    }
    Some(Form::Described { determiner, another, things })
}

/// `a number of Plains cards equal to the difference`
fn numbered(p: &mut Parser) -> Option<Form> {
    let things = p.after("a number of", |p| noun::description(p, false))?;
    Some(Form::NumberOf(things, p.after("equal to", amount)?))
}

/// What follows the object of a verb that picks it.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    pub at_random: bool,
    pub for_each: ForEach,
}

/// `at random`, `of their choice for each Swamp you control`
pub fn ending(p: &mut Parser, object: &NounPhrase) -> Ending {
    if matches!(object.determiner(), Some(Determiner::Some(Count::Exactly(_)))) {
        return choice_ending(p);
    }
    if matches!(*object.form, Form::Half(..)) {
        rounded(p);
    }
    let at_random = at_random(p, object);
    if object.is_choice() {
        p.eat("of their|your choice");
    }
    Ending { at_random, for_each: ForEach::default() }
}

/// After an exact number of things.
///
/// `at random`, `for each Swamp you control`
pub fn choice_ending(p: &mut Parser) -> Ending {
    let at_random = p.eat("chosen? at random");
    p.eat("of their|your choice");
    Ending { at_random, for_each: for_each(p) }
}

/// `at random`
pub fn at_random(p: &mut Parser, object: &NounPhrase) -> bool {
    (object.is_choice() || object.at_least().is_some()) && p.eat("at random")
}

#[cfg(test)]
examples!("phrase.rs": one_of = |p| one_of(p, Sort::ANY), count, yours, determiner, determined, numbered,
    choice_ending = |p| Some(choice_ending(p)),
    phrase = |p| phrase(p, Sort::ANY),
    known = |p| known(p, Sort::ANY),
    listed = |p| listed(p, Sort::ANY),
    matched = |p| matched(p, Sort::ANY),
    simple = |p| simple(p, Sort::ANY),
    phrases = |p| phrases(p, Sort::ANY, "and"),
    objects = |p| objects(p, Sort::ANY),
    ending = |p| p.within(crate::syntax::words::split("a card"), |p| phrase(p, Sort::ANY)).map(|it| ending(p, &it)),
    at_random = |p| p.within(crate::syntax::words::split("a card"), |p| phrase(p, Sort::ANY)).map(|it| at_random(p, &it)),
);
