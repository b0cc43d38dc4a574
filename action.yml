name: lifegif
description: Puts lifegif on the PATH of a Linux runner, and runs it if given args.
inputs:
  args:
    description: The words of a command line. Quotes keep a word together. No shell sees them, so * and $ stay as they are.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" key
      shell: bash
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/lifegif
        key: ${{ steps.source.outputs.key }}
    - run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" install
      shell: bash
    - if: inputs.args != ''
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" run
      shell: bash
      env:
        LIFEGIF_ARGS: ${{ inputs.args }}
