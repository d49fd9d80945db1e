//! Unions and positional joins of postings.

use super::postings::{Occurrence, Postings};
use std::ops::RangeInclusive;

impl<P: Copy + Ord + Default> Postings<P> {
    pub(crate) fn union(&self, other: &Self) -> Self {
        let mut union = Self::default();
        let mut ours = 0;
        let mut theirs = 0;
        loop {
            let page = match (self.pages.get(ours), other.pages.get(theirs)) {
                (Some(&a), Some(&b)) => a.min(b),
                (Some(&page), None) | (None, Some(&page)) => page,
                (None, None) => return union,
            };

            union.merge(self.take(page, &mut ours), other.take(page, &mut theirs));
            union.end_page(page);
        }
    }

    /// Halves the work at each level, where a fold would copy the first list once for every other.
    pub fn union_of(lists: &[Self]) -> Self {
        match lists {
            [] => Self::default(),
            [only] => only.clone(),
            _ => {
                let (first, second) = lists.split_at(lists.len() / 2);
                Self::union_of(first).union(&Self::union_of(second))
            }
        }
    }

    /// If `page` is at the `cursor`, moves past it and gives its occurrences.
    fn take(&self, page: P, cursor: &mut usize) -> &[Occurrence] {
        if self.pages.get(*cursor) != Some(&page) {
            return &[];
        }

        *cursor += 1;
        self.at(*cursor - 1)
    }

    /// Adds two lists in order. An occurrence in both, such as that of a word and of its own first
    /// part, counts once.
    fn merge(&mut self, mut first: &[Occurrence], mut second: &[Occurrence]) {
        while let (Some(&a), Some(&b)) = (first.first(), second.first()) {
            self.push(a.min(b));
            if a <= b {
                first = &first[1..];
            }
            if b <= a {
                second = &second[1..];
            }
        }

        self.extend(first);
        self.extend(second);
    }

    /// Those of our pages that `other` has too.
    pub(crate) fn in_pages_of(&self, other: &Self) -> Self {
        other.followed_by(self, i32::MIN..=i32::MAX)
    }

    /// The occurrences of `next` that come a `distance` after one of ours. With `1..=1`, the
    /// postings of 连接 and 接池 give those of 连接池, at the position of its last bigram.
    pub(crate) fn followed_by(&self, next: &Self, distance: RangeInclusive<i32>) -> Self {
        let mut joined = Self::default();
        for (page, occurrences) in next.iter() {
            let mut ours = self.in_page(page);
            for &occurrence in occurrences {
                // What is too far back for this occurrence is so for all later ones.
                while let [earliest, rest @ ..] = ours
                    && gap(*earliest, occurrence) > *distance.end()
                {
                    ours = rest;
                }

                let Some(&earliest) = ours.first() else {
                    break;
                };
                if gap(earliest, occurrence) >= *distance.start() {
                    joined.push(occurrence);
                }
            }
            joined.end_page(page);
        }
        joined
    }
}

#[inline(always)]
fn gap(from: Occurrence, to: Occurrence) -> i32 {
    to.position() as i32 - from.position() as i32
}
