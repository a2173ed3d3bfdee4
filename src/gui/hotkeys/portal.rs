//! Global keys under Wayland, through the desktop's GlobalShortcuts portal. We propose keys, and the desktop decides.

use std::collections::HashMap;
use std::convert::Infallible;
use std::thread::{self, JoinHandle};

use futures_lite::{FutureExt, Stream, StreamExt, future};
use global_hotkey::hotkey::{HotKey, Modifiers};
use zbus::zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Value};
use zbus::{Connection, Message, MessageStream};

use super::binding::Grab;
use super::keyboard::Keyboard;
use super::router::{Outcome, Router};
use crate::gui::{APP_ID, WindowAction};

const SERVICE: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const SHORTCUTS: &str = "org.freedesktop.portal.GlobalShortcuts";

type Fields = HashMap<String, OwnedValue>;
type Shortcuts = Vec<(String, Fields)>;

pub(in crate::gui) struct Portal {
    /// The session bus if there is none.
    bus: Option<String>,
    /// Dropping the sender ends the thread, and the session ends with the thread's connection.
    session: Option<(async_channel::Sender<()>, JoinHandle<()>)>,
}

impl Portal {
    pub(in crate::gui) fn on(bus: Option<String>) -> Self {
        Self { bus, session: None }
    }
}

impl Keyboard for Portal {
    /// A session can be bound only once, so each set of keys has its own.
    fn ask_for(&mut self, grabs: &[Grab], router: &Router) {
        if let Some((stop, thread)) = self.session.take() {
            drop(stop);
            // The panic hook has told of a panic there.
            let _ = thread.join();
        }
        if grabs.is_empty() {
            return;
        }
        router.answer(Ok(HashMap::new()));
        let (stop, stopped) = async_channel::bounded(1);
        let (bus, grabs, router) = (self.bus.clone(), grabs.to_vec(), router.clone());
        let serving = async move {
            let Err(failure) = serve(bus, &grabs, &router).await;
            router.answer(Err(format!("Wayland lets no program take keys for itself, and {failure}")));
        };
        let stopping = async move { stopped.recv().await.unwrap_or_default() };
        self.session = Some((stop, thread::spawn(|| future::block_on(stopping.or(serving)))));
    }

    fn asks_the_player(&self) -> bool {
        true
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("this desktop has no portal for shortcuts")]
    Missing,
    #[error("the desktop did not allow lootluck's shortcuts")]
    Declined,
    #[error("the desktop has ended lootluck's shortcuts")]
    Ended,
    #[error("the desktop's portal for shortcuts failed ({0})")]
    Other(zbus::Error),
}

impl From<zbus::zvariant::Error> for Failure {
    fn from(error: zbus::zvariant::Error) -> Self {
        Self::Other(error.into())
    }
}

impl From<zbus::Error> for Failure {
    fn from(error: zbus::Error) -> Self {
        let is_absence = |name: &str| {
            [".ServiceUnknown", ".UnknownMethod", ".UnknownInterface"].iter().any(|end| name.ends_with(end))
        };
        match error {
            zbus::Error::MethodError(name, ..) if is_absence(&name) => Self::Missing,
            other => Self::Other(other),
        }
    }
}

async fn serve(bus: Option<String>, grabs: &[Grab], router: &Router) -> Result<Infallible, Failure> {
    let bus = match bus {
        Some(address) => zbus::connection::Builder::address(address.as_str())?.build().await?,
        None => Connection::session().await?,
    };
    let from_portal = format!("type='signal',sender='{SERVICE}',path_namespace='{PATH}'");
    let portal_gone = format!("type='signal',member='NameOwnerChanged',arg0='{SERVICE}',arg2=''");
    let listen = async |rule: &str| MessageStream::for_match_rule(rule, &bus, None).await;
    let mut signals = StreamExt::or(listen(&from_portal).await?, listen(&portal_gone).await?);

    // Newer portals want the name of our menu entry first. Older ones lack the call, and serve us without it.
    let (registry, entry) = (Some("org.freedesktop.host.portal.Registry"), (APP_ID, Fields::new()));
    if let Err(error) = bus.call_method(Some(SERVICE), PATH, registry, "Register", &entry).await {
        log::info!("the portal did not register lootluck: {error}");
    }
    let token = |name: &'static str| (name, Value::from("lootluck"));
    let options = HashMap::from([token("handle_token"), token("session_handle_token")]);
    let mut created = request(&bus, &mut signals, "CreateSession", &(options,)).await?;
    let session = String::try_from(created.remove("session_handle").ok_or(Failure::Declined)?)?;

    let shortcuts: Vec<_> = grabs.iter().map(|grab| (id(grab), proposal(grab))).collect();
    let binding = (OwnedObjectPath::try_from(session)?, shortcuts, "", Fields::new());
    let mut bound = request(&bus, &mut signals, "BindShortcuts", &binding).await?;
    let bound = bound.remove("shortcuts").map(Shortcuts::try_from).transpose()?.unwrap_or_default();
    let refusal = |grab: &Grab| (grab.key, outcome(&Fields::new()));
    let mut outcomes: HashMap<HotKey, Outcome> = grabs.iter().map(refusal).collect();
    let key_of = |name: &str| grabs.iter().find(|grab| id(grab) == name).map(|grab| grab.key);
    let mut tell = |changed: Shortcuts| {
        outcomes.extend(changed.iter().filter_map(|(name, fields)| Some((key_of(name)?, outcome(fields)))));
        router.answer(Ok(outcomes.clone()));
    };
    tell(bound);

    loop {
        let signal = next(&mut signals).await?;
        if is(&signal, "ShortcutsChanged") {
            tell(signal.body().deserialize::<(OwnedObjectPath, Shortcuts)>()?.1);
        } else if is(&signal, "Activated") {
            let (_, name, ..): (OwnedObjectPath, String, u64, Fields) = signal.body().deserialize()?;
            key_of(&name).into_iter().for_each(|key| router.key_pressed(key.id()));
        }
    }
}

/// The result comes as a signal, once the player has answered any question.
async fn request(
    bus: &Connection,
    signals: &mut (impl Stream<Item = zbus::Result<Message>> + Unpin),
    method: &str,
    arguments: &(impl serde::Serialize + DynamicType),
) -> Result<Fields, Failure> {
    bus.call_method(Some(SERVICE), PATH, Some(SHORTCUTS), method, arguments).await?;
    loop {
        let signal = next(signals).await?;
        if is(&signal, "Response") {
            let (code, results): (u32, Fields) = signal.body().deserialize()?;
            return if code == 0 { Ok(results) } else { Err(Failure::Declined) };
        }
    }
}

async fn next(signals: &mut (impl Stream<Item = zbus::Result<Message>> + Unpin)) -> Result<Message, Failure> {
    let signal = signals.next().await.transpose()?;
    signal.filter(|signal| !is(signal, "Closed") && !is(signal, "NameOwnerChanged")).ok_or(Failure::Ended)
}

fn is(signal: &Message, name: &str) -> bool {
    signal.header().member().is_some_and(|member| member == name)
}

/// The desktop remembers a shortcut's key by its id, and heeds a proposal only for a new one.
fn id(grab: &Grab) -> String {
    format!("{:?}-{}", grab.hotkey, trigger(grab.key).replace('+', "-"))
}

fn proposal(grab: &Grab) -> HashMap<&'static str, Value<'static>> {
    let label = WindowAction::Hotkey(grab.hotkey).label();
    let description = if grab.is_spare { format!("{label}, with a modifier held") } else { label.to_owned() };
    HashMap::from([("description", description.into()), ("preferred_trigger", trigger(grab.key).into())])
}

fn outcome(shortcut: &Fields) -> Outcome {
    match shortcut.get("trigger_description").and_then(|text| <&str>::try_from(text).ok()) {
        None | Some("") => Outcome::Refused("the desktop has no key for it".to_owned()),
        Some(text) => Outcome::TakenAs(text.to_owned()),
    }
}

/// As the XDG shortcuts specification writes it: modifiers, then the name of an xkb keysym.
fn trigger(key: HotKey) -> String {
    let code = key.key.to_string();
    let keysym = match code.as_str() {
        "PageUp" => "Page_Up".to_owned(),
        "PageDown" => "Page_Down".to_owned(),
        "Backquote" => "grave".to_owned(),
        "Quote" => "apostrophe".to_owned(),
        "Backspace" => "BackSpace".to_owned(),
        "Enter" => "Return".to_owned(),
        "PrintScreen" => "Print".to_owned(),
        "ScrollLock" => "Scroll_Lock".to_owned(),
        "Comma" | "Period" | "Minus" | "Equal" | "Slash" | "Backslash" | "Semicolon" | "Space" | "BracketLeft"
        | "BracketRight" => code.to_lowercase(),
        _ => match code.strip_prefix("Key") {
            Some(letter) => letter.to_lowercase(),
            None => code.replace("Digit", "").replace("Arrow", "").replace("Numpad", "KP_"),
        },
    };
    let modifiers = [
        (Modifiers::CONTROL, "CTRL+"),
        (Modifiers::ALT, "ALT+"),
        (Modifiers::SHIFT, "SHIFT+"),
        (Modifiers::META, "LOGO+"),
    ];
    modifiers.iter().filter(|(held, _)| key.mods.contains(*held)).map(|(_, name)| *name).chain([&*keysym]).collect()
}

#[cfg(test)]
mod tests {
    /// The names are those of xkbcommon-keysyms.h.
    #[test]
    fn a_key_is_proposed_by_its_keysym() {
        let keys = ["F7", "Ctrl+K", "Alt+Shift+5", "Num5", "NumAdd", "Alt+PageDown", "Cmd+Left", "Ctrl+[", "`"];
        assert_eq!(
            keys.map(|key| super::trigger(key.parse().unwrap())),
            [
                "F7",
                "CTRL+k",
                "ALT+SHIFT+5",
                "KP_5",
                "KP_Add",
                "ALT+Page_Down",
                "LOGO+Left",
                "CTRL+bracketleft",
                "grave"
            ]
        );
    }
}
