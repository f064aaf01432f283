# Publishes the simulator on GitHub Pages. In your copy of the repository, save this file as
# .github/workflows/pages.yml, and set Settings → Pages → Source to "GitHub Actions".
# Lessons in a folder named my-lessons are included.
name: Publish the simulator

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
          node-version: 26
          package-manager-cache: false
      - uses: astral-sh/setup-uv@v7
      - name: Build the site
        run: |
          lessons=()
          if [ -d my-lessons ]; then lessons=(--lessons my-lessons); fi
          uv run --no-dev logisim site "$RUNNER_TEMP/site" "${lessons[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
