# The identity that Backstage's Kubernetes proxy uses for the status card.
#
# Everyone with the `kubernetes.proxy` permission can do all that this account
# can, so it only reads the kinds that the portal serves. Never give it Secrets,
# or provider-kubernetes Objects, whose status can mirror a Secret.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-proxy
  namespace: backstage
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:read-served-kinds
rules:
  # Add a rule for the kind of each further profile.
  - apiGroups: [cluster.stuttgart-things.com]
    resources: [clusterregistrations, rancherclusters, clusters]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:proxy
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:read-served-kinds
subjects:
  - kind: ServiceAccount
    name: cluster-registration-proxy
    namespace: backstage
