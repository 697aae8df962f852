//! The `dotdash` program.

fn main() -> std::process::ExitCode {
    dotdash::main()
}
