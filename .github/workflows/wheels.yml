# Builds the Python package's wheel for each platform, and keeps the wheels as artifacts of the run.
name: Wheels

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        # A Linux wheel needs a C library about as new as its builder's, so that runner is an older one.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: npm run wheel
      # On each platform the sample must be the browser's, to the last bit.
      - run: python -m pip install target/wheels/*.whl pytest hypothesis scipy
      - run: python -m pytest python/tests/test_world.py
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels/*.whl
