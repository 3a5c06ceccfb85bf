//! Creating tokens (CR 111).

use super::prelude::*;
use super::{amount as amounts, change, keyword, movement, term};

/// CR 111.10: the name, the card type and the abilities.
const PREDEFINED: [(&str, CardType, &str); 12] = [
    ("Treasure", CardType::Artifact, "\"{T}, Sacrifice this token: Add one mana of any color.\""),
    ("Food", CardType::Artifact, "\"{2}, {T}, Sacrifice this token: You gain 3 life.\""),
    ("Gold", CardType::Artifact, "\"Sacrifice this token: Add one mana of any color.\""),
    ("Shard", CardType::Enchantment, "\"{2}, Sacrifice this token: Scry 1, then draw a card.\""),
    ("Clue", CardType::Artifact, "\"{2}, Sacrifice this token: Draw a card.\""),
    ("Blood", CardType::Artifact, "\"{1}, {T}, Discard a card, Sacrifice this token: Draw a card.\""),
    ("Powerstone", CardType::Artifact, "\"{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.\""),
    (
        "Map",
        CardType::Artifact,
        "\"{1}, {T}, Sacrifice this token: Target creature you control explores. Activate only as a sorcery.\"",
    ),
    (
        "Junk",
        CardType::Artifact,
        "\"{T}, Sacrifice this token: Exile the top card of your library. You may play that card this turn. Activate only as a sorcery.\"",
    ),
    (
        "Lander",
        CardType::Artifact,
        "\"{2}, {T}, Sacrifice this token: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.\"",
    ),
    (
        "Mutagen",
        CardType::Artifact,
        "\"{1}, {T}, Sacrifice this token: Put a +1/+1 counter on target creature. Activate only as a sorcery.\"",
    ),
    (
        "Vibranium",
        CardType::Artifact,
        "indestructible and \"{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.\"",
    ),
];

/// CR 111.10j-r
const ROLES: [(&str, &str); 7] = [
    ("Cursed", "Enchanted creature has base power and toughness 1/1."),
    ("Monster", "Enchanted creature gets +1/+1 and has trample."),
    ("Royal", "Enchanted creature gets +1/+1 and has ward {1}."),
    ("Sorcerer", "Enchanted creature gets +1/+1 and has \"Whenever this creature attacks, scry 1.\""),
    ("Virtuous", "Enchanted creature gets +1/+1 for each enchantment you control."),
    ("Wicked", "Enchanted creature gets +1/+1.\nWhen this token dies, each opponent loses 1 life."),
    (
        "Young Hero",
        "Enchanted creature has \"Whenever this creature attacks, if its toughness is 3 or less, put a +1/+1 counter on it.\"",
    ),
];

/// A face from a text of its own.
fn written(name: &str, types: &str, text: &str) -> Option<Face> {
    let face = Face { name: name.into(), types: TypeLine::parse(types), ..Face::default() };
    let source = crate::context::Source::new(face);
    let lines = crate::face::lines(&source, text);
    Some(crate::face::finish(source, lines, None)).filter(|face| face.unread.is_empty())
}

/// "Monster Role token"
fn role(p: &mut Parser) -> Option<(Token, Vec<Filter>)> {
    require(p.ahead("role"))?;
    let (name, text) =
        ROLES.into_iter().find(|(name, _)| p.eat(&format!("{} role token|tokens", name.to_lowercase())))?;
    let face = written(name, "Enchantment — Aura Role", &format!("Enchant creature\n{text}"))?;
    let nouns = nouns_of(&face.types);
    Some((Token::Described(Arc::new(face)), nouns))
}

/// After "incubate" (CR 701.53).
pub fn incubate(p: &mut Parser, who: &Group) -> Option<Effect> {
    let counters = vec![(CounterKind::PLUS_ONE, number(p)?)];
    let count = p.attempt(amounts::repetitions).unwrap_or(Amount::ONE);
    let front = Arc::new(written("Incubator", "Artifact — Incubator", "{2}: Transform this token.")?);
    let size = Some(Stat::Is(0));
    let back = Face { power: size, toughness: size, ..written("Phyrexian", "Artifact Creature — Phyrexian", "")? };
    let card = Card {
        name: front.name,
        layout: Layout::Transform,
        front,
        back: Some(Arc::new(back)),
        identity: Colors::NONE,
        overridden: false,
    };
    let enters_with = Box::new(EntersWith { counters, ..EntersWith::default() });
    p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(repeat(
        count,
        Effect::Create { who: who.clone(), amount: Amount::ONE, token: Token::Card(Arc::new(card)), enters_with },
    ))
}

/// After "create": "two 1/1 white Soldier creature tokens and a Treasure token".
pub fn create(p: &mut Parser, who: &Group) -> Option<Effect> {
    let start = p.mark();
    let mut options = p.attempt(|p| p.list("or", |p| tokens(p, who)).filter(|options| options.len() > 1));
    let effect = match options.take() {
        // Several players choose one at a time.
        Some(_) if matches!(who, Group::Opponents | Group::Players(_) | Group::Among(..) | Group::Union(_)) => {
            return None;
        }
        Some(options) => Effect::OneOf { who: who.clone(), options },
        None => match p.list("and", |p| tokens(p, who))? {
            kinds if kinds.len() > 1 && kinds.iter().all(Effect::only_creates) => Effect::Simultaneous(kinds),
            kinds => sequence(kinds),
        },
    };
    let made = p
        .facts_since(&start)
        .iter()
        .filter_map(|fact| if let Fact::Produces(made) = fact { Some(made.clone()) } else { None });
    if let [.., _, last] = &made.collect::<Vec<_>>()[..] {
        p.facts.push(Fact::Produces(Mention { plural: true, nouns: vec![Filter::Token], ..last.clone() }));
    }
    Some(effect)
}

fn tokens(p: &mut Parser, who: &Group) -> Option<Effect> {
    let name = p.attempt(|p| {
        let first =
            p.word(|word| Some(word.cased.clone()).filter(|name| name.starts_with(char::is_uppercase) && name != "X"))?;
        let rest = std::iter::from_fn(|| {
            require(!p.at(", a|an legendary") && !p.at_stop())?;
            p.word(|word| Some(word.cased.clone()))
        });
        let name =
            std::iter::once(first).chain(rest).collect::<Vec<_>>().join(" ").replace(" ,", ",").replace(" 's", "'s");
        require(p.at(", a|an legendary") && p.eat(",")).map(|()| Word::from(&name))
    });
    let count = if p.eat("a number of") {
        None
    } else if p.eat("another one") {
        Some(Amount::ONE)
    } else {
        Some(amounts::article_or_number(p)?)
    };
    if let Some(amount) = count.clone().filter(|_| p.eat("of those tokens")) {
        let (token, enters_with) = p.latest(|fact| {
            if let Fact::Described(token, enters_with) = fact {
                Some((token.clone(), enters_with.clone()))
            } else {
                None
            }
        })?;
        return Some(Effect::Create { who: who.clone(), amount, token, enters_with: Box::new(enters_with) });
    }
    let mut enters_with = EntersWith { tapped: p.eat("tapped"), ..EntersWith::default() };
    enters_with.attacking = enters_with.tapped && p.eat("and attacking");
    let (mut token, mut nouns) = first!(p, |p| copy(p, &mut enters_with), predefined, role, |p| described(p, name))?;
    if let Some(host) = p.after("attached to", |p| phrase(p, Sort::PERMANENT).filter(Phrase::is_one)) {
        enters_with.attached_to = Some(host.group);
    }
    require(name.is_none() || matches!(token, Token::Described(_)))?;
    let how = [
        ("and? that's tapped and attacking", true),
        ("and? that are tapped and attacking", true),
        ("that's attacking", false),
        ("that are attacking", false),
    ];
    if let Some(tapped) = p.table(&how) {
        (enters_with.tapped, enters_with.attacking) = (enters_with.tapped || tapped, true);
        enters_with.attacks = p.attempt(movement::defender);
    }
    let must_attack = p.after("that attacks", |p| {
        let whom = p.aside(|p| known(p, Sort::PLAYER))?;
        Some((
            whom,
            p.table(&[("each combat if able", Duration::Forever), ("this turn if able", Duration::EndOfTurn)])?,
        ))
    });
    let amount = match count {
        Some(count) => amounts::for_each(p, count),
        None => p.after("equal to", amount)?,
    };
    while p.attempt(|p| afterword(p, &mut token, &mut enters_with)).is_some() {}
    require(
        !matches!(&token, Token::Described(face) if face.types.is(CardType::Creature) && face.power.is_none() && !defines_size(face)),
    )?;
    let many = matches!(&token, Token::CopyOf(Selection::All(Group::Permanents(_) | Group::Among(..)), _));
    p.facts.push(Fact::Described(token.clone(), enters_with.clone()));
    nouns.push(Filter::Token);
    p.facts.push(Fact::Produces(Mention {
        group: p.result(),
        sort: Sort::PERMANENT,
        plural: many || amount != Amount::ONE,
        nouns,
    }));
    // CR 303.4i: with no host, as with no target chosen, no Aura is created.
    let host = enters_with.attached_to.clone();
    let mut create = Effect::Create { who: who.clone(), amount, token, enters_with: Box::new(enters_with) };
    if let Some((whom, duration)) = must_attack {
        let (variable, attacker) = p.used_variable()?;
        let rule = Continuous::Rule(Rule::MustAttack { attacker, whom: Some(whom) });
        create = sequence([remember(variable, create), Effect::Apply(vec![rule], duration)]);
    }
    Some(host.into_iter().fold(create, |create, host| only_if(is_in(Zone::Battlefield, host), create)))
}

/// A following sentence that is part of the token's description: "It has ...", "The token enters tapped".
fn afterword(p: &mut Parser, token: &mut Token, enters_with: &mut EntersWith) -> Option<()> {
    require(p.eat(".") || p.after_quoted_stop())?;
    require(p.eat("it|they") || p.eat("the|that|those token|tokens"))?;
    if p.eat("enter|enters tapped and attacking") {
        (enters_with.tapped, enters_with.attacking, enters_with.attacks) = (true, true, p.attempt(movement::defender));
        return require(p.at_stop());
    }
    let abilities = p.after("has|have", own_abilities).filter(|_| p.at_stop())?;
    match token {
        Token::Described(face) | Token::Sized(face, ..) => Arc::make_mut(face).abilities.extend(abilities),
        Token::CopyOf(..) | Token::Card(_) => return None,
    }
    Some(())
}

/// "token that's a copy of target creature, except it has haste"
fn copy(p: &mut Parser, enters_with: &mut EntersWith) -> Option<(Token, Vec<Filter>)> {
    p.expect("token|tokens")?;
    require(p.eat("that's a copy of") || p.eat("that are copies of"))?;
    // A token that has just been created would be called "that token".
    let is_new_token = |it: &&Mention| matches!(it.group, Group::Remembered(_)) && it.nouns.contains(&Filter::Token);
    let token = p.recent().map(|(_, it)| it).filter(|it| !it.plural && p.at("that creature")).find(is_new_token);
    let token = token.map(|it| it.group.clone());
    let original = p.excluding(token, movement::movable)?;
    let nouns = original.mention.nouns.clone();
    let original = original.selection()?;
    let attacks = p.eat("and? that's tapped and attacking");
    let whom = if attacks { p.attempt(movement::defender) } else { None };
    let except = p.after(",? except", change::exceptions).unwrap_or_default();
    if attacks {
        (enters_with.tapped, enters_with.attacking, enters_with.attacks) = (true, true, whom);
    }
    Some((Token::CopyOf(original, except), nouns))
}

/// A token's abilities are its own, so they may define its characteristics (CR 604.3a).
fn own_abilities(p: &mut Parser) -> Option<Vec<Ability>> {
    p.scoped(|scope| scope.gives_to_card = true, keyword::granted)
}

fn defines_size(face: &Face) -> bool {
    face.abilities
        .iter()
        .any(|ability| matches!(&ability.kind, AbilityKind::Static(it) if it.works == FunctionsIn::Everywhere))
}

fn nouns_of(types: &TypeLine) -> Vec<Filter> {
    types.types.iter().map(Filter::Type).chain(types.subtypes.iter().copied().map(Filter::Subtype)).collect()
}

/// "Treasure token"
fn predefined(p: &mut Parser) -> Option<(Token, Vec<Filter>)> {
    let (name, card_type, text) = p.word(|word| PREDEFINED.into_iter().find(|(name, ..)| *name == word.cased))?;
    p.expect("token|tokens")?;
    let types = TypeLine::parse(&format!("{} — {name}", card_type.name()));
    let nouns = nouns_of(&types);
    let face = Face { name: name.into(), types, abilities: p.expand(text, keyword::granted)?, ..Face::default() };
    Some((Token::Described(Arc::new(face)), nouns))
}

/// "legendary 4/4 red Dragon creature token with flying"
fn described(p: &mut Parser, mut name: Option<Word>) -> Option<(Token, Vec<Filter>)> {
    let mut look = change::look(p)?;
    p.expect("token|tokens")?;
    let is_creature = look.types.is(CardType::Creature);
    require(look.types.is_permanent() && (is_creature || look.size.is_none() || look.types.has_subtype("Vehicle")))?;
    if let Some(size) = p.after("with base? power and toughness each equal to", amount) {
        look.size = Some((size.clone(), size));
    }
    if p.eat("that's all colors") {
        look.colors = Some(Colors::all());
    }
    // An Aura needs something to enchant.
    require(!look.types.has_subtype("Aura"))?;
    name = name.or_else(|| p.after("named", term::proper_name));
    let abilities = p.after("with", own_abilities).unwrap_or_default();
    name = name.or_else(|| p.after("named", term::proper_name));
    if p.eat("that is every basic land type") {
        look.types.subtypes.extend(term::basic_land_types());
    }
    let nouns = nouns_of(&look.types);
    let subtypes = look.types.subtypes.iter().map(|subtype| subtype.name()).collect::<Vec<_>>().join(" ");
    let name = name.unwrap_or_else(|| subtypes.as_str().into());
    let mut face =
        Face { name, colors: look.colors.unwrap_or_default(), types: look.types, abilities, ..Face::default() };
    let token = match look.size {
        Some((Amount::Is(power), Amount::Is(toughness))) => {
            (face.power, face.toughness) = (Some(Stat::Is(power)), Some(Stat::Is(toughness)));
            Token::Described(Arc::new(face))
        }
        Some((power, toughness)) => Token::Sized(Arc::new(face), power, toughness),
        None => Token::Described(Arc::new(face)),
    };
    Some((token, nouns))
}
