//! The lines that say what must be so.

use rummage_model::{CardType, CounterKind, Supertype, Zone};
use rummage_rules::Outcome;

use super::lines;
use super::table::Table;
use super::words::{color, counted, is_seat, list, number, thing};
use crate::{Board, Check, Facts, Failure, zone_named};

/// Whether a fact holds, or why not.
type Finding = Result<(), String>;

impl Table {
    pub(super) fn check(&mut self, board: Board, claim: &str) -> Result<(), Failure> {
        if let Some((player, rest)) = claim.split_once(" can").filter(|(seat, _)| is_seat(seat)) {
            let action = lines::play(rest.split_once(' ').unwrap_or_default().1)?;
            let check = Check::Offered { player: player.into(), action, is: rest.starts_with(' ') };
            return board.check(&check);
        }
        let (subject, facts) = claim.split_once(": ").ok_or("a check needs a colon")?;
        for fact in list(facts) {
            let (fact, wanted) = fact.strip_prefix('!').map_or((fact, true), |fact| (fact, false));
            let result = match subject {
                "log" => holds(self.log.iter().any(|line| line.contains(fact))),
                "told" if self.told.iter().any(|line| line == fact) => Ok(()),
                "told" => Err(format!("the prompts said {:#?}", std::collections::BTreeSet::from_iter(&self.told))),
                "reversed" => holds(self.reversals.pop_if(|reason| reason.contains(fact)).is_some()),
                "game" => holds(game_fact(board, fact)?),
                "stack" => board.check(&count(Zone::Stack, None, fact)),
                _ if is_seat(subject) => player_fact(board, subject, fact)?,
                _ if board.find(Zone::Battlefield, &thing(subject)).is_empty() => {
                    return Err(format!("there is no {subject}"));
                }
                _ => {
                    let has = Box::new(permanent_fact(fact));
                    board.check(&Check::Permanent { what: thing(subject), player: None, has, lacks: Box::default() })
                }
            };
            match result {
                Ok(()) if !wanted => return Err(format!("`{fact}` holds")),
                Err(why) if wanted => return Err(format!("`{fact}`: {why}")),
                _ => {}
            }
        }
        Ok(())
    }
}

fn holds(holds: bool) -> Finding {
    if holds { Ok(()) } else { Err("it is not so".into()) }
}

fn game_fact(board: Board, fact: &str) -> Result<bool, Failure> {
    Ok(match fact.split_once(' ') {
        Some(("turn", turn)) => number::<u32>(turn)? == board.moment().turn,
        None if fact == "over" => board.game.outcome().is_some(),
        None if fact == "drawn" => matches!(board.game.outcome(), Some(Outcome::Draw | Outcome::EndlessLoop)),
        _ => return Err(format!("`{fact}` is no fact about a game")),
    })
}

/// "3", "Bear", "0 Bear", "2 tapped Forest"
fn count(zone: Zone, player: Option<&str>, text: &str) -> Check {
    let (is, what) = text.parse().map_or_else(|_| counted(text), |count| (Some(count), ""));
    let (tapped, what) = match what.split_once(' ').unwrap_or((what, "")) {
        (state @ ("tapped" | "untapped"), rest) => (Some(state == "tapped"), rest),
        _ => (None, what),
    };
    let what = (!what.is_empty()).then(|| thing(what));
    Check::Count { zone, what, tapped, player: player.map(str::to_owned), is: is.unwrap_or(1) }
}

fn player_fact(board: Board, name: &str, fact: &str) -> Result<Finding, Failure> {
    let (first, rest) = fact.split_once(' ').unwrap_or((fact, ""));
    let (player, seat) = (name.to_owned(), board.names.seat(name)?);
    let seen = |by| board.game.seen_by(by, None);
    let known = |zone| board.find(zone, &thing(rest)).into_iter().any(|id| seen(Some(seat)).object(id).is_some());
    Ok(board.check(&match (first, zone_named(first)) {
        (_, Some(zone)) => count(zone, Some(name), rest),
        ("life", _) => Check::Life { player, is: number(rest)? },
        ("won", _) => Check::Won { player, is: true },
        ("lost", _) => Check::Lost { player, is: true },
        ("monarch", _) => Check::Monarch { is: Some(player) },
        ("active", _) => Check::Active { is: Some(player) },
        ("pool", _) => return Ok(holds(rest.parse() == Ok(seen(None).pool(seat)))),
        ("sees", _) => return Ok(holds(Zone::ALL.into_iter().any(known))),
        ("top" | "bottom", _) => {
            let mut own =
                board.game.inspect_zone(Zone::Library).into_iter().filter(|id| board.game.inspect(*id).owner() == seat);
            let card = if first == "top" { own.next_back() } else { own.next() };
            return Ok(holds(card.is_some_and(|id| board.fitter(&thing(rest))(id.into()))));
        }
        _ => match (first.parse(), rest.strip_prefix("from ")) {
            (Ok(is), Some(from)) => Check::CommanderDamage { player, from: from.into(), is },
            (Ok(is), None) => Check::PlayerCounters { player, kind: rest.into(), is: is as u32 },
            _ => return Err(format!("`{fact}` is no fact about a player")),
        },
    }))
}

fn permanent_fact(fact: &str) -> Facts {
    let mut facts = Facts::default();
    let types = CardType::ALL.map(CardType::name).into_iter().chain(Supertype::ALL.map(Supertype::name));
    let size = fact.split_once('/').and_then(|(power, toughness)| power.parse().ok().zip(toughness.parse().ok()));
    match counted(fact) {
        (Some(damage), "damage") => facts.damage = Some(damage as i32),
        (Some(count), kind) => drop(facts.counters.insert(CounterKind::named(kind).to_string(), count as u32)),
        _ if size.is_some() => (facts.power, facts.toughness) = size.unzip(),
        (_, "tapped" | "untapped") => facts.tapped = Some(fact == "tapped"),
        (_, "attacking") => facts.attacking = Some(true),
        _ if fact.starts_with("on ") => facts.attached_to = Some(thing(&fact[3..])),
        _ if color(fact).is_some() => facts.color = color(fact),
        _ if fact.starts_with(char::is_uppercase) => facts.subtype = Some(fact.into()),
        _ if types.into_iter().any(|name| name.to_lowercase() == fact) => facts.card_type = Some(fact.into()),
        _ => facts.keyword = Some(fact.into()),
    }
    facts
}
