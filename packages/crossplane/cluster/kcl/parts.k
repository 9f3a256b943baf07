# The parts to compose now. Crossplane deletes what is left out, so a part that
# exists stays, whatever becomes of the others.
_due = [part for i, part in _chain if _observed(part.key) or (not _holds and (i == 0 or _chain[i - 1].ready))]

_waits = bool(_holds) and len(_due) < len(_chain)

_parts = [
    {
        apiVersion = part.wanted.apiVersion
        kind = part.wanted.kind
        metadata = {
            name = part.wanted.name
            annotations = {
                "krm.kcl.dev/composition-resource-name" = part.key
                # A part that is not composed yet cannot hold back the XR's
                # readiness. The one that it waits for does.
                "krm.kcl.dev/ready" = "True" if part.ready and not _waits else "False"
            }
        }
        spec = part.wanted.spec
    }
    for part in _due
] or [_placeholder]
