# All that a registration needs provider-kubernetes to do. Apply it on the
# cluster where clusterbook-operator runs. If that is not Crossplane's, bind the
# identity of the provider's kubeconfig instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration-provider
rules:
  - apiGroups: [clusterbook.stuttgart-things.com]
    resources: [clusterbookclusters]
    verbs: [get, list, watch, create, patch, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration-provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration-provider
subjects:
  - kind: ServiceAccount
    name: provider-kubernetes
    namespace: crossplane-system
