//! The fields of an event, for code that treats all events alike.

use std::sync::Arc;

use super::FinalHp;
use crate::pack::{Occasion, Point};
use crate::{ActorId, SkillId, StatusId, TeamId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field<'a> {
    /// No value: a draw's winner, or the duration of a status that lasts the battle.
    Absent,
    Flag(bool),
    Number(i64),
    Decimal(f64),
    /// A fixed word, such as an error code.
    Word(&'static str),
    /// A name from the pack.
    Text(&'a str),
    Point(Point),
    Path(&'a [Point]),
    Actor(ActorId),
    Team(TeamId),
    Skill(SkillId),
    Status(StatusId),
    Pp(&'a [(SkillId, u32)]),
    Hp(&'a [FinalHp]),
}

pub(super) trait AsField {
    fn as_field(&self) -> Field<'_>;
}

macro_rules! as_field {
    ($($type:ty => |$value:ident| $field:expr,)*) => {$(
        impl AsField for $type {
            fn as_field(&self) -> Field<'_> {
                let $value = self;
                $field
            }
        }
    )*};
}

as_field! {
    bool => |flag| Field::Flag(*flag),
    i32 => |number| Field::Number((*number).into()),
    u32 => |number| Field::Number((*number).into()),
    i64 => |number| Field::Number(*number),
    f64 => |number| Field::Decimal(*number),
    &'static str => |word| Field::Word(word),
    Point => |point| Field::Point(*point),
    Arc<str> => |text| Field::Text(text),
    Occasion => |occasion| Field::Word(occasion.name()),
    Vec<Point> => |path| Field::Path(path),
    ActorId => |actor| Field::Actor(*actor),
    TeamId => |team| Field::Team(*team),
    SkillId => |skill| Field::Skill(*skill),
    StatusId => |status| Field::Status(*status),
    Vec<(SkillId, u32)> => |pp| Field::Pp(pp),
    Vec<FinalHp> => |hp| Field::Hp(hp),
}

impl<T: AsField> AsField for Option<T> {
    fn as_field(&self) -> Field<'_> {
        self.as_ref().map_or(Field::Absent, T::as_field)
    }
}
