name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With the C runtime built in, Windows needs no redistributable.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: "-C target-feature=+crt-static" }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          # The oldest runner, so that the program starts on older C libraries.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, flags: "" }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      - name: Pack
        run: |
          name="lootluck-$TARGET"
          built="target/$TARGET/release"
          mkdir -p dist "$name/completions" "$name/licences"
          cp -R README.md docs "$name"
          cp assets/fonts/*-OFL.txt "$name/licences"
          for shell in bash zsh fish powershell; do
            "$built/lootluck" completions "$shell" > "$name/completions/lootluck.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$built/lootluck.exe" "$built/lootluck-gui.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "$built/lootluck" "$name"
            if [ "$RUNNER_OS" = Linux ]; then
              cp assets/lootluck.desktop "$name"
              cp assets/icon.svg "$name/lootluck.svg"
            fi
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
