//! Whose menu is on show, when several of the player's actors have one: in a declared round, or out of turn.

use affray::{ActorId, ActorView, Decision, LegalActions};

use super::App;

#[derive(Default)]
pub struct OpenMenus {
    /// The player's actors who have a menu besides the one that the battle asks for.
    pub others: Vec<ActorId>,
    /// The one of them whose menu is on show.
    pub focus: Option<ActorId>,
    /// Whether the AI's turn is being held, so that one of them can act first.
    pub is_offer: bool,
    /// The last turn that the player let the AI take: whose it was, and how many they had had.
    waived: Option<(ActorId, u32)>,
}

fn has_usable(legal: &LegalActions) -> bool {
    let items = legal.items.iter().map(|item| &item.usage);
    (legal.skills.iter().chain(items)).any(|option| option.refusal.is_none())
}

impl App {
    /// The actor whose menu or move is on show.
    pub fn actor(&self) -> Option<ActorView<'_>> {
        let battle = self.battle().filter(|_| self.playback.is_none())?;
        (self.menus.focus).map_or(battle.waiting_for(), |focus| battle.actor(focus))
    }

    /// After the battle has changed.
    pub(super) fn find_menus(&mut self) {
        let waived = self.menus.waived;
        self.menus = self.menus_now().unwrap_or_default();
        self.menus.waived = waived;
    }

    fn menus_now(&self) -> Option<OpenMenus> {
        let battle = (self.battle()).filter(|_| self.playback.is_none() && !self.is_watching())?;
        let (legal, awaited) = (battle.legal_actions()?, battle.waiting_for()?);
        // The question of who goes next leaves no room for the awaited actor's own skills.
        let is_between = matches!(legal.decision, Decision::Activation | Decision::Time);
        let own = (is_between && has_usable(&legal)).then_some(&legal.actor);
        let others = (legal.others.iter().chain(own)).filter_map(|id| battle.actor(id));
        let others = others.filter(|other| self.is_players(other.team()));
        let mut others = Vec::from_iter(others.map(ActorView::handle));
        others.sort();
        let is_offer = !others.is_empty()
            && !self.is_players(awaited.team())
            && legal.decision == Decision::Turn
            && !battle.view().is_declaring()
            && self.menus.waived != Some((awaited.handle(), awaited.turns()));
        Some(OpenMenus {
            focus: others.first().copied().filter(|_| is_offer),
            others,
            is_offer,
            waived: None,
        })
    }

    pub(super) fn focus_on(&mut self, focus: Option<ActorId>) {
        self.menus.focus = focus;
        self.open_top();
    }

    pub fn can_switch(&self) -> bool {
        self.ai_actor().is_none() && self.menus.others.len() > usize::from(self.menus.is_offer)
    }

    /// Goes round the player's menus, in the order of the teams.
    pub(super) fn switch_actor(&mut self, by: isize) {
        let awaited = self.battle().and_then(|battle| battle.waiting_for());
        let Some(awaited) = awaited.map(ActorView::handle).filter(|_| self.can_switch()) else {
            return;
        };
        let mut menus = Vec::from_iter(self.menus.others.iter().copied().map(Some));
        menus.extend((!self.menus.is_offer).then_some(None));
        menus.sort_by_key(|menu| (menu.unwrap_or(awaited), menu.is_some()));
        let at = menus.iter().position(|&menu| menu == self.menus.focus);
        let next = (at.unwrap_or(0) as isize + by).rem_euclid(menus.len() as isize);
        self.focus_on(menus[next as usize]);
    }

    /// Lets the AI take the turn that was being held.
    pub(super) fn waive(&mut self) {
        let awaited = self.battle().and_then(|battle| battle.waiting_for());
        self.menus.waived = awaited.map(|actor| (actor.handle(), actor.turns()));
        self.show_top();
        self.step();
    }
}
