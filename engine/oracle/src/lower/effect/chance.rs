//! Coins, dice and votes (CR 701.38, 705, 706).

use crate::lower::prelude::*;
use crate::lower::sentence;
use crate::syntax::chance::{
    Counted, CountedKind, Flip, Modifier, Outcome, OutcomeKind, Results, Roll, Table, Vote, VoteChoices, VoteOption,
};

pub fn flip(cx: &mut Context, flip: &Flip) -> Option<Effect> {
    let coins = match flip {
        Flip::Coins(count) | Flip::Uncalled(count) => Some(amount(cx, count)?),
        Flip::UntilYouLose => None,
    };
    let (variable, _) = cx.used_variable()?;
    let wins = Amount::Remembered(variable);
    // Heads is counted as a win is.
    let once = match flip {
        Flip::Uncalled(_) => Effect::FlipForHeads,
        _ => Effect::FlipCoin { win: Box::new(Effect::NOTHING), lose: Box::new(Effect::NOTHING) },
    };
    let (effect, flips) = match coins {
        Some(count) => (repeat(count.clone(), once), count),
        None => (Effect::RepeatWhileDone(Box::new(once)), Amount::Sum(vec![wins.clone(), Amount::ONE])),
    };
    cx.facts.push(Fact::Flipped(flips, wins));
    Some(remember(variable, effect))
}

fn flips_won(cx: &Context) -> Option<Amount> {
    cx.latest(|fact| if let Fact::Flipped(_, wins) = fact { Some(wins.clone()) } else { None })
}

fn flips_lost(cx: &Context) -> Option<Amount> {
    cx.latest(
        |fact| if let Fact::Flipped(flips, wins) = fact { Some(minus(flips.clone(), wins.clone())) } else { None },
    )
}

pub fn roll(cx: &mut Context, roll: &Roll) -> Option<Effect> {
    let count = amount(cx, &roll.count)?;
    let (variable, _) = cx.used_variable()?;
    let natural = Amount::Remembered(variable);
    if roll.chooses {
        cx.facts.extend([Fact::Rolled(Amount::Chosen), Fact::OtherResult(minus(natural, Amount::Chosen))]);
        let choose = Effect::Name { who: Group::You, naming: NamedChoice::Result };
        return Some(sequence([remember(variable, Effect::RollDice(count, roll.sides)), choose]));
    }
    let result = match &roll.modifier {
        Some(Modifier::Add(more)) => Amount::Sum(vec![natural, amount(cx, more)?]),
        Some(Modifier::Subtract(less)) => minus(natural, amount(cx, less)?),
        None => natural,
    };
    cx.facts.push(Fact::Rolled(result));
    Some(remember(variable, Effect::RollDice(count, roll.sides)))
}

/// The result of the latest roll.
pub fn result(cx: &Context) -> Option<Amount> {
    cx.latest(|fact| if let Fact::Rolled(result) = fact { Some(result.clone()) } else { None })
}

/// CR 706.3
pub fn table(cx: &mut Context, table: &Table) -> Option<Effect> {
    cx.read(table, |cx, rows| {
        let result = result(cx)?;
        let rows = cx.each(rows, |cx, (results, row)| {
            Some((is_among(&result, *results), cx.aside(|cx| sentence::sentences(cx, row))?))
        })?;
        Some(rows.into_iter().rev().fold(Effect::NOTHING, |others, (range, effect)| if_else(range, effect, others)))
    })
}

fn is_among(result: &Amount, results: Results) -> Condition {
    let bound = |comparison, bound| Condition::Compare(result.clone(), comparison, Amount::Is(bound));
    match results {
        Results::Exactly(number) => bound(Comparison::Equal, number),
        Results::Between(least, most) => {
            Condition::All(vec![bound(Comparison::AtLeast, least), bound(Comparison::AtMost, most)])
        }
        Results::OrMore(least) => bound(Comparison::AtLeast, least),
        Results::OrLess(most) => bound(Comparison::AtMost, most),
    }
}

pub fn vote(cx: &mut Context, vote: &Vote) -> Option<Effect> {
    let vote_options = match &vote.choices {
        VoteChoices::Among(candidates) => {
            let candidates = phrase(cx, candidates)?;
            cx.facts.push(Fact::Produces(Mention { plural: true, ..candidates.mention.by(cx.result()) }));
            VoteOptions::Among(candidates.matched().filter(is_listable)?)
        }
        VoteChoices::Words(words) => {
            cx.facts.push(Fact::VoteOptions(words.clone()));
            VoteOptions::Words(words.clone())
        }
    };
    Some(Effect::Vote { vote_options, secret: vote.secret })
}

/// One of the words that were voted for, and the others.
pub fn option(cx: &mut Context, option: &VoteOption) -> Option<(Word, Vec<Word>)> {
    cx.read(option, |cx, word| {
        let mut words =
            cx.latest(|fact| if let Fact::VoteOptions(words) = fact { Some(words.clone()) } else { None })?;
        require(words.contains(word))?;
        words.retain(|other| other != word);
        Some((*word, words))
    })
}

pub fn outcome(cx: &mut Context, outcome: &Outcome) -> Option<Condition> {
    let is_of_flip =
        matches!(**outcome, OutcomeKind::YouWinFlip | OutcomeKind::YouLoseFlip | OutcomeKind::TheirFlip(_));
    cx.facts.extend(is_of_flip.then_some(Fact::AsksOfFlip));
    cx.read(outcome, |cx, outcome| match outcome {
        OutcomeKind::YouWinFlip => Some(at_least(flips_won(cx)?, 1)),
        OutcomeKind::YouLoseFlip => Some(at_least(flips_lost(cx)?, 1)),
        OutcomeKind::TheirFlip(is_won) => {
            cx.they()?;
            Some(at_least(if *is_won { flips_won(cx) } else { flips_lost(cx) }?, 1))
        }
        OutcomeKind::RolledAtLeast(least) => {
            Some(at_least(result(cx).or_else(|| crate::lower::amount::event_amount(cx))?, *least))
        }
        OutcomeKind::AnyResultAtLeast(least) => Some(at_least(Amount::GreatestEvent, *least)),
        OutcomeKind::YouWonFlips(count) => Some(at_least(flips_won(cx)?, *count)),
        OutcomeKind::GetsMoreVotes { option: word, or_tied } => {
            let (word, others) = option(cx, word)?;
            let comparison = if *or_tied { Comparison::AtLeast } else { Comparison::Greater };
            let most = one_or(others.into_iter().map(Amount::Votes).collect(), Amount::Max);
            Some(Condition::Compare(Amount::Votes(word), comparison, most))
        }
    })
}

pub fn counted(cx: &mut Context, counted: &Counted) -> Option<Amount> {
    cx.read(counted, |cx, counted| match counted {
        CountedKind::FlipsWon => flips_won(cx),
        CountedKind::FlipsLost => flips_lost(cx),
        // A modifier would change the results.
        CountedKind::OddResults(is_odd) => {
            matches!(result(cx)?, Amount::Remembered(_)).then_some(Amount::OddResults(*is_odd))
        }
        CountedKind::DifferentResults => {
            matches!(result(cx)?, Amount::Remembered(_)).then_some(Amount::DifferentResults)
        }
        CountedKind::Votes(word) => option(cx, word).map(|(word, _)| Amount::Votes(word)),
    })
}
