//! A site whose shards are too many for its manifest to list.

use super::{host_of, run};
use crate::dice::Dice;
use crate::fixture::Site;

const PAGES: usize = 4000;
const WORDS_PER_PAGE: usize = 40;
const WORD_LETTERS: usize = 32;

fn random_word(dice: &mut Dice) -> String {
    let letters = (0..WORD_LETTERS).map(|_| char::from(b'a' + dice.roll(26) as u8));
    letters.collect()
}

/// One test, since such a site is slow to build.
#[test]
fn it_is_searched_through_directories_and_has_long_lists() {
    let site = Site::with(&[]);
    let mut dice = Dice(1);
    let mut last_words = Vec::new();
    for page in 0..PAGES {
        let words: Vec<_> = (0..WORDS_PER_PAGE)
            .map(|_| random_word(&mut dice))
            .collect();
        let text = format!("# Page\n\n{}\n", words.join(" "));
        site.write(&format!("content/{page}.md"), text);
        last_words.extend(words.last().cloned());
    }
    site.build();

    // Words from all over the alphabet, each as it is and unfinished.
    for page in (0..PAGES).step_by(400) {
        let word = &last_words[page];
        for typed in [word, &word[..10]] {
            assert_eq!(site.find(typed), [format!("{page}.md")], "{typed}");
        }
    }
    let mistyped = &last_words[7][1..];
    assert_eq!(site.find(mistyped), ["7.md"]);

    let host = host_of(&site);
    let arguments = [&last_words[7], "--json", "--site", &host.url()];
    let answer = run(&site, &arguments, &[]).exits(0).json();
    assert_eq!(answer["hits"][0]["source"], "7.md");
    let log = host.take_log();
    let terms = log.iter().filter(|asked| asked.path.contains("terms/"));
    assert!(terms.count() >= 2, "a directory and a shard: {log:#?}");

    // The cache knows its shards by its directories, and so keeps them.
    run(&site, &arguments, &[]).exits(0);
    assert_eq!(host.take_log().len(), 1);

    assert!(site.path("public/archive.20.html").exists());
    assert!(!site.path("public/archive.21.html").exists());
}
