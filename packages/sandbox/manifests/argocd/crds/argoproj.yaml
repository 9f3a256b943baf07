# Argo CD's kinds, with no schema. As upstream, only ApplicationSet has a status subresource.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: applications.argoproj.io }
spec:
  group: argoproj.io
  scope: Namespaced
  names: { kind: Application, plural: applications, shortNames: [app] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Sync, type: string, jsonPath: .status.sync.status }
        - { name: Health, type: string, jsonPath: .status.health.status }
      schema:
        openAPIV3Schema:
          { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: applicationsets.argoproj.io }
spec:
  group: argoproj.io
  scope: Namespaced
  names: { kind: ApplicationSet, plural: applicationsets, shortNames: [appset] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: appprojects.argoproj.io }
spec:
  group: argoproj.io
  scope: Namespaced
  names: { kind: AppProject, plural: appprojects, shortNames: [appproj] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          { type: object, x-kubernetes-preserve-unknown-fields: true }
