//! Lets plotters draw with egui's painter, so that a picture has smooth lines and the window's fonts.

use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;

use egui::emath::Rot2;
use egui::epaint::TextShape;
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

/// plotters gives the height of a line of text, which is this many times the size of its font.
pub const LINE_HEIGHT: f64 = 1.24;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// Draws over the whole of a painter's clip rectangle.
pub struct PainterBackend<'a>(pub &'a Painter);

fn point((x, y): BackendCoord) -> Pos2 {
    pos2(x as f32, y as f32)
}

fn colour(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(alpha as f32)
}

fn stroke(style: &impl BackendStyle) -> Stroke {
    Stroke::new(style.stroke_width() as f32, colour(style.color()))
}

fn font(style: &impl BackendTextStyle) -> FontId {
    FontId::proportional((style.size() / LINE_HEIGHT).round() as f32)
}

impl DrawingBackend for PainterBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = self.0.clip_rect().size();
        (size.x as u32, size.y as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, ink: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &ink, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.0.line_segment([point(from), point(to)], stroke(style));
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let rect = Rect::from_two_pos(point(from), point(to));
        if fill {
            // A mesh has hard edges, so blocks that touch leave no seam.
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(rect, colour(style.color()));
            self.0.add(mesh);
        } else {
            self.0.rect_stroke(rect, 0.0, stroke(style), StrokeKind::Middle);
        }
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let mut points = Vec::from_iter(path.into_iter().map(point));
        points.dedup();
        self.0.line(points, stroke(style));
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let inside = if fill { colour(style.color()) } else { Color32::TRANSPARENT };
        self.0.circle(
            point(centre),
            radius as f32,
            inside,
            if fill { Stroke::NONE } else { stroke(style) },
        );
        Ok(())
    }

    /// The polygon must be a band, which goes out along one edge and comes back along the other.
    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let mut mesh = Mesh::default();
        corners
            .into_iter()
            .for_each(|corner| mesh.colored_vertex(point(corner), colour(style.color())));
        let count = mesh.vertices.len() as u32;
        for out in 1..count / 2 {
            let back = count - 1 - out;
            mesh.add_triangle(out - 1, out, back);
            mesh.add_triangle(out - 1, back, back + 1);
        }
        self.0.add(mesh);
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let ink = colour(style.color());
        let galley = self.0.layout_no_wrap(text.into(), font(style), ink);
        let across = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => 0.0,
            VPos::Center => 0.5,
            VPos::Bottom => 1.0,
        };
        let quarter_turns = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 1.0,
            FontTransform::Rotate180 => 2.0,
            FontTransform::Rotate270 => 3.0,
        };
        let angle = quarter_turns * FRAC_PI_2;
        let corner = point(at) - Rot2::from_angle(angle) * (galley.size() * vec2(across, down));
        self.0.add(TextShape::new(corner.round(), galley, ink).with_angle(angle));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let size = self.0.layout_no_wrap(text.into(), font(style), Color32::BLACK).size();
        Ok((size.x as u32, size.y as u32))
    }
}
