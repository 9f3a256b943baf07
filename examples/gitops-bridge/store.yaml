# Its Vault role reads every cluster's entry, so only Argo CD's namespace may use it.
apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
metadata:
  name: argocd-clusters
spec:
  conditions:
    - namespaces: [argocd]
  provider:
    vault:
      server: https://vault.example.org
      path: argocd
      version: v2
      auth:
        kubernetes:
          mountPath: kubernetes
          role: read-argocd-clusters
          serviceAccountRef:
            name: external-secrets
            namespace: external-secrets
