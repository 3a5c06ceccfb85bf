//! What objects and players can't do, or are let do, beyond the common cases of combat.

use crate::lower::amount::for_each;
use crate::lower::prelude::*;
use crate::lower::{combat, noun};
use crate::syntax::prohibition::{Activations, CombatCost, CrewPower, ObjectRule, PlayerRule, Spells, Targeter};

pub fn of_object(cx: &mut Context, tree: &ObjectRule, group: &Group) -> Option<Vec<Rule>> {
    let it = || group.clone();
    Some(match tree {
        ObjectRule::CantUnlessPaid(cost) => combat_cost(cx, cost, group)?,
        ObjectRule::Declaration(tree) => vec![Rule::Combat(crate::lower::declaration::declaration(cx, tree, group)?)],
        ObjectRule::AssignsAsUnblocked => vec![Rule::Combat(CombatRule::DamagesAsUnblocked(it()))],
        ObjectRule::TargetableDespiteShroud(who) => vec![Rule::IgnoresShroud { who: listed(cx, who)?, what: it() }],
        ObjectRule::Restriction(tree) => crate::lower::restriction::restriction(cx, tree, group)?,
        ObjectRule::Crews(keywords, power) => {
            let own = |value| Amount::of(value, Group::Recipient);
            let more = match power {
                CrewPower::Toughness => minus(own(Value::Toughness), own(Value::Power)),
                CrewPower::Greater(more) => amount(cx, more)?,
            };
            keywords.iter().map(|keyword| Rule::PowerFor(it(), (*keyword).into(), more.clone())).collect()
        }
        ObjectRule::CantHaveCounters(kind) => vec![Rule::CantGetCounters(it(), *kind)],
        ObjectRule::CantBeTargetOf(by) => vec![Rule::CantBeTargeted { what: it(), by: targeter(cx, by)? }],
        ObjectRule::TargetableDespiteHexproof { only_by_you } => {
            vec![Rule::IgnoresHexproof { who: if *only_by_you { Group::You } else { everyone() }, what: it() }]
        }
        ObjectRule::AttacksOrBlocks => vec![
            Rule::MustAttack { attacker: it(), whom: None },
            Rule::MustBlock { blocker: it(), attacker: Group::creatures() },
        ],
        ObjectRule::CantAttackOrBlockAlone => vec![Rule::CantAttackAlone(it()), Rule::CantBlockAlone(it())],
        ObjectRule::CantAttackAlone => vec![Rule::CantAttackAlone(it())],
        ObjectRule::CantBlockAlone => vec![Rule::CantBlockAlone(it())],
        ObjectRule::BlocksAnAdditional => vec![Rule::BlocksMore(it(), 1)],
        ObjectRule::BlocksAnyNumber => vec![Rule::BlocksMore(it(), u8::MAX)],
        ObjectRule::AssignsNoCombatDamage => vec![Rule::AssignsNoCombatDamage(it())],
        ObjectRule::AssignsByToughness => vec![Rule::DamagesByToughness(it())],
        ObjectRule::CantBeSacrificed => vec![Rule::CantBeSacrificed(it())],
        ObjectRule::CantPhaseOut => vec![Rule::CantPhaseOut(it())],
        ObjectRule::CantEnter => vec![Rule::CantEnter(it())],
        ObjectRule::CantBeCast => vec![Rule::CantCast { who: everyone(), spells: it() }],
        ObjectRule::CantBePlayed => vec![Rule::CantPlayLands { who: everyone(), lands: it() }],
        ObjectRule::CantBeCountered => vec![Rule::CantBeCountered(it())],
        ObjectRule::CantBeRegenerated => vec![Rule::CantBeRegenerated(it())],
        ObjectRule::DoesntUntap => {
            cx.facts.extend((*group == Group::Attached).then(|| Fact::InPassing(Mention::player(controller(it())))));
            vec![Rule::DoesntUntap(it())]
        }
        ObjectRule::DoesntUntapDuringYourStep if *group == Group::Attached => {
            vec![Rule::DoesntUntap(narrowed(it(), vec![Filter::ControlledBy(Group::You)]))]
        }
        ObjectRule::DoesntUntapDuringYourStep => (*group == Group::This).then(|| vec![Rule::DoesntUntap(it())])?,
        ObjectRule::AbilitiesCantBeActivated { mana_too } => {
            vec![Rule::CantActivate { source: it(), mana_too: *mana_too }]
        }
        ObjectRule::IsGoaded => combat::goaded(group),
        ObjectRule::CantCrew => vec![Rule::Cant(it(), Forbidden::CrewVehicles)],
        ObjectRule::CantAttackBlockOrCrew => vec![
            Rule::CantAttack { attacker: it(), whom: None },
            Rule::CantBlock { blocker: it(), attacker: Group::creatures() },
            Rule::Cant(it(), Forbidden::CrewVehicles),
        ],
        ObjectRule::TapAbilitiesCantBeActivated => {
            vec![crate::lower::activation::cant_activate(everyone(), it(), ActivatedKind::Tap)]
        }
    })
}

fn combat_cost(cx: &mut Context, tree: &CombatCost, group: &Group) -> Option<Vec<Rule>> {
    require(!tree.you_pay || *group == Group::This)?;
    let each = amount(cx, &tree.mana)?;
    let mana = for_each(cx, &tree.for_each, each)?;
    let attack = Rule::AttackCosts { attacker: group.clone(), whom: anyone(), mana: mana.clone() };
    let block = Rule::BlockCosts { blocker: group.clone(), mana };
    Some(tree.attacks.then_some(attack).into_iter().chain(tree.blocks.then_some(block)).collect())
}

fn targeter(cx: &mut Context, tree: &Targeter) -> Option<Group> {
    match tree {
        Targeter::SpellsOrAbilities => Some(anything()),
        Targeter::YourOpponents => Some(Group::Objects(vec![Filter::ControlledBy(Group::Opponents)])),
        Targeter::Described { spells, abilities_from } => {
            let spells = cx.optional(spells, listed)?;
            let not_spells = |sources| narrowed(sources, vec![other_than(Group::Spells(Vec::new()))]);
            let sources = cx.optional(abilities_from, matched)?.map(not_spells);
            Some(one_or(spells.into_iter().chain(sources).collect(), Group::Union))
        }
    }
}

pub fn of_player(cx: &mut Context, tree: &PlayerRule, players: &Group) -> Option<Vec<Rule>> {
    let who = players.clone();
    let theirs = |group| narrowed(group, vec![Filter::ControlledBy(players.clone())]);
    Some(match tree {
        PlayerRule::CantPayLife(sacrificed) => match cx.optional(sacrificed, matched)? {
            Some(sacrificed) => vec![Rule::CantPayLife(who.clone()), Rule::CantPayWith { who, sacrificed }],
            None => vec![Rule::CantPayLife(who)],
        },
        PlayerRule::CantUntapMoreThan(most, what) => {
            vec![Rule::UntapsAtMost { who, what: noun::description(cx, what)?.group, most: *most }]
        }
        PlayerRule::KeepsUnspentMana(color) => {
            vec![Rule::KeepsMana(who, color.map_or(ManaTypes::all(), |color| ManaTypes::only(color.into())))]
        }
        PlayerRule::SpendsAsAnyColor(spells) => {
            vec![Rule::SpendsAsAnyColor { who, spells: cx.optional(spells, matched)? }]
        }
        PlayerRule::SpendsAnyTypeOnCreatures => {
            vec![Rule::SpendsAsAny { who, spells: Some(Group::Spells(vec![Filter::Type(CardType::Creature)])) }]
        }
        PlayerRule::CantAttackWith(creatures) => {
            vec![Rule::CantAttack { attacker: theirs(matched(cx, creatures)?), whom: None }]
        }
        PlayerRule::CantBlockWith(creatures) => {
            vec![Rule::CantBlock { blocker: theirs(matched(cx, creatures)?), attacker: Group::creatures() }]
        }
        PlayerRule::BlocksWithAtMost(most) => vec![Rule::Combat(CombatRule::BlocksWithAtMost(who, *most))],
        PlayerRule::MustAttackWithOne(whom) => {
            vec![Rule::Combat(CombatRule::MustAttackWithOne { who, whom: cx.optional(whom, matched)? })]
        }
        PlayerRule::CantBecomeMonarch => vec![Rule::Cant(who, Forbidden::BecomeMonarch)],
        PlayerRule::Both(rules) => cx.each(&rules[..], |cx, rule| of_player(cx, rule, players))?.concat(),
        PlayerRule::SurvivesWithoutLife => vec![Rule::Cant(who, Forbidden::LoseForNoLife)],
        PlayerRule::CantDrawOrGainLife => vec![Rule::DrawsAtMost(who.clone(), 0), Rule::CantGainLife(who)],
        PlayerRule::CantLoseOrWin => vec![Rule::CantLose(who.clone()), Rule::CantWin(who)],
        PlayerRule::DrawsFromBottom => vec![Rule::DrawsFromBottom(who)],
        PlayerRule::GainsFromRadiation => vec![Rule::GainsFromRadiation(who)],
        PlayerRule::CantGetCounters(kind) => vec![Rule::CantGetCounters(who, *kind)],
        PlayerRule::CantActivate(abilities) => vec![cant_activate(cx, abilities, players)?],
        PlayerRule::CantCast(spells, abilities) => {
            let casting = cant_cast(cx, spells, who)?;
            [casting].into_iter().chain(cx.optional(abilities, |cx, it| cant_activate(cx, it, players))?).collect()
        }
        PlayerRule::Skips(step) => vec![Rule::SkipStep(who, *step)],
        PlayerRule::DrawsAtMost(most) => vec![Rule::DrawsAtMost(who, *most)],
        PlayerRule::CantSearch => vec![Rule::CantSearch(who)],
        PlayerRule::CantCycle => {
            vec![crate::lower::activation::cant_activate(who, anything(), ActivatedKind::Keyword("cycling".into()))]
        }
        PlayerRule::CantLoseLife => vec![Rule::CantLoseLife(who)],
        PlayerRule::CantGainLife => vec![Rule::CantGainLife(who)],
        PlayerRule::CantLose => vec![Rule::CantLose(who)],
        PlayerRule::CantWin => vec![Rule::CantWin(who)],
        PlayerRule::CantPlayLands => vec![Rule::CantPlayLands { who, lands: anything() }],
        PlayerRule::CantPlayThese(lands) => {
            let Group::Permanents(kind) = matched(cx, lands)? else { return None };
            require(kind.contains(&Filter::Type(CardType::Land)))?;
            vec![Rule::CantPlayLands { who, lands: Group::Objects(kind) }]
        }
        PlayerRule::CantPlayFrom(zone) => {
            let own = such_that(is(Group::Candidate, Filter::OwnedBy(controller(Group::Candidate))));
            let spells = Group::Spells(vec![
                Filter::WasCast(Some(*zone)),
                if who == Group::You { Filter::OwnedBy(Group::You) } else { own },
            ]);
            vec![
                Rule::CantPlayLands { who: who.clone(), lands: cards_of(*zone, who.clone()) },
                Rule::CantCast { who, spells },
            ]
        }
        PlayerRule::ActsOnlyOnOwnTurn => {
            let waiting = narrowed(who, vec![such_that(not(Condition::TurnOf(Group::Candidate)))]);
            let activating = crate::lower::activation::cant_activate(waiting.clone(), anything(), ActivatedKind::Any);
            vec![Rule::CantCast { who: waiting, spells: Group::Spells(Vec::new()) }, activating]
        }
        PlayerRule::CastsOnlyOnOwnTurn => {
            let waiting = narrowed(who, vec![such_that(not(Condition::TurnOf(Group::Candidate)))]);
            vec![Rule::CantCast { who: waiting, spells: Group::Spells(Vec::new()) }]
        }
        PlayerRule::CastsOnlyAsSorcery => vec![Rule::CastsOnlyAsSorcery(who)],
        PlayerRule::RevealsHand => vec![Rule::Sees { who: everyone(), cards: cards_of(Zone::Hand, who) }],
        PlayerRule::RevealsTopCard => vec![Rule::RevealsTopCard(who)],
        PlayerRule::AdditionalVote => vec![Rule::ExtraVote(who, false)],
        PlayerRule::NoMaximumHandSize => vec![Rule::NoMaximumHandSize(who)],
    })
}

fn cant_cast(cx: &mut Context, tree: &Spells, who: Group) -> Option<Rule> {
    match tree {
        Spells::Any(spells) => Some(Rule::CantCast { who, spells: matched(cx, spells)? }),
        Spells::MoreThanOneEachTurn(spells) => {
            let spells = noun::description(cx, spells)?.group;
            let has_cast = happened(Trigger::Casts { who: Group::Candidate, spell: spells.clone() });
            Some(Rule::CantCast { who: narrowed(who, vec![such_that(has_cast)]), spells })
        }
    }
}

/// A permanent's abilities are its controller's to activate.
fn cant_activate(cx: &mut Context, tree: &Activations, who: &Group) -> Option<Rule> {
    let source = cx.optional(&tree.of, matched)?.unwrap_or_else(anything);
    Some(Rule::CantActivate {
        source: narrowed(source, vec![Filter::ControlledBy(who.clone())]),
        mana_too: tree.mana_too,
    })
}
