# What the enabled components lack. It is reported, not refused, so that any
# running cluster can be described as it is.
_has_name = _reserves_address and _create_dns and not _name_withheld
_unmet = {
    "address" = not _reserves_address
    "dns" = not _has_name
    "dns-if-address" = _reserves_address and not _has_name
    "lb-range" = not _network.lbRange?.start
    "kind-cluster" = _cluster_type != "kind"
    "env-label" = not _labels.env
}

_vault_login = _settings["vault.authMethod"] or "token"
_missing_settings = [s for s in _SETTINGS if s.component in _enabled and s.required in ["always", _vault_login] and not _settings[s.path]]

_problems_of = lambda c: any -> [str] {
    [
        *["{} requires {}".format(c.id, other) for other in c.requires if other not in _enabled]
        # Exclusion is mutual, so one direction is enough.
        *["{} excludes {}".format(c.id, other) for other in c.excludes if other in _enabled and c.id < other]
        *["{} needs {}".format(c.id, _NEEDS[need]) for need in c.needs if _unmet[need]]
        *["{} needs settings.{}".format(c.id, s.path) for s in _missing_settings if s.component == c.id]
        if len(_name) > c.maxNameLength:
            "{} allows a cluster name of {} characters at most".format(c.id, c.maxNameLength)
    ]
}
_problems = [problem for c in _COMPONENTS if c.id in _enabled for problem in _problems_of(c)]
_name_missed = _name_withheld and any c in _COMPONENTS {
    c.id in _enabled and ("dns" in c.needs or "dns-if-address" in c.needs)
}
_advice = " clusterbook gave no DNS name. Check that it has a DNS provider." if _name_missed else ""

_components_condition = {
    type = "ComponentsValid"
    status = "False" if _problems else "True"
    reason = "RequirementsNotMet" if _problems else "RequirementsMet"
    message = "; ".join(_problems) + "." + _advice if _problems else "Every enabled component has what it needs."
}
