version: '3'

tasks:
  render:
    desc: Render every Crossplane example, or the files after --, with the real KCL runtime
    dir: '{{.USER_WORKING_DIR}}'
    # Without the prefix, npm takes the nearest package.json, which has no such script.
    cmd: npm --prefix "{{.ROOT_DIR}}" run -s render -- {{.CLI_ARGS}}
    silent: true

  generate:
    desc: Regenerate the XRDs, Compositions, types and reference tables
    cmd: npm run -s generate
    silent: true
