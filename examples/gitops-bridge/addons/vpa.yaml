apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: addons-vpa
  namespace: argocd
spec:
  syncPolicy:
    preserveResourcesOnDeletion: true
  generators:
    - merge:
        mergeKeys: [server]
        generators:
          - clusters:
              selector:
                matchLabels: { enable_vpa: 'true' }
              values: { version: v1.1.0 }
          - clusters:
              selector:
                matchLabels: { environment: prod }
              values: { version: v1.0.0 }
  template:
    metadata:
      name: 'addon-{{name}}-vpa'
    spec:
      project: default
      source:
        repoURL: '{{metadata.annotations.addons_repo_url}}'
        targetRevision: '{{values.version}}'
        path: addons/vpa
      destination:
        name: '{{name}}'
        namespace: vpa
      syncPolicy:
        automated: { prune: true }
        syncOptions: [CreateNamespace=true]
