//! The calls that draw with the pen.

use super::line::Line;
use super::rounded::{Circle, Ellipse};
use super::{Brush, Canvas, Point, Rect};
use crate::fix::Fix;
use crate::machine::Machine;
use crate::machine::address::switch;

/// Which pixels of a shape are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Outline,
    Fill,
    /// All of the clip that a fill would leave.
    Around,
}

impl Machine {
    #[inline(always)]
    fn canvas_and_brush(&mut self) -> (Canvas<'_>, Brush) {
        let brush = Brush::new(&self.ram, self.ram.pen());
        (Canvas::new(&mut self.ram), brush)
    }

    #[inline]
    fn screen_rect(&self, rect: Rect) -> Rect {
        Rect::sized(self.ram.to_screen(rect.corner()), rect.size())
    }

    /// Clears the screen, and resets the clip and the text cursor.
    pub fn cls(&mut self, colour: u8) {
        self.ram.clear_screen(colour);
        self.ram.set_clip(Rect::SCREEN, false);
        self.set_cursor(Point::default());
    }

    #[inline]
    pub fn pset(&mut self, at: Point) {
        let at = self.ram.to_screen(at);
        let (mut canvas, brush) = self.canvas_and_brush();
        canvas.plot(at, brush);
    }

    pub fn line(&mut self, from: Point, to: Point) {
        if from.x == to.x || from.y == to.y {
            return self.rect(Rect::spanning(from, to), Paint::Fill);
        }
        let line = Line::new(self.ram.to_screen(from), self.ram.to_screen(to));
        let (mut canvas, brush) = self.canvas_and_brush();
        line.trace(canvas.clip, |at, _| canvas.plot(at, brush));
    }

    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        let rect = self.screen_rect(rect);
        let (mut canvas, brush) = self.canvas_and_brush();
        match paint {
            Paint::Fill => canvas.fill(rect, brush),
            Paint::Around => canvas.fill_around(rect, brush),
            Paint::Outline if rect.is_empty() => {}
            Paint::Outline => {
                let inside = Rect::sized(rect.corner() + Point::new(1, 1), rect.size() - Point::new(2, 2));
                canvas.clip = canvas.clip.intersect(rect);
                canvas.fill_around(inside, brush);
            }
        }
    }

    pub fn circle(&mut self, centre: Point, radius: Fix, paint: Paint) {
        let is_even = self.ram.switch(switch::EVEN_CIRCLES) && radius.0 & 0x8000 != 0;
        let radius = radius.floor();
        if radius < 0 {
            return self.rect(Rect::sized(centre, Point::default()), paint);
        }
        let side = 2 * radius + 1 + i32::from(is_even);
        let bounds = self.screen_rect(Rect::sized(centre - Point::new(radius, radius), Point::new(side, side)));
        let (mut canvas, brush) = self.canvas_and_brush();
        canvas.rounded(bounds, Circle { radius }, paint, brush);
    }

    pub fn oval(&mut self, bounds: Rect, paint: Paint) {
        let radii = Point::new((bounds.size().x - 1) / 2, (bounds.size().y - 1) / 2);
        if radii.x < 1 || radii.y < 1 {
            return self.rect(bounds, paint);
        }
        let bounds = self.screen_rect(bounds);
        let (mut canvas, brush) = self.canvas_and_brush();
        canvas.rounded(bounds, Ellipse { radii }, paint, brush);
    }

    pub fn rounded_rect(&mut self, bounds: Rect, radius: i32, paint: Paint) {
        if bounds.is_empty() {
            return;
        }
        let radius = radius.min(bounds.size().x.min(bounds.size().y) / 2 - 1);
        if radius < 1 {
            return self.rect(bounds, paint);
        }
        let bounds = self.screen_rect(bounds);
        let (mut canvas, brush) = self.canvas_and_brush();
        canvas.rounded(bounds, Circle { radius: radius + 1 }, paint, brush);
    }
}

impl Canvas<'_> {
    /// Fills all of the clip but `hole`.
    pub fn fill_around(&mut self, hole: Rect, brush: Brush) {
        let clip = self.clip;
        let beside = Rect { top: hole.top, bottom: hole.bottom, ..clip };
        let parts = [
            Rect { bottom: hole.top, ..clip },
            Rect { right: hole.left, ..beside },
            Rect { left: hole.right, ..beside },
            Rect { top: hole.bottom, ..clip },
        ];
        for part in parts {
            self.fill(part, brush);
        }
    }
}
