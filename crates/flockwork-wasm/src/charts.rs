//! Charts, on a canvas or as SVG. Main thread only.

use crate::{Result, from_js};
use flockwork_charts::{Figure, TimeChart, to_svg};
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// `scale` is the canvas's pixels per CSS pixel.
#[wasm_bindgen(js_name = drawChart)]
pub fn draw_chart(
    canvas: HtmlCanvasElement,
    #[wasm_bindgen(unchecked_param_type = "TimeChart")] chart: JsValue,
    scale: f64,
) -> Result<()> {
    draw_on(canvas, &from_js::<TimeChart>(chart)?, scale)
}

pub fn draw_on(canvas: HtmlCanvasElement, figure: &impl Figure, scale: f64) -> Result<()> {
    // Sharp joins would put spikes on a noisy line.
    if let Ok(Some(context)) = canvas.get_context("2d") {
        context.unchecked_into::<CanvasRenderingContext2d>().set_line_join("round");
    }
    let backend = CanvasBackend::with_canvas_object(canvas);
    let area =
        backend.ok_or_else(|| JsError::new("The canvas has no 2D context."))?.into_drawing_area();
    figure.draw(&area, scale).map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(
    #[wasm_bindgen(unchecked_param_type = "TimeChart")] chart: JsValue,
    width: u32,
    height: u32,
    link: &str,
) -> Result<String> {
    Ok(to_svg(&from_js::<TimeChart>(chart)?, [width, height], link))
}
