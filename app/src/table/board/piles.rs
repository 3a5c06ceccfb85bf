//! Sorts permanents into rows, and piles up those that are alike.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use rummage_engine::model::CardType;
use rummage_engine::rules::{Entity, ObjectId, ObjectView, PlayerId};

use super::flow::Arrangement;
use super::groups::Groups;
use crate::table::draft::Draft;
use crate::table::seen::Seen;

pub struct Pile {
    /// Never empty.
    pub members: Vec<Entity>,
    pub tapped: bool,
    pub attachments: Vec<ObjectId>,
    pub group: Option<u32>,
}

/// Creatures, other permanents and lands.
pub type Rows = [Vec<Pile>; 3];

#[derive(Default)]
pub struct Board {
    pub rows: Rows,
    /// How many different names its permanents have. Tapping and attacking do not change that.
    pub names: usize,
    /// As the last frame had it.
    pub arranged: Cell<Option<Arrangement>>,
}

pub struct Boards(HashMap<PlayerId, Board>);

impl Boards {
    pub fn new(seen: &Seen, draft: Option<&Draft>, groups: &Groups) -> Boards {
        let battlefield = &seen.view.battlefield;
        let mut attachments: HashMap<ObjectId, Vec<ObjectId>> = HashMap::new();
        let mut free = Vec::new();
        for object in battlefield {
            match host(seen, object) {
                Some(host) => attachments.entry(host).or_default().push(object.id),
                None => free.push(object),
            }
        }
        // What an arrow points at stands alone, so that it is clear which one is meant.
        let targets = seen.view.stack.iter().flat_map(|entry| entry.targets.iter().copied());
        let fought = battlefield
            .iter()
            .flat_map(|object| object.blocking.iter().map(|it| Some(Entity::Object(*it))).chain([object.attacking]));
        let planned = draft.and_then(Draft::pairing).into_iter().flat_map(|pairing| pairing.pairs());
        let pointed_at = targets.chain(fought.flatten()).chain(planned.map(|(_, whom)| whom));
        let alone: HashSet<ObjectId> =
            pointed_at.filter_map(Entity::object).chain(attachments.keys().copied()).collect();

        // A pile stays beside the others of its name when some of it is tapped.
        let mut first_seen = HashMap::new();
        for (place, object) in free.iter().enumerate() {
            first_seen.entry((object.controller, object.face.name)).or_insert(place);
        }
        let group = |object: &ObjectView| groups.of(seen, object);
        free.sort_by_cached_key(|it| (group(it), first_seen[&(it.controller, it.face.name)], it.tapped));

        let mut boards: HashMap<PlayerId, Board> = HashMap::new();
        first_seen.keys().for_each(|(player, _)| boards.entry(*player).or_default().names += 1);
        for together in free.chunk_by(|one, other| group(one) == group(other)) {
            // A group lies in the foremost row of its members.
            let group = group(together[0]);
            let its_row = group.and_then(|_| together.iter().map(|object| row(object)).min());
            for (object, members) in pile_up(together.iter().copied(), draft, &alone) {
                let attachments = attachments.remove(&object.id).unwrap_or_default();
                let pile = Pile { members, tapped: object.tapped, attachments, group };
                boards.entry(object.controller).or_default().rows[its_row.unwrap_or(row(object))].push(pile);
            }
        }
        Boards(boards)
    }

    pub fn of(&self, player: PlayerId) -> Option<&Board> {
        self.0.get(&player)
    }
}

fn row(object: &ObjectView) -> usize {
    match (object.types.is(CardType::Creature), object.types.is(CardType::Land)) {
        (true, _) => 0,
        (false, false) => 1,
        (false, true) => 2,
    }
}

/// The permanent at the end of a chain of attachments. Those that are attached in a ring have none.
fn host(seen: &Seen, object: &ObjectView) -> Option<ObjectId> {
    const LONGEST_CHAIN: usize = 8;
    let next =
        |object: &&ObjectView| seen.object(object.attached_to?.object()?).filter(|to| seen.is_on_table(to.id.into()));
    let chain: Vec<_> = std::iter::successors(next(&object), next).take(LONGEST_CHAIN).collect();
    chain.last().filter(|_| chain.len() < LONGEST_CHAIN).map(|host| host.id)
}

/// Each pile with its first member. Objects are alike if neither the view nor the question tells them apart.
pub fn pile_up<'a>(
    objects: impl IntoIterator<Item = &'a ObjectView>,
    draft: Option<&Draft>,
    alone: &HashSet<ObjectId>,
) -> Vec<(&'a ObjectView, Vec<Entity>)> {
    let mut piles: Vec<(&ObjectView, Vec<Entity>)> = Vec::new();
    let mut similar: HashMap<_, Vec<usize>> = HashMap::new();
    for object in objects {
        let entity = Entity::Object(object.id);
        if alone.contains(&object.id) {
            piles.push((object, vec![entity]));
            continue;
        }
        let standing = draft.map(|draft| (draft.mark(&[entity]).can, draft.offers(object.id).len()));
        let places = similar.entry((object.controller, object.face.name, object.size, standing)).or_default();
        match places.iter().find(|place| *piles[**place].0 == ObjectView { id: piles[**place].0.id, ..object.clone() })
        {
            Some(place) => piles[*place].1.push(entity),
            None => {
                places.push(piles.len());
                piles.push((object, vec![entity]));
            }
        }
    }
    piles
}
