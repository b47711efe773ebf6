import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { type Face, likestScreen, pairKeys } from '../learning/likeness.ts';
import { idOf, type Move } from './moves.ts';

/** A list that has been scrolled shares little with its top. */
const MOST_FACES = 8;
/** After leading elsewhere this often, an edge is no longer relied on. */
const MOST_MISSES = 2;

export interface Edge {
  /** What had been done on the screen beforehand, such as ticking a box. It may be needed. */
  preparation: Move[];
  move: Move;
  to: Place;
  misses: number;
}

/** A screen of the app, however it is scrolled, filled in or misread. */
export class Place {
  readonly faces: Face[] = [];
  readonly edges: Edge[] = [];
  readonly #keys = new Set<string>();

  constructor(
    /** From 1, in the order of discovery. */
    readonly number: number,
    readonly name: string,
  ) {}

  /** The controls on show, under the keys that they had when they were first seen. */
  controlsOf({ controls, source }: DescribedScreen): Map<string, Control> {
    const seen = controls.map(({ semantic_key }) => semantic_key);
    const pairs = pairKeys(seen, [...this.#keys], source === 'pixels');
    const byKey = new Map(
      controls.map((each) => [pairs.get(each.semantic_key) ?? each.semantic_key, each]),
    );
    for (const key of byKey.keys()) this.#keys.add(key);
    return byKey;
  }

  /** Notes where a move led: to another place, to this one, or out of the app. */
  connect(move: Move, to: Place | undefined, preparation: Move[]): void {
    const tried = this.edges.filter((edge) => idOf(edge.move) === idOf(move));
    for (const edge of tried) if (edge.to !== to) edge.misses++;
    if (!to || to === this) return;
    const known = tried.find((edge) => edge.to === to);
    if (!known) this.edges.push({ preparation, move, to, misses: 0 });
    else if (preparation.length < known.preparation.length) known.preparation = preparation;
  }

  /** The first edge of the shortest route to another place that is wanted. */
  edgeTowards(isWanted: (place: Place) => boolean): Edge | undefined {
    const firstEdges = new Map<Place, Edge | undefined>([[this, undefined]]);
    for (const [place, first] of firstEdges) {
      if (first && isWanted(place)) return first;
      for (const edge of place.edges) {
        if (edge.misses < MOST_MISSES && !firstEdges.has(edge.to)) {
          firstEdges.set(edge.to, first ?? edge);
        }
      }
    }
    return undefined;
  }
}

/** The places that have been seen. */
export class Atlas {
  readonly places: Place[] = [];
  readonly #byScreenId = new Map<string, Place>();

  /** @param stayed Where the last step only changed something in place. */
  locate(screen: DescribedScreen, stayed?: Place): Place {
    const known = this.#byScreenId.get(screen.screen_id);
    if (known) return known;
    const faces = this.places.flatMap((place) => place.faces.map((face) => ({ place, face })));
    const place =
      stayed ?? likestScreen(screen, faces, ({ face }) => face)?.place ?? this.#add(screen);
    const { title, dialog, landmarks } = screen;
    if (place.faces.length < MOST_FACES) place.faces.push({ title, dialog, landmarks });
    this.#byScreenId.set(screen.screen_id, place);
    return place;
  }

  #add(screen: DescribedScreen): Place {
    const place = new Place(this.places.length + 1, nameOf(screen));
    this.places.push(place);
    return place;
  }
}

const NAME_LENGTH = 60;

/** Its title, or else its first words. */
export function nameOf({ title, controls, screen_id }: DescribedScreen): string {
  const words = controls
    .filter(({ label, region }) => /\p{L}{2}/u.test(label) && !region.endsWith('_bar'))
    .map(({ label }) => label);
  return (title || words.slice(0, 3).join(', ') || screen_id).slice(0, NAME_LENGTH);
}
