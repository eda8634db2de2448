//! What stands out among the party's skills, items and pieces.

use affray::pack::Pack;

use super::{Worth, WorthKind, WorthRow};
use crate::findings::{FindingKind, GameFinding};
use crate::numbers::brief_percent;

const DOMINANT: f64 = 0.25;

impl Worth {
    pub(crate) fn label<'a>(&'a self, row: &'a WorthRow) -> crate::played::names::Label<'a> {
        match row.kind {
            WorthKind::Skill => self.played.names.skill(&row.id),
            _ => self.played.names.good(&row.id),
        }
    }

    pub(super) fn useless(&self, row: &WorthRow) -> GameFinding {
        let why = match row.uses {
            Some(0.0) => "it is never used".into(),
            _ if row.high < 0.0 => format!(
                "the party wins {} more of its battles without it",
                brief_percent(-row.worth)
            ),
            _ => "the party does as well without it".into(),
        };
        FindingKind::Useless.about(
            &row.id,
            format!("{} is useless here: {why}", self.label(row).quoted()),
        )
    }

    /// Whoever has only one skill needs it, and that is no news.
    pub(super) fn dominant(&self, setups: &[affray::Setup]) -> Option<GameFinding> {
        let members = || {
            setups
                .iter()
                .flat_map(|setup| setup.view().party().actors())
        };
        let is_sole = |row: &&WorthRow| {
            row.kind == WorthKind::Skill
                && members().all(|own| own.skill(&row.id).is_none() || own.skills().count() == 1)
        };
        let mut choices = self.entries.iter().filter(|row| !is_sole(row));
        let (best, next) = (choices.next()?, choices.next()?);
        // In a close fight everything is needed, and what stands out is how the damage is dealt.
        let each_use = |row: &WorthRow| {
            row.damage_share
                .zip(row.uses)
                .map_or(0.0, |(share, uses)| share / uses.max(f64::MIN_POSITIVE))
        };
        let share = best.damage_share.unwrap_or(0.0);
        let outshines = share > 0.5
            && (self.entries.iter())
                .all(|other| other.id == best.id || each_use(best) >= 2.0 * each_use(other));
        let why = match best.worth >= 3.0 * next.worth {
            true => format!(
                "the next best, {}, {:.0}",
                self.label(next).quoted(),
                next.worth * 100.0 + 0.0
            ),
            false => outshines
                .then(|| format!("deals {} of the party's damage", brief_percent(share)))?,
        };
        let message = format!(
            "{} is dominant: it is worth {:.0} points of the win rate, and {why}",
            self.label(best).quoted(),
            best.worth * 100.0
        );
        (best.low >= DOMINANT).then(|| FindingKind::Dominant.about(&best.id, message))
    }
}

/// Running away is not meant to win.
pub(super) fn is_escape(pack: &Pack, id: &str) -> bool {
    let skill = pack.skills.get(id).or_else(|| pack.items.get(id));
    skill.is_some_and(|own| {
        own.effects
            .iter()
            .map(|effect| effect.effect)
            .chain([own.effect])
            .any(|kind| kind == Some(affray::pack::EffectKind::Escape))
    })
}
