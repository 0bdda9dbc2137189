//! The `puzzlekit` command.

fn main() -> std::process::ExitCode {
    puzzlekit::cli::main()
}
