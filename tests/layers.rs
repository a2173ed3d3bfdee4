//! Imports go one way, between modules and within each folder, as docs/development/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

const BASE: &str = "odds text time";
const DATA: &str = "ledger commands migrate model journal";

/// Each module, and the modules that it may import.
const LAYERS: [(&str, &[&str]); 16] = [
    ("gui", &["app import report catalogue lab", DATA, BASE]),
    ("cli", &["app import report catalogue lab", DATA, BASE]),
    ("app", &["import store report catalogue lab", DATA, BASE]),
    ("import", &["store catalogue", DATA, BASE]),
    ("store", &["catalogue ledger migrate model journal lab text time"]),
    ("report", &["catalogue lab", DATA, BASE]),
    ("catalogue", &["commands model journal", BASE]),
    ("ledger", &["commands migrate model journal", BASE]),
    ("commands", &["model journal", BASE]),
    ("migrate", &["journal", BASE]),
    ("model", &["journal", BASE]),
    ("journal", &[BASE]),
    ("lab", &["odds text"]),
    ("odds", &["text"]),
    ("text", &["time"]),
    ("time", &[]),
];

/// Each text, and the only modules that may hold it.
const RESERVED: [(&str, &str); 4] =
    [("egui", "gui"), ("clap", "cli"), ("Utc::now", "app"), ("std::fs", "store import app cli gui")];

/// `["gui", "shell"]` for `crate::gui::shell`.
type ModulePath = Vec<String>;

/// One file, less its tests.
#[derive(Default)]
struct Module {
    code: String,
    children: Vec<String>,
    /// What each `use` names, by the name that it gives it.
    imports: BTreeMap<String, Vec<String>>,
    /// The paths that its own code needs. Passing a name on with `pub use` is no need.
    needs: Vec<Vec<String>>,
}

impl Module {
    fn add_imports(&mut self, tree: &UseTree, prefix: &[String], is_passed_on: bool) {
        let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(path) => return self.add_imports(&path.tree, &longer(&path.ident), is_passed_on),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_imports(tree, prefix, is_passed_on));
            }
            UseTree::Name(name) if name.ident == "self" => (prefix.to_vec(), prefix[prefix.len() - 1].clone()),
            UseTree::Name(name) => (longer(&name.ident), name.ident.to_string()),
            UseTree::Rename(rename) => (longer(&rename.ident), rename.rename.to_string()),
            UseTree::Glob(_) => return self.needs.push(prefix.to_vec()),
        };
        self.needs.extend((!is_passed_on).then(|| path.clone()));
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.content.is_none() && !item.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
            self.children.extend((!item.ident.to_string().starts_with("test")).then(|| item.ident.to_string()));
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_imports(&item.tree, &[], !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A lone lower-case name is a variable more often than not.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.needs.push(names);
        }
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn of_sources() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        Self::read(&|path| {
            let place = source.join(path.join("/"));
            let files = [place.with_extension("rs"), place.join("mod.rs"), place.join("lib.rs")];
            files.iter().find_map(|file| fs::read_to_string(file).ok()).unwrap_or_else(|| panic!("no module {path:?}"))
        })
    }

    fn read(text_of: &dyn Fn(&ModulePath) -> String) -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Vec::new()]);
        while let Some(path) = unread.pop() {
            let text = text_of(&path);
            let lines = text.split("mod tests {").next().unwrap_or_default().lines();
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            let mut module = Module { code, ..Module::default() };
            module.visit_file(&syn::parse_file(&text).unwrap_or_else(|error| panic!("{path:?}: {error}")));
            unread.extend(module.children.iter().map(|child| [&path[..], std::slice::from_ref(child)].concat()));
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The file that defines what `names` means in the file `from`. Other crates' names give `from`.
    fn resolve(&self, from: &[String], names: &[String]) -> ModulePath {
        let (module, Some((first, rest))) = (&self.0[from], names.split_first()) else { return from.to_vec() };
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(from, rest),
            "super" => self.resolve(&from[..from.len() - 1], rest),
            _ if module.children.contains(first) => self.resolve(&[from, &names[..1]].concat(), rest),
            _ => match module.imports.get(first).filter(|path| path[0] != *first) {
                Some(path) => self.resolve(from, &[path, rest].concat()),
                None => from.to_vec(),
            },
        }
    }

    /// Within each folder, which entry needs which. A subfolder is one entry, and `mod.rs` another.
    fn circles(&self) -> Vec<String> {
        let mut needs: BTreeSet<(&[String], String, String)> = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.needs.iter().map(|names| self.resolve(from, names)).filter(|to| to != from) {
                let depth = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
                let entry = |path: &[String]| path.get(depth).cloned().unwrap_or("mod.rs".to_owned());
                needs.insert((&from[..depth], entry(from), entry(&to)));
            }
        }
        let leads_back = |(folder, from, to): &&(&[String], String, String)| {
            let (mut reached, mut open) = (BTreeSet::new(), vec![to]);
            while let Some(entry) = open.pop() {
                let next = needs.iter().filter(|next| next.0 == *folder && next.1 == *entry);
                open.extend(next.map(|next| &next.2).filter(|to| reached.insert(*to)));
            }
            reached.contains(from)
        };
        needs
            .iter()
            .filter(leads_back)
            .map(|(folder, from, to)| format!("{}: {from} needs {to}", folder.join("/")))
            .collect()
    }
}

#[test]
fn no_module_reaches_up_or_sideways() {
    let mut breaches = Vec::new();
    for (path, module) in Crate::of_sources().0.iter().filter(|(path, _)| !path.is_empty()) {
        let (top, imports) = LAYERS.iter().find(|(top, _)| *top == path[0]).expect("every module has a layer");
        let allowed: Vec<&str> = imports.iter().flat_map(|names| names.split(' ')).chain([*top]).collect();
        let imported = module.needs.iter().chain(module.imports.values()).filter(|names| names[0] == "crate");
        let imported = imported.map(|names| names[1].as_str()).filter(|name| !allowed.contains(name));
        let reserved = RESERVED.iter().filter(|(text, owners)| module.code.contains(text) && !owners.contains(top));
        let names = imported.chain(reserved.map(|(text, _)| *text));
        breaches.extend(names.map(|name| format!("{} uses {name}", path.join("/"))));
    }
    assert_eq!(breaches, Vec::<String>::new());
}

#[test]
fn no_folder_holds_a_circle_of_files() {
    let circles = Crate::of_sources().circles();
    assert!(circles.is_empty(), "these imports go round in a circle:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_name_that_mod_rs_passes_on() {
    let text_of = |path: &ModulePath| match path.join("/").as_str() {
        "" => "mod shop;",
        "shop" => "mod cart; mod item; mod till; pub use cart::Cart; pub use item::Item;",
        "shop/cart" => "use super::Item; pub struct Cart(Item);",
        "shop/item" => "pub struct Item(Box<crate::shop::Cart>);",
        _ => "use super::{Cart, Item};",
    };
    let circles = Crate::read(&|path| text_of(path).to_owned()).circles();
    assert_eq!(circles, ["shop: cart needs item", "shop: item needs cart"]);
}
