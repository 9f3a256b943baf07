# Syncs one team's folder. Copy it for each team: Flux applies a Kustomization
# as a whole, so in a shared one a refused file would hold up everybody.
#
# Flux acts as this account, which keeps the folder's files in the team's
# namespace. The admission policies go by namespace.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: clusters-team-payments
  namespace: flux-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:flux
  namespace: team-payments
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:team
subjects:
  - kind: ServiceAccount
    name: clusters-team-payments
    namespace: flux-system
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: clusters-team-payments
  namespace: flux-system
spec:
  serviceAccountName: clusters-team-payments
  sourceRef:
    kind: GitRepository
    name: fleet
  path: ./clusters/team-payments
  interval: 10m
  prune: true
  # Deleting the Kustomization must not delete clusters.
  deletionPolicy: Orphan
  wait: true
  # A cluster can wait days for its kubeconfig, and a health check occupies one
  # of the workers that all teams share. So look briefly, and again later.
  timeout: 30s
  retryInterval: 5m
  healthCheckExprs:
    # Flux tries inProgress, failed and current in turn, and waits if none is true.
    # It also waits on an error, which these give until there is a status.
    - apiVersion: cluster.stuttgart-things.com/v1alpha1
      kind: ClusterRegistration
      # Being deleted, paused, or checked only on an earlier spec.
      inProgress: &inProgress >-
        has(metadata.deletionTimestamp) || !has(status.conditions) ||
        !status.conditions.exists(c,
          c.type == 'Synced' && c.status != 'Unknown' && c.reason != 'ReconcilePaused' &&
          (!has(c.observedGeneration) || c.observedGeneration >= metadata.generation))
      failed: &failed >-
        status.conditions.exists(c, c.type == 'Synced' && c.status == 'False') ||
        (has(status.reason) && !(status.reason in [
          'Provisioned', 'Registered',
          'Adopting', 'Creating', 'Deleting', 'DeliveringKubeconfig',
          'Provisioning', 'Reprovisioning', 'Updating', 'WaitingForOperator'
        ]))
      # Ready alone is not enough: it stays true while a change is on its way.
      current: &current >-
        (!has(status.reason) || status.reason in ['Provisioned', 'Registered']) &&
        status.conditions.exists(c,
          c.type == 'Ready' && c.status == 'True' &&
          (!has(c.observedGeneration) || c.observedGeneration >= metadata.generation))
    - apiVersion: cluster.stuttgart-things.com/v1alpha1
      kind: RancherCluster
      inProgress: *inProgress
      failed: *failed
      current: *current
    - apiVersion: cluster.stuttgart-things.com/v1alpha1
      kind: Cluster
      inProgress: *inProgress
      failed: *failed
      current: *current
