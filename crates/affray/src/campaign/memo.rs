//! What campaigns of one pack compile over and over: the same member at the same level, and the same encounter with
//! the same party. It changes no result.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use super::error::Checked;
use super::fielding::Fielded;
use super::roster::{Companion, Roster};
use crate::ruleset::actor::Blueprint;
use crate::ruleset::actor::member::Member;
use crate::{Battle, Setup, pack};

/// A cache that holds this much starts afresh.
const MOST: usize = 4_096;
/// A map counts for more, by the memory that it takes.
const TILES_OF_AN_ENTRY: usize = 1_000;

#[derive(Default)]
pub(super) struct Memo {
    members: RefCell<Cache<IdAndLevel, Vec<(pack::Member, Member)>>>,
    /// A shortcut past `members`, from a blueprint's address to that blueprint, which is so kept alive, and its next level's.
    next_levels: RefCell<Cache<usize, Option<[Arc<Blueprint>; 2]>>>,
    /// By the addresses of the party's blueprints, which an entry therefore keeps alive.
    battles: RefCell<Cache<Vec<usize>, Party>>,
    /// One whose memory the next can take.
    spare: Cell<Option<Battle>>,
}

type IdAndLevel = (Option<String>, Option<i64>);

#[derive(Default)]
struct Party {
    blueprints: Vec<Arc<Blueprint>>,
    battles: BTreeMap<usize, Fielded>,
}

#[derive(Default)]
struct Cache<K, V> {
    entries: HashMap<K, V>,
    size: usize,
}

impl<K: Hash + Eq, V: Default> Cache<K, V> {
    /// With the cache's size, for whoever fills the entry to add to.
    fn entry(&mut self, key: K) -> (&mut V, &mut usize) {
        if self.size >= MOST {
            self.entries.clear();
            self.size = 0;
        }
        (self.entries.entry(key).or_default(), &mut self.size)
    }
}

impl Memo {
    pub fn recycle(&self, battle: Battle) {
        self.spare.set(Some(battle));
    }

    pub fn member(
        &self,
        written: &pack::Member,
        compile: impl FnOnce() -> Checked<Member>,
    ) -> Checked<Member> {
        let mut cache = self.members.borrow_mut();
        let (alike, size) = cache.entry((written.id.clone(), written.level));
        if let Some((_, known)) = alike.iter().find(|(own, _)| own == written) {
            return Ok(known.clone());
        }
        let member = compile()?;
        alike.push((written.clone(), member.clone()));
        *size += 1;
        Ok(member)
    }

    pub fn next_level(
        &self,
        before: &Member,
        compile: impl FnOnce() -> Checked<Member>,
    ) -> Checked<Member> {
        let mut cache = self.next_levels.borrow_mut();
        let (known, size) = cache.entry(Arc::as_ptr(&before.blueprint).addr());
        if let Some([_, next]) = known {
            return Ok(Member::new(&before.stem, next));
        }
        let member = compile()?;
        *known = Some([&before.blueprint, &member.blueprint].map(Arc::clone));
        *size += 1;
        Ok(member)
    }

    /// A number must always stand for the same encounter.
    pub fn fielded(
        &self,
        number: usize,
        [active, bench]: [&[&Companion]; 2],
        roster: &Roster,
        compile: impl FnOnce() -> Checked<Fielded>,
    ) -> Checked<Fielded> {
        // Those who stay behind take up room and ids.
        let is_everyone = active.len() + bench.len() == roster.len();
        let others = (!is_everyone).then(|| roster.all()).into_iter().flatten();
        let others = Vec::from_iter(others);
        let party = [active, bench, &others].into_iter().flatten();
        let marks = party
            .clone()
            .map(|own| Arc::as_ptr(&own.member.blueprint).addr() | usize::from(own.is_standing()));

        let mut key = Vec::with_capacity(2 + active.len() + bench.len() + others.len());
        key.extend([active.len(), bench.len()].into_iter().chain(marks));
        let mut cache = self.battles.borrow_mut();
        let (known, size) = cache.entry(key);
        if let Some(fielded) = known.battles.get(&number) {
            let Some(mut unstarted) = self.spare.take() else {
                return Ok(fielded.clone());
            };
            unstarted.clone_from(&fielded.setup.unstarted);
            return Ok(Fielded {
                setup: Setup { unstarted },
                ..*fielded
            });
        }
        known.blueprints = Vec::from_iter(party.map(|own| Arc::clone(&own.member.blueprint)));
        let fielded = compile()?;
        known.battles.insert(number, fielded.clone());
        let tiles = (fielded.setup.view().terrain()).map_or(0, |map| map.width() * map.height());
        *size += 1 + tiles / TILES_OF_AN_ENTRY;
        Ok(fielded)
    }
}
