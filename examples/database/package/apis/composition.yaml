apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: data.example.org/v1alpha1
    kind: Database
  mode: Pipeline
  pipeline:
    - step: render
      functionRef:
        name: crossplane-contrib-function-kcl
      input:
        apiVersion: krm.kcl.dev/v1alpha1
        kind: KCLInput
        spec:
          source: |
            _REGION = "eu-central-1"
            _CLASSES = {small = "db.t4g.small", medium = "db.t4g.medium", large = "db.m7g.large"}
            _PORTS = {postgres = 5432, mysql = 3306}

            _params = option("params")
            _xr = _params.oxr
            _spec = _xr.spec
            _secret = _xr.metadata.name + "-database"
            # Unique in the account, and always a name that RDS accepts.
            _identifier = "db-" + _xr.metadata.uid
            _ours = {matchControllerRef = True}

            _managed = lambda key: str, group: str, kind: str, values: any -> any {
                {
                    apiVersion = group + ".aws.m.upbound.io/v1beta1"
                    kind = kind
                    metadata.annotations = {"krm.kcl.dev/composition-resource-name" = key}
                    spec = {
                        # The namespace is the tenant, and no field can name another's account.
                        providerConfigRef = {kind = "ClusterProviderConfig", name = _xr.metadata.namespace + "-aws"}
                        forProvider = {region = _REGION, **values}
                        if kind == "Instance":
                            writeConnectionSecretToRef = {name = _secret}
                    }
                }
            }
            _seen = lambda key: str -> any {
                _params.ocds?[key]?.Resource?.status?.atProvider or {}
            }

            _facts = {
                host = _seen("instance").address
                port = _seen("instance").port
                securityGroup = _seen("security-group").id
                secretName = _secret
            }

            items = [
                _managed("security-group", "ec2", "SecurityGroup", {
                    name = _identifier
                    description = "Members may connect to the database"
                })
                _managed("ingress", "ec2", "SecurityGroupIngressRule", {
                    securityGroupIdSelector = _ours
                    referencedSecurityGroupIdSelector = _ours
                    ipProtocol = "tcp"
                    fromPort = _PORTS[_spec.engine]
                    toPort = _PORTS[_spec.engine]
                })
                _managed("instance", "rds", "Instance", {
                    identifier = _identifier
                    engine = _spec.engine
                    engineVersion = _spec.version
                    allowMajorVersionUpgrade = True
                    applyImmediately = True
                    allocatedStorage = _spec.storageGiB
                    instanceClass = _CLASSES[_spec.size]
                    storageEncrypted = True
                    publiclyAccessible = False
                    vpcSecurityGroupIdSelector = _ours
                    username = "tenant"
                    autoGeneratePassword = True
                    passwordSecretRef = {name = _secret + "-password", key = "password"}
                    finalSnapshotIdentifier = _identifier + "-final"
                })
                {
                    apiVersion = _xr.apiVersion
                    kind = _xr.kind
                    status = {key: value for key, value in _facts if value}
                }
            ]
    - step: ready
      functionRef:
        name: crossplane-contrib-function-auto-ready
