apiVersion: data.example.org/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
spec:
  engine: postgres
  version: '16'
