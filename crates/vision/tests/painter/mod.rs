//! Paints Bilge boards in art of our own, for the tests and the benchmark.

use image::{Rgba, RgbaImage};

/// Seven colours, and one of each creature.
pub const BOARD: &str = "abcdef cdgabc bae%dg ggfcae defbbc acdgfa fbbeac cgadde eafcgb bd*abf gc&edc afbgea";

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// Twelve rows, with spaces between them: `a` to `g`, a warm `o` and `v`, the creatures, and `.` for a hole.
    pub board: &'a str,
    pub size: (u32, u32),
    pub corner: (f32, f32),
    pub pitch: f32,
    /// Rows under water.
    pub water: f32,
}

pub const WINDOW: Scene = Scene { board: BOARD, size: (420, 620), corner: (71.0, 38.0), pitch: 45.0, water: 3.0 };

type Colour = [f32; 3];

impl Scene<'_> {
    pub fn paint(&self) -> RgbaImage {
        let rows: Vec<&[u8]> = self.board.split(' ').map(str::as_bytes).collect();
        RgbaImage::from_fn(self.size.0, self.size.1, |x, y| {
            let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
                .map(|(right, down)| self.colour(&rows, x as f32 + right, y as f32 + down));
            let mean = |channel: usize| (samples.iter().map(|colour| colour[channel]).sum::<f32>() / 4.0) as u8;
            Rgba([mean(0), mean(1), mean(2), 255])
        })
    }

    fn colour(&self, rows: &[&[u8]], x: f32, y: f32) -> Colour {
        let (column, row) = ((x - self.corner.0) / self.pitch, (y - self.corner.1) / self.pitch);
        if !(0.0..6.0).contains(&column) || !(0.0..12.0).contains(&row) {
            return desktop(x as u32, y as u32);
        }
        let ground = [50.0 + 20.0 * (row * 0.7 + column).sin(), 60.0, 80.0 + 2.0 * row];
        let dry = piece(rows[row as usize][column as usize], column.fract() - 0.5, row.fract() - 0.5).unwrap_or(ground);
        if row < 12.0 - self.water { dry } else { [0.4 * dry[0], 0.4 * dry[1] + 45.0, 0.4 * dry[2] + 97.0] }
    }
}

/// Windows full of something like text.
fn desktop(x: u32, y: u32) -> Colour {
    let inked = y % 17 < 10 && ((x / 2) * 7919 + (y / 3) * 104_729).wrapping_mul(2_654_435_761) >> 30 == 0;
    match (x / 610 + y / 430) % 3 {
        0 => [120.0, 84.0 + (y % 31) as f32, 48.0],
        1 => [if inked { 30.0 } else { 245.0 }; 3],
        _ => [if inked { 200.0 } else { 25.0 }; 3],
    }
}

/// The colour at `x` and `y`, which run from -0.5 to 0.5 across the cell.
fn piece(letter: u8, x: f32, y: f32) -> Option<Colour> {
    let oval = |centre: (f32, f32), size: (f32, f32)| ((x - centre.0) / size.0).hypot((y - centre.1) / size.1) < 1.0;
    let (round, square) = (x.hypot(y), x.abs().max(y.abs()));
    let octagon = square.max((x.abs() + y.abs()) * 0.72);
    let (reach, wave, colour) = match letter {
        b'a' => (square, 20.0 * x + 12.0 * y, [25.0, 60.0, 200.0]),
        b'b' => (round, 30.0 * round, [10.0, 160.0, 230.0]),
        b'c' => (octagon, 4.0 * y.atan2(x), [30.0, 120.0, 115.0]),
        b'd' => (square, 26.0 * y + (20.0 * x).sin(), [15.0, 210.0, 195.0]),
        b'e' => (round, 22.0 * (x - y), [140.0, 210.0, 175.0]),
        b'f' => (octagon, 3.0 * (18.0 * x).sin() * (18.0 * y).sin(), [100.0, 160.0, 225.0]),
        b'g' => (round, 24.0 * x.abs(), [20.0, 120.0, 235.0]),
        b'o' if (0.12..0.22).contains(&round) => return Some([255.0, 228.0, 222.0]),
        b'o' => return (round < 0.44).then_some([240.0, 90.0, 78.0]),
        b'v' => return (y > -0.38 && x.abs() < 0.23 - 0.55 * y).then_some([250.0, 148.0, 55.0]),
        b'*' => return oval((0.0, -0.03), (0.46, 0.12)).then_some([245.0, 225.0, 70.0]),
        b'&' => {
            let claw = |side: f32| oval((0.38 * side, -0.05), (0.09, 0.25));
            return (oval((0.0, 0.19), (0.33, 0.13)) || claw(-1.0) || claw(1.0)).then_some([215.0, 125.0, 10.0]);
        }
        b'%' if oval((0.0, -0.12), (0.16, 0.07)) => return Some([250.0, 110.0, 200.0]),
        b'%' if y < 0.06 => return oval((0.0, 0.06), (0.42, 0.48)).then_some([20.0, 235.0, 225.0]),
        b'%' => return (x.abs() < 0.22 && y < 0.4).then_some([110.0, 110.0, 195.0]),
        _ => return None,
    };
    let shade = if reach > 0.45 { 0.25 } else { 0.92 + 0.2 * wave.sin() };
    (reach < 0.49).then(|| colour.map(|level: f32| (level * shade).min(255.0)))
}

/// The board with its colours named in the order in which they first appear, so that two readings can be compared.
pub fn relettered(board: &str) -> String {
    let mut seen = Vec::new();
    let reletter = |letter: char| {
        if letter.is_alphabetic() && !seen.contains(&letter) {
            seen.push(letter);
        }
        seen.iter().position(|&known| known == letter).map_or(letter, |at| char::from(b'a' + at as u8))
    };
    board.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(reletter).collect()
}
