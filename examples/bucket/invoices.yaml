apiVersion: storage.example.org/v1
kind: Bucket
metadata:
  name: invoices
  namespace: team-payments
spec:
  region: eu-1
  sizeGiB: 50
