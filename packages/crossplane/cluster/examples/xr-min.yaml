# A running cluster whose kubeconfig is in Vault, at team-platform/edge-2.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: Cluster
metadata:
  name: edge-2
  namespace: team-platform
spec:
  source: Vault
