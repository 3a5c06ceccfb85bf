//! The files of a pod that each version left in mid-game still open.

use std::path::Path;

use super::*;

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

#[test]
fn a_hosted_game_of_each_version_goes_on_under_its_invite() {
    let sample = |version| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/versions/pod-{version}"));
    // This version has its sample once it is released.
    let latest = rummage_engine::migrations::VERSION;
    for sample in (1..latest).map(sample).chain(Some(sample(latest)).filter(|it| it.exists())) {
        simulate(0, async |world| {
            copy(&sample, &world.folder.path().join("Ana"));
            let ana = world.machine("Ana");
            let (pods, errors) = Remembered::list(&ana.client.player);
            assert!(errors.is_empty(), "{errors:?}");
            assert_eq!((pods[0].playing, pods[0].invite.host), (true, ana.client.player.key()));

            let host = world.entered(ana.resume()).await.unwrap();
            assert_eq!(host.state().invite.unwrap().secret, pods[0].invite.secret);
            assert_eq!(host.state().deck.unwrap().deck().name, "First Flight");
            let view = world.snapshot(&world.find(|| host.take_match()).await, |_| true).await.view;
            assert!(view.turn >= 4 && !view.battlefield.is_empty());
            let folder = ana.client.player.file("pods").read_dir().unwrap().next().unwrap().unwrap().path();
            assert!(folder.join("sealed").exists() && !folder.join("game").exists());
        });
    }
}
