//! Events: what follows "when" and "whenever". Verbs are taken in any tense, for [`crate::syntax::history`].

use crate::syntax::indirect::{self, Indirect};
use crate::syntax::keyword_action::{self, Impersonal, PlayerAction};
use crate::syntax::noun::{self, Description};
use crate::syntax::object_event::{self, Becomes, ObjectVerbs};
use crate::syntax::prelude::*;
use crate::syntax::term;
use crate::syntax::time::{self, Moment, Period};
use crate::syntax::variant::{self, VariantEvent};

/// A trigger condition, or several that are joined by "and" or "or".
#[derive(Clone, Debug)]
pub struct Trigger {
    pub occasions: Vec<Node<Occasion>>,
}

#[derive(Clone, Debug)]
pub enum Occasion {
    At(Moment),
    When(Event),
    /// A further event under the same "when".
    Or(Event),
    /// "Whenever you cast a spell during your turn", before "and whenever".
    During(Box<Occasion>, Period),
    /// CR 603.8
    State(Condition),
}

impl Trigger {
    /// Whether a later event has a "when" of its own.
    pub fn is_two_clauses(&self) -> bool {
        self.occasions.iter().skip(1).any(|occasion| matches!(**occasion, Occasion::When(_)))
    }
}

pub type Event = Node<EventKind>;

#[derive(Clone, Debug)]
pub enum EventKind {
    Impersonal(Box<Impersonal>),
    Variant(VariantEvent),
    Indirect(Box<Indirect>),
    Clause(Node<EventClause>, Option<FirstTime>),
}

/// A subject and its verbs.
#[derive(Clone, Debug)]
pub enum EventClause {
    CountersPut(Counters, NounPhrase),
    CountersRemoved(Counters, NounPhrase),
    /// "you or a permanent you control becomes the target of a spell"
    YouOrPermanent(NounPhrase, Becomes),
    /// "you're dealt damage"
    YouAre(PlayerVerbs),
    Player(NounPhrase, PlayerVerbs),
    Object(NounPhrase, ObjectVerbs),
}

/// The counters of an event.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    /// "a counter", not "one or more counters"
    pub singly: bool,
    pub kind: Option<CounterKind>,
}

/// "for the first time ..."
#[derive(Clone, Copy, Debug)]
pub enum FirstTime {
    EachTurn,
    DuringYourTurns,
    DuringTheirTurns,
}

/// Verbs that are joined by "or".
pub type PlayerVerbs = Vec<Node<PlayerVerb>>;

#[derive(Clone, Debug)]
pub enum PlayerVerb {
    IsAttacked,
    IsDealtDamage {
        combat: Option<bool>,
        by: Option<NounPhrase>,
    },
    GainsLife,
    GainsOrLosesLife,
    IsDealtSoMuch(object_event::SoMuchDamage),
    LosesControl(NounPhrase),
    /// With no player it is "from another player".
    GainsControl {
        of: NounPhrase,
        from: Option<NounPhrase>,
    },
    LosesLife,
    Scries,
    Surveils,
    Action(PlayerAction),
    Transitive(Transitive),
    /// "attack with exactly two creatures"
    AttacksWithExactly(u8, Description),
    Attacks {
        whom: Option<NounPhrase>,
        with: Option<NounPhrase>,
    },
}

/// "casts a spell"
#[derive(Clone, Debug)]
pub struct Transitive {
    pub verb: TransitiveVerb,
    pub object: Object,
    pub from_exile: bool,
    /// "except the first one they draw in each of their draw steps"
    pub beyond_first_draw: bool,
    /// "other than your first spell each turn"
    pub beyond_first: Option<Description>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransitiveVerb {
    ActivatesAbilityOf,
    Casts,
    Discards,
    Mills,
    Sacrifices,
    Creates,
    CyclesOrDiscards,
    Cycles,
    Plays,
    /// A land that is played, or a spell that is cast (CR 701.18b).
    PlaysCard,
    CastsOrCycles,
    Draws,
}

impl TransitiveVerb {
    /// The sort of its object.
    pub fn takes(self) -> Sort {
        use TransitiveVerb::*;
        match self {
            Casts => Sort::SPELL,
            Sacrifices | Creates | Plays => Sort::PERMANENT,
            ActivatesAbilityOf => Sort::MOVABLE,
            Discards | Mills | CyclesOrDiscards | Cycles | Draws | PlaysCard | CastsOrCycles => Sort::CARD,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Object {
    /// "your second spell each turn"
    Nth(u8, Box<Description>),
    Any(NounPhrase),
    YourCommander,
}

/// `a creature or planeswalker`, `you or a planeswalker you control`
pub fn object_of(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    phrases(p, want, "or|and/or")
}

/// What is attacked. "The" is said of a player who is described so that only one can be meant, ties aside.
/// `you`, `the player with the most life or tied for most life`, `the player who has the initiative`
pub fn defender(p: &mut Parser) -> Option<NounPhrase> {
    use crate::syntax::phrase::{Count, Determiner, Form, Wanted};
    if p.at("the player who has") || p.at("the player with the most life or tied") {
        let form = p.node(|p| {
            let things = p.after("the", |p| noun::description(p, false))?;
            Some(Form::Described { determiner: Determiner::Some(Count::ONE), another: false, things })
        })?;
        return p.node(|_| Some(Wanted { want: Sort::PLAYER, form }));
    }
    p.attempt(|p| object_of(p, Sort::DAMAGEABLE))
}

/// `When this creature enters`, `At the beginning of your upkeep and whenever you gain life`
pub fn trigger(p: &mut Parser) -> Option<Trigger> {
    let mut occasions = vec![node!(p, first_occasion, state)?];
    while let Some(next) = further_occasion(p) {
        occasions.push(next);
    }
    Some(Trigger { occasions })
}

/// `At the beginning of your upkeep`, `Whenever you gain life`
fn occasion(p: &mut Parser) -> Option<Occasion> {
    if p.eat("at") { time::moment(p).map(Occasion::At) } else { p.after("when|whenever", event).map(Occasion::When) }
}

/// `Whenever you gain life during your turn [and whenever]`, `Whenever you gain life [during your turn,]`
fn first_occasion(p: &mut Parser) -> Option<Occasion> {
    let occasion = occasion(p)?;
    Some(match p.attempt(|p| time::period(p).filter(|_| p.at("and when|whenever"))) {
        Some(period) => Occasion::During(Box::new(occasion), period),
        None => occasion,
    })
}

/// `and whenever you gain life`, `, or a creature dies`, `or at the beginning of your upkeep`
fn further_occasion(p: &mut Parser) -> Option<Node<Occasion>> {
    node!(p, |p| p.after("and", occasion), |p| p.after(",? or", event).map(Occasion::Or), |p| p
        .after(",? or", occasion))
}

/// `When you control no Swamps [,]`
fn state(p: &mut Parser) -> Option<Occasion> {
    let start = p.mark();
    let condition = p.after("when|whenever", condition)?;
    let said = |words: &[&str]| p.since(&start).iter().any(|word| words.contains(&word.lower.as_str()));
    let is_state = said(&["control", "controls", "has", "have", "are", "power", "toughness"]) && !said(&["turn"]);
    require(is_state && p.at(",")).map(|()| Occasion::State(condition))
}

/// `the Ring tempts you`, `chaos ensues`, `you gain life for the first time each turn`
pub fn event(p: &mut Parser) -> Option<Event> {
    node!(
        p,
        |p| Some(EventKind::Impersonal(Box::new(keyword_action::impersonal(p)?))),
        |p| variant::event(p).map(EventKind::Variant),
        |p| Some(EventKind::Indirect(Box::new(indirect::event(p)?))),
        |p| Some(EventKind::Clause(clause(p)?, first_time(p))),
    )
}

/// `you're dealt damage`, `an opponent casts a spell`, `this creature or another Ally enters`
fn clause(p: &mut Parser) -> Option<Node<EventClause>> {
    node!(
        p,
        counters_moved,
        you_or_permanent,
        |p| p.after("you're", player_verbs).map(EventClause::YouAre),
        |p| Some(EventClause::Player(phrase(p, Sort::PLAYER)?, player_verbs(p)?)),
        |p| Some(EventClause::Object(object_of(p, Sort::OBJECT)?, object_event::object_verbs(p)?)),
    )
}

/// `for the first time during each of your turns`
fn first_time(p: &mut Parser) -> Option<FirstTime> {
    // "This turn" is left as how long a delayed ability waits.
    if p.at("for the first time this turn") && p.eat("for the first time") {
        return Some(FirstTime::EachTurn);
    }
    p.table(&[
        ("for the first time during each of your turns", FirstTime::DuringYourTurns),
        ("for the first time during each of their turns", FirstTime::DuringTheirTurns),
        ("for the first time each turn", FirstTime::EachTurn),
    ])
}

/// `you or a permanent you control becomes the target of a spell`
fn you_or_permanent(p: &mut Parser) -> Option<EventClause> {
    require((p.at("you") || p.at("a player or")) && p.ahead("the target of"))?;
    Some(EventClause::YouOrPermanent(object_of(p, Sort::DAMAGEABLE)?, object_event::becomes(p)?))
}

/// `one or more +1/+1 counters`, `a counter`
pub fn counters(p: &mut Parser) -> Option<Counters> {
    let singly = p.table(&[("one or more", false), ("a|an", true)])?;
    Some(Counters { singly, kind: term::any_counter(p)? })
}

/// `one or more +1/+1 counters are put on this creature`, `a time counter is removed from this card`
fn counters_moved(p: &mut Parser) -> Option<EventClause> {
    let counters = counters(p)?;
    if p.eat("is|are put on") {
        return Some(EventClause::CountersPut(counters, phrase(p, Sort::MOVABLE)?));
    }
    p.expect("is|are removed from")?;
    Some(EventClause::CountersRemoved(counters, phrase(p, Sort::MOVABLE)?))
}

/// `casts a spell`, `gains life`, `play a land or cast a spell`
pub fn player_verbs(p: &mut Parser) -> Option<PlayerVerbs> {
    p.list("or", |p| {
        node!(
            p,
            intransitive,
            is_dealt_damage,
            |p| object_event::is_dealt_so_much(p).map(PlayerVerb::IsDealtSoMuch),
            control,
            |p| keyword_action::of_player(p).map(PlayerVerb::Action),
            |p| transitive(p).map(PlayerVerb::Transitive),
            attacks,
        )
    })
}

/// `is attacked`, `lost life`, `scry`
fn intransitive(p: &mut Parser) -> Option<PlayerVerb> {
    p.table(&[
        ("is|are attacked", PlayerVerb::IsAttacked),
        ("gain|gains|gained or lose|loses|lost life", PlayerVerb::GainsOrLosesLife),
        ("gain|gains|gained life", PlayerVerb::GainsLife),
        ("lose|loses|lost life", PlayerVerb::LosesLife),
        ("scry|scries", PlayerVerb::Scries),
        ("surveil|surveils|surveilled", PlayerVerb::Surveils),
    ])
}

/// `lose control of this creature`, `gains control of a permanent from you`
fn control(p: &mut Parser) -> Option<PlayerVerb> {
    let permanent = |p: &mut Parser| matched(p, Sort::PERMANENT);
    if let Some(lost) = p.after("lose|loses control of", permanent) {
        return Some(PlayerVerb::LosesControl(lost));
    }
    let of = p.after("gain|gains control of", permanent).filter(|_| p.eat("from"))?;
    let from = if p.eat("another player") { None } else { Some(known(p, Sort::PLAYER)?) };
    Some(PlayerVerb::GainsControl { of, from })
}

/// `other than your first spell each turn`, `other than the first instant spell that player casts each turn`
fn beyond_first(p: &mut Parser) -> Option<Description> {
    p.expect("other than your|their|the first")?;
    let length = p.rest().iter().position(|word| word.lower == "spell")? + 1;
    let spells = p.within(p.rest()[..length].to_vec(), |p| noun::description(p, false))?;
    p.skip(length);
    _ = p.eat("they cast") || p.eat("that player casts");
    p.expect("each|that turn").map(|()| spells)
}

/// `is dealt combat damage by a creature`
fn is_dealt_damage(p: &mut Parser) -> Option<PlayerVerb> {
    let combat = p.after("is|are|was|were|been? dealt", object_event::damage_kind)?;
    Some(PlayerVerb::IsDealtDamage { combat, by: p.after("by", |p| phrases(p, Sort::OBJECT, "or")) })
}

/// `cycles or discards a card`, `draw your second card each turn`, `play a land from exile`
fn transitive(p: &mut Parser) -> Option<Transitive> {
    use TransitiveVerb::*;
    let is_any_card = p.at("play|plays|played a card");
    let verb = p.table(&[
        ("activate|activates|activated an ability of", ActivatesAbilityOf),
        ("cast or cycle", CastsOrCycles),
        ("cast|casts", Casts),
        ("discard|discards|discarded", Discards),
        ("mill|mills|milled", Mills),
        ("sacrifice|sacrifices|sacrificed", Sacrifices),
        ("create|creates|created", Creates),
        ("cycle|cycles or discard|discards", CyclesOrDiscards),
        ("cycle|cycles|cycled", Cycles),
        ("play|plays|played", if is_any_card { PlaysCard } else { Plays }),
        ("draw|draws|drew|drawn", Draws),
    ])?;
    let commander = |p: &mut Parser| (verb == Casts && p.eat("your commander")).then_some(Object::YourCommander);
    let object = first!(p, nth_each_turn, commander, |p| object_of(p, verb.takes()).map(Object::Any))?;
    let beyond_first = if verb == Casts { p.attempt(beyond_first) } else { None };
    let from_exile = verb == Plays && p.eat("from exile");
    let beyond_first_draw = verb == Draws && keyword_action::beyond_first_draw(p).is_some();
    Some(Transitive { verb, object, from_exile, beyond_first_draw, beyond_first })
}

/// `your second spell each turn`, `your first spell [during each opponent's turn]`
fn nth_each_turn(p: &mut Parser) -> Option<Object> {
    let nth = p.after("your|their", term::ordinal)?;
    let things = noun::description(p, false)?;
    require(p.eat("each turn") || p.eat("in a turn") || p.at("during each|their|your"))?;
    Some(Object::Nth(nth, Box::new(things)))
}

/// `attack`, `attacks you with two or more creatures`
fn attacks(p: &mut Parser) -> Option<PlayerVerb> {
    p.expect("attack|attacks|attacked")?;
    if let Some(count) = p.after("with exactly", crate::syntax::amount::small_count) {
        return Some(PlayerVerb::AttacksWithExactly(count, noun::description(p, false)?));
    }
    let whom = defender(p);
    Some(PlayerVerb::Attacks { whom, with: p.after("with", |p| object_of(p, Sort::PERMANENT)) })
}

#[cfg(test)]
examples!("event.rs": object_of = |p| object_of(p, Sort::DAMAGEABLE), trigger, occasion, first_occasion,
    further_occasion, state, event, clause, first_time, you_or_permanent, counters, counters_moved, player_verbs,
    defender, control, beyond_first, intransitive, is_dealt_damage, transitive, nth_each_turn, attacks);
