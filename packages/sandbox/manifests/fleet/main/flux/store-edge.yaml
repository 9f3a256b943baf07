# Flux syncs this folder.
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: store-edge
spec:
  clusterName: store-edge
  networkKey: '10.31.103'
  providerConfigRef:
    name: default
  createDNS: true
  releaseOnDelete: true
  preserveKubeconfigServer: true
  kubeconfigSecretRef:
    name: store-edge
    namespace: argocd
  labels:
    auto-project: 'true'
    env: prod
    site: store-12
