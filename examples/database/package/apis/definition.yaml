apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: databases.data.example.org
spec:
  scope: Namespaced
  group: data.example.org
  names: { kind: Database, plural: databases }
  # Another Composition could name another tenant's provider config.
  enforcedCompositionRef: { name: database }
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          description: A database instance, with the security group that guards it.
          # A rule on change runs only while its field is there. So each such
          # field is required or has a default, and so is each parent.
          required: [spec]
          properties:
            spec:
              type: object
              required: [engine, version]
              x-kubernetes-validations:
                - rule: "(self.engine == 'mysql') == self.version.startsWith('8.')"
                  fieldPath: .version
                  message: PostgreSQL has the versions 15, 16 and 17, and MySQL has 8.0 and 8.4.
              properties:
                engine:
                  type: string
                  description: Fixed at creation.
                  enum: [postgres, mysql]
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: The engine is fixed at creation, as one cannot read the other's data. Create a second database, and move the data.
                version:
                  type: string
                  description: The engine's major version. It can rise, but never fall.
                  enum: ['15', '16', '17', '8.0', '8.4']
                  x-kubernetes-validations:
                    - rule: double(self) >= double(oldSelf)
                      message: The version cannot go down, as an upgrade rewrites the data. Restore a snapshot into a second database instead.
                storageGiB:
                  type: integer
                  title: Storage in GiB
                  description: It can grow, but never shrink.
                  minimum: 20
                  maximum: 1000
                  default: 20
                  x-kubernetes-validations:
                    - rule: self >= oldSelf
                      message: Storage cannot go down, as RDS never shrinks a volume. Move the data to a smaller database instead.
                size:
                  type: string
                  description: Changing it restarts the database.
                  enum: [small, medium, large]
                  default: small
            status:
              type: object
              properties:
                host: { type: string }
                port: { type: integer }
                securityGroup:
                  type: string
                  description: Whatever is in this group may connect.
                secretName:
                  type: string
                  description: The Secret with the address and the password.
