name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      DOCENT_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # For the Visual C++ runtime, which the Windows package carries.
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Windows'
      - run: npm run test:packages -- smoke
      - run: npm run package
      - name: Run the installed deb and the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./dist/*.deb
          docent demo
          ./dist/*.AppImage --appimage-extract-and-run --command-line demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.AppImage
            dist/*.exe
            dist/*.zip
            dist/*.dmg

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
