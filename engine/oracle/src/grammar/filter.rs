//! The words after a noun: "you control", "with flying", "in your graveyard", "that's attacking you".

use super::having::{with, without};
use super::noun::Modifiers;
use super::prelude::*;
use super::{amount as amounts, history, reference, term};

/// Reads one modifier. It changes `modifiers` only if it succeeds.
pub fn modifier(p: &mut Parser, modifiers: &mut Modifiers) -> Option<()> {
    require(!p.at_stop() && !p.at(",|and|or|to|until"))?;
    let noun = modifiers.noun.clone();
    if noun.sort == Sort::PLAYER {
        let filter = p.attempt(|p| of_player(p, &noun))?;
        modifiers.filters.push(filter);
    } else if noun.sort == Sort::CARD && modifiers.zones.is_empty() && p.eat("that aren't|isn't on the battlefield") {
        modifiers.zones = vec![Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command];
    } else if noun.sort == Sort::SPELL && p.eat("from anywhere other than your|their hand|hands") {
        modifiers.filters.push(not_from_hand());
    } else if let Some(zone) = p.attempt(|p| {
        p.after("from their", zone)
            .filter(|_| noun.sort == Sort::SPELL && p.recent().all(|(_, it)| it.sort != Sort::PLAYER))
    }) {
        let own = is(Group::Candidate, Filter::OwnedBy(controller(Group::Candidate)));
        modifiers.filters.extend([Filter::WasCast(Some(zone)), such_that(own)]);
    } else if let Some(rule) = p.attempt(joint).filter(|_| modifiers.together.is_none()) {
        modifiers.together = Some(rule);
    } else if let Some(pool) = p.attempt(|p| pool(p, &noun).filter(|_| modifiers.pool.is_none())) {
        modifiers.pool = Some(pool);
    } else if let Some(place) = p.attempt(|p| located(p, &noun).filter(|_| modifiers.zones.is_empty())) {
        modifiers.zones = place.zones;
        modifiers.filters.extend(place.owner.map(Filter::OwnedBy));
        modifiers.together =
            modifiers.together.take().or(place.single.then_some(ChoiceRestriction::Share(Characteristic::Player)));
    } else {
        let filters = of_object(p, &noun)?;
        modifiers.filters.extend(filters);
    }
    Some(())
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

/// "in your graveyard", "from exile"
fn located(p: &mut Parser, noun: &Mention) -> Option<Place> {
    // "A card from each graveyard" is several choices.
    require(noun.plural || !p.at("from each graveyard"))?;
    require(noun.sort == Sort::CARD && p.eat("in|from") || noun.sort == Sort::SPELL && p.eat("from"))?;
    place(p)
}

/// "your graveyard", "all graveyards", "target player's hand", "your hand or graveyard"
pub fn place(p: &mut Parser) -> Option<Place> {
    if let Some(zone) = p.table(&[("exile", Zone::Exile), ("the command zone", Zone::Command)]) {
        return Some(Place { zones: vec![zone], owner: None, single: false });
    }
    let single = p.eat("a single");
    let anyone = single || p.at("graveyards") || p.at("a|all|each|any graveyard|graveyards") && p.eat("a|all|each|any");
    let owner = if anyone { None } else { Some(reference::any_possessive(p)?) };
    let mut zones = p.list(if anyone { "or|and/or|and" } else { "or|and/or" }, zone)?;
    zones.extend(p.after("and", |p| zone(p).filter(|_| p.at_stop())));
    Some(Place { zones, owner, single })
}

pub fn zone(p: &mut Parser) -> Option<Zone> {
    p.table(&[
        ("graveyard|graveyards", Zone::Graveyard),
        ("hand|hands", Zone::Hand),
        ("library|libraries", Zone::Library),
    ])
}

/// "from among them", "destroyed this way", "exiled with this artifact"
fn pool(p: &mut Parser, noun: &Mention) -> Option<Mention> {
    if p.eat("from? among") {
        let whole = p.aside(|p| phrase(p, Sort::MOVABLE))?;
        return whole.clone().listed().filter(|_| whole.mention.plural).map(|group| whole.mention.by(group));
    }
    if noun.sort == Sort::CARD && p.eat("from it") {
        return p.recall(|mention| mention.sort.meets(Sort::CARD)).filter(|hand| hand.plural);
    }
    let cards = |group| Mention { plural: true, ..Mention::one(group, Sort::CARD) };
    if let Some(whose) =
        p.table(&[("from the top of your library", Group::You), ("from the top of any player 's library", everyone())])
    {
        return require(!noun.sort.meets(Sort::CARD)).map(|()| cards(top(whose, Amount::ONE)));
    }
    if p.after("exiled with", this).is_some() {
        return p.needs(Link::Exiled).map(|()| cards(Group::ExiledWithThis));
    }
    if let Some(spell) = p.after("that convoked", |p| p.aside(|p| known(p, Sort::OBJECT))) {
        return Some(Mention { plural: true, ..Mention::one(Group::Convokers(Box::new(spell)), Sort::PERMANENT) });
    }
    if p.eat("that became a creature this way") {
        return Some(Mention { plural: true, sort: Sort::PERMANENT, ..p.done("changed")?.0 });
    }
    if p.eat("put into a|your? graveyard|graveyards this way") {
        let is_yours = p.source.says("put into your graveyard this way");
        let verb = p.latest(|fact| match fact {
            Fact::Did { verb: verb @ ("destroyed" | "milled" | "buried" | "sacrificed" | "discarded"), .. } => {
                Some(*verb)
            }
            _ => None,
        })?;
        if noun.sort == Sort::PERMANENT && !is_yours {
            let gone = p.done(verb)?.0;
            return Some(Mention { plural: true, ..gone.by(that_died(gone.group.clone())) });
        }
        let mut filters = vec![Filter::Is(p.done(verb)?.0.group)];
        filters.extend(is_yours.then_some(Filter::OwnedBy(Group::You)));
        return Some(cards(Group::Cards(Zone::Graveyard, filters)));
    }
    if p.eat("put onto the battlefield this way") {
        return Some(Mention { plural: true, ..p.done("returned")?.0 });
    }
    if p.attempt(|p| p.after("that had a", term::any_counter).filter(|_| p.eat("put on it|them this way"))).is_some()
        || p.eat("that had counters put on it|them this way")
    {
        return Some(Mention { plural: true, ..p.done("grown")?.0 });
    }
    if p.eat("used to craft") {
        return p.aside(|p| phrase(p, Sort::PERMANENT)).map(|_| cards(Group::ExiledWithThis));
    }
    if p.eat("with the most votes or tied for most votes") {
        return Some(Mention { plural: true, ..p.done("voted")?.0 });
    }
    if let Some(verb) = p.after("they", super::circumstance::past_verb) {
        p.expect("this way")?;
        let (all, owner) = (p.done(verb)?.0, reference::they(p)?);
        return Some(Mention { plural: true, ..all.by(narrowed(all.group.clone(), vec![Filter::OwnedBy(owner)])) });
    }
    p.eat("that was|were");
    let verb = participle(p)?;
    p.expect("this way")?;
    let paid =
        p.latest(
            |fact| if let Fact::Paid(paid, objects) = fact { (*paid == verb).then(|| objects.clone()) } else { None },
        );
    let targets =
        |p: &mut Parser| require(verb == "chosen").and_then(|()| p.recall(|it| matches!(it.group, Group::Target(_))));
    let those = p
        .done(verb)
        .map(|(those, _)| those)
        .or(paid)
        .or_else(|| targets(p))
        .or_else(|| p.needs(Link::Paid(verb)).map(|()| Mention::one(Group::Paid, Sort::MOVABLE)))?;
    Some(Mention { plural: true, ..those })
}

/// What an earlier instruction or a cost did to objects.
pub fn participle(p: &mut Parser) -> Option<&'static str> {
    const VERBS: [&str; 13] = [
        "destroyed",
        "sacrificed",
        "discarded",
        "exiled",
        "milled",
        "revealed",
        "returned",
        "tapped",
        "untapped",
        "created",
        "drawn",
        "countered",
        "chosen",
    ];
    VERBS.into_iter().find(|verb| p.eat(verb)).or_else(|| p.eat("dealt damage").then_some("dealt"))
}

/// "with different names", "that share a land type", "with total power 4 or less"
fn joint(p: &mut Parser) -> Option<ChoiceRestriction> {
    if let Some(shared) = p.after("that share a", term::characteristic) {
        return require(!p.at("with")).map(|()| ChoiceRestriction::Share(shared));
    }
    if let Some(measure) = p.after("with total", term::measure) {
        return match comparison(p)? {
            (Comparison::AtLeast, bound) => Some(ChoiceRestriction::TotalAtLeast(measure, bound)),
            (Comparison::AtMost, bound) => Some(ChoiceRestriction::TotalAtMost(measure, bound)),
            _ => None,
        };
    }
    p.table(&[
        ("with different names", ChoiceRestriction::Differ(Characteristic::Name)),
        ("with different powers", ChoiceRestriction::Differ(Characteristic::Power)),
        ("that each? have a? different name|names", ChoiceRestriction::Differ(Characteristic::Name)),
        ("that share no creature types", ChoiceRestriction::Differ(Characteristic::CreatureType)),
        ("with the same name as one another", ChoiceRestriction::Share(Characteristic::Name)),
        ("with different mana values", ChoiceRestriction::Differ(Characteristic::ManaValue)),
        ("controlled by different players", ChoiceRestriction::Differ(Characteristic::Player)),
        ("controlled by the same player", ChoiceRestriction::Share(Characteristic::Player)),
    ])
}

/// "who controls more lands than you", "attacking that player", "other than you"
fn of_player(p: &mut Parser, noun: &Mention) -> Option<Filter> {
    if p.eat("other than") {
        return p.aside(|p| known(p, Sort::PLAYER)).map(other_than);
    }
    if let Some(whom) = p.after("attacking", |p| p.aside(|p| known(p, Sort::PLAYER))) {
        let attackers = narrowed(creatures_of(Group::Candidate), vec![Filter::AttackingAnyOf(whom)]);
        return Some(such_that(Condition::Exists(attackers)));
    }
    if p.eat("with the most life or tied for most life") {
        let most = Amount::Greatest(Value::Life, Box::new(everyone()));
        return Some(Filter::HasValue(Value::Life, Comparison::Equal, most));
    }
    if let Some(bound @ (Amount::Greatest(Value::Life, _) | Amount::Least(Value::Life, _))) =
        p.after("with", |p| p.aside(amounts::extreme))
    {
        return Some(Filter::HasValue(Value::Life, Comparison::Equal, bound));
    }
    if p.at("dealt damage .") && p.known().any(|fact| matches!(fact, Fact::EventAmount)) {
        p.skip(2);
        return Some(Filter::Is(Group::Event(Role::Other)));
    }
    if let Some(holds) = p.after("with", |p| super::condition::has(p, &Group::Candidate)) {
        return Some(such_that(holds));
    }
    if p.eat("whose life total is less than half their starting life total") {
        let doubled = times(Amount::Is(2), Amount::of(Value::Life, Group::Candidate));
        return Some(such_that(Condition::Compare(doubled, Comparison::Less, Amount::StartingLife)));
    }
    if p.eat("dealt damage this way") {
        return Some(Filter::Is(p.done("dealt")?.0.group));
    }
    p.expect("who|that")?;
    if let Some(did) = p.attempt(super::circumstance::took_part) {
        return Some(did);
    }
    if let Some((word, _)) = p.after("voted for", super::chance::option) {
        return Some(Filter::Is(Group::Voters(word)));
    }
    let candidate = noun.member(Group::Candidate);
    p.about(candidate, |p| super::condition::of_player(p, &Group::Candidate)).map(such_that)
}

fn of_object(p: &mut Parser, noun: &Mention) -> Option<Vec<Filter>> {
    if noun.sort == Sort::SPELL && p.eat("that wasn't|weren't cast") {
        return Some(vec![Filter::WasCast(None).negated()]);
    }
    if p.eat("that wasn't|weren't cast this? way?") || p.eat("not cast this way") {
        return Some(vec![other_than(Group::Union(vec![Group::Spells(Vec::new()), Group::Permanents(Vec::new())]))]);
    }
    if p.eat("that weren't put onto the battlefield this? way?") {
        return Some(vec![other_than(Group::Permanents(Vec::new()))]);
    }
    if p.eat("not chosen this way") {
        return Some(vec![other_than(p.done("chosen")?.0.group)]);
    }
    if p.eat("put onto the battlefield with this") {
        return p.word(|_| Some(vec![Filter::PutBy(Group::This)]));
    }
    if p.after("created with", this).is_some() {
        return Some(vec![Filter::PutBy(Group::This)]);
    }
    if let Some(source) = p.after("using mana produced by", |p| known(p, Sort::PERMANENT)) {
        return Some(vec![Filter::PaidWith(source)]);
    }
    if noun.sort == Sort::ABILITY
        && let Some(source) = p.after("from", |p| matched(p, Sort::OBJECT))
    {
        return Some(vec![such_that(is(Group::SourceOf(Box::new(Group::Candidate)), Filter::Is(source)))]);
    }
    if let Some(source) =
        p.attempt(|p| p.after("that mana from", |p| matched(p, Sort::PERMANENT)).filter(|_| p.eat("was spent to cast")))
    {
        return Some(vec![Filter::PaidWith(source)]);
    }
    if p.eat("with one or more targets") {
        return Some(vec![Filter::HasValue(Value::Targets, Comparison::AtLeast, Amount::ONE)]);
    }
    if p.at("each with") {
        p.skip(1);
    }
    if p.eat("from the battlefield") {
        return require(noun.sort == Sort::PERMANENT && p.at("to|and/or")).map(|()| Vec::new());
    }
    if p.eat("whose controller") {
        let holds = p.aside(|p| super::condition::of_player(p, &controller(Group::Candidate)))?;
        return Some(vec![such_that(holds)]);
    }
    if p.eat("on the battlefield") {
        return require(noun.sort == Sort::PERMANENT).map(|()| Vec::new());
    }
    first!(p, |p| control(p, noun), |p| {
        let filter = first!(
            p,
            |p| p.after("with", |p| with(p, noun)),
            without,
            chosen,
            |p| relative(p, noun),
            relation,
            history::filter
        )?;
        Some(vec![filter])
    })
}

/// "you control", "an opponent owns", "you don't control", "you own but don't control"
fn control(p: &mut Parser, noun: &Mention) -> Option<Vec<Filter>> {
    if p.at("that your opponents control") {
        p.skip(1);
    }
    let player = first!(p, |p| p.expect("they").and_then(|()| reference::they(p)), |p| matched(p, Sort::PLAYER))?;
    let mut verb = |p: &mut Parser| {
        let denied = p.eat("don't|doesn't");
        let filter = if p.eat("own|owns") {
            Filter::OwnedBy(player.clone())
        } else {
            require(
                p.eat("control|controls")
                    || p.at("controlled that were") && p.eat("controlled")
                    || noun.sort == Sort::SPELL && p.eat("cast|casts"),
            )?;
            Filter::ControlledBy(player.clone())
        };
        Some(if denied { filter.negated() } else { filter })
    };
    p.eat("both|already");
    p.list("and|but", &mut verb)
}

/// "of the chosen type", "of that color"
pub fn chosen(p: &mut Parser) -> Option<Filter> {
    p.after("of", super::choosing::chosen).map(Filter::Chosen)
}

/// "that's attacking you", "that isn't a Wall", "that shares a color with it", "that has flying"
fn relative(p: &mut Parser, noun: &Mention) -> Option<Filter> {
    if p.eat("that's") || p.eat("that is|are") {
        return state(p);
    }
    p.expect("that")?;
    if let Some(done) = p.table(&[("crewed", "crew"), ("saddled", "ride")]) {
        let other = Some(p.aside(|p| known(p, Sort::PERMANENT)).filter(|_| p.eat("this turn"))?);
        return Some(such_that(happened(Trigger::Does {
            who: everyone(),
            keyword_action: named_action(done),
            what: Some(Group::Candidate),
            other,
        })));
    }
    if p.eat("were|was cast this turn") {
        return Some(Filter::AllOf(vec![Filter::WasCast(None), Filter::ArrivedThisTurn]));
    }
    if p.eat("isn't|aren't") {
        return state(p).map(Filter::negated);
    }
    let denied = p.eat("doesn't|don't");
    let filter = if p.eat("has|have") {
        with(p, noun)?
    } else if p.eat("target|targets") {
        require(noun.sort.within(Sort::STACK))?;
        if p.eat("only") {
            let single = p.eat("a single");
            let only = if single { super::noun::description(p, false)?.group } else { known(p, Sort::ANY)? };
            let one = Filter::HasValue(Value::Targets, Comparison::Equal, Amount::ONE);
            return require(!denied).map(|()| {
                if single { Filter::AllOf(vec![Filter::TargetsOnly(only), one]) } else { Filter::TargetsOnly(only) }
            });
        }
        let targets = phrases(p, Sort::ANY, "or")?;
        Filter::Targets(if targets.how == How::AtLeast(1) { targets.group } else { targets.matched()? })
    } else {
        shares(p)?
    };
    Some(if denied { filter.negated() } else { filter })
}

/// "shares a color with it"
pub fn shares(p: &mut Parser) -> Option<Filter> {
    let shared = first!(p, |p| p.after("share|shares a", term::characteristic), |p| p
        .after("share|shares at least one", term::characteristic))?;
    let other = p.after("with", |p| p.aside(|p| matched(p, Sort::OBJECT)))?;
    Some(Filter::Shares(shared, super::phrase::to_be_read(other)))
}

/// What something can be said to be: "tapped", "a creature card", "red or green", "attacking you".
pub fn state(p: &mut Parser) -> Option<Filter> {
    let noun = |p: &mut Parser| {
        let things = p.aside(|p| super::noun::plain_description(p, false))?;
        require(things.together.is_none() && things.pool.is_none())?;
        match things.group {
            Group::Permanents(filters) if filters.is_empty() => Some(Filter::PermanentType),
            Group::Permanents(filters) | Group::Spells(filters) => Some(one_or(filters, Filter::AllOf)),
            // What was a creature card is still one in this sense once it is a permanent.
            Group::Objects(filters) if filters.len() > 1 && filters[0] == Filter::Card => {
                Some(one_or(filters[1..].to_vec(), Filter::AllOf))
            }
            _ => None,
        }
    };
    let single = |p: &mut Parser| {
        first!(
            p,
            relation,
            chosen,
            |p| p.after("a|an?", noun),
            term::adjective,
            |p| { p.after("a|an", |p| Some(one_or(p.list("or", |p| Some(term::type_noun(p)?.0))?, Filter::AnyOf))) },
            |p| p.table(&[("one or more colors", Filter::Colorless.negated())]),
            |p| {
                let count = p.after("exactly", count_word).filter(|_| p.eat("colors"))?;
                Some(such_that(Condition::Compare(
                    Amount::Distinct(Characteristic::Color, Box::new(Group::Candidate)),
                    Comparison::Equal,
                    Amount::Is(count),
                )))
            },
            |p| super::choosing::chosen(p).map(Filter::Chosen),
            |p| {
                let (power, toughness) = amounts::size(p)?;
                Some(Filter::AllOf(vec![
                    Filter::HasValue(Value::Power, Comparison::Equal, power),
                    Filter::HasValue(Value::Toughness, Comparison::Equal, toughness),
                ]))
            }
        )
    };
    Some(one_or(p.list("or|and/or", single)?, Filter::AnyOf))
}

/// "attacking you", "blocking it", "attached to it", "other than this creature", "named ..."
fn relation(p: &mut Parser) -> Option<Filter> {
    if let Some(blocker) = p.attempt(|p| {
        let blocker = p.aside(|p| known(p, Sort::PERMANENT))?;
        p.expect("blocked this turn|combat").filter(|()| p.follows("turn")).map(|()| blocker)
    }) {
        return Some(such_that(happened(Trigger::Blocks { blocker, attacker: Group::Candidate })));
    }
    if let Some(name) = p.after("named", term::proper_name) {
        return Some(Filter::Named(name));
    }
    if let Some(name) = p.after("not named", term::proper_name) {
        return Some(Filter::Named(name).negated());
    }
    if p.at("it's|he's|she's blocking") && !p.at("it's blocking a|an") {
        let blocker = reference::it(p, Sort::PERMANENT)?.group;
        p.skip(2);
        return Some(Filter::BlockedBy(blocker));
    }
    type Relation = fn(Group) -> Filter;
    let (sort, relation) = p.table::<(Sort, Relation)>(&[
        ("attacking", (Sort::DAMAGEABLE, Filter::AttackingAnyOf)),
        (
            "blocking or blocked by",
            (Sort::PERMANENT, |group| {
                Filter::AnyOf(vec![Filter::BlockingAnyOf(group.clone()), Filter::BlockedBy(group)])
            }),
        ),
        ("blocking", (Sort::PERMANENT, Filter::BlockingAnyOf)),
        ("blocked by", (Sort::PERMANENT, Filter::BlockedBy)),
        ("attached to", (Sort::DAMAGEABLE, Filter::AttachedTo)),
        ("other than", (Sort::OBJECT, other_than)),
        ("controlled by", (Sort::PLAYER, Filter::ControlledBy)),
        ("enchanting", (Sort::DAMAGEABLE, Filter::AttachedTo)),
        ("owned by", (Sort::PLAYER, Filter::OwnedBy)),
        ("except for", (Sort::OBJECT, other_than)),
    ])?;
    let joint = if p.follows("for") { "and" } else { "or|and/or" };
    p.aside(|p| phrases(p, sort, joint)?.matched()).map(relation)
}
