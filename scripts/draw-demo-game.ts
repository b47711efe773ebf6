// Draws docs/images/demo-game.png, a contact sheet of the demo game's screens.
import { type Canvas, createCanvas } from '@napi-rs/canvas';
import sharp from 'sharp';
import { installedPath } from '../core/base/installation.ts';
import { Player, type PlayerOptions } from '../simulator/apps/game/player.ts';

const THUMBNAIL = { width: 270, height: 480 };
const COLUMNS = 4;
const GAP = 12;
const CORNER = 18;

function takeScreenshots(): Canvas[] {
  const after = (player: Player, ms: number): Canvas => {
    player.wait(ms);
    return player.screenshot();
  };
  const visit = (button: string, options?: PlayerOptions): Canvas => {
    const player = new Player(options).reachLobby();
    player.tap(button);
    return after(player, 1000);
  };
  return [
    after(new Player(), 800),
    after(new Player().reachLobby(), 3000),
    visit('shop'),
    visit('battle'),
    visit('map'),
    after(new Player().signIn(), 0),
    visit('mail', { language: 'zh' }),
    visit('shop', { bugs: ['unknown-popup'] }),
  ];
}

function arrange(screenshots: Canvas[]): Canvas {
  const { width, height } = THUMBNAIL;
  const rows = Math.ceil(screenshots.length / COLUMNS);
  const sheet = createCanvas(COLUMNS * (width + GAP) - GAP, rows * (height + GAP) - GAP);
  const canvas = sheet.getContext('2d');
  canvas.imageSmoothingQuality = 'high';
  screenshots.forEach((screenshot, index) => {
    const x = (index % COLUMNS) * (width + GAP);
    const y = Math.floor(index / COLUMNS) * (height + GAP);
    canvas.save();
    canvas.beginPath();
    canvas.roundRect(x, y, width, height, CORNER);
    canvas.clip();
    canvas.drawImage(screenshot, x, y, width, height);
    canvas.restore();
  });
  return sheet;
}

const sheet = arrange(takeScreenshots());
const file = installedPath('docs', 'images', 'demo-game.png');
const { size } = await sharp(sheet.toBuffer('image/png')).png({ palette: true }).toFile(file);
console.log(`Wrote ${file} (${Math.round(size / 1024)} KB)`);
