# A cluster that Argo CD already knows. It gains an address and a label.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: Cluster
metadata:
  name: reports
  namespace: team-platform
spec:
  source: ArgoCD
  existingSecretRef:
    name: cluster-reports
  labels:
    env: prod
