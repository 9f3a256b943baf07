# What a tenant may do in its own namespace. Bind it with a RoleBinding only.
# It may not write managed resources, as those can name any provider config.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: database-tenant
rules:
  - apiGroups: [data.example.org]
    resources: [databases]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [rds.aws.m.upbound.io, ec2.aws.m.upbound.io]
    resources: [instances, securitygroups, securitygroupingressrules]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: database-tenant
  namespace: team-payments
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: database-tenant
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: payments
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: database-tenant
  namespace: team-platform
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: database-tenant
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: platform
