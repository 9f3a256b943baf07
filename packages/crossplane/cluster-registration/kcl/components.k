# What the enabled components lack. It is reported, not refused, so that any
# running cluster can be described as it is.
_has_name = _reserves_address and _create_dns and not _name_withheld
_unmet = {
    "address" = not _reserves_address
    "dns" = not _has_name
    "dns-if-address" = _reserves_address and not _has_name
    "lb-range" = not _network.lbRange?.start
    "kind-cluster" = _cluster_type != "kind"
}

_lacks = lambda entry: any -> bool {
    found = _at(_labels if entry.field == "labels" else _annotations, [entry.key])
    found != entry.value if "value" in entry else not found
}

_assumed = {s.path: _settings[s.path] or s.assumed for s in _SETTINGS}
_missing_settings = [
    s for s in _SETTINGS
    if s.required and not _settings[s.path] and (not s.only or _assumed[s.only.setting] == s.only.value) and (not s.readBy or [id for id in s.requiredBy if id in _enabled])
]

_problems_of = lambda c: any -> [str] {
    [
        *["{} requires {}".format(c.id, other) for other in c.requires if other not in _selected]
        # Exclusion is mutual, so between two toggles one direction is enough.
        *["{} excludes {}".format(c.id, other) for other in c.excludes if other in _selected and (c.id < other or other not in _enabled)]
        *["{} needs {}".format(c.id, _NEEDS[need]) for need in c.needs if _unmet[need]]
        *["{} needs {}".format(c.id, entry.words) for entry in c.entries if _lacks(entry)]
        *["{} needs settings.{}".format(c.id, s.path) for s in _missing_settings if c.id in s.requiredBy]
        if c.maxNameLength and len(_name) > c.maxNameLength:
            "{} allows a cluster name of {} characters at most".format(c.id, c.maxNameLength)
    ]
}
_problems = [
    *[problem for c in _toggled for problem in _problems_of(c)]
    *["every cluster needs settings." + s.path for s in _missing_settings if not s.readBy]
]
_name_missed = _name_withheld and any c in _toggled {
    "dns" in c.needs or "dns-if-address" in c.needs
}
_advice = " clusterbook gave no DNS name. Check that it has a DNS provider." if _name_missed else ""

_components_condition = {
    type = "ComponentsValid"
    status = "False" if _problems else "True"
    reason = "RequirementsNotMet" if _problems else "RequirementsMet"
    message = "; ".join(_problems) + "." + _advice if _problems else "Every enabled component has what it needs."
}
