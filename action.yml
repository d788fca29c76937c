name: figrender
description: Check, verify, lint or render the figures of a documentation site.
inputs:
  command:
    description: check, verify, lint, translate or build
    default: check
  arguments:
    description: Further arguments, separated by spaces, such as --strict or --shard 1/2
    default: ""
  since:
    description: For verify, a commit, branch or tag. Only the figures that differ from it are rendered; if it is empty, all are
    default: ${{ github.event.pull_request.base.sha }}
  working-directory:
    description: The folder of the project
    default: .
  downloads:
    description: The address of a copy of the release's files, for a runner that cannot reach the release
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
        SINCE: ${{ inputs.since }}
        DOWNLOADS: ${{ inputs.downloads }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh"'
