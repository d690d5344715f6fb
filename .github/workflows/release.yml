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
          # An old C library, so that the binary starts on older systems too.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: unstuck-${{ matrix.target }}
      BINARY: target/dist/unstuck${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --locked --profile dist --package unstuck
      - name: Solve a puzzle with it
        run: '"$BINARY" solve gothic-lock'
      - name: Pack it
        run: |
          mkdir dist "$NAME"
          cp -r "$BINARY" README.md docs LICENSE-* "$NAME"
          cp crates/kinds/logic/words/wordnet/LICENSE "$NAME/LICENSE-WORDNET"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum unstuck-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes unstuck-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
