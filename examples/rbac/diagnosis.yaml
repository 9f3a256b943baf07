# What lets the backend say why a resource is stuck. What it may not read is
# shown as forbidden, and diagnoses become less certain.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:read-parts
# Bind it only in the teams' namespaces: elsewhere an Object may mirror a Secret.
rules:
  - apiGroups: [kubernetes.m.crossplane.io]
    resources: [objects]
    verbs: [get]
  - apiGroups: [opentofu.m.upbound.io]
    resources: [workspaces]
    verbs: [get]
  - apiGroups: [external-secrets.io]
    resources: [pushsecrets]
    verbs: [get]
  - apiGroups: [protection.crossplane.io]
    resources: [usages]
    verbs: [get]
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:backend-parts
  namespace: team-payments
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:read-parts
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:backend-parts
  namespace: team-platform
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:read-parts
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
# The events of what has no namespace, such as a ClusterbookCluster, are kept here.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-registration:read-events
  namespace: default
rules:
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:read-events
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-registration:read-events
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
# Whether the operator runs. This belongs in the operator's cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-registration:read-operator
  namespace: clusterbook-system
rules:
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [clusterbook-operator]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:read-operator
  namespace: clusterbook-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-registration:read-operator
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
