//! Planechase (CR 901). On the planar die, 1 is the Planeswalker symbol and 6 is chaos.

use std::sync::Arc;

use rummage_bot::{Bot, Level};
use rummage_model::{Card, CardType, PrintedCard, Zone};
use rummage_rules::{Answer, Entrant, Game, Host, LogEntry, PlayerId, Prompt, Settings, SetupError, Stop};

use crate::harness::cards;

games! {
    a_plane_works_for_whoever_is_active: "
        card Meadow | Plane — Alara | Creatures you control get +1/+1.
        A planes: Meadow
        A battlefield: Bear
        B battlefield: Bear
        ? A's Bear: 3/3
        ? B's Bear: 2/2
        at 2 main1
        ? A's Bear: 2/2
        ? B's Bear: 3/3";
    the_starting_plane_is_no_phenomenon_and_triggers_nothing: "
        card Storm | Phenomenon | When you encounter ~, you gain 5 life.
        card Spring | Plane — Alara | When you planeswalk to ~, you gain 1 life.
        A planes: Storm; Spring
        ? A: life 20; command Spring; !command Storm";
    each_roll_costs_one_more_until_the_turn_ends: "
        card Spring | Plane — Alara | Whenever chaos ensues, you gain 1 life.
        A planes: Spring
        A battlefield: 3 Forest
        dice 6; 3; 6; 6
        A uses planar die
        ? A: life 21; battlefield 3 untapped Forest
        A uses planar die
        ? A: life 21; battlefield 2 untapped Forest
        A uses planar die
        ? A: life 22; battlefield 0 untapped Forest
        A can't use planar die
        at 2 main1
        A can't use planar die
        B uses planar die
        ? B: life 21
        ? log: rolls a blank on the planar die";
    the_die_is_rolled_only_as_a_sorcery: "
        card Spring | Plane — Alara | Whenever chaos ensues, you gain 1 life.
        A planes: Spring
        A hand: Zap
        at 1 upkeep
        A can't use planar die
        at main1
        A can use planar die
        B can't use planar die
        A casts Zap > B
        + A can't use planar die";
    planeswalking_uses_the_stack_and_the_rollers_own_deck: "
        card Spring | Plane — Alara | When you planeswalk away from ~, you lose 2 life.
        card Marsh | Plane — Alara
        card Peak | Plane — Alara | When you planeswalk to ~, draw a card.
        A planes: Spring; Marsh
        B planes: Peak
        dice 1; 1
        at 2 main1
        B uses planar die
        + ? B: command Spring
        ? B: command Peak; !command Spring; life 18; hand 2
        B can't use planar die
        at 3 main1
        A uses planar die
        ? A: command Marsh
        ? log: A planeswalks to Marsh";
    a_phenomenon_is_left_once_its_ability_has_resolved: "
        card Spring | Plane — Alara
        card Storm | Phenomenon | When you encounter ~, you gain 5 life.
        card Peak | Plane — Alara
        A planes: Spring; Storm; Peak
        dice 1
        A uses planar die
        resolve
        + ? A: command Storm; life 20
        ? A: command Peak; life 25
        ? log: A encounters Storm";
    a_plane_comes_back_as_a_new_object: "
        card Vault | Plane — Alara | Whenever chaos ensues, put a key counter on ~, then you gain life equal to the number of key counters on it.
        A planes: Vault
        A battlefield: 6 Forest
        dice 6; 6; 1; 6
        A uses planar die
        A uses planar die
        ? A: life 23
        A uses planar die
        A uses planar die
        ? A: life 24";
    an_effect_lasts_until_a_player_planeswalks: "
        card Hush | Plane — Alara | Whenever chaos ensues, creatures get +2/+2 until a player planeswalks.
        A planes: Hush
        A battlefield: Bear
        dice 6; 1
        A uses planar die
        at 2 main1
        ? Bear: 4/4
        B uses planar die
        ? Bear: 2/2";
    a_leaving_player_takes_their_plane_along: "
        seats 3
        card Spring | Plane — Alara
        card Marsh | Plane — Alara
        card Peak | Plane — Alara | When you planeswalk to ~, you gain 1 life.
        A planes: Spring; Marsh
        B planes: Peak
        A concedes
        ? B: command Peak; life 21
        ? C: !command Spring";
    a_leaving_plane_takes_the_planeswalking_ability_along: "
        seats 3
        card Spring | Plane — Alara
        card Marsh | Plane — Alara
        card Peak | Plane — Alara
        A planes: Spring
        B planes: Peak; Marsh
        dice 1
        at 2 main1
        B uses planar die
        + A concedes
        ? B: command Peak";
    the_planar_controller_is_succeeded: "
        seats 3
        card Meadow | Plane — Alara | Creatures you control get +1/+1.
        A planes: Meadow
        C battlefield: Bear
        at 2 main1
        B concedes
        ? Bear: 3/3";
    the_only_planar_deck_outlives_its_owner: "
        seats 3
        card Spring | Plane — Alara
        card Marsh | Plane — Alara
        A planes: Spring; Marsh
        dice 1
        A concedes
        at 2 main1
        ? B: command Spring
        B uses planar die
        ? B: command Marsh";
    only_the_planar_controller_planeswalks: "
        card Spring | Plane — Alara
        card Marsh | Plane — Alara
        card Step | Instant | Planeswalk.
        A planes: Spring; Marsh
        A hand: Step
        B hand: Step
        B casts Step
        ? A: command Spring
        A casts Step
        ? A: command Marsh";
    a_roll_by_an_effect_is_free_and_has_no_number: "
        card Spring | Plane — Alara | Whenever you roll the planar die, draw a card.
        card Stone | Artifact | {T}: Roll the planar die.
        card Fan | Enchantment | Whenever you roll one or more dice, you gain 1 life. | Whenever you roll a 3, you gain 5 life.
        A planes: Spring
        A battlefield: Stone; Fan
        dice 3; 3
        A activates Stone
        A uses planar die
        ? A: life 22; hand 2";
    one_of_two_planar_dice_is_ignored: "
        card Spring | Plane — Alara | Whenever chaos ensues, you gain 1 life.
        A planes: Spring
        A battlefield: Ichor Elixir
        dice 3; 6
        A uses planar die > 'the chaos symbol'
        ? A: life 21";
    a_plane_gives_the_citys_blessing: "
        A planes: The Golden City of Orazca
        A battlefield: 9 Forest; Bear
        A attacks Bear
        at main2
        ? A: hand 1";
    the_entering_creatures_controller_chooses_the_target: "
        A planes: Immersturm
        B hand: Bear
        B tool Move(objects: [<Bear>], to: Battlefield) > A; yes
        ? A: life 18";
    an_assisted_plane_is_left_by_hand_and_never_moved: "
        assisted Maze | Plane — Alara | Whenever chaos ensues, juggle.
        card Marsh | Plane — Alara
        A planes: Maze; Marsh
        A tool Move(objects: [<Maze>], to: Graveyard)
        ? A: command Maze
        A tool Chaos > yes
        + A tool Planeswalk
        ? A: command Marsh
        B tool Planeswalk
        ? reversed: planar controller";
}

fn card(text: &str) -> Arc<Card> {
    cards::compile(&cards::printed(text), true)
}

fn entrant(supplementary: Vec<Arc<Card>>) -> Entrant {
    let spells = [card("Wood | - | Basic Land — Forest"), card("Cub | {1} | Creature — Bear | 2/2")];
    let library = spells.iter().cycle().take(40).cloned().collect();
    Entrant { name: "Ann".into(), library, supplementary, ..Entrant::default() }
}

#[test]
fn a_supplementary_deck_holds_only_its_own_kinds_and_a_plane() {
    let error = |text| Game::new(Settings::commander(), vec![entrant(vec![card(text)]); 2], 1).err();
    assert_eq!(error("Cub | Creature — Bear | 2/2"), Some(SetupError::NotSupplementary("Cub".into())));
    assert_eq!(error("Storm | Phenomenon"), Some(SetupError::NoPlane("Ann".into())));
}

struct Bots(Vec<Bot>, Vec<String>);

impl Host for Bots {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        Ok(self.0[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt))
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.1.push(entry.read_by(None).to_text(|_| String::new()));
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn bots_play_with_the_real_planes_and_schemes_of_which_most_are_automatic() {
    let catalog = crate::shared::catalog();
    let of_type = |name: &str| -> Vec<Arc<Card>> {
        let has_it = |card: &PrintedCard| card.faces[0].type_line.split(' ').any(|word| word == name);
        catalog.entries().iter().filter(|it| it.printed().is_some_and(has_it)).map(|it| it.card().clone()).collect()
    };
    let (planes, schemes) = ([of_type("Plane"), of_type("Phenomenon")].concat(), of_type("Scheme"));
    for cards in [&planes, &schemes] {
        assert!(2 * cards.iter().filter(|card| card.is_automatic()).count() > cards.len());
    }
    let mut log = Vec::new();
    for seed in 0..if std::env::var_os("RUMMAGE_FULL").is_some() { 200 } else { 6 } {
        let entrants =
            vec![entrant([&planes[..], &schemes].concat()), entrant(planes.clone()), entrant(planes.clone())];
        let mut game = Game::new(Settings { max_turns: Some(25), ..Settings::commander() }, entrants, seed).unwrap();
        let level = if seed % 2 == 0 { Level::Normal } else { Level::Random };
        let mut bots = Bots((0..3).map(|seat| Bot::new(level, seed, PlayerId(seat))).collect(), Vec::new());
        while game.outcome().is_none() {
            game.advance(&mut bots).unwrap();
            assert_eq!(game.broken_invariant(), None, "seed {seed}");
        }
        log.extend(bots.1.into_iter().filter(|_| level == Level::Normal));
    }
    for words in ["The game begins on", "planeswalks to", "the chaos symbol", "in motion"] {
        assert!(log.iter().any(|line| line.contains(words)), "{words}");
    }
}

#[test]
fn a_position_keeps_the_plane_and_the_decks() {
    let planes = vec![card("Spring | Plane — Alara"), card("Marsh | Plane — Alara")];
    let mut game = Game::new(Settings::commander(), vec![entrant(planes); 2], 1).unwrap();
    let mut bots = Bots((0..2).map(|seat| Bot::new(Level::Normal, 1, PlayerId(seat))).collect(), Vec::new());
    while game.turns() == 0 {
        game.advance(&mut bots).unwrap();
    }
    let (position, cards) = game.position();
    let again = Game::from_position(&position, &cards, Settings::commander(), 1.into()).unwrap();
    let plane =
        |game: &Game| game.inspect_zone(Zone::Command).iter().map(|id| game.inspect(*id).name()).collect::<Vec<_>>();
    assert_eq!((plane(&again).len(), plane(&again)), (1, plane(&game)));
    assert_eq!(again.position().1.iter().filter(|card| card.front.types.is(CardType::Plane)).count(), 2);
}
