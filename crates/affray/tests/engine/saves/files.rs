//! A save is written whole or not at all, and never over what could not be read.

use std::fs;
use std::path::Path;

use affray::{Battle, Save, limits};
use tempfile::tempdir;

use super::{cellar, expedition, skirmish};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn opening() -> Save {
    Battle::start(&cellar(), "cellar", 7, &mut ())
        .unwrap()
        .save()
}

#[test]
fn a_save_replaces_an_empty_file_or_its_own_kind_and_leaves_nothing_else() {
    let folder = tempdir().unwrap();
    let (new, empty) = (
        folder.path().join("new é.json"),
        folder.path().join("empty"),
    );
    fs::write(&empty, "").unwrap();
    for save in [opening(), skirmish().save()] {
        for path in [&new, &empty] {
            save.write(path).unwrap();
            assert_eq!(Save::read(path).unwrap(), save);
        }
    }
    assert_eq!(names_in(folder.path()).len(), 2);
}

#[test]
fn what_is_unreadable_or_of_another_kind_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let (path, text) = (folder.path().join("slot"), opening().to_json());
    for (old, cause) in [
        (expedition().save().to_json(), "it holds a campaign"),
        (text[..50].into(), "cut short"),
        (text.replace("\"hp\":50", "\"hp\":99"), "has been edited"),
        (r#"{ "affray": "battle", "format": 999 }"#.into(), "newer"),
        ("{}".into(), "not an Affray save"),
        ("Dear diary".into(), "is not a save"),
    ] {
        fs::write(&path, &old).unwrap();
        let error = skirmish().save().write(&path).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.code(), "would_overwrite");
        assert!(
            message.starts_with(path.to_str().unwrap()) && message.contains(cause),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
        assert_eq!(names_in(folder.path()), ["slot"]);
    }
}

#[test]
fn a_path_that_cannot_be_used_is_named_with_the_cause() {
    let folder = tempdir().unwrap();
    let missing = folder.path().join("nowhere/slot");
    for error in [
        Save::read(&missing).unwrap_err(),
        opening().write(&missing).unwrap_err(),
    ] {
        assert_eq!(error.code(), "save_io");
        assert_eq!(
            error.to_string(),
            format!("{}: no such file or folder", missing.display())
        );
    }
    assert_eq!(Save::read(folder.path()).unwrap_err().code(), "save_io");
    assert!(
        opening()
            .write(folder.path())
            .unwrap_err()
            .to_string()
            .contains("it is not a file")
    );
    // This fails only at the last step, when the temporary file is there already.
    assert_eq!(
        opening()
            .write(folder.path().join("slot/"))
            .unwrap_err()
            .code(),
        "save_io"
    );
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
fn a_huge_file_is_neither_read_whole_nor_overwritten() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("film");
    fs::File::create(&path)
        .unwrap()
        .set_len(2 * limits::SAVE_BYTES as u64)
        .unwrap();
    assert_eq!(Save::read(&path).unwrap_err().code(), "save_too_large");
    assert_eq!(
        opening().write(&path).unwrap_err().code(),
        "would_overwrite"
    );
}

#[test]
fn a_read_only_save_is_left_as_it_is() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("slot");
    opening().write(&path).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        skirmish()
            .save()
            .write(&path)
            .unwrap_err()
            .to_string()
            .contains("it is read-only")
    );
    assert_eq!(Save::read(&path).unwrap(), opening());
}

#[cfg(unix)]
#[test]
fn the_old_file_is_never_written_into_and_its_links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [path, link, old] = ["slot", "link", "old"].map(|name| folder.path().join(name));
    opening().write(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(&path, &old).unwrap();
    symlink(&path, &link).unwrap();

    skirmish().save().write(&link).unwrap();
    assert_eq!(Save::read(&old).unwrap(), opening());
    assert_eq!(Save::read(&path).unwrap(), skirmish().save());
    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o640
    );
}
