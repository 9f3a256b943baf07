# A cluster as it is registered without the portal, to try an import with: see docs/import.md.
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: store-berlin
spec:
  clusterName: store-berlin
  networkKey: '10.31.103'
  providerConfigRef:
    name: default
  createDNS: true
  releaseOnDelete: true
  preserveKubeconfigServer: true
  kubeconfigSecretRef:
    name: store-berlin
    namespace: argocd
  labels:
    auto-project: 'true'
    env: prod
    security-platform: 'true'
    security-platform/external-secrets: 'false'
