# A job that checks a pull request. docs/gitops.md says how to use it.
parameters:
  # The alias of this repository under `resources`.
  - { name: repository, type: string, default: aso-ready }
  # Files and folders, one on each line.
  - { name: path, type: string, default: . }
  # Such as v2.20. By default the newest release whose schemas are known.
  - { name: target, type: string, default: '' }
  # A branch, or `none` to fail on old findings too. By default the pull request's target.
  - { name: base, type: string, default: '' }
  # Further flags of `aso-ready check`, quoted as in a shell.
  - { name: args, type: string, default: '' }
  # Whether to publish SARIF as the artifact CodeAnalysisLogs.
  - { name: sarif, type: boolean, default: false }
  - { name: job, type: string, default: aso_ready }

jobs:
  - job: ${{ parameters.job }}
    displayName: aso-ready
    steps:
      # The whole history, since the checkout keeps no credentials to fetch more with.
      - checkout: self
        path: checked
        fetchDepth: 0
        fetchTags: false
        clean: true
      - checkout: ${{ parameters.repository }}
        path: aso-ready
        fetchDepth: 1
        clean: true
      - task: UseNode@1
        inputs:
          version: 24.x
      - script: node ../aso-ready/scripts/ci/azure-pipelines.js
        displayName: Check
        workingDirectory: $(Pipeline.Workspace)/checked
        target:
          settableVariables: none
        env:
          INPUT_PATH: ${{ parameters.path }}
          INPUT_TARGET: ${{ parameters.target }}
          INPUT_BASE: ${{ parameters.base }}
          INPUT_ARGS: ${{ parameters.args }}
          INPUT_SARIF: ${{ parameters.sarif }}
