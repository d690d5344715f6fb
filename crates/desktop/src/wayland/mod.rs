//! Wayland: consent and input through the XDG Desktop Portal, and pixels over PipeWire.

mod library;
mod pod;
mod portal;
mod token;
mod video;

use std::path::Path;
use std::time::{Duration, Instant};

use portal::{Input, Monitor};
use video::Video;

use crate::{Area, Control, Desktop, Fault, Job, Result, Shot};

const FIRST_FRAME: Duration = Duration::from_secs(10);
/// How long the pointer may take to show where it was sent.
const LANDING: Duration = Duration::from_secs(1);

pub struct Wayland {
    screen: Option<(Video, Monitor)>,
    input: Option<Input>,
    session: portal::Watch,
    /// Settled by the first move on a scaled monitor.
    aim: Option<Aim>,
}

/// A way to reach a point. Desktops agree on the units of a relative move, but not on those of an absolute one.
#[derive(Clone, Copy)]
enum Aim {
    /// In logical units, as the portal's specification has it.
    Direct,
    /// To the corner, which is zero in any units, and on from there.
    ByCorner,
}

impl Wayland {
    pub fn open(job: Job, tokens: Option<&Path>) -> Result<Self> {
        // Loaded first, so that nobody is asked for a consent that cannot be used.
        let pipewire = (job != Job::Type).then(library::load).transpose()?;
        let grant = portal::ask(job, &token::Token::new(tokens, job))?;
        let watch = |(pipewire, (remote, monitor)): (_, (_, Monitor))| {
            Video::connect(pipewire, remote, monitor.node).map(|video| (video, monitor))
        };
        let screen = pipewire.zip(grant.screen).map(watch).transpose()?;
        let wayland = Self { screen, input: grant.input, session: grant.session, aim: None };
        // The one long wait is made here, where nothing is held down and the caller may simply exit.
        if wayland.screen.is_some() {
            wayland.wait_for_frame(|video| video.copy(Area { width: 1, height: 1, ..Area::ALL }))?;
        }
        Ok(wayland)
    }

    fn screen(&self) -> Result<&(Video, Monitor)> {
        self.screen.as_ref().ok_or_else(|| Fault::Failed("The portal", "it shared no screen".into()))
    }

    fn input(&self) -> Result<&Input> {
        self.input.as_ref().ok_or(Fault::ViewOnly)
    }

    /// Asks until there is an answer, or for at most `patience`.
    fn wait_for<T>(&self, patience: Duration, ask: impl Fn(&Video) -> Option<T>) -> Result<Option<T>> {
        let (began, (video, _)) = (Instant::now(), self.screen()?);
        loop {
            self.session.check().and_then(|()| video.check())?;
            match ask(video) {
                None if began.elapsed() < patience => std::thread::sleep(Duration::from_millis(2)),
                answer => return Ok(answer),
            }
        }
    }

    fn wait_for_frame<T>(&self, ask: impl Fn(&Video) -> Option<T>) -> Result<T> {
        self.wait_for(FIRST_FRAME, ask)?.ok_or_else(|| Fault::NoPipeWire("no picture came".into()))
    }

    fn go(&self, aim: Aim, logical: (f32, f32)) -> Result<()> {
        let (input, node) = (self.input()?, self.screen()?.1.node);
        match aim {
            Aim::Direct => input.move_to(node, logical),
            Aim::ByCorner => input.move_to(node, (0.0, 0.0)).and_then(|()| input.move_by(logical)),
        }
    }

    /// Tries each aim, without a click, until the picture shows the pointer on `pixel`.
    fn settle(&self, pixel: (f32, f32), logical: (f32, f32)) -> Result<Aim> {
        let has_landed = |video: &Video| video.pointer().filter(|at| (at.0 - pixel.0).hypot(at.1 - pixel.1) < 6.0);
        for aim in [Aim::Direct, Aim::ByCorner] {
            // A pointer that is there already would prove nothing, and one that stays put is not reported.
            self.go(Aim::Direct, (logical.0 / 2.0, logical.1 / 2.0))?;
            self.wait_for(LANDING, |video| has_landed(video).is_none().then_some(()))?;
            self.go(aim, logical)?;
            if self.wait_for(LANDING, has_landed)?.is_some() {
                return Ok(aim);
            }
        }
        // Where the pointer cannot be seen, the effect of the click has to confirm the safer aim.
        self.screen()?.0.pointer().map_or(Ok(Aim::ByCorner), |_| Err(Fault::Astray))
    }
}

impl Desktop for Wayland {
    fn capture(&mut self, area: Area) -> Result<Shot> {
        self.wait_for_frame(|video| video.copy(area))
    }

    fn point(&mut self, x: f32, y: f32) -> Result<()> {
        let pixels = self.wait_for_frame(Video::size)?;
        let size = self.screen()?.1.size.unwrap_or(pixels);
        let logical = (x * size.0 as f32 / pixels.0 as f32, y * size.1 as f32 / pixels.1 as f32);
        if size != pixels && self.aim.is_none() {
            self.aim = Some(self.settle((x, y), logical)?);
        }
        self.go(self.aim.unwrap_or(Aim::Direct), logical)
    }

    fn set(&mut self, control: Control, down: bool) -> Result<()> {
        self.input()?.set(control, down)
    }

    fn check(&mut self) -> Result<()> {
        self.session.check()
    }
}
