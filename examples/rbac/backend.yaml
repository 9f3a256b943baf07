# The identity of the cluster-registration backend, which no browser can borrow.
# It stores nothing: the portal changes clusters by pull request alone.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-backend
  namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:read-served-kinds
  labels:
    cluster-registration/aggregate-to-viewer: 'true'
rules:
  # For each further profile, `clusterreg profile init --rbac` prints the roles.
  - apiGroups: [cluster.stuttgart-things.com]
    resources: [clusterregistrations, rancherclusters, clusters]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:read-context
# What a request is checked against: defaults, taken names, and what it refers to.
rules:
  - apiGroups: [apiextensions.crossplane.io]
    resources: [environmentconfigs]
    verbs: [get, list, watch]
  - apiGroups: [clusterbook.stuttgart-things.com]
    resources: [clusterbookclusters, clusterbookproviderconfigs]
    verbs: [get, list, watch]
  - apiGroups: [kubernetes.m.crossplane.io]
    resources: [clusterproviderconfigs]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list, watch]
  # Tokens for the cards. Without the name, it could act as any account.
  - apiGroups: ['']
    resources: [serviceaccounts/token]
    resourceNames: [cluster-registration-viewer]
    verbs: [create]
  # Each target's schemas and components. With get alone, they are polled.
  - apiGroups: [apiextensions.crossplane.io]
    resources: [compositeresourcedefinitions]
    resourceNames:
      - clusterregistrations.cluster.stuttgart-things.com
      - clusters.cluster.stuttgart-things.com
      - rancherclusters.cluster.stuttgart-things.com
    verbs: [get, list, watch]
  # For the doctor: whether all that the install guide asks for is there.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    resourceNames:
      - cluster-registration-dry-run-only
      - cluster-registration-owner
    verbs: [get]
  - apiGroups: [apiextensions.crossplane.io]
    resources: [compositions]
    verbs: [list]
  - apiGroups: [pkg.crossplane.io]
    resources: [functions]
    verbs: [get]
  - apiGroups: [opentofu.m.upbound.io]
    resources: [clusterproviderconfigs]
    resourceNames: [rancher-cluster]
    verbs: [get]
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores]
    verbs: [get]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings, roles, rolebindings]
    resourceNames:
      - cluster-registration-provider
      - cluster-kubeconfig-delivery
      - cluster-kubeconfig-watch
      - cluster-compose-push-secrets
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:backend-served-kinds
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:read-served-kinds
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:backend-context
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:read-context
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
