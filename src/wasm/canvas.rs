//! Paints marks on a canvas: lines and areas through plotters' backend, and the rest on the context itself.
//!
//! That backend counts in whole pixels, so it is given units of a small fraction of one, and the context scales them
//! back. It has no dashes, and is too slow for a drag at markers, text and bitmaps.

use crate::plot::{Anchor, Color, Font, Mark, Rect, Xy, changed_band};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend};
use plotters_canvas::CanvasBackend;
use std::cell::RefCell;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

const UNITS_PER_PIXEL: f64 = 32.0;
/// The texts of a few frames. Those that a drag keeps changing would otherwise pile up.
const MOST_WIDTHS: usize = 200;

pub struct Canvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// An image is put here pixel for pixel, and then drawn to scale.
    scratch: HtmlCanvasElement,
    family: String,
    widths: RefCell<Vec<(String, Font, f64)>>,
    /// What is on the canvas, its size in pixels, and those pixels to each of the figure's.
    marks: Vec<Mark>,
    pixels: Xy,
    scale: Xy,
}

/// What the context was last told. Telling it again would be a good part of a frame's work.
#[derive(Default)]
struct Told {
    units: f64,
    dash: &'static [f64],
    font: Option<Font>,
    color: Option<Color>,
}

fn is_news<T: Copy + PartialEq>(told: &mut T, value: T) -> bool {
    std::mem::replace(told, value) != value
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
            widths: RefCell::default(),
            marks: Vec::new(),
            pixels: [0.0; 2],
            scale: [0.0; 2],
        })
    }

    pub fn measure(&self, text: &str, font: Font) -> f64 {
        let mut widths = self.widths.borrow_mut();
        if let Some(known) = widths.iter().find(|known| known.0 == text && known.1 == font) {
            return known.2;
        }
        if widths.len() == MOST_WIDTHS {
            widths.clear();
        }
        self.set_font(font);
        let width = self.context.measure_text(text).map_or(0.0, |metrics| metrics.width());
        widths.push((text.into(), font, width));
        width
    }

    fn set_font(&self, Font { size, bold }: Font) {
        self.context.set_font(&format!("{}{size}px {}", if bold { "bold " } else { "" }, self.family));
    }

    /// Fills the canvas with a figure of that `size`. From one frame of a drag to the next, only what changed is painted.
    pub fn paint(&mut self, marks: Vec<Mark>, size: Xy, paper: Color, is_dragging: bool) {
        let (width, height) = self.backend.get_size();
        let pixels = [width, height].map(f64::from);
        let scale = [pixels[0] / size[0], pixels[1] / size[1]];
        // A canvas of a new size is blank, even at the old scale.
        let is_whole = is_news(&mut self.pixels, pixels) | is_news(&mut self.scale, scale) | !is_dragging;
        let band = if is_whole { [0.0, size[1]] } else { changed_band(&self.marks, &marks) };
        // A clip along whole pixels leaves no seam.
        let top = (band[0] * scale[1]).floor();
        let bottom = (band[1] * scale[1]).ceil();
        if top < bottom {
            let context = self.context.clone();
            let told = &mut Told::default();
            context.save();
            context.begin_path();
            context.rect(0.0, top, pixels[0], bottom - top);
            context.clip();
            self.fill_with(paper, told);
            context.fill();
            context.set_line_cap("round");
            context.set_line_join("round");
            context.set_text_baseline("middle");
            for mark in &marks {
                let [from, to] = mark.band();
                if from * scale[1] < bottom && to * scale[1] > top {
                    self.mark(mark, told);
                }
            }
            context.restore();
        }
        self.marks = marks;
    }

    fn fill_with(&self, color: Color, told: &mut Told) {
        let Color { rgb: [red, green, blue], alpha } = color;
        if is_news(&mut told.color, Some(color)) {
            self.context.set_fill_style_str(&format!("rgba({red},{green},{blue},{alpha})"));
        }
    }

    /// The canvas refuses nothing that we give it, and one lost mark would be no reason to lose the others.
    fn mark(&mut self, mark: &Mark, told: &mut Told) {
        let context = &self.context;
        let units = if matches!(mark, Mark::Line { .. } | Mark::Area { .. }) { UNITS_PER_PIXEL } else { 1.0 };
        if is_news(&mut told.units, units) {
            context.set_transform(self.scale[0] / units, 0.0, 0.0, self.scale[1] / units, 0.0, 0.0).ok();
        }
        match mark {
            Mark::Line { points, color, width, dash } => {
                if is_news(&mut told.dash, dash) {
                    let lengths: js_sys::Array = dash.iter().map(|length| JsValue::from(length * units)).collect();
                    context.set_line_dash(&lengths).ok();
                }
                self.backend.draw_path(points.iter().map(in_units), &Style(*color, *width)).ok();
            }
            Mark::Area { points, color } => {
                told.color = Some(*color);
                self.backend.fill_polygon(points.iter().map(in_units), &Style(*color, 0.0)).ok();
            }
            Mark::Markers { centers, radius, corners, color } => {
                self.fill_with(*color, told);
                // One at a time, so that they darken where they overlap.
                for &[x, y] in centers {
                    context.begin_path();
                    if corners.is_empty() {
                        context.arc(x, y, *radius, 0.0, std::f64::consts::TAU).ok();
                    }
                    corners.iter().for_each(|[dx, dy]| context.line_to(x + dx, y + dy));
                    context.fill();
                }
            }
            Mark::Text { text, at: [x, y], anchor, font, color } => {
                self.fill_with(*color, told);
                if is_news(&mut told.font, Some(*font)) {
                    self.set_font(*font);
                }
                context.set_text_align(match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "center",
                    Anchor::End => "end",
                });
                context.fill_text(text, *x, *y).ok();
            }
            Mark::Image { rect, side, pixels } => {
                self.image(*rect, *side as u32, pixels);
            }
        }
    }

    fn image(&self, rect: Rect, side: u32, pixels: &[u8]) -> Option<()> {
        self.scratch.set_width(side);
        self.scratch.set_height(side);
        context_of(&self.scratch)?
            .put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(pixels), side).ok()?, 0.0, 0.0)
            .ok()?;
        // The outermost samples lie on the map's edges, so half of each of their pixels is outside it.
        let inner = f64::from(side - 1);
        self.context
            .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                &self.scratch,
                0.5,
                0.5,
                inner,
                inner,
                rect.left,
                rect.top,
                rect.width(),
                rect.height(),
            )
            .ok()
    }
}

fn in_units([x, y]: &Xy) -> BackendCoord {
    ((x * UNITS_PER_PIXEL).round() as i32, (y * UNITS_PER_PIXEL).round() as i32)
}

/// A colour, and a line's width.
struct Style(Color, f64);

impl BackendStyle for Style {
    fn color(&self) -> BackendColor {
        BackendColor { alpha: self.0.alpha, rgb: self.0.rgb.into() }
    }

    fn stroke_width(&self) -> u32 {
        (self.1 * UNITS_PER_PIXEL) as u32
    }
}
