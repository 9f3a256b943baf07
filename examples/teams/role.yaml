# What a team may do in its own namespace. Bind it with a RoleBinding only.
#
# It leaves out, on purpose:
# - Objects and Workspaces, which act with a provider's credentials.
# - ClusterbookClusters, which have no namespace and pass no admission policy.
# - Secrets, since the namespace holds the Rancher token and admin kubeconfigs.
#   To let a team read the node_command of its cluster, add a Role with get on
#   the one Secret <name>-rancher. That Secret holds the kubeconfig too.
# - The status subresource, where the fixed fields are pinned.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:team
rules:
  # No wildcard: a new kind needs its admission policies first.
  - apiGroups: [cluster.stuttgart-things.com]
    resources: [clusterregistrations, rancherclusters, clusters]
    verbs: [get, list, watch, create, update, patch, delete]
  # For kubectl describe.
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
