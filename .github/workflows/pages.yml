# Publishes the site, and a zip of it, on GitHub Pages. In Settings > Pages, set the source to "GitHub Actions".
# In a fork, also enable workflows on the Actions tab, and run this one from there the first time.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # The build installs its packages, and adds Rust's WebAssembly target with the runner's rustup.
      - run: npm run build
      - run: node bin/posterior-lab.mjs copy posterior-lab
      - run: zip -r posterior-lab.zip posterior-lab && mv posterior-lab.zip posterior-lab/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: posterior-lab

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
