//! What a way to play adds to the table: sides, who is within reach, the plane and the schemes.

use rummage_engine::model::CardType;
use rummage_engine::rules::{Action, ObjectView, PlayerId, PlayerView, Sides, View, Wording};

/// How a seat stands to the viewer, as a screen reader says it.
pub fn role(view: &View, player: PlayerId) -> &'static str {
    match view.seat {
        None => "Seat",
        Some(me) if me == player => "Your seat",
        Some(me) if view.are_teammates(me, player) => "Teammate",
        Some(me) if view.sides.are_opponents(me, player, view.players.len()) => "Opponent",
        Some(_) => "Neighbour",
    }
}

/// The words for a seat, each with whether the seat is friendly or harmless.
pub fn badges(view: &View, player: &PlayerView) -> Vec<(String, bool)> {
    let me = view.seat.and_then(|me| view.players.get(me.index())).filter(|me| me.id != player.id && me.lost.is_none());
    let is_teammate = me.is_some_and(|me| view.are_teammates(me.id, player.id));
    let side = match view.sides {
        _ if is_teammate => Some("Teammate".to_owned()),
        Sides::Star => me.map(|_| role(view, player.id).to_owned()),
        sides => crate::ui::words::side(sides, player.id.index(), view.players.len()),
    };
    let is_friendly = view.seat.is_some_and(|me| !view.sides.are_opponents(me, player.id, view.players.len()));
    let reach = me.filter(|_| !is_friendly).and_then(|me| {
        match (me.may_attack.contains(player.id), player.may_attack.contains(me.id)) {
            _ if me.out_of_range.contains(player.id) => Some(("Out of range", true)),
            (true, false) => Some(("You attack them", false)),
            (false, true) => Some(("They attack you", false)),
            (false, false) => Some(("No attacks", true)),
            (true, true) => None,
        }
    });
    let reach = reach.map(|(words, is_harmless)| (words.to_owned(), is_harmless));
    side.map(|side| (side, is_friendly)).into_iter().chain(reach).collect()
}

fn is_plane(object: &ObjectView) -> bool {
    object.types.is(CardType::Plane) || object.types.is(CardType::Phenomenon)
}

/// "Plane" or "Scheme", for such a card.
pub fn kind(object: &ObjectView) -> Option<&'static str> {
    if is_plane(object) { Some("Plane") } else { object.types.is(CardType::Scheme).then_some("Scheme") }
}

/// The one that the game is on.
pub fn plane(view: &View) -> Option<&ObjectView> {
    view.players.iter().flat_map(|player| &player.command).find(|object| is_plane(object))
}

/// What can be done with the plane, in words: rolling the planar die above all (CR 901.9).
pub fn plane_offers<'a>(view: &View, wording: &'a Wording) -> impl Iterator<Item = &'a (Action, String)> + use<'a> {
    let plane = plane(view).map(|plane| plane.id);
    wording.offers.iter().filter(move |(action, _)| Some(action.object()) == plane)
}
