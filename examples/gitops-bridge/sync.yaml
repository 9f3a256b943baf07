# Syncs the folder that the portal writes the ExternalSecrets to.
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: clusters.spokes
  namespace: argocd
spec:
  description: The ExternalSecrets that become cluster Secrets
  sourceRepos: [https://git.example.org/platform/fleet.git]
  destinations:
    - server: https://kubernetes.default.svc
      namespace: argocd
  clusterResourceWhitelist: []
  namespaceResourceWhitelist:
    - { group: external-secrets.io, kind: ExternalSecret }
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: clusters.spokes
  namespace: argocd
spec:
  project: clusters.spokes
  source:
    repoURL: https://git.example.org/platform/fleet.git
    targetRevision: main
    # Keep a README there, as Git has no empty folders.
    path: clusters/_
  destination:
    server: https://kubernetes.default.svc
    namespace: argocd
  syncPolicy:
    automated: { prune: true, selfHeal: true, allowEmpty: true }
    retry:
      refresh: true
      limit: -1
      backoff: { duration: 2s, factor: 2, maxDuration: 10s }
    syncOptions: [ServerSideApply=true, ApplyOutOfSyncOnly=true]
