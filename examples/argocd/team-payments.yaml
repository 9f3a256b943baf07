# Syncs one team's folder. Copy it for each team: Argo CD syncs an Application
# as a whole, so in a shared one a broken file would hold up everybody.
#
# The project keeps the folder's files in the team's namespace. Argo CD itself
# may write anywhere, and the admission policies go by namespace.
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  # A cluster gets a project of its own name. No cluster's name has a dot.
  name: clusters.team-payments
  namespace: argocd
spec:
  description: The clusters of team-payments
  sourceRepos: [https://git.example.org/platform/fleet.git]
  destinations:
    - server: https://kubernetes.default.svc
      namespace: team-payments
  clusterResourceWhitelist: []
  namespaceResourceWhitelist:
    - { group: cluster.stuttgart-things.com, kind: ClusterRegistration }
    - { group: cluster.stuttgart-things.com, kind: RancherCluster }
    - { group: cluster.stuttgart-things.com, kind: Cluster }
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: clusters.team-payments
  namespace: argocd
  # No resources finalizer: deleting the Application must not delete clusters.
spec:
  project: clusters.team-payments
  source:
    repoURL: https://git.example.org/platform/fleet.git
    targetRevision: main
    path: clusters/team-payments
    # Remove this block if the folder has a kustomization.yaml.
    directory:
      recurse: true
      # Argo CD would take a Backstage entity for a manifest.
      exclude: '{catalog-info.yaml,*/catalog-info.yaml}'
  destination:
    server: https://kubernetes.default.svc
    namespace: team-payments
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
      # Or the team's last cluster could never be removed.
      allowEmpty: true
    retry:
      # Without this, a refused revision is retried for minutes while its fix waits in Git.
      refresh: true
      # For ever, so that a fix outside Git, such as a grant, is taken up too.
      limit: -1
      backoff: { duration: 2s, factor: 2, maxDuration: 10s }
    syncOptions:
      # Crossplane writes spec.crossplane, which a sync must leave alone.
      - ServerSideApply=true
      # Or each change, and each retry, applies every file of the folder.
      - ApplyOutOfSyncOnly=true
