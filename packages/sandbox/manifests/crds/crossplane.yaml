# The Crossplane and provider-kubernetes kinds that the Compositions use. Object
# has only the fields that the simulator honours, so any other is refused.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: objects.kubernetes.m.crossplane.io
spec:
  group: kubernetes.m.crossplane.io
  scope: Namespaced
  names: { kind: Object, plural: objects }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
        - name: Synced
          type: string
          jsonPath: .status.conditions[?(@.type=="Synced")].status
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [forProvider]
              properties:
                forProvider:
                  type: object
                  required: [manifest]
                  properties:
                    manifest:
                      type: object
                      x-kubernetes-embedded-resource: true
                      x-kubernetes-preserve-unknown-fields: true
                managementPolicies:
                  type: array
                  default: ['*']
                  items:
                    type: string
                    enum: ['*', Observe, Create, Update, Delete, LateInitialize]
                providerConfigRef:
                  type: object
                  default: { kind: ClusterProviderConfig, name: default }
                  required: [kind, name]
                  properties:
                    kind: { type: string }
                    name: { type: string }
                readiness:
                  type: object
                  properties:
                    policy:
                      type: string
                      default: SuccessfulCreate
                      enum: [SuccessfulCreate, DeriveFromObject, AllTrue]
                watch: { type: boolean, default: false }
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterproviderconfigs.kubernetes.m.crossplane.io
spec:
  group: kubernetes.m.crossplane.io
  scope: Cluster
  names: { kind: ClusterProviderConfig, plural: clusterproviderconfigs }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [credentials]
              properties:
                credentials:
                  type: object
                  required: [source]
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    source: { type: string }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: environmentconfigs.apiextensions.crossplane.io
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names: { kind: EnvironmentConfig, plural: environmentconfigs }
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            data:
              type: object
              x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: compositeresourcedefinitions.apiextensions.crossplane.io
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names:
    kind: CompositeResourceDefinition
    plural: compositeresourcedefinitions
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                scope: { type: string, default: LegacyCluster }
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                scope: { type: string, default: Namespaced }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: compositions.apiextensions.crossplane.io
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names: { kind: Composition, plural: compositions }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: functions.pkg.crossplane.io
spec:
  group: pkg.crossplane.io
  scope: Cluster
  names: { kind: Function, plural: functions }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
