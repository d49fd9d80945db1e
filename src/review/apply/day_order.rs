//! Telling a date whose day and month were swapped from one that a spreadsheet reformatted.
//!
//! Both `3/4/2025` and `4/3/2025` may be how 4 March was saved. But a spreadsheet saves a whole
//! column one way, so a date that is the other way round than the rest was typed.

use super::{Fault, Reading};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    fn opposite(self) -> Self {
        match self {
            Self::DayFirst => Self::MonthFirst,
            Self::MonthFirst => Self::DayFirst,
        }
    }
}

/// A cell that is the exported date only if it is read in this order.
pub struct OrderedDate<'a> {
    pub line: usize,
    pub source: &'a str,
    pub heading: &'a str,
    pub cell: &'a str,
    pub order: Order,
}

/// If a column has as many of each order, any of them may be the typed one.
pub fn report_swapped(dates: &[OrderedDate], reading: &mut Reading) {
    let mut counts: FxHashMap<(&str, Order), usize> = FxHashMap::default();
    for date in dates {
        *counts.entry((date.heading, date.order)).or_default() += 1;
    }

    for date in dates {
        let alike = counts.get(&(date.heading, date.order));
        let unlike = counts.get(&(date.heading, date.order.opposite()));
        if alike <= unlike {
            let message = format!(
                "`{}` has its day and month the other way round than other rows of `{}`",
                date.cell, date.heading
            );
            let fault = Fault::new(message, "type it year first");
            reading.report(date.line, Some(date.source), fault);
        }
    }
}
