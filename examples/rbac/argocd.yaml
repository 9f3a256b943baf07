# What lets the backend check the components. This belongs in Argo CD's cluster,
# once for each of the target's argoCd.namespaces.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-registration:read-applications
  namespace: argocd
rules:
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:read-applications
  namespace: argocd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-registration:read-applications
subjects:
  - kind: ServiceAccount
    name: cluster-registration-backend
    namespace: backstage
