//! Movement settings, checked. Every motion comes down to a band of distances to get into.

use crate::pack::{self, At, Destination, Manoeuvres, Motion};
use crate::ruleset::check::Checker;
use crate::ruleset::recall::Recall;
use crate::ruleset::skill::conditions::{self, Conditions};
use crate::ruleset::space::geometry::{Band, Spot, UNLIMITED};
use crate::ruleset::space::tiles;
use crate::ruleset::{Rules, SkillId};

pub(crate) struct Movement {
    pub rate: i32,
    /// Whether its two movements share the rate, and neither ends its acting.
    pub is_any_order: bool,
    pub jump: i32,
    /// Empty when that movement is switched off.
    pub before: Box<[Manoeuvre]>,
    pub after: Box<[Manoeuvre]>,
}

pub(crate) struct Manoeuvre {
    pub course: Course,
    pub points: Box<[Spot]>,
    pub when: Conditions,
    pub skills: Box<[SkillId]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub destination: Destination,
    pub motion: Motion,
    /// For the motions that keep a distance.
    pub band: Band,
}

impl Course {
    pub fn new(destination: Destination, motion: Motion, distance: i32, range: Band) -> Self {
        let band = match motion {
            Motion::Towards | Motion::Away | Motion::InRange => Band::up_to(0),
            Motion::ToDistance => Band {
                min: distance,
                max: distance,
            },
            Motion::TowardsUpToDistance => Band::up_to(distance),
            Motion::AwayUpToDistance => Band {
                min: distance,
                max: UNLIMITED,
            },
            Motion::WithinDistanceRange => range,
        };
        Self {
            destination,
            motion,
            band,
        }
    }
}

impl Movement {
    pub fn recall(&self) -> Recall {
        self.before
            .iter()
            .chain(&self.after)
            .map(|manoeuvre| manoeuvre.when.recall())
            .collect()
    }
}

pub(crate) fn compile(
    written: &pack::Movement,
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Movement {
    let rate = checker.distance(at.key("rate"), written.rate.unwrap_or(1.0));
    let jump = checker.within(
        at.key("jump"),
        written.jump.unwrap_or(1),
        0..=2 * tiles::MOST,
    );
    let mut stage = |key, own: &Option<Manoeuvres>, moves: bool| -> Box<[Manoeuvre]> {
        let (at, usual) = (at.key(key), Manoeuvres::from(moves));
        let listed = checker.list(at, own.as_ref().unwrap_or(&usual).0.iter().enumerate());
        listed
            .map(|(index, written)| manoeuvre(written, at.index(index), rules, checker))
            .collect()
    };
    Movement {
        rate,
        jump,
        is_any_order: written.any_order.unwrap_or_default(),
        before: stage("before", &written.before, true),
        after: stage("after", &written.after, false),
    }
}

fn manoeuvre(written: &pack::Manoeuvre, at: At, rules: &Rules, checker: &mut Checker) -> Manoeuvre {
    let motion = written.motion.unwrap_or_default();
    let keeps_distance = matches!(
        motion,
        Motion::ToDistance | Motion::TowardsUpToDistance | Motion::AwayUpToDistance
    );
    if keeps_distance {
        checker.required(at.key("distance"), written.distance);
    }
    checker.needs(
        at.key("distance"),
        written.distance.is_some(),
        keeps_distance,
        "a `motion` that keeps one distance",
    );
    let bounds = [
        ("min", written.min.is_some()),
        ("max", written.max.is_some()),
    ];
    checker.all_need(
        at,
        &bounds,
        motion == Motion::WithinDistanceRange,
        "`motion = \"within_distance_range\"`",
    );
    let distance = checker.distance(at.key("distance"), written.distance.unwrap_or_default());
    let range = checker.band(at, written.min, written.max);
    let at_points = at.key("points");
    let points = checker.list(at_points, written.points.iter().enumerate());

    Manoeuvre {
        course: Course::new(
            written.destination.unwrap_or_default(),
            motion,
            distance,
            range,
        ),
        points: points
            .map(|(index, &point)| checker.spot(at_points.index(index), point))
            .collect(),
        skills: checker
            .find_all(at.key("skills"), "skill", &written.skills, &rules.skills)
            .into(),
        when: conditions::compile_untargeted(written.when.as_ref(), at.key("when"), rules, checker),
    }
}
