//! The description with which a browser's address bar searches the site.

use super::presenter::Presenter;
use super::views::OpenSearchView;

/// The most characters that OpenSearch allows in a `ShortName`.
const MAX_NAME_CHARS: usize = 16;

pub fn view(presenter: &Presenter) -> OpenSearchView {
    OpenSearchView {
        template: format!(
            "{}search.html#q={{searchTerms}}",
            presenter.inputs.base_url().unwrap_or_default()
        ),
    }
}

/// The site's title in its main language, cut between words where it has any.
pub fn short_name<'a>(presenter: &Presenter<'a, '_>) -> &'a str {
    let title = presenter
        .site_title_in(presenter.catalog.languages[0])
        .trim();
    let Some((limit, next)) = title.char_indices().nth(MAX_NAME_CHARS) else {
        return title;
    };

    let with_next = &title[..limit + next.len_utf8()];
    let end = with_next.rfind(char::is_whitespace).unwrap_or(limit);
    title[..end].trim_end()
}
