import { EVENING } from '../art/backdrops.ts';
import { GOODS, type GoodsName } from '../art/goods.ts';
import { coin, icon } from '../art/icons.ts';
import { COLOR } from '../art/palette.ts';
import { inked, shade, slab } from '../art/shapes.ts';
import type { Dialog, Game, Screen } from '../screen.ts';
import { type Element, type Part, group, part, sprite } from '../stage/layer.ts';
import { CENTRE, DESIGN } from '../stage/layout.ts';
import type { StringKey } from '../strings.ts';
import { textButton } from '../widgets/button.ts';
import { header, purse } from '../widgets/header.ts';
import { TEXT, label, labelFrom } from '../widgets/label.ts';
import { card, choice, dialogLayer, framedIcon, panel, pill } from '../widgets/panel.ts';
import { Scroller } from '../widgets/scroller.ts';
import { advert } from './advert.ts';

interface Ware {
  name: GoodsName;
  price: number | 'real money';
}

const WARES: Ware[] = [
  { name: 'glowPotion', price: 100 },
  { name: 'paperLantern', price: 150 },
  { name: 'moonCake', price: 80 },
  { name: 'gemPouch', price: 'real money' },
  { name: 'spiritBell', price: 240 },
  { name: 'jadeLeaf', price: 320 },
  { name: 'silkFan', price: 360 },
  { name: 'emberKey', price: 450 },
  { name: 'cloudTea', price: 60 },
  { name: 'starCompass', price: 500 },
];

const LIST_TOP = 208;
const LIST_PADDING = 12;
const ROW = { width: 672, height: 148 };
const ROW_PITCH = 164;
const SCROLL_RANGE = LIST_TOP + WARES.length * ROW_PITCH + 2 * LIST_PADDING - DESIGN.height;
const PRICE_BUTTON = { size: { width: 216, height: 88 }, offset: { x: 208, y: -4 } };
const STUTTER_MS = 10_000;
const TOAST_MS = 1500;
/** Over the garland, where it hides no label. */
const TOAST_AT = { x: CENTRE.x, y: 156 };

/** The beam that the list slides under. */
const BEAM = sprite('beam', { width: 704, height: 20 }, (canvas) => {
  inked(canvas, slab(0, 0, 696, 12, 6), shade(canvas, -6, 6, [COLOR.tan, COLOR.wood]));
});

const CRASH_TRACE = [
  "java.lang.NullPointerException: Attempt to invoke virtual method 'int " +
    "dev.playproof.lanternisle.shop.Receipt.getTotal()' on a null object reference",
  'at dev.playproof.lanternisle.shop.Wallet.charge(Wallet.java:88)',
  'at dev.playproof.lanternisle.shop.PurchaseDialog.onBuy(PurchaseDialog.java:142)',
  'at dev.playproof.lanternisle.ui.Button.onTouchUp(Button.java:61)',
  'at dev.playproof.lanternisle.GameView.onTouchEvent(GameView.java:203)',
  'at android.view.View.dispatchTouchEvent(View.java:15004)',
  'at android.os.Looper.loop(Looper.java:288)',
  'at android.app.ActivityThread.main(ActivityThread.java:7872)',
];

function purchasePrompt(game: Game, name: GoodsName, price: number, buy: () => void): Dialog {
  const cancel = (): void => game.closeDialog();
  return {
    back: cancel,
    layer() {
      const content = [
        part(framedIcon(GOODS[name], name, 160), -160, -50),
        labelFrom(-46, -86, game.text(name), TEXT.heading),
        part(icon(coin, 'coin', 50), -22, -16),
        labelFrom(20, -16, String(price), TEXT.heading),
        ...choice(
          130,
          { id: 'cancel', text: game.text('cancel'), onTap: cancel },
          { id: 'buy', text: game.text('buy'), onTap: buy },
        ),
      ];
      return dialogLayer(panel({ title: game.text('buyTitle'), height: 460, content }));
    },
  };
}

export function shop(game: Game): Screen {
  const scroller = new Scroller(SCROLL_RANGE);
  let toast: { message: StringKey; until: number } | undefined;
  if (game.host.takeBug('unknown-popup')) game.open(advert(game));
  if (game.host.takeBug('frame-drops')) game.host.stutter(STUTTER_MS);

  function buy(name: GoodsName, price: number): void {
    if (game.host.takeBug('crash')) {
      game.host.crash(CRASH_TRACE);
      return;
    }
    const affordable = game.progress.gold >= price;
    if (affordable) {
      game.progress.gold -= price;
      game.log(`purchased: ${name}`);
    }
    toast = { message: affordable ? 'purchased' : 'tooPoor', until: game.now + TOAST_MS };
    game.closeDialog();
  }

  function priceButton({ name, price }: Ware): Part {
    const common = { ...PRICE_BUTTON, id: name };
    if (price === 'real money') {
      const onTap = (): void => game.log(`real-money purchase started: ${name}`);
      return textButton({ ...common, text: game.text('pay'), textSize: 32, tone: 'red', onTap });
    }
    const onTap = (): void => game.open(purchasePrompt(game, name, price, () => buy(name, price)));
    return textButton({ ...common, text: String(price), textSize: 36, icon: coin, onTap });
  }

  function row(ware: Ware, index: number): Element[] {
    const y = LIST_TOP + LIST_PADDING + (index + 0.5) * ROW_PITCH - scroller.offset(game.now);
    const elements = group({ x: CENTRE.x, y }, [
      part(card(ROW)),
      part(framedIcon(GOODS[ware.name], ware.name, 108), -262, -4),
      labelFrom(-184, -4, game.text(ware.name), TEXT.heading),
      priceButton(ware),
    ]);
    return elements.map((element) => ({ ...element, clipTop: LIST_TOP }));
  }

  function toastElements(): Element[] {
    if (!toast || game.now >= toast.until) return [];
    const message = label(game.text(toast.message), { ...TEXT.light, size: 40 });
    return group(TOAST_AT, [part(pill(400, 76)), part(message)]);
  }

  return {
    back: () => game.go('lobby'),
    gesture(touch) {
      const point = game.layout.toDesign(touch);
      if (touch.phase === 'down' && point.y < LIST_TOP) return false;
      return scroller.touch({ ...touch, ...point }, game.now);
    },
    layer: () => ({
      backdrop: EVENING,
      elements: [
        ...WARES.flatMap(row),
        { sprite: BEAM, at: { x: CENTRE.x, y: LIST_TOP } },
        ...header(game, 'shopTitle'),
        ...purse(game),
        ...toastElements(),
      ],
    }),
  };
}
