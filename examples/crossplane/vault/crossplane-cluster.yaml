# For the source Rancher. Apply this on the cluster where Crossplane runs.
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata:
  name: vault-kubeconfigs-push
spec:
  provider:
    vault:
      server: https://vault.example.org
      path: kubeconfigs
      version: v2
      auth:
        kubernetes:
          mountPath: kubernetes
          role: push-kubeconfigs
          # Without a namespace, this is the account in each team's own, so
          # Vault's policy can hold a team to rancher/<its namespace>/.
          serviceAccountRef:
            name: default
---
# Crossplane may compose only the kinds that it is granted.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-compose-push-secrets
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: 'true'
rules:
  - apiGroups: [external-secrets.io]
    resources: [pushsecrets]
    verbs: [get, list, watch, create, patch, update, delete]
