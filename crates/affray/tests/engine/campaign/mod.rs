//! Campaigns: the party, and all that outlives a battle.

mod camp;
mod capture;
mod carrying;
mod changing;
mod commands;
mod fielding;
pub mod game;
mod goods;
mod growth;
mod large_roster;
mod loading;
mod loot;
mod manual;
mod menus;
mod party;
mod properties;
mod reactors;
mod rewards;

use game::Game;
