//! What players do. Verbs that move cards are in [`super::movement`], keyword actions in [`super::action`].

use crate::lower::phrase::{acted_on, affected};
use crate::lower::prelude::*;
use crate::lower::{
    action, amount as amounts, choosing, counter_verb, dungeon, keywords, mana, movement, permission, predicate,
    reference, shaping, stack_verb, token, variant,
};
use crate::syntax::attraction::AttractionVerb;
use crate::syntax::phrase::{Ending, NounPhrase};
use crate::syntax::verb::{Attach, Cards, Destroyed, Multiplier, Object, OwnVerb, Verb, VerbPhrase};

pub fn verb(cx: &mut Context, verb: &Verb, who: &Group) -> Option<Effect> {
    let subject = || who.clone();
    cx.read(verb, |cx, verb| match verb {
        VerbPhrase::Draw(count) => Some(Effect::Draw { who: subject(), amount: cards(cx, count)? }),
        VerbPhrase::DrawUpTo(most) => {
            let naming = NamedChoice::Number(Amount::Is(0), amount(cx, most)?);
            let how_many = Effect::Name { who: subject(), naming };
            Some(sequence([how_many, Effect::Draw { who: subject(), amount: Amount::Chosen }]))
        }
        VerbPhrase::Scry(count) => Some(Effect::Scry { who: subject(), amount: amount(cx, count)? }),
        VerbPhrase::Surveil(count) => Some(Effect::Surveil { who: subject(), amount: amount(cx, count)? }),
        VerbPhrase::GainLife(life) => Some(Effect::GainLife { who: subject(), amount: amount(cx, life)? }),
        VerbPhrase::GainControl(what, apply) => {
            let control = Continuous::Modify(chosen_by(cx, what, who)?, vec![Change::Controller(subject())]);
            predicate::apply(cx, apply, vec![control])
        }
        VerbPhrase::LoseLife(life) => Some(Effect::LoseLife { who: subject(), amount: amount(cx, life)? }),
        VerbPhrase::LoseUnspentMana => Some(Effect::LoseUnspentMana(subject())),
        VerbPhrase::LoseTheGame => Some(Effect::Lose(subject())),
        VerbPhrase::WinTheGame => Some(Effect::Win(subject())),
        VerbPhrase::BecomeTheMonarch => Some(Effect::BecomeMonarch(subject())),
        VerbPhrase::TakeTheInitiative => dungeon::take_initiative(cx, who),
        VerbPhrase::TakeExtraTurn => {
            cx.facts.extend((*who == Group::You).then_some(Fact::AddedTurn));
            Some(Effect::ExtraTurn(subject()))
        }
        VerbPhrase::TakeTwoExtraTurns => Some(repeat(Amount::Is(2), Effect::ExtraTurn(subject()))),
        VerbPhrase::GetEmblem(abilities) => {
            Some(Effect::Emblem { who: subject(), name: None, abilities: keywords::granted(cx, abilities)? })
        }
        // It is that player who taps, and not you.
        VerbPhrase::Tap(what) if matches!(who, Group::Event(_) | Group::Target(_) | Group::Member) => {
            let effect = Box::new(Effect::Tap(tapped(cx, what, who)?));
            Some(Effect::InTurn { who: subject(), order: PlayerOrder::FromActivePlayer, effect })
        }
        VerbPhrase::Tap(what) => tapped(cx, what, who).map(Effect::Tap),
        VerbPhrase::Untap(what) => tapped(cx, what, who).map(Effect::Untap),
        VerbPhrase::TapOrUntap(what) => {
            let what = tapped(cx, what, who)?;
            require(matches!(what, Selection::All(Group::Target(_) | Group::This | Group::Attached)))?;
            Some(Effect::OneOf { who: subject(), options: vec![Effect::Tap(what.clone()), Effect::Untap(what)] })
        }
        VerbPhrase::AtOnce(verbs) => {
            let parts = cx.each(verbs, |cx, part| self::verb(cx, part, &Group::You))?;
            let is_whole =
                |it: &Effect| matches!(it, Effect::Tap(Selection::All(_)) | Effect::Untap(Selection::All(_)));
            require(parts.iter().all(is_whole))?;
            carried_out_by(who, Effect::Simultaneous(parts))
        }
        VerbPhrase::Own(verb @ OwnVerb::Destroy { .. }) => carried_out_by(who, own_verb(cx, verb)?),
        VerbPhrase::Own(verb @ OwnVerb::Attach(tree)) if tree.what.is_known() => {
            carried_out_by(who, own_verb(cx, verb)?)
        }
        VerbPhrase::RemoveFromCombat(what) => whole(cx, what).map(Effect::RemoveFromCombat),
        VerbPhrase::Copy(copy) => stack_verb::copy(cx, copy, who),
        VerbPhrase::Add(add) => mana::add(cx, add, who),
        VerbPhrase::Create(create) => token::create(cx, create, who),
        VerbPhrase::Choose(choose) => choosing::choose(cx, choose, who),
        VerbPhrase::PutChosenCounter(on) => {
            require(*who == Group::You && cx.known().any(|fact| matches!(fact, Fact::KindOfCounter)))?;
            listed(cx, on).map(Effect::PutChosenCounter)
        }
        VerbPhrase::Reselect(attacker, players_only) => Some(Effect::Reselect {
            attacker: known(cx, attacker).filter(|_| *who == Group::You)?,
            players_only: *players_only,
        }),
        VerbPhrase::UnlockDoor(rooms) => matched(cx, rooms).filter(|_| *who == Group::You).map(Effect::UnlockDoor),
        VerbPhrase::LockOrUnlockDoor(room) => {
            known(cx, room).filter(|_| *who == Group::You).map(Effect::LockOrUnlockDoor)
        }
        VerbPhrase::ChooseSecretly(choose) => choosing::choose_secretly(cx, choose, who),
        VerbPhrase::Cast(cast) => permission::cast_now(cx, cast, who, false),
        VerbPhrase::Counters(verb) => counter_verb::verb(cx, verb, who),
        VerbPhrase::Movement(verb) => movement::verb(cx, verb, who),
        // That player chooses where it goes.
        VerbPhrase::Own(OwnVerb::Attach(tree))
            if tree.what.is_known() && matches!(who, Group::ControllerOf(_) | Group::Event(_) | Group::Target(_)) =>
        {
            let effect = Box::new(attach(cx, tree)?);
            Some(Effect::InTurn { who: subject(), order: PlayerOrder::FromActivePlayer, effect })
        }
        VerbPhrase::Own(verb) => require(*who == Group::You).and_then(|()| own_verb(cx, verb)),
        VerbPhrase::Shaping(verb) => shaping::verb(cx, verb, who),
        VerbPhrase::Action(verb) => action::verb(cx, verb, who),
        VerbPhrase::Attraction(AttractionVerb::Open(count)) => {
            let count = amount(cx, count).filter(|_| *who == Group::You)?;
            let opened = Mention { plural: count != Amount::ONE, ..Mention::one(cx.result(), Sort::PERMANENT) };
            cx.facts.push(Fact::Produces(opened));
            Some(Effect::OpenAttractions(count))
        }
        VerbPhrase::Attraction(AttractionVerb::RollToVisit) => (*who == Group::You).then_some(Effect::RollToVisit),
        VerbPhrase::Attraction(AttractionVerb::ClaimPrize(prize)) => {
            let prize = crate::lower::instead::untargeted(cx, prize).filter(|_| *who == Group::You)?;
            Some(sequence([announce(Group::You, CLAIM_PRIZE, Some(Group::This)), prize]))
        }
        VerbPhrase::Sticker(verb) => require(*who == Group::You).and_then(|()| super::sticker::verb(cx, verb)),
    })
}

/// An instruction that has no subject in the model, for one player to carry out.
fn carried_out_by(who: &Group, effect: Effect) -> Option<Effect> {
    match who {
        Group::You => Some(effect),
        Group::Event(_) | Group::Target(_) | Group::ControllerOf(_) if !effect.mentions(&Group::Member) => {
            Some(Effect::InTurn { who: who.clone(), order: PlayerOrder::FromActivePlayer, effect: Box::new(effect) })
        }
        _ => None,
    }
}

fn own_verb(cx: &mut Context, verb: &OwnVerb) -> Option<Effect> {
    match verb {
        OwnVerb::Destroy { what, can_regenerate } => {
            let destroy = |what| Effect::Destroy { what, can_regenerate: *can_regenerate };
            let options = cx.read(what, destroyed)?.into_iter().map(destroy).collect();
            Some(one_or(options, |options| Effect::OneOf { who: Group::You, options }))
        }
        OwnVerb::Counter(countering) => stack_verb::counter(cx, countering),
        OwnVerb::Regenerate(what) => whole(cx, what).map(Effect::Regenerate),
        OwnVerb::Attach(tree) => attach(cx, tree),
        OwnVerb::SwitchPowerAndToughness(whose, apply) => {
            let creature = reference::object_possessive(cx, whose)?;
            predicate::apply(cx, apply, vec![Continuous::Modify(creature, vec![Change::SwitchPowerAndToughness])])
        }
        OwnVerb::SwitchEach(creatures, apply) => {
            let switch = Continuous::Modify(whole(cx, creatures)?, vec![Change::SwitchPowerAndToughness]);
            predicate::apply(cx, apply, vec![switch])
        }
        OwnVerb::Variant(verb) => variant::verb(cx, verb),
    }
}

/// An object that is acted on whole, with nothing to choose.
pub fn whole(cx: &mut Context, object: &Object) -> Option<Group> {
    let objects = phrase(cx, &object.phrase)?;
    if let Selection::All(group) = acted_on(cx, objects, &object.ending)? { Some(group) } else { None }
}

/// The same, where this player may have to choose it beforehand.
pub fn chosen_by(cx: &mut Context, object: &Object, who: &Group) -> Option<Group> {
    let objects = phrase(cx, &object.phrase)?;
    match yours_to_choose(cx, objects, &object.ending, who)? {
        Selection::All(group) => Some(group),
        Selection::Some(choice) => chosen_beforehand(cx, who, *choice),
    }
}

pub fn cards(cx: &mut Context, cards: &Cards) -> Option<Amount> {
    amount(cx, cards)
}

pub fn multiplied(cx: &mut Context, multiplier: &Multiplier, base: Amount) -> Option<Amount> {
    match multiplier {
        Multiplier::Stated(factor) => Some(times(base, amount(cx, factor)?)),
        Multiplier::ForEach(each) => amounts::for_each(cx, each, base),
    }
}

/// Targets that share an amount (CR 601.2d).
pub fn divided_among(cx: &mut Context, targets: &NounPhrase, total: Amount) -> Option<Group> {
    let before = cx.targets.len();
    let group = known(cx, targets).filter(|_| cx.targets.len() == before + 1)?;
    cx.facts.push(Fact::XInPlace);
    cx.targets.last_mut()?.divided = Some(total);
    Some(group)
}

/// An object for a verb that has no subject in the model. Any player but you chooses it beforehand.
pub fn yours_to_choose(cx: &mut Context, object: Phrase, ending: &Ending, who: &Group) -> Option<Selection> {
    match acted_on(cx, object, ending)? {
        Selection::Some(choice) if *who != Group::You => {
            require(!matches!(who, Group::Opponents | Group::OpponentsOf(_) | Group::Players(_)))?;
            chosen_beforehand(cx, who, *choice).map(Selection::All)
        }
        selection => Some(selection),
    }
}

pub fn chosen_beforehand(cx: &mut Context, who: &Group, choice: Choice) -> Option<Group> {
    let (variable, chosen) = cx.used_variable()?;
    cx.beforehand(remember(variable, Effect::Choose { who: who.clone(), choice })).map(|()| chosen)
}

fn tapped(cx: &mut Context, object: &Object, who: &Group) -> Option<Selection> {
    let objects = phrase(cx, &object.phrase)?;
    yours_to_choose(cx, objects, &object.ending, who)
}

/// Permanents that are sent to a graveyard, which later words may call cards.
pub fn leaving(cx: &mut Context, mut permanents: Phrase, ending: &Ending) -> Option<Selection> {
    permanents.mention.sort = Sort::MOVABLE;
    affected(cx, permanents, ending)
}

/// The options among which you choose.
fn destroyed(cx: &mut Context, what: &Destroyed) -> Option<Vec<Selection>> {
    match what {
        Destroyed::OneOf(options) => cx.each(options, |cx, option| listed(cx, option).map(Selection::All)),
        Destroyed::Object(object) => {
            let permanents = phrase(cx, &object.phrase)?;
            Some(vec![leaving(cx, permanents, &object.ending)?])
        }
    }
}

fn attach(cx: &mut Context, attach: &Attach) -> Option<Effect> {
    let start = cx.mark();
    let what = cx.aside(|cx| phrase(cx, &attach.what))?;
    // In "attach target Equipment to it", "it" is what came before.
    let targets = if attach.to_it { cx.mentions.split_off(start.mentions) } else { Vec::new() };
    let attachment = what.mention.clone();
    let what = match what.selection()? {
        Selection::All(group) => group,
        Selection::Some(choice) => chosen_beforehand(cx, &Group::You, *choice)?,
    };
    let host = Mention::one(Group::HostOf(Box::new(what.clone())), Sort::MOVABLE);
    let to = |cx: &mut Context| phrase(cx, &attach.to.phrase).filter(|to| !to.is_many() && to.group != what);
    let to = if attach.to_another { cx.about(host, to) } else { to(cx) }?;
    cx.mentions.splice(start.mentions..start.mentions, targets);
    if matches!(what, Group::Remembered(_)) && attach.is_unattached_later {
        cx.mentions.push(attachment.by(what.clone()));
    }
    Some(Effect::Attach { what, to: acted_on(cx, to, &attach.to.ending)? })
}
