//! `vicsek`: particles that only align, on a torus (Vicsek et al. 1995).

mod lesson;
mod spec;
mod studies;

pub use spec::SPEC;

use crate::exact::random::Random;
use crate::model::ModelSpec;
use crate::model::anatomy::{Pull, Role};
use crate::model::parameter::Settings;
use crate::models::zonal::{Agent, Individual, Percept, Species, TorusWorld, Trait, turned, unit};
use glam::Vec3;
use spec::Params;

#[derive(Clone)]
pub struct Vicsek {
    params: Params,
    /// The same for all.
    speed: [Trait; 1],
}

impl Species for Vicsek {
    type World = TorusWorld;

    const SPEC: &ModelSpec = &SPEC;
    const ZONES: &[Role] = &[Role::Align];
    const STEP_TIME: f64 = 1.0;

    fn read(settings: &Settings) -> Self {
        let params = Params::read(settings);
        Self { params, speed: [Trait::new("speed", "Speed", params.speed, 0.0, [params.speed; 2])] }
    }

    fn world(&self) -> TorusWorld {
        TorusWorld { side: self.params.size }
    }

    fn view_angle(&self) -> f64 {
        360.0
    }

    fn body_length(&self) -> f64 {
        let Params { size, n, .. } = self.params;
        size * (0.5 / f64::from(n).sqrt()).min(1.0 / 30.0)
    }

    fn traits(&self) -> &[Trait] {
        &self.speed
    }

    fn individual(&self, values: &[f64]) -> Individual {
        let alignment_radius = self.params.radius;
        Individual { speed: values[0], alignment_radius, sociability: 1.0, ..Individual::default() }
    }

    /// The mean heading of all within the radius, itself included, turned by a uniform angle.
    #[inline(always)]
    fn steer(&self, agent: &Agent<TorusWorld>, percept: &Percept, noise: &mut Random) -> Vec3 {
        let Percept::Free { headings, .. } = percept else { unreachable!("nothing repels") };
        let mean = unit(headings.including(agent).vector()).unwrap_or(agent.heading);
        turned::<TorusWorld>(mean, self.params.noise / 2.0 * noise.uniform(), noise)
    }

    fn pulls(&self, agent: &Agent<TorusWorld>, percept: &Percept, noise: &mut Random) -> Vec<Pull> {
        let Percept::Free { headings, .. } = percept else { unreachable!("nothing repels") };
        let sum = headings.including(agent).vector();
        // If the headings cancel, it keeps its own.
        let (mean, share, own) = match unit(sum) {
            Some(mean) => (mean, 1.0 / sum.length(), agent.heading / sum.length()),
            None => (agent.heading, 0.0, agent.heading),
        };
        vec![
            Pull::new("Alignment", Role::Align, headings.vector() * share),
            Pull::new("Own heading", Role::Muted, own),
            Pull::new("Noise", Role::Muted, self.steer(agent, percept, noise) - mean),
        ]
    }
}
