name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older image, so that the binary asks for an older C library.
          - { os: ubuntu-latest, container: "rust:1-bookworm", name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: cargo build --release --locked
      - run: target/release/dotdash check levels
      - run: |
          mkdir dotdash
          cp -r target/release/dotdash${{ matrix.ending }} README.md LICENSE docs tiled dotdash
          tar czf dotdash-${{ matrix.name }}.tar.gz dotdash
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dotdash-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dotdash-*.tar.gz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
