//! The lists of `vocabulary.txt`.

const FILE: &str = include_str!("vocabulary.txt");
/// A longer one is the start of a sentence.
const MAX_KEY_BYTES: usize = 40;

/// What a key's value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Noise,
    /// Noise, unless its value is a sentence.
    Incidental,
    Name,
    Title,
    Code,
    Text,
    Service,
}

const ROLES: [(&str, Role); 7] = [
    ("title", Role::Title),
    ("code", Role::Code),
    ("incidental", Role::Incidental),
    ("noise", Role::Noise),
    ("name", Role::Name),
    ("text", Role::Text),
    ("service", Role::Service),
];

pub struct Vocabulary {
    /// Each entry, after the name of its list.
    entries: Vec<(&'static str, &'static str)>,
}

impl Vocabulary {
    pub fn new() -> Self {
        let mut entries = Vec::new();
        let mut list = "";
        for line in FILE.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with('[') {
                list = line.trim_matches(['[', ']']);
            } else {
                entries.extend(line.split_whitespace().map(|entry| (list, entry)));
            }
        }
        Self { entries }
    }

    pub fn list(&self, name: &'static str) -> impl Iterator<Item = &'static str> {
        let entries = self.entries.iter();
        entries
            .filter(move |(list, _)| *list == name)
            .map(|(_, entry)| *entry)
    }

    pub fn has(&self, list: &'static str, key: &str) -> bool {
        self.list(list).any(|entry| entry == key)
    }

    /// Both are [`plain`]. The `parent` of a key at the top is empty.
    pub fn role(&self, parent: &str, key: &str) -> Option<Role> {
        if key.is_empty() || key.len() > MAX_KEY_BYTES {
            return None;
        }

        let with_parent = [parent, ".", key].concat();
        self.first_role(&|entry| entry == with_parent)
            .or_else(|| self.first_role(&|entry| entry == key))
            .or_else(|| {
                self.first_role(&|entry| entry.starts_with('*') && key.ends_with(&entry[1..]))
            })
    }

    fn first_role(&self, fits: &dyn Fn(&str) -> bool) -> Option<Role> {
        for (list, entry) in &self.entries {
            if fits(entry)
                && let Some((_, role)) = ROLES.iter().find(|(name, _)| name == list)
            {
                return Some(*role);
            }
        }
        None
    }
}

/// `Alert_Name` gives `alertname`.
pub fn plain(key: &str) -> String {
    let letters = key.chars().filter(|ch| ch.is_alphanumeric());
    letters.map(|ch| ch.to_ascii_lowercase()).collect()
}
