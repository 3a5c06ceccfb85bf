mod rummage_tests {
    use rummage_engine::catalog::{Catalog, Progress};
    pub fn shared() -> &'static std::path::Path {
        std::path::Path::new("../../shared")
    }
    pub fn all_cards() -> &'static Catalog {
        static READ: std::sync::LazyLock<Catalog> = std::sync::LazyLock::new(|| {
            Catalog::from_file(&shared().join("cards/oracle-cards.json.gz"), &Progress::default()).unwrap()
        });
        &READ
    }
    pub fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        std::thread::scope(|scope| {
            std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, work).unwrap().join().unwrap()
        })
    }
}

#[path = "../../../tests/examples/prompts.rs"]
mod prompts;

#[test]
#[ignore = "prints prompts"]
fn gather() {
    prompts::main().unwrap();
}
