# The repository that the portal opens pull requests against.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: fleet
  namespace: flux-system
spec:
  url: https://git.example.org/platform/fleet.git
  ref:
    branch: main
  interval: 1m
  # Flux would take a Backstage entity for a manifest.
  ignore: |
    /*
    !/clusters/
    catalog-info.yaml
