//! Continuous effects on a subject: "gets +1/+1, has flying, and can't block". Static abilities and resolutions share
//! them.

use super::prelude::*;
use super::{amount as amounts, change, keyword, term, time};

/// A continuous effect, with the duration stated right after it.
pub type Timed = (Vec<Continuous>, Option<Duration>);

/// Predicates joined by "and".
pub fn predicates(p: &mut Parser, subject: &Phrase) -> Option<Vec<Timed>> {
    let group = subject.clone().listed()?;
    let mut one = |p: &mut Parser| {
        let start = p.mark();
        let effects = first!(
            p,
            |p| modification(p, subject, &group),
            |p| super::prohibition::of_object(p, &group),
            |p| p.opposite(&group, |p| combat(p, &group)),
            |p| restriction(p, &group)
        )?;
        let inside = p
            .facts_since(&start)
            .iter()
            .find_map(|fact| if let Fact::Lasts(duration) = fact { Some(duration.clone()) } else { None });
        let duration = inside.or_else(|| p.attempt(|p| duration_for(p, subject)));
        let effects = late_words(p, effects, subject)?;
        Some((effects, duration))
    };
    p.list("and", &mut one)
}

/// In "for as long as this Equipment remains attached to it", "it" is the subject.
fn duration_for(p: &mut Parser, subject: &Phrase) -> Option<Duration> {
    if subject.is_one() { p.about(subject.mention.clone(), time::duration) } else { time::duration(p) }
}

/// Words that belong to a predicate but follow its duration: "this turn if able", "until end of turn for each ...".
fn late_words(p: &mut Parser, mut effects: Vec<Continuous>, subject: &Phrase) -> Option<Vec<Continuous>> {
    match effects.last_mut()? {
        Continuous::Rule(Rule::MustAttack { whom: Some(Group::Players(others)), .. })
            if !others.is_empty() && !p.at("if able") => {}
        Continuous::Rule(Rule::MustAttack { .. } | Rule::MustBlock { .. } | Rule::MustBeBlocked(_)) => {
            p.expect("if able")?
        }
        Continuous::Rule(Rule::AttacksDespiteDefender(_)) => p.expect("as though it|they didn't have defender")?,
        Continuous::Rule(Rule::CantBlock { blocker, attacker })
            if *blocker == Group::creatures() && p.at("except by") =>
        {
            let attacker = attacker.clone();
            return except_by(p, attacker).map(|rule| vec![Continuous::Rule(rule)]);
        }
        Continuous::Modify(_, changes) => {
            if let [Change::Boost(power, toughness)] = &mut changes[..]
                && let Some(count) = p.after("for each", |p| about_each(p, subject, per))
            {
                (*power, *toughness) = (times(power.clone(), count.clone()), times(toughness.clone(), count));
                let more =
                    |p: &mut Parser| Some((amounts::boost(p)?, p.after("for each", |p| about_each(p, subject, per))?));
                if let Some(((power, toughness), count)) = p.after("and", more) {
                    changes.push(Change::Boost(times(power, count.clone()), times(toughness, count)));
                }
            }
        }
        _ => {}
    }
    Some(effects)
}

/// Runs a rule in which "it" is each member of the subject in turn.
pub fn about_each<T>(p: &mut Parser, subject: &Phrase, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
    if subject.is_one() {
        return p.about(subject.mention.clone(), rule);
    }
    // "Creatures get -1/-1 for each slime counter on them"
    let each = Mention { plural: p.ahead("on them"), ..subject.mention.by(Group::Recipient) };
    p.about(each, rule)
}

fn modification(p: &mut Parser, subject: &Phrase, group: &Group) -> Option<Vec<Continuous>> {
    require(
        !subject.mention.sort.meets(Sort::PLAYER.or(Sort::ABILITY))
            && (*group != Group::This || !p.source.is_spell() || p.scope.is_static || p.scope.granted),
    )?;
    p.eat("each|also|both");
    let is_card = !subject.mention.sort.meets(Sort::PERMANENT) || p.ahead("suspend");
    let changes = p.scoped(|scope| scope.gives_to_card = is_card, |p| changes(p, subject))?;
    p.eat("as you cast it|them");
    Some(vec![Continuous::Modify(group.clone(), changes)])
}

fn changes(p: &mut Parser, subject: &Phrase) -> Option<Vec<Change>> {
    let is_static = p.scope.is_static;
    if p.eat("get|gets") {
        p.eat("an additional");
        let factor = Amount::Is(if p.eat("twice") { 2 } else { 1 });
        let (power, toughness) =
            amounts::boost(p).map(|(power, toughness)| (times(factor.clone(), power), times(factor, toughness)))?;
        // "It" is not a Treasure that has just been created.
        require(subject.mention.may_be(CardType::Creature) || !matches!(subject.group, Group::Remembered(_)))?;
        return Some(vec![Change::Boost(power, toughness)]);
    }
    if let Some(size) =
        p.after("has|have", |p| require(p.at("base")).and_then(|()| change::base_size(p, &subject.mention)))
    {
        // "has base power and toughness 5/5, vigilance, and trample"
        let keywords = p.after(",|and", |p| p.list("and", |p| term::simple_keyword(p))).unwrap_or_default();
        let last = p.after(", and", term::simple_keyword);
        let gains = keywords.into_iter().chain(last).map(|keyword| Change::Gain(keyword.into()));
        return Some(change::sized(size).into_iter().chain(gains).collect());
    }
    if let Some(model) =
        p.after("has the power , toughness , and creature types of", |p| p.aside(|p| known(p, Sort::MOVABLE)))
    {
        let size = (Amount::of(Value::Power, model.clone()), Amount::of(Value::Toughness, model.clone()));
        return Some([Change::CreatureTypesOf(model)].into_iter().chain(change::sized(size)).collect());
    }
    if let Some(keywords) = p.after("can't have or? gain?", |p| p.list("or", term::simple_keyword)) {
        return Some(keywords.into_iter().map(Change::CantHave).collect());
    }
    if p.eat("has|have base") {
        return if p.eat("power") {
            Some(vec![Change::SetPower(number(p)?)])
        } else {
            Some(vec![Change::SetToughness(p.after("toughness", number)?)])
        };
    }
    if p.eat(if is_static { "has|have" } else { "gain|gains|has|have" }) {
        if p.eat("all activated abilities of") {
            return Some(vec![Change::GainActivatedOf(p.aside(|p| listed(p, Sort::MOVABLE))?)]);
        }
        if p.eat("all creature types") {
            return Some(vec![Change::AllCreatureTypes]);
        }
        let abilities = if subject.group == Group::This { keyword::own(p)? } else { keyword::granted(p)? };
        return Some(abilities.into_iter().map(Change::Gain).collect());
    }
    if p.eat("lose|loses all other") {
        let kinds = p.list("and", |p| p.table(&[("abilities", true), ("card|creature types", false)]))?;
        // The types were set, not added to, in view of these words.
        require(kinds == [true] || p.known().any(|fact| matches!(fact, Fact::SetTypes)))?;
        return Some(kinds.contains(&true).then_some(Change::LoseAllAbilities).into_iter().collect());
    }
    if p.eat("lose|loses all land types and abilities") {
        return Some(vec![Change::RemoveSubtypes(SubtypeKind::Land), Change::LoseAllAbilities]);
    }
    if p.eat("lose|loses") {
        let all = p.table(&[
            ("all abilities", Change::LoseAllAbilities),
            ("all creature types", Change::RemoveSubtypes(SubtypeKind::Creature)),
        ]);
        return all.map(|all| vec![all]).or_else(|| {
            let expanded = |p: &mut Parser| {
                ["protection", "ward", "flanking"].into_iter().find(|name| p.eat(name) && !p.at("from|{1}|{2}")).map(
                    |name| {
                        if name == "protection" { Change::LoseProtection } else { Change::LoseExpanded(name.into()) }
                    },
                )
            };
            p.list("and", |p| term::simple_keyword(p).map(Change::Lose).or_else(|| expanded(p)))
        });
    }
    if !is_static && (p.eat("become|becomes a copy of") || p.eat("become copies of")) {
        let original = p.opposite(&subject.group, |p| phrase(p, Sort::MOVABLE.or(Sort::SPELL)))?;
        let original =
            if original.how == How::Known { original.group } else { p.pick(original.matched().filter(is_listable)?)? };
        if let Some(duration) = p.attempt(|p| time::duration(p).filter(|_| p.at(", except"))) {
            p.facts.push(Fact::Lasts(duration));
        }
        return Some(vec![Change::CopyOf(original, p.after(",? except", change::exceptions).unwrap_or_default())]);
    }
    if p.eat("isn't legendary") {
        return Some(vec![Change::RemoveSupertypes(Supertypes::only(Supertype::Legendary))]);
    }
    if p.eat("isn't a creature") {
        return Some(vec![Change::RemoveTypes(CardTypes::only(CardType::Creature))]);
    }
    p.expect(if is_static || p.ahead("for as long as") { "is|are|become|becomes" } else { "become|becomes" })?;
    change::being(p, &subject.mention)
}

/// Whom a creature attacks: "you or planeswalkers you control".
fn defenders(p: &mut Parser) -> Option<Group> {
    p.aside(|p| phrases(p, Sort::DAMAGEABLE, "or")?.matched())
}

/// The other creature of a block.
fn opposing(p: &mut Parser) -> Option<Group> {
    p.aside(|p| phrases(p, Sort::PERMANENT, "or|and/or")?.matched())
}

/// "can't attack", "can't be blocked by Walls", "attacks each combat"
fn combat(p: &mut Parser, group: &Group) -> Option<Vec<Continuous>> {
    let it = || group.clone();
    let cant_block = |attacker| Rule::CantBlock { blocker: it(), attacker };
    let rules = if p.eat("can't attack or block") {
        vec![Rule::CantAttack { attacker: it(), whom: None }, cant_block(Group::creatures())]
    } else if p.eat("can't attack") {
        vec![cant_attack(p, it())?]
    } else if p.eat("can't block or be blocked by") {
        let others = opposing(p)?;
        vec![cant_block(others.clone()), Rule::CantBlock { blocker: others, attacker: it() }]
    } else if p.eat("can't block") {
        vec![cant_block(p.attempt(opposing).unwrap_or_else(Group::creatures))]
    } else if p.eat("can block only") {
        vec![cant_block(narrowed(Group::creatures(), vec![other_than(opposing(p)?)]))]
    } else if p.eat("can't be blocked") {
        vec![cant_be_blocked(p, it())?]
    } else if p.eat("can attack") {
        vec![Rule::AttacksDespiteDefender(it())]
    } else if p.eat("must be blocked") {
        vec![Rule::MustBeBlocked(it())]
    } else if p.eat("attack|attacks") {
        let whom = p.attempt(defenders);
        require(p.eat("each combat") || !p.scope.is_static || whom.is_some())?;
        vec![Rule::MustAttack { attacker: it(), whom }]
    } else {
        p.expect("block|blocks")?;
        let attacker = p.attempt(|p| known(p, Sort::PERMANENT));
        require(p.eat("each combat") || !p.scope.is_static)?;
        vec![Rule::MustBlock { blocker: it(), attacker: attacker.unwrap_or_else(Group::creatures) }]
    };
    Some(rules.into_iter().map(Continuous::Rule).collect())
}

/// After "can't attack": "you unless their controller pays {2} for each ...", "unless defending player controls ..."
fn cant_attack(p: &mut Parser, attacker: Group) -> Option<Rule> {
    if p.eat("unless defending player") {
        let allows =
            p.about(Mention::player(Group::Candidate), |p| super::condition::of_player(p, &Group::Candidate))?;
        let players = Group::Players(vec![such_that(not(allows))]);
        let theirs = Group::Permanents(vec![Filter::ControlledBy(players.clone())]);
        return Some(Rule::CantAttack { attacker, whom: Some(Group::Union(vec![players, theirs])) });
    }
    let whom = p.attempt(defenders);
    if !p.eat("unless their controller pays") {
        return Some(Rule::CantAttack { attacker, whom });
    }
    let mana = super::mana::generic(p)?;
    require(p.eat("for each of those creatures") || p.eat("for each creature they control that's attacking you"))?;
    Some(Rule::AttackCosts { attacker, whom: whom?, mana })
}

fn cant_be_blocked(p: &mut Parser, attacker: Group) -> Option<Rule> {
    if p.eat("by more than one creature") {
        return Some(Rule::BlockedByAtMost(attacker, 1));
    }
    let blocker = if p.eat("by") { opposing(p)? } else { Group::creatures() };
    Some(Rule::CantBlock { blocker, attacker })
}

/// "except by three or more creatures", "except by Walls"
fn except_by(p: &mut Parser, attacker: Group) -> Option<Rule> {
    p.expect("except by")?;
    if let Some(least) = p.attempt(|p| amounts::small_count(p).filter(|_| p.eat("or more creatures"))) {
        return Some(Rule::BlockedByAtLeast(attacker, least));
    }
    Some(Rule::CantBlock { blocker: narrowed(Group::creatures(), vec![other_than(opposing(p)?)]), attacker })
}

/// "doesn't untap during its controller's untap step", "can't be countered"
fn restriction(p: &mut Parser, group: &Group) -> Option<Vec<Continuous>> {
    let rows: [(&str, Of<Rule>); 6] = [
        ("doesn't|don't untap during its|their controller|controllers 's untap step|steps", Rule::DoesntUntap),
        ("can't be countered", Rule::CantBeCountered),
        ("can't be regenerated", Rule::CantBeRegenerated),
        (
            "assign|assigns combat damage equal to its|their toughness rather than its|their power",
            Rule::DamagesByToughness,
        ),
        ("its activated abilities can't be activated unless they're mana abilities", |source| Rule::CantActivate {
            source,
            mana_too: false,
        }),
        ("its activated abilities can't be activated", |source| Rule::CantActivate { source, mana_too: true }),
    ];
    if *group == Group::This && p.eat("doesn't untap during your untap step") {
        return Some(vec![Continuous::Rule(Rule::DoesntUntap(Group::This))]);
    }
    if p.eat("is|are goaded") {
        return Some(goaded(group));
    }
    Some(vec![Continuous::Rule(p.table(&rows)?(group.clone()))])
}

/// CR 701.15b
pub fn goaded(group: &Group) -> Vec<Continuous> {
    let others = Group::Players(vec![other_than(Group::You)]);
    [None, Some(others)].map(|whom| Continuous::Rule(Rule::MustAttack { attacker: group.clone(), whom })).to_vec()
}

/// Puts changes to the same group together, so that they are one effect through the layers (CR 613.6).
pub fn merged(effects: impl IntoIterator<Item = Continuous>) -> Vec<Continuous> {
    let mut merged: Vec<Continuous> = Vec::new();
    for effect in effects {
        match (merged.last_mut(), effect) {
            (Some(Continuous::Modify(group, changes)), Continuous::Modify(same, more)) if *group == same => {
                changes.extend(more)
            }
            (_, effect) => merged.push(effect),
        }
    }
    // "loses all other abilities" spares those that the same effect gives.
    for effect in &mut merged {
        if let Continuous::Modify(_, changes) = effect
            && let Some(at) = changes.iter().position(|it| *it == Change::LoseAllAbilities)
        {
            let first_gain = changes.iter().position(|it| matches!(it, Change::Gain(_))).unwrap_or(at);
            changes[first_gain.min(at)..=at].rotate_right(1);
        }
    }
    merged
}

/// Makes continuous effects by a resolution. One with no duration of its own shares the next one's, or the sentence's.
pub fn applied(p: &mut Parser, parts: Vec<Timed>) -> Option<Effect> {
    let mut steps: Vec<(Vec<Continuous>, Duration)> = Vec::new();
    let mut waiting = Vec::new();
    let count = parts.len();
    for (index, (effects, duration)) in parts.into_iter().enumerate() {
        waiting.extend(effects);
        let duration = match duration {
            None if index + 1 == count => unstated(p, &waiting)?,
            None => continue,
            Some(duration) => duration,
        };
        match steps.last_mut().filter(|(_, last)| *last == duration) {
            Some((effects, _)) => effects.append(&mut waiting),
            None => steps.push((std::mem::take(&mut waiting), duration)),
        }
    }
    Some(sequence(steps.into_iter().map(|(effects, duration)| Effect::Apply(merged(effects), duration))))
}

fn unstated(p: &mut Parser, effects: &[Continuous]) -> Option<Duration> {
    if let Some(duration) = p.scope.duration.clone() {
        p.facts.push(Fact::UsesDuration);
        return Some(Duration::clone(&duration));
    }
    // CR 611.2a: it lasts for ever, unless a duration further on may be meant for it too.
    let is_shared = p.ahead("until") || p.ahead("this turn") || p.ahead("for as long as");
    require(
        !is_shared
            && effects.iter().all(|effect| {
                matches!(
                    effect,
                    Continuous::Modify(..)
                        | Continuous::Rule(Rule::CantBeCountered(Group::Event(_) | Group::Target(_)))
                )
            }),
    )
    .map(|()| Duration::Forever)
}

/// One continuous effect and its duration.
pub fn apply(p: &mut Parser, effects: Vec<Continuous>) -> Option<Effect> {
    let duration = p.attempt(time::duration);
    applied(p, vec![(effects, duration)])
}

/// The subject of continuous predicates: "creatures you control", "this creature and other Elves".
pub fn subject(p: &mut Parser) -> Option<Phrase> {
    if p.scope.is_static && p.at("your commander") {
        return phrase(p, Sort::PERMANENT).map(|commander| Phrase { how: How::Each, ..commander });
    }
    first!(
        p,
        |p| {
            let parts = p.list("and", |p| phrase(p, Sort::MOVABLE.or(Sort::SPELL))).filter(|parts| parts.len() > 1)?;
            super::phrase::union(parts, true)
        },
        |p| phrase(p, Sort::OBJECT)
    )
    .or_else(|| p.attempt(first_each_turn))
    .filter(|subject| subject.how == How::Known || subject.is_whole())
}

/// "the first creature spell you cast each turn", "the second spell you cast each turn"
pub fn first_each_turn(p: &mut Parser) -> Option<Phrase> {
    let nth = p.after("the", term::ordinal)?;
    let spells = super::noun::description(p, false).filter(|spells| spells.mention.sort == Sort::SPELL)?;
    require(p.eat("each turn") && filters_of(&spells.group).contains(&Filter::ControlledBy(Group::You)))?;
    let before = narrowed(spells.group.clone(), vec![other_than(Group::Candidate)]);
    let count = Amount::TimesThisTurn(Box::new(Trigger::Casts { who: Group::You, spell: before }));
    let group = narrowed(
        spells.group,
        vec![such_that(Condition::Compare(count, Comparison::Equal, Amount::Is(i32::from(nth) - 1)))],
    );
    Some(Phrase { how: How::Each, group, ..Phrase::of(spells.mention) })
}
