//! Finds whose Voronoi cells touch, on a plane or on a torus.
//!
//! Cells touch if they share an edge of some length, so on a square lattice each has four
//! neighbors. Points in one place share a cell, and are neighbors of each other. The predicates are
//! exact, so the answer depends neither on the machine nor on the order of the points.

use robust::{Coord, incircle};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

/// A torus is first surrounded by copies of its points as far as this many spacings.
const FIRST_MARGIN: f64 = 4.0;

/// Each point's neighbors, in rising order.
pub struct Neighbors {
    starts: Vec<usize>,
    others: Vec<u32>,
}

impl Neighbors {
    /// On a torus of that `side`, the coordinates lie from 0 up to it.
    pub fn find(x: &[f32], y: &[f32], side: Option<f32>) -> Self {
        // A place that is a multiple of this can be moved by a side with no rounding.
        let grain = side.map(|side| {
            f64::from(f32::from_bits(side.to_bits() >> 23 << 23)) / (1_u64 << 40) as f64
        });
        let snapped = |along: f32| {
            grain.map_or(along.into(), |it| (f64::from(along) / it).round() * it) + 0.0
        };
        let place = |at: u32| [x, y].map(|axis| snapped(axis[at as usize]));
        let mut order: Vec<_> =
            (0..x.len() as u32).map(|at| (place(at).map(f64::to_bits), at)).collect();
        order.sort_unstable();
        let sites: Vec<_> = order.chunk_by(|a, b| a.0 == b.0).collect();
        let places: Vec<_> = sites.iter().map(|site| site[0].0.map(f64::from_bits)).collect();

        let mut pairs = Vec::new();
        let shared = (0..sites.len() as u32).filter(|&site| sites[site as usize].len() > 1);
        for [from, to] in
            touching(&places, side.map(f64::from)).into_iter().chain(shared.map(|it| [it, it]))
        {
            for &(_, own) in sites[from as usize] {
                let others = sites[to as usize].iter().filter(|other| other.1 != own);
                pairs.extend(others.map(|other| (own, other.1)));
            }
        }
        Self::of_pairs(x.len(), &pairs)
    }

    /// Sorts by counting. A pair that touches on two sides of a torus is kept once.
    fn of_pairs(count: usize, pairs: &[(u32, u32)]) -> Self {
        let mut ends = vec![0; count + 1];
        pairs.iter().for_each(|&(own, _)| ends[own as usize + 1] += 1);
        (0..count).for_each(|at| ends[at + 1] += ends[at]);
        let mut all = vec![0; pairs.len()];
        for &(own, other) in pairs {
            all[ends[own as usize]] = other;
            ends[own as usize] += 1;
        }
        let (mut found, mut from) = (Self { starts: vec![0], others: Vec::new() }, 0);
        for &end in &ends[..count] {
            let own = &mut all[std::mem::replace(&mut from, end)..end];
            own.sort_unstable();
            found.others.extend(own.chunk_by(|a, b| a == b).map(|same| same[0]));
            found.starts.push(found.others.len());
        }
        found
    }

    pub fn of(&self, at: usize) -> &[u32] {
        &self.others[self.starts[at]..self.starts[at + 1]]
    }
}

struct Vertex {
    place: [f64; 2],
    site: u32,
    is_copy: bool,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.place.into()
    }
}

/// Each pair of different places whose cells touch, both ways round.
fn touching(places: &[[f64; 2]], side: Option<f64>) -> Vec<[u32; 2]> {
    let mut margin = side.map_or(0.0, |side| FIRST_MARGIN * side / (places.len() as f64).sqrt());
    let triangles = loop {
        let triangles = triangulate(places, side, margin);
        if side.is_none_or(|side| margin >= side || is_settled(&triangles, side, margin)) {
            break triangles;
        }
        margin *= 2.0;
    };
    let coord = |Point2 { x, y }| Coord { x, y };
    let mut pairs = Vec::new();
    for edge in triangles.undirected_edges().map(|edge| edge.as_directed()) {
        let ([from, to], [a, b]) = (edge.vertices(), edge.positions().map(coord));
        // Where four places lie on one circle, the cells across it meet only in its center.
        let corners = edge.opposite_position().zip(edge.rev().opposite_position());
        if corners.is_some_and(|(c, d)| incircle(a, b, coord(c), coord(d)) == 0.0) {
            continue;
        }
        for [own, other] in [[from.data(), to.data()], [to.data(), from.data()]] {
            pairs
                .extend((!own.is_copy && own.site != other.site).then_some([own.site, other.site]));
        }
    }
    pairs
}

fn triangulate(
    places: &[[f64; 2]],
    side: Option<f64>,
    margin: f64,
) -> DelaunayTriangulation<Vertex> {
    let (shifts, mut vertices) =
        (side.map_or(vec![0.0], |side| vec![0.0, -side, side]), Vec::new());
    let is_near = |along: &f64| side.is_none_or(|side| (-margin..=side + margin).contains(along));
    for (site, &[x, y]) in (0..).zip(places) {
        for across in shifts.iter().map(|shift| x + shift).filter(is_near) {
            for up in shifts.iter().map(|shift| y + shift).filter(is_near) {
                vertices.push(Vertex {
                    place: [across, up],
                    site,
                    is_copy: [across, up] != [x, y],
                });
            }
        }
    }
    DelaunayTriangulation::bulk_load(vertices).expect("an agent's coordinates are within its range")
}

/// Whether no copy beyond the margin could change a triangle at any of the torus's own places.
fn is_settled(triangles: &DelaunayTriangulation<Vertex>, side: f64, margin: f64) -> bool {
    let mut own =
        triangles.inner_faces().filter(|it| it.vertices().iter().any(|it| !it.data().is_copy));
    triangles.num_inner_faces() > 0
        && triangles.convex_hull().all(|edge| edge.from().data().is_copy)
        && own.all(|face| {
            let (center, square) = face.circumcircle();
            let furthest = (center.x - side / 2.0).abs().max((center.y - side / 2.0).abs());
            furthest + square.sqrt() < side / 2.0 + 0.99 * margin
        })
}

#[cfg(test)]
pub mod tests {
    use super::Neighbors;
    use crate::exact::random::absorb;

    /// The slow way, in whole numbers. On the line halfway between two points, each third point
    /// rules out one side of some spot. They touch if a stretch of that line is left.
    pub fn slowly(points: &[[i64; 2]], side: Option<i64>, own: usize) -> Vec<u32> {
        let shifts = side.map_or(vec![0], |side| vec![-side, 0, side]);
        let mut images = Vec::new();
        for (at, point) in (0..).zip(points) {
            for (dx, dy) in shifts.iter().flat_map(|dx| shifts.iter().map(move |dy| (dx, dy))) {
                images.push((
                    at,
                    [point[0] + dx - points[own][0], point[1] + dy - points[own][1]]
                        .map(i128::from),
                ));
            }
        }
        let touches = |[x, y]: [i128; 2]| {
            // The line is ((x, y) + t (−y, x)) / 2, and each bound on t is a fraction.
            let (mut low, mut high) = ((-1, 0), (1, 0));
            for &(_, [a, b]) in &images {
                let (room, slope) = (a * a + b * b - a * x - b * y, b * x - a * y);
                match slope.signum() {
                    0 if room < 0 => return false,
                    1 if room * high.1 < high.0 * slope => high = (room, slope),
                    -1 if -room * low.1 > low.0 * -slope => low = (-room, -slope),
                    _ => {}
                }
                if low.1 != 0 && high.1 != 0 && low.0 * high.1 >= high.0 * low.1 {
                    return false;
                }
            }
            true
        };
        let found = images.iter().filter(|&&(at, offset)| at != own as u32 && touches(offset));
        let mut found: Vec<u32> = found.map(|image| image.0).collect();
        found.dedup();
        found
    }

    fn check(points: &[[i64; 2]], side: i64) {
        let [x, y] =
            [0, 1].map(|axis| Vec::from_iter(points.iter().map(|it| it[axis] as f32 / 64.0)));
        for side in [None, Some(side)] {
            let found = Neighbors::find(&x, &y, side.map(|side| side as f32 / 64.0));
            for own in 0..points.len() {
                assert_eq!(
                    found.of(own),
                    slowly(points, side, own),
                    "{own} of {points:?} in {side:?}"
                );
            }
        }
    }

    #[test]
    fn random_gridded_collinear_and_coincident_points_agree_with_the_slow_way() {
        for seed in 0..40 {
            let count = [0, 1, 2, 3, 5, 12, 40, 90][seed as usize % 8];
            let draws = |below: u64| {
                (0..count).map(move |at| {
                    [0, 1].map(|axis| (absorb(absorb(seed, at), axis) % below) as i64)
                })
            };
            check(&Vec::from_iter(draws(1 << 20)), 1 << 20);
            // A clump leaves a void, and a coarse lattice has circles, lines and shared places.
            check(&Vec::from_iter(draws(1000)), 20_000);
            check(&Vec::from_iter(draws(7)), 7);
            check(&Vec::from_iter(draws(30).map(|[x, _]| [x, 2 * x])), 60);
            check(&Vec::from_iter(draws(30).map(|[x, _]| [x, 5])), 30);
        }
        let lattice = Vec::from_iter((0..100).map(|at| [at % 10, at / 10]));
        check(&lattice, 10);
        assert_eq!(slowly(&lattice, Some(10), 0), [1, 9, 10, 90]);
    }
}
