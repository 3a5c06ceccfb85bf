//! Keyword abilities (CR 702). Those that the rules don't implement are expanded, mostly from rules English.

use super::{keyword_built, keyword_casting, keyword_cost, keyword_zone, protection};
use crate::lower::prelude::*;
use crate::lower::{ability, noun, sentence, term};
use crate::syntax::keywords::{BuiltIn, Given, Grantable, Granted, KeywordAbility, KeywordLine, Parameter, Shorthand};

pub fn line(cx: &mut Context, line: &KeywordLine) -> Option<Vec<Ability>> {
    require(!line.has_stop || cx.scope.granted)?;
    Some(cx.each(&line.keywords, keyword)?.concat())
}

/// Abilities given to another object.
pub fn granted(cx: &mut Context, abilities: &Granted) -> Option<Vec<Ability>> {
    Some(cx.each(abilities, |cx, ability| given(cx, ability, true))?.concat())
}

/// Abilities that this object gives itself, in which its name still means it.
pub fn own(cx: &mut Context, abilities: &Granted) -> Option<Vec<Ability>> {
    Some(cx.each(abilities, |cx, ability| given(cx, ability, cx.scope.granted))?.concat())
}

fn given(cx: &mut Context, given: &Node<Given>, to_another: bool) -> Option<Vec<Ability>> {
    cx.read(given, |cx, given| {
        let abilities = match given {
            Given::Keyword(tree) => given_keyword(cx, tree),
            Given::Quoted(line) => {
                let mut abilities = cx.apart(to_another, |cx| ability::line(cx, line))?;
                if !cx.scope.gives_to_card && !cx.scope.defines {
                    abilities.iter_mut().for_each(no_longer_defining);
                }
                Some(abilities)
            }
        };
        abilities.filter(|abilities| can_be_given(cx, abilities, to_another))
    })
}

/// An ability that a permanent gains sets its power and toughness, and does not define them (CR 604.3a).
fn no_longer_defining(ability: &mut Ability) {
    let sets_size = |effect: &Continuous| match effect {
        Continuous::Modify(_, changes) => {
            changes.iter().all(|it| matches!(it, Change::SetPower(_) | Change::SetToughness(_)))
        }
        _ => false,
    };
    if let AbilityKind::Static(inner) = &mut ability.kind
        && inner.works == FunctionsIn::Everywhere
        && inner.effects.iter().all(sets_size)
    {
        Arc::make_mut(inner).works = FunctionsIn::OnBattlefield;
    }
}

/// A keyword that means something on a permanent.
pub fn grantable(cx: &mut Context, grantable: &Grantable) -> Option<Vec<Ability>> {
    cx.read(grantable, |cx, tree| given_keyword(cx, tree).filter(|abilities| can_be_given(cx, abilities, true)))
}

fn given_keyword(cx: &mut Context, tree: &Node<KeywordAbility>) -> Option<Vec<Ability>> {
    cx.scoped(|scope| scope.granted = true, |cx| keyword(cx, tree))
}

/// What a creature stations with may be other than its power (CR 702.184c).
fn let_station_vary(name: &str, ability: &mut Ability) {
    if let (AbilityKind::Activated(activated), "station") = (&mut ability.kind, name)
        && let Body::Plain(clause) = &mut Arc::make_mut(activated).body
        && let Effect::PutCounters { amount: Amount::Total(measure, _), .. } = &mut Arc::make_mut(clause).effect
    {
        *measure = Value::PowerFor(name.into());
    }
}

fn can_be_given(cx: &Context, abilities: &[Ability], to_another: bool) -> bool {
    abilities.iter().all(|ability| {
        // These keywords' meanings are put together from the rest of their own card.
        let needs_card =
            ability.keyword.is_some_and(|name| ["backup", "entwine", "overload", "cleave"].contains(&name.as_str()));
        // Only the permanent that chose a player knows of the choice.
        let needs_choice = to_another && protection::is_from_chosen_player(ability);
        !needs_card && !needs_choice && (cx.scope.gives_to_card || works_on_battlefield(cx, ability))
    })
}

fn works_on_battlefield(cx: &Context, ability: &Ability) -> bool {
    match &ability.kind {
        AbilityKind::Spell(_) | AbilityKind::Casting(_) | AbilityKind::Deck(_) => false,
        AbilityKind::Activated(activated) => activated.zone == Zone::Battlefield,
        AbilityKind::Triggered(triggered) => triggered.zone == Zone::Battlefield,
        // Only a static ability can give it anything before it enters (CR 614.12).
        AbilityKind::Static(inner) => {
            let is_own_entry =
                |effect: &Continuous| matches!(effect, Continuous::Replace(Replacement::Enters(Group::This, _)));
            inner.works == FunctionsIn::OnBattlefield && (cx.scope.is_static || !inner.effects.iter().any(is_own_entry))
        }
        _ => true,
    }
}

fn keyword(cx: &mut Context, keyword: &Node<KeywordAbility>) -> Option<Vec<Ability>> {
    cx.read(keyword, |cx, keyword| match keyword {
        KeywordAbility::Protection(tree) => protection::protection(cx, tree),
        KeywordAbility::BuiltIn(tree) => Some(vec![built_in(cx, tree)?.into()]),
        KeywordAbility::Shorthand { name, said, keyword } => {
            let mut abilities = shorthand(cx, name, keyword)?;
            let mut letters = said.chars();
            let label: String = letters.next()?.to_uppercase().chain(letters).collect();
            for (index, ability) in abilities.iter_mut().enumerate() {
                report_growth(name, ability);
                let_station_vary(name, ability);
                ability.keyword = Some((*name).into());
                ability.shorthand = (index == 0).then(|| label.as_str().into());
            }
            Some(abilities)
        }
    })
}

/// Has the ability report that its creature evolves, trains or mentors (CR 702.100b, 702.149c, 702.134c).
fn report_growth(name: &str, ability: &mut Ability) {
    let (AbilityKind::Triggered(triggered), "evolve" | "training" | "mentor") = (&mut ability.kind, name) else {
        return;
    };
    let Body::Plain(clause) = &mut Arc::make_mut(triggered).body else { return };
    let effect = &mut Arc::make_mut(clause).effect;
    let report = |verb, other| Effect::Announce {
        who: Group::You,
        keyword_action: named_action(verb),
        what: Some(Group::This),
        other,
    };
    *effect = match name {
        "mentor" => sequence([effect.clone(), report(name, Some(Group::Target(0)))]),
        _ => if_done(effect.clone(), report(name.trim_end_matches("ing"), None), Effect::NOTHING),
    };
}

fn built_in(cx: &mut Context, keyword: &BuiltIn) -> Option<AbilityKind> {
    Some(match keyword {
        BuiltIn::Simple(keyword) => {
            // CR 607.2q
            let exiles = *keyword == Keyword::Delve && !cx.scope.granted;
            cx.facts.extend(exiles.then_some(Fact::Gives(Link::Exiled)));
            AbilityKind::Keyword(*keyword)
        }
        BuiltIn::Toxic(count) => AbilityKind::Toxic(*count),
        BuiltIn::Enchant(host) => {
            AbilityKind::Enchant(Arc::new(Some(noun::description(cx, host)?.group).filter(is_listable)?))
        }
        BuiltIn::Companion(condition) => AbilityKind::Deck(DeckRule::Companion(Box::new(condition.clone()))),
        BuiltIn::PartnerGroup(group) => AbilityKind::Deck(DeckRule::PartnerGroup(*group)),
        BuiltIn::Partner => AbilityKind::Deck(DeckRule::Partner),
        BuiltIn::ChooseABackground => AbilityKind::Deck(DeckRule::ChooseABackground),
        BuiltIn::DoctorsCompanion => AbilityKind::Deck(DeckRule::DoctorsCompanion),
    })
}

fn shorthand(cx: &mut Context, name: &str, keyword: &Shorthand) -> Option<Vec<Ability>> {
    match keyword {
        Shorthand::Defined { definition, number } => meaning(cx, &definition.replace('#', &number.to_string())),
        Shorthand::DefinedWithX { definition, x } => with_defined_x(cx, definition, x),
        // CR 702.41a
        Shorthand::Affinity(things) => {
            cx.aside(|cx| noun::description(cx, &things.tree))?;
            meaning(cx, &format!("This spell costs {{1}} less to cast for each {} you control.", things.said))
        }
        Shorthand::PartnerWith(partner) => Some(partner_with(*partner)),
        Shorthand::Landwalk(adjective, land_type) => {
            Some(vec![landwalk(adjective.as_ref().map(term::adjective), land_type.map(Filter::Subtype))])
        }
        Shorthand::TypeLandwalk(card_type) => Some(vec![landwalk(Some(Filter::Type(*card_type)), None)]),
        Shorthand::ChosenLandwalk(adjective, chosen) => {
            require(cx.scope.granted)?;
            let chosen = cx.scoped(|scope| scope.granted = false, |cx| crate::lower::choosing::chosen(cx, chosen))?;
            Some(vec![landwalk(adjective.as_ref().map(term::adjective), Some(Filter::Chosen(chosen)))])
        }
        Shorthand::BandsWithOther(others) => {
            let others = cx.aside(|cx| noun::description(cx, others))?.group;
            let rule = Rule::Combat(CombatRule::BandsWithOther { creature: Group::This, others });
            Some(vec![static_ability(None, vec![Continuous::Rule(rule)], FunctionsIn::OnBattlefield)])
        }
        Shorthand::Built(keyword) => keyword_built::keyword(cx, keyword),
        Shorthand::WithCost(keyword) => keyword_cost::keyword(cx, name, keyword),
        Shorthand::Casting(keyword) => keyword_casting::keyword(cx, name, keyword),
        Shorthand::Zone(keyword) => keyword_zone::keyword(cx, name, keyword),
        Shorthand::New(text) => super::new_words::abilities(cx, name, text),
    }
}

/// Only a definition whose number is in its first sentence can take a "where X is".
fn with_defined_x(cx: &mut Context, definition: &str, x: &Parameter<syntax::amount::Amount>) -> Option<Vec<Ability>> {
    cx.about(cx.this(), |cx| amount(cx, &x.tree))?;
    let (sentence, rest) = definition.split_once('.').filter(|(_, rest)| !rest.contains('#'))?;
    let sentence = sentence.trim_end_matches(", where X is #").replace('#', "X");
    // The definition speaks of other things that "it" could mean.
    let x = x.said.replace(" on it", " on this permanent");
    meaning(cx, &format!("{sentence}, where X is {x}.{rest}"))
}

/// CR 702.124j
fn partner_with(name: Word) -> Vec<Ability> {
    let wanted = Group::Cards(Zone::Library, vec![Filter::Named(name), Filter::OwnedBy(Group::Target(0))]);
    let (who, found) = (|| Group::Target(0), || Group::Remembered(Variable(0)).into());
    let fetch = sequence([
        remember(Variable(0), Effect::Search { who: who(), choice: Choice::one(wanted) }),
        Effect::Reveal { who: who(), what: found() },
        Effect::Move { who: who(), what: found(), to: Destination::Hand },
        Effect::Shuffle(who()),
    ]);
    let clause = Clause { targets: vec![Choice::one(everyone()).into()], effect: may(who(), fetch) };
    let search = trigger_ability(triggered(Trigger::enters(Group::This), Body::Plain(Arc::new(clause))));
    vec![AbilityKind::Deck(DeckRule::PartnerWith(name)).into(), search]
}

/// CR 702.14c
fn landwalk(quality: Option<Filter>, land_type: Option<Filter>) -> Ability {
    let land = land_type.unwrap_or(Filter::Type(CardType::Land));
    let theirs = Filter::ControlledBy(Group::DefendingPlayer);
    let lands = Group::Permanents(quality.into_iter().chain([land, theirs]).collect());
    let rule = Rule::CantBlock {
        blocker: narrowed(Group::creatures(), vec![such_that(Condition::Exists(lands))]),
        attacker: Group::This,
    };
    static_ability(None, vec![Continuous::Rule(rule)], FunctionsIn::OnBattlefield)
}

/// Abilities from a template, a line each.
pub fn meaning(cx: &mut Context, text: &str) -> Option<Vec<Ability>> {
    let expand = |line| cx.apart(cx.scope.granted, |cx| cx.expand(line, syntax::ability::line, ability::line));
    Some(text.lines().map(expand).collect::<Option<Vec<_>>>()?.concat())
}

/// Instructions with no targets, from a template.
pub fn instructions(cx: &mut Context, text: &str) -> Option<Effect> {
    let clause = cx.apart(cx.scope.granted, |cx| {
        cx.expand(text, |p| syntax::sentence::clause_while(p, |_| true), sentence::clause_while)
    })?;
    Some(clause.effect).filter(|_| clause.targets.is_empty())
}

/// "When you cast this spell, ..."
pub fn on_cast(condition: Option<Condition>, effect: Effect) -> Ability {
    let cast = Trigger::Casts { who: Group::You, spell: Group::This };
    trigger_ability(Triggered { zone: Zone::Stack, condition, ..triggered(cast, plain(effect)) })
}

pub fn copies(count: Amount) -> Effect {
    Effect::Repeat(count, Box::new(copy_spell(Group::This)))
}
