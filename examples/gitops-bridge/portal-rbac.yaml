# What the portal's accounts in examples/rbac need to serve the profile. No Secret is among it.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-registration:gitops-bridge:read
  namespace: argocd
rules:
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:gitops-bridge:read
  namespace: argocd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-registration:gitops-bridge:read
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-registration:gitops-bridge:dry-run
  namespace: argocd
rules:
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:gitops-bridge:dry-run
  namespace: argocd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-registration:gitops-bridge:dry-run
subjects:
  - kind: ServiceAccount
    name: cluster-registration-dry-run
    namespace: backstage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:gitops-bridge:schema
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [externalsecrets.external-secrets.io]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:gitops-bridge:schema
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:gitops-bridge:schema
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
