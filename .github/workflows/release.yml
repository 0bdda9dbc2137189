name: release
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
      matrix:
        # A program needs the C library that it was linked with, or a later one. The container has
        # an older one than the runner, so that the command runs on more systems.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:bookworm" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:bookworm" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable install --locked --path . --target "$TARGET" --root built
      - name: Try it
        run: built/bin/puzzlekit grade puzzles/sudoku -- built/bin/puzzlekit solve
      - name: Pack it
        run: |
          name="puzzlekit-$TARGET"
          mkdir -p "packed/$name"
          cp built/bin/* LICENSE README.md "packed/$name"
          built/bin/puzzlekit man > "packed/$name/puzzlekit.1"
          tar -czf "$name.tar.gz" -C packed "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: puzzlekit-*.tar.gz
          if-no-files-found: error
  wheel:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --profile wheel --locked --out dist
          manylinux: "2014"
      - if: matrix.os == 'ubuntu-24.04'
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Try it
        run: |
          python -m pip install --no-index dist/*.whl
          puzzlekit check puzzles/queens/eight.toml
          python -c 'import puzzlekit; assert puzzlekit.solve({"kind": "queens", "n": 8}, count=True).count == 92'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error
  draft:
    if: github.ref_type == 'tag'
    needs: [build, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum puzzlekit-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes puzzlekit-* SHA256SUMS
