//! Headers.

use super::{Bracketed, Exposed, Loc, Name, Path, Signature};

pub type Packages<'a> = Bracketed<'a, Package<'a>>;

#[derive(Clone, Copy, Debug)]
pub enum Header<'a> {
    /// A type module, an app on the built-in platform, or REPL input.
    None,
    /// The deprecated `module [exposes]`.
    Module(&'a Bracketed<'a, Exposed<'a>>),
    /// `app [provides] { packages }`
    App(&'a Bracketed<'a, Exposed<'a>>, Option<&'a Packages<'a>>),
    /// `package [exposes] { packages }`
    Package(&'a Bracketed<'a, Exposed<'a>>, Option<&'a Packages<'a>>),
    Platform(&'a PlatformHeader<'a>),
    Malformed,
}

impl<'a> Header<'a> {
    /// The `roc:` pin is among them.
    pub fn packages(&self) -> &'a [Package<'a>] {
        match *self {
            Header::App(_, packages) | Header::Package(_, packages) => super::items_of(packages),
            Header::Platform(platform) => platform.packages.items,
            Header::None | Header::Module(_) | Header::Malformed => &[],
        }
    }

    /// The modules that a package or a platform lets others import.
    pub fn exposed_modules(&self) -> impl Iterator<Item = Path<'a>> + use<'a> {
        let listed = match *self {
            Header::Package(exposes, _) => exposes.items,
            Header::Platform(platform) => platform.exposes.items,
            Header::None | Header::Module(_) | Header::App(..) | Header::Malformed => &[],
        };
        listed.iter().filter_map(|entry| if let Exposed::Type(path, _) = *entry { Some(path) } else { None })
    }
}

/// `pf: platform "location"` or `json: "location"`
#[derive(Clone, Copy, Debug)]
pub struct Package<'a> {
    pub shorthand: Name<'a>,
    pub is_platform: bool,
    pub location: Loc<&'a str>,
}

impl Package<'_> {
    /// `roc: "0.1.0"` names no package, but the compiler that the file was written for.
    pub fn is_pin(&self) -> bool {
        self.shorthand.value == "roc" && !self.is_platform
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlatformHeader<'a> {
    pub name: Loc<&'a str>,
    pub requires: &'a Bracketed<'a, Required<'a>>,
    pub exposes: &'a Bracketed<'a, Exposed<'a>>,
    pub packages: &'a Packages<'a>,
    pub provides: &'a Bracketed<'a, Linked<'a>>,
    pub hosted: Option<&'a Bracketed<'a, Linked<'a>>>,
    pub targets: Option<&'a Settings<'a>>,
}

/// `[State : state] for name : Type`
#[derive(Clone, Copy, Debug)]
pub struct Required<'a> {
    /// Each type that the app declares, and the variable that stands for it.
    pub types: Option<&'a Bracketed<'a, (Name<'a>, Name<'a>)>>,
    pub signature: Signature<'a>,
}

/// `"symbol": Host.put!`
#[derive(Clone, Copy, Debug)]
pub struct Linked<'a> {
    pub symbol: Loc<&'a str>,
    pub owner: Option<Path<'a>>,
    pub name: Name<'a>,
}

pub type Settings<'a> = Bracketed<'a, (Name<'a>, Loc<Setting<'a>>)>;

/// A value in `targets`. What each name allows is not checked here.
#[derive(Clone, Copy, Debug)]
pub enum Setting<'a> {
    Str(&'a str),
    /// `app`, `Shared` or a number, as written.
    Word(&'a str),
    List(&'a Bracketed<'a, Loc<Setting<'a>>>),
    Record(&'a Settings<'a>),
}
