# What examples/admission reads. Most files here name no Secret, and so use argocd/<cluster>.
apiVersion: v1
kind: Namespace
metadata:
  name: team-payments
  annotations: { cluster.stuttgart-things.com/allowed-secrets: 'argocd/*' }
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-platform
  labels: { cluster.stuttgart-things.com/privileged: 'true' }
  annotations: { cluster.stuttgart-things.com/allowed-secrets: 'argocd/*' }
