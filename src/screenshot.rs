//! From a screenshot to the text of a puzzle file.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use unstuck_core::Error;
use unstuck_vision::{Format, Frame, MOST_PIXELS, Reading, Region, Unopened, Unread};

/// Bytes that a decoder may take beside the pixels. A PNG's colour profile is compressed, and can be a bomb too.
const MOST_OVERHEAD: u64 = 32 << 20;

#[derive(clap::Args)]
#[group(id = "screenshot")]
pub struct Flags {
    /// Look for the Bilge board in this part of the picture alone, in pixels
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = region)]
    region: Option<Region>,
}

fn region(text: &str) -> Result<Region, &'static str> {
    let numbers: Result<Vec<usize>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[left, top, width, height]) if width > 0 && height > 0 => Ok(Region { left, top, width, height }),
        _ => Err("give the top left corner and the size, such as 80,40,290,560"),
    }
}

impl Flags {
    pub fn find(&self, frame: &Frame) -> Result<Reading, Unread> {
        match self.region {
            Some(region) => unstuck_vision::find_in(frame, region),
            None => unstuck_vision::find(frame),
        }
    }
}

/// `None` where the bytes are not a picture.
pub fn puzzle_text(bytes: &[u8], flags: &Flags) -> Option<Result<String, Error>> {
    Some(match Format::of(bytes)? {
        Format::Png if !Format::Png.is_cut_short(bytes) => read(bytes, ImageFormat::Png, flags),
        Format::Jpeg if !Format::Jpeg.is_cut_short(bytes) => read(bytes, ImageFormat::Jpeg, flags),
        _ => Err(Error::invalid(Unopened::of(bytes).to_string())),
    })
}

fn read(bytes: &[u8], format: ImageFormat, flags: &Flags) -> Result<String, Error> {
    let picture = decode(bytes, format)?;
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    if flags.region.is_some_and(|region| region.left >= width || region.top >= height) {
        return Err(Error::invalid(format!("The region lies outside the picture, which is {width}×{height} pixels.")));
    }
    let reading = Frame::new(width, height, &picture).ok_or(Unread::NoBoard).and_then(|frame| flags.find(&frame));
    reading.map(|reading| reading.puzzle_text()).map_err(|unread| Error::invalid(unread.to_string()))
}

/// The picture the way up that a viewer shows it.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, Error> {
    let damaged = |fault: ImageError| Error::invalid(format!("{} ({})", Unopened::Damaged, fault.to_string().trim()));
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
    limits.max_alloc = Some(MOST_OVERHEAD);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS as u64 {
        let most = MOST_PIXELS / 1_000_000;
        let reason = format!("The picture has {width}×{height} pixels, but a screenshot may have {most} million.");
        return Err(Error::invalid(reason).and("Crop it to the game's window."));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
