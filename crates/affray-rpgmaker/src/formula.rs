//! Builds the text of a pack's formulas, with no more brackets than it needs and nothing that is plainly true or false.

/// How tightly a formula's outermost operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Formula {
    text: String,
    binding: Binding,
    /// Whether it is always 0 or 1.
    is_test: bool,
    is_random: bool,
    /// These two count what its named parts stand for.
    length: usize,
    depth: usize,
}

/// In plain digits, which are all that a formula takes.
pub(crate) fn digits(number: f64) -> String {
    const LARGEST: f64 = 1e15;
    let text = format!("{:.9}", number.clamp(-LARGEST, LARGEST) + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

impl Formula {
    /// A name, or a call.
    pub fn atom(text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            length: text.len(),
            text,
            binding: Binding::Atom,
            is_test: false,
            is_random: false,
            depth: 0,
        }
    }

    /// The same, that is 0 or 1.
    pub fn test(text: impl Into<String>) -> Self {
        Self {
            is_test: true,
            ..Self::atom(text)
        }
    }

    /// A test that is written out, with no `or` in it.
    pub fn conjunction(text: impl Into<String>) -> Self {
        Self {
            binding: Binding::And,
            ..Self::test(text)
        }
    }

    pub fn number(number: f64) -> Self {
        Self {
            binding: if number < 0.0 {
                Binding::Sum
            } else {
                Binding::Atom
            },
            ..Self::atom(digits(number))
        }
    }

    pub fn truth(is_true: bool) -> Self {
        Self::test(is_true.to_string())
    }

    pub fn dice(sides: Self) -> Self {
        Self {
            is_random: true,
            ..Self::call("dice", vec![Self::number(1.0), sides])
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        self.text.parse().ok()
    }

    pub fn as_truth(&self) -> Option<bool> {
        self.text
            .parse()
            .ok()
            .or(self.as_number().map(|number| number != 0.0))
    }

    /// As a `when`, which is left out where it always holds.
    pub fn as_condition(&self) -> Option<&str> {
        (self.as_truth() != Some(true)).then_some(&self.text)
    }

    pub fn is_test(&self) -> bool {
        self.is_test
    }

    pub fn is_random(&self) -> bool {
        self.is_random
    }

    pub fn is_within(&self, length: usize, depth: usize) -> bool {
        self.length <= length && self.depth <= depth
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// The name that now stands for it.
    pub fn renamed(self, name: String) -> Self {
        Self {
            text: name,
            binding: Binding::Atom,
            depth: self.depth + 1,
            ..self
        }
    }

    fn bound(self, least: Binding) -> Self {
        match self.binding < least {
            true => Self {
                text: format!("({})", self.text),
                length: self.length + 2,
                depth: self.depth + 1,
                binding: Binding::Atom,
                ..self
            },
            false => self,
        }
    }

    fn from_parts(text: String, binding: Binding, parts: &[&Self]) -> Self {
        let hidden: usize = parts
            .iter()
            .map(|part| part.length.saturating_sub(part.text.len()))
            .sum();
        let is_nested = matches!(binding, Binding::Choice | Binding::Not | Binding::Atom);
        Self {
            length: text.len() + hidden,
            text,
            binding,
            is_test: Binding::Choice < binding && binding < Binding::Sum,
            is_random: parts.iter().any(|part| part.is_random),
            depth: parts.iter().map(|part| part.depth).max().unwrap_or(0) + usize::from(is_nested),
        }
    }

    fn joined(self, sign: &str, other: Self, binding: Binding, least: [Binding; 2]) -> Self {
        let (left, right) = (self.bound(least[0]), other.bound(least[1]));
        Self::from_parts(
            format!("{} {sign} {}", left.text, right.text),
            binding,
            &[&left, &right],
        )
    }

    pub fn call(function: &str, arguments: Vec<Self>) -> Self {
        let texts = Vec::from_iter(arguments.iter().map(Self::text));
        Self::from_parts(
            format!("{function}({})", texts.join(", ")),
            Binding::Atom,
            &Vec::from_iter(&arguments),
        )
    }

    /// `sign` is one of `+ - * /`.
    pub fn arithmetic(self, sign: &str, other: Self) -> Self {
        match sign {
            "*" if self.text == "1" => other,
            "*" | "/" if other.text == "1" => self,
            "+" | "-" => self.joined(sign, other, Binding::Sum, [Binding::Sum, Binding::Product]),
            _ => self.joined(
                sign,
                other,
                Binding::Product,
                [Binding::Product, Binding::Atom],
            ),
        }
    }

    pub fn negated(self) -> Self {
        if let Some(number) = self.as_number() {
            return Self::number(-number);
        }
        let own = self.bound(Binding::Atom);
        Self {
            binding: Binding::Sum,
            ..Self::from_parts(format!("-{}", own.text), Binding::Atom, &[&own])
        }
    }

    pub fn compared(self, sign: &str, other: Self) -> Self {
        self.joined(sign, other, Binding::Comparison, [Binding::Sum; 2])
    }

    /// These three are only true or false as far as anything asks.
    pub fn not(self) -> Self {
        if let Some(is_true) = self.as_truth() {
            return Self::truth(!is_true);
        }
        let own = self.bound(Binding::Atom);
        Self::from_parts(format!("not {}", own.text), Binding::Not, &[&own])
    }

    pub fn and(self, other: Self) -> Self {
        match (self.as_truth(), other.as_truth()) {
            (Some(true), _) | (_, Some(false)) => other,
            (Some(false), _) | (_, Some(true)) => self,
            _ => self.joined("and", other, Binding::And, [Binding::And; 2]),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self.as_truth(), other.as_truth()) {
            (Some(false), _) | (_, Some(true)) => other,
            (Some(true), _) | (_, Some(false)) => self,
            _ if self == other => self,
            _ => self.joined("or", other, Binding::Or, [Binding::Or; 2]),
        }
    }

    pub fn choice(test: &Self, yes: Self, no: Self) -> Self {
        match test.as_truth() {
            Some(true) => yes,
            Some(false) => no,
            None if yes == no => yes,
            None => {
                let (test, yes) = (test.clone().bound(Binding::Or), yes.bound(Binding::Or));
                Self::from_parts(
                    format!("{} ? {} : {}", test.text, yes.text, no.text),
                    Binding::Choice,
                    &[&test, &yes, &no],
                )
            }
        }
    }
}
