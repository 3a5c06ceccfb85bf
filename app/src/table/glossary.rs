//! What the keywords of the card that is pointed at mean.

use egui::{Align2, Area, Context, Id, Order, Rect, vec2};
use rummage_engine::rules::ObjectView;

use crate::theme::{self, size};
use crate::{card, widgets};

const SHOWN: usize = 5;

/// The gist of each, after CR 702.
const MEANINGS: [(&str, &str); 26] = [
    ("changeling", "It has every creature type."),
    ("deathtouch", "Any damage from it destroys a creature."),
    ("defender", "It can't attack."),
    ("devoid", "It has no colour."),
    ("double strike", "It deals combat damage twice: first with the first strikers, then with the rest."),
    ("fear", "Only black creatures and artifact creatures can block it."),
    ("first strike", "It deals its combat damage before those without first strike do."),
    ("flash", "You can cast it whenever you could cast an instant."),
    ("flying", "Only creatures with flying or reach can block it."),
    ("haste", "It can attack and use {T} abilities at once."),
    ("hexproof", "Opponents can't target it."),
    ("horsemanship", "Only creatures with horsemanship can block it."),
    ("indestructible", "Damage and \"destroy\" don't destroy it."),
    ("infect", "Its damage puts -1/-1 counters on creatures and gives players poison, in place of the usual."),
    ("intimidate", "Only artifact creatures, and creatures that share a colour with it, can block it."),
    ("lifelink", "Its controller gains as much life as it deals damage."),
    ("menace", "It takes at least two creatures to block it."),
    ("phasing", "It leaves or returns before each of its controller's untap steps."),
    ("reach", "It can block creatures with flying."),
    ("shadow", "It blocks, and is blocked by, only creatures with shadow."),
    ("shroud", "Nobody can target it."),
    ("skulk", "Creatures with more power can't block it."),
    ("split second", "While it is on the stack, nobody can cast spells or use abilities other than for mana."),
    ("trample", "Damage beyond what would destroy its blockers can go to whom it attacks."),
    ("vigilance", "Attacking doesn't tap it."),
    ("wither", "Its damage to creatures is dealt as -1/-1 counters."),
];

/// At the left of the large card.
pub fn show(ctx: &Context, large: Rect, object: &ObjectView) {
    let meaning = |name: &str| MEANINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let meanings: Vec<_> = object.keywords.iter().filter_map(|keyword| meaning(keyword.name())).take(SHOWN).collect();
    if meanings.is_empty() {
        return;
    }
    let palette = theme::of(ctx);
    let area = Area::new(Id::unique("glossary")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(Align2::RIGHT_TOP).fixed_pos(large.left_top() - vec2(size::GAP, 0.0)).show(ctx, |ui| {
        widgets::panel_frame(ctx).inner_margin(size::GAP + 2.0).shadow(palette.float_shadow()).show(ui, |ui| {
            ui.set_width(size::TILE);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, meaning) in meanings {
                card::paragraph(ui, &super::parts::capitalized(name), theme::bold(size::TEXT_SMALL), palette.text);
                card::paragraph(ui, meaning, theme::sans(size::TEXT_SMALL), palette.weak);
            }
        });
    });
}
