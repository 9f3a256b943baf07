# Imports as it is.
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: billing-prod
spec:
  clusterName: billing-prod
  networkKey: '10.31.103'
  providerConfigRef:
    name: default
  createDNS: true
  releaseOnDelete: true
  preserveKubeconfigServer: true
  kubeconfigSecretRef:
    name: billing-prod
    namespace: argocd
  labels:
    auto-project: 'true'
    env: prod
    security-platform: 'true'
    security-platform/external-secrets: 'false'
    security-platform/kyverno: 'true'
