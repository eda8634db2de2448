//! Why something cannot be a target, be used or be stood on. A refusal holds the English, and its data the key.

macro_rules! reasons {
    ($($name:ident = $key:literal, $english:literal;)*) => {
        $(pub(crate) const $name: &str = $english;)*

        pub(super) const TEMPLATES: &[super::wording::Usual] = &[$((concat!("because_", $key), $english, "")),*];
    };
}

reasons! {
    STANDING = "standing", "it is standing";
    DOWNED = "downed", "it is downed";
    BENCHED = "benched", "it is on the bench";
    CAPTURED = "captured", "it has been captured";
    LEFT = "left", "it has left the battle";
    FLED = "fled", "it has fled";
    FULL_HP = "full_hp", "it is at full HP";
    ENEMY = "enemy", "it is an enemy";
    ALLY = "ally", "it is an ally";
    FORBIDDEN = "forbidden", "a rule of the game forbids it";
    OTHER_TEAM = "other_team", "it is on another team";
    ON_FIELD = "on_field", "it is already on the field";
    TRAPPED = "trapped", "a rule of the game keeps the other on the field";
    CLAIMED = "claimed", "it is to come in for another";
    ALREADY_ACTIVE = "already_active", "it is already active";
    LEAVER_INACTIVE = "leaver_inactive", "the one who is to leave is not active";
    NO_FREE_CAPTURE = "no_free_capture", "in this game it takes an item or a skill";
    NO_USE_IN_BATTLE = "no_use_in_battle", "it has no use in battle";
    CONDITION_FAILS = "condition_fails", "its condition does not hold";
    TEAM_FULL = "team_full", "no more can join this team";
    ROSTER_FULL = "roster_full", "the roster is full";
    NO_ESCAPE = "no_escape", "there is no escape from this battle";
    NO_POSITIONS = "no_positions", "this battle has no positions";
    OUT_OF_BOUNDS = "out_of_bounds", "it is out of bounds";
    BETWEEN_TILES = "between_tiles", "on a map, a position is two whole numbers";
    OFF_MAP = "off_map", "it is off the map";
    WALL = "wall", "it is inside a wall";
    BARRED = "barred", "that ground is not for its kind";
    TAKEN = "taken", "someone else is there";
    NOBODY_ACTIVE = "nobody_active", "no member is active";
    ALL_DOWNED = "all_downed", "every member is downed";
}

/// As in `full_hp`.
pub(crate) fn key_of(english: &str) -> Option<&'static str> {
    let (key, ..) = TEMPLATES.iter().find(|own| own.1 == english)?;
    key.strip_prefix("because_")
}
