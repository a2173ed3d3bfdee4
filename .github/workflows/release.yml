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
          # In Debian 12, so that the program starts on older C libraries than the runner's.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: "", container: "rust:bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      # A step's `if` can't read a secret.
      HAS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      # Smart App Control blocks an unsigned program. The secret is a .pfx file in base64.
      - name: Sign for Windows
        if: runner.os == 'Windows' && env.HAS_CERTIFICATE == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $tools = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\10.*\x64\signtool.exe"
          $signtool = ($tools | Sort-Object FullName | Select-Object -Last 1).FullName
          $programs = "target\$env:TARGET\release\lootluck.exe", "target\$env:TARGET\release\lootluck-gui.exe"
          $pfx = Join-Path $env:RUNNER_TEMP "certificate.pfx"
          [IO.File]::WriteAllBytes($pfx, [Convert]::FromBase64String($env:CERTIFICATE))
          try {
            & $signtool sign /f $pfx /p "$env:PASSWORD" /fd SHA256 /tr http://timestamp.digicert.com /td SHA256 $programs
            if ($LASTEXITCODE -ne 0) { throw "signing failed" }
          } finally {
            Remove-Item $pfx
          }
          & $signtool verify /pa $programs
          if ($LASTEXITCODE -ne 0) { throw "Windows does not trust the signature" }
      - name: Pack
        run: python3 .github/package.py "$TARGET" "target/$TARGET/release" dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check the archives, and join their checksums
        working-directory: dist
        run: cat ./*.sha256 > SHA256SUMS && rm ./*.sha256 && sha256sum --check SHA256SUMS
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
