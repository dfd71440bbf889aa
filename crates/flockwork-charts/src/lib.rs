//! Flockwork's figures, for any plotters backend. The page and the command line share them; they
//! are not an interface for other programs.

mod analysis;
mod axis;
mod colors;
mod scene;
mod sheet;
mod style;
mod svg;
mod sweep;
mod time_chart;

pub use analysis::{draw_report, report_on_paper, report_svg};
pub use scene::{Scene, Target};
pub use style::{Drawn, Figure, Palette, Rgb};
pub use svg::to_svg;
pub use sweep::{draw_plot, plot_svg, readout};
pub use time_chart::{Series, TimeChart};
