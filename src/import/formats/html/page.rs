//! What is taken from a page, whichever tool made it.

use super::tree::Element;
use super::writer::{self, Tables};
use super::{anchors, dates};
use crate::import::formats::Document;
use crate::sources::Site;
use crate::text::moment::Moment;
use jiff::tz::TimeZone;

#[derive(Default)]
pub struct Page {
    /// For its file. If it is empty, the old name is kept.
    pub name: String,
    pub title: String,
    pub date: Option<String>,
    pub authors: Vec<String>,
    pub tags: Vec<String>,
    pub content: Element,
}

impl Page {
    pub fn into_document(mut self, site: &Site) -> Document {
        anchors::relink_within(&mut self.content);
        let mut document = writer::write(&self.content, Tables::Unfolded(&site.phrases));
        document.name = self.name;
        document.set("title", &self.title);

        // A day in the title is the incident's, while the page's own may be that of a late edit.
        let titled = Moment::in_path(&self.title, &TimeZone::UTC).map(Moment::iso_date);
        if !document.tells_its_day(site)
            && let Some(date) = dates::day_in(&self.title).or(titled).or(self.date)
        {
            document.set("date", &date);
        }

        self.authors.retain(|author| !author.is_empty());
        self.tags.retain(|tag| !tag.is_empty());
        document.set_list("authors", self.authors);
        document.set_list("tags", self.tags);
        document
    }
}
