//! An item of a task list as an action.

use crate::text::moment::Moment;
use crate::text::regex;
use crate::writeup::Action;
use jiff::tz::TimeZone;
use regex::{Captures, Regex};
use std::sync::LazyLock;

static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
        (?: (?<owner> [Oo]wner | [Aa]ssignee | 担当者? | オーナー
                    | 负责人 | 責任人 | 责任人 | 負責人 | 处理人员? )
          | [Dd]ue (?: \x20 [Dd]ate )? | [Dd]eadline | 期限 | 期日 | 截止 (?: 日期 | 时间 )? | 完成时间
        )
        \x20* [:：] \x20*
        (?<value> [^,，、;；()（）]+? ) \x20*
        (?: [,，、;；] \x20* | \x20/\x20 | (?<close> [)）] ) | $ )",
    )
});

/// Reads `加泄漏检查（负责人：storage，期限：2021-09-30）`. A due date that is no date stays in the task.
pub fn action(text: &str, done: bool, zone: &TimeZone) -> Action {
    let mut action = Action {
        done,
        in_text: true,
        ..Action::default()
    };
    let task = FIELD.replace_all(text, |field: &Captures| {
        let value = &field["value"];
        if field.name("owner").is_some() {
            action.owners = vec![value.trim_start_matches('@').into()];
        } else if let Ok(due) = Moment::parse(value, zone) {
            action.due = Some(due);
        } else {
            return field[0].to_owned();
        }
        field
            .name("close")
            .map_or("", |close| close.as_str())
            .to_owned()
    });

    // The brackets that held only those fields go too.
    action.task = task
        .replace("（）", "")
        .trim()
        .trim_end_matches("()")
        .trim_end()
        .into();
    action
}
