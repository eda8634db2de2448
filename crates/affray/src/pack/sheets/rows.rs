//! Reads the rows of a sheet into its table.

use std::collections::{BTreeMap, BTreeSet};

use super::book::{Cell, Kind, Row};
use super::draft::Draft;
use super::header::{self, Target};
use super::layout::{Form, Layout};
use super::naming::{is_aside, squashed};
use super::spelling::Spelling;
use super::{Report, cell};
use crate::pack::Path;
use crate::pack::diagnostic::column_letters;
use crate::pack::diagnostic::path::Step;
use crate::pack::load::tree::{Node, Span, Table, Value};

pub(super) fn read(layout: &Layout, spelling: &Spelling, report: &mut Report) -> Node {
    let mut reader = Reader {
        layout,
        spelling,
        report,
        unheaded: BTreeSet::new(),
    };
    reader.check_titles();
    let columns = reader.columns();
    let corner = layout.span(layout.header, layout.labels);
    let (mut table, mut first_rows) = (Draft::table(corner), BTreeMap::new());
    for row in layout.body {
        if reader.report.problems.is_full()
            || !reader.report.admit(1, layout.span(row, layout.labels))
        {
            reader.report.is_whole = false;
            break;
        }
        let Some(label) = reader.label(row, &columns) else {
            continue;
        };
        if let Form::Pairs(column) = layout.form {
            reader.pair(row, label, column, &mut table);
            continue;
        }
        let span = layout.span(row, layout.labels);
        let id = match layout.form {
            Form::Grid(_) => header::name(label, spelling),
            _ => Ok(label.to_owned()),
        };
        let Some(id) = reader.or_refuse(id, span) else {
            continue;
        };
        let first = *first_rows.entry(id.clone()).or_insert(row.number);
        if first != row.number {
            let cause = format!("duplicate: already defined in row {first}");
            reader
                .report
                .error(span, reader.path(Some(&id), &[]), cause);
            continue;
        }
        let mut entry = Draft::table(span);
        for cell in &row.cells {
            if let Some(target) = columns.get(&cell.column) {
                reader.put(row, cell, target, Some(&id), &mut entry);
            }
        }
        // In a chart, a row without percents says nothing; it is a footnote.
        if let Draft::Table(_, entries) = &mut table
            && (layout.form == Form::Entries || row.cells.len() > 1)
        {
            entries.insert(id, Draft::Value(entry.finish()));
        }
    }
    match layout.form {
        Form::Grid(id) => {
            let chart = Table::of_one(spelling.of(id), table.finish());
            Node::new(Value::Table(chart), corner)
        }
        _ => table.finish(),
    }
}

/// Whether an id would be taken for the label of a row of sums.
pub(super) fn is_summary(id: &str) -> bool {
    const LABELS: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "mean"];
    LABELS.contains(&id.trim_end_matches(':').to_lowercase().as_str())
}

struct Reader<'a, 's, 'r> {
    layout: &'a Layout<'a>,
    spelling: &'a Spelling<'s>,
    report: &'a mut Report<'r>,
    /// The columns without a header that have had their warning.
    unheaded: BTreeSet<usize>,
}

impl<'a> Reader<'a, '_, '_> {
    fn or_refuse<T>(&mut self, outcome: Result<T, String>, span: Span) -> Option<T> {
        outcome
            .map_err(|cause| self.report.refuse(span, cause))
            .ok()
    }

    /// Sorting a whole sheet moves its header down among the entries.
    fn check_titles(&mut self) {
        let layout = self.layout;
        let is_entry = |row: &&Row| {
            row.cell(layout.labels)
                .is_some_and(|label| !label.text.starts_with('#'))
                && row.cells.len() * 2 > layout.header.cells.len()
                && row
                    .cells
                    .iter()
                    .any(|cell| cell.text.parse::<f64>().is_ok())
        };
        if let Some(row) = layout.titles.iter().find(is_entry) {
            let cause = format!(
                "the header is row {}, so this row is taken for a title and is not read",
                layout.header.number
            );
            self.report.warn(layout.span(row, layout.labels), cause);
        }
    }

    /// Those that are read, by their place.
    fn columns(&mut self) -> BTreeMap<usize, Target<'a>> {
        let layout = self.layout;
        let (mut columns, mut taken) = (BTreeMap::new(), BTreeMap::new());
        for cell in &layout.header.cells {
            if cell.column == layout.labels || layout.form == Form::Pairs(cell.column) {
                continue;
            }
            let span = layout.span(layout.header, cell.column);
            if is_aside(&cell.text) && !matches!(cell.kind, Kind::Unreadable(_)) {
                continue;
            }
            let target = cell::text(cell).and_then(|text| self.target(text));
            let Some(target) = self.or_refuse(target, span) else {
                continue;
            };
            if !self.report.admit(target.steps.len(), span) {
                break;
            }
            let key = Path(target.steps.clone()).to_string();
            let first = *taken.entry(key.clone()).or_insert(cell.column);
            if first == cell.column {
                columns.insert(cell.column, target);
            } else {
                let first = column_letters(first + 1);
                let cause = format!("duplicate: column {first} is `{key}` already");
                self.report.refuse(span, cause);
            }
        }
        columns
    }

    fn target(&self, header: &str) -> Result<Target<'a>, String> {
        const ADVICE: &str = "a header that starts with `#` is passed over";
        let (layout, word) = (self.layout, squashed(header));
        match (layout.form, layout.shape.named()) {
            (Form::Grid(_), Some(shape)) => Ok(Target {
                steps: vec![Step::Key(header::name(header, self.spelling)?)],
                shape,
            }),
            (Form::Pairs(_), _) => Err(format!(
                "this sheet takes one `key` and one `value` column, and no `{header:.60}` ({ADVICE})"
            )),
            _ if word == "id" => {
                let first = column_letters(layout.labels + 1);
                Err(format!("duplicate: column {first} is `id` already"))
            }
            _ => header::resolve(header, &layout.shape, self.spelling).map_err(|cause| match cause
                .ends_with('?')
            {
                true => cause,
                false => format!("{cause} ({ADVICE})"),
            }),
        }
    }

    /// The id or the key of a row that is to be read.
    fn label(&mut self, row: &'a Row, columns: &BTreeMap<usize, Target>) -> Option<&'a str> {
        let layout = self.layout;
        let (label, span) = (row.cell(layout.labels), layout.span(row, layout.labels));
        let texts = |row: &'a Row| row.cells.iter().map(|cell| (cell.column, &cell.text));
        // No id has a `#`, but an error such as `#REF!` is no comment.
        let is_comment = label.or(row.cells.first()).is_some_and(|first| {
            let typed = Cell::typed(0, &first.text);
            first.text.starts_with('#') && typed.is_some_and(|cell| cell.kind == Kind::Typed)
        });
        if is_comment || texts(row).eq(texts(layout.header)) {
            return None;
        }
        self.check_width(row)?;
        let Some(label) = label else {
            let is_read = |cell: &Cell| {
                columns.contains_key(&cell.column) || layout.form == Form::Pairs(cell.column)
            };
            if row.cells.iter().any(is_read) {
                let cause = "this row has values and nothing to name it; fill this cell, or put `#` in it to pass the row over";
                self.report.refuse(span, cause.into());
            }
            return None;
        };
        let label = self.or_refuse(cell::text(label), span)?;
        if is_summary(label) && layout.body.last()?.index == row.index {
            let cause = format!(
                "a last row called `{label}` could be sums; write `#{label}` to pass it over, or else move it up"
            );
            self.report.refuse(span, cause);
            return None;
        }
        Some(label)
    }

    /// Gives `None` for a row whose cells have probably slipped out of their columns.
    fn check_width(&mut self, row: &Row) -> Option<()> {
        let (layout, last) = (self.layout, row.cells.last()?.column);
        if let (Some(width), Some(expected)) = (row.width, layout.header.width) {
            let counts = format!("this row has {width} cells and the header has {expected}");
            if last >= expected {
                let cause = format!("{counts}; a value that holds the separator goes in quotes");
                self.report.refuse(layout.span(row, last), cause);
                return None;
            }
            if width <= layout.header.cells.last()?.column {
                let cause = format!("{counts}; the last are taken to be empty");
                self.report.warn(layout.span(row, width), cause);
            }
        }
        for cell in &row.cells {
            let is_headed =
                cell.column == layout.labels || layout.header.cell(cell.column).is_some();
            if !is_headed && self.unheaded.insert(cell.column) {
                let cause = "this column has no header, so it is not read; head it `notes` if that is right";
                self.report
                    .warn(layout.span(row, cell.column), cause.into());
            }
        }
        Some(())
    }

    fn pair(&mut self, row: &Row, key: &str, column: usize, table: &mut Draft) {
        let layout = self.layout;
        let target = header::resolve(key, &layout.shape, self.spelling);
        let target = self.or_refuse(target, layout.span(row, layout.labels));
        if let (Some(target), Some(cell)) = (target, row.cell(column)) {
            self.put(row, cell, &target, None, table);
        }
    }

    fn put(&mut self, row: &Row, cell: &Cell, target: &Target, id: Option<&str>, into: &mut Draft) {
        let layout = self.layout;
        let span = layout.span(row, cell.column);
        if self.report.room.is_overfull() {
            return;
        }
        let node = cell::read(
            cell,
            &target.shape,
            layout.book.is_comma_separated,
            span,
            self.report.room,
        );
        let node = node.unwrap_or_else(|cause| {
            self.report.error(span, self.path(id, &target.steps), cause);
            Node::new(Value::Refused, span)
        });
        match into.insert(&target.steps, node, layout.span(row, layout.labels)) {
            Ok(made) => _ = self.report.admit(made, span),
            Err(first) => {
                let cause = self.report.source.duplicate_of(first);
                self.report.error(span, self.path(id, &target.steps), cause);
            }
        }
    }

    fn path(&self, id: Option<&str>, steps: &[Step]) -> Path {
        let chart = match self.layout.form {
            Form::Grid(id) => Some(self.spelling.of(id)),
            _ => None,
        };
        let keys = [Some(self.layout.table.into()), chart, id.map(Into::into)];
        let keys = keys.into_iter().flatten().map(Step::Key);
        Path(keys.chain(steps.iter().cloned()).collect())
    }
}
