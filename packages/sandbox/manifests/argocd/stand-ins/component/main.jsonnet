function(name, version) {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: name },
  data: { version: version },
}
