//! The page that a sweep's or an analysis's figure is laid out on: its margins and its type.

use crate::colors::mix;
use crate::scene::{Scene, Type};
use crate::style::Palette;
use crate::svg::to_svg;
use plotters::style::text_anchor::HPos;

/// Plotters' SVG backend divides font sizes by this.
const SVG_FONT_DIVISOR: f64 = 1.24;

/// Each kind of figure adds its own methods, and keeps in `plot` what all of them read.
pub struct Sheet<'a, Plot = ()> {
    pub scene: Scene,
    pub plot: Plot,
    pub palette: &'a Palette,
    /// The height of tick labels, in layout pixels, and the unit of all spacing.
    pub em: f64,
    /// The space around the figure.
    pub margin: f64,
}

impl<'a, Plot> Sheet<'a, Plot> {
    /// It is at least `least_ems` wide.
    pub fn new(
        plot: Plot,
        palette: &'a Palette,
        [width, height]: [f64; 2],
        least_ems: f64,
    ) -> Self {
        let (em, background) = (palette.font_size, palette.background);
        let (size, targets, marks) = ([width.max(least_ems * em), height], Vec::new(), Vec::new());
        let scene = Scene { size, targets, marks, background, font_factor: 1.0 };
        let margin = if width < 40.0 * em { 0.6 * em } else { 1.3 * em };
        Self { scene, plot, palette, em, margin }
    }

    pub fn plain(&self) -> Type {
        let color = self.palette.text;
        Type { size: self.em, color, bold: false, align: HPos::Left, upright: false }
    }

    /// For ticks and the caption.
    pub fn quiet(&self) -> Type {
        let color = mix(self.palette.text, self.palette.background, 0.22);
        Type { size: 0.9 * self.em, color, ..self.plain() }
    }

    /// The width between the margins.
    pub fn room(&self) -> f64 {
        self.scene.size[0] - 2.0 * self.margin
    }

    /// Returns where it ends.
    pub fn title(&mut self, text: &str) -> f64 {
        let style = Type { size: 1.25 * self.em, bold: true, ..self.plain() };
        self.paragraph(text, 0.8 * self.margin, style)
    }

    /// Returns where it ends.
    pub fn paragraph(&mut self, text: &str, top: f64, style: Type) -> f64 {
        self.scene.paragraph(text, [self.margin, top], self.room(), style)
    }
}

/// A finished sheet as a file, with `origin` in its description.
pub fn sheet_svg(scene: Scene, origin: &str) -> String {
    let scene = Scene { font_factor: SVG_FONT_DIVISOR, ..scene };
    to_svg(&scene, scene.size.map(|length| length as u32), origin)
}
