fn main() -> std::process::ExitCode {
    holotable::run()
}
