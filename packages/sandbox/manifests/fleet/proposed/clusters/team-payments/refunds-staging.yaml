apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: refunds-staging
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
    kubernetes.io/description: Waits for a review
spec:
  labels:
    env: staging
  platform:
    network:
      ciliumLb: true
    storage:
      openebs: true
