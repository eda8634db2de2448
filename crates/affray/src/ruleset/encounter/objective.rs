//! Ways to win besides outlasting everyone, checked.

use crate::pack;
use crate::pack::At;
use crate::ruleset::check::{Checker, SOME_TURNS};
use crate::ruleset::space::geometry::Circle;
use crate::ruleset::space::ground::Ground;

pub(crate) enum Objective {
    Down {
        leader: String,
    },
    Survive {
        round: u32,
    },
    Reach {
        place: Circle,
        actor: Option<String>,
    },
}

pub(crate) fn compile(
    written: &pack::Objective,
    at: At,
    encounter: &pack::Encounter,
    ground: &Ground,
    max_rounds: u32,
    checker: &mut Checker,
) -> Option<Objective> {
    for (key, id) in [("down", &written.down), ("actor", &written.actor)] {
        if let Some(id) = id {
            check_listed(id, at.key(key), encounter, checker);
        }
    }
    checker.needs(
        at.key("actor"),
        written.actor.is_some(),
        written.reach.is_some(),
        "`reach`",
    );
    match (&written.down, written.survive, &written.reach) {
        (Some(leader), None, None) => Some(Objective::Down {
            leader: leader.clone(),
        }),
        (None, Some(round), None) => {
            let round = checker.within(
                at.key("survive"),
                round,
                *SOME_TURNS.start()..=max_rounds as i32,
            ) as u32;
            Some(Objective::Survive { round })
        }
        (None, None, Some(area)) => {
            let at = at.key("reach");
            let place = checker.circle(at, area);
            let must_be_exact = place.radius == 0 || matches!(ground, Ground::Nowhere);
            if let Some(objection) = ground.objection(place.center).filter(|_| must_be_exact) {
                checker.error(at.key("at"), || {
                    format!("nobody can get there: {objection}")
                });
            }
            Some(Objective::Reach {
                place,
                actor: written.actor.clone(),
            })
        }
        _ => {
            checker.error(at, || {
                "give exactly one of `down`, `survive` and `reach`".into()
            });
            None
        }
    }
}

fn check_listed(id: &str, at: At, encounter: &pack::Encounter, checker: &mut Checker) {
    let members = encounter.teams.iter().flat_map(pack::Team::everyone);
    let (stems, stem) = (members.filter_map(pack::Member::stem), pack::stem_of(id));
    if !stems.clone().any(|listed| listed == stem) {
        // It may yet join, so this cannot be an error.
        checker.warn(at, || {
            format!(
                "nobody in this encounter is called `{id}`{}",
                pack::did_you_mean(id, stems)
            )
        });
    }
}
