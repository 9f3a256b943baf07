{ apiVersion: v1, kind: Namespace, metadata: { name: argocd } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: backstage } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: team-payments } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: team-platform } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: clusterbook-system } }
