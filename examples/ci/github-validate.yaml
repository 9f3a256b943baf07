# For .github/workflows in the GitOps repository: checks every pull request, and
# marks the lines at fault. It needs .ci/clusterreg.cjs (see docs/cli.md), and
# no secret.
name: Validate clusters

on:
  pull_request:

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          # The checkout is a merge commit, whose first parent is the base branch.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Validate
        run: node .ci/clusterreg.cjs validate . --base HEAD^1
