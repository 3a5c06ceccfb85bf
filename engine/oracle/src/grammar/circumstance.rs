//! Conditions about the game as a whole, about how a spell was cast, and about what an ability has done so far.

use super::prelude::*;
use super::{amount as amounts, filter, keyword_built, mana, noun, reference, term};

pub fn circumstance(p: &mut Parser) -> Option<Condition> {
    first!(
        p,
        game,
        was_monarch,
        sacrificed_for,
        chosen_word,
        nth_time,
        paid,
        this_way,
        super::chance::outcome,
        super::action::won_clash
    )
}

fn game(p: &mut Parser) -> Option<Condition> {
    let cast_last_turn = || Amount::Greatest(Value::SpellsLastTurn, Box::new(everyone()));
    let early = || Condition::Compare(Amount::of(Value::Turns, Group::You), Comparison::AtMost, Amount::Is(3));
    let rows: [(&str, &dyn Fn() -> Condition); 11] = [
        ("no spells were cast last turn", &|| {
            // The first turn has no last turn.
            both(Some(not(at_least(cast_last_turn(), 1))), at_least(Amount::of(Value::Turns, everyone()), 2))
        }),
        ("a player cast two or more spells last turn", &|| at_least(cast_last_turn(), 2)),
        ("it's day", &|| Condition::Day(true)),
        ("it's night", &|| Condition::Day(false)),
        ("it's neither day nor night", &|| not(Condition::Any(vec![Condition::Day(true), Condition::Day(false)]))),
        ("it's your first , second , or third turn of the game", &|| {
            both(Some(Condition::TurnOf(Group::You)), early())
        }),
        ("you've|you have? completed a dungeon", &|| {
            at_least(Amount::of(Value::Tally("dungeons".into()), Group::You), 1)
        }),
        ("you have a full party", &|| at_least(Amount::Party, 4)),
        ("you have max speed", &|| at_least(Amount::of(Value::Tally("speed".into()), Group::You), 4)),
        ("there is no monarch", &|| not(Condition::Exists(Group::Monarch))),
        ("a spell was warped this turn", &|| {
            happened(Trigger::Casts { who: everyone(), spell: Group::Spells(vec![Filter::PaidFor("warp".into())]) })
        }),
    ];
    if let Some(condition) = p.table(&rows) {
        return Some(condition());
    }
    if p.eat("it's your combat phase") {
        let combat = Condition::During(Step::ALL.into_iter().filter(|step| step.is_combat()).collect());
        return Some(both(Some(Condition::TurnOf(Group::You)), combat));
    }
    if p.eat("it's the first combat phase of the turn") {
        return Some(not(at_least(Amount::TimesThisTurn(Box::new(Trigger::Begins(Step::BeginCombat, everyone()))), 2)));
    }
    if let Some(count) = p.after("the ring has tempted you", count_word) {
        return p
            .expect("or more times this game")
            .map(|()| at_least(Amount::of(Value::Tally("temptations".into()), Group::You), count));
    }
    if let Some(count) = p.after("this ability has been activated", count_word) {
        let activations = Trigger::Activates { who: everyone(), source: Group::This };
        // All of the object's activations are counted, except those of mana abilities.
        let is_counted = |text: &String| text.matches(':').count() == 1 && !text.contains(": Add ");
        return require(p.eat("or more times this turn") && p.source.face.oracle_text.iter().all(is_counted))
            .map(|()| at_least(Amount::TimesThisTurn(Box::new(activations)), count));
    }
    if p.eat("you've been attacked this step") {
        let attack = Trigger::Attacks { attacker: Group::creatures(), whom: Some(Group::You) };
        return Some(at_least(Amount::TimesSince(Period::Step, Box::new(attack)), 1));
    }
    let denied = p.table(&[("it's not", true), ("it isn't", true), ("it's", false)])?;
    let turn = Condition::TurnOf(possessive(p).filter(|_| p.eat("turn"))?);
    Some(if denied { not(turn) } else { turn })
}

/// They were if they have lost the crown more often than they have taken it, counting their having it now as a loss.
fn was_monarch(p: &mut Parser) -> Option<Condition> {
    p.expect("you were the monarch as the turn began")?;
    let times = |who, other| {
        Amount::TimesThisTurn(Box::new(Trigger::Does {
            who,
            keyword_action: KeywordAction::BecomeMonarch,
            what: None,
            other,
        }))
    };
    let has_it = Amount::If(
        Box::new(is(Group::You, Filter::Is(Group::Monarch))),
        Box::new(Amount::ONE),
        Box::new(Amount::Is(0)),
    );
    Some(Condition::Compare(
        Amount::Sum(vec![times(everyone(), Some(Group::You)), has_it]),
        Comparison::Greater,
        times(Group::You, None),
    ))
}

/// "one or more permanents were sacrificed to activate it"
fn sacrificed_for(p: &mut Parser) -> Option<Condition> {
    let ability = p.after("one or more permanents were sacrificed to activate", |p| known(p, Sort::ABILITY))?;
    Some(happened(Trigger::Sacrifices { who: everyone(), what: Group::SpentOn(Box::new(ability)) }))
}

/// "that player chooses self", after a choice of words in the same resolution.
fn chosen_word(p: &mut Parser) -> Option<Condition> {
    known(p, Sort::PLAYER).filter(|_| p.eat("chooses"))?;
    let word = p.word(|word| Some(Word::from(&word.cased)))?;
    require(p.known().any(|fact| matches!(fact, Fact::Gives(Link::Word(given)) if *given == word)))
        .map(|()| Condition::ChosenWord(word))
}

/// "this is the second time this ability has resolved this turn", "it's the third time"
fn nth_time(p: &mut Parser) -> Option<Condition> {
    require(p.eat("this is the") || p.eat("it's the"))?;
    let comparison = if p.at("first or second") && p.eat("first or") { Comparison::AtMost } else { Comparison::Equal };
    let nth = term::ordinal(p).filter(|_| p.eat("time"))?;
    require(p.eat("this ability has resolved this turn") || p.at(",") && p.source.says("has resolved this turn"))?;
    Some(Condition::Compare(Amount::Resolutions, comparison, Amount::Is(nth.into())))
}

/// "the gift was promised", "evidence was collected", "tribute wasn't paid"
fn paid(p: &mut Parser) -> Option<Condition> {
    if p.eat("tribute wasn't paid") {
        return p
            .needs(Link::Cost("tribute".into()))
            .map(|()| not(Condition::ChosenWord(keyword_built::TRIBUTE.into())));
    }
    let (name, holds) = first!(
        p,
        |p| p.table(&[
            ("the gift was promised", ("gift", true)),
            ("the gift wasn't promised", ("gift", false)),
            ("evidence was collected", ("additional", true)),
            ("this spell was cast using teamwork", ("teamwork", true)),
        ]),
        |p| p.after("a|an", term::type_noun).filter(|_| p.eat("was beheld")).map(|_| ("additional", true)),
        |p| p.after("the", mana::mana_cost).filter(|_| p.eat("cost was paid")).map(|_| ("alternative", true)),
    )?;
    p.needs(Link::Cost(name.into()))?;
    Some(if holds { was_paid(name) } else { not(was_paid(name)) })
}

/// "kicked", "kicked with its {1}{G} kicker" (CR 702.33)
pub fn kicked(p: &mut Parser, is_this: bool) -> Filter {
    let named = |cost: &str| Filter::PaidFor(format!("kicker {cost}").as_str().into());
    if let Some(cost) = p.attempt(|p| p.after("with its", mana::mana_cost).filter(|_| p.eat("kicker"))) {
        return named(&cost.to_string());
    }
    let mut lines = p.source.face.oracle_text.iter().flat_map(|text| text.lines());
    let two = lines.find_map(|line| line.strip_prefix("Kicker ")?.split(" (").next()?.split_once(" and/or "));
    match two.filter(|_| is_this) {
        Some((first, second)) => Filter::AnyOf(vec![named(first), named(second)]),
        None => Filter::PaidFor("kicker".into()),
    }
}

/// The verb of "you exiled a land card this way", as its participle.
pub fn past_verb(p: &mut Parser) -> Option<&'static str> {
    p.table(&[
        ("discard|discards|discarded", "discarded"),
        ("sacrifice|sacrifices|sacrificed", "sacrificed"),
        ("exile|exiles|exiled", "exiled"),
        ("reveal|reveals|revealed", "revealed"),
        ("mill|mills|milled", "milled"),
        ("draw|draws|drew", "drawn"),
        ("create|creates|created", "created"),
        ("return|returns|returned|put|puts", "returned"),
    ])
}

/// "you discard a land card this way", "that creature dies this way", "excess damage was dealt this way"
fn this_way(p: &mut Parser) -> Option<Condition> {
    require(p.ahead("this way"))?;
    if p.eat("you search|searched your library this way") {
        return p.latest(|fact| if let Fact::SearchedLibrary(searched) = fact { Some(searched.clone()) } else { None });
    }
    if p.eat("excess damage is|was dealt") {
        p.after("to", |p| known(p, Sort::PERMANENT));
        return p.expect("this way").and_then(|()| Some(at_least(Amount::Excess(p.done("dealt")?.1), 1)));
    }
    let is_yours = p.eat("you");
    if is_yours || p.eat("the player") || !p.source.says("ach ") && p.eat("that player") {
        let denied = p.eat("didn't|don't");
        let verb = past_verb(p)?;
        let (comparison, bound) = amounts::how_many(p)?;
        let things = p.aside(|p| noun::description(p, false)).filter(|things| things.pool.is_none())?;
        let mut filters: Vec<Filter> =
            filters_of(&things.group).iter().filter(|filter| **filter != Filter::Card).cloned().collect();
        // Others may have done the same.
        if is_yours && p.source.says("ach player") && matches!(verb, "sacrificed" | "discarded" | "milled" | "drawn") {
            filters.push(Filter::ControlledBy(Group::You));
        }
        require(verb != "returned" || p.eat("onto|to the battlefield") || p.eat("into|to your hand"))?;
        p.expect("this way")?;
        let those = narrowed(p.done(verb)?.0.group, filters);
        if !denied && bound == Amount::ONE {
            p.mentions.push(things.mention.by(those.clone()));
        }
        let holds = Condition::Compare(Amount::count(those), comparison, bound);
        return Some(if denied { not(holds) } else { holds });
    }
    require(!p.at("a|an") || p.ahead("dies|destroyed|countered this way") || p.ahead("into a graveyard"))?;
    let subject = p.aside(|p| matched(p, Sort::OBJECT))?;
    let (verb, dies) = match p.table(&[("dies", true), ("is put into a graveyard", true), ("is|was", false)])? {
        true => ("destroyed", true),
        false => (filter::participle(p)?, false),
    };
    p.expect("this way")?;
    let those = narrowed(p.done(verb)?.0.group, vec![Filter::Is(subject)]);
    Some(Condition::Exists(if dies { that_died(those) } else { those }))
}

/// After "who", of each of several players: "does", "can't", "drew a card this way".
pub fn took_part(p: &mut Parser) -> Option<Filter> {
    let denied = p.eat("don't|doesn't|didn't|can't");
    let mut verb = None;
    if p.ahead("this way") && !p.at(",") {
        verb = first!(p, past_verb, |p| p.expect("search|searches|searched").map(|()| "searched"));
        require(verb.is_some() && (p.eat("a|their card|library|permanent") || p.eat("a creature")))?;
        p.eat("or discard a card");
        p.expect("this way")?;
    } else {
        require(denied || p.eat("does|do"))?;
        // "who doesn't control ..." and its like have a verb of their own.
        require(!p.at("control|have|own|win|pay|choose|sacrifice|discard"))?;
    }
    let doers = p.latest(|fact| match fact {
        Fact::Takers(takers) => Some(takers.clone()),
        Fact::Did { verb: "sacrificed", result, .. } if !p.known().any(|fact| matches!(fact, Fact::Takers(_))) => {
            Some(controller(result.group.clone()))
        }
        Fact::Did { verb: "discarded" | "drawn" | "milled", result, .. }
            if !p.known().any(|fact| matches!(fact, Fact::Takers(_))) =>
        {
            Some(owner_of(result.group.clone()))
        }
        _ => None,
    })?;
    p.uses(&doers);
    let also_you = verb == Some("searched")
        && p.known().any(|fact| matches!(fact, Fact::Did { verb: "searched", result, .. } if !result.plural));
    let did = Filter::Is(if also_you { Group::Union(vec![Group::You, doers]) } else { doers });
    Some(if denied { did.negated() } else { did })
}

/// "the top card of your library is a creature card"
pub fn top_card(p: &mut Parser) -> Option<Condition> {
    let card = top(p.after("the top card of", reference::possessive).filter(|_| p.eat("library is"))?, Amount::ONE);
    let filter = filter::state(p)?;
    p.mentions.push(Mention::one(card.clone(), Sort::CARD));
    Some(is(card, filter))
}
