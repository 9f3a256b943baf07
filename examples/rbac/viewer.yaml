# The identities as which cards watch, one in each team's namespace. The backend
# gives a ten-minute token of one to those who may read all of that namespace.
#
# Repeat the account and its binding for each team. The subject has no namespace,
# so it is the account beside the binding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:viewer
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        cluster-registration/aggregate-to-viewer: 'true'
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-viewer
  namespace: team-payments
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:viewer
  namespace: team-payments
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:viewer
subjects:
  - kind: ServiceAccount
    name: cluster-registration-viewer
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-viewer
  namespace: team-platform
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:viewer
  namespace: team-platform
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:viewer
subjects:
  - kind: ServiceAccount
    name: cluster-registration-viewer
