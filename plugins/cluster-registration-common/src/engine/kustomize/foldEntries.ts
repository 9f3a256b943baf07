type Folded = {
  text: string;
  /** Puts the lines back, in `text` or in an edit of it. */
  unfold(edited: string): string;
  /** The entries that one of `text` stands for. */
  expand(entry: string): string[];
  /** Whether anything in this part of `text` is folded. */
  isIn(part: string): boolean;
};

type Line = { raw: string; dash?: string; name: string };

// A line that is one string wherever it stands, and opens or closes nothing.
const PLAIN_ENTRY = /^( *- )(?:\.\/)*(\w[\w./-]*\.(?:ya?ml|json))\r?\n$/;

// "!" sorts before every character of such a name.
const MARK = '!folded';
const FOLD = new RegExp(`^.*${MARK}(\\d+)\\r?\\n`, 'gm');

function toLine(raw: string): Line {
  const [, dash, name = ''] = PLAIN_ENTRY.exec(raw) ?? [];
  return { raw, dash, name };
}

/**
 * The lines on which an edit may depend: all but the inside of each run of plain entries, and there the
 * entry itself, its place in the order, and one pair that shows the run to be out of order.
 */
function linesThatMatter(lines: Line[], entry: string): Set<number> {
  const kept = new Set([0, lines.length - 1]);
  let inOrder = true;
  for (let at = 1; at < lines.length; at++) {
    const [before, line] = [lines[at - 1], lines[at]];
    const sameRun = line.dash !== undefined && line.dash === before.dash;
    if (
      !sameRun ||
      [before.name, line.name].includes(entry) ||
      (inOrder && before.name >= line.name) ||
      (inOrder && before.name < entry && entry < line.name)
    ) {
      kept.add(at - 1).add(at);
    }
    inOrder = !sameRun || (inOrder && before.name <= line.name);
  }
  return kept;
}

/**
 * Shortens a kustomization for adding or removing one entry, as parsing a whole fleet's list takes far longer
 * than the edit. Each stretch that cannot matter becomes one entry that sorts in its place. An edit is read
 * back before it is accepted, which proves that these entries are still there.
 */
export function foldEntries(text: string, entry: string): Folded {
  if (text.includes(MARK)) {
    return {
      text,
      unfold: edited => edited,
      expand: each => [each],
      isIn: () => false,
    };
  }
  const lines = text.split(/(?<=\n)/).map(toLine);
  const kept = linesThatMatter(lines, entry);
  const stretches: string[] = [];
  const folded = lines.map(({ raw }, at) => {
    if (kept.has(at)) {
      return raw;
    }
    if (!kept.has(at - 1)) {
      stretches[stretches.length - 1] += raw;
      return '';
    }
    const number = stretches.push(raw) - 1;
    return lines[at - 1].raw.replace(/\r?\n/, `${MARK}${number}$&`);
  });
  return {
    text: folded.join(''),
    unfold: edited => edited.replace(FOLD, (_, number) => stretches[number]),
    expand: each => {
      const [, number] = each.split(MARK);
      return number === undefined
        ? [each]
        : stretches[Number(number)]
            .split(/(?<=\n)/)
            .map(raw => toLine(raw).name);
    },
    isIn: part => part.includes(MARK),
  };
}
