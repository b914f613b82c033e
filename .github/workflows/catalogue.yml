name: Catalogue
on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:
permissions: {}
concurrency: catalogue

jobs:
  regenerate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      proposal: ${{ steps.upload.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: npm ci --include=dev --ignore-scripts
      - name: Regenerate
        run: npm run catalogue:update -- "$RUNNER_TEMP/proposal"
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - id: upload
        uses: actions/upload-artifact@v4
        with:
          name: proposal
          path: ${{ runner.temp }}/proposal
          if-no-files-found: ignore
          retention-days: 7

  propose:
    needs: regenerate
    if: needs.regenerate.outputs.proposal != ''
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: proposal
          path: ${{ runner.temp }}/proposal
      - name: Propose
        run: node scripts/release/propose.js "$RUNNER_TEMP/proposal"
        env:
          GITHUB_TOKEN: ${{ github.token }}
