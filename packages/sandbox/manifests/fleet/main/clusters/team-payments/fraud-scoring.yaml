apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: fraud-scoring
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
    kubernetes.io/description: Still being built, so its kubeconfig is not there yet
spec:
  platform:
    network:
      ciliumLb: true
    security:
      kyverno: true
