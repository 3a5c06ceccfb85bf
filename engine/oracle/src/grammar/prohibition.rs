//! What objects and players can't do, or are let do, beyond the common cases of [`super::predicate`].

use super::prelude::*;
use super::{amount as amounts, keyword_action, mana, noun, term};

fn ruled(rules: impl IntoIterator<Item = Rule>) -> Option<Vec<Continuous>> {
    Some(rules.into_iter().map(Continuous::Rule).collect())
}

/// "can't attack alone", "can't be the target of red spells", "can block an additional creature each combat"
pub fn of_object(p: &mut Parser, group: &Group) -> Option<Vec<Continuous>> {
    let it = || group.clone();
    if let Some(rules) = p.attempt(|p| toll(p, group)) {
        return ruled(rules);
    }
    if let Some(keywords) =
        p.table::<&[&str]>(&[("crews vehicles", &["crew"]), ("saddles mounts and crews vehicles", &["saddle", "crew"])])
    {
        let own = |measure| Amount::of(measure, Group::Recipient);
        let more = if p.eat("using its toughness rather than its power") {
            minus(own(Value::Toughness), own(Value::Power))
        } else {
            p.after("as though its power were", number).filter(|_| p.eat("greater"))?
        };
        return ruled(keywords.iter().map(|keyword| Rule::PowerFor(it(), (*keyword).into(), more.clone())));
    }
    if p.eat("can't attack or block alone") {
        return ruled([Rule::CantAttackAlone(it()), Rule::CantBlockAlone(it())]);
    }
    if let Some(kind) = p.after("can't have", term::any_counter) {
        return p.expect("put on it|them").and(ruled([Rule::CantGetCounters(it(), kind)]));
    }
    if let Some(by) = p.after("can't be the target|targets of", targeter) {
        return ruled([Rule::CantBeTargeted { what: it(), by }]);
    }
    if p.eat("can be the target|targets of spells and abilities") {
        let who = if p.eat("you control") { Group::You } else { everyone() };
        return p
            .expect("as though it|they didn't have hexproof")
            .and(ruled([Rule::IgnoresHexproof { who, what: it() }]));
    }
    if p.eat("attack|attacks or block|blocks each combat") {
        return ruled([
            Rule::MustAttack { attacker: it(), whom: None },
            Rule::MustBlock { blocker: it(), attacker: Group::creatures() },
        ]);
    }
    let rows: [(&str, Of<Rule>); 10] = [
        ("can't attack alone", Rule::CantAttackAlone),
        ("can't block alone", Rule::CantBlockAlone),
        ("can block an additional creature each? combat?", |it| Rule::BlocksMore(it, 1)),
        ("can block any number of creatures", |it| Rule::BlocksMore(it, u8::MAX)),
        ("assign|assigns no combat damage", Rule::AssignsNoCombatDamage),
        ("can't be sacrificed", Rule::CantBeSacrificed),
        ("can't phase out", Rule::CantPhaseOut),
        ("can't enter the battlefield", Rule::CantEnter),
        ("can't be cast", |spells| Rule::CantCast { who: everyone(), spells }),
        ("can't be played", |lands| Rule::CantPlayLands { who: everyone(), lands }),
    ];
    ruled([p.table(&rows)?(it())])
}

/// "can't attack or block unless its controller pays {1} for each ..."
fn toll(p: &mut Parser, group: &Group) -> Option<Vec<Rule>> {
    let (attacks, blocks) = p.table(&[
        ("can't attack or block", (true, true)),
        ("can't attack", (true, false)),
        ("can't block", (false, true)),
    ])?;
    require(p.eat("unless its controller pays") || *group == Group::This && p.eat("unless you pay"))?;
    let each = mana::generic(p)?;
    let mana = amounts::for_each(p, each);
    let attack = attacks.then(|| Rule::AttackCosts { attacker: group.clone(), whom: anyone(), mana: mana.clone() });
    Some(attack.into_iter().chain(blocks.then(|| Rule::BlockCosts { blocker: group.clone(), mana })).collect())
}

/// "spells", "red spells or abilities from red sources", "spells or abilities your opponents control"
fn targeter(p: &mut Parser) -> Option<Group> {
    if p.at("spells or abilities .") && p.eat("spells or abilities") {
        return Some(anything());
    }
    if p.eat("spells or abilities your opponents control") {
        return Some(Group::Objects(vec![Filter::ControlledBy(Group::Opponents)]));
    }
    let spells = p.attempt(|p| listed(p, Sort::SPELL));
    let sources = p.after("or? abilities from", |p| matched(p, Sort::OBJECT));
    let sources = sources.map(|sources| narrowed(sources, vec![other_than(Group::Spells(Vec::new()))]));
    Some(one_or(
        Some(spells.into_iter().chain(sources).collect::<Vec<_>>()).filter(|all| !all.is_empty())?,
        Group::Union,
    ))
}

/// After a player: "can't search libraries", "don't lose unspent mana as steps and phases end".
pub fn of_player(p: &mut Parser, who: &Group) -> Option<Vec<Rule>> {
    let them = || who.clone();
    if p.eat("can't pay life") {
        let sacrificed = p.after("or sacrifice", |p| matched(p, Sort::PERMANENT));
        p.expect("to cast spells or to? activate abilities")?;
        return Some(
            [Rule::CantPayLife(them())]
                .into_iter()
                .chain(sacrificed.map(|sacrificed| Rule::CantPayWith { who: them(), sacrificed }))
                .collect(),
        );
    }
    if p.eat("can't untap more than") {
        let (most, what) = (amounts::small_count(p)?, noun::description(p, false)?.group);
        return p
            .expect("during your|their untap step|steps")
            .map(|()| vec![Rule::UntapsAtMost { who: them(), what, most }]);
    }
    if p.eat("don't|doesn't lose unspent") {
        let kept = term::color(p).map_or(ManaTypes::all(), |color| ManaTypes::only(color.into()));
        return p.expect("mana as steps and phases end").map(|()| vec![Rule::KeepsMana(them(), kept)]);
    }
    if let Some(blocker) = p.after("can't block with", |p| matched(p, Sort::PERMANENT)) {
        return Some(vec![Rule::CantBlock {
            blocker: narrowed(blocker, vec![Filter::ControlledBy(them())]),
            attacker: Group::creatures(),
        }]);
    }
    if p.eat("can|may spend mana as though it were mana of any color") {
        return Some(vec![Rule::SpendsAsAnyColor {
            who: them(),
            spells: p.after("to cast", |p| matched(p, Sort::SPELL)),
        }]);
    }
    if let Some(attacker) = p.after("can't attack with", |p| matched(p, Sort::PERMANENT)) {
        return Some(vec![Rule::CantAttack {
            attacker: narrowed(attacker, vec![Filter::ControlledBy(them())]),
            whom: None,
        }]);
    }
    if let Some(kind) = p.after("can't get", term::any_counter) {
        return Some(vec![Rule::CantGetCounters(them(), kind)]);
    }
    if let Some(rule) = p.after("can't", |p| cant_activate(p, who)) {
        return Some(vec![rule]);
    }
    if p.eat("skip|skips their|your") {
        let step = p.table(&[
            ("untap step|steps", Step::Untap),
            ("upkeep step|steps", Step::Upkeep),
            ("draw step|steps", Step::Draw),
        ])?;
        return Some(vec![Rule::SkipStep(them(), step)]);
    }
    let rows: [(&str, Of<Rule>); 10] = [
        ("can't draw more than one card each turn", |who| Rule::DrawsAtMost(who, 1)),
        ("can't draw cards", |who| Rule::DrawsAtMost(who, 0)),
        ("can't search libraries", Rule::CantSearch),
        ("can't lose life", Rule::CantLoseLife),
        ("can cast spells only during your|their own? turn|turns", |who| Rule::CantCast {
            who: narrowed(who, vec![such_that(not(Condition::TurnOf(Group::Candidate)))]),
            spells: Group::Spells(Vec::new()),
        }),
        ("can't play lands", |who| Rule::CantPlayLands { who, lands: anything() }),
        ("can cast spells only any time you|they could cast a sorcery", Rule::CastsOnlyAsSorcery),
        ("play|plays with your|their hand|hands revealed", |who| Rule::Sees {
            who: everyone(),
            cards: cards_of(Zone::Hand, who),
        }),
        ("can|may spend mana of any type to cast creature spells", |who| Rule::SpendsAsAny {
            who,
            spells: Some(Group::Spells(vec![Filter::Type(CardType::Creature)])),
        }),
        ("get an additional vote", |who| Rule::ExtraVote(who, false)),
    ];
    Some(vec![p.table(&rows)?(them())])
}

/// "activate abilities of artifacts". A permanent's abilities are its controller's to activate.
pub fn cant_activate(p: &mut Parser, who: &Group) -> Option<Rule> {
    p.expect("activate abilities")?;
    let source = p.after("of", |p| matched(p, Sort::MOVABLE)).unwrap_or_else(anything);
    let mana_too = !p.eat("that aren't mana abilities");
    Some(Rule::CantActivate { source: narrowed(source, vec![Filter::ControlledBy(who.clone())]), mana_too })
}

/// The rules whose sentences have a shape of their own.
pub fn others(p: &mut Parser) -> Option<Vec<Rule>> {
    first!(p, life_total, |p| first!(p, triggering, hand_size, untapping, fixed, with_group).map(|rule| vec![rule]))
}

fn life_total(p: &mut Parser) -> Option<Vec<Rule>> {
    if let Some(holders) = p.after("counters can't be put on", |p| matched(p, Sort::PERMANENT)) {
        return Some(vec![Rule::CantGetCounters(holders, None)]);
    }
    if p.eat("each spell that would cost less than three mana to cast costs three mana to cast") {
        return Some(vec![Rule::SpellsCost(Group::Spells(Vec::new()), CostModifier::AtLeast(3))]);
    }
    if let Some(spells) = p.attempt(|p| {
        p.after("for each", |p| noun::description(p, false))
            .filter(|_| p.eat(", you may have that creature assign its combat damage as though it weren't blocked"))
    }) {
        return Some(vec![Rule::MayDamageAsUnblocked(spells.group)]);
    }
    p.expect("your life total can't change")
        .map(|()| vec![Rule::CantGainLife(Group::You), Rule::CantLoseLife(Group::You)])
}

/// CR 603.2d
fn triggering(p: &mut Parser) -> Option<Rule> {
    if !p.eat("if") {
        let cause = keyword_action::cause(p).filter(|_| p.eat("don't cause abilities"))?;
        let source = p.after("of", |p| matched(p, Sort::PERMANENT)).unwrap_or_else(anything);
        return p.expect("to trigger").map(|()| Rule::DoesntTrigger { source, cause });
    }
    let cause = p.attempt(|p| keyword_action::cause(p).filter(|_| p.eat("causes")));
    let sources = p.after("a triggered ability of", |p| p.aside(|p| phrases(p, Sort::PERMANENT, "or")))?;
    let source = sources.matched()?;
    p.expect("to? trigger|triggers , that? it|ability triggers an additional time")
        .map(|()| Rule::TriggersAgain { source, cause })
}

/// CR 402.2
fn hand_size(p: &mut Parser) -> Option<Rule> {
    let who = super::reference::any_possessive(p).filter(|_| p.eat("maximum hand size is"))?;
    Some(match p.table(&[("increased by", 1), ("reduced by", -1)]) {
        Some(sign) => Rule::HandSizeChange(who, times(Amount::Is(sign), number(p)?)),
        None => Rule::HandSize(who, p.after("equal? to?", amount)?),
    })
}

fn untapping(p: &mut Parser) -> Option<Rule> {
    let group = p.after("untap", |p| listed(p, Sort::PERMANENT))?;
    p.expect("during each other player 's untap step").map(|()| Rule::UntapsWithOthers(group))
}

fn fixed(p: &mut Parser) -> Option<Rule> {
    if let Some(most) = p.after("no more than", amounts::small_count) {
        return p.table(&[
            ("creature|creatures can attack each combat", Rule::AttackersAtMost(most)),
            ("creature|creatures can block each combat", Rule::BlockersAtMost(most)),
        ]);
    }
    if let Some(color) = p.after("for each", mana::mana_type).and_then(ManaType::color) {
        return p
            .expect("in a cost , you may pay 2 life rather than pay that mana")
            .map(|()| Rule::PaysLifeFor(Group::You, color));
    }
    p.table(&[
        ("while voting , you get an additional vote", Rule::ExtraVote(Group::You, false)),
        ("while voting , you may vote an additional time", Rule::ExtraVote(Group::You, true)),
        ("the damage can't be prevented", Rule::Unpreventable(Group::This)),
    ])
    .filter(|_| p.scope.is_static)
}

fn with_group(p: &mut Parser) -> Option<Rule> {
    if p.eat("the \" legend rule \" doesn't apply") {
        return Some(Rule::IgnoresLegendRule(
            p.after("to", |p| listed(p, Sort::PERMANENT)).unwrap_or(Group::Permanents(Vec::new())),
        ));
    }
    if let Some(group) = p.after("lethal damage dealt to", |p| listed(p, Sort::PERMANENT)) {
        return p
            .expect("is determined by their power rather than their toughness")
            .map(|()| Rule::LethalByPower(group));
    }
    if let Some(source) = p.after("damage that would be dealt by", |p| listed(p, Sort::OBJECT)) {
        return p.expect("can't be prevented").map(|()| Rule::Unpreventable(source));
    }
    let tapped = p.after("if you tap", |p| matched(p, Sort::PERMANENT)).filter(|_| p.eat("for mana , it produces"))?;
    let factor =
        p.table(&[("twice as much of that mana instead", 2), ("three times as much of that mana instead", 3)])?;
    Some(Rule::ManaTimes(narrowed(tapped, vec![Filter::ControlledBy(Group::You)]), factor))
}
