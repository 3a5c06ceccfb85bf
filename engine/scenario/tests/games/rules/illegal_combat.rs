//! Attacks and blocks that restrictions and requirements forbid (CR 508.1c-d, 509.1b-c).

games! {
    a_defender_or_a_pacified_creature_cannot_attack: "
        card Peace | Enchantment — Aura | Enchant creature | Enchanted creature can't attack or block.
        A battlefield: Wall; Bear; Elf
        A hand: Peace
        A casts Peace > Bear
        A can't attack Wall
        A can't attack Bear
        A attacks Elf
        at main2
        ? B: life 19";
    a_creature_that_must_attack_cannot_stay_home: "
        card Berserker | Creature — Human | 2/1 | This creature attacks each combat if able.
        A battlefield: Berserker; Bear
        A can't attack nothing
        A can't attack Bear
        A attacks Berserker
        at main2
        ? B: life 18";
    an_attack_that_cannot_be_paid_for_is_refused: "
        card Toll | Enchantment | Creatures can't attack you unless their controller pays {2} for each creature they control that's attacking you.
        A battlefield: Bear; Elf; 3 Forest
        B battlefield: Toll
        A can't attack Bear; Elf
        A attacks Bear
        ? A: battlefield 2 tapped Forest";
    a_goaded_creature_attacks_someone_else: "
        seats 3
        card Taunt | Instant | Goad target creature.
        A battlefield: Bear
        B hand: Taunt
        B casts Taunt > Bear
        A can't attack nothing
        A can't attack Bear at B
        A attacks Bear at C
        at main2
        ? C: life 18";
    a_flyer_is_blocked_only_by_flying_or_reach: "
        card Spider | Creature — Spider | 1/3 | Reach
        A battlefield: Bird
        B battlefield: Bear; Spider
        A attacks Bird
        B can't block Bear
        B blocks Spider
        at main2
        ? A: graveyard Bird";
    menace_takes_two_blockers: "
        card Thug | Creature — Human | 1/3 | Menace
        A battlefield: Thug
        B battlefield: Bear; Elf
        A attacks Thug
        B can't block Bear
        B blocks Bear; Elf
        at main2
        ? A: graveyard Thug";
    evasion_rules_out_the_blockers_that_it_names: "
        card Ghost | Creature — Spirit | 1/1 | This creature can't be blocked.
        card Horror | Creature — Horror | 1/1 | Fear
        card Dryad | Creature — Dryad | 1/1 | Forestwalk
        card Knight | Creature — Knight | 1/1 | Protection from Bears
        card Sneak | Creature — Rogue | 1/1 | This creature can't be blocked by creatures with power 2 or greater.
        A battlefield: Ghost; Horror; Dryad; Knight; Sneak
        B battlefield: Bear; Elf; Forest
        A attacks Ghost; Horror; Dryad; Knight; Sneak
        B can't block Elf on Ghost
        B can't block Elf on Horror
        B can't block Elf on Dryad
        B can't block Bear on Knight
        B can't block Bear on Sneak
        B blocks Elf on Sneak
        at main2
        ? B: life 16";
    a_creature_that_cannot_block_does_not: "
        card Coward | Creature — Coward | 3/3 | This creature can't block.
        A battlefield: Bear
        B battlefield: Coward; Wall
        A attacks Bear
        B can't block Coward
        B blocks Wall
        at main2
        ? B: life 20";
    a_lure_draws_every_blocker: "
        card Siren | Creature — Siren | 0/9 | All creatures able to block this creature do so.
        A battlefield: Siren; Ogre
        B battlefield: Bear; Elf
        A attacks Siren; Ogre
        B can't block nothing
        B can't block Bear on Siren
        B can't block Bear on Siren; Elf on Ogre
        B blocks Bear on Siren; Elf on Siren
        at main2
        ? B: life 17";
    a_creature_that_must_be_blocked_gets_one_blocker: "
        card Rival | Creature — Human | 1/9 | This creature must be blocked if able.
        A battlefield: Rival; Ogre
        B battlefield: Bear; Wall
        A attacks Rival; Ogre
        B can't block nothing
        B can't block Wall on Ogre
        B blocks Wall on Ogre; Bear on Rival
        at main2
        ? B: life 20";
    a_limit_of_one_blocker_holds: "
        card Rhino | Creature — Rhino | 3/3 | This creature can't be blocked by more than one creature.
        A battlefield: Rhino
        B battlefield: Bear; Elf
        A attacks Rhino
        B can't block Bear; Elf
        B blocks Elf
        at main2
        ? B: graveyard Elf";
}

#[test]
fn a_player_who_always_gives_up_paying_for_an_attack_ends_up_not_attacking() {
    use rummage_rules::{Answer, Game, Host, Prompt, Shape, Stop};

    struct Ditherer(usize);
    impl Host for Ditherer {
        fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
            Ok(match &prompt.shape {
                Shape::Attackers(it) => {
                    Answer::Attack(it.mend(it.options.iter().map(|it| (it.creature, it.defenders[0].0)).collect()))
                }
                Shape::Payment(_) => {
                    self.0 += 1;
                    assert!(self.0 < 100, "it is asked for ever");
                    Answer::Cancel
                }
                _ => prompt.default_answer(),
            })
        }
    }

    let board = "
        card Prison | Enchantment | Creatures can't attack you unless their controller pays {2} for each creature they control that's attacking you.
        A battlefield: Bear; 2 Forest
        B battlefield: Prison";
    let (mut game, mut host) = (crate::harness::play(board).unwrap(), Ditherer(0));
    while game.turns() == 1 {
        game.advance(&mut host).unwrap();
    }
    assert_eq!((host.0, game.seen_by(None, None).life(rummage_rules::PlayerId(1))), (5, 20));
}
