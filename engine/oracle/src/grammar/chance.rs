//! Coins, dice and votes (CR 701.38, 705, 706).

use super::prelude::*;
use super::{amount as amounts, sentence};

const FLIP: fn() -> Effect = || Effect::FlipCoin { win: Box::new(Effect::NOTHING), lose: Box::new(Effect::NOTHING) };

/// After "flip": "a coin", "five coins", "a coin until you lose a flip".
pub fn flip(p: &mut Parser) -> Option<Effect> {
    let count = quantity(p, "coin|coins")?;
    let (variable, _) = p.used_variable()?;
    let wins = Amount::Remembered(variable);
    let (effect, flips) = if count == Amount::ONE && p.eat("until you lose a flip") {
        (Effect::RepeatWhileDone(Box::new(FLIP())), Amount::Sum(vec![wins.clone(), Amount::ONE]))
    } else {
        (repeat(count.clone(), FLIP()), count)
    };
    p.facts.push(Fact::Flipped(flips, wins));
    Some(remember(variable, effect))
}

fn flipped(p: &Parser, won: bool) -> Option<Amount> {
    let (flips, wins) =
        p.latest(
            |fact| if let Fact::Flipped(flips, wins) = fact { Some((flips.clone(), wins.clone())) } else { None },
        )?;
    Some(if won { wins } else { minus(flips, wins) })
}

/// After "roll": "a d20", "two six-sided dice", "a d20 and add the number of cards in your hand".
pub fn roll(p: &mut Parser) -> Option<Effect> {
    let count = amounts::article_or_number(p)?;
    let sides = p.table(&[("four-sided die|dice", 4), ("six-sided die|dice", 6)]);
    let sides =
        sides.or_else(|| p.word(|word| word.lower.strip_prefix('d')?.parse().ok())).filter(|sides| *sides > 1)?;
    let (variable, _) = p.used_variable()?;
    let mut result = Amount::Remembered(variable);
    if let Some(more) = p.after("and add", amount) {
        result = Amount::Sum(vec![result, more]);
    } else if let Some(less) = p.after("and subtract", amount) {
        result = minus(result, less);
    }
    p.facts.push(Fact::Rolled(result));
    Some(remember(variable, Effect::RollDice(count, sides)))
}

pub fn result(p: &Parser) -> Option<Amount> {
    p.latest(|fact| if let Fact::Rolled(result) = fact { Some(result.clone()) } else { None })
}

/// The rows that follow a roll: "1—9 | Scry 1." (CR 706.3)
pub fn table(p: &mut Parser) -> Option<Effect> {
    require(p.at("•"))?;
    let result = result(p)?;
    let mut rows = Vec::new();
    while p.eat("•") {
        let bound = |comparison, bound| Condition::Compare(result.clone(), comparison, Amount::Is(bound));
        let range = if let Some(least) = p.word(|word| amounts::digits(word.lower.strip_suffix('+')?)) {
            bound(Comparison::AtLeast, least)
        } else {
            let least = count_word(p)?;
            match p.after("—", count_word) {
                Some(most) => Condition::All(vec![bound(Comparison::AtLeast, least), bound(Comparison::AtMost, most)]),
                None if p.eat("or less") => bound(Comparison::AtMost, least),
                None => bound(Comparison::Equal, least),
            }
        };
        p.word(|word| require(word.lower == "|"))?;
        rows.push((range, p.aside(sentence::row)?));
    }
    Some(rows.into_iter().rev().fold(Effect::NOTHING, |others, (range, effect)| if_else(range, effect, others)))
}

/// "Starting with you, each player votes for time or money"
pub fn vote(p: &mut Parser) -> Option<Effect> {
    let secret =
        p.table(&[("starting with you , each player votes for", false), ("each player secretly votes for", true)])?;
    let vote_options = if p.at("a|an") {
        let candidates = phrase(p, Sort::ANY)?;
        p.facts.push(Fact::Produces(Mention { plural: true, ..candidates.mention.by(p.result()) }));
        VoteOptions::Among(candidates.matched().filter(is_listable)?)
    } else {
        let words = p.list("or", |p| p.word(|word| Some(Word::from(&word.lower)))).filter(|words| words.len() > 1)?;
        p.facts.push(Fact::VoteOptions(words.clone()));
        VoteOptions::Words(words)
    };
    require(!secret || p.eat(", then those votes are revealed"))?;
    Some(Effect::Vote { vote_options, secret })
}

/// One of the words that were voted for, and the others.
pub fn option(p: &mut Parser) -> Option<(Word, Vec<Word>)> {
    let mut words = p.latest(|fact| if let Fact::VoteOptions(words) = fact { Some(words.clone()) } else { None })?;
    let word = p.word(|word| words.iter().copied().find(|option| *option == word.lower))?;
    words.retain(|other| *other != word);
    Some((word, words))
}

/// "you win the flip", "time gets more votes or the vote is tied", "any of those results was 10 or higher"
pub fn outcome(p: &mut Parser) -> Option<Condition> {
    if let Some(won) = p.table(&[("you win the flip", true), ("you lose the flip", false)]) {
        return Some(at_least(flipped(p, won)?, 1));
    }

    if let Some(least) = p.after("any of those results was", count_word) {
        return p.expect("or higher").map(|()| at_least(Amount::GreatestEvent, least));
    }
    if let Some(count) = p.after("you won", count_word) {
        return p.expect("flips this way").and(flipped(p, true)).map(|wins| at_least(wins, count));
    }
    let (word, others) = option(p)?;
    p.expect("gets more votes")?;
    let comparison = if p.eat("or the vote is tied") { Comparison::AtLeast } else { Comparison::Greater };
    Some(Condition::Compare(
        Amount::Votes(word),
        comparison,
        one_or(others.into_iter().map(Amount::Votes).collect(), Amount::Max),
    ))
}

/// After "for each": "flip you win", "time vote".
pub fn counted(p: &mut Parser) -> Option<Amount> {
    match p.table(&[("flip|flips you win|won", true), ("flip|flips you lose|lost", false)]) {
        Some(won) => flipped(p, won),
        None => option(p).filter(|_| p.eat("vote|votes")).map(|(word, _)| Amount::Votes(word)),
    }
}
