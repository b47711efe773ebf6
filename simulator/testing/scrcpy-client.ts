import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { AV_CODEC_ID_H264 } from 'node-av/constants';
import { Codec, CodecContext, FFmpegError, Frame, Packet } from 'node-av/lib';
import { readBytes } from '../adb/read-bytes.ts';
import { watchText, type Connection } from './running-simulator.ts';

export const JAR = '/data/local/tmp/scrcpy-server.jar';
export const LAUNCH = `CLASSPATH=${JAR} app_process / com.genymobile.scrcpy.Server`;

export interface VideoPacket {
  isConfig: boolean;
  isKey: boolean;
  microseconds: number;
  data: Buffer;
}

export interface Mirror {
  /** The dummy byte, the name and the codec header. */
  greeting: Buffer;
  video: Socket;
  control: Socket;
  serverSays(pattern: RegExp): Promise<string>;
  send(hex: string): void;
  packet(): Promise<VideoPacket>;
  /** Decodes packets until one gives a picture. */
  frame(): Promise<Frame>;
}

export async function pushJar({ device }: Connection): Promise<void> {
  await once(
    await device.push(Readable.from([Buffer.from('jar')], { objectMode: false }), JAR),
    'end',
  );
}

export async function startMirror(connection: Connection, settings = ''): Promise<Mirror> {
  await pushJar(connection);
  const command = `${LAUNCH} 3.3.3 scid=2a tunnel_forward=true audio=false power_on=false ${settings}`;
  const serverSays = watchText(await connection.stream(command));
  await serverSays(/INFO: Device/);
  const open = async (): Promise<Socket> =>
    (await connection.device.openLocal('localabstract:scrcpy_0000002a')) as Socket;
  const video = await open();
  const control = await open();
  const greeting = await readBytes(video, 1 + 64 + 12);

  const packet = async (): Promise<VideoPacket> => {
    const header = await readBytes(video, 12);
    const flags = header.readUInt8();
    const data = await readBytes(video, header.readUInt32BE(8));
    const microseconds = header.readUIntBE(2, 6);
    return { isConfig: (flags & 0x80) !== 0, isKey: (flags & 0x40) !== 0, microseconds, data };
  };
  const decode = decoder();
  const frame = async (): Promise<Frame> => {
    const first = await packet();
    return decode(first.isConfig ? Buffer.concat([first.data, (await packet()).data]) : first.data);
  };
  const send = (hex: string): void =>
    void control.write(Buffer.from(hex.replaceAll(' ', ''), 'hex'));
  return { greeting, video, control, serverSays, send, packet, frame };
}

/** Fails unless each packet gives its picture at once. */
function decoder(): (data: Buffer) => Frame {
  const codec = Codec.findDecoder(AV_CODEC_ID_H264);
  const context = new CodecContext();
  context.allocContext3(codec);
  context.threadCount = 1;
  context.open2Sync(codec);
  return (data) => {
    const packet = new Packet();
    packet.alloc();
    packet.data = data;
    FFmpegError.throwIfError(context.sendPacketSync(packet), 'decode');
    const frame = new Frame();
    frame.alloc();
    FFmpegError.throwIfError(context.receiveFrameSync(frame), 'decode');
    return frame;
  };
}

/** Y, U and V of the first pixel. */
export function cornerYuv(frame: Frame): number[] {
  return (frame.data ?? []).map((plane) => plane.readUInt8());
}
