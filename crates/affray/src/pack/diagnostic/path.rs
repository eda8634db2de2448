//! Paths to a value in a pack, such as `actors."party.hero".skills.0`.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path(pub Vec<Step>);

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        for (position, step) in self.0.iter().enumerate() {
            if position > 0 {
                f.write_str(".")?;
            }
            match step {
                Step::Key(key) if !key.is_empty() && key.chars().all(is_bare) => {
                    f.write_str(key)?
                }
                Step::Key(key) => write!(f, "{key:?}")?,
                Step::Index(index) => write!(f, "{index}")?,
            }
        }
        Ok(())
    }
}

/// A path that lives on the stack, so that checking a sound pack allocates none.
#[derive(Clone, Copy)]
pub(crate) enum At<'a> {
    Root,
    Key(&'a At<'a>, &'a str),
    Index(&'a At<'a>, usize),
}

impl<'a> At<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    pub fn to_path(self) -> Path {
        let (parent, step) = match self {
            Self::Root => return Path::default(),
            Self::Key(parent, key) => (parent, Step::Key(key.to_owned())),
            Self::Index(parent, index) => (parent, Step::Index(index)),
        };
        let mut path = parent.to_path();
        path.0.push(step);
        path
    }
}
