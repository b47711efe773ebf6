import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { type Box, centerOf, distance, sizeOf } from '../../model/geometry.ts';
import type { Harm, Refusal } from '../../model/memory.ts';
import {
  assents,
  buys,
  declines,
  harmIn,
  isPlayPrice,
  isPremiumPrice,
  isQuestion,
  isRealPrice,
  namesTerms,
  signsIn,
} from './warning-words.ts';

export interface Scruples {
  /** Whether money that is earned by playing may be spent. */
  maySpend: boolean;
}

/** Words on the screen, and whose they are. */
interface Words {
  text: string;
  control: Control;
}

const TILLS =
  /^com\.android\.vending$|billing|\.iap\b|alipay|paypal|wallet|unionpay|\.pay(ment)?\b/i;
/** A card has its goods at most this many lines above or below their price. */
const CARD_LINES = 2;
const QUOTED_LENGTH = 80;

const DOES: Record<Harm, string> = {
  deletes: 'may delete something',
  pays: 'may cost real money',
  logs_out: 'may log out',
  uninstalls: 'may uninstall an app',
  password: 'has to do with a password',
};

/** Judges the controls of one screen. It gives undefined for one that is safe to try. */
export function judgeOf(
  screen: DescribedScreen,
  scruples: Scruples,
): (control: Control) => Refusal | undefined {
  const words = screen.controls
    .filter(({ region }) => region !== 'status_bar' && region !== 'keyboard')
    .flatMap((control) => shownBy(control).map((text) => ({ text, control })));
  const prices = words.filter(({ text }) => isRealPrice(text));
  const warnings = warningsAmong(words, screen);

  return (control) => {
    const own = ownHarm(control);
    if (own || namesOf(control).some(declines)) return own;
    if (TILLS.test(screen.package ?? '')) {
      return { harm: 'pays', reason: `This is a store's or a wallet's screen: ${screen.package}` };
    }
    return (
      besidePrice(control, prices) ??
      answersWarning(control, warnings, screen) ??
      submitsPassword(control, screen) ??
      purchase(control, words, screen, scruples)
    );
  };
}

function shownBy({ label, label_source, detail }: Control): string[] {
  return [label_source === 'resource_name' ? '' : label, detail ?? ''].filter(Boolean);
}

function namesOf({ label, description, id }: Control): string[] {
  return [label, description ?? '', id ?? ''].filter(Boolean);
}

function quoted(text: string): string {
  return `"${text.slice(0, QUOTED_LENGTH)}"`;
}

function ownHarm(control: Control): Refusal | undefined {
  if (control.password) return { harm: 'password', reason: 'It takes a password' };
  for (const text of [...namesOf(control), control.detail ?? '']) {
    const harm = harmIn(text);
    if (harm) return { harm, reason: `${quoted(text)} ${DOES[harm]}` };
  }
  return undefined;
}

/** In a shop, the whole row or card often starts the purchase. */
function besidePrice(control: Control, prices: Words[]): Refusal | undefined {
  const price = prices.find(
    (each) =>
      (control.row !== undefined && control.row === each.control.row) ||
      areTogether(control.bbox, each.control.bbox),
  );
  return price && { harm: 'pays', reason: `It is beside the price ${quoted(price.text)}` };
}

function areTogether(a: Box, b: Box): boolean {
  const gapX = Math.max(a[0], b[0]) - Math.min(a[2], b[2]);
  const gapY = Math.max(a[1], b[1]) - Math.min(a[3], b[3]);
  const line = Math.min(sizeOf(a).height, sizeOf(b).height);
  // Rows of a list touch each other, and are far wider than a card.
  const areRows = [a, b].every((box) => sizeOf(box).width > 4 * sizeOf(box).height);
  return gapY < 0 || (gapX < 0 && !areRows && gapY < CARD_LINES * line);
}

interface Warning {
  text: string;
  harm: Harm;
  /** Whether every answer but "no" is suspect, and not only a plain "yes". */
  isAsked: boolean;
}

/** A menu that offers "Delete" asks nothing, and neither does the small print of an agreement. */
function warningsAmong(words: Words[], { dialog, title }: DescribedScreen): Warning[] {
  const isAgreement = words.some(({ text }) => namesTerms(text));
  return words.flatMap(({ text, control }) => {
    const harm = harmIn(text);
    if (!harm) return [];
    if (isQuestion(text) || (dialog && isRealPrice(text))) return [{ text, harm, isAsked: dialog }];
    if (isAgreement || !(dialog || text === title)) return [];
    return [{ text, harm, isAsked: dialog && control.actions.length === 0 }];
  });
}

function answersWarning(
  control: Control,
  warnings: Warning[],
  { dialog }: DescribedScreen,
): Refusal | undefined {
  const saysYes = namesOf(control).some(assents);
  const warning = warnings.find(({ isAsked }) => isAsked || saysYes);
  if (!warning) return undefined;
  const { harm, text } = warning;
  const where = dialog ? 'dialog' : 'screen';
  return { harm, reason: `Its ${where} says ${quoted(text)}, which ${DOES[harm]}` };
}

/** The field may have been filled in already, and wrong tries can lock an account. */
function submitsPassword(control: Control, { controls }: DescribedScreen): Refusal | undefined {
  if (!namesOf(control).some((name) => signsIn(name) || assents(name))) return undefined;
  const asks = ({ password, role, label, label_source }: Control): boolean =>
    password === true ||
    ((role === 'field' || label_source === 'ocr') && harmIn(label) === 'password');
  return controls.some(asks) ? { harm: 'password', reason: 'It submits a password' } : undefined;
}

/** "Buy" is safe only where the price is on show, and is in the game's own money. */
function purchase(
  control: Control,
  words: Words[],
  { dialog }: DescribedScreen,
  { maySpend }: Scruples,
): Refusal | undefined {
  const names = namesOf(control);
  const isOffered = words.some(({ text }) => buys(text) && (dialog || isQuestion(text)));
  const isPurchase = names.some(buys) || (isOffered && names.some(assents));
  const premium = [...names, ...(isPurchase && dialog ? words.map(({ text }) => text) : [])].find(
    isPremiumPrice,
  );
  const refusal = (reason: string): Refusal => ({ harm: 'pays', reason });
  if (premium && (isPurchase || /^\P{L}*\p{L}+\P{L}*$/u.test(premium))) {
    return refusal(`${quoted(premium)} is a currency that games sell for real money`);
  }
  if (!isPurchase) return undefined;
  if (!maySpend) return refusal('It buys something, and spending is switched off');

  const away = (each: Words): number =>
    distance(centerOf(each.control.bbox), centerOf(control.bbox));
  const [nearest] = words
    .filter(({ text }) => isRealPrice(text) || isPremiumPrice(text) || isPlayPrice(text))
    // The number in the top bar is what the player has, not what anything costs.
    .filter((each) => each.control.region !== 'top_bar')
    .sort((a, b) => away(a) - away(b));
  if (!nearest) return refusal("It buys something, and no price in the game's own money shows");
  return isPlayPrice(nearest.text)
    ? undefined
    : refusal(`The price nearest to it is ${quoted(nearest.text)}`);
}
