//! Every surface that a boid could reach in a step, and which of them are near a place.

use super::spec::Params;
use crate::model::things::Solid;
use glam::{DVec2, DVec3};

/// Among obstacles a boid moves at most this many sides in a step, so that it can reach no further
/// image of one than the next.
pub const LONGEST_MOVE: f64 = 0.45;

/// The world is quartered this many times over to show that obstacles bury it.
const COVER_HALVINGS: u32 = 8;

const MOST_TILES_ACROSS: usize = 16;

/// Bounds the work of listing solids by tile, which is done again at every change of a setting.
const MOST_LISTINGS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub struct Surfaces {
    /// The obstacles, their images across the seams and any boundary, each with the radius of a
    /// circle that holds it.
    solids: Vec<(Solid, f64)>,
    /// Whether they are sure to leave no free place, so that none need be searched for.
    pub bury_the_world: bool,
    /// Row after row of square tiles, the solids that may be within `tile_reach` of each. They keep
    /// their order, which settles ties. The last list has every solid.
    tiles: Vec<Vec<u32>>,
    across: usize,
    tiles_per_length: f64,
    tile_reach: f64,
}

impl Surfaces {
    /// Searches are quick up to `usual_reach`.
    pub fn new(obstacles: &[(Option<String>, Solid)], params: &Params, usual_reach: f64) -> Self {
        let solids = images(obstacles, params);
        let across = (MOST_LISTINGS / solids.len().max(1)).isqrt().clamp(1, MOST_TILES_ACROSS);
        let width = params.size / across as f64;
        let tile = |at: usize| {
            let middle =
                (DVec3::new((at % across) as f64, (at / across) as f64, -0.5) + 0.5) * width;
            // A tile's corners are 0.71 widths from its middle. The rest covers any rounding.
            let reach =
                if at < across * across { usual_reach + 0.75 * width } else { f64::INFINITY };
            (0..).zip(&solids).filter(|(_, it)| reaches(it, middle, reach)).map(|it| it.0).collect()
        };
        let all: Vec<_> = solids.iter().map(|it| &it.0).collect();
        Self {
            bury_the_world: cover(&all, DVec3::ZERO, params.size, COVER_HALVINGS),
            tiles: (0..=across * across).map(tile).collect(),
            solids,
            across,
            tiles_per_length: 1.0 / width,
            tile_reach: usual_reach,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// Those whose bounding circle comes within `reach` of a place.
    #[inline(always)]
    pub fn near(&self, place: DVec3, reach: f64) -> impl Iterator<Item = &Solid> {
        let DVec2 { x, y } = place.truncate() * self.tiles_per_length;
        let world = 0.0..self.across as f64;
        let is_listed = reach <= self.tile_reach && world.contains(&x) && world.contains(&y);
        let (row, column) = if is_listed { (y as usize, x as usize) } else { (self.across, 0) };
        let listed = self.tiles[row * self.across + column].iter();
        let solids = listed.map(|&index| &self.solids[index as usize]);
        solids.filter(move |it| reaches(it, place, reach)).map(|(solid, _)| solid)
    }
}

#[inline(always)]
fn reaches((solid, bound): &(Solid, f64), place: DVec3, reach: f64) -> bool {
    solid.center().distance_squared(place) <= (bound + reach) * (bound + reach)
}

/// Whether solids are sure to cover the square with this least corner.
fn cover(solids: &[&Solid], corner: DVec3, side: f64, halvings: u32) -> bool {
    let corners =
        |side| [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::X + DVec3::Y].map(|at| corner + at * side);
    let holds = |solid: &Solid, point: DVec3| solid.gap(point).distance < 0.0;
    // Solids are convex, so one that holds the corners holds the square.
    if solids.iter().any(|solid| corners(side).into_iter().all(|point| holds(solid, point))) {
        return true;
    }
    let middle = corners(side / 2.0)[3];
    if halvings == 0 || !solids.iter().any(|solid| holds(solid, middle)) {
        return false;
    }
    let near: Vec<_> = solids.iter().copied().filter(|it| it.gap(middle).distance < side).collect();
    corners(side / 2.0).into_iter().all(|quarter| cover(&near, quarter, side / 2.0, halvings - 1))
}

/// The obstacles with their images, or with the boundary, each with its bounding radius.
fn images(obstacles: &[(Option<String>, Solid)], params: &Params) -> Vec<(Solid, f64)> {
    let size = params.size;
    let bounded =
        |solid: Solid| (solid, DVec2::new(solid.extent(DVec3::X), solid.extent(DVec3::Y)).length());
    if params.is_walled() {
        let fence =
            |corner: f64, normal| Solid::Plane { center: DVec3::new(corner, corner, 0.0), normal };
        let fences = [
            fence(0.0, DVec3::X),
            fence(0.0, DVec3::Y),
            fence(size, -DVec3::X),
            fence(size, -DVec3::Y),
        ];
        return obstacles.iter().map(|it| it.1).chain(fences).map(bounded).collect();
    }
    let mut surfaces = Vec::new();
    for &(_, solid) in obstacles {
        let Solid::Capsule { center, half, radius } = solid else { continue };
        // A wall longer than the world winds round it, and is followed for up to four turns.
        let shifts = |axis: usize| {
            let reach = (solid.extent(DVec3::AXES[axis]) / size).min(4.0) + LONGEST_MOVE * 1.2;
            let at = center[axis] / size;
            (-reach - at).ceil() as i32..=(1.0 + reach - at).floor() as i32
        };
        for (x, y) in shifts(0).flat_map(|x| shifts(1).map(move |y| (x, y))) {
            let center = center + DVec3::new(x.into(), y.into(), 0.0) * size;
            surfaces.push(bounded(Solid::Capsule { center, half, radius }));
        }
    }
    surfaces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::{Purpose, Random};
    use crate::models::boids::SPEC;

    #[test]
    fn tiles_find_what_a_search_of_every_solid_finds_in_the_same_order() {
        for boundary in ["wrap", "walls"] {
            let params = Params { size: 100.0, boundary, ..Params::read(&SPEC.settings(None)) };
            let mut random = Random::new(1, Purpose::Obstacle, 0, 0);
            let mut point = |side| DVec3::new(random.uniform(), random.uniform(), 0.0) * side;
            let mut wall = |_| {
                let (center, half) = (point(100.0), point(20.0) - point(20.0));
                (None, Solid::Capsule { center, half, radius: point(6.0).x })
            };
            let surfaces = Surfaces::new(&(0..40).map(&mut wall).collect::<Vec<_>>(), &params, 9.0);
            let mut found = 0;
            for reach in [0.0, 4.0, 9.0, 30.0].repeat(500) {
                // Some are outside the world.
                let place = point(120.0) - DVec3::new(10.0, 10.0, 0.0);
                let all = surfaces.solids.iter().filter(|it| reaches(it, place, reach));
                assert!(surfaces.near(place, reach).eq(all.map(|it| &it.0)), "{place} {reach}");
                found += surfaces.near(place, reach).count();
            }
            assert!(found > 2000 && surfaces.tiles[0].len() < surfaces.solids.len() / 2);
        }
    }
}
