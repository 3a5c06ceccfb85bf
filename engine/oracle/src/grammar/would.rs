//! Replacements of what a player would do, and of tokens and counters: what follows "if" (CR 614.1a).

use super::prelude::*;
use super::replacement::untargeted;
use super::{amount as amounts, clause, keyword_action, noun, sentence, term, time, token};

pub fn replacement(p: &mut Parser) -> Option<Replacement> {
    first!(p, counters, tokens, of_player, of_permanent, would_perform)
}

/// "twice that many", "that many plus one": in terms of the event's amount.
fn scaled(p: &mut Parser) -> Option<Amount> {
    let factor = p.table(&[("twice", 2), ("three times", 3)]).unwrap_or(1);
    p.expect("that many|much")?;
    let amount = times(Amount::Is(factor), Amount::Event);
    p.eat("life|cards");
    let extra = p.after("plus", count_word).or_else(|| p.after("minus", count_word).map(|less| -less)).map(Amount::Is);
    Some(one_or([amount].into_iter().chain(extra).collect(), Amount::Sum)).filter(|amount| *amount != Amount::Event)
}

/// "one or more counters would be put on ...", "you would put one or more counters on ..."
fn counters(p: &mut Parser) -> Option<Replacement> {
    if p.eat("you would get one or more counters , you get") {
        let amount = scaled(p).filter(|_| p.eat("of each of those kinds of counters instead"))?;
        return Some(Replacement::Counters { on: Group::You, kind: None, amount, by: None, by_effect: false });
    }
    let by_effect = p.eat("an effect would put");
    let by = p.attempt(|p| matched(p, Sort::PLAYER).filter(|_| p.eat("would put")));
    let kind = p.after("one or more", term::any_counter)?;
    p.expect(if by_effect || by.is_some() { "on" } else { "would be put on" })?;
    let on = phrases(p, Sort::DAMAGEABLE, "or")?.matched()?;
    p.expect(", it|they|you? put|puts?")?;
    let halves = p.eat("half that many");
    let mut amount = if halves { Amount::Event } else { scaled(p)? };
    require(
        p.eat("of those counters")
            || kind.is_none() && p.eat("of each of those kinds of counters")
            || p.attempt(term::any_counter) == Some(kind),
    )?;
    p.expect("are? put? on")?;
    require(p.eat("it|him|her") || p.eat("that creature|permanent or? player?") || this(p).is_some())?;
    p.expect("instead")?;
    if halves {
        amount = amounts::rounded(p, amount)?;
    }
    Some(Replacement::Counters { on, kind, amount, by, by_effect })
}

/// "one or more tokens would be created under your control, twice that many of those tokens are created instead"
fn tokens(p: &mut Parser) -> Option<Replacement> {
    let is_yours = p.eat("you would create");
    let is_active = is_yours || p.eat("an effect would create");
    let Group::Permanents(mut what) = p.after("one or more", |p| noun::description(p, false))?.group else {
        return None;
    };
    require(p.follows("tokens"))?;
    what.retain(|filter| *filter != Filter::Token);
    require(is_active || p.eat("would be created"))?;
    let who = if is_yours {
        Group::You
    } else {
        p.after("under", |p| super::reference::any_possessive(p).filter(|_| p.eat("control"))).unwrap_or_else(everyone)
    };
    p.expect(",")?;
    let leads = p.eat("instead");
    p.eat("it? create|creates");
    p.facts.push(Fact::EventAmount);
    let (amount, also) = if p.at("that many") && !p.ahead("of those tokens") {
        let start = p.mark();
        let others = token::create(p, &Group::Event(Role::Player))?;
        p.facts.truncate(start.facts);
        (Amount::Is(0), Some(others))
    } else if p.eat("those tokens plus") {
        let start = p.mark();
        let length = p.rest().iter().position(|word| ["are", "instead", "."].contains(&word.lower.as_str()))?;
        let words = p.rest()[..length].iter().filter(|word| word.lower != "additional").cloned().collect();
        let also = p.within(words, |p| token::create(p, &Group::Event(Role::Player)))?;
        p.facts.truncate(start.facts);
        p.skip(length);
        (Amount::Event, Some(also))
    } else {
        (scaled(p).filter(|_| p.eat("of those tokens"))?, None)
    };
    p.eat("are created");
    require(leads || p.eat("instead")).map(|()| Replacement::Tokens { who, what, amount, also })
}

/// What is done in place of the event, to the end of the line.
fn instead(p: &mut Parser) -> Option<(bool, Effect)> {
    let optional = p.eat("you may");
    let leads = p.eat("instead");
    let effect = untargeted(p, |p| {
        let first = clause::statement(p)?;
        require(leads || p.eat("instead"))?;
        let rest = p.after(".", |p| sentence::sentences(p, |_| true));
        p.unread_stop();
        Some(sequence([first].into_iter().chain(rest)))
    })?;
    Some((optional, effect))
}

/// "you would draw a card while your library has no cards in it, you win the game instead"
fn of_player(p: &mut Parser) -> Option<Replacement> {
    let mut who = matched(p, Sort::PLAYER).filter(|_| p.scope.is_static && p.eat("would"))?;
    let (event, verb) = p.table::<(Option<Of<ReplaceableEvent>>, &str)>(&[
        ("draw a card", (Some(ReplaceableEvent::Draw), "")),
        ("gain life", (Some(ReplaceableEvent::GainLife), "gain|gains")),
        ("lose life", (None, "lose|loses")),
        ("mill one or more cards", (None, "mill|mills")),
        ("lose the game", (Some(ReplaceableEvent::LoseGame), "")),
        ("pay life", (Some(ReplaceableEvent::PayLife), "pay")),
        ("begin an extra turn", (Some(ReplaceableEvent::BeginExtraTurn), "")),
    ])?;
    if who != Group::You {
        p.mentions.push(Mention::player(Group::Event(Role::Player)));
    }
    let when = first!(p, |p| keyword_action::beyond_first_draw(p, Group::Candidate, 0), time::period, |p| {
        require(who == Group::You).and_then(|()| p.after("while", condition))
    });
    who = narrowed(who, when.map(such_that).into_iter().collect());
    p.expect(",")?;
    let more = p.attempt(|p| {
        require(!verb.is_empty() && (p.eat("you|they") || p.eat("that player")) && p.eat(verb))?;
        scaled(p).filter(|_| p.eat("instead"))
    });
    if let Some(amount) = more {
        return Some(match verb {
            "gain|gains" => Replacement::GainLife(who, amount),
            "lose|loses" => Replacement::LoseLife(who, amount),
            _ => Replacement::Mill(who, amount),
        });
    }
    p.facts.extend((!verb.is_empty()).then_some(Fact::EventAmount));
    let (optional, effect) = instead(p)?;
    Some(Replacement::Instead { event: event?(who), optional, effect })
}

/// "a creature would enter and it wasn't cast, exile it instead"
fn of_permanent(p: &mut Parser) -> Option<Replacement> {
    let subject = phrase(p, Sort::PERMANENT)?;
    let what = subject.clone().matched()?;
    p.expect("would enter")?;
    if p.eat("and it wasn't cast") {
        let mut uncast = Filter::WasCast(None).negated();
        if p.eat("or no mana was spent to cast it") {
            uncast = Filter::HasValue(Value::ManaSpent(None), Comparison::Equal, Amount::Is(0));
        }
        p.expect(", exile it instead")?;
        return Some(Replacement::Instead {
            event: ReplaceableEvent::Enter(narrowed(what, vec![uncast])),
            optional: false,
            effect: put(event_object(), Destination::Exile),
        });
    }
    // "..., sacrifice a Plains instead. If you do, put this land onto the battlefield. If you don't, put it into ..."
    require(what == Group::This && p.eat(","))?;
    let cost_modifier = untargeted(p, clause::statement)?;
    p.after("instead . if you do , put", this)?;
    p.expect("onto the battlefield . if you don't , put it into its owner 's graveyard")?;
    let effect = if_done(
        cost_modifier,
        put(event_object(), Destination::Battlefield(Box::default())),
        put(event_object(), Destination::Graveyard),
    );
    Some(Replacement::Instead { event: ReplaceableEvent::Enter(what), optional: false, effect })
}

/// "you would proliferate, proliferate twice instead", "a creature you control would explore, instead you scry 1, ..."
fn would_perform(p: &mut Parser) -> Option<Replacement> {
    let subject = phrase(p, Sort::PLAYER.or(Sort::PERMANENT)).filter(|_| p.scope.is_static && p.eat("would"))?;
    let who = subject.clone().matched()?;
    let is_player = subject.mention.sort == Sort::PLAYER;
    let (done, is_counted) = match is_player {
        true => p.table(&[
            ("proliferate", (KeywordAction::Proliferate, false)),
            ("scry a number of cards", (KeywordAction::Scry, true)),
            ("surveil a number of cards", (KeywordAction::Surveil, true)),
            ("search a library", (KeywordAction::Search, false)),
            ("copy a spell one or more times", (KeywordAction::CopySpell, true)),
            ("flip a coin", (KeywordAction::Flip, false)),
            ("roll one or more dice", (KeywordAction::Roll, true)),
            ("roll one or more planar dice", (KeywordAction::RollPlanarDie, true)),
        ])?,
        false => (named_action(p.table(&[("explore", "explore"), ("connive", "connive")])?), false),
    };
    p.expect(",")?;
    if let Some(change) = p.attempt(|p| changed(p, done)) {
        return Some(Replacement::Does { who, keyword_action: done, change });
    }
    if who != Group::You {
        p.mentions.push(subject.mention.member(Group::Event(if is_player { Role::Player } else { Role::Object })));
    }
    p.facts.extend(is_counted.then_some(Fact::EventAmount));
    let (optional, effect) = instead(p)?;
    // What a search finds, and what is flipped or rolled, is needed by the instruction that is replaced.
    require(matches!(
        done,
        KeywordAction::Proliferate | KeywordAction::Scry | KeywordAction::Surveil | KeywordAction::Named(_)
    ))?;
    Some(Replacement::Instead { event: ReplaceableEvent::Do(who, done), optional, effect })
}

/// The same action in another way: "instead flip two coins and ignore one".
fn changed(p: &mut Parser, done: KeywordAction) -> Option<KeywordActionChange> {
    let leads = p.eat("instead");
    let _ = p.eat("you|they") || p.eat("that player");
    let change = match done {
        KeywordAction::Scry => p.after("scry|scries", scaled).map(KeywordActionChange::Amount),
        KeywordAction::Surveil => p.after("surveil|surveils", scaled).map(KeywordActionChange::Amount),
        KeywordAction::Search => p
            .after("search|searches the top", |p| count_word(p).filter(|_| p.eat("cards of that library")))
            .map(|cards| KeywordActionChange::OnlyTop(Amount::Is(cards))),
        KeywordAction::CopySpell => p
            .expect(
                "copy it that many times plus an additional time . you may choose new targets for the additional copy",
            )
            .map(|()| KeywordActionChange::Amount(Amount::Sum(vec![Amount::Event, Amount::ONE]))),
        KeywordAction::Flip => {
            p.expect("flip two coins and ignore one").map(|()| KeywordActionChange::Ignoring(Amount::Event))
        }
        KeywordAction::Roll => p
            .expect("roll that many dice plus one and ignore the lowest roll")
            .map(|()| KeywordActionChange::Ignoring(Amount::ONE)),
        KeywordAction::RollPlanarDie => p
            .expect("roll that many planar dice plus one and ignore one")
            .map(|()| KeywordActionChange::Ignoring(Amount::ONE)),
        _ => None,
    }?;
    require(leads || p.eat("instead")).map(|()| change)
}
