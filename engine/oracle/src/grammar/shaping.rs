//! The verbs that change the shape of a permanent, of a spell's aim, or of the turn.

use super::prelude::*;
use super::{amount as amounts, predicate, reference, term, time, verb};

/// Those that any player can be told to do.
pub fn verb(p: &mut Parser, stem: &str, who: &Group) -> Option<Effect> {
    let who = who.clone();
    match stem {
        "skip" if p.eat("your|their next turn") => Some(Effect::SkipNextTurn(who)),
        "skip" if p.eat("your|their next two turns") => Some(repeat(Amount::Is(2), Effect::SkipNextTurn(who))),

        "skip" if p.eat("that draw|turn") => Some(Effect::NOTHING),
        "skip" => {
            p.expect("your|their next")?;
            let step = p.table(&[
                ("untap step", Step::Untap),
                ("draw step", Step::Draw),
                ("combat phase", Step::BeginCombat),
            ])?;
            Some(Effect::SkipNextStep(who, step))
        }
        "pay" => {
            if let Some(what) = p.table(&[
                ("any amount of mana", Resource::Mana),
                ("any amount of life", Resource::Life),
                ("any amount of {e}", Resource::Energy),
            ]) {
                return Some(Effect::PayAny { who, what });
            }
            p.step_back();
            let cost = super::instruction::passing_cost(p, false)?;
            // A payment can be declined (CR 118.3c), so an order to pay is read only with a way out.
            require(p.scope.optional || p.at("or") || p.at(". if you don't ,"))?;
            Some(Effect::Pay { who, cost })
        }
        "exchange" if p.eat("life totals with") => {
            Some(Effect::ExchangeLife(Group::Union(vec![who, known(p, Sort::PLAYER)?])))
        }
        "exchange" if matches!(who, Group::Target(_)) && p.eat("life totals") => Some(Effect::ExchangeLife(who)),
        "separate" => super::choosing::separate(p, &who),
        _ if who == Group::You => own_verb(p, stem),
        _ => None,
    }
}

fn own_verb(p: &mut Parser, stem: &str) -> Option<Effect> {
    match stem {
        "transform" | "convert" => Some(Effect::Transform(verb::whole(p, Sort::PERMANENT)?)),
        "flip" => first!(p, super::chance::flip, |p| this(p).map(|()| Effect::Flip(Group::This))),
        "roll" => super::chance::roll(p),
        "move" => super::counters::shift(p),
        "repeat" => super::sentence::again(p),
        "unattach" if p.eat("it") => Some(Effect::Unattach(
            p.recall(|it| it.sort.meets(Sort::PERMANENT) && it.types() != CardTypes::only(CardType::Creature))?.group,
        )),
        "unattach" => Some(Effect::Unattach(verb::whole(p, Sort::PERMANENT)?)),
        "end" => p.expect("the turn").map(|()| Effect::EndTurn),
        "reverse" => p.expect("the game 's turn order").map(|()| Effect::ReverseTurnOrder),
        "turn" => {
            let group = verb::whole(p, Sort::MOVABLE)?;
            Some(p.table::<Of<Effect>>(&[("face up", Effect::TurnFaceUp), ("face down", Effect::TurnFaceDown)])?(group))
        }
        "meld" => {
            // "Exile them, then meld them" is read as one instruction, which settles which two they are.
            require(p.done("exiled").is_none())?;
            let Group::Union(halves) = known(p, Sort::MOVABLE).filter(|_| p.eat("into"))? else { return None };
            let pair = Group::Union(vec![Group::This, p.pick(halves.last()?.clone())?]);
            let (variable, exiled) = p.used_variable()?;
            let result = p.source.melded.clone()?;
            let name = crate::words::split(&result.name);
            require(p.rest().starts_with(&name))?;
            p.skip(name.len());
            Some(sequence([remember(variable, put(pair, Destination::Exile)), Effect::Meld(exiled, result)]))
        }
        "exchange" => {
            if let Some(swap) = p.attempt(life_for_toughness) {
                return Some(swap);
            }
            let both = p
                .after("control of", |p| phrases(p, Sort::PERMANENT, "and"))
                .filter(|both| both.how == How::Known && both.mention.plural)?;
            Some(Effect::ExchangeControl(both.group))
        }
        "control" => {
            let player = known(p, Sort::PLAYER)?;
            let player = p.keep(player)?;
            p.expect("during that? player|their 's? next turn")?;
            Some(Effect::Apply(
                vec![Continuous::Rule(Rule::ControlsPlayer(player.clone()))],
                Duration::DuringNextTurnOf(player),
            ))
        }
        "change" => first!(p, retarget, resize, super::text_change::text_change),
        _ => None,
    }
}

/// "your life total with this creature's toughness" (CR 701.12g)
fn life_for_toughness(p: &mut Parser) -> Option<Effect> {
    let who = possessive(p).filter(|_| p.eat("life total with"))?;
    this(p).filter(|()| p.eat("'s"))?;
    let (measure, set) = p.table::<(Value, fn(Amount) -> Change)>(&[
        ("toughness", (Value::Toughness, Change::SetToughness)),
        ("power", (Value::Power, Change::SetPower)),
    ])?;
    let life = Amount::of(Value::Life, who.clone());
    let unchanged = Condition::Compare(life.clone(), Comparison::Equal, Amount::of(measure, Group::This));
    let resize = modify(Group::This, vec![set(Amount::X)], Duration::Forever);
    let swap = if_done(
        Effect::SetLife { who, amount: Amount::of(measure, Group::This) },
        resize.clone(),
        only_if(unchanged, resize),
    );
    Some(only_if(is_in(Zone::Battlefield, Group::This), Effect::WithX(life, Box::new(swap))))
}

/// "the target of target spell with a single target"
fn retarget(p: &mut Parser) -> Option<Effect> {
    let what = p.after("the|a target of", |p| known(p, Sort::STACK))?;
    Some(Effect::ChangeTarget { what, to: p.after("to", |p| known(p, Sort::DAMAGEABLE)) })
}

/// "this creature's base power and toughness to that creature's power and toughness until end of turn"
fn resize(p: &mut Parser) -> Option<Effect> {
    let group = p.aside(reference::object_possessive)?;
    let changes = if p.eat("base power and toughness to") {
        let of_other = |p: &mut Parser| {
            let other = reference::object_possessive(p).filter(|_| p.eat("power and toughness"))?;
            Some((Amount::of(Value::Power, other.clone()), Amount::of(Value::Toughness, other)))
        };
        super::change::sized(first!(p, amounts::size, of_other)?).to_vec()
    } else {
        let change = p.table::<fn(Amount) -> Change>(&[
            ("base power to", Change::SetPower),
            ("base toughness to", Change::SetToughness),
        ])?;
        vec![change(amount(p)?)]
    };
    predicate::apply(p, vec![Continuous::Modify(group, changes)])
}

/// "The next spell you cast this turn has convoke"
pub fn next_spell(p: &mut Parser) -> Option<Effect> {
    let spells = p
        .after("the next", |p| super::noun::description(p, false))
        .filter(|spells| spells.mention.sort == Sort::SPELL)?
        .group;
    require(
        time::duration(p)? == Duration::EndOfTurn && filters_of(&spells).contains(&Filter::ControlledBy(Group::You)),
    )?;
    let gains =
        |abilities: Vec<Ability>| Rule::SpellsGet(spells.clone(), abilities.into_iter().map(Change::Gain).collect());
    let rule = if p.eat("can't be countered") {
        gains(vec![static_ability(
            None,
            vec![Continuous::Rule(Rule::CantBeCountered(Group::This))],
            FunctionsIn::AsSpell,
        )])
    } else if p.eat("can be cast as though it had flash") {
        Rule::Flash { who: Group::You, spells: spells.clone() }
    } else if p.eat("has") {
        gains(p.scoped(|scope| scope.gives_to_card = true, super::keyword::granted)?)
    } else {
        Rule::SpellsCost(spells.clone(), super::rule::cost_modifier(p, "cast")?)
    };
    let until = Duration::UntilThisTurn(Box::new(Trigger::Casts { who: Group::You, spell: spells }));
    Some(Effect::Apply(vec![Continuous::Rule(rule)], until))
}

/// After "double": "the number of each kind of counter on it", "target player's life total".
pub fn double(p: &mut Parser) -> Option<Effect> {
    if let Some(to) = p.after("the number of each kind of counter on", |p| verb::whole(p, Sort::PERMANENT)) {
        return Some(Effect::CopyCounters { of: Group::Recipient, to });
    }
    let who = possessive(p).filter(|_| term::measure(p) == Some(Value::Life))?;
    Some(Effect::SetLife { amount: times(Amount::Is(2), Amount::of(Value::Life, who.clone())), who })
}
