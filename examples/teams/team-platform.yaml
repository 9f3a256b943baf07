# A trusted team, with the grants that the admission policies read.
apiVersion: v1
kind: Namespace
metadata:
  name: team-platform
  labels:
    cluster.stuttgart-things.com/privileged: 'true'
  annotations:
    # A Secret that is named after its cluster alone has to be granted, as these of the example XRs are.
    cluster.stuttgart-things.com/allowed-secrets: >-
      fleet-default/*-kubeconfig, argocd/edge-1, argocd/crossplane-dev1,
      argocd/cluster-reports
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:team
  namespace: team-platform
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:team
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: platform
