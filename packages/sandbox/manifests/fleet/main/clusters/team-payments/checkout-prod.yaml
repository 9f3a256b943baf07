apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: checkout-prod
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
    kubernetes.io/description: Serves the checkout
spec:
  network:
    key: '10.31.104'
  labels:
    env: prod
  platform:
    network:
      ciliumLb: true
      ciliumGateway: true
      certManagerInstall: true
      certManagerSelfsigned: true
      certManagerClusterCa: true
    storage:
      longhorn: true
    security:
      externalSecrets: true
      kyverno: true
