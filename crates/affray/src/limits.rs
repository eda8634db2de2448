//! The sizes that Affray promises to handle. Anything past one is refused with a message, unless it says
//! otherwise. A later version may raise a limit, and never lowers one.

/// The newest pack `format` that this version reads.
pub const PACK_FORMAT: i64 = 1;
/// The largest stat, HP, resource or power, in either direction. Effective stats stop here too.
pub const STAT: i32 = 1_000_000_000;
/// The most that one hit or heal can come to; a larger result counts as this.
pub const AMOUNT: i64 = 1_000_000_000_000;
/// Actors in one battle, counting benches and everyone who joins later.
pub const ACTORS: usize = 1_000;
/// Entries in one pack, over all of its tables.
pub const ENTRIES: usize = 100_000;
/// Items in one list or table inside an entry, such as an actor's skills.
pub const LIST: usize = 10_000;
/// Different stats that a pack names, besides the engine's own. Further ones are only handed back.
pub const STAT_NAMES: usize = 10_000;
/// Damage types in one pack.
pub const DAMAGE_TYPES: usize = 1_000;
/// The largest `max_rounds`, duration, cooldown or PP.
pub const TURNS: u32 = 1_000_000;
/// The largest percent that multiplies, such as a chart entry or a capture bonus.
pub const MULTIPLIER: i32 = 1_000_000;
/// Bytes in all the files of one pack.
pub const PACK_BYTES: usize = 32 << 20;
/// Values in all the files and overrides of one pack. A list or a table is one, and so is each thing in it.
pub const VALUES: usize = 2_000_000;
/// What the values of one pack, save or replay weigh together. A plain value weighs 1, and those that take more
/// memory, such as an entry or a member, weigh more.
pub const WEIGHT: usize = 4_500_000;
/// Values in one command or one of a session's requests, besides a pack in it.
pub const COMMAND_VALUES: usize = 500_000;
/// Filled cells in all the sheets of one pack.
pub const CELLS: usize = 1_000_000;
/// Bytes that all the workbooks of one pack unzip to.
pub const UNZIPPED_BYTES: u64 = 64 << 20;
/// Tabs of one workbook, besides those that are set aside by their names.
pub const TABS: usize = 256;
/// Characters in one header of a sheet.
pub const HEADER_LENGTH: usize = 200;
/// Keys in one dotted header.
pub const HEADER_KEYS: usize = 12;
/// How deeply lists and tables may nest in a file.
pub const NESTING: usize = 64;
/// Errors listed for one pack, and warnings likewise. Further errors are counted.
pub const DIAGNOSTICS: usize = 200;

/// The largest coordinate or distance, in either direction.
pub const DISTANCE: i32 = 100_000;
/// Tiles along one side of a map.
pub const MAP_SIDE: usize = 512;
/// Skills used in one turn, and the most turns that one skill can take or hold as charge.
pub const SKILLS_PER_TURN: usize = 1_000;
/// Extra turns that effects give in one round.
pub const EXTRA_TURNS: u32 = 100;
/// The size of a priority in a declared round.
pub const PRIORITY: i32 = 10_000;
/// Finished rounds that a battle can remember.
pub const HISTORY: usize = 1_000;
/// How deeply reactions may set off other reactions before the chain is cut.
pub const CHAIN_DEPTH: u32 = 16;
/// Reactions that one first reaction may lead to before the chain is cut.
pub const CHAIN_LENGTH: u32 = 1_024;
/// `downed` triggers that one downing may lead to before the row is cut.
pub const DOWNINGS: usize = 4_096;

/// The highest level.
pub const LEVEL: i32 = 10_000;
/// The weight of a place's encounter, and its mean steps from one to the next.
pub const ROUTE_WEIGHT: i32 = 10_000;
/// The fights at one stop of a route.
pub const ROAMED_FIGHTS: i32 = 10_000;
/// A route's new tries at one stop, and its further fights before each.
pub const RETRIES: i32 = 1_000;
/// Stacks of one status.
pub const STACKS: u32 = 1_000;
/// Hits of one effect on one target.
pub const HITS: i32 = 100;
/// Entries in a pack's `stats` table.
pub const STAT_RULES: usize = 1_000;
/// Characters in one formula.
pub const FORMULA_LENGTH: usize = 1_000;
/// Characters in the named formulas that one formula calls, counted at each call.
pub const CALLED_LENGTH: usize = 20_000;
/// The same for all of a pack's formulas together.
pub const ALL_CALLED_LENGTH: usize = 12_000_000;
/// How deeply brackets, calls and conditionals may nest in a formula.
pub const FORMULA_DEPTH: usize = 32;
/// Dice in one throw, such as `100d6`.
pub const DICE: u32 = 100;
/// Sides of one die.
pub const DIE_SIDES: u32 = 1_000_000;

/// Members of a party.
pub const ROSTER: usize = 100_000;
/// Level curves in one pack.
pub const CURVES: usize = 100;
/// Lines that one roll of a loot table may come to, those of the tables within it included.
pub const LOOT_LINES: u64 = 100_000;
/// How deeply loot tables may nest.
pub const LOOT_DEPTH: usize = 32;
/// Commands that reactors may give in answer to one.
pub const REACTOR_COMMANDS: usize = 1_024;
/// The newest format of saves and replays that this version reads, and the one it writes.
pub const SAVE_FORMAT: u64 = 2;
/// Bytes in a save or a replay.
pub const SAVE_BYTES: usize = 64 << 20;
/// Commands that can be undone in a row.
pub const UNDO: usize = 256;
/// The latest time that a host can set a battle's clock to, in milliseconds: over 30,000 years.
pub const CLOCK: i64 = 1_000_000_000_000_000;
/// Characters in one template.
pub const TEMPLATE_LENGTH: usize = 1_000;
/// Playouts for one decision of the search AI.
pub const PLAYOUTS: u32 = 1_000_000;
/// Battles in one balance test.
pub const TEST_BATTLES: i32 = 1_000_000_000;
/// Bytes that the events of one command may come to, with their sentences, wherever Affray keeps them.
pub const COMMAND_BYTES: usize = 16 << 20;
/// Entries that one campaign has defined at run time, and not undefined.
pub const DEFINITIONS: usize = 2_000;
