use super::Table;

fn moor(ground: &str, far: u32) -> Table {
    let pack = format!(
        r#"
        skills.shoot = {{ name = "Shoot", effect = "physical", power = 4, range = 3 }}
        actors.archer = {{ name = "Archer", stats = {{ max_hp = 20, initiative = 5 }}, skills = ["shoot"], movement = 3 }}
        actors.post = {{ name = "Post", stats.max_hp = 20, movement = 0 }}
        [encounters.moor]
        {ground}
        teams = [
          {{ id = "scouts", control = "player", members = [{{ actor = "archer", at = [0, 0] }}] }},
          {{ id = "posts", members = [{{ actor = "post", at = [5, 0] }}, {{ actor = "post", at = [{far}, 1] }}] }},
        ]
        "#
    );
    Table::of(&pack, "")
}

const MAP: &str = r#"map = "........\n#~......""#;

#[test]
fn a_map_shows_the_reachable_tiles_and_what_can_be_hit_from_them() {
    let mut table = moor(MAP, 7);
    table
        .point("Shoot")
        .shows("Unavailable")
        .shows("A ∘ ∘ ∘ · P · ·");
    table
        .press("m")
        .shows("A • • • · P")
        .shows("██•~• · · · · p");
    table
        .press("Right")
        .shows("From there, nobody is in reach.");
    table
        .press("Right")
        .shows("A • ◆ •")
        .shows("From there, Shoot reaches Post 1.");
    table
        .press("Enter")
        .shows("Archer moves from [0, 0] to [2, 0].")
        .shows("Move 1 left");
    table
        .pick(&["Shoot"])
        .point("Post 2")
        .shows("Unavailable: Shoot does not reach Post 2");
    assert_eq!(table.pick(&["Post 1"]).hp("post#1"), 16);
}

#[test]
fn a_place_out_of_reach_moves_the_actor_as_near_as_it_can_get() {
    moor(MAP, 7)
        .press("m Tab")
        .shows("Move to [3, 0] nearest in reach");
    for ground in ["bounds.max = [12, 12]", ""] {
        let mut table = moor(ground, 7);
        // Three fifths of the way to [4, 3].
        table
            .press("m llll jjj Enter")
            .shows("Archer moves from [0, 0] to [2.4, 1.8].");
    }
}

#[test]
fn a_large_map_scrolls_with_the_cursor_and_marks_those_out_of_sight_on_its_frame() {
    let row = ".".repeat(200);
    let mut table = moor(
        &format!("map = \"{}\"", format!("{row}\\n").repeat(100)),
        199,
    );
    table.press("m").shows("│ A • • • · P").lacks("· p │");
    table
        .press("Tab Tab")
        .shows("[199, 1]")
        .shows("· p │")
        .lacks("A • •");
}

#[test]
fn in_a_team_phase_the_player_says_who_goes_next_and_esc_takes_that_back() {
    let mut table = Table::built_in("skirmish customs_house --seed 7");
    table
        .shows("Who goes next?")
        .pick(&["Surgeon"])
        .shows("Surgeon's turn");
    table.press("Esc").pick(&["Archer"]).shows("Archer's turn");
}

#[test]
fn a_wall_shelters_what_lies_behind_it_from_the_marks_of_a_range_and_a_blast() {
    let pack = r#"
        skills.bomb = { name = "Bomb", effect = "physical", power = 4, range = 9, blast = 2 }
        actors.imp = { name = "Imp", stats = { max_hp = 20, initiative = 5 }, skills = ["bomb"] }
        actors.post = { name = "Post", stats.max_hp = 20 }
        encounters.hall.map = ".....#..\n.....#.."
        encounters.hall.teams = [
          { id = "imps", control = "player", members = [{ actor = "imp", at = [0, 0] }] },
          { id = "posts", members = [{ actor = "post", at = [4, 0] }] },
        ]"#;
    let mut table = Table::of(pack, "");
    table.point("Bomb").shows("I ∘ ∘ ∘ P ██· ·");
    table
        .pick(&["Bomb"])
        .shows("I ∘ × × P ██· ·")
        .shows("∘ ∘ ∘ × × ██· ·");
}
