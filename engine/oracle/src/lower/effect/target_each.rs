//! "For each opponent, ... target creature that player controls", which is one target of several objects.

use crate::lower::prelude::*;

/// `slot` is the target's handle, and the effect is what is done for one of the players.
pub fn one_target_each(target: &mut Target, slot: &Group, players: &Group, effect: Effect) -> Option<Effect> {
    let (Group::Permanents(filters) | Group::Cards(_, filters)) = &mut target.choice.from else { return None };
    let owner = filters.iter_mut().find_map(|filter| match filter {
        Filter::ControlledBy(player @ Group::Member) | Filter::OwnedBy(player @ Group::Member) => Some(player),
        _ => None,
    })?;
    *owner = players.clone();
    let must = target.choice.count == Count::ONE;
    require((must || target.choice.count == Count::UpTo(Amount::ONE)) && target.choice.together.is_none())?;
    require(!Effect::Bind(target.choice.from.clone()).mentions(&Group::Member) && !effect.mentions(&Group::Member))?;
    // CR 601.2c: each target that is called for must be chosen.
    target.choice.count = if must { Count::Exactly(Amount::count(players.clone())) } else { Count::AnyNumber };
    target.choice.together = Some(ChoiceRestriction::OnePer { each: Characteristic::Player, must });
    match effect {
        Effect::May { effect, .. } => match *effect {
            Effect::Move { who, what: Selection::All(them), to } if them == *slot => {
                Some(Effect::Move { who, what: Choice::new(Count::AnyNumber, them).into(), to })
            }
            _ => None,
        },
        other => acts_on_each(&other, &mut vec![slot.clone()]).then_some(other),
    }
}

/// "For each charge counter on it, exile up to one target ...": as many targets as there are when they are chosen.
pub fn so_many_targets(target: &mut Target, slot: Group, count: Amount, effect: Effect) -> Option<Effect> {
    let is_known_in_advance = matches!(&count, Amount::Total(_, holder) if **holder == Group::This);
    require(is_known_in_advance && target.choice.count == Count::UpTo(Amount::ONE))?;
    target.choice.count = Count::UpTo(count);
    acts_on_each(&effect, &mut vec![slot]).then_some(effect)
}

/// Whether doing it once to all the targets is doing it for each. `names` are the handles that they go by.
fn acts_on_each(effect: &Effect, names: &mut Vec<Group>) -> bool {
    let is_fixed = |amount: &Amount| {
        names.iter().all(|name| !Effect::WithX(amount.clone(), Box::new(Effect::NOTHING)).mentions(name))
    };
    match effect {
        // With no steps: "choose up to one target creature that player controls".
        Effect::Sequence(steps) => steps.iter().all(|step| acts_on_each(step, names)),
        Effect::Remember(variable, inner) => {
            let acts = acts_on_each(inner, names);
            names.push(Group::Remembered(*variable));
            acts
        }
        Effect::Keyword(_, inner) => acts_on_each(inner, names),
        Effect::Move { what, .. }
        | Effect::Destroy { what, .. }
        | Effect::Cast { what, .. }
        | Effect::ExileUntilThisLeaves(what)
        | Effect::Tap(what)
        | Effect::Untap(what) => names.contains(what.group()),
        Effect::Bind(what) | Effect::SkipNextUntap(what) => names.contains(what),
        Effect::PutCounters { amount, on: Selection::All(what), .. }
        | Effect::Create { amount, token: Token::CopyOf(Selection::All(what), _), .. } => {
            names.contains(what) && is_fixed(amount)
        }
        Effect::Damage { source: Group::This, parts } => {
            parts.iter().all(|(amount, to)| names.contains(to) && is_fixed(amount))
        }
        Effect::Apply(effects, duration) => {
            let is_about_them = |it: &Continuous| match it {
                Continuous::Modify(what, changes) => {
                    let others = modify(Group::This, changes.clone(), duration.clone());
                    names.contains(what) && names.iter().all(|name| !others.mentions(name))
                }
                Continuous::Rule(Rule::Goaded(what)) => names.contains(what),
                Continuous::Rule(Rule::MustAttack { attacker, .. }) => names.contains(attacker),
                _ => false,
            };
            effects.iter().all(is_about_them)
        }
        _ => false,
    }
}
