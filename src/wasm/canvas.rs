//! Paints marks on a canvas, through plotters' backend.
//!
//! That backend counts in whole pixels, so it is given units of a small fraction of one, and the context scales them
//! back. What it lacks or does slowly (dashes, many markers, bitmaps, measuring text) goes to the context itself.

use crate::plot::{Anchor, Color, Font, Mark, Rect, Xy};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontFamily, FontStyle,
};
use plotters_canvas::CanvasBackend;
use std::convert::Infallible;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

const UNITS_PER_PIXEL: f64 = 32.0;

pub struct Canvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// An image is put here pixel for pixel, and then drawn to scale.
    scratch: HtmlCanvasElement,
    family: String,
}

fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

impl Canvas {
    pub fn new(canvas: HtmlCanvasElement, scratch: HtmlCanvasElement, family: String) -> Option<Self> {
        Some(Canvas {
            context: context_of(&canvas)?,
            backend: CanvasBackend::with_canvas_object(canvas)?,
            scratch,
            family,
        })
    }

    pub fn measure(&self, text: &str, font: Font) -> f64 {
        self.context.set_font(&format!(
            "{} {}px {}",
            if font.bold { "bold" } else { "normal" },
            font.size,
            self.family
        ));
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    /// Fills the canvas with a figure of that `size`.
    pub fn paint(&mut self, marks: &[Mark], size: Xy, paper: Color) {
        let (width, height) = self.backend.get_size();
        let scale = [f64::from(width) / size[0], f64::from(height) / size[1]];
        self.zoom(scale, UNITS_PER_PIXEL);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
        self.mark(
            &Mark::Area { points: Rect::at([0.0, 0.0], size).grown(1.0, 1.0).corners().into(), color: paper },
            scale,
        );
        marks.iter().for_each(|mark| self.mark(mark, scale));
    }

    fn zoom(&self, [x, y]: Xy, units: f64) {
        self.context.set_transform(x / units, 0.0, 0.0, y / units, 0.0, 0.0).ok();
    }

    /// The canvas refuses nothing that we give it, and one lost mark would be no reason to lose the others.
    fn mark(&mut self, mark: &Mark, scale: Xy) {
        match mark {
            Mark::Line { points, color, width, dash } => {
                self.context
                    .set_line_dash(
                        &dash.iter().map(|&length| JsValue::from(length * UNITS_PER_PIXEL)).collect::<js_sys::Array>(),
                    )
                    .ok();
                self.backend.draw_path(points.iter().map(units), &Stroke(*color, *width)).ok();
            }
            Mark::Area { points, color } => {
                self.backend.fill_polygon(points.iter().map(units), &Stroke(*color, 0.0)).ok();
            }
            Mark::Markers { centers, radius, corners, color } => self.markers(centers, *radius, corners, *color),
            Mark::Text { text, at, anchor, font, color } => {
                // Text is set at its true size, so that the browser spaces and hints it as it measured it.
                self.context.set_transform(scale[0], 0.0, 0.0, scale[1], at[0] * scale[0], at[1] * scale[1]).ok();
                self.backend
                    .draw_text(
                        text,
                        &Type { family: &self.family, anchor: *anchor, font: *font, color: *color },
                        (0, 0),
                    )
                    .ok();
                self.zoom(scale, UNITS_PER_PIXEL);
            }
            Mark::Image { rect, side, pixels } => {
                self.image(*rect, *side as u32, pixels);
            }
        }
    }

    fn markers(&self, centers: &[Xy], radius: f64, corners: &[Xy], Color { rgb: [red, green, blue], alpha }: Color) {
        let context = &self.context;
        context.set_fill_style_str(&format!("rgba({red},{green},{blue},{alpha})"));
        for [x, y] in centers {
            context.begin_path();
            if corners.is_empty() {
                context
                    .arc(x * UNITS_PER_PIXEL, y * UNITS_PER_PIXEL, radius * UNITS_PER_PIXEL, 0.0, std::f64::consts::TAU)
                    .ok();
            }
            corners.iter().for_each(|[dx, dy]| context.line_to((x + dx) * UNITS_PER_PIXEL, (y + dy) * UNITS_PER_PIXEL));
            context.fill();
        }
    }

    fn image(&self, rect: Rect, side: u32, pixels: &[u8]) -> Option<()> {
        self.scratch.set_width(side);
        self.scratch.set_height(side);
        context_of(&self.scratch)?
            .put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(pixels), side).ok()?, 0.0, 0.0)
            .ok()?;
        let [x, y, width, height] =
            [rect.left, rect.top, rect.width(), rect.height()].map(|length| length * UNITS_PER_PIXEL);
        // The outermost samples lie on the map's edges, so half of each of their pixels is outside it.
        let inner = f64::from(side - 1);
        self.context
            .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                &self.scratch,
                0.5,
                0.5,
                inner,
                inner,
                x,
                y,
                width,
                height,
            )
            .ok()
    }
}

fn units([x, y]: &Xy) -> BackendCoord {
    ((x * UNITS_PER_PIXEL).round() as i32, (y * UNITS_PER_PIXEL).round() as i32)
}

fn backend_color(Color { rgb, alpha }: Color) -> BackendColor {
    BackendColor { alpha, rgb: rgb.into() }
}

struct Stroke(Color, f64);

impl BackendStyle for Stroke {
    fn color(&self) -> BackendColor {
        backend_color(self.0)
    }

    fn stroke_width(&self) -> u32 {
        (self.1 * UNITS_PER_PIXEL) as u32
    }
}

struct Type<'a> {
    family: &'a str,
    anchor: Anchor,
    font: Font,
    color: Color,
}

impl BackendTextStyle for Type<'_> {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        backend_color(self.color)
    }

    fn size(&self) -> f64 {
        self.font.size
    }

    fn style(&self) -> FontStyle {
        if self.font.bold { FontStyle::Bold } else { FontStyle::Normal }
    }

    fn anchor(&self) -> Pos {
        let across = match self.anchor {
            Anchor::Start => HPos::Left,
            Anchor::Middle => HPos::Center,
            Anchor::End => HPos::Right,
        };
        Pos::new(across, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(self.family)
    }

    // The trait asks for these two so that a backend without text can draw glyphs. The canvas never calls them.
    fn layout_box(&self, _: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(Default::default())
    }

    fn draw<E, F: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        _: &str,
        _: BackendCoord,
        _: F,
    ) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}
