# An ordinary team. With no label or annotation on its namespace, the admission
# policies hold it to their strictest limits.
apiVersion: v1
kind: Namespace
metadata:
  name: team-payments
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-registration:team
  namespace: team-payments
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:team
subjects:
  # As your identity provider names it.
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: payments
