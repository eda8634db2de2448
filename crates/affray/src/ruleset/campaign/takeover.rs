//! A campaign's party in the place of one of an encounter's teams.

use crate::limits;
use crate::pack::{At, Pack};
use crate::ruleset::Rules;
use crate::ruleset::actor::member::{Member, MemberKind};
use crate::ruleset::check::Checker;
use crate::ruleset::encounter::{Encounter, check_count, check_room};

/// What a campaign brings to an encounter.
pub(crate) struct Takeover {
    pub members: Vec<Member>,
    /// As many come as there is room for.
    pub bench: Vec<Member>,
}

impl Encounter {
    /// Puts a party in the places of one team's members. Their items go too.
    pub fn hand_over(
        &mut self,
        index: usize,
        party: Takeover,
        pack: &Pack,
        rules: &Rules,
        checker: &mut Checker,
    ) {
        let team = &mut self.teams[index];
        let is_guest = |member: &&Member| member.kind == MemberKind::Guest;
        let spots: Vec<_> = team
            .members
            .iter()
            .filter(|member| !is_guest(member))
            .map(|member| member.at)
            .collect();
        let placed = party
            .members
            .into_iter()
            .enumerate()
            .map(|(place, member)| Member {
                at: *spots.get(place).or(spots.last()).unwrap_or(&None),
                ..member
            });
        team.members = placed
            .chain(team.members.iter().filter(is_guest).cloned())
            .collect();
        let guests: Vec<_> = std::mem::take(&mut team.bench)
            .iter()
            .filter(is_guest)
            .cloned()
            .collect();
        team.items = Box::default();
        let count = |members: &[Member]| members.iter().map(|member| member.count).sum::<usize>();
        let fielded: usize = self.teams.iter().map(|team| count(&team.members)).sum();
        let benched: usize = self.teams.iter().map(|team| count(&team.bench)).sum();
        let others = fielded + benched + count(&guests);
        let bench = party
            .bench
            .into_iter()
            .take(limits::ACTORS.saturating_sub(others));
        self.teams[index].bench = bench.chain(guests).collect();
        check_count(others, At::Root.key("teams"), checker);
        check_room(fielded, &self.ground, At::Root.key("teams"), checker);
        let scaling = self.written(pack).scaling.clone();
        self.weigh_teams(scaling.as_ref(), At::Root, rules, checker);
    }
}
