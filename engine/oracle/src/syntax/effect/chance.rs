//! Coins, dice and votes (CR 701.38, 705, 706).

use crate::syntax::amount::{article_or_number, digits};
use crate::syntax::prelude::*;
use crate::syntax::sentence::{self, Sentences};

#[derive(Clone, Debug)]
pub enum Flip {
    Coins(Amount),
    UntilYouLose,
    /// Coins of which only heads or tails matters (CR 705.2).
    Uncalled(Amount),
}

#[derive(Clone, Debug)]
pub struct Roll {
    pub count: Amount,
    pub sides: u8,
    pub modifier: Option<Modifier>,
    /// "and choose one result"
    pub chooses: bool,
}

/// CR 706.2
#[derive(Clone, Debug)]
pub enum Modifier {
    Add(Amount),
    Subtract(Amount),
}

/// The results table that follows a roll (CR 706.3).
pub type Table = Node<Vec<(Results, Sentences)>>;

#[derive(Clone, Copy, Debug)]
pub enum Results {
    Exactly(i32),
    Between(i32, i32),
    OrMore(i32),
    OrLess(i32),
}

#[derive(Clone, Debug)]
pub struct Vote {
    pub secret: bool,
    pub choices: VoteChoices,
}

#[derive(Clone, Debug)]
pub enum VoteChoices {
    Among(NounPhrase),
    Words(Vec<Word>),
}

/// A word that must be one of those that were voted for.
pub type VoteOption = Node<Word>;

pub type Outcome = Node<OutcomeKind>;

#[derive(Clone, Debug)]
pub enum OutcomeKind {
    YouWinFlip,
    YouLoseFlip,
    /// "they lose the flip", and whether it is won.
    TheirFlip(bool),
    /// "the roll was 4 or higher"
    RolledAtLeast(i32),
    /// "any of those results was 10 or higher"
    AnyResultAtLeast(i32),
    /// "you won five flips this way"
    YouWonFlips(i32),
    GetsMoreVotes {
        option: VoteOption,
        or_tied: bool,
    },
}

pub type Counted = Node<CountedKind>;

#[derive(Clone, Debug)]
pub enum CountedKind {
    FlipsWon,
    FlipsLost,
    OddResults(bool),
    DifferentResults,
    Votes(VoteOption),
}

/// After "flip".
/// `a coin`, `five coins`, `a coin until you lose a flip`
pub fn flip(p: &mut Parser) -> Option<Flip> {
    if p.eat("a coin until you lose a flip") {
        return Some(Flip::UntilYouLose);
    }
    let is_uncalled = p.comes("comes|came|come up heads|tails");
    quantity(p, "coin|coins").map(if is_uncalled { Flip::Uncalled } else { Flip::Coins })
}

/// After "roll".
/// `a d20`, `two six-sided dice`, `a d20 and add the number of cards in your hand`
pub fn roll(p: &mut Parser) -> Option<Roll> {
    let count = article_or_number(p)?;
    let sides = p.table(&[("four-sided die|dice", 4), ("six-sided die|dice", 6)]);
    let sides =
        sides.or_else(|| p.word(|word| word.lower.strip_prefix('d')?.parse().ok())).filter(|sides| *sides > 1)?;
    let added = p.after("and add", amount).map(Modifier::Add);
    let modifier = added.or_else(|| p.after("and subtract", amount).map(Modifier::Subtract));
    let chooses = modifier.is_none() && count.fixed() == Some(2) && p.eat("and choose one result");
    Some(Roll { count, sides, modifier, chooses })
}

/// `• 1—9 | Scry 1. • 10+ | Draw a card.`
pub fn table(p: &mut Parser) -> Option<Table> {
    require(p.at("•"))?;
    p.node(|p| {
        let mut rows = Vec::new();
        while p.eat("•") {
            let results = results(p)?;
            p.word(|word| require(word.lower == "|"))?;
            rows.push((results, sentence::row(p)?));
        }
        Some(rows)
    })
}

/// `20`, `1—9`, `15+`, `0 or less`
fn results(p: &mut Parser) -> Option<Results> {
    if let Some(least) = p.word(|word| digits(word.lower.strip_suffix('+')?)) {
        return Some(Results::OrMore(least));
    }
    let range = |text: &str| text.split_once('-').and_then(|(least, most)| digits(least).zip(digits(most)));
    if let Some((least, most)) = p.word(|word| range(&word.lower)) {
        return Some(Results::Between(least, most));
    }
    let result = count_word(p)?;
    Some(match p.after("—", count_word) {
        Some(most) => Results::Between(result, most),
        None if p.eat("or less") => Results::OrLess(result),
        None => Results::Exactly(result),
    })
}

/// `Starting with you, each player votes for time or money`
/// `Each player secretly votes for a player, then those votes are revealed`
pub fn vote(p: &mut Parser) -> Option<Vote> {
    let secret =
        p.table(&[("starting with you , each player votes for", false), ("each player secretly votes for", true)])?;
    let choices = if p.at("a|an") {
        VoteChoices::Among(phrase(p, Sort::ANY)?)
    } else {
        VoteChoices::Words(p.list("or", any_word).filter(|words| words.len() > 1)?)
    };
    require(!secret || p.eat(", then those votes are revealed")).map(|()| Vote { secret, choices })
}

/// `time [or money]`
fn any_word(p: &mut Parser) -> Option<Word> {
    p.word(|word| Some(Word::from(&word.lower)))
}

/// `money [vote]`
pub fn option(p: &mut Parser) -> Option<VoteOption> {
    p.node(any_word)
}

/// `you win the flip`, `time gets more votes or the vote is tied`, `any of those results was 10 or higher`
pub fn outcome(p: &mut Parser) -> Option<Outcome> {
    use OutcomeKind::*;
    node!(
        p,
        |p| p.table(&[("you win the flip", YouWinFlip), ("you lose the flip", YouLoseFlip)]),
        |p| p.table(&[("they win the flip", TheirFlip(true)), ("they lose the flip", TheirFlip(false))]),
        |p| {
            require(p.eat("the roll was") || p.eat("you rolled"))?;
            count_word(p).filter(|_| p.eat("or higher")).map(RolledAtLeast)
        },
        |p| p.table(&[("it|the coin? comes up heads", YouWinFlip), ("it|the coin? comes up tails", YouLoseFlip)]),
        |p| p.after("any of those results was", count_word).filter(|_| p.eat("or higher")).map(AnyResultAtLeast),
        |p| p.after("you won", count_word).filter(|_| p.eat("flips this way")).map(YouWonFlips),
        |p| {
            let option = option(p).filter(|_| p.eat("gets more votes"))?;
            Some(GetsMoreVotes { option, or_tied: p.eat("or the vote is tied") })
        },
    )
}

/// After "for each".
/// `flip you win`, `time vote`
pub fn counted(p: &mut Parser) -> Option<Counted> {
    use CountedKind::*;
    if p.at("odd|even|different result|results") {
        let kinds = [("odd", OddResults(true)), ("even", OddResults(false)), ("different", DifferentResults)];
        return p.node(|p| p.table(&kinds).filter(|_| p.eat("result|results")));
    }
    if p.at("coin|coins that comes|came|come up") {
        p.skip(4);
        return p.node(|p| p.table(&[("heads", FlipsWon), ("tails", FlipsLost)]));
    }
    node!(p, |p| p.table(&[("flip|flips you win|won", FlipsWon), ("flip|flips you lose|lost", FlipsLost)]), |p| option(
        p
    )
    .filter(|_| p.eat("vote|votes"))
    .map(Votes),)
}

#[cfg(test)]
examples!("chance.rs": flip, roll, table, results, vote, any_word, option, outcome, counted);
