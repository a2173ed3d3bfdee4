"""Packs built programs into a release's archive, with its checksum.

Usage: python3 .github/package.py TARGET FOLDER_OF_THE_PROGRAMS OUTPUT_FOLDER
"""

import hashlib
import plistlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import licences

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"


def app_bundle(app, program, licence_folder, version):
    contents = app / "Contents"
    shutil.copytree(licence_folder, contents / "Resources/licences")
    shutil.copy(ASSETS / "icon.icns", contents / "Resources/lootluck.icns")
    (contents / "MacOS").mkdir()
    shutil.copy(program, contents / "MacOS/lootluck")
    details = {
        "CFBundleExecutable": "lootluck",
        "CFBundleIconFile": "lootluck.icns",
        "CFBundleIdentifier": "app.lootluck.lootluck",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": "lootluck",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "LSApplicationCategoryType": "public.app-category.utilities",
        "LSMinimumSystemVersion": "11.0",
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(details))
    if sys.platform == "darwin":
        # The linker signs only the program, and macOS calls a bundle damaged unless the signature covers all of it.
        subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)


def fill(folder, target, built):
    programs = [built / name for name in (["lootluck.exe", "lootluck-gui.exe"] if "windows" in target else ["lootluck"])]
    shutil.copytree(ROOT / "docs", folder / "docs")
    for file in [*programs, ROOT / "README.md"]:
        shutil.copy(file, folder)
    (folder / "completions").mkdir()
    for shell in ["bash", "zsh", "fish", "powershell"]:
        script = subprocess.check_output([programs[0], "completions", shell])
        (folder / f"completions/lootluck.{shell}").write_bytes(script)
    licences.write(folder / "licences", ROOT, target)
    if "darwin" in target:
        version = subprocess.check_output([programs[0], "--version"], text=True).split()[-1]
        app_bundle(folder / "lootluck.app", programs[0], folder / "licences", version)
    elif "linux" in target:
        shutil.copy(ASSETS / "app.lootluck.lootluck.desktop", folder)
        shutil.copy(ASSETS / "icon.svg", folder / "lootluck.svg")


def package(target, built, output):
    name, kind = f"lootluck-{target}", "zip" if "windows" in target else "gztar"
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name), target, Path(built).resolve())
        archive = Path(shutil.make_archive(str(Path(output, name).resolve()), kind, scratch, name))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_bytes(f"{checksum}  {archive.name}\n".encode())


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    package(*sys.argv[1:])
