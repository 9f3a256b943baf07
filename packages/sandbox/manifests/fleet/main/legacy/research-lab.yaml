# Its umbrellas switch on more than its author meant, and it lacks the label env.
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: research-lab
spec:
  clusterName: research-lab
  networkKey: '10.31.103'
  providerConfigRef:
    name: default
  createDNS: true
  releaseOnDelete: true
  preserveKubeconfigServer: true
  kubeconfigSecretRef:
    name: research-lab
    namespace: argocd
  labels:
    auto-project: 'true'
    cicd-platform: 'true'
    storage-platform: 'true'
