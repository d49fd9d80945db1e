//! Lists and boxes that Markdown does not know: `・監視を追加`, `1、加告警`, `- ［ ］ 限流`.
//! They are rewritten as the items that they were meant as, so one reader serves both.

use crate::text::regex;
use crate::writeup::markdown::{Block, BlockKind};
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

/// Each group is one style of list.
static BULLET: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x) ^ (?:
            ( [・･•·] ) | ( [●○] ) | ( [①-⑳] [、.．]? )
          | ( \d{1,2} [、．)）] )                                     # 1、
          | ( [(（] (?: \d{1,2} | [一二三四五六七八九十] ) [)）] )     # （1）
          | ( [一二三四五六七八九十] 、 )
        ) \s*",
    )
});

static BOX: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^[\[［【]\s*(?<tick>[xXｘＸ✓✔√])?\s*[\]］】]\s*"));

pub fn starts_item(block: &Block) -> bool {
    bullet_of(block).is_some()
}

/// Only the blocks at the places that `is_wanted` accepts are rewritten.
pub fn as_items(blocks: &[Block], is_wanted: impl Fn(usize) -> bool) -> Cow<'_, [Block]> {
    let mut items = Cow::Borrowed(blocks);
    // The styles of the typed lists around the block. A new style starts a list within the last.
    let mut styles = Vec::new();

    for (index, block) in blocks.iter().enumerate() {
        if !is_wanted(index) {
            styles.clear();
            continue;
        }

        if let Some(bullet) = bullet_of(block) {
            if let Some(place) = styles.iter().position(|&style| style == bullet.style) {
                styles.truncate(place);
            }
            styles.push(bullet.style);

            let item = &mut items.to_mut()[index];
            remove_start(item, bullet.length);
            item.opens_item = true;
        } else if block.list_depth == 0 && !block.follows_line_break {
            styles.clear();
        }
        if !styles.is_empty() {
            items.to_mut()[index].list_depth += styles.len() as u8;
        }

        let item = &items[index];
        if item.kind == BlockKind::Prose
            && item.opens_item
            && let Some(found) = BOX.captures(&item.text)
        {
            let done = found.name("tick").is_some();
            let length = found[0].len();
            let item = &mut items.to_mut()[index];
            remove_start(item, length);
            item.kind = BlockKind::Task { done };
        }
    }
    items
}

struct Bullet {
    style: usize,
    length: usize,
}

fn bullet_of(block: &Block) -> Option<Bullet> {
    if block.kind != BlockKind::Prose || block.list_depth > 0 {
        return None;
    }

    let found = BULLET.captures(&block.text)?;
    Some(Bullet {
        style: found.iter().skip(1).position(|group| group.is_some())?,
        length: found[0].len(),
    })
}

fn remove_start(block: &mut Block, length: usize) {
    block.text.drain(..length);
    for ranges in [&mut block.unquoted, &mut block.code, &mut block.struck] {
        for range in ranges {
            *range = range.start.saturating_sub(length)..range.end.saturating_sub(length);
        }
    }
    for (start, _) in &mut block.links {
        *start = start.saturating_sub(length);
    }
}
