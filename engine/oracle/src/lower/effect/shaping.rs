//! The verbs that change the shape of a permanent, of a spell's aim, or of the turn.

use crate::lower::instruction::passing_cost;
use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::lower::text_change::text_change;
use crate::lower::verb::{chosen_by, whole};
use crate::lower::{
    amount as amounts, chance, change, choosing, counters, keywords, noun, predicate, rule, sentence, time,
};
use crate::syntax::phrase::NounPhrase;
use crate::syntax::shaping::{Dimension, Doubled, NewBase, NextSpell, NextSpellGift, OwnShaping, Shaping};

pub fn verb(cx: &mut Context, verb: &Shaping, who: &Group) -> Option<Effect> {
    let who = who.clone();
    match verb {
        Shaping::SkipNextTurn => Some(Effect::SkipNextTurn(who)),
        Shaping::SkipNextTwoTurns => Some(repeat(Amount::Is(2), Effect::SkipNextTurn(who))),
        Shaping::SkipThat => Some(Effect::NOTHING),
        Shaping::SkipInThatTurn(step) => {
            Some(Effect::Apply(vec![Continuous::Rule(Rule::SkipStep(who, *step))], time::that_turn(cx)?))
        }
        Shaping::SkipInNextTurn(step) => {
            require(matches!(who, Group::You | Group::Target(_) | Group::Event(_)))?;
            let player = cx.keep(who)?;
            let skip = Continuous::Rule(Rule::SkipStep(player.clone(), *step));
            Some(Effect::Apply(vec![skip], Duration::DuringNextTurnOf(player)))
        }
        Shaping::SkipThisTurn(step) => {
            Some(Effect::Apply(vec![Continuous::Rule(Rule::SkipStep(who, *step))], Duration::EndOfTurn))
        }
        Shaping::SkipNext(step) => Some(Effect::SkipNextStep(who, *step)),
        Shaping::PayAnyAmount(what) => Some(Effect::PayAny { who, what: *what }),
        Shaping::Pay(cost) => Some(Effect::Pay { who, cost: passing_cost(cx, cost, false)? }),
        Shaping::ExchangeLifeWith(other) => Some(Effect::ExchangeLife(Group::Union(vec![who, known(cx, other)?]))),
        Shaping::ExchangeLife => matches!(who, Group::Target(_)).then_some(Effect::ExchangeLife(who)),
        Shaping::Separate(tree) => choosing::separate(cx, tree, &who),
        // Another player flips or rolls as the actor.
        Shaping::Own(verb)
            if matches!(**verb, OwnShaping::FlipCoin(_) | OwnShaping::Roll(_))
                && matches!(who, Group::Event(_) | Group::ControllerOf(_)) =>
        {
            let effect = Box::new(cx.read(verb, own_verb)?);
            Some(Effect::InTurn { who, order: PlayerOrder::FromActivePlayer, effect })
        }
        Shaping::Own(verb) => require(who == Group::You).and_then(|()| cx.read(verb, own_verb)),
    }
}

fn own_verb(cx: &mut Context, verb: &OwnShaping) -> Option<Effect> {
    match verb {
        OwnShaping::Transform(what) => chosen_by(cx, what, &Group::You).map(Effect::Transform),
        OwnShaping::FlipCoin(flip) => chance::flip(cx, flip),
        OwnShaping::FlipThis(name) => this(cx, name).map(|()| Effect::Flip(Group::This)),
        OwnShaping::Roll(roll) => chance::roll(cx, roll),
        OwnShaping::MoveCounters(shift) => counters::shift(cx, shift),
        OwnShaping::Repeat(again) => sentence::again(cx, again),
        OwnShaping::UnattachIt => {
            let creature = CardTypes::only(CardType::Creature);
            Some(Effect::Unattach(cx.recall(|it| it.sort.meets(Sort::PERMANENT) && it.types() != creature)?.group))
        }
        OwnShaping::Unattach(what) => whole(cx, what).map(Effect::Unattach),
        OwnShaping::RemoveDamage(what) => listed(cx, what).map(Effect::RemoveDamage),
        OwnShaping::UnattachFrom(what, hosts) => {
            Some(Effect::Unattach(narrowed(listed(cx, what)?, vec![Filter::AttachedTo(listed(cx, hosts)?)])))
        }
        OwnShaping::EndTheTurn => Some(Effect::EndTurn),
        OwnShaping::ReverseTurnOrder => Some(Effect::ReverseTurnOrder),
        OwnShaping::TurnFaceUp(what) => chosen_by(cx, what, &Group::You).map(Effect::TurnFaceUp),
        OwnShaping::EndTheCombatPhase => Some(Effect::EndCombatPhase),
        OwnShaping::TurnFaceDown(what) => whole(cx, what).map(Effect::TurnFaceDown),
        OwnShaping::Meld { halves, attacking } => meld(cx, halves, *attacking),
        OwnShaping::ExchangeLifeWithOwn(whose, name, dimension) => {
            let who = possessive(cx, whose)?;
            this(cx, name).map(|()| exchange_life(who, *dimension))
        }
        OwnShaping::ExchangeControl(both) => {
            let both = phrase(cx, both).filter(|both| both.how == How::Known && both.mention.plural)?;
            Some(Effect::ExchangeControl(both.group))
        }
        OwnShaping::ControlDuringNextTurn(player) => {
            let player = known(cx, player).and_then(|player| cx.keep(player))?;
            let control = Continuous::Rule(Rule::ControlsPlayer(player.clone()));
            Some(Effect::Apply(vec![control], Duration::DuringNextTurnOf(player)))
        }
        OwnShaping::ChangeTarget { of, to } => {
            Some(Effect::ChangeTarget { what: known(cx, of)?, to: cx.optional(to, matched)? })
        }
        OwnShaping::ChangeEachTarget(of, to) => {
            Some(Effect::ChangeEachTarget { what: known(cx, of)?, to: cx.optional(to, matched)? })
        }
        OwnShaping::ChangeBase(whose, base, apply) => {
            let resize = Continuous::Modify(cx.aside(|cx| object_possessive(cx, whose))?, new_base(cx, base)?);
            predicate::apply(cx, apply, vec![resize])
        }
        OwnShaping::ChangeBaseOf(creatures, size, apply) => {
            let resize = Continuous::Modify(whole(cx, creatures)?, change::sized(amounts::size(cx, size)?).to_vec());
            predicate::apply(cx, apply, vec![resize])
        }
        // CR 115.7a: a target is changed only to another.
        OwnShaping::ChangeTargetToAnother(of, to) => {
            Some(Effect::ChangeTarget { what: object_possessive(cx, of)?, to: Some(noun::description(cx, to)?.group) })
        }
        // CR 701.12d, 701.12f
        OwnShaping::ExchangeHandWith(zone) => {
            let is_library = *zone == Zone::Library;
            let to =
                if is_library { Destination::Library(LibraryPlace::BottomAtRandom) } else { Destination::Graveyard };
            let (hand, others) = (cards_of(Zone::Hand, Group::You), cards_of(*zone, Group::You));
            Some(Effect::Simultaneous(vec![put(hand, to), put(others, Destination::Hand)]))
        }
        OwnShaping::ChangeAnyTargets(of) => known(cx, of).map(Effect::ChooseNewTargets),
        OwnShaping::ChangeText(tree) => text_change(cx, tree),
        OwnShaping::DoublePower { of, toughness_too, apply } => {
            let doubling = double_power(cx, of, *toughness_too)?;
            predicate::apply(cx, apply, vec![doubling])
        }
        OwnShaping::DoubleLife(whose) => {
            let who = possessive(cx, whose)?;
            Some(Effect::SetLife { amount: times(Amount::Is(2), Amount::of(Value::Life, who.clone())), who })
        }
    }
}

/// "Exile them, then meld them" is read as one instruction, which settles which two they are.
fn meld(cx: &mut Context, halves: &NounPhrase, attacking: bool) -> Option<Effect> {
    require(cx.done("exiled").is_none())?;
    let Group::Union(halves) = known(cx, halves)? else { return None };
    let pair = Group::Union(vec![Group::This, cx.pick(halves.last()?.clone())?]);
    let (variable, exiled) = cx.used_variable()?;
    let result = cx.source.melded.clone()?;
    let meld = match attacking {
        true => Effect::MeldEntering(
            exiled,
            result,
            Box::new(EntersWith { tapped: true, attacking, ..EntersWith::default() }),
        ),
        false => Effect::Meld(exiled, result),
    };
    Some(sequence([remember(variable, put(pair, Destination::Exile)), meld]))
}

fn set(dimension: Dimension, to: Amount) -> Change {
    match dimension {
        Dimension::Power => Change::SetPower(to),
        Dimension::Toughness => Change::SetToughness(to),
    }
}

/// CR 701.12g
fn exchange_life(who: Group, dimension: Dimension) -> Effect {
    let own = match dimension {
        Dimension::Power => Amount::of(Value::Power, Group::This),
        Dimension::Toughness => Amount::of(Value::Toughness, Group::This),
    };
    let life = Amount::of(Value::Life, who.clone());
    let unchanged = Condition::Compare(life.clone(), Comparison::Equal, own.clone());
    let resize = modify(Group::This, vec![set(dimension, Amount::X)], Duration::Forever);
    let swap = if_done(Effect::SetLife { who, amount: own }, resize.clone(), only_if(unchanged, resize));
    only_if(is_in(Zone::Battlefield, Group::This), Effect::WithX(life, Box::new(swap)))
}

fn new_base(cx: &mut Context, base: &NewBase) -> Option<Vec<Change>> {
    Some(match base {
        NewBase::Size(size) => change::sized(amounts::size(cx, size)?).to_vec(),
        NewBase::SizeOf(other) => {
            let other = object_possessive(cx, other)?;
            change::sized((Amount::of(Value::Power, other.clone()), Amount::of(Value::Toughness, other))).to_vec()
        }
        NewBase::SizeOfOne(other) => {
            let other = phrase(cx, other).filter(Phrase::is_one)?.group;
            change::sized((Amount::of(Value::Power, other.clone()), Amount::of(Value::Toughness, other))).to_vec()
        }
        NewBase::One(dimension, to) => vec![set(*dimension, amount(cx, to)?)],
    })
}

/// CR 701.10
fn double_power(cx: &mut Context, of: &Doubled, toughness_too: bool) -> Option<Continuous> {
    let creatures = match of {
        Doubled::Of(object) => whole(cx, object)?,
        Doubled::Possessive(whose) => object_possessive(cx, whose)?,
    };
    let own = |measure| Amount::of(measure, Group::Recipient);
    let toughness = if toughness_too { own(Value::Toughness) } else { Amount::Is(0) };
    Some(Continuous::Modify(creatures, vec![Change::Boost(own(Value::Power), toughness)]))
}

pub fn next_spell(cx: &mut Context, tree: &NextSpell) -> Option<Effect> {
    let spells = noun::description(cx, &tree.spell).filter(|spells| spells.mention.sort == Sort::SPELL)?.group;
    require(time::duration(cx, &tree.duration)? == Duration::EndOfTurn)?;
    require(filters_of(&spells).contains(&Filter::ControlledBy(Group::You)))?;
    let gains =
        |abilities: Vec<Ability>| Rule::SpellsGet(spells.clone(), abilities.into_iter().map(Change::Gain).collect());
    let rule = match &tree.gift {
        NextSpellGift::CantBeCountered => {
            let rule = Continuous::Rule(Rule::CantBeCountered(Group::This));
            gains(vec![static_ability(None, vec![rule], FunctionsIn::AsSpell)])
        }
        NextSpellGift::AsThoughFlash => Rule::Flash { who: Group::You, spells: spells.clone() },
        NextSpellGift::Free => Rule::OtherCost(Box::new(Permission {
            terms: CastingTerms::free(),
            ..permission(Group::You, spells.clone(), false, true)
        })),
        NextSpellGift::Has(abilities) => {
            gains(cx.scoped(|scope| scope.gives_to_card = true, |cx| keywords::granted(cx, abilities))?)
        }
        NextSpellGift::Costs(modifier) => Rule::SpellsCost(spells.clone(), rule::cost_modifier(cx, modifier)?),
    };
    let until = Duration::UntilThisTurn(Box::new(Trigger::Casts { who: Group::You, spell: spells }));
    Some(Effect::Apply(vec![Continuous::Rule(rule)], until))
}
