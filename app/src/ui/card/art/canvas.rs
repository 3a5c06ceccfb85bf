//! Soft-edged shapes for cards' pictures, gathered in one mesh.
//!
//! Places are shares of the picture's width and height. Lengths are shares of its short side.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};

pub struct Canvas {
    mesh: Mesh,
    size: Vec2,
    pub seed: u64,
}

/// SplitMix64's mixing step, as a share from 0 to 1.
fn scramble(mut bits: u64) -> f32 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ (bits >> 31)) >> 40) as f32 / (1 << 24) as f32
}

/// The part of a convex outline where `depth` is not negative.
fn cut(outline: &[Vertex], depth: impl Fn(Pos2) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (here, there) = (depth(from.pos), depth(to.pos));
        kept.extend((here >= 0.0).then_some(*from));
        if (here >= 0.0) != (there >= 0.0) {
            let share = here / (here - there);
            kept.push(Vertex::untextured(from.pos.lerp(to.pos, share), from.color.lerp_to_gamma(to.color, share)));
        }
    }
    kept
}

/// Those that were cut off would be copied with each frame, and would widen the mesh's bounds.
fn without_unused_vertices(mut mesh: Mesh) -> Mesh {
    let all = std::mem::take(&mut mesh.vertices);
    let mut places = vec![None; all.len()];
    for index in &mut mesh.indices {
        let old = *index as usize;
        *index = *places[old].get_or_insert_with(|| {
            mesh.vertices.push(all[old]);
            mesh.vertices.len() as u32 - 1
        });
    }
    mesh
}

fn cross(one: Vec2, other: Vec2) -> f32 {
    one.x * other.y - one.y * other.x
}

/// 1 if the outline runs clockwise, and else -1.
fn winding(corners: &[Pos2]) -> f32 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.map(|(from, to)| cross(from.to_vec2(), to.to_vec2())).sum::<f32>().signum()
}

/// How each corner moves when the outline grows by 1. A sharp one is held back.
pub fn outwards(corners: &[Pos2]) -> impl Iterator<Item = Vec2> {
    let (count, winding) = (corners.len(), winding(corners));
    let normal = move |edge: usize| (corners[(edge + 1) % count] - corners[edge % count]).normalized().rot90();
    let halfway = (0..count).map(move |corner| (normal(corner + count - 1) + normal(corner)) / 2.0);
    halfway.map(move |way| way / way.length_sq().max(0.3) * winding)
}

/// Triangles that fill an outline, by cutting off one corner after another.
fn triangles(corners: &[Pos2]) -> Vec<[usize; 3]> {
    let (winding, mut left, mut triangles) = (winding(corners), Vec::from_iter(0..corners.len()), Vec::new());
    while left.len() > 2 {
        let at = |place: usize| [left.len() - 1, 0, 1].map(|step| left[(place + step) % left.len()]);
        let can_go = |place: &usize| {
            let [a, b, c] = at(*place).map(|corner| corners[corner]);
            let is_inside = |point: Pos2| {
                [(a, b), (b, c), (c, a)].iter().all(|(from, to)| cross(*to - *from, point - *from) * winding > 0.0)
            };
            cross(b - a, c - b) * winding >= 0.0 && !left.iter().any(|other| is_inside(corners[*other]))
        };
        let place = (0..left.len()).find(can_go).unwrap_or(0);
        triangles.push(at(place));
        left.remove(place);
    }
    triangles
}

impl Canvas {
    pub fn new(size: Vec2, seed: u64) -> Canvas {
        Canvas { mesh: Mesh::default(), size, seed }
    }

    /// The mesh, cut to the picture's edges. A clip rectangle would not do: it can't tilt, and costs a draw call.
    pub fn finish(self) -> Mesh {
        let (mut mesh, size) = (self.mesh, self.size);
        let picture = Rect::from_min_size(Pos2::ZERO, size);
        for triangle in std::mem::take(&mut mesh.indices).chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
            if corners.iter().all(|corner| picture.contains(corner.pos)) {
                mesh.indices.extend(triangle);
                continue;
            }
            let across = cut(&cut(&corners, |at| at.x), |at| size.x - at.x);
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(cut(&cut(&across, |at| at.y), |at| size.y - at.y));
            for last in first + 2..mesh.vertices.len() as u32 {
                mesh.add_triangle(first, last - 1, last);
            }
        }
        without_unused_vertices(mesh)
    }

    /// The length of one point.
    pub fn fine(&self) -> f32 {
        1.0 / self.size.min_elem()
    }

    /// The picture's width and height, as lengths.
    pub fn extent(&self) -> Vec2 {
        self.size * self.fine()
    }

    /// How many there are so far.
    pub fn vertices(&self) -> usize {
        self.mesh.vertices.len()
    }

    /// Gives the solid vertices from `first` on a colour by where they lie about `foot`, in units of `scale`.
    pub fn recolor(&mut self, first: usize, foot: Pos2, scale: Vec2, color: impl Fn(Pos2) -> Color32) {
        let (foot, scale) = (self.point(foot), scale * self.size.min_elem());
        for vertex in self.mesh.vertices[first..].iter_mut().filter(|vertex| vertex.color.is_opaque()) {
            vertex.color = color(((vertex.pos - foot) / scale).to_pos2());
        }
    }

    /// The next seeded number in a range.
    pub fn random(&mut self, from: f32, to: f32) -> f32 {
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        egui::lerp(from..=to, scramble(self.seed))
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.random(0.0, from.len() as f32) as usize % from.len()]
    }

    /// One of the first list that has any.
    pub fn pick_first<T: Copy>(&mut self, lists: &[&[T]]) -> Option<T> {
        lists.iter().find(|list| !list.is_empty()).map(|list| self.pick(list))
    }

    /// A seeded line that wanders between -1 and 1, in `bumps` steps from side to side.
    pub fn wander(&mut self, bumps: f32, jagged: bool) -> impl Fn(f32) -> f32 + use<> {
        let (seed, shift) = (self.random(0.0, 1e6) as u64 * 4096, self.random(0.0, 1.0));
        move |x| {
            let octave = |x: f32| {
                let share = if jagged { x.fract() } else { x.fract().powi(2) * (3.0 - 2.0 * x.fract()) };
                egui::lerp(scramble(seed + x as u64)..=scramble(seed + x as u64 + 1), share) * 2.0 - 1.0
            };
            let x = x * bumps + shift;
            octave(x) * 0.8 + octave(x * 3.1 + 100.0) * if jagged { 0.24 } else { 0.04 }
        }
    }

    fn point(&self, place: Pos2) -> Pos2 {
        (place.to_vec2() * self.size).to_pos2()
    }

    /// The place that lies at these lengths from another.
    pub fn beside(&self, place: Pos2, offset: Vec2) -> Pos2 {
        place + offset * self.size.min_elem() / self.size
    }

    /// How many sides make a curve of this length look round.
    fn steps(&self, length: f32) -> usize {
        ((length * self.size.min_elem()).sqrt() * 4.5).clamp(5.0, 72.0) as usize
    }

    /// Quads between rows of points.
    fn strip<const ROWS: usize>(&mut self, columns: impl Iterator<Item = [(Pos2, Color32); ROWS]>) {
        for (index, column) in columns.enumerate() {
            let (first, rows) = (self.mesh.vertices.len() as u32, ROWS as u32);
            for (point, color) in column {
                self.mesh.colored_vertex(point, color);
            }
            for at in (first..first + rows - 1).filter(|_| index > 0) {
                self.mesh.add_triangle(at - rows, at, at + 1);
                self.mesh.add_triangle(at - rows, at + 1, at + 1 - rows);
            }
        }
    }

    /// The whole width between two heights, fading from one colour to another.
    pub fn wash(&mut self, top: f32, bottom: f32, [upper, lower]: [Color32; 2]) {
        let sides = [0.0, 1.0].map(|x| [(self.point(pos2(x, top)), upper), (self.point(pos2(x, bottom)), lower)]);
        self.strip(sides.into_iter());
    }

    /// Everything below a skyline, fading downwards.
    pub fn land(&mut self, skyline: impl Fn(f32) -> f32, bottom: f32, [upper, lower]: [Color32; 2]) {
        let (size, steps) = (self.size, (self.size.x / 4.0).clamp(12.0, 160.0) as usize);
        self.strip((0..=steps).map(|step| {
            let x = step as f32 / steps as f32;
            let top = pos2(x * size.x, skyline(x).min(bottom) * size.y);
            [(top - Vec2::Y * 1.2, Color32::TRANSPARENT), (top, upper), (pos2(top.x, bottom * size.y), lower)]
        }));
    }

    /// A curtain of light that hangs above a line.
    pub fn curtain(&mut self, hem: impl Fn(f32) -> f32, height: f32, color: Color32) {
        let size = self.size;
        self.strip((0..=24).map(|step| {
            let x = step as f32 / 24.0;
            let at = |rise: f32| pos2(x * size.x, (hem(x) - rise) * size.y);
            [(at(height), Color32::TRANSPARENT), (at(0.0), color), (at(-0.03), Color32::TRANSPARENT)]
        }));
    }

    /// Rings of colour about a centre, each with its radius in points. `stretch` makes them ellipses.
    fn radial<const ROWS: usize>(&mut self, center: Pos2, stretch: Vec2, steps: usize, rings: [(f32, Color32); ROWS]) {
        let center = self.point(center);
        self.strip((0..=steps).map(|step| {
            let way = Vec2::angled(TAU * step as f32 / steps as f32) * stretch;
            rings.map(|(radius, color)| (center + way * radius, color))
        }));
    }

    pub fn disc(&mut self, center: Pos2, radius: f32, color: Color32) {
        self.oval(center, Vec2::splat(radius), color);
    }

    pub fn oval(&mut self, center: Pos2, radii: Vec2, color: Color32) {
        let (radius, edge) = (radii.max_elem(), radii.max_elem() * self.size.min_elem());
        let rings = [(0.0, color), ((edge - 0.4).max(0.0), color), (edge + 0.5, Color32::TRANSPARENT)];
        self.radial(center, radii / radius, self.steps(radius * 1.4), rings);
    }

    pub fn ring(&mut self, center: Pos2, radius: f32, width: f32, color: Color32) {
        let (middle, half) = (radius * self.size.min_elem(), width * self.size.min_elem() / 2.0);
        let clear = Color32::TRANSPARENT;
        let rings = [
            (middle - half - 0.8, clear),
            (middle - half, color),
            (middle + half, color),
            (middle + half + 0.8, clear),
        ];
        self.radial(center, Vec2::splat(1.0), self.steps(radius * 2.0), rings);
    }

    /// Light that fades outwards, to these two radii.
    pub fn glow(&mut self, center: Pos2, radii: Vec2, color: Color32) {
        let rings = [(0.0, 1.0), (0.3, 0.55), (0.6, 0.18), (1.0, 0.0)];
        let rings = rings.map(|(radius, strength)| (radius, color.gamma_multiply(strength)));
        self.radial(center, radii * self.size.min_elem(), 14, rings);
    }

    /// A beam from a source that fades as it widens.
    pub fn beam(&mut self, source: Pos2, angle: f32, spread: f32, length: f32, color: Color32) {
        let source = self.point(source);
        let edges = [(-spread, 0.0), (0.0, 1.0), (spread, 0.0)].map(|(turn, strength)| {
            let way = Vec2::angled(angle + turn) * length * self.size.min_elem();
            let lit = color.gamma_multiply(strength);
            [(source, lit), (source + way * 0.4, lit.gamma_multiply(0.6)), (source + way, Color32::TRANSPARENT)]
        });
        self.strip(edges.into_iter());
    }

    /// An outline about `foot`, in units of `scale`.
    pub fn shape(&mut self, foot: Pos2, scale: Vec2, corners: &[(f32, f32)], color: Color32) {
        let (foot, scale) = (self.point(foot), scale * self.size.min_elem());
        let corners: Vec<Pos2> = corners.iter().map(|corner| foot + Vec2::from(corner) * scale).collect();
        let edge = corners.iter().zip(outwards(&corners));
        let edge: Vec<_> = edge.map(|(at, way)| [(*at, color), (*at + way * 0.7, Color32::TRANSPARENT)]).collect();
        let first = self.mesh.vertices.len();
        self.strip(edge.iter().chain(edge.first()).copied());
        self.mesh.indices.extend(triangles(&corners).into_iter().flatten().map(|corner| (first + 2 * corner) as u32));
    }

    /// A [`Canvas::stroke`] that bends smoothly (Catmull-Rom), and has round ends.
    pub fn curve(&mut self, foot: Pos2, scale: Vec2, points: &[(f32, f32, f32)], color: Color32) {
        let point = |index: usize| <[f32; 3]>::from(points[index.min(points.len() - 1)]);
        let mut line = Vec::new();
        for index in 0..points.len() - 1 {
            let [a, b, c, d] = [index.saturating_sub(1), index, index + 1, index + 2].map(point);
            let length = vec2(c[0] - b[0], c[1] - b[1]).length() * scale.y;
            let steps = if points.len() > 2 { self.steps(length) / 5 } else { 1 };
            line.extend((0..steps).map(|step| step as f32 / steps as f32).map(|t| {
                let [x, y, half] = [0, 1, 2].map(|part| {
                    let [a, b, c, d] = [a[part], b[part], c[part], d[part]];
                    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
                });
                (x, y, half.max(0.0))
            }));
        }
        line.extend(points.last());
        for _ in 0..2 {
            let [.., (before_x, before_y, _), (x, y, half)] = line[..] else { return };
            let (onwards, steps) = (vec2(x - before_x, y - before_y).normalized(), self.steps(half * scale.y) / 3);
            let round = (1..=steps).map(|step| Vec2::angled(FRAC_PI_2 * step as f32 / steps as f32) * half);
            line.extend(round.filter(|_| half > 0.0).map(|way| (x + onwards.x * way.y, y + onwards.y * way.y, way.x)));
            line.reverse();
        }
        self.stroke(foot, scale, &line, color);
    }

    /// A stroke through points about `foot`, in units of `scale`. Each point has its own half width.
    pub fn stroke(&mut self, foot: Pos2, scale: Vec2, points: &[(f32, f32, f32)], color: Color32) {
        let (foot, scale) = (self.point(foot), scale * self.size.min_elem());
        let point = |index: usize| foot + vec2(points[index].0, points[index].1) * scale;
        self.strip((0..points.len()).map(|index| {
            let across =
                (point((index + 1).min(points.len() - 1)) - point(index.saturating_sub(1))).normalized().rot90();
            let (here, half, clear) = (point(index), points[index].2 * scale.y.abs(), Color32::TRANSPARENT);
            [(-half - 0.7, clear), (-half, color), (half, color), (half + 0.7, clear)]
                .map(|(offset, color)| (here + across * offset, color))
        }));
    }
}
