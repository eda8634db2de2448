//! Quick digests, by which a forecast tells whether two of its runs, or two of its targets, are alike.

use std::hash::{Hash, Hasher};

use super::{ActorId, Fighter, Holder, State};

/// One multiplication a number. A library's hasher takes longer over these few numbers than the hit that made them.
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        let rest = (rest.iter()).fold(0, |word, &byte| word << 8 | u64::from(byte));
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !bytes.len().is_multiple_of(8) {
            self.write_u64(rest);
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}

impl State {
    /// Of all that a skill can change, and of `more`.
    pub fn digest(&self, more: impl Hash) -> u64 {
        let mut mixer = Mixer(0);
        let Self {
            fighters,
            slots,
            context,
            verdict,
            variables,
            stock,
            arrivals,
            shared,
            numbers,
            rolls,
            order,
            extra_turns,
            relaid,
            // Each fighter's share of these is taken with it.
            statuses: _,
            other_resources: _,
            // These follow from the rest, or no effect reads them.
            broadcast: _,
            shifted_stats: _,
            sides: _,
            phase: _,
            round: _,
            turns: _,
            turn: _,
            is_unsettled: _,
            has_vacancies: _,
            has_expiring: _,
            marks: _,
            threats: _,
            records: _,
            history: _,
            choices: _,
            shown: _,
        } = self;
        (
            more,
            slots,
            context,
            verdict,
            &variables.entries,
            stock,
            (arrivals.len(), extra_turns, order.next),
            &numbers.entries,
            rolls,
        )
            .hash(&mut mixer);
        for cell in relaid.0.iter().flat_map(|grid| &grid.cells) {
            cell.kind.hash(&mut mixer);
        }
        for &list in shared {
            self.statuses[list].hash(&mut mixer);
        }
        for fighter in fighters {
            self.describe(fighter, &mut mixer);
        }
        mixer.finish()
    }

    /// Of all that tells one actor from a copy of it.
    pub fn digest_of(&self, actor: ActorId) -> u64 {
        let (mut mixer, fighter) = (Mixer(0), &self[actor]);
        self.describe(fighter, &mut mixer);
        let variables = self.variables.entries.iter();
        for (_, name, value) in variables.filter(|entry| entry.0 == Some(actor)) {
            (name, value).hash(&mut mixer);
        }
        for ((site, number), value) in &self.numbers.entries {
            if site.holder == Holder::Actor(actor) {
                (site.via, number, value).hash(&mut mixer);
            }
        }
        // A status that it gave may treat it as no copy is treated.
        let given = self
            .fighters
            .iter()
            .flat_map(|other| &self.statuses[other.statuses]);
        let is_source = given
            .chain(self.shared.iter().flat_map(|&list| &self.statuses[list]))
            .any(|held| held.source == Some(actor));
        is_source.then_some(actor).hash(&mut mixer);
        (fighter.stats, fighter.turns, &self.slots[fighter.slots]).hash(&mut mixer);
        mixer.finish()
    }

    fn describe(&self, fighter: &Fighter, mixer: &mut Mixer) {
        let Fighter {
            hp,
            team,
            place,
            main_resource,
            other_resources,
            statuses,
            spot,
            is_leaving,
            is_interrupted,
            was_felled,
            nudge,
            is_spared,
            last_skill,
            facing,
            line,
            // These follow from the rest, or no effect reads or changes them.
            extras: _,
            is_source: _,
            using: _,
            stats: _,
            shifted_stats: _,
            slots: _,
            turns: _,
            acts_from: _,
            rank: _,
            is_vacancy: _,
            bank: _,
            times_targeted: _,
            is_worthless: _,
            arrived_for: _,
            captured_by: _,
            acted_on_turn: _,
        } = *fighter;
        let flags = [
            place as u8,
            u8::from(is_leaving) | u8::from(is_spared) << 1,
            is_interrupted.into(),
            was_felled.into(),
        ];
        [
            hp,
            main_resource.amount,
            spot.x,
            spot.y,
            team.0.into(),
            i32::from_le_bytes(flags),
        ]
        .hash(mixer);
        (
            &self.statuses[statuses],
            &self.other_resources[other_resources],
        )
            .hash(mixer);
        (nudge, last_skill, facing, line).hash(mixer);
    }
}
