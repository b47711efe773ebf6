import { missed, type Sighting } from '../model/sighting.ts';
import type { TextQuery } from '../model/text-match.ts';
import { type Label, sightText } from '../model/text-sighting.ts';
import { shownNodes, withoutPackage } from './controls.ts';
import type { UiNode, UiTree } from './ui-tree.ts';

/** Finds an enabled control by its text, its description or its resource id. */
export function sightUiText(query: TextQuery, tree: UiTree): Sighting {
  // A control without an area has no place to tap: its centre would be the screen's corner.
  const shown = shownNodes(tree);
  const among = (enabled: boolean): Sighting =>
    sightText(
      'ui_text',
      query,
      shown.filter((node) => node.enabled === enabled).map((node) => labelOf(node, query)),
    );

  const sighting = among(true);
  const disabled = sighting.hit ? null : among(false).hit;
  return disabled
    ? missed(`"${disabled.text}" is there, but disabled`, disabled, { dimmed: true })
    : sighting;
}

function labelOf({ bounds, text, description, resourceId }: UiNode, query: TextQuery): Label {
  // "Play" must not find every control of com.playrix, so an id's package counts only if asked for.
  const id = /[:/]/.test(query.expected) ? resourceId : withoutPackage(resourceId);
  return { bbox: bounds, text: text || description, aliases: [description, id] };
}
