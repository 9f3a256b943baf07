# Apply this on the cluster where clusterbook-operator runs. Its Vault role
# reads the whole mount, so only Argo CD's namespace may use the store.
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata:
  name: vault-kubeconfigs
spec:
  conditions:
    - namespaces: [argocd]
  provider:
    vault:
      server: https://vault.example.org
      path: kubeconfigs
      version: v2
      auth:
        kubernetes:
          mountPath: kubernetes
          role: read-kubeconfigs
          serviceAccountRef:
            name: external-secrets
            namespace: external-secrets
---
# provider-kubernetes writes ExternalSecrets there, and needs no Secret.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cluster-kubeconfig-delivery
  namespace: argocd
rules:
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets]
    verbs: [get, create, patch, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cluster-kubeconfig-delivery
  namespace: argocd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: cluster-kubeconfig-delivery
subjects:
  - kind: ServiceAccount
    name: provider-kubernetes
    namespace: crossplane-system
---
# Its watches span all namespaces.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-kubeconfig-watch
rules:
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-kubeconfig-watch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-kubeconfig-watch
subjects:
  - kind: ServiceAccount
    name: provider-kubernetes
    namespace: crossplane-system
