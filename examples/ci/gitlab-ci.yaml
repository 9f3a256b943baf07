# Jobs for .gitlab-ci.yml. Both need .ci/clusterreg.cjs (see docs/cli.md).

# In the GitOps repository: checks every merge request.
validate-clusters:
  stage: test
  image: node:24
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    # A shallow clone may lack the base commit.
    GIT_DEPTH: '0'
  script:
    - node .ci/clusterreg.cjs validate . --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"

# In a team's repository: asks the portal for a cluster, and waits until it is
# registered. Set the CI/CD variables BACKSTAGE_URL and BACKSTAGE_TOKEN, the
# second masked and protected.
register-cluster:
  stage: deploy
  image: node:24
  timeout: 35m
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: manual
      allow_failure: true
  variables:
    MANIFEST: cluster.yaml
  script:
    - node .ci/clusterreg.cjs request "$MANIFEST" --wait --timeout 1800 --json > result.json
  artifacts:
    when: always
    paths: [result.json]
