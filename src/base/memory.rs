//! Keeping a large build's peak of memory low.

/// Work on fewer pages leaves little to give back, and taking it again would delay a rebuild.
pub const MANY_PAGES: usize = 200;

/// Gives freed memory back to the system. The allocator waits a second before it does that, and by
/// then the next stage has taken its own. Never waiting would cost a sixth of a build.
pub fn release_after(page_count: usize) {
    if page_count >= MANY_PAGES {
        mimalloc::collect(true);
    }
}
