//! Restrictions on an object that name another, and leave to act "as though" something were so (CR 609.4).

use crate::lower::noun;
use crate::lower::prelude::*;
use crate::syntax::phrase::NounPhrase;
use crate::syntax::restriction::Restriction;

pub fn restriction(cx: &mut Context, tree: &Restriction, group: &Group) -> Option<Vec<Rule>> {
    let it = || group.clone();
    let cant = |deed| Rule::Cant(it(), deed);
    let other = |cx: &mut Context, tree: &NounPhrase| cx.aside(|cx| matched(cx, tree));
    let of_subtype = |name| Group::Objects(vec![Filter::Subtype(Subtype::new(name))]);
    let rule = match tree {
        Restriction::CantBeCopied => cant(Forbidden::BeCopied),
        Restriction::CantBecomeUntapped => cant(Forbidden::BecomeUntapped),
        Restriction::CantTransform => cant(Forbidden::Transform),
        Restriction::CantBeEnchanted => cant(Forbidden::HaveAttached(of_subtype("Aura"))),
        Restriction::CantPhaseIn => cant(Forbidden::PhaseIn),
        Restriction::CantAttackBlockOrTransform => {
            return Some(vec![
                Rule::CantAttack { attacker: it(), whom: None },
                Rule::CantBlock { blocker: it(), attacker: Group::creatures() },
                cant(Forbidden::Transform),
            ]);
        }
        Restriction::CantBecomeSuspected => cant(Forbidden::Become("suspected".into())),
        Restriction::CantBeTurnedFaceUp => cant(Forbidden::BeTurnedFaceUp),
        Restriction::CantBeEquipped => cant(Forbidden::HaveAttached(of_subtype("Equipment"))),
        Restriction::CantBeEnchantedByOthers => {
            require(*group == Group::Attached)?;
            cant(Forbidden::HaveAttached(narrowed(of_subtype("Aura"), vec![other_than(Group::This)])))
        }
        Restriction::AttachedOnlyTo(hosts) => {
            Rule::Cant(Group::Permanents(vec![other_than(other(cx, hosts)?)]), Forbidden::HaveAttached(it()))
        }
        Restriction::CantBeCounteredBy(spells) => cant(Forbidden::BeCounteredBy(other(cx, spells)?)),
        Restriction::CantBeTargetOfAbilities(who) => cant(Forbidden::BeTargetedByAbilitiesOf(other(cx, who)?)),
        Restriction::OnlyAttacksAlone => Rule::Combat(CombatRule::OnlyAttacksAlone(it())),
        Restriction::CantAttackOrBlock(whom, attackers) => {
            return Some(vec![
                Rule::CantAttack { attacker: it(), whom: Some(other(cx, whom)?) },
                Rule::CantBlock { blocker: it(), attacker: other(cx, attackers)? },
            ]);
        }
        Restriction::AttacksAsThough(whom, keyword) => Rule::Combat(CombatRule::AttacksAsThough {
            attacker: it(),
            whom: cx.optional(whom, other)?,
            keyword: *keyword,
        }),
        Restriction::BlocksMore(more) => Rule::BlocksMore(it(), *more),
        Restriction::BlocksTapped => Rule::Combat(CombatRule::BlocksTapped(it())),
        Restriction::BlocksAsThoughWith(attackers, keyword) => Rule::Combat(CombatRule::BlocksAsThoughWith {
            blocker: it(),
            attacker: other(cx, attackers)?,
            keyword: *keyword,
        }),
        Restriction::BlocksAsThoughWithout(attackers, name) => Rule::Combat(CombatRule::BlockedAsThoughWithout {
            blocker: it(),
            attacker: other(cx, attackers)?,
            ability: (*name).into(),
        }),
        Restriction::BlockedAsThoughWithout(name) => Rule::Combat(CombatRule::BlockedAsThoughWithout {
            blocker: Group::creatures(),
            attacker: it(),
            ability: (*name).into(),
        }),
        Restriction::BlockedOnlyByAll(all) => {
            Rule::Combat(CombatRule::BlockedOnlyByAll { attacker: it(), blocker: cx.aside(|cx| listed(cx, all))? })
        }
        Restriction::MustBeBlockedBy(least, most, blockers) => Rule::Combat(CombatRule::MustBeBlockedBy {
            attacker: it(),
            blocker: cx.aside(|cx| noun::description(cx, blockers))?.group,
            least: *least,
            most: *most,
        }),
    };
    Some(vec![rule])
}
