//! The build script: gives the Windows programs their icon and version details.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("windows") {
        return;
    }
    // A type check from another system has no resource compiler, and needs no icon.
    if let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile() {
        println!("cargo::warning=the programs get no icon: {error}");
    }
}
