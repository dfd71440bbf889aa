//! `zones`: repulsion, alignment and attraction on a torus, among individuals that differ.
//! The rule itself is in `zonal`.

mod lesson;
mod spec;
mod studies;

pub use spec::SPEC;

use crate::exact::random::Random;
use crate::model::ModelSpec;
use crate::model::anatomy::{Pull, Role};
use crate::model::parameter::Settings;
use crate::models::zonal::{Agent, Individual, Percept, Species, Steering, TorusWorld, Trait};
use glam::Vec3;
use spec::Params;

#[derive(Clone)]
pub struct Zones {
    params: Params,
    traits: [Trait; 3],
}

impl Species for Zones {
    type World = TorusWorld;

    const SPEC: &ModelSpec = &SPEC;
    const ZONES: &[Role] = &[Role::Repel, Role::Align, Role::Attract];
    const STEP_TIME: f64 = 1.0;

    fn read(settings: &Settings) -> Self {
        let params = Params::read(settings);
        // Cutting at twice the mean as well as at zero keeps the mean where it is.
        let varied = |key, label, mean: f64, cv, most: f64| {
            Trait::new(key, label, mean, cv, [0.0, most.min(2.0 * mean)])
        };
        let Params { speed, alignment_radius: radius, sociability, .. } = params;
        let any = f64::INFINITY;
        let traits = [
            varied("speed", "Speed", speed, params.speed_cv, any),
            varied("alignment_radius", "Alignment radius", radius, params.alignment_radius_cv, any),
            varied("sociability", "Sociability", sociability, params.sociability_cv, 1.0),
        ];
        Self { params, traits }
    }

    fn world(&self) -> TorusWorld {
        TorusWorld { side: self.params.size }
    }

    fn view_angle(&self) -> f64 {
        360.0 - self.params.blind_angle
    }

    fn body_length(&self) -> f64 {
        // Neighbors keep about one repulsion radius apart.
        let Params { repulsion_radius, size, .. } = self.params;
        (1.2 * repulsion_radius).clamp(size / 300.0, size / 30.0)
    }

    fn traits(&self) -> &[Trait] {
        &self.traits
    }

    fn individual(&self, values: &[f64]) -> Individual {
        let Params { repulsion_radius, attraction_radius, max_turn, .. } = self.params;
        Individual {
            speed: values[0],
            repulsion_radius,
            alignment_radius: values[1],
            attraction_radius,
            sociability: values[2],
            max_turn,
        }
    }

    #[inline(always)]
    fn steer(&self, agent: &Agent<TorusWorld>, percept: &Percept, noise: &mut Random) -> Vec3 {
        Steering { blend: self.params.blend, noise: self.params.noise }.steer(agent, percept, noise)
    }

    fn pulls(&self, agent: &Agent<TorusWorld>, percept: &Percept, noise: &mut Random) -> Vec<Pull> {
        Steering { blend: self.params.blend, noise: self.params.noise }.pulls(agent, percept, noise)
    }
}
