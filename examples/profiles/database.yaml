# The worked example of docs/own-api.md. Its rules on change are in the XRD.
id: database
schema:
  xrd: databases.data.example.org
noun: database
lead: [spec.engine, spec.version, spec.storageGiB, spec.size]
status:
  facts:
    - { label: Host, path: status.host }
    - { label: Port, path: status.port }
    - { label: Security group, path: status.securityGroup }
    - { label: Secret, path: status.secretName }
changeNotes:
  - path: spec.size
    text: The database restarts at once, and is unavailable meanwhile.
  - path: spec.version
    text: The database is upgraded to {spec.version} at once, and is unavailable until that has finished. It cannot go back.
decommissionNotes:
  - text: The instance and its security group are deleted. A last snapshot stays in your AWS account.
