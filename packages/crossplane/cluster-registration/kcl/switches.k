# The labels that the toggles come to. A toggle that is on wins, and a plain
# label is otherwise kept. The rest are written as off: a missing label can mean
# on, and the operator never removes one.

# Whether a selector takes the label for on. Where a value is empty, only presence counts.
_is_on = lambda switch: any, labels: any -> bool {
    present = switch.label in labels
    value = labels[switch.label] if present else ""
    present if not switch.off else not present if not switch.on else value == switch.on if switch.optIn else value != switch.off
}

_selected_by = lambda labels: any -> [str] {
    [
        c.id for c in _COMPONENTS
        if _is_on(c, labels) and (not c.underUmbrella or _is_on(_UMBRELLAS[c.group], labels)) and not [gate for gate in c.gates if gate not in labels]
    ]
}

# Whoever raised an umbrella by a plain label has had its opt-out components all along.
_lowered = [
    *[umbrella for _, umbrella in _UMBRELLAS]
    *[c for c in _COMPONENTS if c.optIn or not c.underUmbrella or not _is_on(_UMBRELLAS[c.group], _labels)]
]
_raised = [
    *_toggled
    *[_UMBRELLAS[c.group] for c in _toggled if c.underUmbrella]
    *[{label = gate, on = "true"} for c in _toggled for gate in c.gates]
]
_on_by_absence = [switch.label for switch in _raised if not switch.on]

_switched_labels = {
    key: value
    for key, value in _override(_override({s.label: s.off for s in _lowered if s.off}, _labels), {s.label: s.on for s in _raised})
    if key not in _on_by_absence
}
_selected = _selected_by(_switched_labels)
