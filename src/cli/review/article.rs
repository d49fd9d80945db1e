//! A write-up's HTML as the review shows it.

use super::files::MEDIA_PREFIX;
use crate::base::paths;
use crate::catalog::{Target, Targets};
use crate::cli::loopback;
use crate::review::Pending;
use crate::sources::{Content, Site, masked_name};
use crate::text::edits::Edited;

/// Images get addresses. Links to other pages get none, since those pages are not served.
pub fn html(page: &Pending, site: &Site, content: &Content) -> String {
    let names = content.attachments.iter().map(|file| file.name.as_str());
    let targets = Targets::of_attachments(names);

    let mut html = Edited::new(&page.body.html);
    for (slot, link) in page.body.links.iter().zip(&page.writeup.version.links) {
        if !link.is_media && !link.target.starts_with('#') {
            continue;
        }

        let path = link.target.split(['#', '?']).next().unwrap_or_default();
        let (name, _) = masked_name(&loopback::decoded(path), &site.config.secrets.allow);
        let url = match targets.find(&page.source, &name) {
            Some(Target::Attachment(index)) => {
                MEDIA_PREFIX.to_owned() + &paths::encode(&content.attachments[index].name)
            }
            _ => link.target.clone(),
        };
        html.replace(slot.at..slot.at, &slot.attribute(&url));
    }
    html.finish()
}
