//! What a designer would want pointed out about a route.

use super::figures::{StopKind, StopRow};
use crate::findings::{FindingKind, GameFinding};
use crate::numbers::{brief_percent, count, counted};
use crate::played::names::Names;
use affray::internal::SharedSort;

const WALL: f64 = 0.2;
const TRIVIAL_HP: f64 = 0.05;
const TRIVIAL_FIGHTS: f64 = 3.0;

pub(super) fn of(stops: &[StopRow], names: &Names) -> Vec<GameFinding> {
    let label = |position: usize| {
        format!(
            "{} at stop {}",
            names.stop(&stops[position].stop).quoted(),
            position + 1
        )
    };
    let reached =
        (stops.iter().enumerate()).filter(|(_, row)| row.reached > 0 && row.kind != StopKind::End);
    let mut findings = Vec::new();
    for (position, row) in reached.clone() {
        let mut find =
            |kind: FindingKind, message| findings.push((position, kind.about(&row.stop, message)));
        let stop = label(position);
        // A few who were unlucky make no wall.
        if row.first_try.rate < WALL && row.first_try.high < 0.5 {
            let [first, ever] = [row.first_try.rate, row.passed].map(brief_percent);
            let level = row.level;
            find(
                FindingKind::Wall,
                format!(
                    "{stop} is a wall: at level {level:.1}, {first} get past it at the first try, and {ever} in the end"
                ),
            );
        }
        if row.grinding_median > 0 {
            let (usual, worst) = (
                counted(row.grinding_median, "more fight"),
                count(row.grinding_high),
            );
            let after = match stops.get(position + 1).filter(|next| next.reached > 0) {
                Some(next) => format!(
                    "they come at level {:.1}, and leave at {:.1}",
                    row.level, next.level
                ),
                None => "even so, nobody gets past it".into(),
            };
            find(
                FindingKind::Grinding,
                format!(
                    "{stop} takes grinding: {usual} as a rule, and {worst} for the unlucky; {after}"
                ),
            );
        }
        if row.short_of_gold >= 0.5 {
            let (share, amount) = (
                brief_percent(row.short_of_gold),
                count(row.shortfall.round() as u64),
            );
            find(
                FindingKind::ShortOfGold,
                format!(
                    "The gold does not last: {share} cannot pay for all that they want in {stop}, and are {amount} short"
                ),
            );
        }
    }

    let is_trivial = |row: &StopRow| row.first_try.rate >= 0.995 && row.hp_lost < TRIVIAL_HP;
    let fought = Vec::from_iter(reached.filter(|(_, row)| row.kind.has_fights()));
    for stretch in fought.chunk_by(|one, next| is_trivial(one.1) == is_trivial(next.1)) {
        let fights: f64 = stretch.iter().map(|(_, row)| row.fights).sum();
        let ((first, row), (last, _)) = (stretch[0], stretch[stretch.len() - 1]);
        if is_trivial(row) && fights.round() >= TRIVIAL_FIGHTS {
            let hp_lost = stretch
                .iter()
                .map(|(_, row)| row.hp_lost * row.fights)
                .sum::<f64>()
                / fights;
            let stretch = if first == last {
                label(first)
            } else {
                format!("The stretch from {} to {}", label(first), label(last))
            };
            let message = format!(
                "{stretch} is trivial: {fights:.0} fights are won, and each costs {} of the party's HP",
                brief_percent(hp_lost)
            );
            findings.push((first, FindingKind::Trivial.about(&row.stop, message)));
        }
    }
    findings.shared_sort_by_key(|&(position, _)| position);
    findings.into_iter().map(|(_, finding)| finding).collect()
}
