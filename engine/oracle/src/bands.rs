//! Lines that govern the lines below them: levelers (CR 711), Classes (CR 716) and station cards (CR 721).

use std::sync::Arc;

use rummage_model::*;

use crate::face::Line;
use crate::line::{self, Reading};
use crate::lower::ability::only_while;
use crate::lower::make::{not, plain, static_ability};
use crate::source::Source;

/// Reads such a face's governing lines, and makes the lines below each hold only within its band.
pub fn apply(source: &Source, lines: &mut [Line]) {
    let mut band: Option<Condition> = None;
    let mut first = None;
    let has_station = lines.iter().any(|line| line.paragraph.rules == "Station");
    let last_station = lines.iter().rposition(|line| has_station && line.paragraph.rules.contains("+ | "));
    for (index, line) in lines.iter_mut().enumerate() {
        let rules = line.paragraph.rules.clone();
        let opened = level_band(&rules)
            .or_else(|| class_level(source, &rules))
            .or_else(|| station(source, &rules, index == last_station?));
        if let Some((condition, reading)) = opened {
            (band, line.reading) = (Some(condition), reading);
            first = first.or(Some(index));
        } else if let Some(condition) = &band {
            if let Some(size) = level_size(&rules) {
                line.reading = Ok(of(vec![size]));
            }
            if let Ok(reading) = &mut line.reading {
                reading.abilities = reading.abilities.drain(..).map(|ability| only_while(condition, ability)).collect();
            }
        }
    }
    if let Some(governed) = first.map(|first| &mut lines[first..])
        && governed.iter().any(|line| line.reading.is_err())
    {
        governed.iter_mut().for_each(Line::give_up);
    }
}

type Opened = (Condition, Result<Reading, String>);

fn of(abilities: Vec<Ability>) -> Reading {
    Reading { abilities, ..Reading::default() }
}

fn counters(kind: &str, comparison: Comparison, bound: &str) -> Option<Filter> {
    Some(Filter::HasValue(Value::Counters(Some(CounterKind::named(kind))), comparison, Amount::Is(bound.parse().ok()?)))
}

fn changing(changes: Vec<Change>) -> Ability {
    static_ability(None, vec![Continuous::Modify(Group::This, changes)], FunctionsIn::OnBattlefield)
}

/// "LEVEL 2-6", "LEVEL 7+"
fn level_band(rules: &str) -> Option<Opened> {
    let (least, most) = rules.strip_prefix("LEVEL ")?.split_once(['-', '+'])?;
    let mut bounds = vec![counters("level", Comparison::AtLeast, least)?];
    if !most.is_empty() {
        bounds.push(counters("level", Comparison::AtMost, most)?);
    }
    Some((Condition::Is(Group::This, bounds), Ok(Reading::default())))
}

/// "3/3"
fn level_size(rules: &str) -> Option<Ability> {
    let (power, toughness) = rules.split_once('/')?;
    Some(changing(vec![
        Change::SetPower(Amount::Is(power.parse().ok()?)),
        Change::SetToughness(Amount::Is(toughness.parse().ok()?)),
    ]))
}

/// "{1}{G}: Level 2". A Class keeps a designation for each level that it has reached.
fn class_level(source: &Source, rules: &str) -> Option<Opened> {
    let (cost, level) = rules.split_once(": Level ").filter(|_| source.types().has_subtype("Class"))?;
    let level: u8 = level.parse().ok().filter(|level| *level > 1)?;
    let name = |level: u8| Word::from(&format!("level {level}"));
    let reached = |level| Condition::Is(Group::This, vec![Filter::Designated(name(level))]);
    let mut limits = vec![Limit::AsSorcery, Limit::If(not(reached(level)))];
    limits.extend((level > 2).then(|| Limit::If(reached(level - 1))));
    let body = plain(Effect::Designate(Group::This, name(level)));
    let activated = Activated { limits, ..Activated::new(vec![Cost::Mana(cost.parse().ok()?)], body) };
    Some((reached(level), Ok(of(vec![AbilityKind::Activated(Arc::new(activated)).into()]))))
}

/// "8+ | Flying". The last band of a card with a power and toughness makes it a creature.
fn station(source: &Source, rules: &str, is_last: bool) -> Option<Opened> {
    let (least, rest) = rules.split_once("+ | ")?;
    let condition = Condition::Is(Group::This, vec![counters("charge", Comparison::AtLeast, least)?]);
    let reading = line::read(source, rest, &[]).map(|mut reading| {
        if is_last && source.face.power.is_some() {
            reading.abilities.push(changing(vec![Change::AddTypes(CardTypes::only(CardType::Creature))]));
        }
        reading.abilities = reading.abilities.drain(..).map(|ability| only_while(&condition, ability)).collect();
        reading
    });
    Some((condition, reading))
}
