# For .github/workflows in a team's repository: asks the portal for a cluster,
# and waits until it is registered. It needs .ci/clusterreg.cjs (see
# docs/cli.md), the variable BACKSTAGE_URL and the secret BACKSTAGE_TOKEN.
name: Register a cluster

on:
  workflow_dispatch:
    inputs:
      manifest:
        description: The manifest's path
        default: cluster.yaml
        required: true

permissions:
  contents: read

jobs:
  register:
    runs-on: ubuntu-latest
    timeout-minutes: 35
    outputs:
      ip: ${{ steps.request.outputs.ip }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Request and wait
        id: request
        env:
          BACKSTAGE_URL: ${{ vars.BACKSTAGE_URL }}
          BACKSTAGE_TOKEN: ${{ secrets.BACKSTAGE_TOKEN }}
          MANIFEST: ${{ inputs.manifest }}
        run: |
          node .ci/clusterreg.cjs request "$MANIFEST" --wait --timeout 1800 --json > result.json
          echo "ip=$(node -p "require('./result.json').liveStatus.ip ?? ''")" >> "$GITHUB_OUTPUT"
