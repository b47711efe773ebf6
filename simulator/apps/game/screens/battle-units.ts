import { COLOR } from '../art/palette.ts';
import { fill, glow, inked, oval, slab, star } from '../art/shapes.ts';
import { type SpiritKind, spirit } from '../art/spirits.ts';
import {
  type Element,
  type Point,
  type Sprite,
  group,
  part,
  sprite,
  square,
} from '../stage/layer.ts';
import { wave } from '../widgets/ambience.ts';

export interface Unit {
  kind: SpiritKind;
  /** The spot that it wanders around. */
  post: Point;
  periodMs: number;
  phase: number;
}

const FOE: SpiritKind = 'gloom';
const POSTS_X = [150, 360, 570];
const FOE_Y = 540;
const ALLY_Y = 880;
const ROAM: Point = { x: 38, y: 30 };
/** How many times the allies charge in a fight, and how far they go. */
const CHARGES = 3;
const CHARGE_LENGTH = 230;
const RECOIL = 20;
const ALLY_WOUNDS = 0.3;
const HEALTH_BAR = { width: 96, height: 20 };
const HEALTH_STEPS = 12;

const SHADOW = sprite('unit shadow', { width: 110, height: 30 }, (canvas) => {
  fill(canvas, oval(0, 0, 54, 14), COLOR.shadow);
});

const HIT = sprite('hit', square(170), (canvas) => {
  glow(canvas, 0, 0, 85, COLOR.gold);
  fill(canvas, star(0, 0, 62, 26, 8), COLOR.gold);
  fill(canvas, star(0, 0, 40, 17, 8), COLOR.white);
});

/** Three foes, and an ally facing each. */
export function muster(random: () => number): Unit[] {
  const unit = (kind: SpiritKind, x: number, y: number): Unit => ({
    kind,
    post: { x, y: y + (random() - 0.5) * 90 },
    periodMs: 3000 + random() * 2500,
    phase: random(),
  });
  const allies: SpiritKind[] = ['spark', 'sprout'];
  if (random() < 0.5) allies.reverse();
  return POSTS_X.flatMap((x, column) => [
    unit(FOE, x, FOE_Y),
    unit(allies[column % allies.length] ?? 'spark', x, ALLY_Y),
  ]);
}

function healthBar(health: number, color: string): Sprite {
  const steps = Math.ceil(health * HEALTH_STEPS);
  return sprite(`health ${color} ${steps}`, HEALTH_BAR, (canvas) => {
    const full = HEALTH_BAR.width - 8;
    const width = (full * steps) / HEALTH_STEPS;
    inked(canvas, slab(0, 0, full, 12, 6), COLOR.night);
    if (steps > 0) fill(canvas, slab((width - full) / 2, 0, width, 12, 6), color);
  });
}

/** `fought` goes from 0, before the attack, to 1 when the fight is won. */
export function unitElements(unit: Unit, time: number, fought: number): Element[] {
  const isFoe = unit.kind === FOE;
  if (isFoe && fought >= 1) return [];

  const charge = Math.sin(fought * CHARGES * Math.PI) ** 2;
  const blowsLanded = Math.round(fought * CHARGES) / CHARGES;
  const advance = charge * (isFoe ? RECOIL : CHARGE_LENGTH);
  const at = {
    x: unit.post.x + ROAM.x * wave(time, unit.periodMs, unit.phase),
    y: unit.post.y + ROAM.y * wave(time, unit.periodMs * 1.4, unit.phase) - advance,
  };
  const hop = 10 * Math.abs(wave(time, 1100, unit.phase));
  const health = isFoe
    ? healthBar(1 - blowsLanded, COLOR.coral)
    : healthBar(1 - blowsLanded * ALLY_WOUNDS, COLOR.mint);
  return group(at, [
    part(SHADOW, 0, 58),
    { ...part(spirit(unit.kind, 1.25), 0, -hop), unit: unit.kind },
    part(health, 0, -92),
    ...(isFoe && charge > 0.6 ? [part(HIT, 0, 36)] : []),
  ]);
}
