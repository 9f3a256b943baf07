# A made-up API to try profiles with: see docs/profiles.md. No controller serves it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: buckets.storage.example.org
spec:
  scope: Namespaced
  group: storage.example.org
  names: { kind: Bucket, plural: buckets }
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
              required: [region, sizeGiB]
              properties:
                region: { type: string, enum: [eu-1, us-1] }
                sizeGiB: { type: integer }
                public: { type: boolean, default: false }
                indexPage: { type: string }
                password: { type: string }
                keyId: { type: string }
                backupOf: { type: string }
                credentialsSecret: { type: string }
            status:
              type: object
              properties:
                url: { type: string }
                managedKeyId: { type: string }
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type: { type: string }
                      status: { type: string }
                      reason: { type: string }
                      message: { type: string }
