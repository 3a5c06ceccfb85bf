//! Conditions about an object: what it is, has or did.

use crate::lower::condition::{bound, not_if};
use crate::lower::having::with;
use crate::lower::history::how_often;
use crate::lower::prelude::*;
use crate::lower::{dungeon, event, filter};
use crate::syntax::object_condition::{AboutObject, Being, Deed, Origin, Own, Predicate};

pub fn about_object(cx: &mut Context, tree: &AboutObject) -> Option<Condition> {
    let subject = phrase(cx, &tree.subject)?;
    cx.read(&tree.predicate, |cx, said| predicate(cx, said, subject))
}

fn predicate(cx: &mut Context, tree: &Predicate, subject: Phrase) -> Option<Condition> {
    let one = Some(subject.mention.by(subject.group.clone())).filter(|_| subject.is_one());
    match tree {
        Predicate::HaveTotal(measure, count) => {
            require(subject.how == How::Bare)?;
            Some(bound(cx, count)?.on(Amount::of(*measure, subject.listed()?)))
        }
        Predicate::OneHas(quality) => {
            require(subject.how == How::Some(Count::ONE))?;
            let filter = with(cx, quality, &subject.mention)?;
            Some(Condition::Exists(narrowed(subject.matched().filter(is_listable)?, vec![filter])))
        }
        Predicate::AllAre(state) => {
            require(subject.how == How::Each)?;
            let (all, is_so) = (subject.clone().listed()?, filter::state(cx, state)?);
            cx.mentions.push(Mention { plural: true, ..subject.mention.by(all.clone()) });
            Some(not(Condition::Exists(narrowed(all, vec![is_so.negated()]))))
        }
        Predicate::OneIs(state) => {
            require(subject.how == How::Some(Count::ONE))?;
            let filter = filter::state(cx, state)?;
            Some(Condition::Exists(narrowed(subject.matched().filter(is_listable)?, vec![filter])))
        }
        Predicate::HasNotDealtDamageYet => Some(not(is(one?.group, Filter::HasDealtDamage))),
        Predicate::EnteredUnderYourControl => {
            let it = one?.group;
            Some(Condition::All(vec![is_in(Zone::Battlefield, it.clone()), is(it, Filter::ControlledBy(Group::You))]))
        }
        Predicate::Is { is_denied, being: said } => {
            let it = one?;
            let holds = cx.read(said, |cx, said| being(cx, said, &it))?;
            Some(stated(cx, it, holds, *is_denied))
        }
        Predicate::Does { is_denied, deed: said } => {
            let it = one?;
            let holds = is(it.group.clone(), deed(cx, said, &it)?);
            Some(stated(cx, it, holds, *is_denied))
        }
    }
}

/// The subject may then go by what it was said to be: "If it's a creature card, ... that creature".
fn stated(cx: &mut Context, subject: Mention, holds: Condition, is_denied: bool) -> Condition {
    if let (Condition::Is(_, filters), false) = (&holds, is_denied) {
        // "If it is attached to a creature, destroy that creature."
        if let [Filter::AttachedTo(Group::Permanents(nouns))] = &filters[..] {
            let host = Mention::one(Group::HostOf(Box::new(subject.group.clone())), Sort::PERMANENT);
            cx.facts.push(Fact::InPassing(Mention { nouns: nouns.clone(), ..host }));
        }
        cx.mentions.push(Mention { nouns: [&subject.nouns[..], filters].concat(), ..subject });
    }
    not_if(is_denied, holds)
}

fn deed(cx: &mut Context, tree: &Deed, subject: &Mention) -> Option<Filter> {
    match tree {
        Deed::Has(quality) => with(cx, quality, subject),
        Deed::HasCommonestColor(among) => {
            let among = cx.aside(|cx| listed(cx, among))?;
            let most = Amount::Commonest(Characteristic::Color, Box::new(among.clone()));
            let has_it = |color| {
                let count = Amount::count(narrowed(among.clone(), vec![Filter::Color(color)]));
                let leads = Condition::Compare(count, Comparison::AtLeast, most.clone());
                Filter::AllOf(vec![Filter::Color(color), such_that(leads)])
            };
            Some(Filter::AnyOf(Color::ALL.map(has_it).to_vec()))
        }
        Deed::Shares(shared) => cx.opposite(&subject.group, |cx| filter::shares(cx, shared)),
        Deed::Targets(targets) => {
            let (targets, group) = event::object_of(cx, targets)?;
            (!matches!(targets.how, How::AtLeast(2..))).then_some(Filter::Targets(group))
        }
        Deed::HasOnlyTarget(target) => Some(Filter::AllOf(vec![
            Filter::TargetsOnly(cx.aside(|cx| matched(cx, target))?),
            Filter::HasValue(Value::Targets, Comparison::Equal, Amount::ONE),
        ])),
        Deed::IsUnsurpassed { greatest, measure, among } => {
            let extreme = if *greatest { Amount::Greatest } else { Amount::Least };
            let among = Box::new(cx.aside(|cx| listed(cx, among))?);
            Some(Filter::HasValue(*measure, Comparison::Equal, extreme(*measure, among)))
        }
        Deed::TargetsOnly(target) => cx.aside(|cx| known(cx, target)).map(Filter::TargetsOnly),
        Deed::Exploited(creature) => {
            let (what, other) = (Some(Group::Candidate), Some(cx.aside(|cx| known(cx, creature))?));
            Some(such_that(happened(Trigger::Does {
                who: everyone(),
                keyword_action: named_action("exploit"),
                what,
                other,
            })))
        }
        Deed::StartedTurnUntapped => Some(Filter::BeganTurnUntapped),
        Deed::EnteredFrom(origin) => Some(from(*origin, Filter::CameFrom(origin.zone))),
        Deed::Escaped => (subject.group == Group::This).then(|| Filter::PaidFor("escape".into())),
    }
}

/// Only your own cards are in your zones (CR 400.3).
fn from(origin: Origin, place: Filter) -> Filter {
    if origin.is_yours { Filter::AllOf(vec![place, Filter::OwnedBy(Group::You)]) } else { place }
}

pub fn cast_from(origin: Option<Origin>) -> Filter {
    origin.map_or(Filter::WasCast(None), |origin| from(origin, Filter::WasCast(Some(origin.zone))))
}

fn being(cx: &mut Context, tree: &Being, subject: &Mention) -> Option<Condition> {
    let (it, is_this) = (subject.group.clone(), subject.group == Group::This);
    Some(match tree {
        Being::Own(said) => require(is_this).map(|()| own(cx, *said))?,
        Being::In(zone) => {
            cx.facts.extend(is_this.then_some(Fact::ThisIn(*zone)));
            is_in(*zone, it)
        }
        Being::OnTheBattlefield => is_in(Zone::Battlefield, it),
        Being::Kicked(cost) => is(it, kicked(cx, cost.as_ref(), is_this)?),
        Being::KickedTwice => match kicked(cx, None, is_this).filter(|_| is_this)? {
            Filter::AnyOf(both) => Condition::Is(it, both),
            _ => at_least(Amount::TimesPaid("kicker".into()), 2),
        },
        Being::OnTheStack => {
            cx.facts.extend(is_this.then_some(Fact::ThisIn(Zone::Stack)));
            Condition::Exists(Group::Spells(vec![Filter::Is(it)]))
        }
        Being::Sacrificed => {
            require(it == event_object())?;
            happened(Trigger::Sacrifices { who: everyone(), what: it })
        }
        Being::PairedWithCreature => {
            let partner = Group::PairedWith(Box::new(it));
            let nouns = vec![Filter::Type(CardType::Creature)];
            cx.mentions.push(Mention { nouns, ..Mention::one(partner.clone(), Sort::PERMANENT) });
            Condition::Exists(partner)
        }
        Being::Paid(name) => is(it, paid(cx, name, is_this)?),
        Being::Foretold => is(it, Filter::Designated(FORETOLD.into())),
        Being::CastFor(name) => is(it, Filter::PaidFor(*name)),
        Being::Cast(origin) => is(it, cast_from(*origin)),
        Being::CastFromOutsideHand => is(it, filter::not_from_hand()),
        Being::NthSpell(nth) if is_this && subject.sort != Sort::SPELL => {
            is(it, Filter::NthCast(*nth, vec![Filter::CastBy(Group::You)]))
        }
        // It is asked as the spell is proposed, when it has yet to be cast.
        Being::FirstSpellOfTheGame => {
            require(is_this && !cx.scope.may_target)?;
            let event = Trigger::Casts { who: Group::You, spell: Group::Spells(Vec::new()) };
            not(at_least(History { measure: EventMeasure::Times, event, span: Span::ThisGame }.into(), 1))
        }
        Being::NthSpell(nth) => {
            require(subject.sort == Sort::SPELL)?;
            let earlier = how_often(Trigger::Casts { who: Group::You, spell: Group::Spells(vec![Filter::Older(it)]) });
            Condition::Compare(earlier, Comparison::Equal, Amount::Is(i32::from(*nth) - 1))
        }
        Being::Embalmed => {
            // CR 702.128b
            let card = Group::Cards(Zone::Graveyard, vec![Filter::HasExpanded("embalm".into())]);
            is(it, Filter::AllOf(vec![Filter::Token, Filter::PutBy(card)]))
        }
        Being::PutByThisAbility => is(it, Filter::PutBy(Group::This)),
        Being::AttackingMostLife => {
            let most = Amount::Greatest(Value::Life, Box::new(everyone()));
            is(it, Filter::AttackingAnyOf(Group::Players(vec![Filter::HasValue(Value::Life, Comparison::Equal, most)])))
        }
        Being::EnchantedBy(count) => {
            let auras = Group::Permanents(vec![Filter::Subtype(Subtype::new("Aura")), Filter::AttachedTo(it)]);
            bound(cx, count)?.on(Amount::count(auras))
        }
        Being::TheOnly(things) => {
            let things = cx.aside(|cx| crate::lower::noun::description(cx, things))?.group;
            require(is_listable(&things))?;
            if let (Group::Cards(zone, _), true) = (&things, is_this) {
                cx.facts.push(Fact::ThisIn(*zone));
            }
            let is_alone = Condition::Compare(Amount::count(things.clone()), Comparison::Equal, Amount::ONE);
            Condition::All(vec![is(it, Filter::Is(things)), is_alone])
        }
        Being::RingBearer => is(it, Filter::Is(dungeon::ring_bearer())),
        Being::FaceDown => is(it, Filter::FaceDown),
        Being::Declared => is(it, Filter::BeingDeclared),
        Being::State(state) => is(it, cx.opposite(&subject.group, |cx| filter::state(cx, state))?),
    })
}

fn own(cx: &mut Context, tree: Own) -> Condition {
    match tree {
        Own::InCommandZoneOrOnBattlefield => {
            cx.facts.push(Fact::AlsoInCommandZone);
            Condition::Any(vec![is_in(Zone::Command, Group::This), is_in(Zone::Battlefield, Group::This)])
        }
        Own::InYourGraveyardOrOnBattlefield => {
            cx.facts.push(Fact::AlsoInGraveyard);
            Condition::Any(vec![is_in(Zone::Graveyard, Group::This), is_in(Zone::Battlefield, Group::This)])
        }
        Own::InYourGraveyard => {
            cx.facts.push(Fact::ThisIn(Zone::Graveyard));
            is_in(Zone::Graveyard, Group::This)
        }
        Own::Suspended => {
            cx.facts.push(Fact::ThisIn(Zone::Exile));
            at_least(Amount::of(Value::Counters(Some(CounterKind::named("time"))), Group::This), 1)
        }
        Own::Paired => {
            let partner = Group::PairedWith(Box::new(Group::This));
            let pair = Mention::one(Group::Union(vec![Group::This, partner.clone()]), Sort::PERMANENT);
            cx.mentions.push(Mention { plural: true, nouns: vec![Filter::Type(CardType::Creature)], ..pair });
            Condition::Exists(partner)
        }
    }
}

/// This object's own cost must be on one of its lines (CR 607.2i).
fn paid(cx: &mut Context, name: &str, is_this: bool) -> Option<Filter> {
    if is_this {
        cx.needs(Link::Cost(name.into()))?;
    }
    Some(Filter::PaidFor(name.into()))
}

/// CR 702.33f: each of two kickers is known by its cost, and either makes the spell kicked.
fn kicked(cx: &mut Context, cost: Option<&ManaCost>, is_this: bool) -> Option<Filter> {
    let plain = paid(cx, "kicker", is_this)?;
    let two = cx.given().find_map(|link| if let Link::Kickers(names) = link { Some(names) } else { None });
    Some(match (cost, two) {
        (Some(cost), _) => Filter::PaidFor(format!("kicker {cost}").as_str().into()),
        (None, Some(names)) if is_this => Filter::AnyOf(names.map(Filter::PaidFor).to_vec()),
        (None, _) => plain,
    })
}
