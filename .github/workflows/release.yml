name: Release
on:
  push:
    tags: ['v*']
permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - name: Test
        run: |
          npm ci --include=dev
          npm run typecheck
          npm run lint
          npm test
      - name: Build the image, and run it
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends buildah qemu-user-static
          sudo env "PATH=$PATH" npm run test:image -- --platform linux/amd64,linux/arm64 \
            --build-arg BASE=docker.io/library/node:24-bookworm-slim \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --label "org.opencontainers.image.revision=$GITHUB_SHA"
      - name: Pack
        run: |
          sudo env "PATH=$PATH" npm run release -- "$GITHUB_REF_NAME" "$RUNNER_TEMP/release" \
            --repository "ghcr.io/$GITHUB_REPOSITORY" --with-image
          sudo chown -R "$USER" "$RUNNER_TEMP/release"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: ${{ runner.temp }}/release
          if-no-files-found: error
          retention-days: 7

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: ${{ runner.temp }}/release
      - name: Publish
        run: node scripts/release/publish.js "$RUNNER_TEMP/release"
        env:
          GITHUB_TOKEN: ${{ github.token }}
