//! Results as people read them: a title, tables and remarks, for a terminal or a page.

mod experiments;
mod numbers;
mod simulation;

/// A result as people read it. The texts hold a pack's ids as they are, so escape them for where they go.
pub trait Report: sealed::Sealed {
    /// What was played, in one line.
    fn title(&self) -> String;

    /// Its figures, rounded and with their units.
    fn tables(&self) -> Vec<Table>;

    /// What they come to, in sentences.
    fn remarks(&self) -> Vec<String>;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Figures {}
    impl Sealed for crate::Sweep {}
    impl Sealed for crate::Matrix {}
    impl Sealed for crate::Comparison {}
    impl Sealed for crate::Tuning {}
    impl Sealed for [crate::TestResult] {}
}

/// One table of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// What it shows, unless its header says enough.
    pub caption: Option<String>,
    /// The name of each column.
    pub header: Vec<String>,
    /// How many columns, from the left, hold words. The rest hold numbers.
    pub labels: usize,
    /// Its cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new(
        labels: usize,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl Into<Vec<String>>>,
    ) -> Self {
        Self {
            caption: None,
            header: header.into_iter().map(Into::into).collect(),
            labels,
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    fn captioned(self, caption: impl Into<String>) -> Self {
        Self {
            caption: Some(caption.into()),
            ..self
        }
    }

    /// Leaves out each column of numbers that is blank in every row.
    fn without_blank_columns(mut self) -> Self {
        for column in (self.labels..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self
    }
}
