name: aso-ready
description: Check a pull request for what breaks Azure Service Operator resources
inputs:
  path:
    description: The files and folders to check, one on each line
    default: .
  target:
    description: The release of ASO to check against, such as v2.20. By default the newest whose schemas are known.
    default: ''
  base:
    description: The branch to compare with, or `none` to fail on old findings too. By default the pull request's target.
    default: ''
  args:
    description: Further flags of `aso-ready check`, quoted as in a shell. Nothing is expanded.
    default: ''
  sarif-file:
    description: Where to write SARIF, from the workspace
    default: ''
  checkout-path:
    description: The `path` that actions/checkout was given
    default: .
outputs:
  verdict:
    description: On the whole tree, `ready`, `incomplete` or `blocked`
  exit-code:
    description: That of `aso-ready check`, which the step ends with
runs:
  using: node24
  main: scripts/ci/github-action.js
