//! Mana symbols, and adding mana.

use super::prelude::*;
use super::{amount as amounts, sentence};

fn symbol(p: &mut Parser) -> Option<ManaSymbol> {
    p.word(|word| ManaSymbol::parse(word.cased.strip_prefix('{')?.strip_suffix('}')?))
}

/// "{2}{G}"
pub fn mana_cost(p: &mut Parser) -> Option<ManaCost> {
    Some(ManaCost(std::iter::from_fn(|| symbol(p)).collect())).filter(|cost| !cost.0.is_empty())
}

/// "{2}", "{X}"
pub fn generic(p: &mut Parser) -> Option<Amount> {
    match mana_cost(p)?.0[..] {
        [ManaSymbol::Generic(mana)] => i32::try_from(mana).ok().map(Amount::Is),
        [ManaSymbol::X] => p.x(),
        _ => None,
    }
}

pub fn mana_type(p: &mut Parser) -> Option<ManaType> {
    p.attempt(|p| if let ManaSymbol::Of(mana) = symbol(p)? { Some(mana) } else { None })
}

/// "{R}{R}{G}"
pub fn mana_types(p: &mut Parser) -> Option<Vec<ManaType>> {
    Some(std::iter::from_fn(|| mana_type(p)).collect::<Vec<_>>()).filter(|types| !types.is_empty())
}

/// "{E}{E}", "six {E}"
pub fn energy(p: &mut Parser) -> Option<Amount> {
    let symbols = std::iter::from_fn(|| p.expect("{e}")).count();
    if symbols == 0 { quantity(p, "{e}") } else { Some(amounts::for_each(p, Amount::Is(i32::try_from(symbols).ok()?))) }
}

/// After "add": "{G}", "one mana of any color. Spend this mana only to cast a creature spell"
pub fn add(p: &mut Parser, who: &Group) -> Option<Effect> {
    p.eat("an additional");
    let mana = first!(p, so_many, symbols, from_type_choice)?;
    let mut terms = ManaTerms::default();
    super::instruction::where_x(p)?;
    while p.after(".", |p| term(p, &mut terms)).is_some() {}
    Some(Effect::AddMana { who: who.clone(), mana, terms: Arc::new(terms) })
}

/// "an amount of {G} equal to its power", "X {R}"
fn so_many(p: &mut Parser) -> Option<Production> {
    if p.eat("an amount of mana of") {
        require(super::choosing::chosen(p)? == Characteristic::Color)?;
        return Some(Production::OneType(ManaTypeChoice::ChosenColor, p.after("equal to", amount)?));
    }
    if let Some(mana) = p.after("an amount of", mana_type) {
        return Some(Production::Exactly(vec![mana], p.after("equal to", amount)?));
    }
    let count = number(p)?;
    Some(Production::Exactly(vec![mana_type(p)?], count))
}

/// "{G}{G}", "{G} for each Elf", "{G} or {W}", "{W}{W}, {W}{U}, or {U}{U}"
fn symbols(p: &mut Parser) -> Option<Production> {
    let mut options = p.list("or", mana_types)?;
    if options.len() == 1 {
        return Some(Production::Exactly(options.pop()?, amounts::for_each(p, Amount::ONE)));
    }
    if options.iter().all(|option| option.len() == 1) {
        let type_choice = ManaTypeChoice::These(options.concat().into_iter().collect());
        return Some(match p.after("for each", per) {
            Some(count) => Production::Combination(type_choice, count),
            None => Production::OneType(type_choice, Amount::ONE),
        });
    }
    Some(Production::OneOf(options))
}

/// "one mana of any color", "X mana in any combination of {B} and/or {R}"
fn from_type_choice(p: &mut Parser) -> Option<Production> {
    let count = number(p)?;
    p.expect("mana")?;
    let colors = ManaTypeChoice::These(Colors::all().into());
    if p.eat("in any combination of") {
        let type_choice = if p.eat("colors") {
            colors
        } else {
            ManaTypeChoice::These(p.list("and/or", mana_type)?.into_iter().collect())
        };
        return Some(Production::Combination(type_choice, count));
    }
    if p.eat("of any of the exiled card|cards 's colors") {
        p.needs(Link::Exiled)?;
        return Some(Production::OneType(ManaTypeChoice::ColorsAmong(Group::ExiledWithThis), count));
    }
    if p.eat("of any type that land|permanent|artifact token? produced") {
        return Some(Production::OneType(ManaTypeChoice::Produced, count));
    }
    if p.after("of", super::choosing::chosen) == Some(Characteristic::Color) {
        return Some(Production::OneType(ManaTypeChoice::ChosenColor, amounts::for_each(p, count)));
    }
    if count == Amount::Is(2) && p.eat("of different colors") {
        let pairs = Color::ALL
            .into_iter()
            .flat_map(|a| Color::ALL.into_iter().filter(move |b| a < *b).map(move |b| vec![a.into(), b.into()]));
        return Some(Production::OneOf(pairs.collect()));
    }
    if count == Amount::ONE
        && let Some(count) = p.after("of any color for each", per)
    {
        return Some(Production::Combination(colors, count));
    }
    require(p.eat("of any one") || count == Amount::ONE && p.eat("of any"))?;
    let any_type = p.table(&[("color", false), ("type", true)])?;
    let type_choice = if let Some(lands) = p.after("that", |p| p.aside(|p| matched(p, Sort::PERMANENT))) {
        p.expect("could produce")?;
        if any_type { ManaTypeChoice::TypesProducedBy(lands) } else { ManaTypeChoice::ColorsProducedBy(lands) }
    } else if any_type {
        return None;
    } else if p.eat("in your commander 's color identity") {
        ManaTypeChoice::CommanderIdentity
    } else {
        p.after("among", |p| p.aside(|p| listed(p, Sort::MOVABLE))).map_or(colors, ManaTypeChoice::ColorsAmong)
    };
    Some(Production::OneType(type_choice, count))
}

/// A sentence that goes with the mana (CR 106.6).
fn term(p: &mut Parser, terms: &mut ManaTerms) -> Option<()> {
    if p.eat("until end of turn , you|they don't lose this mana as steps and phases end") {
        terms.lasts_the_turn = true;
    } else if p.eat("this mana can't be spent to cast a? nonartifact spell|spells") {
        let artifacts = Group::Spells(vec![Filter::Type(CardType::Artifact)]);
        terms.only = vec![
            SpendingRestriction::Cast(artifacts),
            SpendingRestriction::Activate(anything()),
            SpendingRestriction::Other,
        ];
    } else if p.eat("spend this mana only") {
        terms.only = p.aside(|p| p.list("or|and", spending))?;
        if let Some(effect) = p.after(", and", |p| super::permission::about_the_spell(p, Vec::new())) {
            terms.if_spent = Some((Group::Spells(Vec::new()), effect));
        }
    } else if p.eat("until end of combat , you don't lose this mana as steps and? phases? end") {
        terms.lasts_the_combat = true;
    } else if p.eat("if that|this mana is spent on")
        || p.eat("if that|this mana is spent to cast")
        || p.eat("if you spend this mana to cast")
    {
        let spell = p.aside(spell).filter(|_| p.eat(","))?;
        terms.if_spent = Some((spell.clone().matched()?, super::permission::about_the_spell(p, spell.mention.nouns)?));
    } else {
        require(p.eat("when that mana is spent to cast") || p.eat("when you spend this mana to cast"))?;
        terms.when_spent = Some(p.apart(p.scope.granted, |p| {
            let spell = spell(p)?;
            p.mentions.push(spell.mention.by(Group::Event(Role::Object)));
            p.expect(",")?;
            Some((spell.matched()?, Arc::new(sentence::one_sentence_clause(p)?)))
        })?);
    }
    Some(())
}

/// "a Dragon spell", "your commander"
fn spell(p: &mut Parser) -> Option<Phrase> {
    if !p.eat("your commander") {
        return phrases(p, Sort::SPELL, "or");
    }
    let commander = Group::Spells(vec![Filter::Commander, Filter::OwnedBy(Group::You)]);
    Some(Phrase { how: How::Bare, ..Phrase::of(Mention::one(commander, Sort::SPELL)) })
}

/// "to cast a Dragon spell", "activate abilities of artifacts"
fn spending(p: &mut Parser) -> Option<SpendingRestriction> {
    p.eat("to");

    if p.eat("cast") {
        return Some(SpendingRestriction::Cast(spell(p)?.matched()?));
    }
    require(p.eat("activate abilities") || p.eat("activate an ability"))?;
    Some(SpendingRestriction::Activate(p.after("of", |p| matched(p, Sort::OBJECT)).unwrap_or_else(anything)))
}
