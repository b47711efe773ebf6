import type { Fault } from '../options.ts';
import type { Phone } from './phone.ts';

const SERVER_DOWN_MS = 1200;
const RECONNECTING_MS = 300;
const BETWEEN_CORRUPTIONS_MS = 1500;
const TURNED_MS = 3000;

/** The faults that are an event, and not a state. */
export const STRIKES: Partial<Record<Fault, (phone: Phone) => void>> = {
  disconnect: ({ link }) => link.set('absent'),
  'adb-restart': restartAdbServer,
  'stream-stall': ({ videoMishaps }) => videoMishaps.emit('stall'),
  'stream-corrupt': corruptVideo,
  rotate: turnAndTurnBack,
};

function restartAdbServer({ link }: Phone): void {
  const { state } = link;
  link.stopServer();
  link.set('offline');
  setTimeout(() => link.startServer(), SERVER_DOWN_MS);
  setTimeout(() => link.state === 'offline' && link.set(state), SERVER_DOWN_MS + RECONNECTING_MS);
}

function corruptVideo({ videoMishaps }: Phone): void {
  videoMishaps.emit('garble');
  setTimeout(() => videoMishaps.emit('cut'), BETWEEN_CORRUPTIONS_MS);
}

function turnAndTurnBack(phone: Phone): void {
  const { rotation } = phone.display;
  if (!phone.rotate(rotation % 2 === 0 ? 1 : 0)) phone.rotate(rotation === 0 ? 2 : 0);
  setTimeout(() => phone.rotate(rotation), TURNED_MS);
}
