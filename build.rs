fn main() {
    // Cargo cannot tell by itself that a file was added to an embedded folder.
    for folder in [
        "glossary",
        "locales",
        "phrases",
        "scaffold",
        "src/cli/review/locales",
        "src/cli/review/page",
        "static",
        "templates",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
