use std::process::ExitCode;
use std::{panic, thread};

// Builds allocate from every thread at once, which the system allocators do slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What Linux and macOS give the main thread. Windows gives 1 MiB, and the limits on nesting in a
/// user's files must hold there too.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(zenrei::cli::run)
        .expect("the system starts a thread")
        .join()
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}
