//! Counts the values in JSON text without building them, so that too many are refused before they take memory.
//!
//! It checks no syntax. What it makes of text that is not JSON does not matter, since parsing comes next.

/// Deeper than `serde_json` parses.
pub(crate) const DEEPEST: usize = 128;

/// Where a value stands.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    /// Its key as it is spelt or, for an item of a list, the list's.
    pub key: &'a [u8],
    /// How many lists and objects it is in.
    pub depth: usize,
    /// How many values come before it in its list or object.
    pub index: usize,
    /// Whether it is an item of a list.
    pub is_item: bool,
    /// Whether it is an object.
    pub is_object: bool,
}

/// What one value adds to the sum.
#[derive(Clone, Copy, Debug)]
pub enum Weight {
    /// This much, and whatever is in it.
    Of(usize),
    /// The same, and what is in it may weigh the second number at most.
    Capped(usize, usize),
    /// Only 1. What is in it is weighed on its own, and may come to this much.
    Apart(usize),
}

/// A list or an object that has not been closed yet.
struct Open<'a> {
    /// The key of a list.
    list: Option<&'a [u8]>,
    values: usize,
    /// The bound that held outside it.
    most: usize,
    /// The sum to go back to, if it is weighed apart.
    sum: Option<usize>,
}

/// Whether it has that many values at most. A list or an object is one, and so is each thing in it.
pub fn holds_at_most(json: &[u8], most: usize) -> bool {
    json.len() <= most || weighs_at_most(json, most, |_| Weight::Of(1))
}

/// Whether its values weigh that much at most. It stops as soon as they do not.
pub fn weighs_at_most(json: &[u8], mut most: usize, weigh: fn(Position) -> Weight) -> bool {
    let (mut open, mut sum, mut at) = (Vec::<Open>::new(), 0, 0);
    let (mut key, mut expects_key) = (&json[..0], false);
    while let Some(&first) = json.get(at).filter(|_| open.len() <= DEEPEST) {
        let (start, list) = (at, open.last().and_then(|inner| inner.list));
        at = end_of_token(json, start);
        match first {
            b' ' | b'\t' | b'\r' | b'\n' | b':' => {}
            b',' => expects_key = list.is_none(),
            b']' | b'}' => {
                if let Some(closed) = open.pop() {
                    (most, sum) = (closed.most, closed.sum.unwrap_or(sum));
                }
            }
            b'"' if std::mem::take(&mut expects_key) => {
                key = json.get(start + 1..at - 1).unwrap_or_default();
            }
            _ => {
                let key = list.unwrap_or(key);
                let index = open.last_mut().map_or(0, |inner| {
                    inner.values += 1;
                    inner.values - 1
                });
                let weight = weigh(Position {
                    key,
                    depth: open.len(),
                    index,
                    is_item: list.is_some(),
                    is_object: first == b'{',
                });
                sum += match weight {
                    Weight::Of(own) | Weight::Capped(own, _) => own,
                    Weight::Apart(_) => 1,
                };
                if sum > most {
                    return false;
                }
                expects_key = first == b'{';
                if matches!(first, b'[' | b'{') {
                    open.push(Open {
                        list: (first == b'[').then_some(key),
                        values: 0,
                        most,
                        sum: matches!(weight, Weight::Apart(_)).then_some(sum),
                    });
                    match weight {
                        Weight::Of(_) => {}
                        Weight::Capped(_, cap) => most = most.min(sum + cap),
                        Weight::Apart(own) => (most, sum) = (own, 1),
                    }
                }
            }
        }
    }
    true
}

fn end_of_token(json: &[u8], start: usize) -> usize {
    let is_mark = |byte: u8| {
        matches!(
            byte,
            b' ' | b'\t' | b'\r' | b'\n' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'"'
        )
    };
    let mut at = start + 1;
    if json[start] == b'"' {
        while at < json.len() && json[at] != b'"' {
            at += if json[at] == b'\\' { 2 } else { 1 };
        }
        return json.len().min(at + 1);
    }
    while !is_mark(json[start]) && at < json.len() && !is_mark(json[at]) {
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    fn least(json: &str, weigh: fn(Position) -> Weight) -> Option<usize> {
        (0..100).find(|&most| weighs_at_most(json.as_bytes(), most, weigh))
    }

    #[test]
    fn keys_and_the_marks_in_text_are_no_values() {
        for (json, values) in [
            ("-1.5e3", 1),
            (r#"{ "a": [true, null, {}], "b": "c" }"#, 6),
            (r#"[{}, "a", [], "b"]"#, 5),
            (r#"{"[,{": "\\", "b": "\",0,0"}"#, 3),
            (r#"["cut short\"#, 2),
        ] {
            assert_eq!(least(json, |_| Weight::Of(1)), Some(values), "{json}");
        }
    }

    #[test]
    fn a_part_may_have_a_bound_of_its_own() {
        let weigh = |at: Position| match (at.key, at.is_item) {
            (b"apart", false) => Weight::Apart(4),
            (b"capped", false) => Weight::Capped(10, 3),
            _ => Weight::Of(1),
        };
        assert_eq!(least(r#"{"apart":[0,0,0],"b":0}"#, weigh), Some(3));
        assert_eq!(least(r#"{"capped":[0,0,0],"b":0}"#, weigh), Some(15));
        assert_eq!(least(r#"{"apart":[0,0,0,0]}"#, weigh), None);
        assert_eq!(least(r#"{"capped":[0,0,0,0]}"#, weigh), None);
    }
}
