fn main() -> std::process::ExitCode {
    gravel::cli::main()
}
