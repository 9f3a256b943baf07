# As much of ExternalSecret as the examples use. The tests hold them to the real one too.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: externalsecrets.external-secrets.io
spec:
  group: external-secrets.io
  scope: Namespaced
  names: { kind: ExternalSecret, plural: externalsecrets }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                refreshInterval: { type: string }
                secretStoreRef:
                  type: object
                  properties:
                    kind: { type: string }
                    name: { type: string }
                data: &objects
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                dataFrom: *objects
                target:
                  type: object
                  properties:
                    name: { type: string }
                    creationPolicy: { type: string, default: Owner }
                    deletionPolicy: { type: string, default: Retain }
                    immutable: { type: boolean }
                    template:
                      type: object
                      properties:
                        type: { type: string }
                        engineVersion: { type: string, default: v2 }
                        mergePolicy: { type: string, default: Replace }
                        data: &texts
                          type: object
                          additionalProperties: { type: string }
                        templateFrom: *objects
                        metadata:
                          type: object
                          properties:
                            labels: *texts
                            annotations: *texts
            status:
              type: object
              properties:
                binding:
                  type: object
                  properties:
                    name: { type: string }
                conditions: *objects
