//! The Game Master's PIN: what it may be, how it is kept, and the waits after wrong tries.

use affray_chores::Household;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use jiff::Timestamp;

use crate::access::{Access, WrongTries};
use crate::problem::Problem;

const FREE_TRIES: u32 = 5;
const FIRST_WAIT_SECONDS: i64 = 30;
const LONGEST_WAIT_SECONDS: i64 = 3600;

pub(crate) fn hash(pin: &str) -> Result<String, Problem> {
    if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Problem::invalid("pin", "a PIN is 4 to 12 digits"));
    }
    Ok(Argon2::default()
        .hash_password(pin.as_bytes())
        .map_err(Problem::internal)?
        .to_string())
}

pub(crate) fn is_right(pin: &str, pin_hash: &str) -> bool {
    PasswordHash::new(pin_hash).is_ok_and(|stored| {
        Argon2::default()
            .verify_password(pin.as_bytes(), &stored)
            .is_ok()
    })
}

pub(crate) fn replace(household: &mut Household, pin_hash: String) -> Result<(), Problem> {
    Access::update(household, |access| {
        (access.pin_hash, access.wrong_tries) = (pin_hash, Default::default());
        Ok(())
    })
}

pub(crate) fn reset(household: &mut Household) -> Result<String, Problem> {
    let pin = format!(
        "{:06}",
        getrandom::u64().map_err(Problem::internal)? % 1_000_000
    );
    replace(household, hash(&pin)?).map(|()| pin)
}

impl WrongTries {
    /// It doubles with each wrong try after the free ones.
    pub fn wait_seconds(self, now: Timestamp) -> i64 {
        let whole = self.count.checked_sub(FREE_TRIES).map_or(0, |over| {
            (FIRST_WAIT_SECONDS << over.min(10)).min(LONGEST_WAIT_SECONDS)
        });
        whole - (now.as_second() - self.last_at.as_second()).abs()
    }
}
