//! Creating tokens (CR 111).

use crate::lower::destination::defender;
use crate::lower::movable::movable;
use crate::lower::prelude::*;
use crate::lower::verb::multiplied;
use crate::lower::{change, keywords, predefined, term};
use crate::syntax::keywords::Granted;
use crate::syntax::token::{
    Afterword, Attack, CopyOf, Create, Created, Described, Kind, MustAttack, NewTokens, Tokens,
};

pub fn create(cx: &mut Context, create: &Create, who: &Group) -> Option<Effect> {
    let start = cx.mark();
    let each = |cx: &mut Context, kinds: &[Node<Tokens>]| {
        cx.each(kinds, |cx, kind| cx.read(kind, |cx, kind| tokens(cx, kind, who)))
    };
    let effect = cx.read(create, |cx, created| match created {
        Created::OneOf(options) => {
            // Several players choose one at a time.
            require(!matches!(
                who,
                Group::Opponents | Group::OpponentsOf(_) | Group::Players(_) | Group::Among(..) | Group::Union(_)
            ))?;
            Some(Effect::OneOf { who: who.clone(), options: each(cx, options)? })
        }
        Created::All(kinds) => {
            let kinds = each(cx, kinds)?;
            let at_once = kinds.len() > 1 && kinds.iter().all(Effect::only_creates);
            Some(if at_once { Effect::Simultaneous(kinds) } else { sequence(kinds) })
        }
    })?;
    let made =
        cx.facts_since(&start).iter().filter_map(|it| if let Fact::Produces(made) = it { Some(made) } else { None });
    if let [.., _, last] = made.collect::<Vec<_>>()[..] {
        cx.facts.push(Fact::Produces(Mention { plural: true, nouns: vec![Filter::Token], ..last.clone() }));
    }
    Some(effect)
}

/// Creates what a template describes: "a Clue token".
pub fn create_described(cx: &mut Context, text: &str, who: &Group) -> Option<Effect> {
    cx.expand(text, syntax::token::create, |cx, tree| create(cx, tree, who))
}

fn tokens(cx: &mut Context, tokens: &Tokens, who: &Group) -> Option<Effect> {
    match tokens {
        Tokens::Those(count) => {
            let amount = amount(cx, count)?;
            let (token, enters_with) = cx.latest(|fact| match fact {
                Fact::Described(token, enters_with) => Some((token.clone(), Box::new(enters_with.clone()))),
                _ => None,
            })?;
            Some(Effect::Create { who: who.clone(), amount, token, enters_with })
        }
        Tokens::New(tree) => new_tokens(cx, tree, who),
    }
}

fn new_tokens(cx: &mut Context, tree: &NewTokens, who: &Group) -> Option<Effect> {
    let count = amount(cx, &tree.count)?;
    let mut enters_with = EntersWith { tapped: tree.tapped, attacking: tree.attacking, ..EntersWith::default() };
    let (mut token, mut nouns) = match &tree.kind {
        Kind::Copy(tree) => copy(cx, tree, &mut enters_with)?,
        Kind::Predefined(name) => with_nouns(predefined::predefined(cx, *name)?, None),
        Kind::Role(name) => with_nouns(predefined::role(*name)?, None),
        Kind::Described(description) => described(cx, description, tree.name)?,
    };
    require(tree.name.is_none() || matches!(token, Token::Described(_)))?;
    let host = cx.optional(&tree.attached_to, |cx, host| phrase(cx, host).filter(Phrase::is_one))?;
    enters_with.attached_to = host.as_ref().map(|host| host.group.clone());
    cx.optional(&tree.attack, |cx, tree| attack(cx, tree, &mut enters_with))?;
    enters_with.blocking = cx.optional(&tree.blocking, matched)?;
    let must_attack = cx.optional(&tree.must_attack, must_attack)?;
    let amount = multiplied(cx, &tree.multiplier, count)?;
    cx.each(&tree.afterwords, |cx, tree| afterword(cx, tree, &mut token, &mut enters_with))?;
    require(!matches!(&token, Token::Described(face) if lacks_size(face)))?;
    // A token that has its creator's name means itself by it.
    match &token {
        Token::Described(face) => require(face.name != cx.source.face.name || !face.refers_to_granter())?,
        Token::Sized(face, ..) | Token::OfChosenColorAndType(face, ..) => require(!face.refers_to_granter())?,
        _ => {}
    }
    // An Aura needs something to enchant.
    if let Token::Described(face) | Token::Sized(face, ..) = &token {
        let enchants = face.abilities.iter().any(|it| matches!(it.kind, AbilityKind::Enchant(_)));
        require(!face.types.has_subtype("Aura") || enchants && host.is_some())?;
    }

    let copies_many = matches!(&token, Token::CopyOf(Selection::All(Group::Permanents(_) | Group::Among(..)), _));
    let plural = copies_many || amount != Amount::ONE;
    nouns.push(Filter::Token);
    cx.facts.push(Fact::Described(token.clone(), enters_with.clone()));
    cx.facts.push(Fact::Produces(Mention { group: cx.result(), sort: Sort::PERMANENT, plural, nouns }));

    let mut create = Effect::Create { who: who.clone(), amount, token, enters_with: Box::new(enters_with) };
    if let Some((whom, duration)) = must_attack {
        let (variable, attacker) = cx.used_variable()?;
        let rule = Continuous::Rule(Rule::MustAttack { attacker, whom: Some(whom) });
        create = sequence([remember(variable, create), Effect::Apply(vec![rule], duration)]);
    }
    // CR 303.4i: with no host, as with no target chosen, no Aura is created.
    Some(match host {
        Some(host) if host.mention.sort == Sort::PLAYER => only_if(Condition::Exists(host.group), create),
        Some(host) => only_if(is_in(Zone::Battlefield, host.group), create),
        None => create,
    })
}

fn attack(cx: &mut Context, attack: &Attack, enters_with: &mut EntersWith) -> Option<()> {
    enters_with.tapped |= attack.tapped;
    enters_with.attacking = true;
    enters_with.attacks = cx.optional(&attack.whom, defender)?;
    Some(())
}

fn must_attack(cx: &mut Context, tree: &MustAttack) -> Option<(Group, Duration)> {
    let whom = cx.aside(|cx| known(cx, &tree.whom))?;
    Some((whom, if tree.each_combat { Duration::Forever } else { Duration::EndOfTurn }))
}

fn afterword(cx: &mut Context, afterword: &Afterword, token: &mut Token, enters_with: &mut EntersWith) -> Option<()> {
    match afterword {
        Afterword::PowerAndToughness(power, toughness) => {
            let Token::Described(face) = token.clone() else { return None };
            require(lacks_size(&face))?;
            *token = Token::Sized(face, amount(cx, power)?, amount(cx, toughness)?);
            Some(())
        }
        Afterword::Enters(tree) => attack(cx, tree, enters_with),
        Afterword::EntersWith(counters, where_x) => {
            let x = cx.optional(&where_x.0, amount)?.map_or_else(|| cx.scope.x.clone(), |x| X::Is(x.into()));
            let counters =
                cx.scoped(|scope| scope.x = x, |cx| crate::lower::destination::with_counters(cx, counters))?;
            enters_with.counters.extend(counters);
            Some(())
        }
        Afterword::Has(abilities) => {
            let (Token::Described(face) | Token::Sized(face, ..)) = token else { return None };
            Arc::make_mut(face).abilities.extend(own_abilities(cx, abilities)?);
            Some(())
        }
    }
}

fn copy(cx: &mut Context, copy: &CopyOf, enters_with: &mut EntersWith) -> Option<(Token, Vec<Filter>)> {
    // A token that has just been created would be called "that token".
    let is_new_token =
        |it: &&Mention| !it.plural && matches!(it.group, Group::Remembered(_)) && it.nouns.contains(&Filter::Token);
    let token = cx.recent().map(|(_, it)| it).find(is_new_token).filter(|_| copy.is_that_creature);
    let original = cx.excluding(token.map(|it| it.group.clone()), |cx| movable(cx, &copy.original))?;
    let nouns = original.mention.nouns.clone();
    let original = original.selection()?;
    cx.optional(&copy.attack, |cx, tree| attack(cx, tree, enters_with))?;
    let except = cx.optional(&copy.except, change::exceptions)?.unwrap_or_default();
    Some((Token::CopyOf(original, except), nouns))
}

/// A token's abilities are its own, so they may define its characteristics (CR 604.3a).
fn own_abilities(cx: &mut Context, abilities: &Granted) -> Option<Vec<Ability>> {
    cx.scoped(
        |scope| (scope.gives_to_card, scope.has_granter) = (true, !scope.granted),
        |cx| keywords::granted(cx, abilities),
    )
}

/// Whether it is a creature with no power, and no ability to define one.
fn lacks_size(face: &Face) -> bool {
    let defines = |it: &Ability| matches!(&it.kind, AbilityKind::Static(it) if it.works == FunctionsIn::Everywhere);
    face.types.is(CardType::Creature) && face.power.is_none() && !face.abilities.iter().any(defines)
}

fn described(cx: &mut Context, tree: &Described, name: Option<Word>) -> Option<(Token, Vec<Filter>)> {
    let look = change::look(cx, &tree.look)?;
    let mut types = look.types;
    let may_have_size = types.is(CardType::Creature) || types.has_subtype("Vehicle");
    require(types.is_permanent() && (may_have_size || look.size.is_none()))?;
    let size = cx.optional(&tree.size, amount)?.map(|size| (size.clone(), size)).or(look.size);
    let colors = tree.colors.or(look.colors).or(tree.cost.as_ref().map(ManaCost::colors)).unwrap_or_default();
    let abilities = cx.optional(&tree.abilities, own_abilities)?.unwrap_or_default();
    if tree.every_basic_land_type {
        types.subtypes.extend(term::basic_land_types());
    }
    // CR 111.4
    let subtypes = types.subtypes.iter().map(|subtype| subtype.name()).collect::<Vec<_>>().join(" ");
    let name = name.or(tree.name).unwrap_or_else(|| subtypes.as_str().into());
    if tree.of_chosen_color_and_type {
        cx.needs(Link::Color).and(cx.needs(Link::CreatureType))?;
        let ((power, toughness), nouns) = (size?, types.types.iter().map(Filter::Type).collect());
        let face = Arc::new(Face { types, abilities, ..Face::default() });
        return Some((Token::OfChosenColorAndType(face, power, toughness), nouns));
    }
    Some(with_nouns(Face { name, cost: tree.cost.clone(), colors, types, abilities, ..Face::default() }, size))
}

/// The token with this face and size, and what it can be called.
fn with_nouns(mut face: Face, size: Option<(Amount, Amount)>) -> (Token, Vec<Filter>) {
    let subtypes = face.types.subtypes.iter().copied().map(Filter::Subtype);
    let nouns = face.types.types.iter().map(Filter::Type).chain(subtypes).collect();
    let token = match size {
        Some((Amount::Is(power), Amount::Is(toughness))) => {
            (face.power, face.toughness) = (Some(Stat::Is(power)), Some(Stat::Is(toughness)));
            Token::Described(Arc::new(face))
        }
        Some((power, toughness)) => Token::Sized(Arc::new(face), power, toughness),
        None => Token::Described(Arc::new(face)),
    };
    (token, nouns)
}
