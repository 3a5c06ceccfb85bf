//! What the words after a noun require of it.

use super::having::with;
use super::noun::{self, Modifiers};
use super::phrase::to_be_read;
use super::pool::pool;
use super::term;
use crate::lower::prelude::*;
use crate::lower::{amount as amounts, chance, choosing, circumstance, condition as conditions, history};
use crate::syntax::filter::{
    self as tree, Being, Modifier, ObjectModifier, PlayerModifier, Preposition, Relation, Relative, Together,
};
use crate::syntax::having::Having;

/// Adds one modifier to those before it.
pub fn modifier(cx: &mut Context, tree: &Modifier, so_far: &mut Modifiers) -> Option<()> {
    let noun = &so_far.noun;
    match tree {
        Modifier::OfPlayer(tree) => so_far.filters.push(cx.read(tree, |cx, tree| of_player(cx, tree, noun))?),
        Modifier::OfObject(tree) => {
            so_far.filters.extend(cx.read(tree, |cx, tree| of_object(cx, tree, noun))?);
            if matches!(&**tree, ObjectModifier::With(having) if matches!(**having, Having::Extreme(_))) {
                add_same_controller(&mut so_far.filters);
            }
            so_far.is_superlative = match &**tree {
                ObjectModifier::With(having) | ObjectModifier::That(Relative::Has(having)) => {
                    matches!(**having, Having::Superlative { .. })
                }
                _ => false,
            };
        }
        Modifier::In(tree) => {
            let Place { zones, owner, single } = place(cx, tree)?;
            so_far.zones = zones;
            so_far.filters.extend(owner.map(Filter::OwnedBy));
            if single {
                so_far.together.get_or_insert(ChoiceRestriction::Share(Characteristic::Player));
            }
        }
        Modifier::NotOnTheBattlefield => so_far.zones = tree.zones().to_vec(),
        Modifier::ExiledFromDraft(words) => {
            cx.needs(Link::Draft)?;
            so_far.zones = tree.zones().to_vec();
            so_far.filters.push(Filter::FromDraft(*words));
        }
        Modifier::FromEachGraveyard => {
            let one_each = ChoiceRestriction::OnePer { each: Characteristic::Player, must: true };
            require(so_far.together.replace(one_each).is_none())?;
            so_far.zones = tree.zones().to_vec();
        }
        Modifier::NotFromHand => so_far.filters.push(not_from_hand()),
        Modifier::FromOwn(zone) => {
            require(cx.recent().all(|(_, it)| it.sort != Sort::PLAYER))?;
            let own = is(Group::Candidate, Filter::OwnedBy(controller(Group::Candidate)));
            so_far.filters.extend([Filter::WasCast(Some(*zone)), such_that(own)]);
        }
        Modifier::From(tree) => so_far.pool = Some(pool(cx, tree, noun.sort)?),
        Modifier::Together(tree) => so_far.together = Some(together(cx, tree)?),
    }
    Some(())
}

/// "A creature with the greatest power among creatures they control" is one that they control.
fn add_same_controller(filters: &mut Vec<Filter>) {
    let control = |filters: &[Filter]| filters.iter().find(|it| matches!(it, Filter::ControlledBy(_))).cloned();
    if let [before @ .., Filter::HasValue(_, _, Amount::Greatest(_, among) | Amount::Least(_, among))] = &filters[..]
        && control(before).is_none()
        && let Some(theirs) = control(filters_of(among))
    {
        let place = before.len();
        filters.insert(place, theirs);
    }
}

pub struct Place {
    pub zones: Vec<Zone>,
    pub owner: Option<Group>,
    /// "a single graveyard"
    pub single: bool,
}

pub fn not_from_hand() -> Filter {
    Filter::AllOf(vec![Filter::WasCast(None), Filter::WasCast(Some(Zone::Hand)).negated()])
}

pub fn place(cx: &mut Context, tree: &tree::Place) -> Option<Place> {
    Some(Place { zones: tree.zones.clone(), owner: cx.optional(&tree.owner, possessive)?, single: tree.single })
}

fn together(cx: &mut Context, tree: &Together) -> Option<ChoiceRestriction> {
    Some(match tree {
        Together::Share(shared) => ChoiceRestriction::Share(*shared),
        Together::Differ(differing) => ChoiceRestriction::Differ(*differing),
        Together::OfEach(each) => ChoiceRestriction::OnePer { each: *each, must: true },
        Together::DistinctAtLeast(which, least) => ChoiceRestriction::DistinctAtLeast(*which, *least),
        Together::TotalAtLeast(measure, bound) => ChoiceRestriction::TotalAtLeast(*measure, amount(cx, bound)?),
        Together::TotalAtMost(measure, bound) => ChoiceRestriction::TotalAtMost(*measure, amount(cx, bound)?),
    })
}

fn of_player(cx: &mut Context, tree: &PlayerModifier, noun: &Mention) -> Option<Filter> {
    let has_life = |bound| Filter::HasValue(Value::Life, Comparison::Equal, bound);
    Some(match tree {
        PlayerModifier::OtherThan(player) => other_than(cx.aside(|cx| known(cx, player))?),
        PlayerModifier::Attacking(whom) => {
            let attacking = Filter::AttackingAnyOf(cx.aside(|cx| known(cx, whom))?);
            such_that(Condition::Exists(narrowed(creatures_of(Group::Candidate), vec![attacking])))
        }
        PlayerModifier::MostLife => has_life(Amount::Greatest(Value::Life, Box::new(everyone()))),
        PlayerModifier::Extreme(bound) => match cx.aside(|cx| amount(cx, bound))? {
            bound @ (Amount::Greatest(Value::Life, _) | Amount::Least(Value::Life, _)) => has_life(bound),
            _ => return None,
        },
        PlayerModifier::With(tree) => such_that(conditions::has(cx, tree, &Group::Candidate)?),
        PlayerModifier::DealtDamage => {
            require(cx.known().any(|fact| matches!(fact, Fact::EventAmount)))?;
            Filter::Is(Group::Event(Role::Other))
        }
        PlayerModifier::DealtDamageThisWay => Filter::Is(cx.done("dealt")?.0.group),
        PlayerModifier::DamagedBy { source, combat, span } => {
            let (source, span) = (cx.aside(|cx| matched(cx, source))?, crate::lower::span::span(cx, span, None)?);
            let is_own = source == Group::This || filters_of(&source).contains(&Filter::Named(cx.source.face.name));
            let event = Trigger::Damages { source, to: Group::Candidate, combat: *combat };
            such_that(match span {
                // Only the damage of a card that asks about its own is remembered all game.
                Span::ThisGame if is_own && !cx.scope.granted => {
                    at_least(History { measure: EventMeasure::Times, event, span }.into(), 1)
                }
                _ => crate::lower::span::condition_over(&span, happened(event))?,
            })
        }
        PlayerModifier::DidThisWay { is_denied, verb, cards } => {
            require(matches!(*verb, "discarded" | "milled" | "drawn"))?;
            let cards = cx.aside(|cx| noun::description(cx, cards))?;
            let all = crate::lower::result::done_to_such(cx, verb, &cards.group)?;
            let did = Condition::Exists(narrowed(all, vec![Filter::OwnedBy(Group::Candidate)]));
            such_that(conditions::not_if(*is_denied, did))
        }
        PlayerModifier::OnYourTeam => Filter::Is(Group::YourTeam),
        PlayerModifier::ControlledThisWay(things) => {
            Filter::Is(controller(cx.aside(|cx| noun::description(cx, things))?.group))
        }
        PlayerModifier::NotedInDraft(words) => cx.needs(Link::Draft).map(|()| Filter::FromDraft(*words))?,
        PlayerModifier::BelowHalfLife => {
            let doubled = times(Amount::Is(2), Amount::of(Value::Life, Group::Candidate));
            such_that(Condition::Compare(doubled, Comparison::Less, Amount::StartingLife))
        }
        PlayerModifier::TookPart(tree) => circumstance::took_part(cx, tree)?,
        PlayerModifier::VotedFor(option) => Filter::Is(Group::Voters(chance::option(cx, option)?.0)),
        PlayerModifier::WhoWhenTargeted(tree) => {
            let holds = cx.about(Mention::player(Group::Candidate), |cx| {
                crate::lower::condition::of_player(cx, tree, &Group::Candidate)
            })?;
            // It is not checked again as the ability resolves (CR 608.2b).
            Filter::AnyOf(vec![such_that(holds), Filter::Is(Group::TargetsOf(Box::new(Group::Resolving)))])
        }
        PlayerModifier::Who(tree) => {
            such_that(cx.about(noun.member(Group::Candidate), |cx| conditions::of_player(cx, tree, &Group::Candidate))?)
        }
    })
}

pub fn of_object(cx: &mut Context, tree: &ObjectModifier, noun: &Mention) -> Option<Vec<Filter>> {
    let permanents = || Group::Permanents(Vec::new());
    Some(vec![match tree {
        ObjectModifier::NotCast => Filter::WasCast(None).negated(),
        ObjectModifier::NotedInDraft(words) => cx.needs(Link::Draft).map(|()| Filter::FromDraft(*words))?,
        ObjectModifier::CastByYou => such_that(happened(Trigger::Casts { who: Group::You, spell: Group::Candidate })),
        ObjectModifier::CastUsing(cost) => Filter::PaidFor(*cost),
        ObjectModifier::BeingPlayed => Filter::BeingPlayed,
        ObjectModifier::YouCastThisTurn => Filter::AllOf(vec![Filter::CastBy(Group::You), Filter::ArrivedThisTurn]),
        ObjectModifier::NotCastFromHand => Filter::WasCast(Some(Zone::Hand)).negated(),
        ObjectModifier::EnchantableBy(aura) => {
            such_that(is(cx.aside(|cx| known(cx, aura))?, Filter::AttachableTo(Group::Candidate)))
        }
        ObjectModifier::TargetedBy(spell) => Filter::Is(Group::TargetsOf(Box::new(cx.aside(|cx| known(cx, spell))?))),
        ObjectModifier::ProtectedBy(player) => Filter::ProtectedBy(matched(cx, player)?),
        ObjectModifier::LeftUncast => other_than(Group::Union(vec![Group::Spells(Vec::new()), permanents()])),
        ObjectModifier::NotPutOntoTheBattlefield => other_than(permanents()),
        ObjectModifier::NotChosen => other_than(cx.done("chosen")?.0.group),
        ObjectModifier::NotOfChosenParity => {
            one_or(of_object(cx, &ObjectModifier::OfChosenParity, noun)?, Filter::AllOf).negated()
        }
        ObjectModifier::OfChosenParity => {
            cx.needs(Link::Word("odd".into()))?;
            let if_chosen =
                |word: &str, parity| Filter::AllOf(vec![such_that(Condition::ChosenWord(word.into())), parity]);
            Filter::AnyOf(vec![
                if_chosen("odd", Filter::EvenManaValue.negated()),
                if_chosen("even", Filter::EvenManaValue),
            ])
        }
        ObjectModifier::PutByThis => Filter::PutBy(Group::This),
        ObjectModifier::OfItsColors(owner) => {
            Filter::Shares(Characteristic::Color, cx.aside(|cx| super::reference::object_possessive(cx, owner))?)
        }
        ObjectModifier::CreatedWith(source) => this(cx, source).map(|()| Filter::PutBy(Group::This))?,
        ObjectModifier::PaidWith(source) => Filter::PaidWith(matched(cx, source)?),
        ObjectModifier::FromSource(source) => {
            such_that(is(Group::SourceOf(Box::new(Group::Candidate)), Filter::Is(matched(cx, source)?)))
        }
        ObjectModifier::WhoseController(tree) => {
            let player = controller(Group::Candidate);
            such_that(cx.about(Mention::player(player.clone()), |cx| conditions::of_player(cx, tree, &player))?)
        }
        ObjectModifier::HeldAllTurn(player) => {
            let player = cx.aside(|cx| known(cx, player))?;
            let came = crate::lower::object_event::comes_under_control(Group::Candidate, player.clone());
            let is_new =
                if player == Group::ActivePlayer { Filter::NewlyControlled } else { such_that(happened(came)) };
            return Some(vec![Filter::ControlledBy(player), is_new.negated()]);
        }
        ObjectModifier::OnTheBattlefield => return Some(Vec::new()),
        ObjectModifier::OwnedOrControlled(denied) => {
            let either = Filter::AnyOf(vec![Filter::OwnedBy(Group::You), Filter::ControlledBy(Group::You)]);
            if *denied { either.negated() } else { either }
        }
        ObjectModifier::Held { player, verbs } => {
            let player = match player {
                Some(players) if players.is_each() => listed(cx, players)?,
                Some(player) => matched(cx, player)?,
                None => cx.attempt(Context::they).or_else(|| Some(cx.them(Sort::PLAYER)?.group))?,
            };
            let filter = |verb: &tree::Holding| {
                let filter = if verb.owns { Filter::OwnedBy } else { Filter::ControlledBy }(player.clone());
                if verb.denied { filter.negated() } else { filter }
            };
            return Some(verbs.iter().map(filter).collect());
        }
        ObjectModifier::With(tree) => with(cx, tree, noun)?,
        ObjectModifier::Without(tree) => with(cx, tree, noun)?.negated(),
        ObjectModifier::OfChosen(tree) => Filter::Chosen(choosing::chosen(cx, tree)?),
        ObjectModifier::That(tree) => relative(cx, tree, noun)?,
        ObjectModifier::Relation(tree) => relation(cx, tree)?,
        ObjectModifier::Did(tree) => history::filter(cx, tree)?,
    }])
}

fn relative(cx: &mut Context, tree: &Relative, noun: &Mention) -> Option<Filter> {
    let was_tapped_for = |cx: &mut Context, action, tree| {
        let (what, other) = (Some(Group::Candidate), Some(cx.aside(|cx| known(cx, tree))?));
        Some(such_that(happened(Trigger::Does { who: everyone(), keyword_action: named_action(action), what, other })))
    };
    Some(match tree {
        Relative::Is(tree) => state(cx, tree)?,
        Relative::Not(tree) => relative(cx, tree, noun)?.negated(),
        Relative::Crewed(vehicle) => was_tapped_for(cx, "crew", vehicle)?,
        Relative::Saddled(mount) => was_tapped_for(cx, "ride", mount)?,
        Relative::CastThisTurn => Filter::AllOf(vec![Filter::WasCast(None), Filter::ArrivedThisTurn]),
        Relative::CouldProduce(mana) => Filter::CouldProduce(*mana),
        Relative::CouldProduceAsMuch(land) => {
            let land = cx.aside(|cx| known(cx, land))?;
            let both_could = |mana| {
                Filter::AllOf(vec![Filter::CouldProduce(mana), such_that(is(land.clone(), Filter::CouldProduce(mana)))])
            };
            Filter::AnyOf(ManaType::ALL.map(both_could).to_vec())
        }
        Relative::CouldEnchant(host) => Filter::AttachableTo(cx.aside(|cx| known(cx, host))?),
        Relative::Has(tree) => with(cx, tree, noun)?,
        Relative::Targets(targets) if targets.at_least().is_some() => Filter::Targets(phrase(cx, targets)?.group),
        Relative::Targets(targets) => Filter::Targets(matched(cx, targets)?),
        Relative::TargetsOnly(target) => Filter::TargetsOnly(known(cx, target)?),
        Relative::TargetsOnlyASingle(target) => Filter::AllOf(vec![
            Filter::TargetsOnly(noun::description(cx, target)?.group),
            // CR 115.9c
            Filter::HasValue(Value::DifferentTargets, Comparison::Equal, Amount::ONE),
        ]),
        Relative::Shares(tree) => shares(cx, tree)?,
    })
}

pub fn shares(cx: &mut Context, tree: &tree::Shares) -> Option<Filter> {
    if tree.1.is_each() {
        let others = cx.aside(|cx| listed(cx, &tree.1))?;
        let unlike =
            narrowed(others, tree.0.iter().map(|it| Filter::Shares(*it, Group::Candidate).negated()).collect());
        return Some(such_that(not(Condition::Exists(unlike))));
    }
    cx.read(tree, |cx, (shared, other)| {
        // "It" is not the several cards that the one that shares is taken from.
        let is_single = |it: &Mention| !it.plural && it.sort != Sort::PLAYER && it.group != Group::Candidate;
        let single = cx.recent().map(|(_, it)| it.clone()).find(is_single).filter(|it| it.group == Group::This);
        let past_them = |cx: &mut Context| cx.about(single?, |cx| matched(cx, other));
        let other = to_be_read(cx.aside(|cx| cx.attempt(|cx| matched(cx, other)).or_else(|| past_them(cx)))?);
        Some(one_or(shared.iter().map(|shared| Filter::Shares(*shared, other.clone())).collect(), Filter::AnyOf))
    })
}

pub fn state(cx: &mut Context, tree: &tree::State) -> Option<Filter> {
    Some(one_or(cx.each(tree, |cx, tree| cx.read(tree, being))?, Filter::AnyOf))
}

fn being(cx: &mut Context, tree: &Being) -> Option<Filter> {
    Some(match tree {
        Being::Relation(tree) => relation(cx, tree)?,
        Being::Chosen(tree) => Filter::Chosen(choosing::chosen(cx, tree)?),
        Being::Described(things) => match cx.aside(|cx| noun::description(cx, things))?.group {
            Group::Permanents(filters) if filters.is_empty() => Filter::PermanentType,
            Group::Permanents(filters) | Group::Spells(filters) => one_or(filters, Filter::AllOf),
            // What was a creature card is still one in this sense once it is a permanent.
            Group::Objects(filters) if filters.len() > 1 && filters[0] == Filter::Card => {
                one_or(filters[1..].to_vec(), Filter::AllOf)
            }
            _ => return None,
        },
        Being::Another(things) => {
            Filter::AllOf(vec![being(cx, &Being::Described(things.clone()))?, other_than(Group::This)])
        }
        Being::Adjective(word) => term::adjective(word),
        Being::NthCast(tree::NthCast { nth, spell, by_you }) => {
            let Group::Spells(mut kind) = cx.aside(|cx| noun::description(cx, spell))?.group else { return None };
            kind.extend(by_you.then_some(Filter::CastBy(Group::You)));
            Filter::NthCast(*nth, kind)
        }
        Being::Types(nouns) => one_or(nouns.iter().copied().map(term::type_noun).collect(), Filter::AnyOf),
        Being::Colored => Filter::Colorless.negated(),
        Being::Has(tree) => with(cx, tree, &Mention::one(Group::Candidate, Sort::OBJECT))?,
        Being::CastThisTurn => Filter::AllOf(vec![Filter::WasCast(None), Filter::ArrivedThisTurn]),
        Being::AbleToProduce(mana) => Filter::CouldProduce(*mana),
        Being::Both(first, second) => Filter::AllOf(vec![Filter::Color(*first), Filter::Color(*second)]),
        Being::Colors(count) => {
            let colors = Amount::Distinct(Characteristic::Color, Box::new(Group::Candidate));
            such_that(Condition::Compare(colors, Comparison::Equal, Amount::Is(*count)))
        }
        Being::Size(size) => {
            let (power, toughness) = amounts::size(cx, size)?;
            let equal = |measure, amount| Filter::HasValue(measure, Comparison::Equal, amount);
            Filter::AllOf(vec![equal(Value::Power, power), equal(Value::Toughness, toughness)])
        }
    })
}

fn relation(cx: &mut Context, tree: &Relation) -> Option<Filter> {
    Some(match tree {
        Relation::WasBlockedBy(blocker) => {
            let blocker = cx.aside(|cx| known(cx, blocker))?;
            such_that(happened(Trigger::Blocks { blocker, attacker: Group::Candidate }))
        }
        Relation::BlockedThisCombatBy(blocker) => {
            let block = Trigger::Blocks { blocker: cx.aside(|cx| known(cx, blocker))?, attacker: Group::Candidate };
            such_that(crate::lower::span::condition_over(&Span::ThisCombat, happened(block))?)
        }
        Relation::AttackingTheSame => Filter::AttackingAnyOf(Group::AttackedBy(Box::new(cx.attacker()?.group))),
        Relation::Named(name) => Filter::Named(*name),
        Relation::NamedEither(first, second) => Filter::AnyOf(vec![Filter::Named(*first), Filter::Named(*second)]),
        Relation::Alone(roles) => Filter::AllOf(vec![
            one_or(roles.iter().map(term::adjective).collect(), Filter::AnyOf),
            Filter::AloneInCombat,
        ]),
        Relation::NotNamed(name) => Filter::Named(*name).negated(),
        Relation::BlockedByIt => Filter::BlockedBy(cx.it(Sort::PERMANENT)?.group),
        Relation::To(preposition, other) => {
            let is_player = other.sort() == Sort::PLAYER;
            let other = cx.aside(|cx| matched(cx, other))?;
            if is_player && other == Group::Attached {
                cx.facts.push(Fact::InPassing(Mention::player(Group::Attached)));
            }
            match preposition {
                Preposition::Attacking => Filter::AttackingAnyOf(other),
                Preposition::BlockingOrBlockedBy => {
                    Filter::AnyOf(vec![Filter::BlockingAnyOf(other.clone()), Filter::BlockedBy(other)])
                }
                Preposition::Blocking => Filter::BlockingAnyOf(other),
                Preposition::BlockedBy => Filter::BlockedBy(other),
                Preposition::AttachedTo => Filter::AttachedTo(other),
                Preposition::OtherThan => other_than(other),
                Preposition::ControlledBy => Filter::ControlledBy(other),
                Preposition::OwnedBy => Filter::OwnedBy(other),
                Preposition::BandedWith => Filter::BandedWith(other),
                Preposition::EnchantedBy => Filter::HasAttached(other),
                Preposition::PairedWith => {
                    such_that(is(Group::PairedWith(Box::new(Group::Candidate)), Filter::Is(other)))
                }
            }
        }
    })
}
