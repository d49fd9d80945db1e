//! Facets: the properties of a page by which results are filtered and counted.
//!
//! In the index's keys, in JSON and in the search page's script, a facet's value is spelled
//! `name=value`. This module is the only Rust that writes or reads that spelling.

/// The digits of the year with which a date starts.
const YEAR_LENGTH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facet {
    /// A page has each of its components, and those that they are nested in.
    Component,
    /// The kind of symptom, and not its summary. So too for the cause and the fix.
    Symptom,
    Cause,
    Fix,
    Severity,
    Status,
    /// A language tag, such as `zh-Hans`.
    Language,
    Tag,
    /// `incident` or `note`.
    Kind,
    /// The local time at which the incident began, in ISO form, so that values sort by time.
    /// It is only the month, if no more is known.
    Date,
    /// A field that the site declares, by its name.
    Own(String),
}

impl Facet {
    /// The built-in ones.
    pub const ALL: [Self; 10] = [
        Self::Component,
        Self::Symptom,
        Self::Cause,
        Self::Fix,
        Self::Severity,
        Self::Status,
        Self::Language,
        Self::Tag,
        Self::Kind,
        Self::Date,
    ];

    /// What it is called in a query, in an address and in the index.
    pub fn name(&self) -> &str {
        match self {
            Self::Component => "component",
            Self::Symptom => "symptom",
            Self::Cause => "cause",
            Self::Fix => "fix",
            Self::Severity => "severity",
            Self::Status => "status",
            Self::Language => "lang",
            Self::Tag => "tag",
            Self::Kind => "kind",
            Self::Date => "date",
            Self::Own(name) => name,
        }
    }

    /// Any name that is not built in is taken for one of the site's own fields.
    pub fn named(name: &str) -> Self {
        for facet in &Self::ALL {
            if facet.name() == name {
                return facet.clone();
            }
        }
        Self::Own(name.into())
    }
}

/// One value of a facet, such as the component `doris/be`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FacetValue {
    pub facet: Facet,
    pub value: String,
}

impl FacetValue {
    pub fn new(facet: Facet, value: &str) -> Self {
        Self {
            facet,
            value: value.into(),
        }
    }

    /// As `name=value`.
    pub fn encode(&self) -> String {
        join(self.facet.name(), &self.value)
    }

    pub fn decode(encoded: &str) -> Option<Self> {
        let (name, value) = encoded.split_once('=')?;
        Some(Self::new(Facet::named(name), value))
    }
}

/// A condition on a facet. Filters of one name widen a search, and different ones narrow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filter {
    /// A date or a language may be given by its start: `2025-03`, or `zh`. A date may also be
    /// a quarter, `2025-Q1`, here and in the other two.
    Is(FacetValue),
    /// The earliest year, month or day, as the start of an ISO date.
    From(String),
    /// The latest year, month or day.
    To(String),
}

impl Filter {
    const FROM: &str = "from";
    const TO: &str = "to";

    /// `name` is that of a facet, `from` or `to`. A date that cannot be read is no filter.
    pub(crate) fn named(name: &str, value: &str) -> Option<Self> {
        Some(match name {
            Self::FROM => Self::From(iso_date(value)?),
            Self::TO => Self::To(iso_date(value)?),
            _ => match Facet::named(name) {
                Facet::Date => Self::Is(FacetValue::new(Facet::Date, &iso_date(value)?)),
                facet => Self::Is(FacetValue::new(facet, value)),
            },
        })
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Is(wanted) => wanted.facet.name(),
            Self::From(_) => Self::FROM,
            Self::To(_) => Self::TO,
        }
    }

    pub(crate) fn facet(&self) -> &Facet {
        match self {
            Self::Is(wanted) => &wanted.facet,
            Self::From(_) | Self::To(_) => &Facet::Date,
        }
    }

    fn value(&self) -> &str {
        match self {
            Self::Is(wanted) => &wanted.value,
            Self::From(date) | Self::To(date) => date,
        }
    }

    /// Whether a page with this value passes.
    pub(crate) fn accepts(&self, candidate: &FacetValue) -> bool {
        if candidate.facet.name() != self.facet().name() {
            return false;
        }

        let wanted = self.value();
        let quarter;
        let mut whole = candidate.value.as_str();
        if matches!(candidate.facet, Facet::Date)
            && wanted.as_bytes().get(YEAR_LENGTH + 1) == Some(&b'Q')
        {
            quarter = quarter_of(whole);
            whole = &quarter;
        }

        let start = whole.get(..wanted.len()).unwrap_or(whole);
        match self {
            // A page that is dated by its month alone may be of any day in it.
            Self::From(_) => start >= wanted || wanted.starts_with(whole),
            Self::To(_) => start <= wanted,
            Self::Is(_) if matches!(self.facet(), Facet::Date | Facet::Language) => start == wanted,
            Self::Is(_) => whole == wanted,
        }
    }

    /// As `name=value`.
    pub fn encode(&self) -> String {
        join(self.name(), self.value())
    }

    pub fn decode(encoded: &str) -> Option<Self> {
        let (name, value) = encoded.split_once('=')?;
        Self::named(name, value)
    }
}

fn join(name: &str, value: &str) -> String {
    String::from(name) + "=" + value
}

/// `2025-11-04` gives `2025-Q4`.
fn quarter_of(date: &str) -> String {
    let quarter = match date.as_bytes().get(YEAR_LENGTH..) {
        Some([b'-', b'0', b'1'..=b'3', ..]) => "-Q1",
        Some([b'-', b'0', b'4'..=b'6', ..]) => "-Q2",
        Some([b'-', b'0', ..]) => "-Q3",
        _ => "-Q4",
    };
    String::from(date.get(..YEAR_LENGTH).unwrap_or(date)) + quarter
}

/// A year, month or day as the start of an ISO date, or a quarter as `2025-Q4`, which may be typed
/// as `2025Q4` or `2025q4` too.
pub fn iso_date(typed: &str) -> Option<String> {
    let [.., b'Q' | b'q', b'1'..=b'4'] = typed.as_bytes() else {
        return start_of_date(typed);
    };

    let (year, quarter) = typed.split_at_checked(typed.len() - "Q4".len())?;
    let year = start_of_date(year.trim_end_matches(['-', '/', '.']))?;
    if year.len() != YEAR_LENGTH {
        return None;
    }
    Some(year + "-Q" + quarter.get(1..)?)
}

/// `2025/3/4`, `2025-03`, `2025年3月` or `2025` as the start of an ISO date.
fn start_of_date(typed: &str) -> Option<String> {
    let mut iso = String::new();
    let numbers = typed.trim_end_matches(['年', '月', '日']);
    for (index, number) in numbers.split(['-', '/', '.', '年', '月']).enumerate() {
        if !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }

        // The year comes first, and then the month and the day. `from:3306` is a port.
        let before = match (index, number.as_bytes()) {
            (0, [b'1', b'9', _, _] | [b'2', b'0', _, _]) => "",
            (1 | 2, [_]) => "-0",
            (1 | 2, [_, _]) => "-",
            _ => return None,
        };
        iso.push_str(before);
        iso.push_str(number);
    }
    Some(iso)
}
