//! The opening of a text, which lists show where there is no symptom.

use super::sentences::{clipped, sentences};
use crate::text::columns::width;
use crate::text::one_line;
use crate::writeup::markdown::{Block, BlockKind};

const MAX_WIDTH: usize = 240;

pub fn lead(blocks: &[Block]) -> String {
    let mut lead = String::new();
    for block in blocks.iter().filter(|block| block.kind == BlockKind::Prose) {
        for sentence in sentences(&block.quotable()) {
            let room = MAX_WIDTH.saturating_sub(width(&lead));
            let fitting = clipped(sentence, room);
            let is_cut = fitting.len() < sentence.len();
            // Better to end after a whole sentence, unless that leaves little.
            if is_cut && room < MAX_WIDTH * 2 / 3 {
                return lead;
            }

            if !lead.is_empty() && !lead.ends_with(['。', '：', '！', '？', '；']) {
                lead.push(' ');
            }
            lead.push_str(&one_line(fitting));
            if is_cut {
                return lead + "…";
            }
        }
    }
    lead
}
