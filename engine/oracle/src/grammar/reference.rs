//! Words that point at something: "this creature", "it", "that player", "its owner". One that has nothing of the
//! right kind to point at fails.

use super::prelude::*;
use super::{filter, term};
use crate::context::implied_types;

/// A reference to something of these sorts.
pub fn reference(p: &mut Parser, want: Sort) -> Option<Mention> {
    let mention = match p.peek() {
        "you" => p.eat("you").then(|| Mention::player(Group::You)),
        "it" => p.after("it", |p| it_but(p, want, p.scope.excluded.clone())),
        "he" | "she" | "him" | "her" => p.after("he|she|him|her", person),
        "they" | "them" => p.after("they|them", |p| them(p, want)),
        "that" | "those" => p.attempt(demonstrative),
        "enchanted" | "equipped" | "fortified" => p.attempt(attached),
        "both" => p.after("both creatures|cards", |p| them(p, want)),
        "defending" => p.eat("defending player").then(|| Mention::player(Group::DefendingPlayer)),
        _ => first!(p, named_this, definite),
    };
    mention.filter(|mention| mention.sort.meets(want))
}

/// "this creature", the card's name, or an "it" that means it.
pub fn this(p: &mut Parser) -> Option<()> {
    p.attempt(|p| {
        let mention = reference(p, Sort::OBJECT).filter(|mention| mention.group == Group::This)?;
        p.mentions.push(mention);
        Some(())
    })
}

fn named_this(p: &mut Parser) -> Option<Mention> {
    if p.eat("this spell") {
        return Some(Mention { sort: Sort::SPELL.or(p.this().sort), ..p.this() });
    }
    if p.eat("this") {
        let is_named = p.eat("card|permanent|emblem") || super::variant::own_type(p);
        require(is_named || term::type_noun(p).is_some_and(|(_, plural)| !plural))?;
        return Some(p.this());
    }
    let length = p.source.names.iter().find(|name| p.rest().starts_with(name))?.len();
    p.skip(length);
    // "Ugin planeswalker" is a type, and another capital goes on to some other name.
    let goes_on =
        p.at("planeswalker") || p.rest().first().is_some_and(|next| next.cased.starts_with(char::is_uppercase));
    // A copy that is given this object's name is what the name then means.
    require((!p.scope.granted || p.source.says(" name is ")) && !goes_on).map(|()| p.this())
}

/// "he" and "she" are said of named characters.
fn person(p: &mut Parser) -> Option<Mention> {
    require(!p.scope.granted && p.source.types().supertypes.contains(Supertype::Legendary)).map(|()| p.this())
}

/// The latest object of these sorts, which must be a single one.
pub fn it(p: &mut Parser, want: Sort) -> Option<Mention> {
    it_but(p, want, None)
}

fn it_but(p: &mut Parser, want: Sort, excluded: Option<Group>) -> Option<Mention> {
    let fits = |it: &Mention| it.sort != Sort::PLAYER && it.sort.meets(want) && Some(&it.group) != excluded.as_ref();
    p.recall(fits).filter(|mention| !mention.plural)
}

/// The latest player other than you, which must be a single one.
pub fn they(p: &mut Parser) -> Option<Group> {
    let player = p.recall(|mention| mention.sort.meets(Sort::PLAYER) && mention.group != Group::You)?;
    require(!player.plural && player.sort == Sort::PLAYER).map(|()| player.group)
}

fn them(p: &mut Parser, want: Sort) -> Option<Mention> {
    let fits =
        |mention: &Mention| if mention.sort == Sort::PLAYER { mention.group != Group::You } else { mention.plural };
    let mention = p.recall(|mention| mention.sort.meets(want) && fits(mention))?;
    require(mention.sort != Sort::PLAYER || !mention.plural).map(|()| mention)
}

/// A noun that picks among the mentions.
struct Kind {
    sort: Sort,
    noun: Option<Filter>,
    plural: bool,
}

impl Kind {
    fn fits(&self, mention: &Mention) -> bool {
        let is_called = match &self.noun {
            None => true,
            Some(Filter::Type(card_type)) => mention.types().contains(*card_type),
            Some(noun) => mention.nouns.contains(noun),
        };
        is_called && mention.sort.meets(self.sort)
    }
}

/// "creature", "cards", "creature card"
fn kind(p: &mut Parser) -> Option<Kind> {
    let noun = p.attempt(term::type_noun);
    let plural = p.peek().ends_with('s');
    let head = p.table(&[
        ("card|cards", Sort::CARD),
        ("spell|spells", Sort::SPELL),
        ("ability", Sort::ABILITY),
        ("source", Sort::OBJECT),
        ("permanent|permanents", Sort::PERMANENT),
        ("player|players|opponent|opponents", Sort::PLAYER),
    ]);
    match (head, noun) {
        (Some(sort), noun) => Some(Kind { sort, noun: noun.map(|(noun, _)| noun), plural }),
        (None, Some((noun, plural))) => Some(Kind { sort: Sort::OBJECT, noun: Some(noun), plural }),
        (None, None) => None,
    }
}

/// "that creature", "those cards", "that spell or ability"
fn demonstrative(p: &mut Parser) -> Option<Mention> {
    let plural = p.table(&[("that", false), ("those", true)])?;
    if let Some(done) = p.attempt(earlier) {
        return Some(done);
    }
    if p.eat("attacking player") {
        return Some(Mention::player(Group::ActivePlayer));
    }
    if p.at("blocking creature") {
        p.skip(1);
    }
    // "that nonland permanent card"
    if p.at("nonland permanent") {
        p.skip(if p.at("nonland permanent card") { 2 } else { 1 });
    }
    let kinds = p.list("or", kind)?;
    let excluded = p.scope.excluded.clone().filter(|_| !p.at("'s"));
    let fits = |mention: &Mention| {
        !matches!(mention.group, Group::This | Group::You | Group::Candidate)
            && Some(&mention.group) != excluded.as_ref()
            && (plural <= mention.plural)
            && kinds.iter().all(|kind| kind.fits(mention))
    };
    // In "each Dragon deals 1 damage to that creature" it is not the Dragon.
    let is_dealer = |mention: &Mention| mention.group == Group::Actor && mention.sort != Sort::PLAYER;
    let is_victim = !p.ahead("'s") && p.recent().any(|(_, it)| is_dealer(it));
    let mention = p.recall(|it| fits(it) && !(is_victim && (is_dealer(it) || it.plural)))?;
    // In "a Sliver deals damage to a creature", "that creature" is the one that was called so.
    let is_called =
        |it: &Mention| kinds.iter().all(|kind| kind.noun.as_ref().is_some_and(|noun| it.nouns.contains(noun)));
    let mention = match p.other_party(&mention.group) {
        Some((other, is_named)) if fits(&other) && (is_named || is_called(&other) && !is_called(&mention)) => other,
        _ => mention,
    };
    p.uses(&mention.group);
    // "That player" is not said of what may be a planeswalker.
    let is_exact = mention.sort == Sort::PLAYER || !mention.sort.meets(Sort::PLAYER) || kinds.len() > 1;
    require(is_exact && mention.plural == plural).map(|()| mention)
}

/// "enchanted creature", "equipped creature", "enchanted player"
fn attached(p: &mut Parser) -> Option<Mention> {
    p.expect("enchanted|equipped|fortified")?;
    let kind = kind(p).filter(|kind| !kind.plural && kind.sort.meets(Sort::DAMAGEABLE.or(Sort::CARD)))?;
    let sort = if kind.sort == Sort::OBJECT { Sort::PERMANENT } else { kind.sort };
    Some(Mention { nouns: kind.noun.into_iter().collect(), ..Mention::one(Group::Attached, sort) })
}

/// "the monarch", "the sacrificed creature", "the rest", "the token"
fn definite(p: &mut Parser) -> Option<Mention> {
    p.expect("the")?;
    if p.eat("chosen player|opponent") {
        let target = p.recall(|mention| mention.sort == Sort::PLAYER && matches!(mention.group, Group::Target(_)));
        let chosen = p.done("chosen").map(|(chosen, _)| chosen).filter(|chosen| chosen.sort == Sort::PLAYER);
        return chosen.or(target).or_else(|| p.needs(Link::Player).map(|()| Mention::player(Group::ChosenPlayer)));
    }
    let role = p.table(&[
        ("monarch", Group::Monarch),
        ("attacking player", Group::ActivePlayer),
        ("player to your left", Group::Neighbor { left: true }),
        ("player to your right", Group::Neighbor { left: false }),
        ("active player", Group::ActivePlayer),
        ("defending player", Group::DefendingPlayer),
    ]);
    role.map(Mention::player).or_else(|| {
        first!(
            p,
            related,
            the_rest,
            earlier,
            |p| {
                require(p.eat("copy|copies"))?;
                Some(p.done("copied")?.0)
            },
            |p| {
                let kind = kind(p)
                    .filter(|_| !p.at("with|that|who|you|of|in|from|to|put|it|they") && !p.sees(filter::participle))?;
                let fits = |mention: &Mention| kind.fits(mention) && !matches!(mention.group, Group::This | Group::You);
                let only = p.recent().find(|(_, mention)| fits(mention))?.1.group.clone();
                require(p.recent().all(|(_, mention)| !fits(mention) || mention.group == only))?;
                p.recall(|mention| mention.group == only).filter(|mention| mention.plural == kind.plural)
            }
        )
    })
}

/// After "the": "voter", "player or planeswalker it's attacking", "enchanted card".
fn related(p: &mut Parser) -> Option<Mention> {
    if p.eat("creature that died") {
        return p.recall(|mention| mention.group == event_object());
    }
    if let Some(whose) =
        p.table(&[("creature you control", Group::You), ("creature an opponent controls", Group::Opponents)])
    {
        let first = p.scope.first_target;
        let place = p
            .targets
            .get(first..)?
            .iter()
            .position(|it| filters_of(&it.choice.from).contains(&Filter::ControlledBy(whose.clone())))?;
        return p
            .recall(|mention| matches!(mention.group, Group::Target(index) if usize::from(index) == place))
            .filter(|it| !it.plural);
    }
    if p.eat("creature put onto the battlefield with this enchantment|artifact|creature|aura") {
        let put = narrowed(Group::creatures(), vec![Filter::PutBy(Group::This)]);
        return Some(Mention { nouns: vec![Filter::Type(CardType::Creature)], ..Mention::one(put, Sort::PERMANENT) });
    }
    if let Some(last) =
        p.after("last", |p| super::noun::description(p, false).filter(|it| it.pool.is_some() && !it.mention.plural))
    {
        return Some(last.mention.by(Group::Newest(Box::new(last.group))));
    }
    if p.eat("amassed army") {
        return p.latest(|fact| {
            if let Fact::Amassed(army) = fact { Some(Mention::one(army.clone(), Sort::PERMANENT)) } else { None }
        });
    }
    if let Some(one) = p.attempt(|p| {
        let things =
            super::noun::description(p, false).filter(|things| things.pool.is_some() && !things.mention.plural)?;
        Some(things.mention.by(things.group))
    }) {
        return Some(one);
    }
    if let Some(all) = p.attempt(|p| {
        require(p.eat("exiled card|cards used to craft") && (p.eat("it") || this(p).is_some()))?;
        Some(Mention { plural: true, ..Mention::one(Group::ExiledWithThis, Sort::CARD) })
    }) {
        return Some(all);
    }
    if p.eat("voter") {
        return p.recall(|mention| mention.group == Group::Member && mention.sort == Sort::PLAYER);
    }
    if p.eat("player or planeswalker") {
        let attacker = if p.eat("it's") {
            // The creature of the event, and not the one that deals the damage.
            p.recall(|it| it.group == event_object() && !it.plural).or_else(|| it(p, Sort::PERMANENT))?
        } else {
            reference(p, Sort::PERMANENT).filter(|_| p.eat("is"))?
        };
        return p
            .expect("attacking")
            .map(|()| Mention::one(Group::AttackedBy(Box::new(attacker.group)), Sort::DAMAGEABLE));
    }
    if p.eat("other creature") {
        let is_other = |mention: &Mention| {
            matches!(mention.group, Group::Event(_) | Group::Among(..)) && mention.sort == Sort::PERMANENT
        };
        let latest = p.recall(is_other)?;
        let other = p.other_party(&latest.group).map_or(latest, |(other, _)| other);
        return p.recall(|it| it.group == other.group);
    }
    attached(p)
}

/// After "the": "rest", "other".
fn the_rest(p: &mut Parser) -> Option<Mention> {
    let plural = p.table(&[("rest", true), ("other", false)])?;
    if p.eat("of the|those revealed|exiled? cards") {
        p.eat("revealed|exiled this way");
    }
    require(!p.at("of") && !p.sees(kind))?;
    let took =
        |fact: &Fact| if let Fact::Took { pool, taken } = fact { Some((pool.clone(), taken.clone())) } else { None };
    let picks: Vec<(Mention, Group)> = p.known().filter_map(took).collect();
    let pool = picks.first()?.0.clone();
    let taken: Vec<Group> =
        picks.into_iter().rev().filter(|(from, _)| from.group == pool.group).map(|(_, taken)| taken).collect();
    taken.iter().chain([&pool.group]).for_each(|group| p.uses(group));
    Some(Mention { plural, ..pool.by(narrowed(pool.group.clone(), taken.into_iter().map(other_than).collect())) })
}

/// After "the": "sacrificed creature", "exiled cards".
fn earlier(p: &mut Parser) -> Option<Mention> {
    let verb = filter::participle(p)?;
    let kind = kind(p)?;
    let paid = p.known().find_map(|fact| match fact {
        Fact::Paid(paid, objects) if *paid == verb => Some(objects.clone()),
        _ => None,
    });
    let mention = match p.done(verb).map(|(result, _)| result).or(paid) {
        Some(mention) => mention,
        None if verb == "chosen" => {
            p.recall(|mention| matches!(mention.group, Group::Target(_)) && kind.fits(mention))?
        }
        None if verb == "exiled" && !p.source.is_spell() => {
            p.needs(Link::Exiled)?;
            Mention::one(Group::ExiledWithThis, Sort::CARD)
        }
        None => {
            p.needs(Link::Paid(verb))?;
            Mention::one(Group::Paid, Sort::MOVABLE)
        }
    };
    let nouns =
        [mention.nouns, kind.noun.into_iter().filter(|noun| !implied_types(noun).is_empty()).collect()].concat();
    Some(Mention { plural: kind.plural, nouns, ..mention })
}

/// "its controller", "that creature's owner", "the owner of target permanent"
pub fn controller_or_owner(p: &mut Parser) -> Option<Mention> {
    let role = |p: &mut Parser| {
        p.table::<fn(Box<Group>) -> Group>(&[("controller", Group::ControllerOf), ("owner", Group::OwnerOf)])
    };
    if p.eat("that player or that planeswalker|permanent 's controller")
        || p.eat("that permanent 's controller or that player")
    {
        let either = p.recall(|mention| mention.sort == Sort::DAMAGEABLE).filter(|mention| !mention.plural)?;
        return Some(Mention::player(controller(either.group)));
    }
    let (role, object) = match p.after("the", |p| role(p).filter(|_| p.eat("of"))) {
        Some(role) => (role, phrase(p, Sort::OBJECT).filter(|it| it.is_one() || it.group == event_object())?.group),
        None => {
            let object = object_possessive(p)?;
            (role(p)?, object)
        }
    };
    Some(Mention::player(role(Box::new(object))))
}

/// "its", "that creature's"
pub fn object_possessive(p: &mut Parser) -> Option<Group> {
    if p.eat("its") {
        return Some(it(p, Sort::OBJECT)?.group);
    }
    if p.eat("his|her") {
        return Some(person(p)?.group);
    }
    require(p.ahead("'s"))?;
    let owner = super::phrase::simple(p, Sort::OBJECT).filter(Phrase::is_one)?;
    p.expect("'s").map(|()| owner.group)
}

/// "your", "their", "target player's"
pub fn possessive(p: &mut Parser) -> Option<Group> {
    owner(p, |player| player.is_one().then_some(player.group))
}

/// The same, and "an opponent's", "each player's".
pub fn any_possessive(p: &mut Parser) -> Option<Group> {
    owner(p, |player| if player.how == How::Each { player.listed() } else { player.matched() })
}

fn owner(p: &mut Parser, group: fn(Phrase) -> Option<Group>) -> Option<Group> {
    if p.eat("your") {
        return Some(if p.eat("opponents 's") { Group::Opponents } else { Group::You });
    }
    if p.eat("their") {
        return they(p);
    }
    require(p.ahead("'s"))?;
    group(phrase(p, Sort::PLAYER).filter(|_| p.eat("'s"))?)
}
