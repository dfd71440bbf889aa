//! Scrubbing and editing give the run that the link gives from the start.

use crate::{hashes, link, read};
use flockwork::internal::Playback;

fn assert_true_at(playback: &mut Playback, step: u32) {
    playback.jump_toward(step);
    while playback.run().step() < step {
        playback.advance();
    }
    assert_eq!(read(playback.link(), playback.run(), &["hash"]), hashes(playback.link(), step));
}

#[test]
fn any_step_can_be_revisited_within_any_budget() {
    for budget in [0, 5_000, 1 << 20] {
        let mut playback = Playback::new(link("n=40&noise=0.1&at.64.max_speed=0.2&b.n=30"), budget);
        for step in [700, 64, 0, 333, 65, 900, 31] {
            assert_true_at(&mut playback, step);
            assert!(playback.bytes() <= budget);
        }
    }
}

#[test]
fn a_scrub_starts_from_a_near_checkpoint() {
    let mut playback = Playback::new(link("n=10"), 1 << 20);
    (0..1000).for_each(|_| playback.advance());
    playback.jump_toward(500);
    assert_eq!(playback.run().step(), 480);
}

#[test]
fn an_edit_keeps_the_past_and_forgets_the_future() {
    let mut playback = Playback::new(link("n=40"), 1 << 20);
    assert_true_at(&mut playback, 300);
    assert_eq!(playback.revise(link("n=40&at.100.cohesion=3")), Some(100));
    assert_eq!(playback.run().step(), 96);
    assert_true_at(&mut playback, 300);
    assert_eq!(playback.revise(link("n=40&at.100.cohesion=3&at.300.noise=1")), Some(300));
    assert_eq!(playback.run().step(), 300);
    assert_true_at(&mut playback, 320);
    assert_eq!(playback.revise(link("n=40&seed=2")), None);
    assert_true_at(&mut playback, 50);
}

#[test]
fn a_state_for_a_gpu_carries_the_collisions_of_steps_that_are_skipped() {
    let link = link("n=60&obstacle_count=9&avoidance=0&at.80.obstacle_count=0");
    let (mut whole, mut skipping) =
        (Playback::new(link.clone(), 0), Playback::new(link.clone(), 0));
    assert_true_at(&mut whole, 90);
    skipping.resume(90, &[whole.shown(0).offload().unwrap().state()]);
    let readings = |it: &Playback, keys| read(&link, it.run(), keys);
    assert_ne!(
        readings(&whole, &["collisions"]),
        readings(&Playback::new(link.clone(), 0), &["collisions"])
    );
    assert_eq!(
        readings(&skipping, &["collisions", "hash"]),
        readings(&whole, &["collisions", "hash"])
    );
}
