//! The sums of `senses`, over four neighbors at a time.

use super::senses::{FULL_SCALE, Percept, View, ZoneSum, fixed_heading};
use super::{Agent, World};
use crate::exact::lanes::{LANES, ROUNDING_BIAS, round_biased};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, i32x4};

/// The terms of this many blocks, each at most `FULL_SCALE`, add up within 32 bits.
const BLOCKS_PER_SUM: usize = 256;

/// Four agents, axis by axis.
#[derive(Clone, Copy, Default)]
struct Block<W: World> {
    places: W::Places,
    headings: [[i32; LANES]; 3],
    /// Infinite in the lanes that hold nobody, else zero.
    vacancy: [f32; LANES],
}

/// A block, as one agent sees it.
#[derive(Clone, Copy, Default)]
struct Sight {
    offset: [f32x4; 3],
    /// The distance squared; infinite in the lanes that hold nobody.
    squared: f32x4,
}

/// Everyone whom a team may sense, the team included.
#[derive(Default)]
pub struct Nearby<W: World> {
    count: usize,
    blocks: Vec<Block<W>>,
    sights: Vec<Sight>,
}

/// A [`ZoneSum`] in the making. A chosen lane is all ones, which is −1.
#[derive(Clone, Copy, Default)]
struct LaneSum {
    along: [i32x4; 3],
    count: i32x4,
    /// What rounding has left in each of `along`, over all lanes.
    bias: i32,
}

impl LaneSum {
    #[inline(always)]
    fn add_headings<W: World>(&mut self, block: &Block<W>, chosen: f32x4) {
        let chosen: i32x4 = cast(chosen);
        for (sum, headings) in self.along.iter_mut().zip(block.headings).take(W::DIMENSIONS) {
            *sum += i32x4::from_array(headings) & chosen;
        }
        self.count -= chosen;
    }

    /// No chosen lane is at distance zero.
    #[inline(always)]
    fn add_directions<W: World>(&mut self, sight: &Sight, distance: f32x4, chosen: f32x4) {
        let weight = (f32x4::splat(FULL_SCALE) / distance) & chosen;
        for (sum, offset) in self.along.iter_mut().zip(sight.offset).take(W::DIMENSIONS) {
            *sum += round_biased(offset * weight);
        }
        self.count -= cast::<_, i32x4>(chosen);
        self.bias = self.bias.wrapping_add(ROUNDING_BIAS.wrapping_mul(LANES as i32));
    }

    #[inline(always)]
    fn total<W: World>(&self) -> ZoneSum {
        let mut sum = ZoneSum { fixed: [0; 3], count: self.count.reduce_add().into() };
        for (total, lanes) in sum.fixed.iter_mut().zip(self.along).take(W::DIMENSIONS) {
            *total = lanes.reduce_add().wrapping_sub(self.bias).into();
        }
        sum
    }
}

#[inline(always)]
fn dot<W: World>(a: &[f32x4; 3], b: &[f32x4; 3]) -> f32x4 {
    let planar = a[0] * b[0] + a[1] * b[1];
    if W::DIMENSIONS == 2 { planar } else { planar + a[2] * b[2] }
}

impl Sight {
    /// The lanes that are not in the blind cone.
    #[inline(always)]
    fn in_view<W: World>(&self, distance: f32x4, heading: Vec3, view: View) -> f32x4 {
        let ahead = dot::<W>(&self.offset, &[heading.x.into(), heading.y.into(), heading.z.into()]);
        ahead.simd_ge(distance * view.0)
    }
}

impl<W: World> Nearby<W> {
    pub fn clear(&mut self) {
        self.count = 0;
        self.blocks.clear();
    }

    #[inline]
    pub fn add(&mut self, agents: &[Agent<W>]) {
        let vacant = Block { vacancy: [f32::INFINITY; LANES], ..Block::default() };
        self.blocks.resize((self.count + agents.len()).div_ceil(LANES), vacant);
        for (index, agent) in (self.count..).zip(agents) {
            let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
            W::set_lane(&mut block.places, lane, agent.place);
            let heading = fixed_heading(agent);
            for (lanes, along) in block.headings.iter_mut().zip(heading).take(W::DIMENSIONS) {
                lanes[lane] = along;
            }
            block.vacancy[lane] = 0.0;
        }
        self.count += agents.len();
    }

    /// Fills `sights`, and returns how many are in the zone of repulsion, the agent included.
    #[inline(always)]
    fn look_from(&mut self, &Agent { place, own, .. }: &Agent<W>) -> i32 {
        self.sights.resize(self.blocks.len(), Sight::default());
        let mut close = i32x4::ZERO;
        for (block, sight) in self.blocks.iter().zip(&mut self.sights) {
            let offset = W::offsets(place, &block.places);
            sight.offset[..W::DIMENSIONS].copy_from_slice(&offset[..W::DIMENSIONS]);
            sight.squared = dot::<W>(&offset, &offset) + f32x4::from_array(block.vacancy);
            close -= cast::<_, i32x4>(sight.squared.simd_lt(own.repulsion));
        }
        close.reduce_add()
    }

    /// A sum over the blocks, widened often enough that a dense clump cannot overflow it. Two in one
    /// loop would need more registers than V8 has on x86.
    #[inline(always)]
    fn sum(&mut self, add: impl Fn(&mut LaneSum, &Block<W>, &mut Sight)) -> ZoneSum {
        let mut total = ZoneSum::default();
        let chunks = self.blocks.chunks(BLOCKS_PER_SUM).zip(self.sights.chunks_mut(BLOCKS_PER_SUM));
        for (blocks, sights) in chunks {
            let mut sum = LaneSum::default();
            for (block, sight) in blocks.iter().zip(sights) {
                add(&mut sum, block, sight);
            }
            total = total.plus(1, sum.total::<W>());
        }
        total
    }

    /// `agent` must have been added.
    #[inline(always)]
    pub fn perceive(&mut self, agent: &Agent<W>, view: View) -> Percept {
        let Agent { heading, own, .. } = *agent;
        let close = self.look_from(agent);
        if close > 1 {
            let toward = self.sum(|toward, _, sight| {
                let within = sight.squared.simd_lt(own.repulsion);
                if within.any() {
                    let apart = within & sight.squared.simd_gt(f32x4::ZERO);
                    toward.add_directions::<W>(sight, sight.squared.sqrt(), apart);
                }
            });
            let count = i64::from(close) - 1;
            let coincident = toward.count < count;
            return Percept::Crowded { toward: ZoneSum { count, ..toward }, coincident };
        }
        let toward = if view.is_all_around() && own.attraction <= own.alignment {
            ZoneSum::default()
        } else {
            self.sum(|toward, _, sight| {
                let distance = sight.squared.sqrt();
                let seen = sight.in_view::<W>(distance, heading, view);
                // Those out of view drop out of the next sum too: all ones is not a number.
                sight.squared |= !seen;
                let beyond = sight.squared.simd_gt(own.alignment);
                toward.add_directions::<W>(
                    sight,
                    distance,
                    beyond & sight.squared.simd_le(own.attraction),
                );
            })
        };
        let headings = self.sum(|headings, block, sight| {
            headings.add_headings(block, sight.squared.simd_le(own.alignment));
        });
        // At distance zero, the agent has counted itself in its zone of alignment.
        Percept::Free { headings: headings.plus(-1, ZoneSum::of(fixed_heading(agent))), toward }
    }

    /// How many others are in any of the agent's zones.
    pub fn count_sensed(&mut self, agent: &Agent<W>, view: View) -> u64 {
        let Agent { heading, own, .. } = *agent;
        self.look_from(agent);
        let sensed = self.sum(|sensed, block, sight| {
            let seen = sight.in_view::<W>(sight.squared.sqrt(), heading, view);
            let within = sight.squared.simd_le(own.alignment.max(own.attraction));
            sensed.add_headings(block, (seen & within) | sight.squared.simd_lt(own.repulsion));
        });
        sensed.count as u64 - 1
    }
}
