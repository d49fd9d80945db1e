//! What must hold for any text and any bytes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::{BTreeMap, BTreeSet};
use zenrei_search::analysis::{Folding, Units, each_term};
use zenrei_search::format::{
    Bundle, Directory, Entry, Field, MAGIC, Manifest, Occurrence, PageEntry, PageNumber, Passage,
    Postings, Precision, Shard, ShardEntry, TextLayout, checksum,
};
use zenrei_search::{Answer, Facet, FacetValue, Request, Searcher, Unanswered};

const PAGE_BITS: u32 = 6;
const HAN_PAIRS: [(char, char); 2] = [('圧', '压'), ('壓', '压')];
/// Scripts, widths, marks and separators, in any order.
const MIXED: &str =
    "[a-cA-C0-2gnu ._:/+#\"\n\\\\\\-・がサバーヴァさば゙ﾊﾞ压缩壓圧的，。㍉é🔥\u{200b}]{0,40}";

fn unchanged(text: &str) -> String {
    text.into()
}

fn units(text: &str) -> Units {
    Units::of(text, &Folding::new(&HAN_PAIRS, unchanged))
}

/// Each term with its position.
fn terms(text: &str) -> Vec<(String, u32)> {
    let mut terms = Vec::new();
    each_term(&units(text), &mut String::new(), |term, position| {
        terms.push((term.to_owned(), position));
    });
    terms
}

fn postings() -> impl Strategy<Value = Postings> {
    let fields = vec![
        Field::Body,
        Field::Body,
        Field::Heading,
        Field::Title,
        Field::Fix,
    ];
    let occurrences =
        prop::collection::btree_map(0..1_u32 << 24, prop::sample::select(fields), 1..20);

    prop::collection::btree_map(0..1_u32 << PAGE_BITS, occurrences, 1..20).prop_map(|pages| {
        let mut postings = Postings::default();
        for (page, occurrences) in pages {
            for (position, field) in occurrences {
                postings.push(Occurrence::new(position, field));
            }
            postings.end_page(PageNumber(page));
        }
        postings
    })
}

fn encoded(postings: &Postings, precision: Precision) -> Vec<u8> {
    let mut bytes = Vec::new();
    postings.encode(precision, PAGE_BITS, &mut bytes);
    bytes
}

/// All terms of one page, whose number is 0.
fn shard_of(text: &str) -> Vec<u8> {
    let mut by_term = BTreeMap::<String, Postings>::new();
    for (term, position) in terms(text) {
        by_term
            .entry(term)
            .or_default()
            .push(Occurrence::new(position, Field::Body));
    }

    let mut values = BTreeMap::new();
    for (term, mut postings) in by_term {
        postings.end_page(PageNumber(0));
        values.insert(term, encoded(&postings, Precision::Positions));
    }

    let entries: Vec<_> = values
        .iter()
        .map(|(key, value)| Entry { key, value })
        .collect();
    Shard::encode(&entries)
}

fn bundle_of(text: &str) -> Vec<u8> {
    let passage = Passage {
        text: text.into(),
        ..Passage::default()
    };
    let bundle = Bundle {
        checksum: 0,
        passages: vec![passage],
    };
    bundle.encode()
}

fn search_one_page(text: &str, query: &str) -> Answer {
    let shard = shard_of(text);
    let manifest = Manifest {
        page_bits: PAGE_BITS,
        pages: vec![PageEntry {
            norm: 10,
            ..PageEntry::default()
        }],
        mean_length: 10 * Manifest::LENGTH_SCALE,
        text: TextLayout {
            passage_length: 1024,
            ..TextLayout::default()
        },
        terms: Directory(vec![ShardEntry {
            first_key: Vec::new(),
            checksum: checksum(&shard),
        }]),
        han_pairs: HAN_PAIRS.into(),
        ..Manifest::default()
    };

    let mut searcher = Searcher::open(&manifest.encode().concat(), unchanged).unwrap();
    let request = Request {
        text: query.into(),
        limit: 10,
        count_facets: true,
        ..Request::default()
    };
    loop {
        let names = match searcher.search(&request) {
            Ok(answer) => return answer,
            Err(Unanswered::Missing(names)) => names,
            Err(Unanswered::TooLong) => unreachable!(),
        };
        for name in names {
            let bytes = if name.starts_with("text/") {
                bundle_of(text)
            } else {
                shard.clone()
            };
            searcher.load(&name, bytes).unwrap();
        }
    }
}

fn config() -> Config {
    Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn positions_never_decrease_and_units_lie_in_the_text(text in MIXED) {
        prop_assert!(terms(&text).is_sorted_by_key(|(_, position)| *position));

        let units = units(&text);
        for unit in 0..units.len() {
            prop_assert!(text.get(units.span(unit..unit + 1)).is_some());
        }
    }

    #[test]
    fn ascii_case_changes_no_whole_word(text in "[a-cA-C0-2 ._-]{0,30}") {
        let lower = text.to_lowercase();
        let as_written: BTreeSet<_> = terms(&text).into_iter().collect();

        for (term, position) in terms(&lower) {
            if term.len() > 2 && lower.split(' ').any(|word| word == term) {
                prop_assert!(as_written.contains(&(term, position)));
            }
        }
    }

    #[test]
    fn any_query_of_any_page_has_an_answer(text in MIXED, query in MIXED) {
        let answer = search_one_page(&text, &query).to_json();
        prop_assert!(answer.starts_with("{\"verdict\":"), "{answer}");
    }

    #[test]
    fn every_cjk_substring_is_found_whole(
        text in "[サバーメモリさばの压缩壓的]{1,16}",
        start in 0..16_usize,
        length in 1..12_usize,
    ) {
        let start = start % text.chars().count();
        let wanted: String = text.chars().skip(start).take(length).collect();

        for query in [wanted.clone(), format!("\"{wanted}\"")] {
            let answer = search_one_page(&text, &query);
            prop_assert_eq!((answer.total, answer.complete), (1, 1), "{}", query);
        }
    }

    #[test]
    fn postings_come_back_as_they_went_in(postings in postings()) {
        let placed = encoded(&postings, Precision::Positions);
        prop_assert_eq!(&Postings::decoded(&placed, PAGE_BITS), &postings);

        // Counts lose positions, but merging into an old table encodes them a second time.
        let counted = encoded(&postings, Precision::Counts);
        let again = encoded(&Postings::decoded(&counted, PAGE_BITS), Precision::Counts);
        prop_assert_eq!(again, counted);
    }

    #[test]
    fn a_facet_comes_back_as_it_went_in(
        facet in prop::sample::select([&Facet::ALL[..], &[Facet::Own("团队".into())]].concat()),
        value in "[a=:/ 库]{0,8}",
    ) {
        let value = FacetValue { facet, value };
        prop_assert_eq!(FacetValue::decode(&value.encode()), Some(value));
    }

    #[test]
    fn stray_bytes_never_give_pages_out_of_range(
        bytes in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let postings = Postings::decoded(&bytes, PAGE_BITS);
        prop_assert!(postings.pages().iter().all(|page| page.0 < 1 << PAGE_BITS));

        let file = [MAGIC, &bytes].concat();
        if let Some(manifest) = Manifest::decode(&file) {
            prop_assert!(manifest.pages.len() < file.len());
        }
        if let Some(shard) = Shard::decode(file.clone()) {
            prop_assert!(shard.range("", "~").count() < file.len());
        }
    }

    #[test]
    fn a_cut_passage_is_refused(text in MIXED, kept in 0.0..1.0) {
        let bytes = bundle_of(&text);
        let length = (bytes.len() as f64 * kept) as usize;
        prop_assert_eq!(Bundle::decode(&bytes[..length]), None);
    }
}
