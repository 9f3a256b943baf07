# What the portal's accounts in examples/rbac need to serve the profile.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:database:read
  labels:
    cluster-registration/aggregate-to-viewer: 'true'
rules:
  - apiGroups: [data.example.org]
    resources: [databases]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:database:dry-run
rules:
  - apiGroups: [data.example.org]
    resources: [databases]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:database:backend
rules:
  - apiGroups: [apiextensions.crossplane.io]
    resources: [compositeresourcedefinitions]
    resourceNames: [databases.data.example.org]
    verbs: [get, list, watch]
  # For the Details tab.
  - apiGroups: [rds.aws.m.upbound.io, ec2.aws.m.upbound.io]
    resources: [instances, securitygroups, securitygroupingressrules]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:database:read
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:database:read
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:database:dry-run
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:database:dry-run
subjects:
  - kind: ServiceAccount
    name: cluster-registration-dry-run
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:database:backend
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:database:backend
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
