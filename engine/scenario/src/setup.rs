//! Building a scenario's first position.

use rummage_model::{Layout, Zone};
use rummage_rules::{Game, Host, ObjectId, PlayerId, Settings, StagedCard, Stop};

use crate::{Cards, Failure, Names, Scenario};

/// Fills in the labels. The host answers for what enters with a choice; it has the reason if it stops the set-up.
pub fn set_up(scenario: &Scenario, names: &mut Names, host: &mut dyn Host) -> Result<Game, Failure> {
    set_up_under(Settings::commander(), scenario, names, host)
}

/// The same, in another format.
pub fn set_up_under(
    format: Settings,
    scenario: &Scenario,
    names: &mut Names,
    host: &mut dyn Host,
) -> Result<Game, Failure> {
    let stopped = |Stop| "the set-up was stopped".to_owned();
    let settings = Settings { starting_life: scenario.starting_life, table_tools: true, ..format };
    let seats: Vec<&str> = names.seats.iter().map(String::as_str).collect();
    let mut game = Game::staged(settings, &seats, 0).map_err(|error| error.to_string())?;
    game.stage_first_draw(scenario.first_draw);
    game.stage_luck(&scenario.coins, &scenario.dice);

    let card = |it: &Cards| names.cards.get(&it.card).cloned().ok_or_else(|| format!("there is no card {}", it.card));
    let mut placed: Vec<(&Cards, Option<ObjectId>)> = Vec::new();
    let (mut listed, mut permanents) = (Vec::new(), Vec::new());
    for (seat, owner) in scenario.players.iter().zip((0..u8::MAX).map(PlayerId)) {
        game.stage_life(owner, seat.life.unwrap_or(scenario.starting_life));
        for zone in [Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command, Zone::Outside] {
            let mut cards: Vec<&Cards> = one_by_one(seat.cards_in(zone)).collect();
            if zone == Zone::Library {
                cards.reverse();
            }
            for it in cards {
                let is_commander = it.commander || zone == Zone::Command;
                placed.push((it, game.stage_card(host, card(it)?, owner, zone, is_commander).map_err(stopped)?));
            }
        }
        for it in one_by_one(&seat.battlefield) {
            let card = card(it)?;
            let two_faced = !matches!(card.layout, Layout::Split | Layout::Adventure | Layout::Prepare);
            let back_up = two_faced && card.back.as_ref().is_some_and(|back| back.name == it.card);
            permanents.push(StagedCard { card, owner, is_commander: it.commander, back_up, tapped: it.tapped });
            listed.push(it);
        }
    }
    placed.extend(listed.into_iter().zip(game.stage_permanents(host, &permanents).map_err(stopped)?));
    for (label, id) in placed.into_iter().filter_map(|(it, id)| it.label.clone().zip(id)) {
        names.labels.entry(label).or_default().push(id);
    }
    Ok(game)
}

fn one_by_one(cards: &[Cards]) -> impl Iterator<Item = &Cards> {
    cards.iter().flat_map(|it| std::iter::repeat_n(it, it.count))
}
