- id: aso-ready
  name: aso-ready
  description: Check a commit for what breaks Azure Service Operator resources. Needs Node.js and npm.
  entry: scripts/ci/pre-commit.js
  # `node` would build the dashboard too.
  language: script
  # A file is checked with its owners and overlays, and a commit that only deletes can break them.
  pass_filenames: false
  always_run: true
