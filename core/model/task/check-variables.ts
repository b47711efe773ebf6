import { valueAt } from '../json-value.ts';
import { type Complaint, warning } from '../problem.ts';
import { rationedSuggester } from '../suggest.ts';
import { isBuiltIn } from './built-in-actions.ts';

/** Finds each `compare` of a variable that nothing remembers. It reads the nodes as written. */
export function checkVariables(nodes: Map<string, unknown>): Complaint[] {
  const actions = [...nodes].flatMap(([node, written]) => {
    const name = valueAt(written, ['action', 'name']);
    const variable = valueAt(written, ['action', 'params', 'variable']);
    const isCustom = valueAt(written, ['action', 'type']) === 'custom';
    return isCustom && typeof name === 'string' ? { node, name, variable } : [];
  });
  // A plug-in's action may set any variable.
  if (actions.some(({ name }) => !isBuiltIn(name))) return [];

  const usesOf = (action: string): { node: string; variable: string }[] =>
    actions.flatMap(({ node, name, variable }) =>
      name === action && typeof variable === 'string' ? { node, variable } : [],
    );
  const remembered = new Set(usesOf('remember').map(({ variable }) => variable));
  const suggest = rationedSuggester();
  return usesOf('compare')
    .filter(({ variable }) => variable !== '' && !remembered.has(variable))
    .map(({ node, variable }) => {
      const suggestion = suggest(variable, remembered);
      return warning(
        'unknown-variable',
        ['nodes', node, 'action', 'params', 'variable'],
        `No node remembers "${variable}", so the run fails if it gets here.${suggestion || ' Add a "remember" before it.'}`,
      );
    });
}
