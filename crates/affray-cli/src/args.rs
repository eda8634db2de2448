//! The arguments that several commands share. Doc comments on arguments are the text of `--help`.

use std::path::PathBuf;

use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::Lineup;
use clap::Args;
use clap::builder::RangedI64ValueParser;

#[derive(Args)]
pub struct PackArgs {
    /// A .toml, .json, .csv, .tsv or .xlsx file, a folder of them, an RPG Maker project, or the name of a built-in pack such as `classic`
    pub pack: PathBuf,

    /// Override one value of the pack, as in actors.ogre.stats.max_hp=250; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub overrides: Vec<String>,
}

#[derive(Args)]
pub struct FightArgs {
    #[command(flatten)]
    pub pack: PackArgs,

    /// The encounter's id or name, or several for a run, which is a campaign; may be left out when the pack has only one
    #[arg(value_name = "ENCOUNTER")]
    pub encounters: Vec<String>,
    #[command(flatten)]
    pub setup: SetupArgs,
}

#[derive(Args)]
pub struct SetupArgs {
    /// Put the party at this level
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = level())]
    level: Option<i64>,
    #[command(flatten)]
    party: PartyArgs,

    #[command(flatten)]
    pub seed: SeedArgs,

    #[command(flatten)]
    players: PlayersArgs,
}

#[derive(Args)]
pub struct PartyArgs {
    /// Who fights: some actors, as in knight,mage; or `pack` for the pack's [party]
    #[arg(long, value_name = "ACTORS", value_delimiter = ',')]
    party: Vec<String>,
}

impl SetupArgs {
    pub fn lineup(&self) -> Lineup {
        self.party.lineup().level(self.level)
    }

    pub fn players(&self) -> AiPlayers {
        self.players.players()
    }
}

impl PartyArgs {
    pub fn lineup(&self) -> Lineup {
        Lineup::new().party(self.party.iter().map(|id| id.trim()))
    }
}

pub fn level() -> RangedI64ValueParser {
    RangedI64ValueParser::new().range(1..=affray::limits::LEVEL.into())
}

#[derive(Args)]
pub struct SeedArgs {
    /// The seed of the dice; without it, one is picked and printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct PlayersArgs {
    /// Who plays a team: rules (its own AI), attack (only its basic attack), greedy (the most damage, and healing when it pays), random, search, or search:N with N playouts a decision; may be repeated
    #[arg(long, value_name = "TEAM=AI", value_parser = player)]
    ai: Vec<(String, AiPlayer)>,
}

impl PlayersArgs {
    pub fn players(&self) -> AiPlayers {
        self.ai.iter().cloned().collect()
    }
}

fn player(text: &str) -> Result<(String, AiPlayer), String> {
    let (team, player) = text
        .rsplit_once('=')
        .ok_or("expected TEAM=AI, such as party=search")?;
    Ok((
        team.into(),
        player.parse().map_err(|error| format!("{error}"))?,
    ))
}
