//! The stats that the editor's parameters and traits become. Each has its name in scripts, and then its name in the pack.

pub(crate) const PARAMS: [(&str, &str); 8] = [
    ("mhp", "max_hp"),
    ("mmp", "max_mp"),
    ("atk", "atk"),
    ("def", "def"),
    ("mat", "matk"),
    ("mdf", "mdef"),
    ("agi", "agi"),
    ("luk", "luk"),
];

/// In percent.
pub(crate) const ADDED_RATES: [(&str, &str); 10] = [
    ("hit", "hit_rate"),
    ("eva", "evasion"),
    ("cri", "critical_rate"),
    ("cev", "critical_evasion"),
    ("mev", "magic_evasion"),
    ("mrf", "reflection"),
    ("cnt", "counter"),
    ("hrg", "hp_regen"),
    ("mrg", "mp_regen"),
    ("trg", "tp_regen"),
];

/// Out of 10,000.
pub(crate) const MULTIPLIED_RATES: [(&str, &str); 10] = [
    ("tgr", "target_rate"),
    ("grd", "guard_rate"),
    ("rec", "recovery_rate"),
    ("pha", "item_rate"),
    ("mcr", "mp_cost_rate"),
    ("tcr", "tp_rate"),
    ("pdr", "physical_rate"),
    ("mdr", "magical_rate"),
    ("fdr", "floor_rate"),
    ("exr", "xp_rate"),
];

pub(crate) fn stat_at(all: &[(&str, &'static str)], index: i64) -> Option<&'static str> {
    Some(all.get(usize::try_from(index).ok()?)?.1)
}
